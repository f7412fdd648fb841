"""Hierarchical log-linear models, their nested tests, and the decomposition of section 5.3.2."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relentgui.analyses.common import decision_blocks
from relentgui.analyses.common.cross_tables import residual_map
from relentgui.analyses.common.decision_blocks import unconverged
from relentgui.analyses.common.model_comparison import comparison, doubts, nested_parts, nested_steps, stacked
from relentgui.analyses.common.significance import require_counts, run_test, simulate_option
from relentgui.analyses.common.working import count, statistic_steps, tex
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, subprogress
from relentgui.maths.information.divergence import deviance_residuals, pearson_residuals
from relentgui.maths.significance.calibration import Discrepancy
from relentgui.maths.significance.decision import Decision
from relentgui.maths.tables import hierarchy, loglinear, loglinear_tests, model_search
from relentgui.maths.tables.hierarchy import Model
from relentgui.model.analysis import Analysis, Context, Relevance, unsplit
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.numbers import Unit, nats
from relentgui.model.options import AvailableData, Choice, OptionSet, axis_names, seed_option
from relentgui.model.options.terms import Terms, in_words, render_model, render_term
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report, Section
from relentgui.model.report.plots import Plot

MOST_VARIABLES, MOST_CELLS = 12, 5_000_000

_MOST_ROWS = 200_000
"""A larger table lists only the cells with the largest residuals."""

_SEARCHES = {"none": "No search", "bic": "Rank models by BIC", "aic": "Rank models by AIC"}


def _many_way(available: AvailableData) -> bool:
    return len(axis_names(available)) > 2


class Options(OptionSet, prefix="loglinear"):
    model = Terms("Model", lambda axes: hierarchy.of_order(axes, 1), help="The terms of the model to test.")
    within = Terms(
        "Test within",
        lambda axes: hierarchy.of_order(axes, axes),
        help="A larger model that is taken to hold, for the nested test (13). The default allows any table.",
        folded=True,
    )
    search = Choice("Search", _SEARCHES, help="Fit many models and rank them: all of them, up to four variables.")
    split = Choice(
        "Decompose",
        axis_names,
        MOST_VARIABLES,
        help="The variable Z whose relation to the others is split into parts that add up.",
        applies=_many_way,
    )
    simulate = simulate_option()
    seed = seed_option()


def needs(table: Table) -> str | None:
    return None if len(table.axes) >= 2 else "a table of two or more variables"


def aptness(table: Table) -> int:
    """First for what the test of independence cannot serve in full."""
    return int(len(table.axes) > 2 or not table.included.all())


def _require_nested(model: Model, within: Model, names: Sequence[str]) -> None:
    if model == within:
        raise Refusal("The two models are the same. Tick a further term for the larger one.", "within")
    if lacking := [term for term in model if not hierarchy.holds(within, term)]:
        reverse = all(hierarchy.holds(model, term) for term in within)
        advice = "Exchange the two." if reverse else "Add that term, or compare their AIC or BIC."
        term = render_term(lacking[0], names)
        raise Refusal(f"These are not nested: the model has {term}, which the larger one lacks. {advice}", "within")


def run(table: Table, options: Options, context: Context) -> Report:
    require_counts(table)
    if len(table.axes) > MOST_VARIABLES or table.values.size > MOST_CELLS:
        raise Refusal(f"A log-linear model takes at most {MOST_VARIABLES} variables and {MOST_CELLS:,} cells.")
    counts, names, model = table.counts, [axis.name for axis in table.axes], options.model
    within = None if len(options.within[0]) == len(names) else options.within
    if within:
        _require_nested(model, within, names)
    wanted = dict.fromkeys(filter(None, (hierarchy.of_order(len(names), 1), model, within)))
    fits = {
        terms: loglinear.fit(counts, terms, table.included, subprogress(context.progress, place, len(wanted)))
        for place, terms in enumerate(wanted)
    }
    if stuck := [terms for terms in (model, within) if terms and not fits[terms].converged]:
        return unconverged(f"the model {render_model(stuck[0], names)}")
    found, own = {terms: fit.measure(counts) for terms, fit in fits.items() if fit.converged}, fits[model]
    baseline = found[first].k if (first := next(iter(wanted))) in found else math.inf
    listed = found
    if options.search != "none":
        listed = model_search.search(counts, table.included, options.search == "aic", context.progress)
        listed |= {terms: each for terms, each in found.items() if terms not in listed}
    models = comparison(
        "Models" if options.search == "none" else f"Models, ranked by {options.search.upper()}",
        table,
        [render_model(terms, names) for terms in listed],
        list(listed.values()),
        ("independence", baseline),
        [place for place, terms in enumerate(listed) if terms in (model, within)],
    )
    notes: list[Block] = []
    if forced := int((table.included & (own.fitted == 0)).sum()):
        notes.append(
            Note(f"Cells that the margins force to be empty, and which take no degree of freedom: {forced:,}.")
        )
    if within and table.measure == "counts":
        alone = loglinear_tests.procedure(counts, within, fits[within], table.included)
        notes += doubts(alone.without_draws(), context.level)
    values: dict[str, object] = {"model": render_model(model, names)}
    ranking: list[Block] = []
    if options.search != "none":
        best = next(iter(listed))
        values["ranking"] = [render_model(terms, names) for terms in listed]
        text = (
            f"The best of {len(listed)} models by {options.search.upper()} is {render_model(best, names)}: "
            f"{in_words(best, names)}. A p is too kind to a model that the same data chose."
        )
        # Names of models are long, so the criterion goes beside them, where it is seen without scrolling.
        columns = sorted(models.columns, key=lambda column: column.heading not in ("Model", options.search.upper()))
        ranking = [Note(text), replace(models, columns=tuple(columns))]
    decomposition, parts = _decomposition(table, options.split)
    procedure = loglinear_tests.procedure(
        counts, model, own, table.included, (within, fits[within]) if within else None
    )
    claim = f"the model that {in_words(model, names)}"
    start = f"Given [{render_model(within, names)}], the" if within else "The"
    size = int(table.included.sum())
    df = (
        f"{count(own.df_nominal)} - {count(fits[within].df_nominal)}"
        if within
        else rf"{count(size)}\ \mathrm{{cells}} - {count(size - own.df_nominal)}\ \mathrm{{parameters}}"
    )
    cells, picture = _cells(table, own.fitted), _residual_map(table, own.fitted)

    def report(outcome: Decision) -> Report:
        has_n = bool(outcome.p_value)
        if within:
            steps = nested_steps(found[model], found[within], outcome.statistic, has_n)
        else:
            steps = statistic_steps(counts, own.fitted, outcome.statistic, has_n)
        blocks = (
            decision_blocks.verdict(
                outcome,
                rejected=f"{start} counts do not fit {claim}",
                kept=f"{start} counts are compatible with {claim}",
            ),
            decision_blocks.figures(outcome),
            *decision_blocks.notes(outcome),
            *notes,
            *ranking,
            *(nested_parts(found[model], found[within]) if within else [picture]),
            *decision_blocks.plots(outcome),
            *([picture] if within else []),
            *([] if ranking else [models]),
            cells,
            decision_blocks.working_from(
                outcome, *(_formula(terms, names) for terms in (model, within) if terms), *steps, df=df
            ),
            *decomposition,
        )
        return Report(blocks, decision_blocks.values(outcome) | values | parts)

    return run_test(table, procedure, report, context, seed=options.seed, show_draws=options.simulate)


def _formula(model: Model, names: Sequence[str]) -> Formula:
    letters = "ABCDEFGHIJKL"
    terms = [rf"\lambda^{{{''.join(letters[axis] for axis in term)}}}" for term in hierarchy.terms_of(model)[1:]]
    shown = terms if len(terms) <= 14 else [*terms[:7], r"\cdots", *terms[-4:]]
    key = ", ".join(f"{letter} for {name}" for letter, name in zip(letters, names, strict=False))
    caption = f"With {key}. The fit E has this form, and the observed margins of {render_model(model, names)}."
    return Formula(" + ".join([r"\ln E = \lambda", *shown]), caption)


def _residual_map(table: Table, fitted: Floats) -> Plot:
    """The table laid flat, with its first variables down the side and the others across."""
    shape = table.values.shape
    cut = min(range(1, len(shape)), key=lambda at: abs(math.log(math.prod(shape[:at]) / math.prod(shape[at:]) / 1.5)))
    rows, columns = (
        Axis(" · ".join(a.name for a in axes), tuple(map(" · ".join, itertools.product(*(a.labels for a in axes)))))
        for axes in (table.axes[:cut], table.axes[cut:])
    )
    residuals = np.where(table.included, pearson_residuals(table.counts, fitted), np.nan)
    return residual_map("Departures from the model", rows, columns, residuals.reshape(len(rows.labels), -1))


def _cells(table: Table, fitted: Floats) -> Grid:
    cells, title = np.flatnonzero(table.included), "Observed, fitted and residuals"
    counts, means = table.counts.ravel(), fitted.ravel()
    if len(cells) > _MOST_ROWS:
        cells = cells[np.argsort(-np.abs(pearson_residuals(counts[cells], means[cells])))[:_MOST_ROWS]]
        title = f"The {_MOST_ROWS:,} largest residuals"
    counts, means, places = counts[cells], means[cells], np.unravel_index(cells, fitted.shape)
    columns = (
        *(
            Column(a.name, np.array(a.labels, dtype=object)[own].tolist())
            for a, own in zip(table.axes, places, strict=True)
        ),
        Column("Observed", counts, Unit.COUNT),
        Column("Fitted", means, Unit.COUNT),
        Column("Pearson residual", pearson_residuals(counts, means), Unit.STATISTIC),
        Column("Deviance residual", deviance_residuals(counts, means), Unit.STATISTIC),
    )
    return Grid(title, columns)


def _decomposition(table: Table, name: str) -> tuple[list[Block], dict[str, object]]:
    """Z against all the rest = Z against Y + Z against the rest given Y, for each other variable Y."""
    names = [axis.name for axis in table.axes]
    if len(names) < 3 or not table.included.all():
        return [], {}
    last, rows, bars, steps = names.index(name), list[tuple[str, Discrepancy]](), [], []
    for given in (axis for axis in range(len(names)) if axis != last):
        whole, marginal, conditional = loglinear.decomposition(table.counts, given, last)
        rest = ", ".join(own for axis, own in enumerate(names) if axis not in (given, last))
        rows = rows or [(f"{name} ⊥ all the others", whole)]
        rows += [(f"{name} ⊥ {names[given]}", marginal), (f"{name} ⊥ {rest} | {names[given]}", conditional)]
        bars.append(
            (f"Y = {names[given]}", [(f"{name} with Y", marginal.k), ("With the rest, given Y", conditional.k)])
        )
        sums = (
            rf"{tex(whole.k)} = {tex(marginal.k)} + {tex(conditional.k)}, \qquad \mathrm{{df}}: "
            rf"{count(whole.df_nominal)} = {count(marginal.df_nominal)} + {count(conditional.df_nominal)}"
        )
        steps.append(Formula(f"K: {sums}", f"With {names[given]} as Y, in nats and with the textbook’s df:"))
    total = rows[0][1].k
    text = (
        "The other variables tell ",
        nats(total),
        f" about {name}. That is what one of them, Y, tells alone, plus what the rest add to it. ⊥ reads “is "
        "independent of”, and | “given”.",
    )
    grid = comparison("Parts", table, [own for own, _ in rows], [each for _, each in rows], ("", math.inf))
    blocks: tuple[Block, ...] = (
        Note(text),
        stacked(f"Information about {name}", bars),
        Grid(grid.title, grid.columns[:5][: len(grid.columns) - 1]),
        *steps,
    )
    return [Section(f"Decompose the information about {name}", blocks)], {
        "decomposition": {own: each.k for own, each in rows}
    }


ANALYSIS = Analysis(
    title="Log-linear model",
    summary="Which variables are related, and which only through others? Tick the terms of a model.",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Table,
    requirement=needs,
    relevance=lambda table: Relevance(aptness(table)),
    examples=("ucb-admissions",),
)
