"""The report of a gravity model."""

import math
from dataclasses import replace

import numpy as np

from relentgui.analyses.common import decision_blocks
from relentgui.analyses.flows import decay_blocks, gravity_blocks
from relentgui.analyses.flows.flow_direction import direction_note
from relentgui.analyses.flows.gravity_costs import describe_routes
from relentgui.analyses.flows.gravity_model import MOST_STAYERS, DiagonalFault, GravityModel, Term
from relentgui.analyses.flows.gravity_result import GravityResult
from relentgui.maths.significance.decision import TESTABLE, Decision
from relentgui.model.numbers import Number, Unit, format_number, nats, render
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report, Value, Values, Verdict
from relentgui.model.report.paper import ScreenText, with_hint

_DIAGONAL_NOTES = {
    DiagonalFault.EMPTY: "The diagonal is left out, because it is empty.",
    DiagonalFault.UNPRICED: "The diagonal is left out, because it has no usable cost.",
    DiagonalFault.DOMINANT: "The diagonal is left out, because {share} stay, which would swamp those who move.",
}


def present(result: GravityResult | None) -> Report:
    """The report of a fit, or of one that did not converge."""
    if result is None:
        return decision_blocks.unconverged("the gravity model")
    model = result.model
    decision = result.decision
    blocks = (
        _verdict(result),
        _figures(result),
        *decay_blocks.better_decay_notes(result),
        *_model_notes(model),
        *decision_blocks.notes(decision),
        *_caveats(result),
        direction_note(result.table, is_transposed=model.is_transposed),
        *gravity_blocks.decay_plot(result),
        gravity_blocks.residual_plot(result),
        *gravity_blocks.places_plot(result),
        *decision_blocks.plots(decision),
        *decay_blocks.comparison_blocks(result),
        *gravity_blocks.grids(result),
        *_nesting_blocks(result),
        decision_blocks.working(decision, model.flows.counts, result.fit.fitted, _formula(model)),
    )
    return Report(blocks, _values(result))


def _is_untestable(decision: Decision) -> bool:
    """Whether it is the model, and not the lack of a sample size, that allows no test."""
    return decision.p_value is None and decision.measure in TESTABLE


def _verdict(result: GravityResult) -> Verdict:
    """What cost does to the flows, where that is asked, and then whether the model fits."""
    verdict = _verdict_on_fit(result)
    if result.decay is None:
        return verdict
    opening = f"{decay_blocks.decay_sentence(result.model, result.decay, result.decision.level)} "
    words = verdict.sentence if isinstance(verdict.sentence, tuple) else (verdict.sentence,)
    citation = opening + render(verdict.citation) if verdict.citation else ""
    return replace(verdict, sentence=(opening, *words), citation=citation)


def _verdict_on_fit(result: GravityResult) -> Verdict:
    decision = result.decision
    if _is_untestable(decision):
        k = nats(decision.statistic.k)
        return Verdict(("The data lie ", k, " from the projection."), ("K = ", k))
    if result.decay is None:
        rejected = "The flows depart from a model with no costs"
        kept = "The flows are compatible with a model with no costs"
        return decision_blocks.verdict(decision, rejected=rejected, kept=kept, subject="model with no costs")
    rejected = "The flows depart from the gravity model"
    kept = "The flows are compatible with the gravity model"
    return decision_blocks.verdict(decision, rejected=rejected, kept=kept)


def _figures(result: GravityResult) -> Values:
    """The decay leads, where there is one, and then come the figures of the test."""
    decay = result.decay
    leading = []
    further = []
    if decay and not math.isnan(decay.beta):
        leading.append(Value("Decay β", Number(decay.beta), term="decay"))
    if decay and decay.error is not None:
        further.append(Value("Standard error of β", Number(decay.error), "Widened by the scatter, χ²/df, above 1."))
    if result.stayer_factor is not None:
        meaning = "What multiplies the diagonal, beyond its low cost."
        further.append(Value("Stayers’ factor", Number(result.stayer_factor), meaning))
    if decay:
        further.append(Value("Mean cost", Number(decay.mean_cost), "That of the flows in use."))
    return Values((*leading, *decision_blocks.figures(result.decision, *further).items))


