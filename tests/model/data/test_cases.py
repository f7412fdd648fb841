import random
from dataclasses import replace

import numpy as np
import pytest

from relentgui.errors import Refusal
from relentgui.model.data import steps
from relentgui.model.data.case_edits import apply_step
from relentgui.model.data.derivations import Bins, Combination, Recoding
from relentgui.model.data.derived_variables import quantile_edges
from tests.support.cases import cases_of, labels_of


@pytest.mark.parametrize(
    "ordered",
    [
        ["-1", "2", "10"],
        ["Q2", "q3", "Q10"],
        ["Under 18", "18-24", "25 to 99", "100+", "Rather not say"],
        ["<$5,000", "$5,000", "$10,000"],
        ["Jan", "Feb", "Apr", "Dec"],
        ["Strongly disagree", "Disagree", "Agree", "Strongly agree"],
        ["Eau", "Été", "Hiver"],
    ],
)
def test_the_order_of_categories_does_not_depend_on_the_rows(ordered):
    for seed in range(3):
        rows = random.Random(seed).sample(ordered * 2, 2 * len(ordered))
        assert list(cases_of(x=rows).variable("x").categories().labels) == ordered


def test_two_codes_with_one_label_stay_two():
    variable = replace(cases_of(x=[1, 2, 3]).variable("x"), value_labels={"1": "Yes", "2": "Other", "3": "Other"})
    assert variable.categories().labels == ("Yes", "Other (2)", "Other (3)")


def test_a_code_with_leading_zeros_is_not_its_number():
    assert labels_of(cases_of(x=["007", "7"]).variable("x")) == ["007", "7"]


def test_missing_is_one_rule_and_can_be_reversed():
    cases = cases_of(x=["a", "", "NA", ".", "#DIV/0!", "None"])
    assert labels_of(cases.variable("x")) == ["a", None, None, None, None, "None"]
    cases = apply_step(cases, steps.SetMissing("x", "NA", is_missing=False))
    assert labels_of(cases.variable("x"))[2] == "NA"
    assert cases.variable("x").missing_count == 3


def test_a_word_among_numbers_is_refused_by_name_until_it_is_marked_missing():
    cases = cases_of(age=[20, "twenty", 31])
    with pytest.raises(Refusal, match="“twenty”, which is not a number"):
        cases.variable("age").as_numbers()
    cases = apply_step(cases, steps.SetMissing("age", "twenty", is_missing=True))
    np.testing.assert_array_equal(cases.variable("age").as_numbers(), [20, np.nan, 31])


def test_bands_follow_a_correction_and_outlive_their_source():
    cases = cases_of(age=[18, 30, 45, "NA", 999])
    cases = apply_step(cases, steps.Derive("band", Bins("age", (30.0, 45.0))))
    assert labels_of(cases.variable("band")) == ["Under 30", "30 to under 45", "45 or more", None, "45 or more"]
    cases = apply_step(cases, steps.EditCell("age", 4, "19"))
    assert cases.variable("age").level_of("999") is None
    cases = apply_step(cases, steps.DropVariable("age"))
    assert list(cases.by_name) == ["band"]
    assert labels_of(cases.variable("band")) == ["Under 30", "30 to under 45", "45 or more", None, "Under 30"]


def test_recoding_merges_and_combining_crosses():
    cases = cases_of(vote=["Y", "N", "A", "U", "NA"], sex=["F", "M", "F", "", "M"])
    cases = apply_step(cases, steps.Derive("decided", Recoding("vote", {"Y": "Decided", "N": "Decided", "U": ""})))
    assert labels_of(cases.variable("decided")) == ["Decided", "Decided", "A", None, None]
    cases = apply_step(cases, steps.Derive("both", Combination(("sex", "vote"))))
    assert labels_of(cases.variable("both")) == ["F · Y", "M · N", "F · A", None, None]


def test_quantile_bands_are_of_equal_size():
    assert quantile_edges(np.arange(100.0), 4) == (25.0, 50.0, 75.0)
