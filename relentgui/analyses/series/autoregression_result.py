"""What the autoregression analysis computes."""

from dataclasses import dataclass

from relentgui.analyses.series.spacing import Spaced
from relentgui.maths.arrays import Floats
from relentgui.maths.information.estimates import Estimate
from relentgui.maths.series.autoregression import Process, Whiteness
from relentgui.maths.series.baseline import Baseline
from relentgui.maths.series.cycles import Cycle
from relentgui.maths.series.forecast import Forecast
from relentgui.maths.series.spectrum import Peak


def last_lag(order: int) -> int:
    """How far the autocovariances of a process of this order are extended."""
    return order + min(max(12, 2 * order), 30)


@dataclass(frozen=True, eq=False, kw_only=True)
class ResidualCheck:
    """The test of the residuals at `level`. An autocorrelation of white noise seldom passes `bound`."""

    test: Whiteness
    level: float
    bound: float
    is_rejected: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class SeriesFit:
    """How a process was fitted to a series.

    baseline: the mean, trend and season, about which the process varies.
    cycle: what the test of the periodogram found, besides any season.
    criterion: what chose the order, or None if it was given.
    scores: each criterion at each order, above its least value.
    stopped_early: the series is predicted exactly at an order that was to be tried.
    """

    dataset_name: str
    column: str
    data: Spaced
    mean: float
    baseline: Baseline
    is_baseline_given: bool
    cycle: Cycle | None
    forecast: Forecast
    entropy_rate: Estimate
    method: str
    criterion: str | None
    scores: dict[str, Floats]
    stopped_early: bool
    periodogram: tuple[Floats, Floats]
    residuals: ResidualCheck | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Autoregression:
    """A process of maximum entropy rate, beside a rival that is one order higher.

    deepest: the process of the highest order that was tried.
    given: the autocovariances of the sample, or those that were typed.
    cycle_frequency: that of the cycle to name, in cycles a step.
    path: values simulated from the process, on the clock of the data.
    fit: None for typed autocovariances.
    """

    process: Process
    deepest: Process
    rival_partial: float
    given: Floats
    peaks: list[Peak]
    cycle_frequency: float | None
    path: Spaced
    fit: SeriesFit | None

    @property
    def rival(self) -> Process:
        """The process that has the same autocovariances up to lag p, and then `rival_partial`."""
        return self.process.followed_by(self.rival_partial)

    @property
    def time_unit(self) -> str:
        """The unit of periods."""
        return self.path.unit

    @property
    def cycle_period(self) -> float | None:
        """The length of the cycle, in `time_unit`."""
        return self.path.step / self.cycle_frequency if self.cycle_frequency else None

    @property
    def season_period(self) -> float | None:
        """The length of the season, in `time_unit`."""
        season = self.fit.baseline.terms.season if self.fit else None
        return self.path.step * season.length if season else None

    def period(self, peak: Peak) -> float:
        """The length of a peak's cycle, in `time_unit`."""
        return self.path.step / peak.frequency


def exact_prediction(data: Spaced, deepest: Process) -> str:
    """The sentence that says why no order above that of `deepest` can be fitted."""
    return f"{data.subject} is predicted exactly at order {deepest.order + 1}, where its entropy rate is −∞."
