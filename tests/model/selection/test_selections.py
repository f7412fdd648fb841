"""What each selection makes of cases, what it starts on, and what it refuses."""

import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest

from relentgui.errors import Refusal
from relentgui.model.data.cases import Roles
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.data.records import of_group
from relentgui.model.data.variables import Kind
from relentgui.model.options import AvailableData
from relentgui.model.selection import (
    GroupedSequences,
    OneOrSquare,
    OneOrTwoVariables,
    OneSeries,
    OneVariable,
    Selection,
    Sequences,
    SeveralNumbers,
    SeveralVariables,
    TwoVariables,
    VariableOption,
    WholeCases,
    cache,
)
from relentgui.model.selection.base import CaseCounts
from relentgui.model.selection.candidates import can_be_categories
from relentgui.model.selection.wording import account
from tests.support.cases import cases_of


def changed(cases, name, **changes):
    return cases.with_variable(replace(cases.variable(name), **changes))


@pytest.fixture
def survey():
    cases = cases_of(
        id=["p1", "p2", "p3", "p4", "p5", "p6"],
        code=[1, 2, 1, 2, 1, 2],
        region=["N", "S", "E, far", "N", "NA", "S"],
        vote=["yes", "no", "yes", "NA", "no", "yes"],
        age=[18.5, 30, 45, 60, "NA", 22],
        times=[1, 2, 3, 4, 5, 6],
    )
    return changed(changed(cases, "id", kind=Kind.IDENTIFIER), "code", value_labels={"1": "Man", "2": "Woman"})


def records(text):
    return [text.render(codes) for codes in np.split(text.codes, text.starts[1:])]


def test_defaults_prefer_labels_and_skip_identifiers_and_roles(survey):
    assert TwoVariables.variable_names({}, survey) == ["region", "vote"]
    assert TwoVariables.variable_names({"second": "region"}, survey) == ["code", "region"]
    assert TwoVariables.variable_names({}, replace(survey, roles=Roles(strata="region"))) == ["code", "vote"]
    assert OneSeries.variable_names({}, survey) == ["age"]
    assert TwoVariables.lacks(cases_of(x=[0.5, 1.5], kind=["a", "b"])) == "two variables of categories"


def test_the_only_two_variables_are_crossed_where_the_analysis_can_take_them():
    cases = cases_of(a=["x", "y"], b=["u", "v"])
    assert OneOrTwoVariables.variable_names({}, cases) == ["a", "b"]
    assert OneOrSquare.variable_names({}, cases) == ["a"]
    assert OneOrSquare.variable_names({}, cases_of(a=["x", "y"], b=["y", "x"])) == ["a", "b"]


def test_only_the_cases_missing_on_the_chosen_variables_are_left_out(survey):
    selected = TwoVariables.select({"first": "code", "second": "vote"}, changed(survey, "vote", label="How voted"))
    assert selected.dataset.axes == (Axis("code", ("Man", "Woman")), Axis("How voted", ("no", "yes")))
    assert selected.dataset.values.tolist() == [[1, 2], [1, 1]]
    assert account(selected) == "Variables: code and How voted. Cases used: 5 of 6. Left out: 1 for a missing value."


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        (["region=N"], [1, 4]),
        (["REGION = n,s"], [1, 2, 4, 6]),
        (["region=E, far"], [3]),
        (['region="E, far",S'], [2, 3, 6]),
        (["region!=N"], [2, 3, 6]),
        (["region≠N,S"], [3]),
        (["region=NA"], [5]),
        (["code=Woman"], [2, 4, 6]),
        (["code=2.0"], [2, 4, 6]),
        (["age>=30", "age<60"], [2, 3]),
        (["age≤22"], [1, 6]),
        ([["region", "=", "S"], ["vote", "="]], [2, 6]),
    ],
)
def test_a_filter_keeps_the_cases_that_meet_every_condition(survey, where, kept):
    selected = OneSeries.select({"column": "times", "where": where}, survey)
    assert selected.dataset.values.ravel().tolist() == kept
    assert selected.counts == CaseCounts(len(kept), 6 - len(kept), 0)
    typed = Selection.where.arguments(where, AvailableData(survey))
    assert OneSeries.select({"column": "times", "where": typed}, survey).dataset.values.ravel().tolist() == kept


