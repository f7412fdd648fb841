"""Gravity models of flows, by maximum entropy (Bavaud 2009, the end of section 4.3)."""

import math
from dataclasses import dataclass, replace

import numpy as np

from relentgui.analyses.common import decision_blocks
from relentgui.analyses.common.decision_blocks import unconverged
from relentgui.analyses.common.significance import require_counts, run_test, simulate_option
from relentgui.analyses.flows import gravity_blocks
from relentgui.analyses.flows.flow_direction import direction_note, rows_option
from relentgui.analyses.flows.gravity_costs import Flows, could_be_costs, is_named_as_costs, lay_out, match_costs
from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats, Progress
from relentgui.maths.flows import square_tables
from relentgui.maths.flows.gravity import Design, Gravity, fit_gravity, refit
from relentgui.maths.information.divergence import deviance
from relentgui.maths.significance.calibration import Discrepancy, PValue, Sampling, SignificanceTest, excess_of, nested
from relentgui.maths.significance.decision import Decision
from relentgui.model.analysis import Analysis, Context, Relevance, unsplit
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Number, Unit, format_number, nats
from relentgui.model.options import SET, Choice, MultiChoice, OptionSet, OtherDataset, seed_option
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report, Value, Verdict

MOST_PLACES = 1_000
_MOST_STAYERS = 0.5
"""Above this share on the diagonal, a decay fitted to all the cells says little about those who move."""

_CONSTRAINTS = {
    "cost": "Mean cost",
    "origins": "Outflow of each origin",
    "destinations": "Inflow of each destination",
    "stayers": "Share of stayers",
    "balanced": "Balanced flows: in = out",
    "net": "Net flow of each place",
}


class Options(OptionSet, prefix="gravity"):
    costs = OtherDataset(
        "Costs",
        Table,
        positional=True,
        automatic=True,
        accepts=could_be_costs,
        help="A table of distances, times or prices between the same places, matched by label.",
    )
    constraints = MultiChoice(
        "Held as in the data",
        _CONSTRAINTS,
        ("cost", "origins", "destinations"),
        help="The flows are those of greatest entropy that meet these constraints.",
    )
    diagonal = Choice(
        "Diagonal",
        {"automatic": "Automatic", "include": "Include stayers", "exclude": "Movers only"},
        help="Automatic leaves the diagonal out when it is empty, has no costs, or would swamp the decay with cost.",
    )
    decay = Choice(
        "Decay",
        {"exponential": "Exponential", "power": "Power"},
        help="exp(−β cost), or cost to the power −β, which holds the mean logarithm of the cost.",
        when={"costs": (SET,)},
    )
    rows = rows_option()
    prior = Choice(
        "Prior",
        {"uniform": "Uniform", "sizes": "Outflow × inflow"},
        help="It matters only where outflows or inflows are not held.",
    )
    simulate = simulate_option()
    seed = seed_option()


def needs(table: Table) -> str | None:
    if len(table.axes) != 2 or min(table.values.shape) < 2:
        return "a table of flows from origins to destinations"
    return None if max(table.values.shape) <= MOST_PLACES else f"at most {MOST_PLACES:,} places"


def aptness(table: Table) -> int:
    return (
        0 if max(table.values.shape) <= 200 and lay_out(table, False).is_square and not is_named_as_costs(table) else -1
    )


@dataclass(frozen=True, eq=False)
class _Model:
    """`flows` counts only the cells in use. `terms` names the design's features: "cost", "stayers" or both."""

    flows: Flows
    costs: Floats | None
    design: Design
    terms: tuple[str, ...]
    notes: list[Note]

    @property
    def used(self) -> Bools:
        return self.flows.included


