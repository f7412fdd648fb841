"""Independence of two variables, equation (9)."""

import numpy as np

from relentgui.analyses.significance import decide, require_counts
from relentgui.errors import Refusal
from relentgui.maths import independence
from relentgui.maths.divergence import pearson_residuals
from relentgui.model.analysis import Analysis, Context
from relentgui.model.datasets import Table
from relentgui.model.numbers import Unit
from relentgui.model.options import Choice, OptionSet, Scope, axis_names, seed_option
from relentgui.model.plots import Heat, Plot, Scale, Shading
from relentgui.model.report import Note, Report, matrix_grid


def _many_way(scope: Scope) -> bool:
    return len(axis_names(scope)) > 2


class Options(OptionSet, prefix="independence"):
    first = Choice("Rows", axis_names, help="One variable. The others are summed over.", applies=_many_way)
    second = Choice("Columns", axis_names, 1, help="The other variable.", applies=_many_way)
    seed = seed_option()


def needs(table: Table) -> str | None:
    if not table.included.all():
        return "a table with no excluded cells"
    return None if len(table.axes) >= 2 else "a table of two variables"


def run(table: Table, options: Options, context: Context) -> Report:
    require_counts(table)
    if options.first == options.second:
        raise Refusal("Choose two different variables.", "second")
    names = [axis.name for axis in table.axes]
    pair = names.index(options.first), names.index(options.second)
    rows, columns = (table.axes[index] for index in pair)
    counts = np.moveaxis(table.counts, pair, (0, 1)).reshape(len(rows.labels), len(columns.labels), -1).sum(axis=2)
    found = independence.measure(counts)
    if found.df == 0:
        raise Refusal(f"{rows.name} and {columns.name} each need two or more categories with observations.")
    rng = np.random.default_rng(options.seed)
    outcome = decide(table, found, lambda: independence.calibrate(counts, rng, context.progress), context.level)
    notes = outcome.notes()
    empty = [axis.labels[i] for axis, over in ((rows, 1), (columns, 0)) for i in np.flatnonzero(counts.sum(over) == 0)]
    if empty:
        notes.append(Note(f"Left out, because they are empty: {', '.join(empty[:20])}."))
    fitted = independence.fit(counts)
    residuals = pearson_residuals(counts, fitted)
    most = max(4.0, float(np.abs(residuals).max()))
    heat = Heat(residuals, Shading(-most, most, "Residual", True), -0.5, counts.shape[1] - 0.5, -0.5, len(counts) - 0.5)
    scales = Scale(columns.name, categories=columns.labels), Scale(rows.name, categories=rows.labels, downward=True)
    both = f"{rows.name} and {columns.name}"
    tables = (
        ("Observed", counts, Unit.COUNT),
        ("Fitted", fitted, Unit.COUNT),
        ("Residuals", residuals, Unit.STATISTIC),
    )
    blocks = (
        outcome.verdict(f"{both} are not independent", f"The counts are compatible with independence of {both}"),
        outcome.figures(),
        *notes,
        Plot("Departures from independence", *scales, (heat,)),
        *outcome.plots(),
        *(matrix_grid(title, rows.name, rows.labels, columns.labels, cells, unit) for title, cells, unit in tables),
    )
    return Report(blocks, outcome.values() | {"mutual_information": found.k})


ANALYSIS = Analysis(
    title="Independence",
    summary="Are two variables related? K is their mutual information.",
    options=Options,
    run=run,
    takes=Table,
    needs=needs,
    rank=110,
    examples=("hair-eye",),
)
