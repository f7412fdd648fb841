"""The test of a single hypothesis, equation (6) of Bavaud (2009)."""

import math

import numpy as np
import scipy

from relentgui.maths import calibration
from relentgui.maths.arrays import Floats, Progress, silent
from relentgui.maths.calibration import Calibration, Discrepancy
from relentgui.maths.divergence import relative_entropy_terms


def measure(counts: Floats, model: Floats) -> Discrepancy:
    """Counts (m,) against a distribution (m,). A category that the model forbids takes no degree of freedom."""
    return calibration.discrepancy(counts, counts.sum() * model, int((model > 0).sum()) - 1, len(model) - 1)


def calibrate(counts: Floats, model: Floats, rng: np.random.Generator, progress: Progress = silent) -> Calibration:
    """The p of whole counts under the multinomial law of the model."""
    found = measure(counts, model)
    if math.isinf(found.g2):
        return Calibration("exact", -math.inf)
    n, possible = round(found.n), model[model > 0]
    if _can_enumerate(n, len(possible)):
        return calibration.by_enumeration(found.g2, *enumerate_null(n, possible))
    williams = 1 + (float((1 / np.maximum(possible, 1e-200)).sum()) - 1) / (6 * n * found.df)
    if not calibration.is_sparse(williams, found.df):
        return calibration.by_chi_square(found)
    return calibration.by_simulation(found.g2, lambda size: draw_null(n, possible, size, rng), len(possible), progress)


def _can_enumerate(n: int, categories: int) -> bool:
    log_outcomes = math.lgamma(n + categories) - math.lgamma(n + 1) - math.lgamma(categories)
    # Enumeration passes over the outcomes once a category, so many categories lower the limit.
    return log_outcomes + math.log(max(1, categories / 20)) <= math.log(calibration.MOST_OUTCOMES)


def enumerate_null(n: int, model: Floats) -> tuple[Floats, Floats]:
    """2nK and the log probability (up to a constant) of every way to share n among categories with model > 0."""
    left, statistic, log_probability = np.array([n]), np.zeros(1), np.zeros(1)
    for index, share in enumerate(model):
        if index == len(model) - 1:
            parent, taken = np.arange(len(left)), left
        else:
            parent = np.repeat(np.arange(len(left)), left + 1)
            taken = np.arange(len(parent)) - (np.cumsum(left + 1) - left - 1)[parent]
        statistic = statistic[parent] + 2 * relative_entropy_terms(taken, n * share)
        log_probability = log_probability[parent] + taken * math.log(share) - scipy.special.gammaln(taken + 1)
        left = left[parent] - taken
    return np.maximum(statistic, 0), log_probability


def draw_null(n: int, model: Floats, size: int, rng: np.random.Generator) -> Floats:
    """2nK of `size` samples of n drawn from the model."""
    samples = rng.multinomial(n, model / model.sum(), size=size)
    statistics: Floats = 2 * relative_entropy_terms(samples, n * model).sum(axis=1)
    return statistics
