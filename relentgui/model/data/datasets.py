"""Tables and numeric series, and what they share with `texts`. All datasets are immutable, and compare by identity."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cached_property
from typing import ClassVar

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats
from relentgui.maths.significance.decision import TESTABLE, Measure
from relentgui.maths.significance.survey_design import SurveyDesign
from relentgui.model.data.meanings import MEANING_NOUNS, Meaning
from relentgui.model.data.provenance import Provenance as Provenance
from relentgui.model.data.provenance import Source as Source
from relentgui.model.data.provenance import with_public_addresses
from relentgui.model.numbers import format_count

MOST_COUNT = 1e15
"""The largest total of a table. Whole numbers are exact in floating point up to about 9e15."""

MOST_TABLE_CELLS = 10_000_000
MOST_CATEGORIES = 200_000
MOST_AXES = 20

EDITED_REMARK = "Edited in relentgui."


@dataclass(frozen=True, eq=False, kw_only=True)
class Dataset:
    """Immutable data that an analysis can run on.

    `origin` credits the data. `notices` say what reading set aside, or what needs a look.
    """

    kind: ClassVar[str]
    noun: ClassVar[str] = "some data"

    name: str
    origin: str = ""
    notices: tuple[str, ...] = ()
    source: Source | None = None
    provenance: Provenance = field(default_factory=Provenance)

    def __post_init__(self) -> None:
        for member in fields(self):
            value = getattr(self, member.name)
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    @property
    def credit(self) -> str:
        """Its origin as it is shown, with a remark if it has been edited since."""
        origin = with_public_addresses(self.origin)
        if self.provenance.is_edited:
            return f"{origin} {EDITED_REMARK}".strip()
        return origin

    @property
    def summary(self) -> str:
        """Its size, in a few words."""
        raise NotImplementedError


@dataclass(frozen=True)
class Axis:
    """A variable of a table, with the labels of its categories."""

    name: str
    labels: tuple[str, ...]


UNNAMED_ROWS = "Row"
UNNAMED_COLUMNS = "Column"
UNNAMED_CATEGORIES = "Category"
"""What variables are called until they are given a name. Projects and commands hold these, so they cannot change."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Table(Dataset):
    """Counts over any number of labelled axes. A distribution is a one-way table.

    `values` keeps what is in the cells that `excluded` marks as structural zeros. Analyses use `counts`.
    `percentages` marks numbers that are shares, whatever they add up to.
    `design` says how the cases behind survey-weighted `values` were sampled.
    `sample_size` is the real number of cases, where the user has stated it.
    `are_frequencies` says that the user calls fractional values numbers of cases.
    `meaning` is what the user has said that the numbers are.
    """

    kind = "table"
    noun = "a table"

    axes: tuple[Axis, ...]
    values: Floats
    excluded: Bools | None = None
    percentages: bool = False
    design: SurveyDesign | None = None
    sample_size: float | None = None
    are_frequencies: bool = False
    meaning: Meaning | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.values.shape != tuple(len(axis.labels) for axis in self.axes):
            raise ValueError("The axes do not match the shape of the values.")
        for axis in self.axes:
            if len(set(axis.labels)) < len(axis.labels):
                ordered = sorted(axis.labels)
                twice = next(a for a, b in itertools.pairwise(ordered) if a == b)
                raise Refusal(f"“{twice}” names two categories of {axis.name}. Give each its own label.")
        if not np.isfinite(self.values).all() or (self.values < 0).any():
            raise Refusal("A count must be a finite number, and cannot be negative.")
        if self.values.sum() > MOST_COUNT:
            raise Refusal("The counts add up to more than 10¹⁵, the most that a table can hold exactly.")

    @cached_property
    def unscaled_counts(self) -> Floats:
        """The values, with 0 in the excluded cells."""
        return self.values if self.excluded is None else np.where(self.excluded, 0.0, self.values)

    @cached_property
    def counts(self) -> Floats:
        """The unscaled counts, brought to a stated sample size, or to Kish's effective size in a survey."""
        size = self.sample_size if self.design is None else self.design.kish_size
        if size is None or not self.unscaled_counts.any():
            return self.unscaled_counts
        scaled: Floats = self.unscaled_counts / self.unscaled_counts.sum() * size
        whole = np.rint(scaled)
        return whole if np.allclose(scaled, whole, rtol=1e-10, atol=0) else scaled

    @cached_property
    def included(self) -> Bools:
        """Which cells are not structural zeros."""
        return np.ones(self.values.shape, dtype=bool) if self.excluded is None else ~self.excluded

    @cached_property
    def total(self) -> float:
        """The sum of the counts, n."""
        return float(self.counts.sum())

    @property
    def law(self) -> Meaning | None:
        """The kind of law that it is said to be, unless an edit has since given it a shape that none such has."""
        if self.meaning is None or self.meaning is Meaning.COUNTS:
            return None
        return self.meaning if self.meaning.fits(self.values.shape) else None

    @cached_property
    def measure(self) -> Measure:
        """What the `counts` are, which decides how they are tested."""
        if self.design is not None and self.design.has_clusters:
            return "clustered"
        is_scaled = self.design is not None or self.sample_size is not None
        if (self.percentages or self.law) and not is_scaled:
            return "proportions"
        if (self.counts == np.rint(self.counts)).all():
            return "counts"
        if is_scaled or self.are_frequencies:
            return "weights"
        return "proportions" if abs(self.total - 1) <= 0.02 else "unsized"

    @property
    def has_sample_size(self) -> bool:
        """Whether the total can stand for a number of independent cases."""
        return self.measure in TESTABLE

    def scaled_to_cases(self) -> "Table":
        """A survey's estimates, adding up to its number of cases, without its design. Any other table is as it was."""
        if self.design is None:
            return self
        return replace(self, design=None, sample_size=self.design.case_count)

    @property
    def cell_labels(self) -> tuple[str, ...]:
        """One label a cell, in the order of `counts.ravel()`."""
        return tuple(" · ".join(cell) for cell in itertools.product(*(axis.labels for axis in self.axes)))

    @property
    def summary(self) -> str:
        if self.law is Meaning.DISTRIBUTION:
            return f"{self.values.size} probabilities"
        if self.law:
            return f"{' × '.join(map(str, self.values.shape))} {MEANING_NOUNS[self.law]}"
        if len(self.axes) > 1:
            shape = " × ".join(map(str, self.values.shape)) + " table"
        elif self.values.size > 1:
            shape = f"{self.values.size} categories"
        else:
            shape = f"{self.values.size} category"
        if self.measure == "proportions":
            return f"{shape}, proportions"
        if self.measure == "unsized":
            return f"{shape}, total {format_count(self.total)}"
        return f"{shape}, n = {format_count(self.scaled_to_cases().total)}"


