"""The report of a log-linear model."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from relentgui.analyses.common import decision_blocks, model_comparison
from relentgui.analyses.common.cross_tables import Residuals, residual_map
from relentgui.analyses.common.working import count, information, statistic_steps
from relentgui.analyses.tables import loglinear_effects
from relentgui.analyses.tables.loglinear_result import InformationSplit, LoglinearResult, Unconverged
from relentgui.analyses.tables.model_graph import model_graph
from relentgui.maths.arrays import Floats
from relentgui.maths.significance.calibration import Discrepancy
from relentgui.maths.tables import hierarchy, model_search
from relentgui.maths.tables.hierarchy import Model
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options.terms import in_words, render_model
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report, Section, Value, Values, Verdict
from relentgui.model.report.links import Link
from relentgui.model.report.paper import ScreenText
from relentgui.model.report.plots import Plot

_MOST_ROWS = 200_000
"""A larger table lists only the cells with the largest residuals."""

_LETTERS = "ABCDEFGHIJKL"
_MOST_TERMS = 14
_ROWS_PER_COLUMN = 1.5


def present(result: LoglinearResult | Unconverged) -> Report:
    """The verdict or a search's winner, the graph, the models compared, the parameters and the decomposition."""
    if isinstance(result, Unconverged):
        return decision_blocks.unconverged(f"the model {render_model(result.model, result.names)}")
    decision = result.decision
    values = decision_blocks.values(decision)
    values["model"] = render_model(result.model, result.names)
    odds_ratios = loglinear_effects.odds_ratio_blocks(result)
    parameters = loglinear_effects.parameter_blocks(result)
    answer = [decision_blocks.figures(decision), *decision_blocks.notes(decision), *_notes(result)]
    picture, *plots = _plots(result)
    cells = _cell_grid(result.table, result.residuals)
    blocks: list[Block]
    if result.winner is None:
        graph = model_graph("The model as a graph", result.model, result.names)
        blocks = [_verdict(result), *answer, *odds_ratios, picture, graph, *plots, *_models(result), *parameters, cells]
    else:
        tested = (Note(_verdict(result).sentence), *answer, picture, *plots, cells)
        blocks = [
            *_winner(result, result.winner),
            *_models(result),
            *odds_ratios,
            *parameters,
            Section("The ticked model", tested),
        ]
    if result.ranked_by is not None:
        values["ranking"] = [render_model(model, result.names) for model in result.compared]
    values |= loglinear_effects.named_values(result)
    blocks.append(_working(result))
    if result.split is not None:
        blocks.append(_split_section(result.table, result.split))
        values["decomposition"] = {name: part.k for name, part in _named_parts(result.split)}
    return Report(tuple(blocks), values)


def _verdict(result: LoglinearResult) -> Verdict:
    claim = in_words(result.model, result.names)
    if result.larger is None:
        rejected = f"The counts do not fit the model that {claim}"
        kept = f"The counts are compatible with the model that {claim}"
    else:
        larger = render_model(result.larger.model, result.names)
        rejected = f"Given [{larger}], the counts do not fit the model that {claim}"
        kept = f"Given [{larger}], the counts are compatible with the model that {claim}"
    return decision_blocks.verdict(result.decision, rejected=rejected, kept=kept)


def _notes(result: LoglinearResult) -> list[Note]:
    notes = []
    forced = result.forced_empty_cells
    if forced:
        text = f"Cells that the margins force to be empty, and which take no degree of freedom: {forced:,}."
        notes.append(Note(text))
    if result.larger is not None:
        notes += model_comparison.doubts(result.larger.p_value, result.decision.level)
    return notes


def _plots(result: LoglinearResult) -> list[Block]:
    residuals = _residual_map(result.table, result.residuals.pearson)
    null_law = decision_blocks.plots(result.decision)
    if result.larger is None:
        return [residuals, *null_law]
    return [*model_comparison.nested_parts(result.discrepancy, result.larger.discrepancy), *null_law, residuals]


