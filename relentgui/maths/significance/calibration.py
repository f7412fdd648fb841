"""The p that decides a test: exact, else simulated where the table is sparse, else chi-square."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints, Numbers, Progress, no_progress
from relentgui.maths.information.divergence import deviance, pearson
from relentgui.maths.significance import chi_square

MOST_OUTCOMES = 300_000
"""The most outcomes that an exact test enumerates."""

LARGE = 2_000
"""The number of cells from which simulation takes long enough to be worth avoiding."""

MOST_BIAS = 0.05
"""How far the mean of 2nK may lie from chi-square's, in standard deviations, for chi-square to decide."""

_DOUBT = 0.01
"""A simulated verdict stands once its hits would be this unlikely if the true p were the level."""

Method = Literal["exact", "monte-carlo", "permutation", "chi-square", "bound", "rao-scott"]


@dataclass(frozen=True)
class PValue:
    """A p and how it was found. `null` holds values of 2nK under the model, with their `probabilities` if exact.

    `inflation` is the factor by which dependence among the draws raises the variance of p.
    """

    method: Method
    log10_p: float
    draws: int = 0
    hits: int = 0
    null: Floats | None = None
    probabilities: Floats | None = None
    inflation: float = 1.0

    @property
    def p(self) -> float:
        """The p itself, which may underflow to 0."""
        return float(10**self.log10_p)

    @property
    def standard_error(self) -> float:
        """The standard error of a simulated p, and 0 for any other."""
        return math.sqrt(self.inflation * self.p * (1 - self.p) / self.draws) if self.draws else 0.0

    @property
    def is_bound(self) -> bool:
        """Whether the true p is likely smaller, as when no draw reached the statistic."""
        return self.method == "bound" or (self.draws > 0 and self.hits == 0)

    @property
    def is_stuck(self) -> bool:
        """Whether all draws tie, as when no other table with the same margins can be reached."""
        if self.null is None or not self.draws or self.hits < self.draws:
            return False
        return float(self.null.min()) >= tie_threshold(float(self.null.max()))

    def rejects(self, level: float) -> bool:
        """Whether p is at most the level, but for rounding."""
        return self.log10_p <= math.log10(level) + 1e-12

    def is_too_close(self, level: float) -> bool:
        """Whether the p is simulated, and so near the level that other draws could well put it on the other side."""
        if not self.hits or self.is_stuck:
            return False
        hits = self.hits / self.inflation
        misses = (self.draws - self.hits) / self.inflation
        as_many = scipy.special.betainc(hits, misses + 1, level)
        as_few = scipy.special.betainc(misses, hits + 1, 1 - level) if misses else 1.0
        return bool(min(as_many, as_few) > _DOUBT)

    def threshold(self, level: float) -> float | None:
        """The critical value: midway between the largest 2nK of `null` that is kept and the least that is rejected.

        It is infinite if no outcome is rare enough to be rejected, and None where no null law is at hand.
        """
        if self.null is None:
            return None
        order = np.argsort(-self.null)
        if self.probabilities is None:
            tails = np.arange(2, len(order) + 2) / (1 + len(order))
        else:
            tails = np.cumsum(self.probabilities[order])
        first_kept = min(int(np.searchsorted(tails, level * (1 + 1e-9))), len(order) - 1)
        kept = float(self.null[order[first_kept]])
        rounding = kept - tie_threshold(kept)
        rejected = self.null[self.null > kept + rounding]
        if len(rejected):
            return (kept + float(rejected.min())) / 2
        return kept if self.probabilities is None else math.inf


@dataclass(frozen=True)
class Discrepancy:
    """How far counts lie from their fit. `df` counts the cells with a positive fit; `df_nominal` is the textbook's."""

    n: float
    g2: float
    pearson: float
    df: int
    df_nominal: int

    @property
    def k(self) -> float:
        """The relative entropy of the data with respect to the fit, in nats."""
        return self.g2 / (2 * self.n)

    @property
    def log10_p_chi2(self) -> float:
        """log10 of the chi-square law's p."""
        return chi_square.log10_tail(self.g2, self.df)