def _model(table: Table, options: Options) -> _Model:
    transposed, held = options.rows == "destinations", set(options.constraints)
    flows, costs, notes = lay_out(table, transposed), None, list[Note]()
    stays = flows.stays
    if options.costs:
        costs, notes = match_costs(options.costs, table, flows, transposed)
    elif is_named_as_costs(table) and (flows.counts == flows.counts.T if flows.is_square else np.False_).all():
        raise Refusal(f"{table.name} holds costs. Open or select the table of flows, and it will use these.")
    elif "cost" in held and not stays.any():
        raise Refusal("Open a table of costs with the same row and column labels as these flows.", "costs")
    if costs is not None and options.decay == "power":
        if len(at := np.argwhere((costs == 0) & ~stays & flows.included)):
            pair = f"“{flows.origins[at[0, 0]]}” to “{flows.destinations[at[0, 1]]}”"
            raise Refusal(f"A power needs costs above 0, and that from {pair} is 0.", "decay")
        costs = np.where(costs > 0, costs, np.nan)
    unpriced = costs is not None and "cost" in held and np.isnan(costs[stays & flows.included]).any()
    if unpriced and options.diagonal == "include":
        raise Refusal(
            "Staying has no cost that this decay can use. Leave the diagonal out, or give it costs.", "diagonal"
        )
    used, cause = flows.included, ""
    if options.diagonal == "automatic":
        decay_alone = costs is not None and "cost" in held and "stayers" not in held
        cause = _against_the_diagonal(flows, bool(unpriced), decay_alone)
    if options.diagonal == "exclude" or cause:
        if cause and (used & stays).any():
            notes.append(Note(f"The diagonal is left out, because {cause}."))
        used = used & ~stays
    flows = replace(flows, counts=np.where(used, flows.counts, 0.0), included=used)
    if not flows.counts.any():
        raise Refusal("Nobody moves: every flow off the diagonal is 0.", "diagonal")
    features: dict[str, Floats] = {}
    if "cost" in held and costs is not None:
        features["cost"] = np.where(used, np.log(costs) if options.decay == "power" else costs, 0.0)
    elif "cost" in held:
        features |= {"cost": 1.0 - stays} if (used & stays).any() else {}
        stand_in = "staying costs 0 and any move 1" if features else "every move costs the same"
        advice = "For decay with distance, open a table of distances between these places and choose it under Costs."
        notes.append(Note(f"There is no table of costs, so {stand_in}. {advice}", True))
    if "stayers" in held and (used & stays).any() and (costs is not None or not features):
        features["stayers"] = stays.astype(float)
    _require_consistent(flows, held)
    prior = np.outer(flows.counts.sum(axis=1), flows.counts.sum(axis=0)) if options.prior == "sizes" else 1.0
    stacked = np.array(list(features.values())).reshape(len(features), *used.shape)
    design = Design(used * prior, stacked, *(name in held for name in ("origins", "destinations", "net", "balanced")))
    return _Model(flows, costs, design, tuple(features), notes)


def _against_the_diagonal(flows: Flows, unpriced: bool, decay_alone: bool) -> str:
    """Why the diagonal is better left out, if it is. With `decay_alone`, only their low cost accounts for stayers."""
    stayers, total = float(flows.counts[flows.stays].sum()), float(flows.counts[flows.included].sum())
    if not stayers:
        return "it is empty"
    if unpriced:
        return "it has no usable cost"
    if decay_alone and total > stayers > _MOST_STAYERS * total:
        share = format_number(stayers / total, Unit.SHARE)
        return f"{share} stay, and β would measure staying and not moving. To keep it, tick “Share of stayers”"
    return ""


def _require_consistent(flows: Flows, held: set[str]) -> None:
    if held & {"net", "balanced"} and not flows.is_square:
        raise Refusal("Balanced and net flows need the same places as origins and as destinations.", "constraints")
    if "balanced" in held and ("net" in held or {"origins", "destinations"} <= held):
        net = np.abs(flows.counts.sum(axis=1) - flows.counts.sum(axis=0))
        if net.max() > 1e-12 * flows.counts.sum():
            advice = "net flows" if "net" in held else "outflows or inflows"
            raise Refusal(
                f"Flows cannot be balanced and also as in the data, where the inflow and outflow of "
                f"“{flows.origins[net.argmax()]}” differ by {format_number(net.max(), Unit.COUNT)}. Untick {advice}.",
                "constraints",
            )


