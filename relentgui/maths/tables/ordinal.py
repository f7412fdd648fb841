"""A trend between two ordered variables: Goodman's uniform association, and Goodman and Kruskal's gamma."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths import newton
from relentgui.maths.arrays import Floats, Progress, no_progress
from relentgui.maths.information.divergence import deviances
from relentgui.maths.newton import Iterate
from relentgui.maths.significance import calibration, random_tables, rao_scott
from relentgui.maths.significance.calibration import Discrepancy, Fit, PValue, Sampling, SignificanceTest
from relentgui.maths.significance.rao_scott import RaoScott
from relentgui.maths.tables import independence
from relentgui.maths.tables.sample import Effect, Sample

_MOST_STEPS = 300
_STEPS_OF_A_DRAW = 30


@dataclass(frozen=True, eq=False)
class Scores:
    """The rising numbers that stand for the rows and for the columns."""

    rows: Floats
    columns: Floats

    def products(self, shares: Floats) -> Floats:
        """(r, c) products of the scores, each less its mean. Their own mean is the scores' covariance."""
        return np.outer(self.rows - shares.sum(axis=1) @ self.rows, self.columns - shares.sum(axis=0) @ self.columns)


@dataclass(frozen=True, eq=False)
class UniformAssociation:
    """The fit of ln E = a_j + b_k + slope × x_j y_k. The slope is infinite if all pairs of cases agree in order."""

    fit: Fit
    slope: float


def fit(counts: Floats, scores: Scores, progress: Progress = no_progress) -> UniformAssociation:
    """The maximum likelihood fit of a table with no empty row or column."""
    df = (counts.shape[0] - 1) * (counts.shape[1] - 1) - 1
    concordant, discordant = _pair_shares(counts / counts.sum())
    if not concordant or not discordant:
        return UniformAssociation(Fit(counts, df, df), math.inf if concordant else -math.inf)
    shares = counts / counts.sum()
    products = scores.products(shares)
    solution = _fit_shares(shares, products, np.array([np.vdot(shares, products)]), _MOST_STEPS, progress)
    fitted, slopes = solution.state
    return UniformAssociation(Fit(fitted[0] * counts.sum(), df, df, solution.converged), float(slopes[0]))


def _fit_shares(
    shares: Floats, products: Floats, covariances: Floats, steps: int, progress: Progress = no_progress
) -> Iterate[tuple[Floats, Floats]]:
    """The fits (k, r, c) and slopes (k,) that have the margins of `shares`, and each of k covariances of the scores."""
    height, width = shares.shape
    matrix = np.column_stack([rao_scott.additive_basis((height, width)), products.ravel()])
    targets = np.tile(shares.ravel() @ matrix, (len(covariances), 1))
    targets[:, -1] = covariances

    def step(state: tuple[Floats, Floats]) -> Iterate[tuple[Floats, Floats]]:
        fitted = state[0].reshape(len(covariances), -1)
        information = _information(state[0], products)
        information *= 1 + 1e-13 * np.eye(matrix.shape[1])
        change = np.linalg.solve(information, (targets - fitted @ matrix)[..., None])[..., 0]
        of_cells = change @ matrix.T
        largest = np.abs(of_cells).max(axis=1, keepdims=True) + 1e-300
        moved = fitted * np.exp(newton.damped(of_cells, largest))
        slopes = state[1] + newton.damped(change, largest)[:, -1]
        return Iterate((moved.reshape(state[0].shape), slopes), newton.converged_if(largest.max() < 1e-7))

    start = np.tile(independence.fit(shares), (len(covariances), 1, 1))
    return newton.solve(step, (start, np.zeros(len(covariances))), max_steps=steps, progress=progress)


def _information(fitted: Floats, products: Floats) -> Floats:
    """X′ diag(fit) X for fits (k, r, c), where X has the rows, the columns but the first, and the products."""
    count, height, width = fitted.shape
    weighted = fitted * products
    upper = np.zeros((count, height + width, height + width))
    upper[:, :height, height:-1] = fitted[:, :, 1:]
    upper[:, :height, -1] = weighted.sum(axis=2)
    upper[:, height:-1, -1] = weighted.sum(axis=1)[:, 1:]
    diagonal = [fitted.sum(axis=2), fitted.sum(axis=1)[:, 1:], (weighted * products).sum(axis=(1, 2))[:, None]]
    return upper + upper.transpose(0, 2, 1) + np.hstack(diagonal)[:, None, :] * np.eye(height + width)


