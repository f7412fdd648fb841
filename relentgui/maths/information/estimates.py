"""Entropy, relative entropy and mutual information of the population behind a sample, each with an interval.

The counts add up to the sample size. They may be fractional, as those of a survey scaled to Kish's n are.
docs/methods-estimates.md gives the methods, and docs/test-size.md the coverage.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Numbers
from relentgui.maths.information import chance
from relentgui.maths.information.divergence import entropy, pearson, relative_entropy

_MOST_TERMS = 2_000

_MOST_MISSED = 8
"""Among how many categories the upper end of an entropy shares out what a sample could have missed."""

_HIDDEN_TAIL = 0.5
"""A long tail hides more entropy than the correction allows for. This is its standard error, over the correction."""

_HIDDEN_TAIL_WEIGHTED = 1.5
"""The same for fractional counts, in which a heavy case passes for two."""


@dataclass(frozen=True)
class Estimate:
    """The sample's own value, the estimate corrected for bias, and an interval of coverage 1 − level. In nats."""

    plug_in: float
    corrected: float
    lower: float
    upper: float
    level: float

    def reaching_zero(self) -> "Estimate":
        """The same with 0 in its interval, for a quantity that a test could not tell from 0."""
        return replace(self, lower=0.0)


@dataclass(frozen=True)
class _Bias:
    """What the plug-in entropy lacks, the variance of that figure, and the standard error of a tail beyond it."""

    size: float
    variance: float
    hidden: float


def _entropy_bias(counts: Numbers) -> _Bias:
    """By the estimator of Chao, Wang and Jost (2013), which allows for categories that were not seen."""
    seen = counts[counts > 0].astype(float)
    n = float(seen.sum())
    once = float(np.minimum(seen[seen < 1.5], 1.0).sum())
    twice = int(((seen >= 1.5) & (seen < 2.5)).sum())
    of_seen = float(seen @ (scipy.special.digamma(n) - scipy.special.digamma(np.maximum(seen, 1.0)))) / n
    of_unseen = _entropy_of_unseen(n, once, twice)
    is_whole = bool((seen == np.rint(seen)).all())
    return _Bias(
        size=max(0.0, of_seen + of_unseen - entropy(seen / n)),
        variance=of_unseen**2 * (1 / (twice + 1) + 4 / (once + 1)),
        hidden=of_unseen * (_HIDDEN_TAIL if is_whole else _HIDDEN_TAIL_WEIGHTED),
    )


def _entropy_of_unseen(n: float, once: float, twice: int) -> float:
    """(f₁/n) Σ (1 − A)^j/(n − 1 + j) over j ≥ 1, where f₁ and f₂ categories were seen once and twice."""
    if n <= 1 or once == 0 or (once <= 1 and twice == 0):
        return 0.0
    rarity = 2 * twice / ((n - 1) * once) if twice else 2 / ((n - 1) * (once - 1))
    decay = math.log1p(rarity)
    steps = np.arange(1, _MOST_TERMS + 1)
    first_terms = float((np.exp(-decay * steps) / (n - 1 + steps)).sum())
    # The rest of the sum is an exponential integral, e^x E₁(x) being Tricomi's U(1, 1, x).
    start = _MOST_TERMS + 0.5
    rest = math.exp(-decay * start) * float(scipy.special.hyperu(1, 1, decay * (n - 1 + start)))
    return once / n * (first_terms + rest)


