"""The cases of a survey as arrays of category numbers, with how they were sampled."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Coded:
    """A variable of `size` categories. `codes` has the category of each row, and `size` itself where it is missing."""

    codes: Ints
    size: int

    @cached_property
    def is_present(self) -> Bools:
        """For each row, whether it has a value."""
        return self.codes < self.size

    def crossed(self, other: "Coded") -> "Coded":
        """The combinations that occur, in order. A row that is missing on either variable is missing."""
        size = self.size * other.size
        cells = np.where(
            self.is_present & other.is_present, self.codes.astype(np.int64) * other.size + other.codes, size
        )
        occurs = np.bincount(cells, minlength=size + 1)[:size] > 0
        count = int(occurs.sum())
        return Coded(np.append(np.cumsum(occurs) - 1, count)[cells], count)


@dataclass(frozen=True, eq=False)
class Sample:
    """Variables on the same rows. Each row may have a frequency, a survey weight and a cluster, numbered from 0."""

    variables: tuple[Coded, ...]
    frequencies: Floats | None = None
    weights: Floats | None = None
    clusters: Ints | None = None

    @property
    def row_count(self) -> int:
        """The number of rows."""
        return len(self.variables[0].codes)

    @cached_property
    def amounts(self) -> Floats | None:
        """What each row adds to a table, or None if each adds 1."""
        if self.weights is None:
            return self.frequencies
        return self.weights if self.frequencies is None else self.weights * self.frequencies

    @cached_property
    def squares(self) -> Floats | None:
        """The sum of the squared weights of each row's cases, or None if there are no survey weights."""
        if self.weights is None or self.amounts is None:
            return None
        return self.weights * self.amounts

    def crossed(self, places: tuple[int, ...]) -> Coded:
        """The combinations of some variables. Those of none are one category."""
        combined = Coded(np.zeros(self.row_count, dtype=np.uint8), 1)
        for place in places:
            combined = combined.crossed(self.variables[place])
        return combined

    def only(self, rows: Bools | Ints) -> "Sample":
        """The sample of these rows."""
        return Sample(
            tuple(Coded(variable.codes[rows], variable.size) for variable in self.variables),
            None if self.frequencies is None else self.frequencies[rows],
            None if self.weights is None else self.weights[rows],
            None if self.clusters is None else self.clusters[rows],
        )


def count_table(variables: tuple[Coded, ...], amounts: Floats | None) -> Floats:
    """The table of the rows that have all these variables, with an axis for each."""
    cells = variables[0].codes.astype(np.int64)
    for variable in variables[1:]:
        cells *= variable.size + 1
        cells += variable.codes
    shape = [variable.size + 1 for variable in variables]
    with_missing = np.bincount(cells, amounts, int(np.prod(shape))).reshape(shape)
    return with_missing[tuple(slice(variable.size) for variable in variables)].astype(float)
