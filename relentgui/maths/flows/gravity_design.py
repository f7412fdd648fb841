"""The design of a gravity model: what it holds at the data's value, and the linear algebra of its parameters.

The design matrix is never formed. Its products come from the table's margins, at the cost of one pass over the cells.
"""

from dataclasses import KW_ONLY, dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Floats


@dataclass(frozen=True, eq=False)
class Design:
    """The constraints of a gravity model, over the cells (r, c) where `prior` > 0.

    `features` (q, r, c) are costs or marks of stayers. `net` holds each place's outflow less its inflow, and
    `balanced` holds it at 0. Both need a square table.
    """

    prior: Floats
    features: Floats
    _: KW_ONLY
    origins: bool = True
    destinations: bool = True
    net: bool = False
    balanced: bool = False

    @property
    def holds_net_flows(self) -> bool:
        """Whether each outflow less its inflow is fixed, so that either one fixes the other."""
        return self.net or self.balanced

    @property
    def holds_outflows(self) -> bool:
        """Whether the outflows are fixed, directly or through the net flows."""
        return self.origins or (self.destinations and self.holds_net_flows)

    @property
    def holds_inflows(self) -> bool:
        """Whether the inflows are fixed, directly or through the net flows."""
        return self.destinations or (self.origins and self.holds_net_flows)

    def place_basis(self) -> Floats:
        """The matrix (r + c, p) from free parameters to the log push and pull of each place."""
        rows, columns = self.prior.shape
        identity = np.eye(rows + columns)
        push, pull = np.hsplit(identity, [rows])
        if self.holds_outflows and self.holds_inflows:
            return identity
        if self.holds_outflows:
            return push.copy()
        if self.holds_inflows:
            return pull.copy()
        constant = push.sum(axis=1, keepdims=True)
        if self.holds_net_flows:
            return np.hstack([constant, push - pull])
        return constant

    def target_margins(self, counts: Floats) -> Floats:
        """Outflows, then inflows, that meet the constraints."""
        if not self.balanced:
            return margins(counts)
        both = counts.sum(axis=0) if self.destinations else counts.sum(axis=1)
        return np.concatenate([both, both])

    def open_cells(self, counts: Floats) -> Bools:
        """The allowed cells, less those of a margin that is held at 0."""
        has_outflow, has_inflow = np.split(self.target_margins(counts) > 0, [len(counts)])
        cells = self.prior > 0
        if self.holds_outflows:
            cells &= has_outflow[:, None]
        if self.holds_inflows:
            cells &= has_inflow
        return cells


@dataclass(frozen=True, eq=False)
class Identification:
    """How many parameters some cells identify, and for each feature whether its θ is one of them."""

    rank: int
    has_theta: Bools


def margins(cells: Floats) -> Floats:
    """The sums of the rows, then those of the columns."""
    return np.concatenate([cells.sum(axis=1), cells.sum(axis=0)])


def moments(cells: Floats, features: Floats, basis: Floats) -> Floats:
    """Xᵀ cells, for the design matrix X of the place `basis` and the `features`."""
    return np.concatenate([margins(cells) @ basis, (features * cells).sum(axis=(1, 2))])


def information(weights: Floats, features: Floats, basis: Floats) -> Floats:
    """XᵀWX, for the design matrix X of the place `basis` and the `features`."""
    free = basis.shape[1]
    weighted = features * weights
    by_place = np.block([[np.diag(weights.sum(axis=1)), weights], [weights.T, np.diag(weights.sum(axis=0))]])
    size = free + len(features)
    matrix = np.empty((size, size))
    is_identity = free == len(basis)
    matrix[:free, :free] = by_place if is_identity else basis.T @ by_place @ basis
    matrix[free:, :free] = np.concatenate([weighted.sum(axis=2), weighted.sum(axis=1)], axis=1) @ basis
    matrix[:free, free:] = matrix[free:, :free].T
    matrix[free:, free:] = np.einsum("ajk,bjk->ab", weighted, features)
    return matrix


def solve_ridged(matrix: Floats, right: Floats) -> Floats:
    """The x with matrix·x = right. A slight ridge settles the parameters that repeat others."""
    diagonal = matrix.diagonal()
    ridge = np.where(diagonal > 1e-200, 1e-13 * diagonal, 1.0)
    return np.linalg.solve(matrix + np.diag(ridge), right)


def identify(support: Bools, features: Floats, basis: Floats) -> Identification:
    """The parameters that the cells of `support` identify."""
    matrix = information(support.astype(float), features, basis)
    free = basis.shape[1]
    eigenvalues, eigenvectors = np.linalg.eigh(matrix[:free, :free])
    kept = eigenvalues > 1e-11 * eigenvalues.max()
    explained = matrix[free:, :free] @ eigenvectors[:, kept] / np.sqrt(eigenvalues[kept])
    unexplained = matrix[free:, free:] - explained @ explained.T
    tolerance = 1e-11 * max(1, int(support.sum()))

    def rank(chosen: Bools) -> int:
        return int(np.count_nonzero(np.linalg.eigvalsh(unexplained[chosen][:, chosen]) > tolerance))

    feature_rank = rank(np.ones(len(features), dtype=bool))
    has_theta = [rank(~feature) < feature_rank for feature in np.eye(len(features), dtype=bool)]
    return Identification(int(kept.sum()) + feature_rank, np.array(has_theta, dtype=bool))
