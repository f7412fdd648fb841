"""What flows say about a fitted gravity model: whether it holds, and how well its coefficients are known."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats, Ints, Numbers
from relentgui.maths.flows.gravity import Gravity
from relentgui.maths.flows.gravity_design import Design, information, solve_ridged
from relentgui.maths.information.divergence import deviances
from relentgui.maths.significance import table_walks
from relentgui.maths.significance.calibration import (
    Discrepancy,
    PValue,
    Sampling,
    SignificanceTest,
    excess_of,
    from_draws,
)
from relentgui.maths.tables import loglinear_tests

_DETOURS_A_CELL = 10


@dataclass(frozen=True)
class Interval:
    """The ends of a confidence interval."""

    lower: float
    upper: float

    @property
    def excludes_zero(self) -> bool:
        """Whether the sign of the quantity is known."""
        return self.lower > 0 or self.upper < 0


def quasi_poisson_error(error: float, statistic: Discrepancy) -> float:
    """A Poisson standard error, widened by the dispersion χ²/df where that is above 1. It needs df > 0."""
    return error * math.sqrt(max(1.0, statistic.pearson / statistic.df))


def conditional_test(counts: Floats, design: Design, fit: Gravity) -> SignificanceTest:
    """The test of a gravity model. Its p is simulated among the tables that have the margins which the model holds.

    Tables drawn freely from the fit would not do: a sparse fit is more uneven than the truth, so their 2nK is too low.
    """
    statistic = fit.measure(counts)
    fitted = fit.fitted.reshape(-1, 1)

    def simulate(sampling: Sampling) -> PValue:
        moves = _moves(design, fit.fitted > 0, sampling.rng)
        if not moves:
            return from_draws(statistic.g2, np.full(sampling.draws(counts.size), statistic.g2))
        identified = np.isfinite(fit.theta)
        features = _standardised(design.features[identified], fit.fitted).reshape(-1, counts.size)
        covariance = _covariance(design, fit)
        free = len(covariance) - len(features)
        feature_covariance = covariance[free:, free:]

        def refitted_deviances(tables: Numbers) -> Floats:
            # With the margins held, refitting moves only θ, and takes the square of its score off 2nK.
            scores = features @ (tables - fitted)
            return deviances(tables, fitted) - (scores * (feature_covariance @ scores)).sum(axis=0)

        return table_walks.calibrate(
            counts.ravel(), fitted.ravel(), moves, refitted_deviances, sampling, is_tilted=True
        )

    return SignificanceTest(statistic, counts.size, excess_of(fit.fitted), simulate)


def _moves(design: Design, support: Bools, rng: np.random.Generator) -> table_walks.Moves:
    """Moves of the walk that keep whichever margins the design holds."""
    holds = (design.holds_outflows, design.holds_inflows)
    if design.net and not all(holds):
        return [*loglinear_tests.moves(((0,), (1,)), support, rng), *_detours(support, rng)]
    held = tuple((axis,) for axis in (0, 1) if holds[axis])
    return loglinear_tests.moves(held or ((),), support, rng)


def _detours(support: Bools, rng: np.random.Generator) -> list[Ints]:
    """Moves that lead a journey of two legs through another place, which changes no net flow."""
    size = len(support)
    start, end, new, old = rng.integers(size, size=(4, _DETOURS_A_CELL * support.size))
    cells = np.stack([start * size + new, new * size + end, start * size + old, old * size + end], axis=1)
    are_distinct = (np.diff(np.sort(cells, axis=1), axis=1) > 0).all(axis=1)
    usable = cells[are_distinct & support.ravel()[cells].all(axis=1)]
    return [usable] if len(usable) else []


def _standardised(features: Floats, fitted: Floats) -> Floats:
    """The features about their means, in units of their ranges, and 0 outside the fit."""
    support = fitted > 0
    means = (features * fitted).sum(axis=(1, 2), keepdims=True) / fitted.sum()
    ranges = np.ptp(features[:, support], axis=1)[:, None, None]
    return np.where(support, (features - means) / ranges, 0.0)


def _covariance(design: Design, fit: Gravity) -> Floats:
    """The Poisson covariance of the places' parameters, then of the finite θ of the standardised features."""
    features = _standardised(design.features[np.isfinite(fit.theta)], fit.fitted)
    matrix = information(fit.fitted, features, design.place_basis())
    # The push and pull have a constant to spare. A ridge well above rounding keeps it from swamping the leverages.
    return solve_ridged(matrix + 1e-9 * np.diag(matrix.diagonal()), np.eye(len(matrix)))


def theta_interval(
    counts: Floats, design: Design, fit: Gravity, index: int, level: float, *, has_sample_size: bool, is_square: bool
) -> Interval | None:
    """The interval of one θ, or None if it is not finite or nothing measures its error.

    It is the widest of three. Poisson's needs a sample size. The quasi-Poisson and the jackknife take the scatter of
    the flows themselves, on Student's law. In a square table the two ways between two places count as one unit.
    """
    theta = float(fit.theta[index])
    error = float(fit.errors[index])
    if not math.isfinite(theta) or not math.isfinite(error):
        return None
    half_widths = []
    if has_sample_size:
        half_widths.append(-float(scipy.special.ndtri(level / 2)) * error)
    if fit.df > 0:
        scattered = error * math.sqrt(fit.measure(counts).pearson / fit.df)
        influences = _influences(counts, design, fit, index)
        units = fit.df
        if is_square:
            influences = np.triu(influences) + np.tril(influences, -1).T
            units = math.ceil(fit.df / 2)
        jackknife = math.sqrt((influences**2).sum())
        half_widths.append(-float(scipy.special.stdtrit(units, level / 2)) * max(scattered, jackknife))
    if not half_widths:
        return None
    half_width = max(*half_widths, 1e-6 * error)
    return Interval(theta - half_width, theta + half_width)


def _influences(counts: Floats, design: Design, fit: Gravity, index: int) -> Floats:
    """How far leaving out each cell would move one θ, to first order."""
    identified = np.isfinite(fit.theta)
    features = _standardised(design.features[identified], fit.fitted)
    basis = design.place_basis()
    expand = scipy.linalg.block_diag(basis, np.eye(len(features)))
    covariance = expand @ _covariance(design, fit) @ expand.T
    rows = len(counts)
    places = len(basis)

    # `with_theta` (q, r, c) is the covariance of each θ with each cell's log fit.
    of_theta = covariance[places:]
    through_places = of_theta[:, :rows, None] + of_theta[:, None, rows:places]
    with_theta = through_places + np.einsum("ab,bjk->ajk", of_theta[:, places:], features)
    variances = covariance.diagonal()
    of_places = variances[:rows, None] + variances[rows:places] + 2 * covariance[:rows, rows:places]
    leverages = fit.fitted * (of_places + (features * (with_theta + through_places)).sum(axis=0))

    scale = np.ptp(design.features[index][fit.fitted > 0])
    slopes = with_theta[np.count_nonzero(identified[:index])] / scale
    influences: Floats = slopes * (counts - fit.fitted) / np.maximum(1 - leverages, 1e-3)
    return influences
