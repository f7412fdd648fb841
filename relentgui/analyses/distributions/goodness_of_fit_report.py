"""The result of a test of goodness of fit, and its report."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common import decision_blocks, estimate_blocks
from relentgui.analyses.common.one_way import model_points
from relentgui.analyses.distributions.fit_hypotheses import Hypothesis
from relentgui.analyses.distributions.hypothesis_wording import wording_of
from relentgui.maths.arrays import Floats
from relentgui.maths.information.estimates import Estimate
from relentgui.maths.significance.decision import Decision
from relentgui.model.numbers import Unit
from relentgui.model.report.blocks import Column, Grid, Report, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Line, Plot, Rule, Scale


@dataclass(frozen=True, eq=False)
class GoodnessOfFit:
    """A fitted hypothesis about one variable, its residuals, and the decision of its test."""

    variable: str
    hypothesis: Hypothesis
    pearson_residuals: Floats
    deviance_residuals: Floats
    decision: Decision
    k_estimate: Estimate | None


def present(result: GoodnessOfFit) -> Report:
    """The report of whether the counts fit, and of where they do not."""
    hypothesis = result.hypothesis
    decision = result.decision
    wording = wording_of(hypothesis)
    blocks = (
        _verdict(result, wording.name),
        decision_blocks.figures(decision, *estimate_blocks.figures("K", result.k_estimate), *wording.figures),
        *decision_blocks.notes(decision),
        *wording.notes,
        _counts_plot(result),
        *decision_blocks.plots(decision),
        _rootogram(result),
        _fitted_grid(result),
        *wording.grids,
        decision_blocks.working(decision, hypothesis.counts, hypothesis.fitted, *wording.steps, df=wording.df),
    )
    values = decision_blocks.values(decision) | estimate_blocks.values("k", result.k_estimate)
    return Report(blocks, values | {"fitted": hypothesis.fitted} | wording.values)


def _verdict(result: GoodnessOfFit, name: str) -> Verdict:
    hypothesis = result.hypothesis
    is_forbidden = (hypothesis.counts > 0) & (hypothesis.fitted == 0)
    if is_forbidden.any():
        rejected = f"The model is refuted: it forbids “{hypothesis.labels[np.argmax(is_forbidden)]}”, which was seen"
    else:
        rejected = f"The counts do not fit {name}"
    return decision_blocks.verdict(result.decision, rejected=rejected, kept=f"The counts are compatible with {name}")


def _counts_plot(result: GoodnessOfFit) -> Plot:
    hypothesis = result.hypothesis
    places = np.arange(len(hypothesis.counts))
    marks = (Bars(places, hypothesis.counts, label="Observed"), model_points(hypothesis.fitted, "Model"))
    return Plot("Data and model", Scale(result.variable, categories=hypothesis.labels), Scale("Count"), marks)


def _rootogram(result: GoodnessOfFit) -> Plot:
    hypothesis = result.hypothesis
    places = np.arange(len(hypothesis.counts))
    tops = np.sqrt(hypothesis.fitted)
    bottoms = tops - np.sqrt(hypothesis.counts)
    marks = (
        Bars(places, tops, y_base=bottoms, label="Observed, hung from the fit", opacity=0.75),
        Rule(y=0.0, dash="solid", ink=Ink.TEXT),
        Line(places, tops, ink=Ink.MODEL),
        model_points(tops, "Fitted"),
    )
    categories = Scale(result.variable, categories=hypothesis.labels)
    return Plot("Rootogram: a bar that fits ends on the zero line", categories, Scale("√count"), marks)


def _fitted_grid(result: GoodnessOfFit) -> Grid:
    hypothesis = result.hypothesis
    n = hypothesis.counts.sum()
    columns = (
        Column(result.variable, hypothesis.labels),
        Column("Observed", hypothesis.counts, Unit.COUNT, term="observed"),
        Column("Fitted", hypothesis.fitted, Unit.COUNT, term="fitted"),
        Column("Data f", hypothesis.counts / n, term="data"),
        Column("Model g", hypothesis.fitted / n, term="model"),
        Column("Pearson residual", result.pearson_residuals, Unit.STATISTIC),
        Column("Deviance residual", result.deviance_residuals, Unit.STATISTIC),
    )
    return Grid("Observed and fitted", columns)