def entropy_estimate(
    counts: Numbers, level: float = 0.05, *, categories: int | None = None, inflation: float = 1.0
) -> Estimate:
    """The entropy behind counts of any shape.

    `categories` is how many there can be, if that is known. `inflation` is the factor by which dependence among the
    cases raises the variance of a share.
    """
    seen = counts[counts > 0].astype(float)
    n = float(seen.sum())
    effective_n = n / inflation
    shares = seen / n
    plug_in = entropy(shares)
    bias = _entropy_bias(seen)
    corrected = plug_in + bias.size
    first_order = _variance(np.log(shares), shares) / effective_n * _widening(len(seen), n)
    slope = first_order / plug_in if plug_in else 0.0
    floor = (len(seen) - 1) / (2 * effective_n**2) + bias.variance
    lower, _ = _score_interval(corrected, slope, floor, level)
    _, upper = _score_interval(corrected, slope, floor + bias.hidden**2, level)
    if categories is None and _lists_every_category(counts):
        categories = counts.size
    possible = math.inf if categories is None else categories
    unseen = int(min(_MOST_MISSED, possible - len(seen)))
    if unseen:
        missed = _missed_share(effective_n, level)
        upper = max(upper, entropy(np.append(shares * (1 - missed), np.full(unseen, missed / unseen))))
    return _within(math.log(possible), Estimate(plug_in, corrected, lower, upper, level))


def _lists_every_category(counts: Numbers) -> bool:
    """A list with an empty category was not made from the cases, and one with no lone case is unlikely to lack any."""
    return counts.size > 1 and bool(counts.min() == 0 or counts.min() >= 1.5)


def relative_entropy_estimate(
    counts: Numbers, model: Floats, level: float = 0.05, *, fitted: int = 0, model_size: float = math.inf
) -> Estimate | None:
    """K(f‖g) of the population f behind one-way counts, or None if the sample's K is infinite.

    `fitted` parameters of the model g came from these counts. If g is itself a sample, `model_size` is its n.
    """
    n = float(counts.sum())
    shares = counts / n
    plug_in = relative_entropy(shares, model)
    if math.isinf(plug_in):
        return None
    by_chance = max(0.0, chance.expected_relative_entropy(model, n) - fitted / (2 * n))
    bias = _entropy_bias(counts)
    bias = replace(bias, size=max(0.0, bias.size - fitted / (2 * n)))
    if math.isfinite(model_size):
        possible = model > 0
        added = float(shares[possible] @ (1 / model[possible] - 1)) / (2 * model_size)
        by_chance += added
        bias = replace(bias, size=bias.size + added)
    estimate = _divergence_estimate(counts, model, by_chance, bias, level, model_size=model_size)

    least_likely = int(np.argmin(np.where(model > 0, model, np.inf)))
    missed = _missed_share(n, level)
    with_missed = shares * (1 - missed)
    with_missed[least_likely] += missed
    if counts[least_likely] == 0:
        reach = estimate.corrected + relative_entropy(with_missed, model) - plug_in
        estimate = replace(estimate, upper=max(estimate.upper, reach))
    return estimate if math.isfinite(model_size) else _within(-math.log(model[least_likely]), estimate)


def information_estimate(counts: Numbers, level: float = 0.05) -> Estimate:
    """The mutual information of the two variables behind a table of counts."""
    n = float(counts.sum())
    rows = counts.sum(axis=1).astype(float)
    columns = counts.sum(axis=0).astype(float)
    bias = _entropy_bias(counts)
    bias = replace(bias, size=max(0.0, bias.size - _entropy_bias(rows).size - _entropy_bias(columns).size))
    by_chance = chance.expected_information(rows, columns)
    estimate = _divergence_estimate(counts, np.outer(rows / n, columns / n), by_chance, bias, level)
    return _within(math.log(min(counts.shape)), estimate)