@pytest.mark.parametrize(
    ("stored", "field", "message"),
    [
        ({"where": ["region"]}, "where", "not a condition"),
        ({"where": ["region="]}, "where", "Give a value"),
        ({"where": ["regoin=N"]}, "where", "nearest is “region”"),
        ({"where": ["region=W"]}, "where", "no value “W”"),
        ({"where": ["region>2"]}, "where", "not a number"),
        ({"where": ["region=N", "region=S"]}, "where", "No case is left where region is N, and region is S"),
        ({"first": "gone"}, "first", "no variable called “gone”"),
        ({"first": "vote", "second": "vote"}, "second", "two different"),
        ({"frequency": "id"}, "frequency", "not a number"),
    ],
)
def test_a_refusal_names_its_cause_and_its_field(survey, stored, field, message):
    with pytest.raises(Refusal, match=message) as refusal:
        TwoVariables.select(stored, survey)
    assert refusal.value.field == field


def test_a_category_that_the_filter_rules_out_is_no_empty_category(survey):
    table = OneVariable.select({"variable": "region", "where": ["region!=N", "code=Woman"]}, survey).dataset
    assert dict(zip(table.cell_labels, table.values, strict=True)) == {"E, far": 0, "S": 2}


def test_frequencies_start_from_the_roles_and_can_be_switched_off(survey):
    weighted = replace(survey, roles=Roles(frequency="times"))
    selected = OneVariable.select({"variable": "vote", "where": ["age<50"]}, weighted)
    assert selected.dataset.values.tolist() == [2, 10]
    assert selected.counts == CaseCounts(12, 9, 0)
    assert OneVariable.select({"variable": "vote", "frequency": "none"}, weighted).dataset.total == 5
    assert SeveralNumbers.select({}, weighted).unused_weights == ("times",)


def test_a_case_with_no_weight_or_a_weight_of_0_is_not_among_those_used():
    cases = cases_of(vote=["y", "n", "y", "n"], w=[1.5, 0, "NA", 2])
    selected = OneVariable.select({"survey_weight": "w"}, cases)
    assert selected.counts == CaseCounts(used=2, missing=1, zero_weight=1)
    assert selected.dataset.design.case_count == 2


def test_a_further_variable_is_a_further_axis(survey):
    class Given(TwoVariables, prefix=""):
        given = VariableOption("Given", can_be_categories, help="A third.", optional=True)

    assert Given.select({}, survey).dataset.values.shape == (3, 2)
    assert Given.select({"given": "code"}, survey).dataset.values.shape == (3, 2, 2)


def test_whole_cases_are_filtered_and_carry_their_weights_as_roles(survey):
    stored = {"variables": "vote,region", "where": ["code=Man"], "survey_weight": "age"}
    cases = WholeCases.select(stored, survey).dataset
    assert list(cases.by_name) == ["vote", "region", "age"]
    assert cases.roles == Roles(survey_weight="age")
    assert cases.variable("age").as_numbers().tolist() == [18.5, 45]


def test_a_series_is_put_in_order_of_time_and_keeps_its_gaps():
    cases = replace(cases_of(year=[2002, 2000, 2001, "NA"], level=[3.5, 1.5, "NA", 9.5]), roles=Roles(time="year"))
    selected = OneSeries.select({}, cases)
    np.testing.assert_array_equal(selected.dataset.values.ravel(), [1.5, np.nan, 3.5])
    assert selected.dataset.times.tolist() == [2000, 2001, 2002]
    assert selected.counts == CaseCounts(2, 0, 2)


