"""Fisher's test of a single hypothesis, equation (6)."""

import math

import numpy as np

from relentgui.analyses.significance import decide, require_counts
from relentgui.maths import goodness_of_fit
from relentgui.maths.divergence import pearson_residuals
from relentgui.model.analysis import Analysis, Context
from relentgui.model.datasets import Table
from relentgui.model.numbers import Unit
from relentgui.model.options import OptionSet, model_option, seed_option
from relentgui.model.palette import Ink
from relentgui.model.plots import Bars, Plot, Points, Scale
from relentgui.model.report import Column, Grid, Report


class Options(OptionSet, prefix="goodness-of-fit"):
    model = model_option()
    seed = seed_option()


def needs(table: Table) -> str | None:
    return None if len(table.axes) == 1 and table.values.size > 1 else "a one-way table of two or more categories"


def run(table: Table, options: Options, context: Context) -> Report:
    require_counts(table)
    assert options.model is not None
    counts, model, axis = table.counts, options.model, table.axes[0]
    found = goodness_of_fit.measure(counts, model)
    rng = np.random.default_rng(options.seed)
    outcome = decide(
        table, found, lambda: goodness_of_fit.calibrate(counts, model, rng, context.progress), context.level
    )
    rejected = "The counts do not fit the model"
    if math.isinf(found.g2):
        rejected = (
            f"The model is refuted: it forbids “{axis.labels[np.argmax((counts > 0) & (model == 0))]}”, which was seen"
        )
    fitted, places = model * table.total, np.arange(len(counts))
    marks = Bars(places, counts, label="Observed"), Points(places, fitted, "diamond", 12, ink=Ink.MODEL, label="Model")
    columns = (
        Column(axis.name, axis.labels),
        Column("Observed", counts, Unit.COUNT),
        Column("Fitted", fitted, Unit.COUNT),
        Column("Data f", counts / table.total),
        Column("Model g", model),
        Column("Residual", pearson_residuals(counts, fitted), Unit.STATISTIC),
    )
    blocks = (
        outcome.verdict(rejected, "The counts are compatible with the model"),
        outcome.figures(),
        *outcome.notes(),
        Plot("Data and model", Scale(axis.name, categories=axis.labels), Scale("Count"), marks),
        *outcome.plots(),
        Grid("Observed and fitted", columns),
    )
    return Report(blocks, outcome.values() | {"fitted": fitted})


ANALYSIS = Analysis(
    title="Goodness of fit",
    summary="Could these counts come from this model? Fisher’s test of a single hypothesis.",
    options=Options,
    run=run,
    takes=Table,
    needs=needs,
    rank=100,
    examples=("mendel",),
)
