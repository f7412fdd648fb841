"""Pairing the rows of a two-way table with its columns, by label or else in order."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Floats
from relentgui.model.data.datasets import Axis, Table


@dataclass(frozen=True, eq=False)
class Square:
    """A table with one order of categories both ways. `one_sided` categories were given zeros on the other side."""

    rows: Axis
    columns: Axis
    counts: Floats
    included: Bools
    is_paired_in_order: bool = False
    one_sided: tuple[str, ...] = ()


def label_keys(table: Table) -> tuple[list[str], list[str]]:
    """The labels of the rows and of the columns, without their case unless that tells two apart."""
    exact = [list(axis.labels) for axis in table.axes]
    folded = [[label.strip().casefold() for label in labels] for labels in exact]
    rows, columns = folded if all(len(set(labels)) == len(labels) for labels in folded) else exact
    return rows, columns


def matches_by_label(table: Table) -> bool:
    """Whether most categories are found on both sides."""
    rows, columns = map(set, label_keys(table))
    return 2 * len(rows & columns) > len(rows | columns)


def matches_in_order(table: Table) -> bool:
    """Whether rows and columns are as many, and no label stands in different places on the two sides."""
    rows, columns = label_keys(table)
    if len(rows) != len(columns):
        return False
    return all(row == column or row not in columns for row, column in zip(rows, columns, strict=True))


def align(table: Table) -> Square:
    """The square of a table that matches by label or in order."""
    row_axis, column_axis = table.axes
    if not matches_by_label(table):
        return Square(row_axis, column_axis, table.counts, table.included, is_paired_in_order=True)
    rows, columns = label_keys(table)
    labels = dict(zip(rows, row_axis.labels, strict=True))
    for key, label in zip(columns, column_axis.labels, strict=True):
        labels.setdefault(key, label)
    indices = {key: index for index, key in enumerate(labels)}
    cells = np.ix_([indices[key] for key in rows], [indices[key] for key in columns])
    shape = (len(labels), len(labels))
    counts = np.zeros(shape)
    counts[cells] = table.counts
    included = np.ones(shape, dtype=bool)
    included[cells] = table.included
    one_sided = set(rows) ^ set(columns)
    return Square(
        rows=Axis(row_axis.name, tuple(labels.values())),
        columns=Axis(column_axis.name, tuple(labels.values())),
        counts=counts,
        included=included,
        one_sided=tuple(label for key, label in labels.items() if key in one_sided),
    )
