"""The test between two simple hypotheses, section 3.3 of Bavaud (2009), with its errors at a finite n.

It rejects the null f⁰ for the alternative f¹ when T = K(f‖f⁰) − K(f‖f¹) ≥ τ. nT is the log likelihood ratio.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Progress, no_progress
from relentgui.maths.distributions.goodness_of_fit import can_enumerate, enumerate_sums, sum_by
from relentgui.maths.information import chernoff

MOST_N = 10**12


@dataclass(frozen=True)
class Effort:
    """The most outcomes to enumerate, and the samples to draw in their place."""

    outcomes: int
    draws: int


FULL, QUICK = Effort(1_000_000, 60_000), Effort(20_000, 4_000)


@dataclass(frozen=True)
class Errors:
    """ln α and ln β of the threshold τ. If they were sampled, each has a relative standard error."""

    tau: float
    log_alpha: float
    log_beta: float
    alpha_error: float = 0.0
    beta_error: float = 0.0


@dataclass(frozen=True, eq=False)
class Law:
    """Increasing values of T at one n, and their log probabilities under f⁰ and f¹.

    With `draws`, they are samples and their weights. T is −∞ or ∞ for data that one hypothesis forbids.
    """

    n: int
    values: Floats
    log_null: Floats
    log_alternative: Floats
    draws: int = 0

    @cached_property
    def log_alphas(self) -> Floats:
        """ln α of the test that rejects from each value up, and last of the one that never rejects."""
        return np.append(np.minimum(np.logaddexp.accumulate(self.log_null[::-1])[::-1], 0), -np.inf)

    @cached_property
    def log_betas(self) -> Floats:
        return np.append(-np.inf, np.minimum(np.logaddexp.accumulate(self.log_alternative), 0))

    def at(self, tau: float) -> Errors:
        return self._errors(int(np.searchsorted(self.values, lowered(tau))), tau)

    def at_level(self, level: float) -> Errors:
        """The most powerful of these tests with α ≤ level. Its τ lies midway between two possible values of T."""
        place = self._place(level)
        below, above = self.values[place - 1], self.values[min(place, len(self.values) - 1)]
        if math.isfinite(below) and math.isfinite(above):
            return self._errors(place, float(below + above) / 2)
        return self._errors(place, float(above if math.isfinite(above) else below + 1 if math.isfinite(below) else 0))

    def least_beta(self, level: float) -> float:
        """β of the test that tosses a coin at the threshold to make α = level. Unlike the other, it falls with n."""
        place = self._place(level)
        alphas, betas = np.exp(self.log_alphas[[place, place - 1]]), np.exp(self.log_betas[[place, place - 1]])
        return float(np.interp(level, alphas, betas))

    def _place(self, level: float) -> int:
        return max(1, int(np.argmax(self.log_alphas <= math.log(level) + 1e-12)))

    def _errors(self, place: int, tau: float) -> Errors:
        log_alpha, log_beta = float(self.log_alphas[place]), float(self.log_betas[place])
        if not self.draws:
            return Errors(tau, log_alpha, log_beta)
        finite = np.isfinite(self.values)
        alpha_error = self._error(self.log_null[place:][finite[place:]], log_alpha)
        beta_error = self._error(self.log_alternative[:place][finite[:place]], log_beta)
        # An error near 1 is known better from its complement, whose samples do not have to make up the whole.
        if log_alpha > -0.7:
            log_alpha = _complement(self.log_null[:place])
        if log_beta > -0.7:
            log_beta = _complement(self.log_alternative[place:])
        return Errors(tau, log_alpha, log_beta, alpha_error, beta_error)

    def _error(self, logs: Floats, total: float) -> float:
        return math.sqrt(max(0.0, float(np.exp(2 * (logs - total)).sum()) - 1 / self.draws)) if total > -np.inf else 0.0


def _complement(logs: Floats) -> float:
    return math.log1p(-min(float(np.exp(logs).sum()), 0.9))


def lowered(tau: float) -> float:
    """The least T that counts as reaching τ, so that rounding does not break ties."""
    return tau - 1e-12 * (1 + abs(tau)) if math.isfinite(tau) else tau


def statistic(counts: Floats, null: Floats, alternative: Floats) -> float | None:
    """T of the data. None if both hypotheses forbid them."""
    seen = counts > 0
    against_null, against_alternative = not null[seen].all(), not alternative[seen].all()
    if against_null or against_alternative:
        return None if against_null and against_alternative else math.inf if against_null else -math.inf
    return float(counts[seen] @ (np.log(alternative[seen]) - np.log(null[seen])) / counts.sum())


def merged(null: Floats, alternative: Floats) -> tuple[Floats, Floats]:
    """The two hypotheses on the categories that both allow, with those of equal likelihood ratio taken as one."""
    common = (null > 0) & (alternative > 0)
    kinds = np.unique(np.round(np.log(alternative[common]) - np.log(null[common]), 13), return_inverse=True)[1]
    return sum_by(kinds, null[common]), sum_by(kinds, alternative[common])


def law(
    null: Floats, alternative: Floats, n: int, rng: np.random.Generator, tau: float | None = None, effort: Effort = FULL
) -> Law:
    """Exact where the outcomes are few enough. Else sampled, most densely near τ, or near the null with no τ."""
    first, second = merged(null, alternative)
    values: Floats = np.empty(0)
    log_null, log_alternative, draws = values, values, 0
    if len(first) and can_enumerate(n, len(first), effort.outcomes):
        ratios = np.log(second) - np.log(first)
        sums, log_null = enumerate_sums(n, first, lambda index, counts: counts * ratios[index])
        values, log_alternative = sums / n, log_null + sums
    elif len(first):
        values, log_null, log_alternative = _sample(first, second, n, rng, tau, effort.draws)
        draws = len(values)
    order = np.argsort(values)
    values, log_null, log_alternative = values[order], log_null[order], log_alternative[order]
    if len(values) and not draws:
        starts = np.flatnonzero(np.diff(values, prepend=-np.inf) > 1e-13 * (1 + np.abs(values)))
        values = values[starts]
        log_null, log_alternative = (np.logaddexp.reduceat(logs, starts) for logs in (log_null, log_alternative))
    return Law(
        n,
        np.concatenate([[-np.inf], values, [np.inf]]),
        np.concatenate([[_log_chance_of_any(null[alternative == 0], n)], log_null, [-np.inf]]),
        np.concatenate([[-np.inf], log_alternative, [_log_chance_of_any(alternative[null == 0], n)]]),
        draws,
    )


def _log_chance_of_any(shares: Floats, n: int) -> float:
    share = float(shares.sum())
    return -math.inf if share == 0 else 0.0 if share >= 1 else math.log(-math.expm1(n * math.log1p(-share)))


def _sample(
    first: Floats, second: Floats, n: int, rng: np.random.Generator, tau: float | None, draws: int
) -> tuple[Floats, Floats, Floats]:
    """Importance sampling from f(μ) at several μ, each sample weighted against the mixture of them all."""
    ratios = np.log(second) - np.log(first)
    null = first / first.sum()
    spread = math.sqrt(n * float(null @ (ratios - null @ ratios) ** 2)) + 1e-300
    aim = 1 - min(1.6 / spread, 1.0) if tau is None else chernoff.mu_at(first, second, tau)
    aim = float(np.clip(aim, 1 - 50 / np.ptp(ratios), 50 / np.ptp(ratios))) if not 0 <= aim <= 1 else aim
    mus, shares = np.array([0.0, 0.25, 0.5, 0.75, 1.0, aim]), np.array([3, 1, 1, 1, 4, 10]) / 20
    sizes = np.rint(shares * np.clip(100 * draws // len(first), 500, draws)).astype(int)
    paths = chernoff.multiplicative_mixture(first, second, mus)
    sums = np.concatenate([rng.multinomial(n, path, size) @ ratios for path, size in zip(paths, sizes, strict=True)])
    against_null = np.outer(sums, 1 - mus) - n * chernoff.log_partition(first, second, mus) + np.log(sizes)
    log_null = -scipy.special.logsumexp(against_null, axis=1)
    return sums / n, log_null, log_null + sums


def errors(
    null: Floats, alternative: Floats, n: int, tau: float | None, level: float, rng: np.random.Generator
) -> Errors:
    """Quickly, the errors of the threshold τ, or with none of the test at this level."""
    found = law(null, alternative, n, rng, tau, QUICK)
    return found.at_level(level) if tau is None else found.at(tau)


def sample_size(
    null: Floats, alternative: Floats, alpha: float, beta: float, seed: int, progress: Progress = no_progress
) -> tuple[int, bool] | None:
    """The least n at which some threshold has errors of at most α and β, and whether it is exact.

    None if that takes more than `MOST_N`.
    """

    def at(n: int) -> Law:
        progress(0.5)
        return law(null, alternative, n, np.random.default_rng(seed), effort=Effort(60_000, 8_000))

    low, high = 0, 1
    while (found := at(high)).least_beta(alpha) > beta:
        if high >= MOST_N:
            return None
        low, high = high, min(high * (8 if found.least_beta(alpha) > 0.8 else 2), MOST_N)
    while high - low > (high // 100 if found.draws else 0) + 1:
        middle = (low + high) // 2
        low, high = (middle, high) if at(middle).least_beta(alpha) > beta else (low, middle)
    # Without the coin, β is a sawtooth in n, and reaches the target a little later.
    for n in range(high, high + 200):
        found = at(n)
        if found.draws or found.at_level(alpha).log_beta <= math.log(beta) + 1e-12:
            return n, not found.draws
    return high + 200, False
