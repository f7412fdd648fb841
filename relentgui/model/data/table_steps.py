"""Edits of a table as data, so that a project can store them and a reload can replay them.

They name variables and categories, never places. Their tags and fields are part of the project format.
"""

from typing import TypeAlias

import msgspec


class SetCounts(msgspec.Struct, frozen=True, tag="set-counts"):
    """Give cells new counts. A cell is one label for each of `variables`."""

    variables: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]
    counts: tuple[float, ...]


class ExcludeCells(msgspec.Struct, frozen=True, tag="exclude-cells"):
    """Make structural zeros of cells, or include them again."""

    variables: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]
    is_excluded: bool


class RenameCategory(msgspec.Struct, frozen=True, tag="rename-category"):
    """Give a category a new label. Like the four below, it acts on one variable, or on both of a square table."""

    variables: tuple[str, ...]
    old: str
    new: str


class AddCategory(msgspec.Struct, frozen=True, tag="add-category"):
    """Add a last category, with counts of 0."""

    variables: tuple[str, ...]
    label: str


class DropCategories(msgspec.Struct, frozen=True, tag="drop-categories"):
    """Take out categories, with their counts."""

    variables: tuple[str, ...]
    labels: tuple[str, ...]


class MergeCategories(msgspec.Struct, frozen=True, tag="merge-categories"):
    """Make one category, called `new`, of several."""

    variables: tuple[str, ...]
    labels: tuple[str, ...]
    new: str


class Reorder(msgspec.Struct, frozen=True, tag="reorder"):
    """Put the categories in this order. Any others follow them."""

    variables: tuple[str, ...]
    labels: tuple[str, ...]


class RenameVariable(msgspec.Struct, frozen=True, tag="rename-variable"):
    """Give a variable a new name."""

    old: str
    new: str


class Transpose(msgspec.Struct, frozen=True, tag="transpose"):
    """Put the variables in this order."""

    variables: tuple[str, ...]


class SumOver(msgspec.Struct, frozen=True, tag="sum-over"):
    """Take a variable out, and add up its counts."""

    variable: str


class Slice(msgspec.Struct, frozen=True, tag="slice"):
    """Keep only the counts of some categories of a variable, and take the variable out."""

    variable: str
    labels: tuple[str, ...]

    @property
    def title(self) -> str:
        """What the slice keeps, as results name it."""
        return f"{self.variable} = {' or '.join(self.labels)}"


CategoryStep: TypeAlias = RenameCategory | AddCategory | DropCategories | MergeCategories | Reorder

ShapeStep: TypeAlias = CategoryStep | RenameVariable | Transpose | SumOver | Slice

TableStep: TypeAlias = SetCounts | ExcludeCells | ShapeStep

Correction: TypeAlias = SetCounts | RenameCategory | AddCategory | RenameVariable
"""A step after which the table still answers the same questions. Pins follow these, and no others."""
