"""Rao and Scott's (1984) second-order test of independence in a survey, as R's `survey::svychisq` makes it."""

import math
from dataclasses import dataclass, replace

import numpy as np
import scipy

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import pearson
from relentgui.maths.significance.survey_design import SurveyDesign

MOST_CELLS = 3_000
"""The covariance of a table's shares holds the square of this many numbers."""


@dataclass(frozen=True, eq=False)
class RaoScott:
    """Pearson's statistic at the number of cases, corrected to an F with `numerator_df` and `denominator_df`.

    design_effect: the mean factor by which the design multiplies Pearson's statistic.
    design_df: the units less the strata, among those with a case in the table.
    lonely_strata: how many of those strata have one unit only.
    uses_fitted_shares: the empty cells left the usual correction undefined.
    """

    f: float
    numerator_df: float
    design_effect: float
    design_df: int
    lonely_strata: int
    uses_fitted_shares: bool = False

    @property
    def denominator_df(self) -> float:
        """The second degrees of freedom of F."""
        return self.numerator_df * self.design_df

    @property
    def log10_p(self) -> float:
        """log10 of the F law's p."""
        return log10_f_tail(self.f, self.numerator_df, self.denominator_df)


def independence_test(design: SurveyDesign, shape: tuple[int, int]) -> RaoScott:
    """The test of a two-way table of this shape, none of whose rows and columns is empty."""
    size = math.prod(shape)
    require_testable(design, size)
    table = _shares(design, size).reshape(shape)
    return model_test(design, np.outer(table.sum(axis=1), table.sum(axis=0)).ravel(), additive_basis(shape))


def require_testable(design: SurveyDesign, size: int) -> None:
    """Refuse a table of `size` cells whose sampling error is too costly, or impossible, to estimate."""
    if size > MOST_CELLS:
        raise Refusal(
            f"This table has {size:,} cells, and the test of a survey takes {MOST_CELLS:,}. Merge some categories."
        )
    if design.degrees_of_freedom < 1:
        raise Refusal(
            "No stratum has two clusters with cases in this table, or two cases if there are no clusters, so the "
            "sampling error cannot be estimated. Check the strata, the clusters and the filter."
        )


def _shares(design: SurveyDesign, size: int) -> Floats:
    totals = np.bincount(design.cells, design.weights * design.frequencies, size).astype(float)
    return totals / totals.sum()


def model_test(design: SurveyDesign, fitted: Floats, basis: Floats) -> RaoScott:
    """The test of a log-linear model with these flat `fitted` shares.

    `basis` has independent columns that span the model, and a row for each cell with a positive fit.
    """
    support = fitted > 0
    all_shares = _shares(design, len(fitted))
    covariance = share_covariance(design, all_shares)[np.ix_(support, support)]
    shares = all_shares[support]
    uses_fitted_shares = not _has_room_for(basis[shares == 0])
    effects = design.case_count * _design_effects(covariance, fitted[support] if uses_fitted_shares else shares, basis)
    statistic = design.case_count * pearson(shares, fitted[support])
    test = corrected(design, statistic, effects, df=basis.shape[0] - basis.shape[1])
    return replace(test, uses_fitted_shares=uses_fitted_shares)


def corrected(design: SurveyDesign, statistic: float, effects: Floats, *, df: int) -> RaoScott:
    """The test of Pearson's `statistic`, given a symmetric matrix whose eigenvalues are its design effects."""
    trace = float(np.trace(effects))
    if trace < 1e-9:
        raise Refusal(
            "The relation of these variables does not vary at all within the strata, so its sampling error cannot "
            "be estimated. Check that neither variable repeats the other, the strata or the clusters."
        )
    return RaoScott(
        f=statistic / trace,
        numerator_df=trace**2 / float(np.vdot(effects, effects)),
        design_effect=trace / df,
        design_df=design.degrees_of_freedom,
        lonely_strata=int((design.stratum_sizes[np.unique(design.strata)] == 1).sum()),
    )


