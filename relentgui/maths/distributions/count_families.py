"""The binomial and Poisson families, fitted to the frequencies of the values 0, 1, 2… by maximum likelihood."""

from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Numbers
from relentgui.maths.information.divergence import deviances
from relentgui.maths.significance import calibration
from relentgui.maths.significance.calibration import Fit, PValue, Sampling, SignificanceTest


@dataclass(frozen=True)
class Family:
    """Binomial with so many `trials`, or Poisson with None. With `open_ended`, the last class is “that or more”.

    The parameter is the mean. Frequencies are (m, k) for k samples, and means (k,).
    """

    trials: int | None = None
    open_ended: bool = False

    def probabilities(self, classes: int, means: Floats) -> Floats:
        """(classes, k). They are not renormalised, so they add up to less than 1 if larger values are possible."""
        special, values = scipy.special, np.arange(classes)[:, None]
        if self.trials is None:
            logs = special.xlogy(values, means) - means - special.gammaln(values + 1)
        else:
            share, rest = np.minimum(means / self.trials, 1.0), self.trials - values
            ways = -np.log1p(self.trials) - special.betaln(values + 1, rest + 1)
            logs = ways + special.xlogy(values, share) + special.xlog1py(rest, -share)
        # A probability that underflows must not pass for one that the family forbids.
        shares = np.where(np.isneginf(logs), 0.0, np.exp(np.maximum(logs, -690)))
        if self.open_ended:
            shares[-1] = np.maximum(self._tail(classes - 1, means, self.trials), shares[-1])
        return shares

    @staticmethod
    def _tail(least: int, means: Floats, trials: int | None) -> Floats:
        if least <= 0:
            return np.ones(means.shape)
        if trials is None:
            return scipy.special.gammainc(least, means)
        return scipy.special.betainc(least, trials - least + 1, np.minimum(means / trials, 1.0))

    def estimate(self, frequencies: Numbers) -> Floats:
        """The most likely means. With an open class, each is the mean that results when the model fills that class."""
        last, shares = len(frequencies) - 1, frequencies / frequencies.sum(axis=0)
        plain = np.arange(last + 1) @ shares
        if not self.open_ended:
            return plain
        low, high = plain, np.full(plain.shape, self.trials or 10.0 * last + 50)
        for _ in range(50):
            means = (low + high) / 2
            if self.trials is None:
                above = means * self._tail(last - 1, means, None)
            else:
                above = means * self._tail(last - 1, means * (1 - 1 / self.trials), self.trials - 1)
            beyond = np.maximum(above / np.maximum(self._tail(last, means, self.trials), 1e-300) - last, 0.0)
            low, high = np.where(plain + shares[-1] * beyond > means, [means, high], [low, means])
        return low


def fit(counts: Floats, family: Family) -> tuple[Fit, float]:
    """The fit to frequencies (m,), and its mean."""
    means = family.estimate(counts[:, None])
    fitted = counts.sum() * family.probabilities(len(counts), means)[:, 0]
    return Fit(fitted, max(0, int((fitted > 0).sum()) - 2), max(0, len(counts) - 2)), float(means[0])


def procedure(counts: Floats, family: Family) -> SignificanceTest:
    """Samples are drawn from the fit, over all the values that it allows, and each is fitted afresh."""
    own, mean = fit(counts, family)
    found, classes = own.measure(counts), len(counts)
    if not family.open_ended:
        classes = max(classes, min(int(mean + 10 * mean**0.5) + 25, (family.trials or 10**9) + 1))

    def simulate(sampling: Sampling) -> PValue:
        model = family.probabilities(classes, np.array([mean]))[:, 0]

        def draw(size: int) -> Floats:
            samples = sampling.rng.multinomial(round(found.n), model / model.sum(), size=size).T
            fitted = found.n * family.probabilities(classes, family.estimate(samples))
            return deviances(samples, fitted) + 2 * np.maximum(found.n - fitted.sum(axis=0), 0.0)

        return sampling.run(found.g2, draw, 3 * classes)

    # Values beyond the list add twice their fitted count to 2nK, and no degree of freedom.
    unlisted = max(0.0, found.n - float(own.fitted.sum()))
    return SignificanceTest(found, classes, calibration.excess_of(own.fitted) + 2 * unlisted, simulate)