@pytest.fixture
def diary():
    cases = cases_of(
        who=["b", "a", "a", "b", "a", "a", "b"],
        day=[2, 1, 2, 1, 4, 3, 3],
        site=["v", "u", "u", "v", "u", "u", "v"],
        act=["run", "eat", "run", "nap", "eat", "NA", "eat"],
    )
    return replace(cases, roles=Roles(time="day", individual="who"))


def test_each_individual_has_a_record_in_order_of_time_that_a_missing_value_breaks(diary):
    text = GroupedSequences.select({"group": "site"}, diary).dataset
    assert records(text) == ["eat run", "eat", "nap run eat"]
    assert text.record_names == ("a", "a", "b")
    assert text.record_groups == ("u", "u", "v")
    assert text.individuals.tolist() == [0, 0, 1]
    assert records(of_group(text, "v")) == ["nap run eat"]


def test_what_describes_every_individual_is_proposed_as_the_group(diary):
    assert GroupedSequences.explicit({}, diary)["group"] == "site"
    assert GroupedSequences.explicit({"group": ""}, diary)["group"] == ""


def test_a_change_of_group_begins_a_record():
    cases = cases_of(phase=["x", "x", "y", "y"], act=["run", "eat", "run", "nap"])
    text = GroupedSequences.select({"group": "phase", "states": "act"}, cases).dataset
    assert records(text) == ["run eat", "run nap"]


def test_repeats_are_collapsed_within_each_record_of_cases_or_of_a_text():
    cases = cases_of(who=["a", "a", "a", "b", "b"], act=["run", "run", "eat", "eat", "eat"])
    stored = {"individual": "who", "states": "act"}
    whole = Sequences.select(stored, cases).dataset
    for dataset in (cases, whole):
        assert records(Sequences.select({**stored, "collapse_repeats": "yes"}, dataset).dataset) == ["run eat", "eat"]


def test_a_row_that_the_filter_leaves_out_is_a_break_unless_another_has_its_time(diary):
    assert records(Sequences.select({"where": ["act!=run"]}, diary).dataset) == ["eat", "eat", "nap", "eat"]
    one_site = {"where": ["site=v"], "individual": ""}
    assert records(Sequences.select(one_site, diary).dataset) == ["nap run eat"]


def test_two_states_at_one_time_are_refused(diary):
    with pytest.raises(Refusal, match="have the time 1"):
        Sequences.select({"individual": ""}, diary)


def test_states_across_a_row_are_a_record():
    cases = cases_of(farm=["p", "q"], jan=["wet", "dry"], feb=["dry", "NA"], mar=["dry", "wet"])
    assert records(Sequences.select({"states": "jan,feb,mar"}, cases).dataset) == ["wet dry dry", "dry", "wet"]
    assert Sequences.variable_names({}, replace(cases, variables=cases.variables[1:])) == ["jan", "feb", "mar"]


def test_a_ready_made_table_is_filtered_too():
    axes = (Axis("sex", ("m", "f")), Axis("year", ("2001", "1999", "2000")), Axis("vote", ("y", "n")))
    table = Table(name="Votes", axes=axes, values=np.arange(12.0).reshape(2, 3, 2))
    selected = SeveralVariables.select({"where": ["sex=f", "year>1999"]}, table)
    assert selected.dataset.axes == (Axis("year", ("2001", "2000")), axes[2])
    assert selected.dataset.values.tolist() == [[6, 7], [10, 11]]
    assert account(selected).startswith("Only where sex is f, and year > 1999. Cases used: 34 of 66.")


def test_a_selection_is_resolved_once_and_does_not_keep_its_cases_alive():
    cases = cases_of(a=["x", "y"])
    assert not cache.is_resolved(OneVariable, {}, cases)
    assert cache.resolve(OneVariable, {}, cases) is cache.resolve(OneVariable, {}, cases)
    with pytest.raises(Refusal):
        cache.resolve(OneVariable, {"variable": "gone"}, cases)
    reference = weakref.ref(cases)
    del cases
    gc.collect()
    assert reference() is None
