"""The report of the models of a square table."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common import decision_blocks
from relentgui.analyses.common.cross_tables import cell_grids, residual_map
from relentgui.analyses.common.model_comparison import comparison, doubts, nested_parts, nested_steps
from relentgui.analyses.common.working import count, statistic_steps
from relentgui.analyses.flows.flow_direction import direction_note
from relentgui.analyses.flows.square_alignment import Square
from relentgui.analyses.flows.square_table_result import SquareTableResult, Unconverged
from relentgui.maths.flows.square_tables import PushAndPull
from relentgui.maths.flows.square_tests import MARGINAL_HOMOGENEITY, QUASI_INDEPENDENCE, QUASI_SYMMETRY, SYMMETRY
from relentgui.model.data.datasets import Axis
from relentgui.model.numbers import Unit
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report, Section, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Plot, Rule, Scale

_MOST_BARS = 12
"""More bars than this would lose their names, so only the extremes are drawn."""

_EXTREMES = 4


@dataclass(frozen=True)
class _Wording:
    """How a model is described. `df` is TeX in {m}, the number of categories."""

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
TITLES = {key: wording.name.capitalize() for key, wording in MODELS.items()}


def present(result: SquareTableResult | Unconverged) -> Report:
    """The report of a test, or of a fit that did not converge."""
    if isinstance(result, Unconverged):
        return decision_blocks.unconverged(MODELS[result.model].name)
    square = result.square
    decision = result.decision
    wording = MODELS[result.model]
    blocks: list[Block] = [_verdict(result), decision_blocks.figures(decision)]
    if result.within:
        blocks += doubts(result.other_p_values[result.within], decision.level)
    blocks += [
        _comparison(result),
        Note(
            f"{TITLES[result.model]} says that {wording.meaning}. Lower AIC and BIC are better. “Explains” is the "
            "share of the asymmetry that a model accounts for."
        ),
        *decision_blocks.notes(decision),
        *_alignment_notes(square),
        *_pairs_blocks(result),
    ]
    blocks.append(residual_map(f"Departures from {wording.name}", square.rows, square.columns, result.residuals))
    if result.within:
        blocks += nested_parts(result.statistics[result.model], result.statistics[result.within])
    blocks += decision_blocks.plots(decision)
    if result.effects:
        blocks.append(direction_note(result.table, is_transposed=result.is_transposed))
        blocks += _effects_plot(square.rows, result.effects)
        blocks.append(_effects_grid(square.rows, result.effects))
    blocks += cell_grids(square.rows, square.columns, result.cells)
    blocks.append(_working(result))
    return Report(tuple(blocks), _values(result))


def _verdict(result: SquareTableResult) -> Verdict:
    name = MODELS[result.model].name
    if result.within:
        larger = MODELS[result.within].name
        rejected = f"Given {larger}, the counts depart from {name}"
        kept = f"Given {larger}, the counts are compatible with {name}"
    else:
        rejected = f"The counts depart from {name}"
        kept = f"The counts are compatible with {name}"
    return decision_blocks.verdict(result.decision, rejected=rejected, kept=kept, subject=TITLES[result.model])


def _comparison(result: SquareTableResult) -> Grid:
    p_values = dict(result.other_p_values)
    if not result.within and not result.decision.pending:
        p_values[result.model] = result.decision.p_value
    return comparison(
        "The four models",
        result.table,
        list(TITLES.values()),
        [result.statistics.get(key) for key in MODELS],
        ("symmetry", result.statistics[SYMMETRY].k),
        [index for index, key in enumerate(MODELS) if key in (result.model, result.within)],
        [p_values.get(key) for key in MODELS],
    )


def _alignment_notes(square: Square) -> list[Note]:
    if square.is_paired_in_order:
        text = (
            f"Rows and columns have different labels, so they are paired in order: “{square.rows.labels[0]}” with "
            f"“{square.columns.labels[0]}”, and so on."
        )
        return [Note(text, warning=True)]
    if square.one_sided:
        text = f"Found on one side only, and given zeros on the other: {', '.join(square.one_sided[:20])}."
        return [Note(text, warning=True)]
    return []


def _pair_labels(result: SquareTableResult) -> list[list[str]]:
    labels = result.square.rows.labels
    pairs = zip(result.pairs.origins, result.pairs.destinations, strict=True)
    return [[labels[origin], labels[destination]] for origin, destination in pairs]


def _pairs_blocks(result: SquareTableResult) -> list[Block]:
    pairs = result.pairs
    if not len(pairs.shares):
        return []
    names = [f"{origin} → {destination}" for origin, destination in _pair_labels(result)]
    columns = [
        Column("Larger flow", names, help="From origin to destination."),
        Column("That way", pairs.larger, Unit.COUNT, term="observed"),
        Column("Back", pairs.smaller, Unit.COUNT, term="observed"),
        Column("Of the asymmetry", pairs.shares, Unit.SHARE, "This pair’s share of the K of symmetry."),
    ]
    title = "Asymmetric pairs"
    if not result.table.has_sample_size:
        return [Grid(title, tuple(columns))]
    columns.append(Column("Adjusted p", np.log10(pairs.p_values), Unit.LOG10_P, term="adjusted_p"))
    note = Note(
        "“Asymmetric pairs” ranks the pairs, and emphasises those whose two flows differ clearly, after Holm’s "
        f"correction for the number of pairs, {pairs.pair_count:,}."
    )
    return [Grid(title, tuple(columns), tuple(result.unequal_pairs)), note]


def _effects_plot(axis: Axis, effects: PushAndPull) -> list[Plot]:
    known = np.count_nonzero(~np.isnan(effects.attraction))
    if not known:
        return []
    order = np.argsort(-effects.attraction)[:known]
    title = "Pull against push, under quasi-symmetry"
    if known > _MOST_BARS:
        order = np.concatenate([order[:_EXTREMES], order[-_EXTREMES:]])
        title = f"{title}: the {_EXTREMES} at each end"
    marks = (
        Bars(np.arange(len(order)), effects.attraction[order], ink=Ink.FIT),
        Rule(y=0.0, ink=Ink.MUTED, dash="solid"),
    )
    across = Scale(categories=tuple(axis.labels[index] for index in order))
    return [Plot(title, across, Scale("ln(pull/push)"), marks, wide=len(order) > 6)]


def _effects_grid(axis: Axis, effects: PushAndPull) -> Grid:
    columns = [
        Column(axis.name, axis.labels),
        Column("Out", effects.outflow, Unit.COUNT),
        Column("In", effects.inflow, Unit.COUNT),
        Column("Net", effects.inflow - effects.outflow, Unit.COUNT),
        Column("Push α", effects.push),
        Column("Pull β", effects.pull),
        Column("ln(pull/push)", effects.attraction),
    ]
    if np.count_nonzero(np.bincount(effects.groups) > 1) > 1:
        columns.append(Column("Comparable within group", effects.groups + 1.0, Unit.COUNT))
    return Grid("Push and pull", tuple(columns))


def _definition(model: str) -> Formula:
    wording = MODELS[model]
    return Formula(wording.formula, f"Under {wording.name}, {wording.meaning}. The diagonal is fitted exactly.")


def _working(result: SquareTableResult) -> Section:
    decision = result.decision
    has_n = decision.p_value is not None
    steps = [_definition(result.model)]
    if result.within:
        smaller = result.statistics[result.model]
        larger = result.statistics[result.within]
        steps.append(_definition(result.within))
        steps += nested_steps(smaller, larger, decision.statistic, has_n=has_n)
        df = f"{count(smaller.df_nominal)} - {count(larger.df_nominal)}"
    else:
        steps += statistic_steps(result.square.counts, result.fitted, decision.statistic, has_n=has_n)
        size = len(result.fitted)
        is_complete = (result.square.included | np.eye(size, dtype=bool)).all()
        df = MODELS[result.model].df.format(m=size) if size > 2 and is_complete else ""
    return decision_blocks.working_from(decision, *steps, df=df)


def _values(result: SquareTableResult) -> dict[str, object]:
    values = decision_blocks.values(result.decision)
    values["models"] = {
        key: {"k": statistic.k, "g2": statistic.g2, "df": statistic.df} for key, statistic in result.statistics.items()
    }
    labels = _pair_labels(result)
    values["asymmetric_pairs"] = labels
    values["unequal_pairs"] = [labels[place] for place in result.unequal_pairs]
    if result.effects:
        values["push"] = [None if np.isnan(push) else push for push in result.effects.push]
        values["pull"] = [None if np.isnan(pull) else pull for pull in result.effects.pull]
    return values
