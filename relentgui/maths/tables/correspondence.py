"""Correspondence analysis, classical and entropic: section 5.2 of Bavaud (2009)."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.maths.flows.gravity import Gravity
from relentgui.maths.information.divergence import deviance_residuals, pearson_residuals
from relentgui.maths.tables import independence


@dataclass(frozen=True, eq=False)
class Factors:
    """Singular values (d,), and the principal coordinates of rows (r, d) and columns (c, d)."""

    singular_values: Floats
    rows: Floats
    columns: Floats

    @property
    def inertias(self) -> Floats:
        """The part of the dependence that each factor holds."""
        return self.singular_values**2

    @property
    def total_inertia(self) -> float:
        """χ²/n for the classical analysis, and the mutual information for the entropic one."""
        return float(self.inertias.sum())

    @property
    def shares(self) -> Floats:
        """The inertias as shares of their total. All are 0 for an exactly independent table."""
        return self.inertias / (self.total_inertia or 1)


@dataclass(frozen=True, eq=False)
class MapPoints:
    """The m categories of one variable, on the k factors of a map.

    `contributions` (m, k) are their shares of each factor's inertia. `qualities` (m,) are the shares of their squared
    distances from the centre that the map shows. Either is NaN where there is nothing to share.
    """

    masses: Floats
    coordinates: Floats
    contributions: Floats
    qualities: Floats


def factors(counts: Floats, *, entropic: bool = False) -> Factors:
    """The factors of a table with no empty row or column, whose quotients are q = f_jk/(f_j f_k).

    The classical analysis decomposes √(f_j f_k) (q − 1). Its min(r, c) − 1 inertias add up to χ²/n.
    The entropic one decomposes √(f_j f_k) sign(q − 1) √(q ln q − q + 1). That matrix is not centred, so it has
    min(r, c) inertias, which add up to the mutual information.
    """
    shares = counts / counts.sum()
    fitted = independence.fit(shares)
    residuals = deviance_residuals(shares, fitted) / np.sqrt(2) if entropic else pearson_residuals(shares, fitted)
    left, values, right = np.linalg.svd(residuals, full_matrices=False)
    kept = len(values) if entropic else len(values) - 1
    values = np.where(values > 1e-13, values, 0.0)[:kept]
    left = left[:, :kept]
    right = right[:kept].T
    for tied in _tied_factors(values):
        turn = _canonical_turn(left[:, tied])
        left[:, tied] = left[:, tied] @ turn
        right[:, tied] = right[:, tied] @ turn
    rows = left * values / np.sqrt(shares.sum(axis=1))[:, None]
    columns = right * values / np.sqrt(shares.sum(axis=0))[:, None]
    return Factors(values, rows, columns)


def _tied_factors(values: Floats) -> list[Ints]:
    """The indices of the positive singular values, in groups of equal ones."""
    positive = np.flatnonzero(values > 0)
    breaks = np.flatnonzero(np.diff(values[positive]) < -1e-9 * values[0]) + 1
    return np.split(positive, breaks)


def _canonical_turn(vectors: Floats) -> Floats:
    """The rotation that points each of some tied factors (r, g) in turn at the row that contributes most to the rest.

    Any rotation of tied factors, and either sign of a single one, is as good, and processors differ in their choice.
    """
    rest = vectors.copy()
    turn = np.empty((vectors.shape[1], vectors.shape[1]))
    for direction in turn:
        norms = np.linalg.norm(rest, axis=1)
        leading = norms.round(9).argmax()
        direction[:] = rest[leading] / norms[leading]
        rest -= np.outer(rest @ direction, direction)
    return turn.T


def with_neutral_cells(counts: Floats, left_out: Bools, fit: Gravity) -> Floats:
    """The counts with each cell that is `left_out` set to a_j b_k, from the `fit` of independence to the others.

    Those cells then have no residual, and the others have their residuals from quasi-independence.
    """
    products = np.outer(fit.push, fit.pull)
    return np.where(left_out, products * fit.fitted.sum() / products[~left_out].sum(), counts)


def map_points(masses: Floats, coordinates: Floats, inertias: Floats, shown: list[int]) -> MapPoints:
    """Categories with these masses (m,) and principal coordinates (m, d), on the factors whose indices are `shown`."""
    squares = coordinates**2
    distances = squares.sum(axis=1)
    contributions = masses[:, None] * squares[:, shown] / np.where(inertias > 0, inertias, np.nan)[shown]
    qualities = squares[:, shown].sum(axis=1) / np.where(distances > 1e-24, distances, np.nan)
    return MapPoints(masses, coordinates[:, shown], contributions, qualities)
