"""The p that decides a test: exact, else simulated where the table is sparse, else chi-square."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy

from relentgui.maths import chi_square
from relentgui.maths.arrays import Floats, Numbers, Progress
from relentgui.maths.divergence import deviance, pearson

MOST_OUTCOMES = 300_000
"""The most outcomes that an exact test enumerates."""

Method = Literal["exact", "monte-carlo", "permutation", "chi-square"]


@dataclass(frozen=True)
class Calibration:
    """A p and how it was found. `null` holds values of 2nK under the model, with their `probabilities` if exact."""

    method: Method
    log10_p: float
    draws: int = 0
    hits: int = 0
    null: Floats | None = None
    probabilities: Floats | None = None

    @property
    def p(self) -> float:
        return float(10**self.log10_p)

    @property
    def standard_error(self) -> float:
        return math.sqrt(self.p * (1 - self.p) / self.draws) if self.draws else 0.0

    @property
    def is_bound(self) -> bool:
        """No draw reached the statistic, so the true p is likely smaller."""
        return self.draws > 0 and self.hits == 0

    def rejects(self, level: float) -> bool:
        return self.log10_p <= math.log10(level) + 1e-12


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
        return self.g2 / (2 * self.n)

    @property
    def log10_p_chi2(self) -> float:
        return chi_square.log10_tail(self.g2, self.df)


def discrepancy(counts: Numbers, fitted: Numbers, df: int, df_nominal: int) -> Discrepancy:
    return Discrepancy(float(counts.sum()), deviance(counts, fitted), pearson(counts, fitted), df, df_nominal)


def is_sparse(williams_factor: float, df: int) -> bool:
    """Whether chi-square would misjudge 2nK: its mean is off by more than a tenth of its standard deviation."""
    return (williams_factor - 1) * math.sqrt(df / 2) > 0.1


def reach(statistic: float) -> float:
    """The least value that counts as reaching `statistic`, so that rounding does not break ties."""
    return statistic - 1e-7 * (1 + statistic)


def by_chi_square(found: Discrepancy) -> Calibration:
    return Calibration("chi-square", found.log10_p_chi2)


def by_enumeration(statistic: float, null: Floats, log_probabilities: Floats) -> Calibration:
    """The exact p, given the statistic and the log probability (up to a constant) of every outcome."""
    log_probabilities = log_probabilities - scipy.special.logsumexp(log_probabilities)
    tail = scipy.special.logsumexp(log_probabilities[null >= min(reach(statistic), null.max())])
    log10_p = min(0.0, float(tail) / math.log(10))
    return Calibration("exact", log10_p, null=null, probabilities=np.exp(log_probabilities))


def from_draws(statistic: float, null: Floats, method: Method = "monte-carlo") -> Calibration:
    """p = (1 + hits)/(1 + draws)."""
    hits = int((null >= reach(statistic)).sum())
    return Calibration(method, math.log10((1 + hits) / (1 + len(null))), len(null), hits, null)


def by_simulation(statistic: float, draw: Callable[[int], Floats], cells: int, progress: Progress) -> Calibration:
    """The Monte Carlo p, where `draw(size)` gives 2nK of that many tables of `cells` cells drawn under the model.

    It makes 9,999 draws, and down to 999 for a large table.
    """
    draws = int(np.clip(20_000_000 // cells, 999, 9_999))
    batch = int(np.clip(2_000_000 // cells, 1, 2_500))
    null = []
    for done in range(0, draws, batch):
        progress(done / draws)
        null.append(draw(min(batch, draws - done)))
    return from_draws(statistic, np.concatenate(null))