def discrepancy(counts: Numbers, fitted: Numbers, df: int, df_nominal: int) -> Discrepancy:
    """2nK and Pearson's statistic of counts against fitted counts of the same shape and total."""
    n = float(counts.sum())
    g2 = deviance(counts, fitted)
    if df == 0 and g2 < 1e-14 * n:
        # The fit is the data, but for rounding.
        return Discrepancy(n, 0.0, 0.0, df, df_nominal)
    return Discrepancy(n, g2, pearson(counts, fitted), df, df_nominal)


@dataclass(frozen=True, eq=False)
class Fit:
    """The counts that a family of models fits to a table, with degrees of freedom as in `Discrepancy`."""

    fitted: Floats
    df: int
    df_nominal: int
    converged: bool = True

    def measure(self, counts: Floats) -> Discrepancy:
        """How far these counts lie from the fit."""
        return discrepancy(counts, self.fitted, self.df, self.df_nominal)


def nested(counts: Floats, smaller: Fit, larger: Fit) -> Discrepancy:
    """The discrepancy of one family within another, equation (13). Pearson's statistic compares the two fits."""
    g2 = max(0.0, deviance(counts, smaller.fitted) - deviance(counts, larger.fitted))
    between = pearson(np.where(smaller.fitted > 0, larger.fitted, counts), smaller.fitted)
    df = max(0, smaller.df - larger.df)
    df_nominal = smaller.df_nominal - larger.df_nominal
    return Discrepancy(float(counts.sum()), g2, between, df, df_nominal)


