"""Two distributions side by side: their entropies and divergences, section 2."""

import math

from relentgui.analyses.common.one_way import (
    aligned_counts,
    distribution_requirement,
    groups_option,
    number_groups,
    on_included,
    other_option,
)
from relentgui.analyses.common.significance import require_counts
from relentgui.analyses.distributions.compare_report import Comparison, Divergence, Merging, present
from relentgui.maths.arrays import Floats
from relentgui.maths.distributions.goodness_of_fit import sum_by
from relentgui.maths.information.chernoff import chernoff
from relentgui.maths.information.divergence import (
    entropy,
    pearson,
    relative_entropy,
    relative_entropy_terms,
    symmetrised,
)
from relentgui.maths.information.estimates import entropy_estimate, relative_entropy_estimate
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.datasets import Table
from relentgui.model.options import Choice, Switch, model_option
from relentgui.model.options.sample_size import SampleSizeOptions
from relentgui.model.selection import OneVariable


class Options(SampleSizeOptions, prefix="compare"):
    """The model, and the groups into which categories may be merged."""

    against = Choice("Compare with", {"model": "The model below", "dataset": "Another dataset"}, help="The model g.")
    model = model_option(when={"against": ("model",)})
    other = other_option(when={"against": ("dataset",)})
    merge = Switch("Merge categories", help="Coarse-grain both distributions, and see how much of K is lost.")
    groups = groups_option(when={"merge": (True,)})


def compute(table: Table, options: Options, context: Context) -> Comparison:
    """Measure the data against the model, in both directions and symmetrically."""
    require_counts(table)
    model_size = math.inf
    if options.against == "dataset":
        labels, counts, other_counts = aligned_counts(table, options.other)
        model = other_counts / other_counts.sum()
        if options.other is not None and options.other.has_sample_size:
            model_size = options.other.total
    else:
        labels = table.cell_labels
        counts = table.counts
        model = on_included(options.model, table, "model")
    data = counts / table.total
    merging = None
    if options.merge and options.groups:
        # A category that only the other dataset has is a group of its own.
        merging = _merging(data, model, (*options.groups, *labels[len(options.groups) :]))

    entropy_interval = None
    k_interval = None
    if table.has_sample_size:
        entropy_interval = entropy_estimate(counts, context.level, categories=len(counts))
        k_interval = relative_entropy_estimate(counts, model, context.level, model_size=model_size)

    mean_of_both, total_from_middle = symmetrised(data, model)
    middle = (data + model) / 2
    chernoff_point = chernoff(data, model)
    return Comparison(
        variable=table.axes[0].name,
        labels=labels,
        data=data,
        model=model,
        n=table.total if table.has_sample_size else None,
        entropy=entropy(data),
        entropy_estimate=entropy_interval,
        k_estimate=k_interval,
        model_entropy=entropy(model),
        forward=_divergence(data, model),
        reverse=_divergence(model, data),
        mean_of_both=mean_of_both,
        data_from_middle=relative_entropy(data, middle),
        model_from_middle=relative_entropy(model, middle),
        total_from_middle=total_from_middle,
        chernoff_information=chernoff_point.information,
        chernoff_mu=chernoff_point.mu,
        pearson_per_case=pearson(data, model),
        merging=merging,
    )


def _divergence(observed: Floats, model: Floats) -> Divergence:
    return Divergence(relative_entropy(observed, model), relative_entropy_terms(observed, model))


def _merging(data: Floats, model: Floats, groups: tuple[str, ...]) -> Merging:
    names, numbers = number_groups(groups)
    merged_data = sum_by(numbers, data)
    merged_model = sum_by(numbers, model)
    return Merging(names, merged_data, merged_model, _divergence(merged_data, merged_model), entropy(merged_data))


ANALYSIS = Analysis(
    title="Compare with a model",
    summary="How far are the data from a model? Entropy, relative entropy and their kin.",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=OneVariable,
    requirement=distribution_requirement,
    typed="observed",
    examples=("mendel",),
)