def same_content(first: object, second: object) -> bool:
    """Whether two datasets are equal in all but name and provenance."""
    if isinstance(first, np.ndarray) and isinstance(second, np.ndarray):
        return first is second or np.array_equal(first, second, equal_nan=first.dtype.kind == "f")
    if type(first) is not type(second):
        return False
    if isinstance(first, tuple) and isinstance(second, tuple) and first and is_dataclass(first[0]):
        return len(first) == len(second) and all(map(same_content, first, second))
    if not is_dataclass(first):
        return first == second
    names = {member.name for member in fields(first)}
    if isinstance(first, Dataset):
        names -= {member.name for member in fields(Dataset)}
    return all(same_content(getattr(first, name), getattr(second, name)) for name in names)


def free_name(name: str, taken: Collection[str]) -> str:
    """The name, numbered from (2) if it is taken."""
    candidates = itertools.chain([name], (f"{name} ({number})" for number in itertools.count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def as_edited(table: Table) -> Table:
    """The table marked as edited, if it has a source or a credit to differ from."""
    if table.source or table.origin:
        return replace(table, provenance=replace(table.provenance, is_edited=True))
    return table


def one_way(
    name: str, counts: Sequence[float] | Floats, labels: Sequence[str] = (), axis: str = UNNAMED_CATEGORIES
) -> Table:
    """A one-way table. Without labels its categories are numbered from 1."""
    labels = labels or [str(index + 1) for index in range(len(counts))]
    return Table(name=name, axes=(Axis(axis, tuple(labels)),), values=np.array(counts, dtype=float))


@dataclass(frozen=True, eq=False, kw_only=True)
class Series(Dataset):
    """Numeric columns, (n, k), with NaN for a gap. `times`, if the file gave them, are in `time_unit`s."""

    kind = "series"
    noun = "numeric columns"

    columns: tuple[str, ...]
    values: Floats
    times: Floats | None = None
    time_unit: str = "step"

    @property
    def summary(self) -> str:
        rows, columns = self.values.shape
        return f"{rows:,} values" if columns == 1 else f"{rows:,} rows of {columns} numbers"
