"""A Dirichlet prior on the probabilities, and the shrinkage of equation (17)."""

import itertools

import numpy as np

from relentgui.analyses.common.one_way import distribution_requirement
from relentgui.analyses.common.significance import NO_SAMPLE_SIZE
from relentgui.analyses.distributions.dirichlet_report import Densities, Estimates, present
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.distributions import dirichlet
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.datasets import Table
from relentgui.model.options import AvailableData, Choice, RealOption, Vector, uniform
from relentgui.model.options.sample_size import SampleSizeOptions
from relentgui.model.selection import OneVariable

_LEAST_PRIOR_COUNT = 1e-9
_MOST_PRIOR_COUNT = 1e15


def _included_labels(table: Table) -> tuple[str, ...]:
    return tuple(itertools.compress(table.cell_labels, table.included.ravel()))


def _categories(available: AvailableData) -> dict[str, str]:
    if not isinstance(available.dataset, Table):
        return {}
    return {label: label for label in _included_labels(available.dataset)}


def _jeffreys(size: int | None) -> str:
    return ",".join(itertools.repeat("0.5", size or 2))


class Options(SampleSizeOptions, prefix="dirichlet"):
    """The prior, and the category whose densities are drawn."""

    alpha = Vector(
        "Prior counts α",
        uniform,
        help="The prior, as imagined counts. Their proportions are the guess, and their sum is its strength.",
        presets={"Flat (1 each)": uniform, "Jeffreys (½ each)": _jeffreys},
    )
    strength = RealOption[float | None](
        "Strength",
        None,
        1e-3,
        1e12,
        help="Rescale the prior counts to this sum: the number of observations that the guess is worth.",
        slider=(0.1, 10_000),
        logarithmic=True,
        blank="their sum",
    )
    category = Choice("Density of", _categories, help="The category whose prior and posterior densities are drawn.")


def compute(table: Table, options: Options, context: Context) -> Estimates:
    """Add the counts to the prior counts, and find each probability's posterior mean and interval."""
    if not table.has_sample_size:
        raise Refusal(f"{NO_SAMPLE_SIZE[table.measure]}, so they cannot be weighed against a prior.")
    assert options.alpha is not None
    alpha = options.alpha[table.included]
    if not ((alpha >= _LEAST_PRIOR_COUNT) & (alpha <= _MOST_PRIOR_COUNT)).all():
        raise Refusal("Each prior count must be above 0: from 10⁻⁹ to 10¹⁵.", "alpha")
    counts = table.counts[table.included]
    labels = _included_labels(table)
    strength = options.strength or float(alpha.sum())
    guess = alpha / alpha.sum()
    posterior = dirichlet.update(guess, strength, counts)
    intervals = dirichlet.credible_intervals(posterior.parameters, context.level)
    category = labels.index(options.category)
    widened = None
    if len(counts) > 2 and not (options.is_given("alpha") or options.is_given("strength")):
        widened = dirichlet.widened(intervals, counts, context.level)
    return Estimates(
        variable=table.axes[0].name,
        labels=labels,
        counts=counts,
        n=table.total,
        data=counts / (table.total or np.nan),
        guess=guess,
        strength=strength,
        posterior=posterior,
        coverage=1 - context.level,
        intervals=intervals,
        intervals_95=dirichlet.credible_intervals(posterior.parameters, 0.05),
        widened=widened,
        category=category,
        densities=_densities(posterior, intervals, category),
    )


def _densities(posterior: dirichlet.Posterior, intervals: dirichlet.Intervals, category: int) -> Densities:
    before = dirichlet.margin(posterior.prior_parameters, category)
    after = dirichlet.margin(posterior.parameters, category)
    places = np.sort(np.concatenate([_bulk(before), _bulk(after)]))
    interval_places = _places_between(intervals.lower[category], intervals.upper[category])
    return Densities(
        beta_parameters=after,
        places=places,
        prior=dirichlet.beta_density(before, places),
        posterior=dirichlet.beta_density(after, places),
        interval_places=interval_places,
        over_interval=dirichlet.beta_density(after, interval_places),
        peak=max(_peak(before), _peak(after)),
    )


def _places_between(low: float, high: float) -> Floats:
    """Evenly spaced probabilities, clear of 0 and 1, where a density may be infinite."""
    return np.clip(np.linspace(low, high, 202)[1:-1], 1e-300, 1 - 1e-15)


def _bulk(beta_parameters: Floats) -> Floats:
    """Places across all but a thousandth of a beta law."""
    intervals = dirichlet.credible_intervals(beta_parameters, 1e-3)
    return _places_between(intervals.lower[0], intervals.upper[0])


def _peak(beta_parameters: Floats) -> float:
    density = dirichlet.beta_density(beta_parameters, _bulk(beta_parameters))
    # A density with a parameter below 1 is unbounded at an end, and must not set the scale.
    if beta_parameters.min() < 1:
        return float(np.quantile(density, 0.9))
    return float(density.max())


ANALYSIS = Analysis(
    title="Dirichlet prior",
    summary="What are the probabilities, given the data and a prior guess?",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=OneVariable,
    requirement=distribution_requirement,
    examples=("three-colours",),
)
