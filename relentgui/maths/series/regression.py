"""Regression whose errors are an autoregression, and the caution that a short series calls for."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats
from relentgui.maths.series import autoregression
from relentgui.maths.series.autoregression import Process

_LEAST_PULL = 1e-6
"""The pull toward the mean of a process that stands for a random walk."""

_SLOPE_CAUTION = 3.5
"""Steps that are a random walk seem to be pulled to their mean by up to this many standard errors."""

_LEAST_STEPS = 7


def usual_highest_order(count: int) -> int:
    """The highest order worth trying on this many values: 10 log₁₀ n as in R, but at most n/2."""
    return min(int(10 * math.log10(count)), count // 2)


def least_squares(design: Floats, values: Floats) -> tuple[Floats, Floats]:
    """The coefficients of the columns of `design` (n, q), and the residuals."""
    coefficients = np.linalg.lstsq(design.T @ design, design.T @ values, rcond=None)[0]
    return coefficients, values - design @ coefficients


def error_process(residuals: Floats) -> Process:
    """Burg's fit at the order, from 1 to n/5, that BIC prefers."""
    count = len(residuals)
    deepest = autoregression.burg(residuals, max(1, min(usual_highest_order(count), count // 5)))
    order = int(autoregression.criterion(deepest, count, math.log(count)).argmin())
    return deepest.of_order(max(1, order))


def pull_to_mean(process: Process) -> float:
    """1 − Σφ, which is 0 for a random walk and 1 for white noise."""
    return float(np.prod(1 - process.partials))


def pull_error(process: Process, count: int) -> float:
    """The standard error of `pull_to_mean` in a fit to `count` values, by the formula of Gohberg and Semencul."""
    polynomial = np.append(1.0, -process.phi)
    forward = np.cumsum(polynomial[:-1])
    backward = np.cumsum(polynomial[:0:-1])
    return math.sqrt(max(0.0, float(forward @ forward - backward @ backward)) / count)


def slope_may_wander(residuals: Floats) -> bool:
    """Whether the steps of a series may be a random walk. It is then so smooth that chance passes for a trend."""
    steps = np.diff(residuals)
    if len(steps) < _LEAST_STEPS or is_rounding(steps, residuals):
        return False
    process = error_process(steps - steps.mean())
    return pull_to_mean(process) < _SLOPE_CAUTION * pull_error(process, len(steps))


def more_persistent(process: Process, count: int, errors: float, errors_of_steps: float = 0.0) -> Process:
    """The process with its pull to the mean lowered by this many standard errors, and no further than a random walk.

    A sample always looks less persistent than the process behind it, and more so once a trend is taken out.
    If it may be a random walk, its steps are in turn made `errors_of_steps` standard errors more persistent.
    """
    if not process.order:
        return process
    kept = max(_LEAST_PULL, 1 - errors * pull_error(process, count) / pull_to_mean(process))
    first = 1 - max(1e-12, (1 - process.partials[0]) * kept)
    if kept > _LEAST_PULL:
        return Process(process.variance, np.append(first, process.partials[1:]))
    steps = _process_of_steps(process)
    if errors_of_steps:
        steps = more_persistent(steps, count, errors_of_steps)
    # Where κ₁ is 1, the further partial autocorrelations are those of the steps, with the other sign.
    return Process(process.variance, np.append(first, -steps.partials))


def _process_of_steps(process: Process) -> Process:
    """The autoregression, one order lower, that fits the differences of a process."""
    gamma = process.autocovariances(process.order)
    of_steps = -np.diff(np.append(gamma[1], gamma), 2)
    return autoregression.yule_walker(of_steps)


def whitened(process: Process, values: Floats) -> Floats:
    """The n errors of prediction, of which the first p are scaled down to have the variance σ² of the others."""
    first = [
        process.of_order(time).residuals(values[: time + 1])[0] * math.sqrt(process.sigma2 / process.sigma2s[time])
        for time in range(process.order)
    ]
    return np.concatenate([first, process.residuals(values)])


def whitened_design(process: Process, design: Floats) -> Floats:
    """Each column of a design, whitened."""
    return np.column_stack([whitened(process, column) for column in design.T])


def log10_f_tail(ratio: float, df: float, df_error: float) -> float:
    """log10 P(F ≥ ratio), and no less than −300."""
    return math.log10(max(1e-300, float(scipy.special.fdtrc(df, df_error, max(0.0, ratio)))))


@dataclass(frozen=True, eq=False)
class Regression:
    """Values on the columns of a design, with the autoregression that their residuals follow."""

    values: Floats
    design: Floats
    errors: Process

    @property
    def bic(self) -> float:
        """n ln σ² + ln n for each coefficient."""
        count, width = self.design.shape
        return count * math.log(self.errors.sigma2) + (width + self.errors.order) * math.log(count)

    def log10_p_of_last(self, tested: int, caution: float) -> float:
        """The F test that the last columns add nothing, with errors `caution` standard errors more persistent."""
        count, width = self.design.shape
        process = more_persistent(self.errors, count, caution)
        design = whitened_design(process, self.design)
        design /= np.linalg.norm(design, axis=0)
        values = whitened(process, self.values)
        with_them = float(np.square(least_squares(design, values)[1]).sum())
        without = float(np.square(least_squares(design[:, :-tested], values)[1]).sum())
        df_error = count - width - process.order
        if df_error < 1 or not with_them:
            return 0.0
        return log10_f_tail((without - with_them) / tested / (with_them / df_error), tested, df_error)


def regress(design: Floats, values: Floats) -> Regression:
    """The regression, with the order of its errors chosen by BIC."""
    residuals = least_squares(design, values)[1]
    if is_rounding(residuals, values):
        return Regression(values, design, Process(1e-24 * float(values.var()), np.empty(0)))
    return Regression(values, design, error_process(residuals))


def is_rounding(residuals: Floats, values: Floats) -> bool:
    """Whether nothing is left of the values but the error of floating point."""
    return bool(residuals.std() <= 1e-9 * values.std())