def run(table: Table, options: Options, context: Context) -> Report:
    require_counts(table)
    model = _model(table, options)
    counts, design = model.flows.counts, model.design
    fit = fit_gravity(counts, design, context.progress)
    if not fit.converged and design.balanced:
        raise Refusal("No balanced flows meet these constraints. Untick one of them.", "constraints")
    if not fit.converged:
        return unconverged("the gravity model")
    found = fit.measure(counts)
    # Balance is imposed and not estimated, and a prior taken from the data is not a fixed hypothesis.
    tested = not design.balanced and (options.prior == "uniform" or all(design.held))
    nesting = _against_quasi_symmetry(model, fit, found, context.progress) if tested else None

    def report(outcome: Decision) -> Report:
        return _report(table, model, fit, outcome, nesting, options)

    if not tested:
        return report(Decision(table.measure, found, None, context.level))

    def simulate(sampling: Sampling) -> PValue:
        shares = fit.fitted.ravel() / fit.fitted.sum()

        def draw(size: int) -> Floats:
            drawn = sampling.rng.multinomial(round(found.n), shares, size).reshape(size, *counts.shape).astype(float)
            return np.array([deviance(each, refit(each, design, fit.fitted)) for each in drawn])

        return sampling.run(found.g2, draw, 20_000 + 30 * counts.size)

    procedure = SignificanceTest(found, counts.size, excess_of(fit.fitted), simulate)
    return run_test(table, procedure, report, context, seed=options.seed, show_draws=options.simulate)


def _against_quasi_symmetry(
    model: _Model, fit: Gravity, found: Discrepancy, progress: Progress
) -> tuple[Discrepancy, Discrepancy] | None:
    """Quasi-symmetry, and the gravity model within it. That takes costs that are the same both ways."""
    flows, features = model.flows, model.design.features
    if not flows.is_square:
        return None
    both = model.used & model.used.T
    if not np.allclose(features[:, both], features.transpose(0, 2, 1)[:, both], rtol=1e-9, atol=0):
        return None
    larger = square_tables.quasi_symmetry(flows.counts, model.used, progress)
    return (larger.measure(flows.counts), nested(flows.counts, fit, larger)) if larger.converged else None


def _decay(
    model: _Model, fit: Gravity, found: Discrepancy, options: Options
) -> tuple[str, list[Value], dict[str, object]]:
    """What cost and staying do: a sentence, figures and named values."""
    sentence, figures, values = "", list[Value](), dict[str, object]()
    theta = dict(zip(model.terms, map(float, fit.theta), strict=True))
    if math.isnan(beta := -theta.get("cost", 0.0) + 0.0):
        sentence = "The other constraints already fix the mean cost, so its decay cannot be told. "
    elif "cost" in theta:
        values["beta"] = beta
        figures.append(Value("Decay β", Number(beta)))
        if math.isfinite(fit.errors[0]) and math.isfinite(beta) and not model.design.balanced and found.df:
            error = float(fit.errors[0]) * math.sqrt(max(1.0, found.pearson / found.df))
            if math.isfinite(error):
                values["beta_error"] = error
                figures.append(
                    Value("Its standard error", Number(error), "Widened by the scatter, χ²/df, when above 1.")
                )
        sentence = _in_words(beta, "stay" if model.costs is None else options.decay)
    if not math.isnan(bonus := theta.get("stayers", math.nan)):
        values["stayer_factor"] = factor = math.exp(bonus) if bonus < 700 else math.inf
        figures.append(Value("Stayers’ factor", Number(factor), "What multiplies the diagonal, beyond its low cost."))
    if model.costs is not None and "cost" in theta:
        values["mean_cost"] = mean = float(model.flows.counts[model.used] @ model.costs[model.used]) / found.n
        figures.append(Value("Mean cost", Number(mean)))
    return sentence, figures, values


def _in_words(beta: float, kind: str) -> str:
    if math.isinf(beta):
        return f"The flows are as {'cheap' if beta > 0 else 'dear'} as the other constraints allow. "
    if beta == 0:
        return "Cost makes no difference. "
    if kind == "stay":
        return f"Net of push and pull, staying is {format_number(math.exp(min(beta, 700)))} times as likely as a move. "
    if kind == "power":
        return f"Doubling the cost multiplies a flow by {format_number(2 ** min(-beta, 1000))}. "
    return (
        f"Flows {'halve' if beta > 0 else 'double'} with every {format_number(math.log(2) / abs(beta))} units of cost. "
    )


