"""Any input gives a dataset or a refusal, and a table that is written out reads back."""

import csv
import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from relentgui.errors import Refusal
from relentgui.files.reading import read_typed
from relentgui.files.reading.options import LAYOUTS
from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.texts import Symbolic

CELLS = st.sampled_from(
    ["", "", "0", "1", "1", "2", "3", "2019", "2020", "-4", "1.5", "1,234", "1e308", "40%", "<5", "NA", ":", "---",
     "a", "a", "b", "B", "yes", "Yes", "Total", "count", "gram", "year", "id", "from", "to", "MOE", "2020-01-02",
     "Source: x", '"', "é\n"]
)  # fmt: skip
GRIDS = st.integers(1, 5).flatmap(lambda n: st.lists(st.lists(CELLS, min_size=n - 1, max_size=n), max_size=8))
KINDS = st.sampled_from([Dataset, Table, Series, Symbolic])
COLUMNS = ["A", "B", "A,B", "$C", "none", "count", "?"]
OFFERED = {
    "layout": list(LAYOUTS),
    "header_rows": ["0", "1", "3"],
    "label_columns": ["0", "1", "2"],
    "cell_range": ["B2", "A1:B3", "Z9", "x"],
    "skip_rows": ["1", "2-4"],
    "totals": ["aside", "keep"],
    "missing_counts": ["rows", "cells", "zero"],
    "match_labels": ["shared", "all"],
    "fill_cells": ["B2=7", "Z9=1"],
    "decimal_mark": ["point", "comma"],
    "encoding": ["utf-16", "hex", "ascii"],
    **dict.fromkeys(["skip_columns", "use_columns", "count_column", "time_column"], COLUMNS),
    **dict.fromkeys(["individual_column", "diagonal_columns"], COLUMNS),
}
CHOICES = st.lists(st.sampled_from([(k, v) for k, values in OFFERED.items() for v in values]), max_size=3).map(dict)


def written(rows, separator):
    csv.writer(stream := io.StringIO(), delimiter=separator).writerows(rows)
    return stream.getvalue()


@settings(max_examples=200)
@given(GRIDS, st.sampled_from(",;\t "), KINDS, CHOICES)
def test_any_grid_is_read_or_refused(look, rows, separator, kind, choices):
    findings = look(written(rows, separator), kind, **choices)
    assert (findings.dataset is None) != (findings.refusal is None)
    assert findings.refusal or findings.dataset.summary


@given(
    st.sampled_from([b"", b">", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"$FL2", b"<stata_dta>", b"\xff\xfe"]),
    st.binary(max_size=200) | st.text(max_size=80).map(str.encode),
    st.sampled_from(["a.csv", "a.txt"]),
    KINDS,
)
def test_any_bytes_are_read_or_refused(look, start, rest, file, kind):
    findings = look(start + rest, kind, file)
    assert (findings.dataset is None) != (findings.refusal is None)


@given(st.text("0123 ,.;:=/%-\n\tab", max_size=30))
def test_any_typing_is_read_or_refused(text):
    try:
        assert read_typed(text).counts.min() >= 0
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?"))


@given(
    st.integers(0, 10**6),
    st.sampled_from(",;\t"),
    st.sampled_from(["crosstab", "margins", "long", "cases"]),
    st.booleans(),
    st.sampled_from([Dataset, Table]),
)
def test_a_table_reads_back(read, count_cases, seed, separator, layout, titled, kind):
    rng = np.random.default_rng(seed)
    counts = rng.integers(1, 9 if layout == "cases" else 10 ** rng.integers(2, 7), rng.integers(2, 7, 2))
    down, across = ["NA", "Zürich", "a, b", "<5", "x y", "None"], ["oui", "non", "R&D", "5+", "été", "n/s"]
    if layout == "cases":
        down[0] = "Namibia"
    cells = [(down[i], across[j], n) for (i, j), n in np.ndenumerate(counts)]
    rows = [["", *across[: counts.shape[1]]], *([down[i], *row] for i, row in enumerate(counts))]
    if layout == "margins":
        rows = [[*rows[0], "Σ"], *([*row, sum(row[1:])] for row in rows[1:]), ["Σ", *counts.sum(0), counts.sum()]]
    elif layout == "long":
        rows = [("r", "c", "asked"), *cells]
    elif layout == "cases":
        rows = [("r", "c"), *(cell[:2] for cell in cells for _ in range(cell[2]))]
    content = written([["A title"], [], *rows, [], ["A note"]] if titled else rows, separator)
    if layout == "cases":
        assert count_cases(content, kind) == {(row, column): count for row, column, count in cells}
    else:
        assert read(content, kind).counts.tolist() == counts.tolist()
