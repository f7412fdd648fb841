"""A search over hierarchical log-linear models, and the criteria that rank them."""

import math
from collections.abc import Callable

from relentgui.maths.arrays import Bools, Floats, Progress, no_progress
from relentgui.maths.significance.calibration import Discrepancy
from relentgui.maths.tables import hierarchy, loglinear
from relentgui.maths.tables.hierarchy import Model

MOST_EXHAUSTIVE = 4
"""Up to this many variables, every model is fitted."""


def aic(discrepancy: Discrepancy) -> float:
    """Akaike's criterion, less that of the saturated model: 2nK − 2 df, with the textbook's df."""
    return discrepancy.g2 - 2 * discrepancy.df_nominal


def bic(discrepancy: Discrepancy) -> float:
    """Schwarz's criterion, less that of the saturated model: 2nK − df ln n, with the textbook's df."""
    return discrepancy.g2 - discrepancy.df_nominal * math.log(max(discrepancy.n, 1.0))


def explained_share(discrepancy: Discrepancy, baseline_k: float) -> float:
    """The share of the K of a baseline model that this one removes. It is NaN for a model that fits worse."""
    if not 0 < baseline_k < math.inf or discrepancy.k > baseline_k * (1 + 1e-9):
        return math.nan
    return max(1 - discrepancy.k / baseline_k, 0.0)


def search(
    counts: Floats, included: Bools, *, by_aic: bool = False, progress: Progress = no_progress
) -> dict[Model, Discrepancy]:
    """The models tried whose fit converged, the best first.

    With more than four variables it starts from mutual independence, and adds or drops the best single term for as
    long as that lowers the criterion.
    """
    criterion = aic if by_aic else bic
    scores: dict[Model, float] = {}
    converged: dict[Model, Discrepancy] = {}

    def score(model: Model) -> float:
        if model not in scores:
            share = len(scores) / (len(scores) + 40)
            fit = loglinear.fit(counts, model, included, lambda _: progress(share))
            scores[model] = math.inf
            if fit.converged:
                converged[model] = fit.measure(counts)
                scores[model] = criterion(converged[model])
        return scores[model]

    if counts.ndim <= MOST_EXHAUSTIVE:
        for model in hierarchy.all_models(counts.ndim):
            score(model)
    else:
        _search_stepwise(counts.ndim, score)
    return {model: converged[model] for model in sorted(converged, key=score)}


def _search_stepwise(axes: int, score: Callable[[Model], float]) -> None:
    current = hierarchy.of_order(axes, 1)
    while True:
        larger = [hierarchy.model_of([*current, term]) for term in hierarchy.next_terms(current, axes)]
        smaller = [hierarchy.without(current, term) for term in current if len(term) > 1]
        best = min([current, *larger, *smaller], key=score)
        if best == current:
            return
        current = best
