"""Selections in requests, stored options and pins."""

from dataclasses import replace

import pytest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.errors import Refusal
from relentgui.files.pins import pin_of, request_of, shown_request
from relentgui.model.data.cases import Roles
from relentgui.model.data.variables import Kind, variable_from_keys
from relentgui.model.project.project import Project
from tests.support.cases import cases_of

FIT = CATALOGUE["goodness-of-fit"]
INDEPENDENCE = CATALOGUE["independence"]
SURVEY = cases_of(
    cooks=["yes"] * 30 + ["no"] * 10,
    drives=["yes", "no"] * 20,
    area=["town"] * 5 + ["farm"] * 35,
    size=[1.5, 2.5, 2.5, 4] * 10,
)


def test_a_model_belongs_to_the_variable_for_which_it_was_given():
    project = Project().adding(SURVEY).setting(FIT, "d1", {"variable": "cooks", "model": {"no": "1", "yes": "3"}})
    assert project.request(FIT).run().values["g2"] == pytest.approx(0)
    other = project.storing("d1", {"goodness-of-fit.variable": "drives"})
    assert other.request(FIT).read_options().model.tolist() == [0.5, 0.5]
    back = other.storing("d1", {"goodness-of-fit.variable": "cooks"})
    assert back.request(CATALOGUE["compare"]).read_options().model.tolist() == [0.25, 0.75]


def test_a_stated_sample_size_belongs_to_the_cases_for_which_it_was_stated():
    project = Project().adding(SURVEY).setting(FIT, "d1", {"sample_size": "400"})
    assert project.request(FIT).run().values["n"] == 400
    filtered = project.storing("d1", {"goodness-of-fit.where": ["area=farm"]})
    assert filtered.request(FIT).run().values["n"] == 35


def pinned_result(cases, stored):
    """The result of a pin that was made on the survey, once the survey has become `cases`."""
    project = Project().adding(SURVEY).setting(INDEPENDENCE, "d1", stored)
    pin = pin_of(project, project.request(INDEPENDENCE))
    return request_of(project.replacing("d1", cases), pin).run().values


def test_a_pin_keeps_the_defaults_that_it_was_made_with():
    later = replace(SURVEY, variables=SURVEY.variables[::-1], roles=Roles(survey_weight="size"))
    assert pinned_result(later, {})["g2"] == pinned_result(SURVEY, {})["g2"]
    assert pinned_result(later, {})["selection"]["variables"] == ["cooks", "drives"]


def test_a_pin_follows_a_correction():
    corrected = SURVEY.with_variable(variable_from_keys("drives", Kind.CATEGORY, ["NA", "no"] + ["yes", "no"] * 19))
    assert pinned_result(corrected, {})["n"] == 39


def test_a_pin_says_what_is_gone():
    with pytest.raises(Refusal, match="no variable called “cooks”"):
        pinned_result(replace(SURVEY, variables=SURVEY.variables[1:]), {})
    recoded = SURVEY.with_variable(variable_from_keys("area", Kind.CATEGORY, ["town"] * 40))
    with pytest.raises(Refusal, match="“area” has no value “farm”"):
        pinned_result(recoded, {"where": [["area", "=", "farm"]]})


def test_a_model_may_name_labelled_variables_by_name_or_by_label():
    labelled = SURVEY.with_variable(replace(SURVEY.variable("cooks"), label="Do you cook"))
    loglinear = CATALOGUE["loglinear"]
    for model in ("cooks:area,drives", "Do you cook:area,drives"):
        request = Project().adding(labelled).setting(loglinear, "d1", {"model": model}).request(loglinear)
        assert set(request.read_options().model) == {(0, 2), (1,)}


def test_another_file_of_cases_gives_the_variable_of_the_same_name():
    earlier = cases_of(drives=["yes", "no"] * 4, cooks=["yes"] * 6 + ["no"] * 2)
    project = Project().adding(earlier).adding(SURVEY)
    assert project.request(FIT).resolved().others["d1"].values.tolist() == [2, 6]


MEASURED = [place * 1.1 for place in range(40)]


@pytest.mark.parametrize(
    ("cases", "expected"),
    [
        (SURVEY, "associations"),
        (cases_of(colour=["red", "blue"]), "goodness-of-fit"),
        (cases_of(x=MEASURED, y=MEASURED, kind=["a", "b"] * 20), "gaussian"),
        (replace(cases_of(t=list(range(40)), x=MEASURED, y=MEASURED), roles=Roles(time="t")), "autoregression"),
        (replace(cases_of(who=["a", "a"], act=["eat", "nap"]), roles=Roles(individual="who")), "transitions"),
    ],
)
def test_cases_open_on_an_analysis_that_suits_them(cases, expected):
    assert shown_request(Project().adding(cases)).analysis.id == expected
