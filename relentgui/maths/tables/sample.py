"""A table with the way its cases were sampled, which gives the standard error of any function of its shares."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.significance import rao_scott
from relentgui.maths.significance.survey_design import SurveyDesign

_LARGEST_EXPONENT = 700


@dataclass(frozen=True)
class Effect:
    """An estimate, and the ends of its confidence interval if it has one."""

    value: float
    interval: tuple[float, float] | None = None

    def exponential(self) -> "Effect":
        """The ratio whose logarithm this is."""
        if self.interval is None:
            return Effect(_exp(self.value))
        return Effect(_exp(self.value), (_exp(self.interval[0]), _exp(self.interval[1])))


def _exp(value: float) -> float:
    return math.exp(value) if value < _LARGEST_EXPONENT else math.inf


@dataclass(frozen=True, eq=False)
class Sample:
    """Counts that add up to the number of cases. Without a `design`, the cases are independent and equally weighted."""

    counts: Floats
    design: SurveyDesign | None = None

    @property
    def n(self) -> float:
        """The number of cases."""
        return float(self.counts.sum())

    @cached_property
    def shares(self) -> Floats:
        """The counts, adding up to 1."""
        return self.counts / self.n

    @cached_property
    def effective_counts(self) -> Floats:
        """The counts, scaled to Kish's effective size in a survey."""
        return self.counts if self.design is None else self.shares * self.design.kish_size

    @cached_property
    def _survey_covariance(self) -> Floats:
        assert self.design is not None
        return rao_scott.share_covariance(self.design, self.shares.ravel())

    @cached_property
    def _degrees_of_freedom(self) -> float:
        return math.inf if self.design is None else max(1, self.design.degrees_of_freedom)

    def errors(self, gradients: Floats) -> Floats:
        """The linearised standard errors (k,) of k functions of the shares, given their gradients (k, *shape)."""
        flat = gradients.reshape(len(gradients), self.counts.size)
        if self.design is None:
            shares = self.shares.ravel()
            variances = (flat - (flat @ shares)[:, None]) ** 2 @ shares / self.n
        else:
            variances = ((flat @ self._survey_covariance) * flat).sum(axis=1)
        return np.sqrt(np.maximum(variances, 0.0))

    def error(self, gradient: Floats) -> float:
        """The standard error of one function of the shares."""
        return float(self.errors(gradient[None])[0])

    def quantile(self, level: float) -> float:
        """How many standard errors an interval of coverage 1 − level reaches: normal, or Student's in a survey."""
        return -float(scipy.special.stdtrit(self._degrees_of_freedom, level / 2))

    def p_values(self, estimates: Floats, errors: Floats) -> Floats:
        """Wald's two-sided p that each estimate is 0. It is 1 where the error is 0."""
        ratios = np.abs(estimates) / np.where(errors > 0, errors, np.inf)
        tails: Floats = scipy.special.stdtr(self._degrees_of_freedom, -ratios)
        return 2 * tails

    def wald(self, value: float, error: float, level: float) -> Effect:
        """An estimate with the symmetric interval of its standard error."""
        reach = self.quantile(level) * error
        return Effect(value, (value - reach, value + reach))

    def regrouped(self, new_cells: Ints, shape: tuple[int, ...]) -> "Sample":
        """Another table of the same sample. `new_cells` has each old cell's flat place in it, or −1 for none."""
        places = new_cells.ravel()
        kept = places >= 0
        counts = np.bincount(places[kept], self.counts.ravel()[kept], math.prod(shape)).astype(float).reshape(shape)
        if self.design is None:
            return Sample(counts)
        design = self.design.regrouped(places)
        return Sample(counts / counts.sum() * design.case_count, design)

    def transposed(self) -> "Sample":
        """The sample with its first two axes exchanged."""
        shape = self.counts.swapaxes(0, 1).shape
        return self.regrouped(np.arange(self.counts.size).reshape(shape).swapaxes(0, 1), shape)