def procedure(counts: Floats, scores: Scores, association: UniformAssociation) -> SignificanceTest:
    """The test of independence within uniform association, on one degree of freedom, given both margins."""
    if counts.shape == (2, 2):
        return independence.procedure(counts)
    df = association.fit.df + 1
    statistic = calibration.nested(counts, Fit(independence.fit(counts), df, df), association.fit)
    shares = counts / counts.sum()
    parameters = sum(counts.shape)
    # With two categories, the kurtosis plus 2 is the factor that a margin gives to Williams' correction.
    factors = (_kurtosis(scores.rows, shares.sum(axis=1)) + 2) * (_kurtosis(scores.columns, shares.sum(axis=0)) + 2)
    excess = (factors / 6 + parameters) / statistic.n

    def simulate(sampling: Sampling) -> PValue:
        whole = np.ceil(counts)
        rows = whole.sum(axis=1).astype(np.int64)
        columns = whole.sum(axis=0).astype(np.int64)

        def draw(size: int) -> Floats:
            tables = random_tables.with_margins(rows, columns, size, sampling.rng)
            return _statistics(whole, scores, tables.astype(float))

        # Whole counts are refitted as the draws are, so that a refit cut short cannot bias the p.
        observed = statistic.g2
        if (whole == counts).all():
            observed = float(_statistics(whole, scores, whole[..., None])[0])
        return sampling.run(observed, draw, counts.size * parameters)

    return SignificanceTest(statistic, counts.size, excess, simulate)


def _statistics(counts: Floats, scores: Scores, tables: Floats) -> Floats:
    """2nK of the trend in tables (r, c, k) with the margins of `counts`. It depends only on Σ x y O."""
    n = counts.sum()
    shares = counts / n
    sums, places = np.unique(np.einsum("j,k,jks->s", scores.rows, scores.columns, tables), return_inverse=True)
    at_independence = scores.rows @ independence.fit(shares) @ scores.columns
    fitted, _ = _fit_shares(shares, scores.products(shares), sums / n - at_independence, _STEPS_OF_A_DRAW).state
    return deviances(np.moveaxis(fitted, 0, -1) * n, independence.fit(counts)[..., None])[places]


def _kurtosis(scores: Floats, shares: Floats) -> float:
    squares = (scores - shares @ scores) ** 2
    return float(shares @ (squares / (shares @ squares)) ** 2)


def survey_test(sample: Sample, scores: Scores, statistic: Discrepancy) -> RaoScott:
    """Rao and Scott's test of the trend: Pearson's statistic over the design effect of the scores' covariance."""
    assert sample.design is not None
    rao_scott.require_testable(sample.design, sample.counts.size)
    products = scores.products(sample.shares)
    if_simple = np.vdot(independence.fit(sample.shares), products**2) / sample.n
    effects = np.array([[sample.error(products) ** 2 / if_simple]])
    return rao_scott.corrected(sample.design, statistic.pearson, effects, df=1)


def has_direction(sample: Sample, scores: Scores, level: float) -> bool:
    """Whether the scores' covariance is clear of 0 by its own standard error, which assumes no model.

    Where those who are extreme on one scale are extreme either way on the other, the covariance varies more than under
    independence. A 2×2 table has no relation but a trend.
    """
    products = scores.products(sample.shares)
    reach = sample.quantile(level) * sample.error(products)
    return sample.counts.shape == (2, 2) or abs(float(np.vdot(sample.shares, products))) > reach


def slope_error(sample: Sample, scores: Scores, association: UniformAssociation) -> float:
    """The standard error of a finite slope: the model's own, or the linearised one in a survey."""
    fitted = association.fit.fitted.ravel() / sample.n
    height, width = sample.counts.shape
    additive = rao_scott.additive_basis((height, width))
    products = scores.products(sample.shares).ravel()
    roots = np.sqrt(fitted)
    explained = additive @ np.linalg.lstsq(additive * roots[:, None], products * roots)[0]
    information = float(fitted @ (products - explained) ** 2)
    if sample.design is None:
        return 1 / math.sqrt(sample.n * information)
    return sample.error((products - explained) / information)


def _partners(shares: Floats) -> tuple[Floats, Floats]:
    """For each cell, the share of the cases that lie in the same direction on both variables, and in opposite ones."""

    def before(table: Floats) -> Floats:
        return np.pad(table.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))[:-1, :-1]

    concordant = before(shares) + before(shares[::-1, ::-1])[::-1, ::-1]
    discordant = before(shares[::-1])[::-1] + before(shares[:, ::-1])[:, ::-1]
    return concordant, discordant


def _pair_shares(shares: Floats) -> tuple[float, float]:
    concordant, discordant = _partners(shares)
    return float(np.vdot(shares, concordant)), float(np.vdot(shares, discordant))


def gamma(sample: Sample, level: float | None) -> Effect:
    """(C − D)/(C + D) of concordant and discordant pairs. With a `level`, its interval is Wald's on ½ ln(C/D)."""
    concordant, discordant = _pair_shares(sample.shares)
    value = (concordant - discordant) / (concordant + discordant)
    if level is None or abs(value) == 1:
        return Effect(value)
    with_each, against_each = _partners(sample.shares)
    reach = sample.quantile(level) * sample.error(with_each / concordant - against_each / discordant)
    return Effect(value, (math.tanh(math.atanh(value) - reach), math.tanh(math.atanh(value) + reach)))
