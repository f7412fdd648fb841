from dataclasses import replace

import numpy as np
import pytest

from relentgui.errors import Refusal
from relentgui.model.data import steps
from relentgui.model.data.case_edits import apply_step, apply_steps, redefine, typed_key
from relentgui.model.data.derivations import Bins, Combination, Recoding
from relentgui.model.data.derived_variables import equal_width_edges, quantile_edges
from relentgui.model.data.open_questions import offered_weight
from relentgui.model.data.variable_summaries import bar_heights
from tests.support.cases import cases_of, labels_of


def test_a_changed_recipe_reaches_what_is_made_from_it_and_replays_alike():
    read = cases_of(age=[18, 40, 70], sex=["F", "M", "F"])
    made = [steps.Derive("band", Bins("age", (30.0,))), steps.Derive("both", Combination(("sex", "band")))]
    cases = redefine(apply_steps(read, made), steps.Derive("band", Bins("age", (50.0,))))
    expected = ["F · Under 50", "M · Under 50", "F · 50 or more"]
    assert labels_of(cases.variable("both")) == expected
    assert labels_of(apply_steps(read, cases.steps).variable("both")) == expected


def test_a_recoding_follows_the_order_of_its_source_until_it_is_given_its_own():
    cases = apply_step(cases_of(x=["a", "b", "c"]), steps.Derive("y", Recoding("x", {"a": "z"})))
    cases = apply_step(cases, steps.OrderCategories("x", ("c", "a", "b")))
    assert cases.variable("y").categories().labels == ("c", "z", "b")
    cases = apply_steps(cases, [steps.OrderCategories("y", ("b", "c", "z")), steps.OrderCategories("x", ())])
    assert cases.variable("y").categories().labels == ("b", "c", "z")


def test_combinations_that_would_share_a_name_are_refused():
    with pytest.raises(Refusal, match="one name"):
        apply_step(cases_of(x=["a · b", "a"], y=["c", "b · c"]), steps.Derive("z", Combination(("x", "y"))))


def test_a_label_that_two_codes_share_cannot_be_typed():
    variable = replace(cases_of(x=[1, 2, 3]).variable("x"), value_labels={"1": "Yes", "2": "Other", "3": "Other"})
    assert [typed_key(variable, text) for text in (" yes", "2.0", "NA")] == ["1", "2", "NA"]
    with pytest.raises(Refusal, match="Type one of 2, 3"):
        typed_key(variable, "Other")


def test_a_negative_number_is_no_weight():
    with pytest.raises(Refusal, match="negative"):
        apply_step(cases_of(w=[1, -1]), steps.SetRole("w", "survey_weight"))


def test_edges_are_as_even_as_ties_allow():
    assert quantile_edges(np.array([1.0] * 8 + [2.0, 3.0]), 2) == (2.0,)
    assert equal_width_edges(np.array([0.0, np.nan, 100.0]), 3) == (33.3, 66.7)


@pytest.mark.parametrize("name", ["weight", "Final weight", "person_wt", "WTMEC2YR", "pweight"])
def test_a_column_named_like_a_weight_is_offered(name):
    assert offered_weight(cases_of(**{name: [1.5, 2]})).name == name


@pytest.mark.parametrize(("name", "cells"), [("weight_kg", [70, 80]), ("growth", [1, 2]), ("weight", ["low", "high"])])
def test_other_columns_are_not_offered(name, cells):
    assert offered_weight(cases_of(**{name: cells})) is None


def test_the_picture_of_whole_numbers_is_no_comb_and_leaves_out_what_is_missing():
    cases = apply_step(cases_of(x=[*range(20), 999]), steps.SetMissing("x", "999", is_missing=True))
    assert bar_heights(cases.variable("x"), 16).tolist() == [2] * 10
