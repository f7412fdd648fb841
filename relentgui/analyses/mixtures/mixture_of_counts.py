"""A one-way table as a mixture of fixed components, by EM (Bavaud 2009, section 5.4.2)."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from relentgui.analyses.common.significance import run_test
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.mixtures.inference import WeightEstimates, estimate_weights, significance_test
from relentgui.maths.mixtures.mixture import Mixture, fit_mixture
from relentgui.maths.significance.decision import Decision
from relentgui.model.analysis import Context
from relentgui.model.data.datasets import Table


@dataclass(frozen=True, eq=False)
class CountsResult:
    """The best mixture of the components, and its test. `parts` (c, m) is each component's part of `fitted` (m,)."""

    table: Table
    fit: Mixture
    estimates: WeightEstimates
    fitted: Floats
    parts: Floats
    decision: Decision


@dataclass(frozen=True)
class Refutation:
    """A category that was seen, and that every component forbids."""

    category: str


def compute(
    table: Table, components: Floats, context: Context, *, seed: int, show_draws: bool
) -> CountsResult | Refutation:
    """Fit the weights of the components (c, m), and test the fit."""
    counts = table.counts
    observed = counts / table.total
    components = _on_included(components, table)
    fit = fit_mixture(observed, components, progress=context.progress)
    if math.isinf(fit.k):
        is_forbidden = (counts > 0) & ~components.any(axis=0)
        return Refutation(table.axes[0].labels[np.argmax(is_forbidden)])

    sampled_counts = counts if table.has_sample_size else None
    estimates = estimate_weights(observed, components, fit.weights, sampled_counts)
    fit = replace(fit, weights=estimates.weights, fitted=estimates.weights @ components)
    fitted = table.total * fit.fitted
    parts = table.total * fit.weights[:, None] * components
    result_with = partial(CountsResult, table, fit, estimates, fitted, parts)
    test = significance_test(counts, components, fit, estimates)
    return run_test(table, test, result_with, context, seed=seed, show_draws=show_draws)


def _on_included(components: Floats, table: Table) -> Floats:
    """The components, given that an observation is not in an excluded category."""
    components = np.where(table.included, components, 0.0)
    totals = components.sum(axis=1)
    if not totals.all():
        raise Refusal(f"Component {totals.argmin() + 1} allows only categories that are excluded.", "component")
    return components / totals[:, None]
