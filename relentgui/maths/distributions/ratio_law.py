"""The law of the statistic T = K(f‖f⁰) − K(f‖f¹) under two hypotheses, and the errors of each threshold on it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from relentgui.maths.arrays import Floats


@dataclass(frozen=True)
class Errors:
    """ln α and ln β of the threshold τ. If they were sampled, each has a relative standard error."""

    tau: float
    log_alpha: float
    log_beta: float
    alpha_error: float = 0.0
    beta_error: float = 0.0

    @property
    def power(self) -> float:
        """1 − β."""
        return -math.expm1(self.log_beta)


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
        """ln β of the same tests."""
        return np.append(-np.inf, np.minimum(np.logaddexp.accumulate(self.log_alternative), 0))

    def at(self, tau: float) -> Errors:
        """The errors of the test that rejects from τ up."""
        return self._errors(int(np.searchsorted(self.values, tie_threshold(tau))), tau)

    def at_level(self, level: float) -> Errors:
        """The most powerful of these tests with α ≤ level. Its τ lies midway between two possible values of T."""
        first = self._first_rejected(level)
        below = float(self.values[first - 1])
        above = float(self.values[min(first, len(self.values) - 1)])
        return self._errors(first, _between(below, above))

    def least_beta(self, level: float) -> float:
        """β of the test that tosses a coin at the threshold to make α = level. Unlike the other, it falls with n."""
        first = self._first_rejected(level)
        alphas = np.exp(self.log_alphas[[first, first - 1]])
        betas = np.exp(self.log_betas[[first, first - 1]])
        return float(np.interp(level, alphas, betas))

    def _first_rejected(self, level: float) -> int:
        return max(1, int(np.argmax(self.log_alphas <= math.log(level) + 1e-12)))

    def _errors(self, first: int, tau: float) -> Errors:
        """The errors of rejecting the values from the index `first` up."""
        log_alpha = float(self.log_alphas[first])
        log_beta = float(self.log_betas[first])
        if not self.draws:
            return Errors(tau, log_alpha, log_beta)
        sampled = np.isfinite(self.values)
        alpha_error = self._relative_error(self.log_null[first:][sampled[first:]], log_alpha)
        beta_error = self._relative_error(self.log_alternative[:first][sampled[:first]], log_beta)
        # An error near 1 is known better from its complement, whose samples do not have to make up the whole.
        if log_alpha > -0.7:
            log_alpha = _log_complement(self.log_null[:first])
        if log_beta > -0.7:
            log_beta = _log_complement(self.log_alternative[first:])
        return Errors(tau, log_alpha, log_beta, alpha_error, beta_error)

    def _relative_error(self, log_weights: Floats, log_total: float) -> float:
        if log_total == -math.inf:
            return 0.0
        squares = float(np.exp(2 * (log_weights - log_total)).sum())
        return math.sqrt(max(0.0, squares - 1 / self.draws))


def tie_threshold(tau: float) -> float:
    """The least T that counts as reaching τ, so that rounding does not break ties."""
    if math.isinf(tau):
        return tau
    return tau - 1e-12 * (1 + abs(tau))


def _between(below: float, above: float) -> float:
    """A finite threshold that parts two values, either of which may be infinite."""
    if math.isfinite(below) and math.isfinite(above):
        return (below + above) / 2
    if math.isfinite(above):
        return above
    if math.isfinite(below):
        return below + 1
    return 0.0


def _log_complement(logs: Floats) -> float:
    return math.log1p(-min(float(np.exp(logs).sum()), 0.9))