def _report(
    table: Table,
    model: _Model,
    fit: Gravity,
    outcome: Decision,
    nesting: tuple[Discrepancy, Discrepancy] | None,
    options: Options,
) -> Report:
    flows, found, used = model.flows, outcome.statistic, model.used
    lead, figures, values = _decay(model, fit, found, options)
    verdict = decision_blocks.verdict(
        outcome,
        rejected="The flows depart from the gravity model",
        kept="The flows are compatible with the gravity model",
    )
    notes = [*model.notes, *decision_blocks.notes(outcome)]
    if outcome.p_value is None and outcome.measure != "proportions":
        verdict = Verdict(("The data lie ", nats(found.k), " from the projection."), ("K = ", nats(found.k)))
        cause = "Balance is imposed, not fitted" if model.design.balanced else "The prior comes from these same flows"
        notes.append(Note(f"{cause}, so 2nK has no chi-square law and there is no test."))
    rest = verdict.sentence if isinstance(verdict.sentence, tuple) else (verdict.sentence,)
    stayers = float(flows.counts[flows.stays].sum()) / found.n
    if stayers > _MOST_STAYERS and model.costs is not None and model.terms == ("cost",):
        text = (
            f"{format_number(stayers, Unit.SHARE)} stay, so β mostly measures staying. For decay among those who move, "
        )
        notes.append(Note(text + "tick “Share of stayers” or set the diagonal to “Movers only”.", True))
    plots = []
    if model.costs is not None and options.costs and model.terms[:1] == ("cost",) and math.isfinite(fit.theta[0]):
        plots = gravity_blocks.decay_plot(flows, fit, model.costs, options.decay == "power", options.costs.name)
    tables = gravity_blocks.grids(flows, fit, used, model.costs)
    nested_blocks: list[Block] = []
    if nesting and nesting[1].df:
        nested_blocks = _nesting_blocks(outcome, *nesting)
        values |= {"k_quasi_symmetry": nesting[0].k}
        if outcome.p_value:
            values |= {"g2_nested": nesting[1].g2, "df_nested": nesting[1].df}
            values |= {"log10_p_nested": nesting[1].log10_p_chi2}
    decay = r"d_{jk}^{-\beta}" if options.decay == "power" else r"e^{-\beta d_{jk}}"
    formula = Formula(
        r"\tilde f_{jk} = g_{jk}\,a_j\,b_k"
        + (rf"\,{decay}" if "cost" in model.terms else "")
        + r"\,s^{\delta_{jk}}" * ("stayers" in model.terms),
        "The prior g, times each origin’s push a, each destination’s pull b, and a factor for each other constraint.",
    )
    blocks = (
        replace(verdict, sentence=(lead, *rest)),
        decision_blocks.figures(outcome, *figures),
        *notes,
        direction_note(table, options.rows),
        *plots,
        *gravity_blocks.places_plot(flows, fit),
        gravity_blocks.residual_plot(flows, fit, used),
        *decision_blocks.plots(outcome),
        *nested_blocks,
        *tables,
        decision_blocks.working(outcome, flows.counts, fit.fitted, formula),
    )
    push, pull = gravity_blocks.factors(fit.push), gravity_blocks.factors(fit.pull)
    places = {"origins": flows.origins, "destinations": flows.destinations, "push": push, "pull": pull}
    return Report(blocks, decision_blocks.values(outcome) | values | places | {"fitted": fit.fitted})


def _nesting_blocks(outcome: Decision, larger: Discrepancy, within: Discrepancy) -> list[Block]:
    rows = outcome.statistic, larger, within
    columns = [
        Column("Model", ["Gravity", "Quasi-symmetry", "Gravity, given quasi-symmetry"]),
        Column("K", np.array([row.k for row in rows]), Unit.NATS),
    ]
    if outcome.p_value:
        columns += [
            Column("2nK", np.array([row.g2 for row in rows]), Unit.STATISTIC),
            Column("df", np.array([row.df for row in rows]), Unit.COUNT),
            Column("p, chi-square", np.array([row.log10_p_chi2 for row in rows]), Unit.LOG10_P),
        ]
    share = format_number(min(1.0, within.g2 / outcome.statistic.g2) if outcome.statistic.g2 else 0.0, Unit.SHARE)
    text = f"Quasi-symmetry gives each pair of places a cost of its own. That would remove {share} of K."
    return [Note(text), Grid("Within quasi-symmetry", tuple(columns))]


ANALYSIS = Analysis(
    title="Gravity model",
    summary="How do flows fall with cost, and which places push and pull?",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Table,
    requirement=needs,
    relevance=lambda table: Relevance(aptness(table)),
    examples=("us-migration", "us-region-distances"),
)