def share_covariance(design: SurveyDesign, shares: Floats) -> Floats:
    """The linearised covariance of the cells' shares, for units drawn with replacement within strata.

    For totals it is Σ m/(m − 1) (Σ t t′ − T T′/m) over strata of m units, whose totals t add up to T.
    A stratum of one unit is centred on the whole sample, as by R's `survey.lonely.psu = "adjust"`.
    """
    size = len(shares)
    weights = design.weights / (design.weights @ design.frequencies)
    units = design.stratum_sizes[design.strata]
    is_lonely = units == 1
    others = np.where(is_lonely, 1.0, units - 1)

    # The cases of a row add up within a cluster. Without clusters each is a unit, and their squares add up.
    repeats = design.frequencies if design.has_clusters else np.sqrt(design.frequencies)
    of_units = weights * repeats * np.sqrt(units / others)
    of_strata = np.where(is_lonely, 0.0, weights * design.frequencies / np.sqrt(others))
    by_unit = scipy.sparse.csr_array((of_units, (design.units, design.cells)), (design.units.max() + 1, size))
    by_stratum = scipy.sparse.csr_array((of_strata, (design.strata, design.cells)), (len(design.stratum_sizes), size))
    covariance: Floats = (by_unit.T @ by_unit).toarray()
    covariance -= (by_stratum.T @ by_stratum).toarray()

    # A share is a ratio of two totals.
    covariance -= np.outer(shares, covariance.sum(axis=0))
    covariance -= np.outer(covariance.sum(axis=1), shares)
    return covariance


def additive_basis(shape: tuple[int, int]) -> Floats:
    """Independent columns, one entry a cell, that span the sums of a row's effect and a column's."""
    height, width = shape
    rows = np.repeat(np.eye(height), width, axis=0)
    columns = np.tile(np.eye(width), (height, 1))
    return np.hstack([rows, columns[:, 1:]])


def _has_room_for(empty_rows: Floats) -> bool:
    """Whether every interaction can be told from the occupied cells, given the empty ones' rows of the basis."""
    empty_count, effect_count = empty_rows.shape
    if empty_count == 0:
        return True
    return empty_count <= effect_count and int(np.linalg.matrix_rank(empty_rows)) == empty_count


def _design_effects(covariance: Floats, shares: Floats, additive: Floats) -> Floats:
    """A symmetric matrix whose eigenvalues, times n, are the generalised design effects of the interactions.

    It is the covariance of share/√share, with the additive effects that are 0 in every empty cell projected out.
    """
    occupied = shares > 0
    if not occupied.all():
        additive = additive[occupied] @ scipy.linalg.null_space(additive[~occupied])
    roots = np.sqrt(shares[occupied])
    basis = np.linalg.qr(roots[:, None] * additive).Q
    effects: Floats = covariance[np.ix_(occupied, occupied)]
    effects /= np.outer(roots, roots)
    effects -= basis @ (basis.T @ effects)
    effects -= (effects @ basis) @ basis.T
    return effects


def log10_f_tail(f: float, numerator_df: float, denominator_df: float) -> float:
    """log10 P(F ≥ f), which does not underflow."""
    tail = float(scipy.special.fdtrc(numerator_df, denominator_df, f))
    if tail > 1e-290:
        return math.log10(tail)
    a = denominator_df / 2
    b = numerator_df / 2
    x = a / (a + b * f)
    # The continued fraction of the incomplete beta function (DLMF 8.17.22), from the inside out.
    fraction = 0.0
    for m in range(60, -1, -1):
        fraction = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)) / (1 + fraction)
        if m:
            fraction = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m)) / (1 + fraction)
    log_front = a * math.log(x) + b * math.log1p(-x) - math.log(a) - float(scipy.special.betaln(a, b))
    return (log_front - math.log1p(fraction)) / math.log(10)
