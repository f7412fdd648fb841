from dataclasses import replace

import numpy as np
import pytest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.errors import Refusal
from relentgui.files.pins import every_analysis
from relentgui.files.reading import read_source
from relentgui.maths.information.divergence import relative_entropy
from relentgui.model.data import table_edits as edits
from relentgui.model.data.datasets import Axis, Source, Table, one_way
from relentgui.model.data.text_tables import gram_table
from relentgui.model.data.texts import Text
from relentgui.model.number_parsing import parse_counts
from relentgui.model.options import model_option
from relentgui.model.project.option_remapping import with_dataset
from relentgui.model.project.project import Pin, Project

CUBE = Table(
    name="cube",
    axes=(Axis("A", ("a", "b")), Axis("B", ("p", "q", "r")), Axis("C", ("w", "x", "y", "z"))),
    values=np.arange(24.0).reshape(2, 3, 4),
)
FLOWS = Table(
    name="flows", axes=(Axis("From", tuple("abc")), Axis("To", tuple("abc"))), values=np.arange(1.0, 10).reshape(3, 3)
)
V = CUBE.values


@pytest.mark.parametrize(
    ("reshaping", "expected"),
    [
        (edits.transposing(CUBE), np.moveaxis(V, 2, 0)),
        (edits.summing(CUBE, 1), V.sum(axis=1)),
        (edits.summing(CUBE, 2, {3}), V[:, :, 3]),
        (edits.summing(CUBE, 1, {0, 2}), V[:, 0] + V[:, 2]),
        (edits.dropping(CUBE, [2], {0, 2}), V[:, :, [1, 3]]),
        (edits.ordering(CUBE, [1], [2, 0, 1]), V[:, [2, 0, 1]]),
        (edits.merging(CUBE, [1], {0, 2}), np.stack([V[:, 0] + V[:, 2], V[:, 1]], axis=1)),
        (edits.adding(CUBE, [0]), np.concatenate([V, np.zeros((1, 3, 4))])),
        (edits.renaming(CUBE, [0], 1, "c"), V),
    ],
)
def test_edits_agree_with_numpy(reshaping, expected):
    assert np.array_equal(reshaping.applied(CUBE).values, expected)


def test_a_square_table_is_merged_on_both_sides():
    merged = edits.merging(FLOWS, [0, 1], {0, 2}).applied(FLOWS)
    assert [axis.labels for axis in merged.axes] == [("a + c", "b")] * 2
    assert merged.values.tolist() == [[20, 10], [10, 5]]


def test_a_merged_cell_that_lacks_a_part_is_excluded_and_a_sum_takes_what_there_is():
    movers = edits.excluding(FLOWS, edits.diagonal(FLOWS))
    merged = edits.merging(movers, [0, 1], {0, 1}).applied(movers)
    assert merged.counts.tolist() == [[0, 9], [15, 0]]
    assert edits.excluding(merged, edits.diagonal(merged), excluded=False).total == 45
    assert edits.summing(movers, 1).applied(movers).counts.tolist() == [5, 10, 15]


def test_the_diagonal_is_found_by_label():
    shuffled = edits.ordering(FLOWS, [1], [2, 0, 1]).applied(FLOWS)
    assert shuffled.values.flat[edits.diagonal(shuffled)].tolist() == [1, 5, 9]


def test_a_block_of_categories_steps_as_far_as_it_can():
    assert edits.stepped(5, {0, 2, 3}, -1) == [0, 2, 3, 1, 4]
    assert edits.stepped(5, {1, 4}, 1) == [0, 2, 1, 3, 4]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: edits.renaming(FLOWS, [0], 0, "b").applied(FLOWS), "names two categories"),
        (lambda: edits.renaming(FLOWS, [0], 0, " "), "cannot be blank"),
        (lambda: edits.renaming_axis(FLOWS, 0, "To"), "names two variables"),
        (lambda: edits.dropping(FLOWS, [0], {0, 1, 2}), "at least one category"),
        (lambda: edits.excluding(FLOWS, np.arange(9)), "every cell"),
        (lambda: edits.with_counts(FLOWS, {0: -1}), "cannot be negative"),
        (lambda: parse_counts([" "], whole=True), "cannot be blank"),
    ],
)
def test_an_impossible_edit_is_refused(edit, cause):
    with pytest.raises(Refusal, match=cause):
        edit()


def test_a_count_is_typed_as_the_grid_shows_it():
    assert parse_counts(["12,400", "12.400", "12 400", "12'400", "1,234,567", "2,5"], whole=True) == [12400] * 4 + [
        1234567,
        2.5,
    ]
    assert parse_counts(["12.400", "0,125"], whole=False) == [12.4, 0.125]


PEAS = one_way("peas", [315, 108, 101, 32], ["RY", "RG", "WY", "WG"])


def reshaped(project, reshaping):
    table = reshaping.applied(project.dataset)
    return with_dataset(project, "d1", table, every_analysis().values(), reshaping)


def k(project):
    return project.request(CATALOGUE["goodness-of-fit"]).run().values["k"]


@pytest.mark.parametrize("model", ["9,3,3,1", {"RY": "9", "RG": "3", "WY": "3", "WG": "1", "new": "left over"}])
def test_a_model_follows_its_categories(model):
    project = Project().adding(PEAS).storing("d1", {"model": model})
    project = replace(project, pins=(Pin("goodness-of-fit", "d1", {"model": model}),))
    for reshaping in (edits.ordering(PEAS, [0], [3, 1, 0, 2]), edits.renaming(PEAS, [0], 0, "new")):
        assert k(reshaped(project, reshaping)) == pytest.approx(k(project))
    merged = reshaped(project, edits.merging(PEAS, [0], {0, 1}))
    assert k(merged) == pytest.approx(relative_entropy(np.array([423, 101, 32]) / 556, np.array([12, 3, 1]) / 16))
    assert k(merged) < k(project)
    assert merged.pins[0].stored == {"model": {"RY + RG": "12", "WY": "3", "WG": "1"}}


def test_a_model_follows_a_transposition_and_a_new_reading():
    project = Project().adding(FLOWS).storing("d1", {"model": "1,2,3,4,5,6,7,8,9"})
    reordered = edits.ordering(FLOWS, [0], [2, 1, 0]).applied(FLOWS)
    for after in (
        reshaped(project, edits.transposing(FLOWS)),
        with_dataset(project, "d1", reordered, CATALOGUE.values()),
    ):
        assert model_option().read(after.slots["d1"]["model"], after.available("d1")) == pytest.approx(
            after.dataset.values.ravel() / 45
        )


def test_a_text_becomes_its_tables_without_crossing_its_records():
    text = read_source(Source((("1.txt", b"cab ba"), ("2.txt", b"cc"))), Text)
    assert dict(zip(gram_table(text, 1).cell_labels, gram_table(text, 1).values, strict=True)) == {
        "␣": 1, "a": 2, "b": 2, "c": 3,
    }  # fmt: skip
    pairs = gram_table(text, 2)
    found = {label for label, count in zip(pairs.cell_labels, pairs.values.ravel(), strict=True) if count}
    assert found == {"c · a", "a · b", "b · ␣", "␣ · b", "b · a", "c · c"}