def _divergence_estimate(
    counts: Numbers, model: Floats, by_chance: float, by_data: _Bias, level: float, *, model_size: float = math.inf
) -> Estimate:
    """A relative entropy, whose bias is `by_chance` where the model is true, and about `by_data` far from it."""
    n = float(counts.sum())
    shares = counts / n
    plug_in = relative_entropy(shares, model)
    nearness = min(1.0, by_chance / plug_in) if plug_in else 1.0
    bias = nearness * by_chance + (1 - nearness) * by_data.size
    most_bias = max(bias, by_data.size, min(by_chance, by_data.size + 2 * by_data.hidden))
    least_bias = min(bias, by_data.size)
    widening = _widening(int(np.count_nonzero(counts)), n)
    slope = _variance_slope(shares, model, n) * widening
    if math.isfinite(model_size) and plug_in:
        slope += pearson(shares, model) / plug_in / model_size * widening
    floor = max(by_chance, by_data.size) * (1 / n + 1 / model_size) * widening
    lower, _ = _score_interval(plug_in - most_bias, slope, floor + (1 - nearness) * by_data.variance, level)
    upper = _root_scale_upper(max(0.0, plug_in - least_bias), slope, floor, level)
    return Estimate(plug_in, max(0.0, plug_in - bias), lower, upper, level)


def block_inflation(blocks: Numbers) -> float:
    """The `inflation` of a text's symbols, from their counts (k, m) in k consecutive blocks of like length.

    It is the larger of two ratios to what independent symbols would give: the variance of the blocks' mean surprise,
    widened for having only k − 1 degrees of freedom, and their chi-square of homogeneity.
    """
    blocks = blocks[:, blocks.any(axis=0)]
    sizes = blocks.sum(axis=1)
    shares = blocks.sum(axis=0) / sizes.sum()
    df = len(sizes) - 1
    if df < 1 or len(shares) < 2:
        return 1.0
    of_shares = pearson(blocks, np.outer(sizes, shares)) / (df * (len(shares) - 1))
    surprise = -np.log(shares)
    within = _variance(surprise, shares)
    between = float(sizes @ (blocks @ surprise / sizes - shares @ surprise) ** 2) / df
    student = float(scipy.special.stdtrit(df, 0.975) / scipy.special.ndtri(0.975)) ** 2
    return max(1.0, of_shares, between / within * student if within > 1e-12 else 1.0)


def _widening(cells_seen: int, n: float) -> float:
    """A factor on a variance that was itself estimated from few cases a cell. Simulation set its form."""
    return 1 + 2 * math.sqrt(min(1.0, max(1, cells_seen - 1) / n))


def _missed_share(n: float, level: float) -> float:
    """The largest share of a category that n cases could well have missed."""
    return -math.expm1(math.log(level / 2) / n)


def _variance_slope(shares: Floats, model: Floats, n: float) -> float:
    """The first-order variance of K over K itself. Two cases shared out by the model keep it from vanishing."""
    possible = model > 0
    smoothed = (n * shares[possible] + 2 * model[possible]) / (n + 2)
    log_ratios = np.log(np.maximum(smoothed, 1e-300)) - np.log(model[possible])
    k = float(smoothed @ log_ratios)
    return _variance(log_ratios, smoothed) / k / n if k > 1e-12 else 2 / n


def _variance(values: Floats, shares: Floats) -> float:
    return float(shares @ (values - shares @ values) ** 2)


def _score_interval(estimate: float, slope: float, floor: float, level: float) -> tuple[float, float]:
    """The values x ≥ 0 within z standard errors of the estimate, when its variance at x is slope × x + floor."""
    z_squared = float(scipy.special.ndtri(level / 2)) ** 2
    shift = z_squared * slope / 2
    half_width = math.sqrt(shift**2 + 2 * shift * max(estimate, 0.0) + z_squared * floor)
    return max(0.0, estimate + shift - half_width), estimate + shift + half_width


def _root_scale_upper(estimate: float, slope: float, floor: float, level: float) -> float:
    """The upper end on the scale of √(slope × x + floor), where a noncentral chi-square is nearly normal."""
    z = -float(scipy.special.ndtri(level / 2))
    return estimate + z * math.sqrt(slope * estimate + floor) + z**2 * slope / 4


def _within(most: float, estimate: Estimate) -> Estimate:
    """The estimate, with nothing above the most that is possible."""
    corrected = min(estimate.corrected, most)
    return replace(estimate, corrected=corrected, lower=min(estimate.lower, corrected), upper=min(estimate.upper, most))
