"""A search over hierarchical log-linear models, and the criteria that rank them."""

import math

from relentgui.maths.arrays import Bools, Floats, Progress, no_progress
from relentgui.maths.significance.calibration import Discrepancy
from relentgui.maths.tables import hierarchy, loglinear
from relentgui.maths.tables.hierarchy import Model

MOST_EXHAUSTIVE = 4
"""Up to this many variables, every model is fitted."""


def aic(found: Discrepancy) -> float:
    """Akaike's criterion, less that of the saturated model: 2nK − 2 df, with the textbook's df."""
    return found.g2 - 2 * found.df_nominal


def bic(found: Discrepancy) -> float:
    """Schwarz's criterion, less that of the saturated model: 2nK − df ln n, with the textbook's df."""
    return found.g2 - found.df_nominal * math.log(max(found.n, 1.0))


def search(
    counts: Floats, included: Bools, by_aic: bool = False, progress: Progress = no_progress
) -> dict[Model, Discrepancy]:
    """The models tried whose fit converged, the best first.

    With more than four variables it starts from mutual independence, and adds or drops the best single term for as
    long as that lowers the criterion.
    """
    criterion, axes = aic if by_aic else bic, counts.ndim
    tried: dict[Model, Discrepancy | None] = {}

    def score(model: Model) -> float:
        if model not in tried:
            share = len(tried) / (len(tried) + 40)
            fit = loglinear.fit(counts, model, included, lambda _: progress(share))
            tried[model] = fit.measure(counts) if fit.converged else None
        return criterion(found) if (found := tried[model]) else math.inf

    if axes <= MOST_EXHAUSTIVE:
        for model in hierarchy.all_models(axes):
            score(model)
    else:
        current, best = None, hierarchy.of_order(axes, 1)
        while best != current:
            current = best
            larger = [hierarchy.model_of([*current, term]) for term in hierarchy.next_terms(current, axes)]
            smaller = [hierarchy.without(current, term) for term in current if len(term) > 1]
            best = min([current, *larger, *smaller], key=score)
    return {model: found for model in sorted(tried, key=score) if (found := tried[model])}
