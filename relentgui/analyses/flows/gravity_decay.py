"""The decay of flows with cost: its interval, and whether an exponential or a power describes it better."""

import math
from dataclasses import dataclass, replace

import numpy as np

from relentgui.analyses.flows.gravity_model import GravityModel, Term
from relentgui.maths.arrays import Floats
from relentgui.maths.flows.gravity import Gravity, fit_gravity
from relentgui.maths.flows.gravity_design import Design
from relentgui.maths.flows.gravity_inference import Interval, quasi_poisson_error, theta_interval
from relentgui.maths.significance.calibration import Discrepancy
from relentgui.model.analysis import Context


@dataclass(frozen=True, kw_only=True)
class Decay:
    """The effect of cost. `beta` is NaN where the other constraints already fix the mean cost."""

    is_power: bool
    beta: float
    error: float | None
    interval: Interval | None
    mean_cost: float
    statistic: Discrepancy

    @property
    def is_found(self) -> bool:
        """Whether the flows show that cost matters."""
        return self.interval is not None and self.interval.excludes_zero

    @property
    def halving(self) -> tuple[float, Interval] | None:
        """The rise of cost that halves a flow, with its interval, if an exponential decay was found."""
        if self.is_power or self.interval is None or self.interval.lower <= 0:
            return None
        ends = Interval(math.log(2) / self.interval.upper, math.log(2) / self.interval.lower)
        return math.log(2) / self.beta, ends


@dataclass(frozen=True, kw_only=True)
class DecayComparison:
    """Both decays, fitted to the flows that cost more than 0. `better` is None unless the flows tell them apart."""

    exponential: Decay
    power: Decay
    better: Decay | None
    leaves_out_free_flows: bool


@dataclass(frozen=True, eq=False)
class DecayStudy:
    """Measures the decays of a model that has costs. The cost is the first feature of each design."""

    model: GravityModel
    costs: Floats
    has_sample_size: bool
    context: Context

    def measure(self, design: Design, fit: Gravity, *, is_power: bool) -> Decay:
        """The decay of a fit."""
        counts = self._counts(design)
        statistic = fit.measure(counts)
        beta = -float(fit.theta[0]) + 0.0
        error = math.nan
        if math.isfinite(beta) and not design.balanced and statistic.df:
            error = quasi_poisson_error(float(fit.errors[0]), statistic)
        interval = self._interval(design, fit, 0)
        used = counts > 0
        return Decay(
            is_power=is_power,
            beta=beta,
            error=error if math.isfinite(error) else None,
            interval=None if interval is None else Interval(-interval.upper, -interval.lower),
            mean_cost=float(counts[used] @ self.costs[used]) / statistic.n,
            statistic=statistic,
        )

    def compare(self) -> DecayComparison | None:
        """Both decays, unless one cannot be fitted. The closer is better if a model with both still needs its term."""
        whole = self.model.design
        is_priced = (whole.prior > 0) & (self.costs > 0)
        if whole.balanced or not self.model.flows.counts[is_priced].any():
            return None
        linear = np.where(is_priced, self.costs, 0.0)
        logarithmic = np.log(np.where(is_priced, self.costs, 1.0))
        others = whole.features[[term is not Term.COST for term in self.model.terms]]
        designs = [
            replace(whole, prior=np.where(is_priced, whole.prior, 0.0), features=np.array([*features, *others]))
            for features in ([linear], [logarithmic], [linear, logarithmic])
        ]
        fits = [fit_gravity(self._counts(design), design, self.context.progress) for design in designs]
        if not all(fit.converged and math.isfinite(fit.theta[0]) for fit in fits[:2]):
            return None
        decays = [self.measure(designs[0], fits[0], is_power=False), self.measure(designs[1], fits[1], is_power=True)]
        closer = int(np.argmin([decay.statistic.k for decay in decays]))
        needed = self._interval(designs[2], fits[2], closer)
        is_better = decays[closer].is_found and needed is not None and needed.excludes_zero
        return DecayComparison(
            exponential=decays[0],
            power=decays[1],
            better=decays[closer] if is_better else None,
            leaves_out_free_flows=bool((is_priced != (whole.prior > 0)).any()),
        )

    def _counts(self, design: Design) -> Floats:
        return np.where(design.prior > 0, self.model.flows.counts, 0.0)

    def _interval(self, design: Design, fit: Gravity, index: int) -> Interval | None:
        if design.balanced or not fit.converged:
            return None
        return theta_interval(
            self._counts(design),
            design,
            fit,
            index,
            self.context.level,
            has_sample_size=self.has_sample_size,
            is_square=self.model.flows.is_square,
        )
