"""What a sample of spins shows beyond chance: any dependence, dependence in pairs, and how much of the latter."""

import math
from dataclasses import dataclass, replace

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats
from relentgui.maths.information.divergence import relative_entropy
from relentgui.maths.information.estimates import Estimate
from relentgui.maths.maximum_entropy import ising
from relentgui.maths.maximum_entropy.ising import IsingFit
from relentgui.maths.significance import calibration, chi_square
from relentgui.maths.significance.calibration import PValue, Sampling

_MOST_DRAWS = 999
_MOST_SHUFFLED = 10**9 - 1
"""numpy's limit on a hypergeometric draw."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """Two tests of independence, each at half the level: by the pairs, and by the whole table.

    p_value: the lesser of their p, corrected for there being two.
    chance: the mean K(sample‖independence) of independent spins.
    from_pairs: K(fit‖independence) in the population.
    """

    p_value: PValue
    level: float
    is_too_close: bool
    is_dependent: bool
    has_pairs: bool
    chance: float
    from_pairs: Estimate


def weigh(observed: Floats, allowed: Bools, fit: IsingFit, n: float, sampling: Sampling, *, is_whole: bool) -> Evidence:
    """The evidence in n cases with these shares. Weighted cases are not `is_whole`."""
    single_df, pair_df = ising.parameter_counts(allowed)
    df = int(allowed.sum()) - 1 - single_df
    excess = calibration.excess_of(n * fit.independent)
    # With two spins there is one test only.
    tests = 1 if df == pair_df else 2
    each_test = replace(sampling, level=sampling.level / tests)
    if df and calibration.is_sparse(1 + excess / df, df):
        of_pairs, of_table, chance = _simulated(observed, allowed, fit, n, each_test, is_whole=is_whole)
    else:
        of_pairs = PValue("chi-square", chi_square.log10_tail(2 * n * fit.explained, pair_df))
        of_table = PValue("chi-square", chi_square.log10_tail(2 * n * fit.total, df))
        chance = df / (2 * n)
    least = of_pairs if tests == 1 else min(of_pairs, of_table, key=lambda each: each.log10_p)
    p_value = replace(least, log10_p=min(0.0, least.log10_p + math.log10(tests)))
    has_pairs = of_pairs.rejects(each_test.level)
    estimate = _from_pairs(observed, fit, n, pair_df, sampling.level)
    return Evidence(
        p_value=p_value,
        level=sampling.level,
        is_too_close=least.is_too_close(each_test.level),
        is_dependent=p_value.rejects(sampling.level),
        has_pairs=has_pairs,
        chance=chance,
        from_pairs=estimate if has_pairs else estimate.reaching_zero(),
    )


def _simulated(
    observed: Floats, allowed: Bools, fit: IsingFit, n: float, sampling: Sampling, *, is_whole: bool
) -> tuple[PValue, PValue, float]:
    """The p of the pairs and of the whole table, and the chance level, from samples of independent spins."""
    size = max(1, round(n))
    keeps_margins = is_whole and bool(allowed.all()) and size <= _MOST_SHUFFLED
    ups = np.rint(size * (1 + ising.pair_moments(observed).means) / 2).astype(np.int64).tolist()
    expected = ising.pair_moments(fit.independent)
    pair_scores: list[float] = []
    divergences: list[float] = []

    def draw() -> None:
        if keeps_margins:
            sample = _shuffled(ups, size, sampling.rng) / size
            independent = fit.independent
        else:
            sample = sampling.rng.multinomial(size, fit.independent.ravel()).reshape(allowed.shape) / size
            independent = ising.independent_fit(sample, allowed)
        pair_scores.append(_pair_score(sample, expected if keeps_margins else ising.pair_moments(independent)))
        divergences.append(relative_entropy(sample, independent))

    def p_of(statistic: float, null: list[float]) -> PValue:
        """Both tests read the same samples, and more are drawn only when one of them needs more."""
        read = 0

        def more(draws: int) -> Floats:
            nonlocal read
            read += draws
            while len(null) < read:
                sampling.progress(len(null) / read)
                draw()
            return 2 * n * np.array(null[read - draws : read])

        p_value = sampling.run(2 * n * statistic, more, cost=20 * allowed.size, most=_MOST_DRAWS)
        return replace(p_value, method="permutation") if keeps_margins else p_value

    of_pairs = p_of(_pair_score(observed, expected), pair_scores)
    # The K of a sparse table of weights has not the law of one of counts, so only the pairs can be tested.
    of_table = p_of(fit.total, divergences) if is_whole else of_pairs
    return of_pairs, of_table, float(np.mean(divergences))


def _shuffled(ups: list[int], size: int, rng: np.random.Generator) -> Floats:
    """The table of `size` cases in which each spin deals its number of +1 at random."""
    counts = np.array([size])
    for up_count in ups:
        up = np.zeros_like(counts)
        occupied = counts > 0
        up[occupied] = rng.multivariate_hypergeometric(counts[occupied], up_count)
        counts = np.column_stack([counts - up, up]).ravel()
    return counts.reshape((2,) * len(ups)).astype(float)


def _pair_score(law: Floats, expected: ising.SpinMoments) -> float:
    """The sum over pairs of the squared correlation that is not expected."""
    variances = np.maximum(1e-12, 1 - expected.means**2)
    gaps = ising.pair_moments(law).products - expected.products
    return float(np.triu(gaps**2 / np.outer(variances, variances), 1).sum())


def _from_pairs(observed: Floats, fit: IsingFit, n: float, df: int, level: float) -> Estimate:
    """K(fit‖independence) less its bias df/2n, with the variance of ln(fit/independence) among the cases."""
    seen = observed > 0
    scores = np.log(fit.fitted[seen] / fit.independent[seen])
    variance = float(observed[seen] @ (scores - observed[seen] @ scores) ** 2) / n + df / (2 * n**2)
    half_width = float(scipy.special.ndtri(1 - level / 2)) * math.sqrt(variance)
    corrected = max(0.0, fit.explained - df / (2 * n))
    return Estimate(fit.explained, corrected, max(0.0, corrected - half_width), corrected + half_width, level)
