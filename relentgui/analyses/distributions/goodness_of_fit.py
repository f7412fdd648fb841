"""Fisher's test of a single hypothesis, equation (6), and the test of a family, equations (7) and (8)."""

import itertools
from functools import partial

import numpy as np

from relentgui.analyses.common import decision_blocks
from relentgui.analyses.common.one_way import groups_option, model_points, needs_one_way, on_included, other_option
from relentgui.analyses.common.significance import require_counts, run_test, simulate_option
from relentgui.analyses.distributions import fit_hypotheses
from relentgui.analyses.distributions.fit_hypotheses import MOST_VALUE, Hypothesis
from relentgui.maths.information.divergence import deviance_residuals, pearson_residuals
from relentgui.maths.significance.decision import Decision
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Unit
from relentgui.model.options import Choice, IntegerOption, OptionSet, Vector, model_option, seed_option
from relentgui.model.report.blocks import Column, Grid, Report
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Line, Plot, Rule, Scale

FAMILIES = {
    "model": "The model below",
    "uniform": "Equal shares",
    "dataset": "Another dataset",
    "groups": "Shares of groups",
    "binomial": "A binomial law",
    "poisson": "A Poisson law",
}


class Options(OptionSet, prefix="goodness-of-fit"):
    family = Choice("Test against", FAMILIES, help="One distribution, or a family that is fitted to the data.")
    groups = groups_option(when={"family": ("groups",)})
    shares = Vector(
        "Shares of the groups",
        help="One probability a group, in their order of first appearance. Left blank, the model is summed over each.",
        free=True,
        distribution=True,
        when={"family": ("groups",)},
    )
    model = model_option(when={"family": ("model", "groups")})
    other = other_option(when={"family": ("dataset",)})
    trials = IntegerOption[int | None](
        "Trials",
        None,
        1,
        MOST_VALUE,
        help="The number of trials behind each count.",
        blank="the largest value",
        when={"family": ("binomial",)},
    )
    start = IntegerOption[int | None](
        "First value",
        None,
        0,
        MOST_VALUE,
        help="Number the categories in order from this value, whatever their labels.",
        blank="from the labels",
        when={"family": ("binomial", "poisson")},
    )
    simulate = simulate_option()
    seed = seed_option()


def _hypothesis(table: Table, options: Options) -> Hypothesis:
    if options.family in ("binomial", "poisson"):
        return fit_hypotheses.counting(table, options.family == "binomial", options.trials, options.start)
    if options.family == "dataset":
        return fit_hypotheses.borrowed(table, options.other)
    model, kept = on_included(options.model, table, "model"), table.included
    if options.family == "groups":
        assert options.groups is not None
        return fit_hypotheses.grouped(table, options.groups, model, options.shares)
    name = "equal shares" if np.ptp(model[kept]) == 0 else "the model"
    return fit_hypotheses.simple(
        name, tuple(itertools.compress(table.cell_labels, kept)), table.counts[kept], model[kept]
    )


def run(table: Table, options: Options, context: Context) -> Report:
    require_counts(table)
    hypothesis = _hypothesis(table, options)
    report = partial(_report, hypothesis, table.axes[0].name)
    return run_test(table, hypothesis.procedure, report, context, seed=options.seed, show_draws=options.simulate)


def _report(hypothesis: Hypothesis, variable: str, outcome: Decision) -> Report:
    counts, fitted, labels = hypothesis.counts, hypothesis.fitted, hypothesis.labels
    rejected = f"The counts do not fit {hypothesis.name}"
    if (forbidden := (counts > 0) & (fitted == 0)).any():
        rejected = f"The model is refuted: it forbids “{labels[np.argmax(forbidden)]}”, which was seen"
    places, scale, roots = np.arange(len(counts)), Scale(variable, categories=labels), np.sqrt(fitted)
    hanging = (
        Bars(places, roots, y_base=roots - np.sqrt(counts), label="Observed, hung from the fit", opacity=0.75),
        Rule(y=0.0, dash="solid", ink=Ink.TEXT),
        Line(places, roots, ink=Ink.MODEL),
        model_points(roots, "Fitted"),
    )
    columns = (
        Column(variable, labels),
        Column("Observed", counts, Unit.COUNT),
        Column("Fitted", fitted, Unit.COUNT),
        Column("Data f", counts / counts.sum()),
        Column("Model g", fitted / counts.sum()),
        Column("Pearson residual", pearson_residuals(counts, fitted), Unit.STATISTIC),
        Column("Deviance residual", deviance_residuals(counts, fitted), Unit.STATISTIC),
    )
    blocks = (
        decision_blocks.verdict(outcome, rejected=rejected, kept=f"The counts are compatible with {hypothesis.name}"),
        decision_blocks.figures(outcome, *hypothesis.figures),
        *decision_blocks.notes(outcome),
        *hypothesis.notes,
        Plot(
            "Data and model",
            scale,
            Scale("Count"),
            (Bars(places, counts, label="Observed"), model_points(fitted, "Model")),
        ),
        *decision_blocks.plots(outcome),
        Plot("Rootogram: a bar that fits ends on the zero line", scale, Scale("√count"), hanging),
        Grid("Observed and fitted", columns),
        *hypothesis.grids,
        decision_blocks.working(outcome, counts, fitted, *hypothesis.steps, df=hypothesis.df),
    )
    return Report(blocks, decision_blocks.values(outcome) | {"fitted": fitted} | hypothesis.values)


ANALYSIS = Analysis(
    title="Goodness of fit",
    summary="Could these counts come from this model? Fisher’s test of a single hypothesis.",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Table,
    requirement=needs_one_way,
    examples=("mendel",),
)