def _model_notes(model: GravityModel) -> list[Note]:
    """What was assumed of the costs and of the diagonal."""
    costs = model.costs
    notes = []
    if costs and costs.is_one_way:
        notes.append(Note(f"{costs.name} gives each cost one way. It is used for the way back too."))
    if costs and costs.free_moves:
        routes = describe_routes(costs.free_moves)
        text = f"{costs.name} has a cost of 0 {routes}. Check that 0 does not stand for a missing cost."
        notes.append(Note(text, warning=True))
    if model.diagonal_fault:
        share = format_number(model.table_stayer_share, Unit.SHARE)
        leaves_out_cases = model.diagonal_fault is not DiagonalFault.EMPTY
        text = _DIAGONAL_NOTES[model.diagonal_fault].format(share=share)
        if model.diagonal_fault is DiagonalFault.DOMINANT:
            text = with_hint(text, "To keep it, tick “Share of stayers”.")
        notes.append(Note(text, is_scope=leaves_out_cases))
    if model.holds_cost and costs is None:
        text = ScreenText(
            "To measure the decay with distance, choose an open table under Costs. "
            "For a Cost column of this same file, choose “Keep every column” in Import options."
        )
        notes.append(Note(text, is_scope=True))
    return notes


def _caveats(result: GravityResult) -> list[Note]:
    model = result.model
    notes = []
    if _is_untestable(result.decision):
        if model.design.balanced:
            text = "Balance is imposed, not fitted, so 2nK has no chi-square law and there is no test."
        else:
            text = "The prior comes from these same flows, so 2nK has no chi-square law and there is no test."
        notes.append(Note(text))
    stayer_share = model.flows.stayer_share
    if stayer_share > MOST_STAYERS and model.costs is not None and model.terms == (Term.COST,):
        text = with_hint(
            f"{format_number(stayer_share, Unit.SHARE)} stay, so β mostly measures staying.",
            "For decay among those who move, tick “Share of stayers” or set the diagonal to “Movers only”.",
        )
        notes.append(Note(text, warning=True))
    return notes


def _nesting_blocks(result: GravityResult) -> list[Block]:
    nesting = result.nesting
    if nesting is None:
        return []
    rows = (result.decision.statistic, nesting.quasi_symmetry, nesting.within)
    columns = [
        Column("Model", ["Gravity", "Quasi-symmetry", "Gravity, given quasi-symmetry"], term="model"),
        Column("K", np.array([row.k for row in rows]), Unit.NATS, term="relative_entropy"),
    ]
    if result.decision.p_value:
        columns += [
            Column("2nK", np.array([row.g2 for row in rows]), Unit.STATISTIC, term="g2"),
            Column("df", np.array([row.df for row in rows]), Unit.COUNT, term="degrees_of_freedom"),
        ]
    if result.decision.p_value and not nesting.is_sparse:
        log10_p = np.array([row.log10_p_chi2 for row in rows])
        columns.insert(1, Column("p", log10_p, Unit.LOG10_P, term="chi_square_p"))
    grid = Grid("Within quasi-symmetry", tuple(columns))
    if not result.decision.rejected or nesting.is_sparse:
        return [grid]
    share = format_number(nesting.share, Unit.SHARE)
    text = f"Quasi-symmetry gives each pair of places a cost of its own. That would remove {share} of K."
    return [grid, Note(text)]


def _formula(model: GravityModel) -> Formula:
    factors = ["g_{jk}", "a_j", "b_k"]
    if Term.COST in model.terms:
        factors.append(r"d_{jk}^{-\beta}" if model.is_power else r"e^{-\beta d_{jk}}")
    if Term.STAYERS in model.terms:
        factors.append(r"s^{\delta_{jk}}")
    return Formula(
        r"\tilde f_{jk} = " + r"\,".join(factors),
        "The prior g, times each origin’s push a, each destination’s pull b, and a factor for each other constraint.",
    )


def _values(result: GravityResult) -> dict[str, object]:
    decay = result.decay
    nesting = result.nesting
    values = decision_blocks.values(result.decision)
    if decay:
        values |= decay_blocks.values(decay, result.comparison)
    if result.stayer_factor is not None:
        values["stayer_factor"] = result.stayer_factor
    if nesting:
        values["k_quasi_symmetry"] = nesting.quasi_symmetry.k
    if nesting and result.decision.p_value:
        values["g2_nested"] = nesting.within.g2
        values["df_nested"] = nesting.within.df
        values["log10_p_nested"] = None if nesting.is_sparse else nesting.within.log10_p_chi2
    return values | {
        "origins": result.model.flows.origins,
        "destinations": result.model.flows.destinations,
        "push": result.fit.push,
        "pull": result.fit.pull,
        "fitted": result.fit.fitted,
    }
