import numpy as np
import pytest

from relentgui.model.data import steps
from relentgui.model.data import table_edits as edits
from relentgui.model.data.case_edits import apply_steps
from relentgui.model.data.datasets import Axis, Series, Table, same_content
from relentgui.model.data.derivations import Bins, Recoding
from relentgui.model.data.privacy import as_shown
from relentgui.model.data.replaying import replayed
from relentgui.model.data.table_history import reshaped, setting_counts
from tests.support.cases import cases_of, labels_of
from tests.support.projects import of_format_2

ROWS = [("a", 230, "f"), ("b", 35, "m"), ("c", 47, "f"), ("d", 61, "m")]
CORRECTION = steps.EditCell("age", 0, "23")


def people(rows):
    return cases_of(**dict(zip(("id", "age", "sex"), zip(*rows, strict=True), strict=True)))


def replay(rows, *history):
    """As after saving, which leaves the least to go by."""
    return replayed(as_shown(apply_steps(people(ROWS), history)), people(rows))


def test_recodes_and_a_correction_follow_rows_that_moved():
    result = replay([("e", 18, "f"), *ROWS[::-1]], CORRECTION, steps.Derive("band", Bins("age", (40.0,))))
    assert result.failures == ()
    assert result.dataset.variable("age").as_numbers().tolist() == [18, 61, 47, 35, 23]
    assert labels_of(result.dataset.variable("band"))[-1] == "Under 40"
    assert replayed(result.dataset, people(ROWS)).dataset.variable("age").as_numbers().tolist() == [23, 35, 47, 61]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (ROWS[1:], "Its row has changed, or is gone."),
        ([("a", 50, "f"), *ROWS], "several have its other values"),
        ([("a", 50, "f"), ("x", 1, "m"), ("y", 2, "m"), ("z", 3, "m")], "Most of the rows are different"),
    ],
)
def test_a_correction_whose_row_is_not_certain_is_named_and_not_made(rows, cause):
    result = replay(rows, CORRECTION)
    assert result.dataset.variable("age").as_numbers().tolist() == [age for _, age, _ in rows]
    [failure] = result.failures
    assert failure.startswith("The correction of “age” to “23” in case 1 was not made again.")
    assert cause in failure


def test_without_an_identifier_a_correction_holds_while_rows_are_only_added_at_the_end():
    history = CORRECTION, steps.DropVariable("id")
    assert labels_of(replay([*ROWS, ("e", 18, "f")], *history).dataset.variable("age"))[0] == "23"
    assert len(replay(ROWS[::-1], *history).failures) == 1


def test_a_correction_never_lands_on_another_case():
    rng = np.random.default_rng(0)
    outcomes = set()
    for _ in range(100):
        rows = [(str(rng.integers(12)), 100 + case, "fm"[rng.integers(2)]) for case in range(12)]
        old = apply_steps(people(rows), [steps.EditCell("age", 5, "1")])
        new_rows = [rows[case] for case in rng.permutation(12)[: rng.integers(8, 13)]]
        ages = replayed(old, people(new_rows)).dataset.variable("age").as_numbers()
        corrected = [new_rows[place] for place in np.flatnonzero(ages == 1)]
        assert corrected in ([], [rows[5]])
        outcomes.add(len(corrected))
    assert outcomes == {0, 1}


def test_a_dropped_variable_stays_dropped_and_its_bands_are_made_again():
    result = replay(
        ROWS,
        steps.Derive("band", Bins("age", (40.0,))),
        steps.Derive("group", Recoding("id", dict.fromkeys("abcd", "all"))),
        steps.DropVariable("age"),
        steps.DropVariable("id"),
    )
    assert list(result.dataset.by_name) == ["sex", "band"]
    assert result.failures == (
        "The variable “group” was not made again. It was made from a variable that was dropped.",
    )


def test_every_kind_of_table_step_replays_after_saving():
    old = next(dataset for dataset in of_format_2().datasets.values() if dataset.name == "edited")
    axes = (Axis("A", ("a", "b", "c", "d")), Axis("B", ("x", "y")), Axis("C", ("p", "q")), Axis("D", ("r", "s")))
    result = replayed(as_shown(old), Table(name="new", axes=axes, values=np.arange(32.0).reshape(4, 2, 2, 2)))
    assert result.failures == ()
    assert same_content(result.dataset, old)


HAIR = Table(
    name="t",
    axes=(Axis("Hair", ("fair", "dark")), Axis("Eyes", ("blue", "brown"))),
    values=np.array([[1.0, 2], [3, 4]]),
)


def test_a_count_follows_its_labels_and_variables_keep_their_places():
    old = setting_counts(HAIR, {1: 20}).table
    fresh = edits.ordering(HAIR, [0], [1, 0]).applied(HAIR)
    table = replayed(old, edits.transposing(fresh).applied(fresh)).dataset
    assert dict(zip(table.cell_labels, table.values.ravel(), strict=True)) == {
        "fair · blue": 1, "fair · brown": 20, "dark · blue": 3, "dark · brown": 4,
    }  # fmt: skip


def test_a_slice_that_cannot_be_made_is_named():
    old = reshaped(HAIR, edits.summing(HAIR, 0, {0})).table
    result = replayed(old, edits.renaming(HAIR, [0], 0, "red").applied(HAIR))
    assert result.failures == ("The slice Hair = fair was not made again. The file has no category “fair”.",)


def test_the_columns_of_a_series_keep_their_places():
    old = Series(name="s", columns=("a", "b"), values=np.zeros((1, 2)))
    series = replayed(old, Series(name="s", columns=("c", "b", "a"), values=np.array([[3.0, 2, 1]]))).dataset
    assert (series.columns, series.values.tolist()) == (("a", "b", "c"), [[1, 2, 3]])
