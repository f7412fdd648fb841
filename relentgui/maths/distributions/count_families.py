"""The binomial and Poisson families, fitted to the frequencies of the values 0, 1, 2… by maximum likelihood."""

from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints, Numbers
from relentgui.maths.information.divergence import deviances
from relentgui.maths.significance import calibration
from relentgui.maths.significance.calibration import PValue, Sampling, SignificanceTest


@dataclass(frozen=True)
class Family:
    """Binomial with so many `trials`, or Poisson with None. With `open_ended`, the last class is “that or more”.

    The parameter is the mean. Frequencies are (m, k) for k samples, and means (k,).
    """

    trials: int | None = None
    open_ended: bool = False

    def probabilities(self, classes: int, means: Floats) -> Floats:
        """The probability (classes, k) of each class. They add up to less than 1 if larger values are possible."""
        logs = self._log_probabilities(np.arange(classes)[:, None], means)
        # A probability that underflows must not pass for one that the family forbids.
        shares = np.where(np.isneginf(logs), 0.0, np.exp(np.maximum(logs, -690)))
        if self.open_ended:
            shares[-1] = np.maximum(_upper_tail(classes - 1, means, self.trials), shares[-1])
        return shares

    def estimate(self, frequencies: Numbers) -> Floats:
        """The most likely means. With an open class, each is the mean that results when the model fills that class."""
        last = len(frequencies) - 1
        shares = frequencies / frequencies.sum(axis=0)
        closed_means = np.arange(last + 1) @ shares
        if not self.open_ended:
            return closed_means

        def shortfall(means: Floats, closed_mean: Floats, open_share: Floats) -> Floats:
            return closed_mean + open_share * self._mean_overshoot(last, means) - means

        # Importing scipy.optimize is slow, and only an open class needs it.
        from scipy.optimize.elementwise import find_root

        highest = np.full(closed_means.shape, float(self.trials or 10 * last + 50))
        data = (closed_means, shares[-1])
        roots = find_root(shortfall, (closed_means, highest), args=data, tolerances={"xrtol": 1e-13}).x
        # With no change of sign, the likelihood is greatest at an end.
        roots = np.where(shortfall(highest, *data) >= 0, highest, roots)
        return np.where(shortfall(closed_means, *data) <= 0, closed_means, roots)

    def _log_probabilities(self, values: Ints, means: Floats) -> Floats:
        special = scipy.special
        if self.trials is None:
            return special.xlogy(values, means) - means - special.gammaln(values + 1)
        chances = np.minimum(means / self.trials, 1.0)
        failures = self.trials - values
        log_ways = -np.log1p(self.trials) - special.betaln(values + 1, failures + 1)
        return log_ways + special.xlogy(values, chances) + special.xlog1py(failures, -chances)

    def _mean_overshoot(self, least: int, means: Floats) -> Floats:
        """E[X − least | X ≥ least]."""
        if self.trials is None:
            shifted_tail = _upper_tail(least - 1, means, None)
        else:
            shifted_tail = _upper_tail(least - 1, means * (1 - 1 / self.trials), self.trials - 1)
        tail = np.maximum(_upper_tail(least, means, self.trials), 1e-300)
        return np.maximum(means * shifted_tail / tail - least, 0.0)


def _upper_tail(least: int, means: Floats, trials: int | None) -> Floats:
    """P(X ≥ least) under a binomial law, or with no trials under a Poisson law."""
    if least <= 0:
        return np.ones(means.shape)
    if trials is None:
        return scipy.special.gammainc(least, means)
    return scipy.special.betainc(least, trials - least + 1, np.minimum(means / trials, 1.0))


@dataclass(frozen=True, eq=False)
class FamilyFit:
    """The most likely member of a family: its mean, and its fitted frequencies (m,)."""

    mean: float
    fitted: Floats


def fit(counts: Floats, family: Family) -> FamilyFit:
    """The fit to the frequencies (m,) of the values 0 to m − 1."""
    means = family.estimate(counts[:, None])
    fitted = counts.sum() * family.probabilities(len(counts), means)[:, 0]
    return FamilyFit(float(means[0]), fitted)


def procedure(counts: Floats, family: Family) -> SignificanceTest:
    """The test of the family. Samples are drawn from the fit, over all the values it allows, and fitted afresh."""
    best = fit(counts, family)
    df = max(0, int(np.count_nonzero(best.fitted > 0)) - 2)
    statistic = calibration.discrepancy(counts, best.fitted, df, max(0, len(counts) - 2))
    n = statistic.n
    classes = _classes_to_draw(family, len(counts), best.mean)

    def simulate(sampling: Sampling) -> PValue:
        model = family.probabilities(classes, np.array([best.mean]))[:, 0]

        def draw(size: int) -> Floats:
            samples = sampling.rng.multinomial(round(n), model / model.sum(), size=size).T
            fitted = n * family.probabilities(classes, family.estimate(samples))
            return deviances(samples, fitted) + 2 * np.maximum(n - fitted.sum(axis=0), 0.0)

        return sampling.run(statistic.g2, draw, 3 * classes)

    # Values beyond the list add twice their fitted count to 2nK, and no degree of freedom.
    unlisted = max(0.0, n - float(best.fitted.sum()))
    excess = calibration.excess_of(best.fitted) + 2 * unlisted
    return SignificanceTest(statistic, classes, excess, simulate)


def _classes_to_draw(family: Family, listed: int, mean: float) -> int:
    """Enough classes to hold every value that a sample is at all likely to have."""
    if family.open_ended:
        return listed
    likely = int(mean + 10 * mean**0.5) + 25
    if family.trials:
        likely = min(likely, family.trials + 1)
    return max(listed, likely)
