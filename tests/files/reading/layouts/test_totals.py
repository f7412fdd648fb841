"""Nobody is counted twice: interleaved totals, nested pivot tables and stacked tables."""

import numpy as np
import pytest

from relentgui.files.reading.layouts.sums import find_sums

PIVOT = "Row Labels,No,Yes,Grand Total\nDay,20,10,30\nEvening,10,20,30\nGrand Total,30,30,60\n"
TRAVEL = [[12, 30, 7, 21], [25, 11, 16, 5], [8, 19, 22, 13]]


def written(header, rows):
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    "header",
    [",Town men,Town women,Country men,Country women,All men,All women", ",Town,,Country,,Total,\n,m,f,m,f,m,f"],
)
def test_interleaved_totals_are_set_aside(read, header):
    rows = [[name, *row, row[0] + row[2], row[1] + row[3]] for name, row in zip("abc", TRAVEL, strict=True)]
    table = read(written(header, rows))
    assert table.counts.reshape(3, 4).tolist() == TRAVEL
    assert "Set aside as totals" in table.notices[0]


def outline(counts, depth=0):
    for place, part in enumerate(counts):
        yield [f"{'RSA'[depth]}{place}", *part.reshape(-1, part.shape[-1]).sum(axis=0)]
        if part.ndim > 1:
            yield from outline(part, depth + 1)


@pytest.mark.parametrize("grand_total", [True, False])
@pytest.mark.parametrize("shape", [(2, 2, 2), (9, 2, 3), (2, 3, 2, 2), (3, 3, 1)])
@pytest.mark.parametrize("most", [9, 900])
def test_a_nested_pivot_gives_a_variable_for_each_level(read, shape, grand_total, most):
    counts = np.random.default_rng(1).integers(1, most, shape)
    rows = list(outline(counts))
    if grand_total:
        rows.append(["Grand Total", *counts.reshape(-1, shape[-1]).sum(axis=0)])
    table = read(written(",".join(["Row Labels", *"xyz"[: shape[-1]]]), rows))
    assert table.counts.tolist() == counts.squeeze().tolist()


def test_a_nested_pivot_of_one_count_is_not_counted_twice(read):
    content = "Row Labels,Count of id\nN,40\nMen,20\nWomen,20\nS,41\nMen,22\nWomen,19\nGrand Total,81\n"
    assert read(content).counts.tolist() == [[20, 20], [22, 19]]


def test_noise_is_no_outline():
    rng = np.random.default_rng(1)
    tables = (rng.poisson(6, (rng.integers(5, 10), 2)).astype(float) for _ in range(500))
    assert not any(find_sums(cells, list("abcdefghij")[: len(cells)]).depths.any() for cells in tables)


@pytest.mark.parametrize("gap", ["", ",,,\n"])
@pytest.mark.parametrize("second", [PIVOT, PIVOT.replace("Day", "Men").replace("Evening", "Women")])
def test_stacked_pivots_are_asked_about(look, read, gap, second):
    content = PIVOT + gap + second
    first, _ = look(content).refusal.remedies.values()
    assert read(content, **first).counts.tolist() == [[20, 10], [10, 20]]


def test_stacked_tables_without_totals_are_asked_about(look, read):
    content = "class,No,Yes\nDay,20,10\nEvening,11,23\n\nclass,No,Yes\nDay,13,17\nEvening,25,9\n"
    first, *_ = look(content).refusal.remedies.values()
    assert read(content, **first).counts.tolist() == [[20, 10], [11, 23]]
