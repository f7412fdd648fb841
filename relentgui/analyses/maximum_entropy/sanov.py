"""Sanov's theorem, equation (18): the exact probability of a large deviation beside exp(−nK)."""

import math

import numpy as np

from relentgui.analyses.maximum_entropy.inputs import equal_weights, format_target, one_way_requirement, refusals_beside
from relentgui.analyses.maximum_entropy.sanov_report import Decline, Event, SanovResult, present
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, Progress, subprogress
from relentgui.maths.distributions.large_deviations import upper_tail
from relentgui.maths.maximum_entropy.projection import Infeasible, Projection, project
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.datasets import Table
from relentgui.model.options import IntegerOption, RealOption, model_option, seed_option
from relentgui.model.options.features import (
    MOST_MAGNITUDE,
    SPELLINGS,
    Suggested,
    feature_values,
    is_list,
    numbered,
    quantity,
)
from relentgui.model.options.sample_size import SampleSizeOptions
from relentgui.model.selection import OneVariable

MOST_DRAWS = 10**9
_USUAL_DRAWS = 100


class Options(SampleSizeOptions, prefix="sanov"):
    """The model, the number of draws, and the event whose probability is wanted."""

    n = IntegerOption[int | None](
        "n",
        None,
        1,
        MOST_DRAWS,
        slider=(1, 10_000),
        logarithmic=True,
        help="The number of draws: the table’s, or 100.",
        term="sample_size",
    )
    feature = Suggested(
        "Feature",
        help=f"What is averaged: {SPELLINGS}. With no table x is 0 or 1 for a coin, else 1, 2, 3…",
        term="feature",
    )
    at_least = RealOption[float | None](
        "At least",
        None,
        -MOST_MAGNITUDE,
        MOST_MAGNITUDE,
        help="The threshold of the mean. Left blank, the figures illustrate the theorem at the data’s own mean.",
    )
    at_most = RealOption[float | None](
        "Or at most",
        None,
        -MOST_MAGNITUDE,
        MOST_MAGNITUDE,
        blank="",
        help="For the lower tail, in place of “At least”.",
    )
    model = model_option(
        presets={"Fair": lambda size: equal_weights(size or 2), "Fair die": lambda size: equal_weights(size or 6)}
    )
    seed = seed_option()


def compute(table: Table | None, options: Options, context: Context) -> SanovResult:
    """The probability of the event at sample sizes up to n, and the projection that gives its rate."""
    model = _model(table, options)
    first_value = 0 if len(model) == 2 else 1
    labels = table.cell_labels if table else numbered(len(model), first_value)
    data = table.counts / table.total if table and table.total else None
    with refusals_beside("feature"):
        feature = feature_values(options.feature, labels)
    event = _event(options, model, feature, data)
    projection = _project(model, event)
    has_sample_size = table is not None and table.total >= 1 and table.has_sample_size
    cases = round(table.total) if table and has_sample_size else _USUAL_DRAWS
    n = options.n or min(cases, MOST_DRAWS)
    rng = np.random.default_rng(options.seed)
    return SanovResult(
        axis=table.axes[0].name if table else "x",
        labels=labels,
        model=model,
        model_mean=float(model @ feature),
        data=data,
        event=event,
        is_coin=table is None and feature.tolist() == [0, 1] and not is_list(options.feature),
        lacks_threshold=data is not None and options.at_least is None and options.at_most is None,
        n=n,
        is_n_capped=not options.n and cases > n,
        projection=projection,
        decline=_decline(model, event, projection.k, _sample_sizes(n, len(model)), rng, context.progress),
    )


def _model(table: Table | None, options: Options) -> Floats:
    assert options.model is not None
    model = np.where(table.included, options.model, 0.0) if table else options.model
    if not model.any():
        raise Refusal("The model allows only categories that are excluded.", "model")
    return model / model.sum()


def _event(options: Options, model: Floats, feature: Floats, data: Floats | None) -> Event:
    name = quantity(options.feature)
    if options.at_least is not None and options.at_most is not None:
        raise Refusal("Give “At least” or “At most”, and leave the other blank.", "at_most")
    if options.at_least is not None:
        return Event(name, feature, options.at_least, is_upper=True)
    if options.at_most is not None:
        return Event(name, feature, options.at_most, is_upper=False)
    if data is None:
        halfway = float(model @ feature + feature[model > 0].max()) / 2
        return Event(name, feature, halfway, is_upper=True)
    mean = float(data @ feature)
    return Event(name, feature, mean, is_upper=mean >= float(model @ feature))


def _project(model: Floats, event: Event) -> Projection:
    try:
        return project(model, event.feature, event.threshold, [">=" if event.is_upper else "<="])
    except Infeasible as fault:
        raise Refusal(
            f"Under the model the {event.quantity} lies from {format_target(fault.low)} "
            f"to {format_target(fault.high)}, so it cannot reach {format_target(event.threshold)}.",
            "at_least" if event.is_upper else "at_most",
        ) from None


def _sample_sizes(n: int, categories: int) -> Ints:
    """The sample sizes of the curves, ending on n. They are fewer where each is slow."""
    if categories > 50:
        count = 8
    elif n > 100_000:
        count = 12
    elif n > 100:
        count = 40
    else:
        count = 100
    return np.unique(np.ceil(np.linspace(0, n, 1 + count)[1:] - 1e-6).astype(np.int64))


def _decline(
    model: Floats, event: Event, rate: float, sizes: Ints, rng: np.random.Generator, progress: Progress
) -> Decline:
    sign = 1 if event.is_upper else -1
    tails = []
    for index, size in enumerate(sizes.tolist()):
        progress(index / len(sizes))
        step = subprogress(progress, index, len(sizes))
        tails.append(upper_tail(model, sign * event.feature, sign * event.threshold, size, rng, step))
    logs = np.array([tail.log_p for tail in tails])
    return Decline(
        sizes=sizes,
        log10_probabilities=logs / math.log(10),
        log10_bounds=-sizes * rate / math.log(10) + 0.0,
        rates=-logs / sizes + 0.0,
        methods=tuple(tail.method for tail in tails),
        relative_error=tails[-1].error,
    )


ANALYSIS = Analysis(
    title="Sanov’s theorem",
    summary="How unlikely is a mean this far out? The exact probability beside exp(−nK).",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=OneVariable,
    relevance_to_cases=Relevance.LOW,
    requirement=one_way_requirement,
    standalone=True,
    quick=False,
)