@dataclass(frozen=True)
class Sampling:
    """What a simulation is given. It makes enough draws to be able to reject at `level`."""

    rng: np.random.Generator
    progress: Progress = no_progress
    level: float = 0.05

    def draws(self, cost: float, most: int = 9_999) -> int:
        """How many tables to draw, when each costs as much as `cost` cells: `most`, and down to 199."""
        affordable = int(np.clip(20_000_000 // cost, 199, most))
        enough_to_reject = math.ceil(2 / self.level) - 1
        return max(affordable, enough_to_reject)

    def draws_if_close(self, cost: float, most: int = 9_999) -> int:
        """How many tables to draw in all while p is too close to the level: up to ten times as many."""
        draws = self.draws(cost, most)
        return int(np.clip(200_000_000 // cost, draws, 10 * draws + 9))

    def run(self, statistic: float, draw: Callable[[int], Floats], cost: float, most: int = 9_999) -> PValue:
        """The Monte Carlo p, where `draw(size)` gives 2nK of that many tables drawn under the model.

        While p is too close to the level the draws are doubled, up to `draws_if_close`.
        """
        goal = self.draws(cost, most)
        limit = self.draws_if_close(cost, most)
        batch = int(np.clip(1_000_000 // cost, 1, 2_500))
        null = []
        drawn = 0
        while True:
            for done in range(drawn, goal, batch):
                self.progress(done / goal)
                null.append(draw(min(batch, goal - done)))
            drawn = goal
            p_value = from_draws(statistic, np.concatenate(null))
            if drawn >= limit or not p_value.is_too_close(self.level):
                return p_value
            goal = min(2 * drawn + 1, limit)


@dataclass(frozen=True)
class SignificanceTest:
    """A test of counts in `cells` cells, and its ways to a p.

    `excess` is how far the mean of 2nK lies above df, to first order: df × (Williams' factor − 1).
    `exact` is given where the outcomes are few enough. `simulate` draws whole tables, even for fractional counts.
    """

    statistic: Discrepancy
    cells: int
    excess: float
    simulate: Callable[[Sampling], PValue]
    exact: Callable[[], PValue] | None = None

    @property
    def is_sparse(self) -> bool:
        """Whether chi-square would misjudge 2nK."""
        df = self.statistic.df
        return df > 0 and is_sparse(1 + self.excess / df, df)

    def of_fractional_counts(self) -> "SignificanceTest":
        """The same test for counts that are not whole, whose outcomes cannot be listed."""
        return replace(self, exact=None)

    def without_draws(self) -> PValue | None:
        """The p that decides, unless it takes a simulation."""
        statistic = self.statistic
        if math.isinf(statistic.g2):
            return PValue("exact", -math.inf)
        if statistic.df == 0:
            return by_chi_square(statistic)
        if self.exact:
            return self.exact()
        if not self.is_sparse:
            return by_chi_square(statistic)
        if self.cells >= LARGE:
            bound = by_counting_types(statistic, self.cells)
            if bound.log10_p < -6:
                return bound
        return None

    def calibrate(self, sampling: Sampling) -> PValue:
        """The p that decides, simulated if it must be."""
        return self.without_draws() or self.simulate(sampling)


def rounded(counts: Numbers) -> Ints:
    """Whole counts with the same total, each within 1 of its own. Whole counts, and so zeros, stay as they are."""
    running = np.rint(np.cumsum(counts)).astype(np.int64)
    return np.diff(running, prepend=0).reshape(counts.shape)


def excess_of(fitted: Floats) -> float:
    """Σ 1/(6e) over the positive fitted counts e: the excess of their 2nK, if nothing were estimated."""
    return float((1 / np.maximum(fitted[fitted > 0], 1e-200)).sum()) / 6


def log_types(n: float, cells: int) -> float:
    """ln of the number of ways to share n observations among the cells."""
    return -math.log(n + cells) - float(scipy.special.betaln(n + 1, cells))


def by_counting_types(statistic: Discrepancy, cells: int) -> PValue:
    """The bound p ≤ (number of tables) × exp(−nK). By (4), no table has a probability above exp(−nK)."""
    return PValue("bound", min(0.0, (log_types(statistic.n, cells) - statistic.g2 / 2) / math.log(10)))


def is_sparse(williams_factor: float, df: int) -> bool:
    """Whether chi-square would misjudge 2nK: its mean is off by more than a twentieth of its standard deviation.

    At a tenth, a 5% test already rejects 7% of true models.
    """
    return (williams_factor - 1) * math.sqrt(df / 2) > MOST_BIAS


def tie_threshold(statistic: float) -> float:
    """The least value that counts as reaching `statistic`, so that rounding does not break ties."""
    return statistic - 1e-7 * (1 + statistic)


def by_chi_square(statistic: Discrepancy) -> PValue:
    """The p of the chi-square approximation."""
    return PValue("chi-square", statistic.log10_p_chi2)


def by_enumeration(statistic: float, null: Floats, log_probabilities: Floats) -> PValue:
    """The exact p, given the statistic and the log probability (up to a constant) of every outcome."""
    log_probabilities = log_probabilities - _log_sum(log_probabilities)
    as_extreme = null >= min(tie_threshold(statistic), float(null.max()))
    tail = _log_sum(log_probabilities[as_extreme])
    log10_p = min(0.0, float(tail) / math.log(10))
    return PValue("exact", log10_p, null=null, probabilities=np.exp(log_probabilities))


def _log_sum(logs: Floats) -> float:
    """ln Σ exp. A scene needs it in every frame, and scipy's takes ten times as long on short arrays."""
    top = float(logs.max())
    return top + math.log(float(np.exp(logs - top).sum())) if math.isfinite(top) else top


def from_draws(statistic: float, null: Floats, method: Method = "monte-carlo") -> PValue:
    """The simulated p, (1 + hits)/(1 + draws), where a hit is a draw of `null` that reaches the statistic."""
    hits = int((null >= tie_threshold(statistic)).sum())
    return PValue(method, math.log10((1 + hits) / (1 + len(null))), len(null), hits, null)
