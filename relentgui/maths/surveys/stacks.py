"""Many two-way tables at once, each split by the strata of a third variable."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information import chance

CELLS = (1, 2, 3)
"""The axes to sum over for one figure a table."""


def ratio(numerators: Floats, denominators: Floats) -> Floats:
    """The quotients, with 0 where the denominator is 0."""
    quotients: Floats = numerators / np.where(denominators > 0, denominators, np.inf)
    return quotients


@dataclass(frozen=True, eq=False)
class Stack:
    """Counts (tables, strata, rows, columns), with what independence within each stratum expects of them."""

    counts: Floats

    @cached_property
    def rows(self) -> Floats:
        """The totals of the rows, (tables, strata, rows, 1)."""
        return np.asarray(self.counts.sum(axis=3, keepdims=True))

    @cached_property
    def columns(self) -> Floats:
        """The totals of the columns, (tables, strata, 1, columns)."""
        return np.asarray(self.counts.sum(axis=2, keepdims=True))

    @cached_property
    def sizes(self) -> Floats:
        """The totals of the strata, (tables, strata, 1, 1)."""
        return np.asarray(self.rows.sum(axis=2, keepdims=True))

    @cached_property
    def n(self) -> Floats:
        """The total of each table."""
        return np.asarray(self.sizes.sum(axis=CELLS))

    @cached_property
    def row_shares(self) -> Floats:
        """Each row's share of its stratum."""
        return ratio(self.rows, self.sizes)

    @cached_property
    def column_shares(self) -> Floats:
        """Each column's share of its stratum."""
        return ratio(self.columns, self.sizes)

    @cached_property
    def expected(self) -> Floats:
        """The counts that independence expects."""
        return self.rows * self.column_shares

    @cached_property
    def freedom(self) -> Floats:
        """Each cell's part of the degrees of freedom: (1 − its row's share)(1 − its column's), or 0 if it is void."""
        parts = (1 - self.row_shares) * (1 - self.column_shares)
        return np.where((self.expected > 0) & (parts > 1e-13), parts, 0.0)

    @cached_property
    def df(self) -> Ints:
        """The degrees of freedom of each table, without its empty rows and columns."""
        return np.asarray(np.rint(self.freedom.sum(axis=CELLS)), dtype=np.int64)

    @cached_property
    def deviances(self) -> Floats:
        """Each cell's part of 2nK: 2(x ln(x/e) − x + e), which is never negative."""
        return np.maximum(2 * np.asarray(scipy.special.kl_div(self.counts, self.expected)), 0.0)

    @cached_property
    def g2(self) -> Floats:
        """2nK of each table."""
        return np.where(self.df > 0, self.deviances.sum(axis=CELLS), 0.0)

    @cached_property
    def chance_g2(self) -> Floats:
        """The mean of 2nK over all tables with the same margins."""
        terms = chance.expected_cell_terms(self.rows, self.columns, self.sizes)
        return 2 * np.asarray(np.where(self.freedom > 0, terms, 0.0).sum(axis=CELLS))

    @property
    def information(self) -> Floats:
        """The mutual information of rows and columns, given the strata."""
        return ratio(self.g2, 2 * self.n)

    @property
    def chance_information(self) -> Floats:
        """The mean of `information` under independence."""
        return ratio(self.chance_g2, 2 * self.n)

    def divided(self, scales: Floats) -> "Stack":
        """The stack with each table divided by its own number."""
        return self if (scales == 1).all() else Stack(self.counts / scales[:, None, None, None])

    def case_weight(self, squares: Floats | None, emphasis: Floats) -> Floats:
        """How much weight counts as one case in each table, given the sums of its cells' squared weights.

        A cell's own figure is Σw²/Σw, or what its row and column suggest if that is more. The cells are averaged
        with `emphasis`. Where all cells are alike, a table divided by the result has Kish's n.
        """
        if squares is None:
            return np.ones(len(self.counts))
        of_rows = ratio(squares.sum(axis=3, keepdims=True), self.rows)
        of_columns = ratio(squares.sum(axis=2, keepdims=True), self.columns)
        of_strata = ratio(squares.sum(axis=(2, 3), keepdims=True), self.sizes)
        of_cells = np.maximum(ratio(squares, self.counts), ratio(of_rows * of_columns, of_strata))
        weights = ratio((emphasis * of_cells).sum(axis=CELLS), emphasis.sum(axis=CELLS))
        return np.where(weights > 0, weights, 1.0)
