"""Counting cases into a table, with their frequencies and their survey design."""

import math

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.significance.survey_design import survey_design
from relentgui.model.data.datasets import MOST_TABLE_CELLS, Axis, Table


def tabulate(
    name: str,
    axes: tuple[Axis, ...],
    cells: Ints,
    *,
    frequencies: Floats | None = None,
    survey_weights: Floats | None = None,
    strata: Ints | None = None,
    clusters: Ints | None = None,
) -> Table:
    """The table of some cases. Each array has an entry for every row of the file, whether it is used or not.

    `cells` gives each row's place in the flattened table, and −1 for a row that is filtered out or has a missing
    value. Such a row still belongs to the survey's design. A row is left out of both if its frequency or weight
    is NaN, or the code of its stratum or cluster is negative.
    """
    shape = tuple(len(axis.labels) for axis in axes)
    size = math.prod(shape)
    if size > MOST_TABLE_CELLS:
        raise Refusal(f"These variables make a table of {size:,} cells. A table can have {MOST_TABLE_CELLS:,}.")
    repeats = _amounts(frequencies, len(cells), "A frequency must be a finite number, and cannot be negative.")
    weights = _amounts(survey_weights, len(cells), "A survey weight must be a finite number, and cannot be negative.")
    sampled = (repeats > 0) & ~np.isnan(weights)
    for codes in (strata, clusters):
        if codes is not None:
            sampled &= codes >= 0
    used = sampled & (cells >= 0)
    values = np.bincount(cells[used], (repeats * weights)[used], size).astype(float).reshape(shape)
    if survey_weights is None and strata is None and clusters is None:
        return Table(name=name, axes=axes, values=values, are_frequencies=bool((values % 1).any()))

    if (repeats[sampled] % 1).any():
        raise Refusal("With a survey weight, strata or clusters, each frequency must be a whole number of cases.")
    if strata is None:
        strata = np.zeros(len(cells), dtype=np.int64)
    design = survey_design(
        cells[sampled].astype(np.int64),
        weights[sampled],
        repeats[sampled],
        strata[sampled].astype(np.int64),
        None if clusters is None else clusters[sampled].astype(np.int64),
    )
    return Table(name=name, axes=axes, values=values, design=design)


def _amounts(column: Floats | None, row_count: int, complaint: str) -> Floats:
    """The frequencies or weights, which are 1 if there are none."""
    if column is None:
        return np.ones(row_count)
    if (column < 0).any() or np.isinf(column).any():
        raise Refusal(complaint)
    return column
