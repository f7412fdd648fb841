"""Two variables within the levels of a third. Tables are (rows, columns, levels)."""

import math
from dataclasses import dataclass, replace

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.significance import rao_scott
from relentgui.maths.significance.calibration import Fit
from relentgui.maths.significance.holm import holm
from relentgui.maths.significance.rao_scott import RaoScott
from relentgui.maths.tables.design import design_matrix, independent_columns
from relentgui.maths.tables.differences import Contrast, two_by_two_p
from relentgui.maths.tables.hierarchy import Model
from relentgui.maths.tables.sample import Effect, Sample

INDEPENDENT: Model = ((0, 2), (1, 2))
"""Rows and columns are independent at each level."""
HOMOGENEOUS: Model = ((0, 1), (0, 2), (1, 2))
"""Their odds ratios are the same at each level."""

_SMALL_CELL = 20
"""An effective count."""


def survey_test(sample: Sample, model: Model, fit: Fit) -> RaoScott:
    """Rao and Scott's test of a log-linear model that has degrees of freedom left.

    Small cells make the design effect come out too low, so where there are any it is at least Kish's.
    """
    assert sample.design is not None
    rao_scott.require_testable(sample.design, sample.counts.size)
    matrix = design_matrix(model, fit.fitted > 0).toarray()
    basis = matrix[:, independent_columns(matrix.T @ matrix)]
    test = rao_scott.model_test(sample.design, fit.fitted.ravel() / sample.n, basis)
    of_weights = sample.n / sample.design.kish_size
    if test.design_effect >= of_weights or fit.fitted[fit.fitted > 0].min() / of_weights >= _SMALL_CELL:
        return test
    return replace(test, f=test.f * test.design_effect / of_weights, design_effect=of_weights)


def collapsed(sample: Sample, contrast: Contrast) -> Sample:
    """The (2, 2, levels) table of a contrast's two rows, by its column and the rest."""
    levels = sample.counts.shape[2]
    places = contrast.cells(sample.counts.shape)[..., None]
    return sample.regrouped(np.where(places < 0, -1, places * levels + np.arange(levels)), (2, 2, levels))


def common_odds_ratio(sample: Sample, level: float | None) -> Effect | None:
    """Mantel and Haenszel's Σ(ad/n)/Σ(bc/n) of a (2, 2, levels) table. None if no level has an odds ratio.

    The variance of its logarithm is that of Robins, Breslow and Greenland, or is linearised in a survey.
    """
    totals = sample.shares.sum(axis=(0, 1))
    within = sample.shares / np.where(totals > 0, totals, 1.0)
    (a, b), (c, d) = within
    above = float(totals @ (a * d))
    below = float(totals @ (b * c))
    if not above and not below:
        return None
    if not above or not below:
        return Effect(math.inf if above else 0.0)
    if level is None:
        return Effect(above / below)
    terms = a * d / above + b * c / below
    if sample.design is None:
        error = math.sqrt(totals @ (terms * ((a + d) / above + (b + c) / below)) / (2 * sample.n))
    else:
        partners = np.array([[d / above, -c / below], [-b / below, a / above]])
        error = sample.error(partners - a * d / above + b * c / below)
    return sample.wald(math.log(above / below), error, level).exponential()


@dataclass(frozen=True)
class Reversal:
    """Simpson's paradox. `levels` are those that run against the whole by themselves, the clearest first."""

    levels: tuple[int, ...]


def reversal(sample: Sample, level: float) -> Reversal | None:
    """Whether a (2, 2, levels) table's relation runs one way in all, and the other way within its levels.

    The whole must be significant, and the common odds ratio on the other side of 1. Either that is significant, or
    some level is, after Holm's correction. Each errs in this one direction with probability at most level/2.
    """
    common = common_odds_ratio(sample, level)
    whole = sample.regrouped(np.indices((4, sample.counts.shape[2]))[0], (2, 2, 1))
    direction = np.sign(_covariances(whole.shares)[0])
    if common is None or _p_values(whole)[0] > level or direction * (common.value - 1) >= 0:
        return None
    p_values = holm(_p_values(sample))
    is_against = (p_values <= level) & (direction * _covariances(sample.shares) < 0)
    levels = tuple(int(place) for place in np.argsort(p_values, kind="stable") if is_against[place])
    excludes_one = common.interval is not None and not common.interval[0] <= 1 <= common.interval[1]
    return Reversal(levels) if levels or excludes_one else None


def _covariances(shares: Floats) -> Floats:
    """ad − bc of each level."""
    products: Floats = shares[0, 0] * shares[1, 1] - shares[0, 1] * shares[1, 0]
    return products


def _p_values(sample: Sample) -> Floats:
    """The p of each level's 2×2 table. In a survey it is the larger of the design's and the effective counts'."""
    counts = sample.effective_counts
    p_values = two_by_two_p(counts[0, 0], counts[0].sum(axis=0), counts[:, 0].sum(axis=0), counts.sum(axis=(0, 1)))
    if sample.design is None:
        return p_values
    shares = sample.shares
    totals = shares.sum(axis=(0, 1))
    covariances = _covariances(shares)
    # The gradient is that of the covariance within the level, so that the level's size does not add to its error.
    partners = shares[::-1, ::-1] * np.array([[1, -1], [-1, 1]])[..., None]
    partners = partners - 2 * covariances / np.where(totals > 0, totals, 1.0)
    errors = sample.errors(partners * np.eye(len(totals))[:, None, None, :])
    return np.maximum(p_values, sample.p_values(covariances, errors))
