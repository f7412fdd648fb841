"""The test between two simple hypotheses, section 3.3 of Bavaud (2009), with its errors at a finite n.

It rejects the null f⁰ for the alternative f¹ when T = K(f‖f⁰) − K(f‖f¹) ≥ τ. nT is the log likelihood ratio.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Progress, no_progress
from relentgui.maths.distributions.goodness_of_fit import can_enumerate, enumerate_sums, sum_by
from relentgui.maths.distributions.ratio_law import Errors, Law
from relentgui.maths.information import chernoff

MOST_N = 10**12


@dataclass(frozen=True)
class Effort:
    """The most outcomes to enumerate, and the samples to draw in their place."""

    outcomes: int
    draws: int


FULL = Effort(outcomes=1_000_000, draws=60_000)
QUICK = Effort(outcomes=20_000, draws=4_000)
_SEARCH = Effort(outcomes=60_000, draws=8_000)
_LONGEST_SAWTOOTH = 200


class SampleSize(NamedTuple):
    """The n that a test needs, and whether it is exactly the least."""

    n: int
    is_exact: bool


def statistic(counts: Floats, null: Floats, alternative: Floats) -> float | None:
    """T of the data. None if both hypotheses forbid them."""
    seen = counts > 0
    refutes_null = not null[seen].all()
    refutes_alternative = not alternative[seen].all()
    if refutes_null and refutes_alternative:
        return None
    if refutes_null:
        return math.inf
    if refutes_alternative:
        return -math.inf
    return float(counts[seen] @ _log_ratios(null[seen], alternative[seen]) / counts.sum())


def _log_ratios(null: Floats, alternative: Floats) -> Floats:
    return np.log(alternative) - np.log(null)


def merged(null: Floats, alternative: Floats) -> tuple[Floats, Floats]:
    """The two hypotheses on the categories that both allow, with those of equal likelihood ratio taken as one."""
    common = (null > 0) & (alternative > 0)
    ratios = np.round(_log_ratios(null[common], alternative[common]), 13)
    groups = np.searchsorted(sorted(set(ratios.tolist())), ratios)
    return sum_by(groups, null[common]), sum_by(groups, alternative[common])


def law(
    null: Floats, alternative: Floats, n: int, rng: np.random.Generator, tau: float | None = None, effort: Effort = FULL
) -> Law:
    """The law of T: exact where the outcomes are few enough, and otherwise sampled.

    The samples are densest near τ, or near the null with no τ.
    """
    merged_null, merged_alternative = merged(null, alternative)
    if not len(merged_null):
        finite = Law(n, np.empty(0), np.empty(0), np.empty(0))
    elif can_enumerate(n, len(merged_null), effort.outcomes):
        finite = _enumerated_law(merged_null, merged_alternative, n)
    else:
        finite = _sampled_law(merged_null, merged_alternative, n, rng, tau, effort.draws)
    log_refutes_alternative = _log_chance_of_any(null[alternative == 0], n)
    log_refutes_null = _log_chance_of_any(alternative[null == 0], n)
    return Law(
        n,
        values=np.concatenate([[-np.inf], finite.values, [np.inf]]),
        log_null=np.concatenate([[log_refutes_alternative], finite.log_null, [-np.inf]]),
        log_alternative=np.concatenate([[-np.inf], finite.log_alternative, [log_refutes_null]]),
        draws=finite.draws,
    )


def _log_chance_of_any(shares: Floats, n: int) -> float:
    """ln P(at least one of n draws falls in categories with these probabilities)."""
    share = float(shares.sum())
    if share == 0:
        return -math.inf
    if share >= 1:
        return 0.0
    return math.log(-math.expm1(n * math.log1p(-share)))


def _enumerated_law(null: Floats, alternative: Floats, n: int) -> Law:
    """The finite values of T over all outcomes, with equal values taken as one."""
    ratios = _log_ratios(null, alternative)
    sums, log_null = enumerate_sums(n, null, lambda category, counts: counts * ratios[category])
    outcomes = _sorted_law(n, sums, log_null, draws=0)
    gaps = outcomes.values - np.concatenate([[-np.inf], outcomes.values[:-1]])
    starts = np.flatnonzero(gaps > 1e-13 * (1 + np.abs(outcomes.values)))
    return Law(
        n,
        values=outcomes.values[starts],
        log_null=np.logaddexp.reduceat(outcomes.log_null, starts),
        log_alternative=np.logaddexp.reduceat(outcomes.log_alternative, starts),
    )


def _sampled_law(
    null: Floats, alternative: Floats, n: int, rng: np.random.Generator, tau: float | None, draws: int
) -> Law:
    """Importance sampling from f(μ) at several μ, each sample weighted against the mixture of them all."""
    ratios = _log_ratios(null, alternative)
    mus = np.array([0.0, 0.25, 0.5, 0.75, 1.0, _mu_near_threshold(null, alternative, n, tau)])
    shares = np.array([3, 1, 1, 1, 4, 10]) / 20
    total = np.clip(100 * draws // len(null), 500, draws)
    sizes = np.rint(shares * total).astype(int)
    proposals = chernoff.multiplicative_mixture(null, alternative, mus)
    batches = [rng.multinomial(n, proposal, size) @ ratios for proposal, size in zip(proposals, sizes, strict=True)]
    sums = np.concatenate(batches)
    against_null = np.outer(sums, 1 - mus) - n * chernoff.log_partition(null, alternative, mus) + np.log(sizes)
    return _sorted_law(n, sums, -scipy.special.logsumexp(against_null, axis=1), draws=len(sums))


def _mu_near_threshold(null: Floats, alternative: Floats, n: int, tau: float | None) -> float:
    """The μ whose f(μ) has T near τ. With no τ, T is 1.6 standard deviations above its mean under the null."""
    ratios = _log_ratios(null, alternative)
    if tau is None:
        shares = null / null.sum()
        deviation = math.sqrt(n * float(shares @ (ratios - shares @ ratios) ** 2)) + 1e-300
        return 1 - min(1.6 / deviation, 1.0)
    mu = chernoff.mu_at(null, alternative, tau)
    if 0 <= mu <= 1:
        return mu
    limit = 50 / np.ptp(ratios)
    return float(np.clip(mu, 1 - limit, limit))


def _sorted_law(n: int, sums: Floats, log_null: Floats, *, draws: int) -> Law:
    """The law of outcomes with these values of nT, and these log probabilities under the null."""
    values = sums / n
    order = np.argsort(values)
    return Law(n, values[order], log_null[order], (log_null + sums)[order], draws)


def errors(law: Law, tau: float | None, level: float) -> Errors:
    """The errors of the threshold τ, or with none of the test at this level."""
    if tau is None:
        return law.at_level(level)
    return law.at(tau)


def sample_size(
    null: Floats, alternative: Floats, alpha: float, beta: float, seed: int, progress: Progress = no_progress
) -> SampleSize | None:
    """The least n at which some threshold has errors of at most α and β. None if that takes more than `MOST_N`."""

    def law_at(n: int) -> Law:
        progress(0.5)
        return law(null, alternative, n, np.random.default_rng(seed), effort=_SEARCH)

    too_few = 0
    enough = 1
    bound = law_at(enough)
    while bound.least_beta(alpha) > beta:
        if enough >= MOST_N:
            return None
        growth = 8 if bound.least_beta(alpha) > 0.8 else 2
        too_few = enough
        enough = min(enough * growth, MOST_N)
        bound = law_at(enough)

    # This search is over whole numbers, and stops at 1% where β is sampled, so a root finder does not serve.
    while enough - too_few > 1:
        if bound.draws and enough - too_few <= enough // 100 + 1:
            break
        middle = (too_few + enough) // 2
        if law_at(middle).least_beta(alpha) > beta:
            too_few = middle
        else:
            enough = middle

    # Without the coin, β is a sawtooth in n, and reaches the target a little later.
    for n in range(enough, enough + _LONGEST_SAWTOOTH):
        candidate = law_at(n)
        if candidate.draws:
            return SampleSize(n, is_exact=False)
        if candidate.at_level(alpha).log_beta <= math.log(beta) + 1e-12:
            return SampleSize(n, is_exact=True)
    return SampleSize(enough + _LONGEST_SAWTOOTH, is_exact=False)
