"""Symmetry, quasi-symmetry, marginal homogeneity and quasi-independence of a square table, section 3.4.1."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common import decision_blocks
from relentgui.analyses.common.cross_tables import cell_grids, residual_map
from relentgui.analyses.common.decision_blocks import unconverged
from relentgui.analyses.common.model_comparison import comparison, doubts, nested_parts, nested_steps
from relentgui.analyses.common.significance import require_counts, run_test, simulate_option
from relentgui.analyses.common.working import count, statistic_steps
from relentgui.analyses.flows.flow_direction import direction_note, rows_option
from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats, subprogress
from relentgui.maths.flows import square_tests
from relentgui.maths.flows.square_tables import QuasiSymmetry, off_diagonal
from relentgui.maths.flows.square_tests import MARGINAL_HOMOGENEITY, QUASI_INDEPENDENCE, QUASI_SYMMETRY, SYMMETRY
from relentgui.maths.information.divergence import pearson_residuals
from relentgui.maths.significance.calibration import Fit, PValue, Sampling, by_chi_square
from relentgui.maths.significance.decision import Decision
from relentgui.model.analysis import Analysis, Context, Relevance, unsplit
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.numbers import Unit
from relentgui.model.options import Choice, OptionSet, seed_option
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Plot, Rule, Scale

MOST_CATEGORIES = 2_000

_SIMULATE_ALL = 12
"""Up to this many categories, every model's p is simulated where it needs to be, and not only the chosen one's."""

_MOST_BARS, _EXTREMES = 12, 4
"""More bars than the first would lose their names, so only the extremes are drawn."""


@dataclass(frozen=True)
class _Wording:
    """`df` is TeX in {m}, the number of categories."""

    name: str
    meaning: str
    formula: str
    df: str


MODELS = {
    SYMMETRY: _Wording(
        "symmetry",
        "each flow is as large as its reverse",
        r"E_{jk} = E_{kj} = \dfrac{O_{jk} + O_{kj}}{2}",
        r"{m} \times ({m} - 1)/2",
    ),
    QUASI_SYMMETRY: _Wording(
        "quasi-symmetry",
        "flows are symmetric but for each category’s push and pull",
        r"E_{jk} = \alpha_j\,\beta_k\,\gamma_{jk}, \quad \gamma_{jk} = \gamma_{kj}, \quad "
        r"E_{jk} + E_{kj} = O_{jk} + O_{kj}, \quad E_{j\bullet} = O_{j\bullet}",
        "({m} - 1)({m} - 2)/2",
    ),
    MARGINAL_HOMOGENEITY: _Wording(
        "marginal homogeneity",
        "each category gains as much as it loses",
        r"E_{j\bullet} = E_{\bullet j}, \quad E_{jk} = \dfrac{O_{jk}}{1 + \lambda_j - \lambda_k}",
        "{m} - 1",
    ),
    QUASI_INDEPENDENCE: _Wording(
        "quasi-independence",
        "off the diagonal, rows and columns are independent",
        r"E_{jk} = \alpha_j\,\beta_k \ \ (j \neq k), \quad E_{j\bullet} = O_{j\bullet}, \quad "
        r"E_{\bullet k} = O_{\bullet k}",
        "({m} - 1)^2 - {m}",
    ),
}
_TITLES = {key: wording.name.capitalize() for key, wording in MODELS.items()}


class Options(OptionSet, prefix="square-table"):
    model = Choice("Model", _TITLES, help="The model to test. All four are fitted and compared.")
    within = Choice(
        "Test within",
        {"saturated": "Any table", **_TITLES},
        help="A larger model that is taken to hold, for the nested test (13).",
    )
    rows = rows_option()
    simulate = simulate_option()
    seed = seed_option()


def _keys(table: Table) -> tuple[list[str], list[str]]:
    """The labels of the rows and of the columns, without their case unless that tells two apart."""
    exact = [list(axis.labels) for axis in table.axes]
    folded = [[label.strip().casefold() for label in labels] for labels in exact]
    rows, columns = folded if all(len(set(labels)) == len(labels) for labels in folded) else exact
    return rows, columns


def _matches_by_label(table: Table) -> bool:
    rows, columns = map(set, _keys(table))
    return 2 * len(rows & columns) > len(rows | columns)


def needs(table: Table) -> str | None:
    if len(table.axes) == 2 and min(table.values.shape) > 1:
        rows, columns = _keys(table)
        in_step = len(rows) == len(columns) and all(
            a == b or a not in columns for a, b in zip(rows, columns, strict=True)
        )
        if _matches_by_label(table) or in_step:
            return None
    return "a table with the same categories as rows and as columns"


def aptness(table: Table) -> int:
    """First for flows. Rows and columns that merely are as many are paired only when the user asks."""
    if not _matches_by_label(table):
        return -1
    rows, columns = map(set, _keys(table))
    return int(len(rows) > 2 and (rows == columns or len(rows & columns) > 9))


def _aligned(table: Table) -> tuple[Axis, Axis, Floats, Bools, list[Block]]:
    """The table with one order of categories both ways, and a note if that took more than reordering."""
    first, second = table.axes
    if not _matches_by_label(table):
        text = (
            f"Rows and columns have different labels, so they are paired in order: “{first.labels[0]}” with "
            f"“{second.labels[0]}”, and so on."
        )
        return first, second, table.counts, table.included, [Note(text, True)]
    rows, columns = _keys(table)
    named = dict(zip(rows, first.labels, strict=True))
    named |= {key: label for key, label in zip(columns, second.labels, strict=True) if key not in named}
    places, labels = {key: place for place, key in enumerate(named)}, tuple(named.values())
    cells = np.ix_([places[key] for key in rows], [places[key] for key in columns])
    counts, included = np.zeros((len(labels),) * 2), np.ones((len(labels),) * 2, dtype=bool)
    counts[cells], included[cells] = table.counts, table.included
    lone = [named[key] for key in sorted(set(rows) ^ set(columns), key=places.__getitem__)]
    note = Note(f"Found on one side only, and given zeros on the other: {', '.join(lone[:20])}.", True)
    return Axis(first.name, labels), Axis(second.name, labels), counts, included, [note] * bool(lone)


def _require_nested(model: str, within: str) -> None:
    if (model, within) in square_tests.NESTED:
        return
    own, other = MODELS[model].name, MODELS[within].name
    if model == within:
        raise Refusal("A model cannot be tested within itself. Choose a larger one.", "within")
    if (within, model) in square_tests.NESTED:
        raise Refusal(f"These are nested the other way round: test {other} within {own}.", "within")
    raise Refusal(
        f"These are not nested: a table can have {own} without {other}, and the reverse. Compare their AIC or BIC.",
        "within",
    )


def run(table: Table, options: Options, context: Context) -> Report:
    require_counts(table)
    if max(table.values.shape) > MOST_CATEGORIES:
        raise Refusal(f"Square-table models take at most {MOST_CATEGORIES:,} categories. Merge some.")
    model, within = options.model, options.within if options.within in MODELS else None
    if within:
        _require_nested(model, within)
    rows, columns, counts, included, notes = _aligned(table)
    fits: dict[str, Fit] = {
        key: square_tests.FITS[key](counts, included, subprogress(context.progress, place, len(MODELS)))
        for place, key in enumerate(MODELS)
    }
    if stuck := [key for key in (model, within) if key and not fits[key].converged]:
        return unconverged(MODELS[stuck[0]].name)
    found = {key: fit.measure(counts) for key, fit in fits.items() if fit.converged}
    procedure = square_tests.procedure(counts, included, model, fits[model], (within, fits[within]) if within else None)
    others = {
        key: _calibrated(table, counts, included, key, fits[key], options.seed, context)
        for key in found
        if within or key != model
    }
    wording, size = MODELS[model], len(counts)
    observed, fitted = (np.where(included, cells, np.nan) for cells in (counts, fits[model].fitted))
    residuals = np.where(off_diagonal(counts, included), pearson_residuals(counts, fits[model].fitted), np.nan)
    effects, effect_values = _effects(rows, counts, fits[QUASI_SYMMETRY], options.rows == "destinations")
    fitting = [
        Formula(
            MODELS[key].formula, f"Under {MODELS[key].name}, {MODELS[key].meaning}. The diagonal is fitted exactly."
        )
        for key in (model, within)
        if key
    ]
    df = wording.df.format(m=size) if size > 2 and (included | np.eye(size, dtype=bool)).all() else ""
    if within:
        df = f"{count(fits[model].df_nominal)} - {count(fits[within].df_nominal)}"
    given = f"Given {MODELS[within].name}, the" if within else "The"

    def report(outcome: Decision) -> Report:
        has_n, calibrations = (
            bool(outcome.p_value),
            {model: None if outcome.pending else outcome.p_value} | others,
        )
        if within:
            steps = nested_steps(found[model], found[within], outcome.statistic, has_n)
        else:
            steps = statistic_steps(counts, fits[model].fitted, outcome.statistic, has_n)
        models = comparison(
            "The four models",
            table,
            list(_TITLES.values()),
            [found.get(key) for key in MODELS],
            ("symmetry", found[SYMMETRY].k),
            [place for place, key in enumerate(MODELS) if key in (model, within)],
            [calibrations.get(key) for key in MODELS],
        )
        blocks = (
            decision_blocks.verdict(
                outcome,
                rejected=f"{given} counts depart from {wording.name}",
                kept=f"{given} counts are compatible with {wording.name}",
                subject=_TITLES[model],
            ),
            decision_blocks.figures(outcome),
            *doubts(others[within] if within else None, context.level),
            models,
            Note(
                f"{_TITLES[model]} says that {wording.meaning}. Lower AIC and BIC are better. “Explains” is the "
                "share of the asymmetry that a model accounts for."
            ),
            *decision_blocks.notes(outcome),
            *notes,
            *(nested_parts(found[model], found[within]) if within else ()),
            *decision_blocks.plots(outcome),
            residual_map(f"Departures from {wording.name}", rows, columns, residuals),
            *[direction_note(table, options.rows)] * bool(effects),
            *effects,
            *cell_grids(rows, columns, observed, fitted),
            decision_blocks.working_from(outcome, *fitting, *steps, df=df),
        )
        every = {key: {"k": each.k, "g2": each.g2, "df": each.df} for key, each in found.items()}
        return Report(blocks, decision_blocks.values(outcome) | {"models": every} | effect_values)

    return run_test(table, procedure, report, context, seed=options.seed, show_draws=options.simulate)


def _calibrated(
    table: Table, counts: Floats, included: Bools, model: str, fit: Fit, seed: int, context: Context
) -> PValue | None:
    """The p that this model would get if it were chosen, unless that takes a long simulation."""
    if table.measure == "proportions":
        return None
    if table.measure == "weights":
        return by_chi_square(fit.measure(counts))
    procedure = square_tests.procedure(counts, included, model, fit)
    if len(counts) > _SIMULATE_ALL:
        return procedure.without_draws()
    return procedure.calibrate(Sampling(np.random.default_rng(seed), context.progress, context.level))


def _effects(axis: Axis, counts: Floats, fit: Fit, transposed: bool) -> tuple[list[Block], dict[str, object]]:
    """Flows fix only the ratio of push to pull, which is shared out so that their product is 1."""
    if not (isinstance(fit, QuasiSymmetry) and fit.converged):
        return [], {}
    sizes = np.bincount(fit.groups)
    counts, log_odds = (counts.T, -fit.log_odds) if transposed else (counts, fit.log_odds)
    log_odds = np.where(sizes[fit.groups] > 1, log_odds, np.nan)
    push, pull = np.exp(np.clip(np.outer([0.5, -0.5], log_odds), -700, 700))
    leaving, arriving = counts.sum(axis=1) - counts.diagonal(), counts.sum(axis=0) - counts.diagonal()
    columns = [
        Column(axis.name, axis.labels),
        Column("Out", leaving, Unit.COUNT),
        Column("In", arriving, Unit.COUNT),
        Column("Net", arriving - leaving, Unit.COUNT),
        Column("Push α", push),
        Column("Pull β", pull),
        Column("ln(pull/push)", -log_odds),
    ]
    if (sizes > 1).sum() > 1:
        columns.append(Column("Comparable within group", fit.groups + 1.0, Unit.COUNT))
    order = np.argsort(log_odds)[: np.count_nonzero(~np.isnan(log_odds))]
    title = "Pull against push, under quasi-symmetry"
    if len(order) > _MOST_BARS:
        order = np.concatenate([order[:_EXTREMES], order[-_EXTREMES:]])
        title = f"{title}: the {_EXTREMES} at each end"
    marks = Bars(np.arange(len(order)), -log_odds[order], ink=Ink.FIT), Rule(y=0.0, ink=Ink.MUTED, dash="solid")
    scale = Scale(categories=tuple(axis.labels[place] for place in order))
    plot = Plot(title, scale, Scale("ln(pull/push)"), marks, wide=len(order) > 6)
    values = {
        name: [None if np.isnan(own) else own for own in effect] for name, effect in (("push", push), ("pull", pull))
    }
    return [*[plot] * bool(len(order)), Grid("Push and pull", tuple(columns))], dict(values)


ANALYSIS = Analysis(
    title="Square table",
    summary="Are flows symmetric, balanced, or a matter of push and pull?",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Table,
    requirement=needs,
    relevance=lambda table: Relevance(aptness(table)),
    examples=("us-migration",),
)
