"""Goodness of fit against another sample: the test that both come from one population, and its report."""

import math
from dataclasses import dataclass, replace

import numpy as np

from relentgui.analyses.common import decision_blocks, estimate_blocks
from relentgui.analyses.common.one_way import aligned_counts, model_points
from relentgui.analyses.common.significance import run_test
from relentgui.analyses.tables.independence import estimate_information
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import relative_entropy
from relentgui.maths.information.estimates import Estimate, relative_entropy_estimate
from relentgui.maths.significance.decision import Decision
from relentgui.maths.tables import independence
from relentgui.model.analysis import Context
from relentgui.model.data.datasets import Axis, Table, free_name
from relentgui.model.numbers import Unit, nats
from relentgui.model.report.blocks import Column, Formula, Grid, Offer, Report, Value, Values
from relentgui.model.report.plots import Bars, Plot, Scale


@dataclass(frozen=True, eq=False, kw_only=True)
class TwoSamples:
    """Two samples as the rows of `both`, with their `shares` and `fitted` counts (2, m).

    `k` is K of the first from the second. `information` is that between the sample and the category, which is tested.
    """

    both: Table
    shares: Floats
    fitted: Floats
    decision: Decision
    k: float
    k_estimate: Estimate | None
    information: Estimate | None


def are_samples(table: Table, other: Table) -> bool:
    """Whether the table can be tested, and the other one has a sampling error of its own."""
    return table.has_sample_size and (other.has_sample_size or other.measure == "clustered")


def compute(table: Table, other: Table, context: Context, *, seed: int, show_draws: bool) -> TwoSamples:
    """Test that the category is independent of the sample, given both margins."""
    if other.measure == "clustered":
        raise Refusal(f"{other.name} was sampled in clusters, which this test cannot allow for.", "other")
    both = _stacked(table, other)
    counts = both.counts
    shares = counts / counts.sum(axis=1, keepdims=True)

    def result_with(decision: Decision) -> TwoSamples:
        estimate = relative_entropy_estimate(counts[0], shares[1], context.level, model_size=float(counts[1].sum()))
        if estimate is not None and not decision.rejected:
            estimate = estimate.reaching_zero()
        return TwoSamples(
            both=both,
            shares=shares,
            fitted=independence.fit(counts),
            decision=decision,
            k=relative_entropy(shares[0], shares[1]),
            k_estimate=estimate,
            information=estimate_information(counts, decision),
        )

    return run_test(both, independence.procedure(counts), result_with, context, seed=seed, show_draws=show_draws)


def _stacked(table: Table, other: Table) -> Table:
    labels, counts, other_counts = aligned_counts(table, other)
    variable = table.axes[0].name
    names = (table.name, free_name(other.name, {table.name}))
    return Table(
        name=f"{names[0]} and {names[1]}",
        axes=(Axis(f"Sample of {variable}", names), Axis(variable, labels)),
        values=np.stack([counts, other_counts]),
        are_frequencies=True,
    )


def present(result: TwoSamples) -> Report:
    """The report of whether two samples differ, and by how much."""
    decision = result.decision
    first, second = result.both.axes[0].labels
    pooling = Formula(
        r"E_{sj} = n_s\,\dfrac{O_{1j} + O_{2j}}{n_1 + n_2}",
        "Both are samples, so each is compared with the shares of the two together.",
    )
    df = f"{result.shares.shape[1]} - 1"
    blocks = (
        decision_blocks.verdict(
            decision,
            rejected=f"The shares of {first} differ from those of {second}",
            kept=f"{first} and {second} could be samples of one population",
        ),
        _figures(result),
        *decision_blocks.notes(decision),
        _shares_plot(result),
        *decision_blocks.plots(decision),
        _shares_grid(result),
        Offer("Put both in one table", result.both),
        decision_blocks.working(decision, result.both.counts, result.fitted, pooling, df=df),
    )
    values = decision_blocks.values(decision)
    values |= {"k": result.k, "fitted": result.fitted[0], "information": decision.statistic.k}
    values |= estimate_blocks.values("k", result.k_estimate)
    values |= estimate_blocks.values("information", result.information)
    return Report(blocks, values)


def _figures(result: TwoSamples) -> Values:
    """K(f‖g) leads, unless a category that the second sample happens to lack makes it infinite."""
    statistic, df, p, tested, *others = decision_blocks.figures(result.decision).items
    meaning = "The mutual information of the sample and the category. It is the K of 2nK, with n that of both samples."
    information = [replace(tested, label="Information", help=meaning, term="mutual_information")]
    information[:0] = estimate_blocks.figures("Information", result.information)
    k = Value("K(f‖g)", nats(result.k), "Of the first sample from the second.", term="relative_entropy")
    between = [*estimate_blocks.figures("K(f‖g)", result.k_estimate), k]
    if math.isinf(result.k):
        return Values((statistic, df, p, *information, *between, *others))
    return Values((statistic, df, p, *between, *information, *others))


def _shares_plot(result: TwoSamples) -> Plot:
    samples, categories = result.both.axes
    places = np.arange(len(categories.labels))
    marks = (Bars(places, result.shares[0], label=samples.labels[0]), model_points(result.shares[1], samples.labels[1]))
    return Plot("The two samples", Scale(categories.name, categories=categories.labels), Scale("Share"), marks)


def _shares_grid(result: TwoSamples) -> Grid:
    samples, categories = result.both.axes
    first, second = samples.labels
    columns = (
        Column(categories.name, categories.labels),
        Column(f"Share in {first}", result.shares[0], Unit.SHARE),
        Column(f"Share in {second}", result.shares[1], Unit.SHARE),
        Column(f"Count in {first}", result.both.counts[0], Unit.COUNT, term="observed"),
        Column(f"Count in {second}", result.both.counts[1], Unit.COUNT, term="observed"),
    )
    return Grid("Shares and counts", columns)