def _models_grid(result: LoglinearResult, title: str) -> Grid:
    grid = model_comparison.comparison(
        title,
        result.table,
        [render_model(model, result.names) for model in result.compared],
        list(result.compared.values()),
        baseline=("independence", result.independence_k),
        marked=[row for row, model in enumerate(result.compared) if model in result.tested],
        p_values=result.p_values,
    )
    return replace(grid, link_at=partial(_model_link, result))


def _model_link(result: LoglinearResult, row: int) -> Link:
    model = list(result.compared)[row]
    terms = [[result.names[axis] for axis in term] for term in model]
    title = f"Fit {render_model(model, result.names)}"
    return Link("loglinear", title, {"model": terms, "within": "", "search": "none"})


def _models(result: LoglinearResult) -> list[Block]:
    if result.ranked_by is None:
        return [_models_grid(result, "Models")]
    criterion = result.ranked_by.upper()
    grid = _models_grid(result, f"Models, ranked by {criterion}")
    # Names of models are long, so the criterion goes beside them, where it is seen without scrolling.
    names, *others = grid.columns
    others.sort(key=lambda column: column.heading != criterion)
    return [
        replace(grid, columns=(names, *others), marked=(0,)),
        Note((ScreenText("Choose a row to fit that model. "), "A p is too kind to a model that the same data chose.")),
    ]


def _winner(result: LoglinearResult, best: Model) -> list[Block]:
    """The sentence, the figures and the graph of the best model of a search."""
    discrepancy = result.compared[best]
    name = render_model(best, result.names)
    if result.ranked_by == "aic":
        score = Value("AIC", Number(model_search.aic(discrepancy), Unit.STATISTIC), term="aic")
    else:
        score = Value("BIC", Number(model_search.bic(discrepancy), Unit.STATISTIC), term="bic")
    figures = (
        score,
        Value("2nK", Number(discrepancy.g2, Unit.STATISTIC), term="g2"),
        Value("df", Number(discrepancy.df, Unit.COUNT), term="degrees_of_freedom"),
        Value("K", nats(discrepancy.k), term="relative_entropy"),
    )
    claim = in_words(best, result.names)
    sentence = f"The best of {len(result.compared):,} models by {score.label} is [{name}]: {claim}."
    graph = model_graph("The best model as a graph", best, result.names)
    return [Verdict(sentence, f"Best by {score.label}: {name}"), Values(figures), graph]


def _working(result: LoglinearResult) -> Section:
    decision = result.decision
    has_n = decision.p_value is not None
    df = result.discrepancy.df_nominal
    if result.larger is None:
        cells = int(result.table.included.sum())
        steps = statistic_steps(result.table.counts, result.fitted, decision.statistic, has_n=has_n)
        counted = rf"{count(cells)}\ \mathrm{{cells}} - {count(cells - df)}\ \mathrm{{parameters}}"
    else:
        larger = result.larger.discrepancy
        steps = model_comparison.nested_steps(result.discrepancy, larger, decision.statistic, has_n=has_n)
        counted = f"{count(df)} - {count(larger.df_nominal)}"
    formulas = [_model_formula(model, result.names) for model in result.tested]
    return decision_blocks.working_from(decision, *formulas, *steps, df=counted)


def _model_formula(model: Model, names: Sequence[str]) -> Formula:
    superscripts = ["".join(_LETTERS[axis] for axis in term) for term in hierarchy.terms_of(model) if term]
    terms = [rf"\lambda^{{{letters}}}" for letters in superscripts]
    if len(terms) > _MOST_TERMS:
        terms = [*terms[:7], r"\cdots", *terms[-4:]]
    key = ", ".join(f"{letter} for {name}" for letter, name in zip(_LETTERS, names, strict=False))
    caption = f"With {key}. The fit E has this form, and the observed margins of {render_model(model, names)}."
    return Formula(" + ".join([r"\ln E = \lambda", *terms]), caption)


def _residual_map(table: Table, residuals: Floats) -> Plot:
    """The table laid flat, with its first variables down the side and the others across."""
    shape = table.values.shape

    def distortion(cut: int) -> float:
        return abs(math.log(math.prod(shape[:cut]) / math.prod(shape[cut:]) / _ROWS_PER_COLUMN))

    cut = min(range(1, len(shape)), key=distortion)
    rows = _crossed(table.axes[:cut])
    columns = _crossed(table.axes[cut:])
    return residual_map("Departures from the model", rows, columns, residuals.reshape(len(rows.labels), -1))


def _crossed(axes: Sequence[Axis]) -> Axis:
    """One axis with every combination of the categories of these."""
    combinations = itertools.product(*(axis.labels for axis in axes))
    return Axis(" · ".join(axis.name for axis in axes), tuple(map(" · ".join, combinations)))


def _cell_grid(table: Table, residuals: Residuals) -> Grid:
    title = "Observed, fitted and residuals"
    cells = np.flatnonzero(table.included)
    if len(cells) > _MOST_ROWS:
        title = f"The {_MOST_ROWS:,} largest residuals"
        sizes = np.abs(residuals.pearson.ravel()[cells])
        cells = cells[np.argsort(-sizes)[:_MOST_ROWS]]
    observed = table.counts.ravel()[cells]
    expected = residuals.fitted.ravel()[cells]
    categories = [
        Column(axis.name, np.array(axis.labels, dtype=object)[indices].tolist())
        for axis, indices in zip(table.axes, np.unravel_index(cells, table.values.shape), strict=True)
    ]
    columns = (
        *categories,
        Column("Observed", observed, Unit.COUNT, term="observed"),
        Column("Fitted", expected, Unit.COUNT, term="fitted"),
        Column("Pearson residual", residuals.pearson.ravel()[cells], Unit.STATISTIC),
        Column("Deviance residual", residuals.deviance.ravel()[cells], Unit.STATISTIC),
    )
    return Grid(title, columns)


def _named_parts(split: InformationSplit) -> list[tuple[str, Discrepancy]]:
    """The whole first, then the marginal and the conditional part for each other variable."""
    first = next(iter(split.by_given.values()))
    parts = [(f"{split.target} ⊥ all the others", first.whole)]
    for given, decomposition in split.by_given.items():
        others = ", ".join(name for name in split.by_given if name != given)
        parts.append((f"{split.target} ⊥ {given}", decomposition.marginal))
        parts.append((f"{split.target} ⊥ {others} | {given}", decomposition.conditional))
    return parts


def _split_section(table: Table, split: InformationSplit) -> Section:
    """Z against all the others = Z against Y + Z against the rest given Y, for each other variable Y."""
    target = split.target
    bars = []
    steps = []
    for given, decomposition in split.by_given.items():
        whole = decomposition.whole
        marginal = decomposition.marginal
        conditional = decomposition.conditional
        bars.append((f"Y = {given}", [(f"{target} with Y", marginal.k), ("With the rest, given Y", conditional.k)]))
        sums = (
            rf"K: {information(whole.k)} = {information(marginal.k)} + {information(conditional.k)}\ \unit, \qquad "
            r"\mathrm{df}: "
            f"{count(whole.df_nominal)} = {count(marginal.df_nominal)} + {count(conditional.df_nominal)}"
        )
        steps.append(Formula(sums, f"With {given} as Y, and with the textbook’s df:"))
    names, parts = zip(*_named_parts(split), strict=True)
    text = (
        "The other variables tell ",
        nats(parts[0].k),
        f" about {target}. That is what one of them, Y, tells alone, plus what the rest add to it. ⊥ reads “is "
        "independent of”, and | “given”.",
    )
    blocks: tuple[Block, ...] = (
        Note(text),
        model_comparison.stacked(f"Information about {target}", bars),
        Grid("Parts", tuple(model_comparison.fit_columns(table, names, parts, split.p_values))),
        *steps,
    )
    return Section(f"Decompose the information about {target}", blocks)
