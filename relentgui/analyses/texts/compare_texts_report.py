"""The result of comparing two texts, and its report."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common.decision_blocks import p_phrase
from relentgui.analyses.common.null_law import METHOD_NAMES, METHOD_TERMS
from relentgui.analyses.sequences.wording import gram_labels, sampling_notes, simulated_p, unit_name
from relentgui.maths.sequences.chernoff_rate import ChernoffRate
from relentgui.maths.sequences.grams import largest
from relentgui.maths.significance.calibration import PValue
from relentgui.maths.texts.comparison import ChainComparison
from relentgui.model.data.texts import Symbolic
from relentgui.model.numbers import Number, Unit, nats, typed
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Value,
    Values,
    Verdict,
    working_section,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Line, Plot, Points, Scale
from relentgui.model.units import follow_unit

_MOST_ROWS = 500
_BARS_A_SIDE = 7

_WORKING = (
    Formula(
        r"\kappa(f\|g)=\sum_\alpha f(\alpha)\sum_\omega f(\omega|\alpha)\log\frac{f(\omega|\alpha)}{g(\omega|\alpha)}",
        "One transition that g lacks makes it infinite. The smoothed κ blends each row of g with the lower orders.",
    ),
    Formula(
        r"C=-\min_\mu\ \log\rho\left[f^\mu(\omega|\alpha)\,g^{1-\mu}(\omega|\alpha)\right]",
        follow_unit("ρ is the Perron eigenvalue. The best rule errs on n symbols with a probability near exp(−nC)."),
    ),
    Note(
        "The test asks whether, in each context, the next symbol is independent of the text. Its p comes from "
        "shuffling the next symbols between the texts, within each context."
    ),
)


@dataclass(frozen=True, eq=False, kw_only=True)
class TextComparison:
    """Two texts compared at one order. `alphabet_note` says what was done, if anything, to give them one alphabet."""

    first: Symbolic
    second: Symbolic
    alphabet_note: str
    order: int
    level: float
    chains: ChainComparison
    df_nominal: int
    log10_p_chi_square: float
    p_value: PValue
    texts_differ: bool
    chernoff: ChernoffRate
    symbols_needed: float


def present(result: TextComparison) -> Report:
    """Whether the texts differ, by how much, and by which grams."""
    blocks: list[Block] = [_verdict(result), _figures(result)]
    if result.alphabet_note:
        blocks.append(Note(result.alphabet_note))
    blocks += sampling_notes([result.chains.strata])
    blocks.append(_separating_plot(result))
    if not math.isinf(result.chernoff.rate):
        blocks.append(_chernoff_plot(result.chernoff, result.first.name))
    blocks += [
        _kappa_grid(result),
        Note("Sampling noise alone gives two texts some κ and some Chernoff rate. The test allows for it."),
        _separating_grid(result),
        working_section(_WORKING),
    ]
    return Report(tuple(blocks), _named_values(result))


def _verdict(result: TextComparison) -> Verdict:
    both = f"{result.first.name} and {result.second.name}"
    if result.chains.is_disjoint:
        sentence = f"{both} have no {result.order + 1}-gram in common, so any one of them tells the texts apart."
        return Verdict(sentence, "Nothing in common", "rejected")
    method = METHOD_NAMES[result.p_value.method]
    p = p_phrase(result.p_value)
    if not result.texts_differ:
        return Verdict(
            f"{both} could come from one chain of order {result.order} ({method} {p}).", f"Alike, {p}", "kept"
        )
    sentence = f"{both} do not share a chain of order {result.order} ({method} {p})."
    unit = unit_name(result.first)
    if result.symbols_needed == 1:
        sentence += f" About 1 {unit} tells them apart."
    elif math.isfinite(result.symbols_needed):
        sentence += f" About {result.symbols_needed:,} {unit}s tell them apart."
    return Verdict(sentence, f"Differ, {p}", "rejected")


def _figures(result: TextComparison) -> Values:
    strata = result.chains.strata
    figures = [
        Value("Order", Number(result.order, Unit.COUNT), term="markov_order"),
        Value("2nK", Number(strata.g2, Unit.STATISTIC), "Against one chain for both texts.", term="g2"),
        Value("df", Number(strata.df, Unit.COUNT), "Counting the transitions that occur.", term="degrees_of_freedom"),
        Value(
            f"p, {METHOD_NAMES[result.p_value.method]}",
            simulated_p(result.p_value),
            term=METHOD_TERMS[result.p_value.method],
        ),
    ]
    if result.p_value.method != "chi-square":
        figures.append(Value("p, chi-square", Number(result.log10_p_chi_square, Unit.LOG10_P), term="chi_square_p"))
    rate_help = "How fast both errors of the best rule fall, for each symbol."
    figures.append(Value("Chernoff rate", nats(result.chernoff.rate), rate_help, term="chernoff_information"))
    if result.texts_differ:
        label = f"{unit_name(result.first).capitalize()}s to tell apart"
        length_help = follow_unit(
            f"ln(1/{typed(result.level)}) / C: the length at which errors fall to about the level."
        )
        figures.append(Value(label, Number(result.symbols_needed, Unit.COUNT), length_help))
    return Values(tuple(figures))


def _kappa_grid(result: TextComparison) -> Grid:
    first = result.first.name
    second = result.second.name
    columns = (
        Column("Data ‖ model", [f"{first} ‖ {second}", f"{second} ‖ {first}"]),
        Column("κ, smoothed", np.array(result.chains.kappa_smoothed), Unit.NATS),
        Column("κ, plug-in", np.array(result.chains.kappa_plug_in), Unit.NATS),
        Column("Unseen by the model", np.array(result.chains.unseen), Unit.SHARE),
    )
    return Grid("Relative entropy rate", columns)


def _separating_title(result: TextComparison) -> str:
    return f"The {result.order + 1}-grams that separate them"


def _favoured_name(result: TextComparison, evidence: float) -> str:
    if evidence == 0:
        return ""
    return result.first.name if evidence > 0 else result.second.name


def _separating_grid(result: TextComparison) -> Grid:
    chains = result.chains
    rows = largest(np.abs(chains.evidence), _MOST_ROWS)
    columns = (
        Column(f"{result.order + 1}-gram", gram_labels(result.first, chains.grams[rows])),
        Column("Favours", [_favoured_name(result, evidence) for evidence in chains.evidence[rows]]),
        Column("Evidence a symbol", np.abs(chains.evidence[rows]), Unit.NATS),
        Column(f"In {result.first.name}", chains.counts[0, rows], Unit.COUNT),
        Column(f"In {result.second.name}", chains.counts[1, rows], Unit.COUNT),
    )
    return Grid(_separating_title(result), columns)


def _separating_plot(result: TextComparison) -> Plot:
    evidence = result.chains.evidence
    highest = largest(evidence, _BARS_A_SIDE)
    lowest = largest(-evidence, _BARS_A_SIDE)[::-1]
    for_first = highest[evidence[highest] >= 0]
    for_second = lowest[evidence[lowest] < 0]
    rows = np.append(for_first, for_second)
    places = np.arange(len(rows))
    marks = (
        Bars(places[: len(for_first)], evidence[for_first], label=result.first.name),
        Bars(places[len(for_first) :], evidence[for_second], ink=Ink.RIVAL, label=result.second.name),
    )
    gram_scale = Scale(categories=tuple(gram_labels(result.first, result.chains.grams[rows])))
    return Plot(_separating_title(result), gram_scale, Scale("Evidence a symbol", information=True), marks)


def _chernoff_plot(chernoff: ChernoffRate, first_name: str) -> Plot:
    curve = Line(chernoff.weights, chernoff.heights, ink=Ink.MODEL)
    top = Points(
        np.array([chernoff.weight]), np.array([chernoff.rate]), "diamond", 11.0, ink=Ink.FIT, label="Chernoff rate"
    )
    weight_scale = Scale(f"Weight μ of {first_name}")
    return Plot("Between the two chains", weight_scale, Scale(follow_unit("−ln ρ"), information=True), (curve, top))


def _named_values(result: TextComparison) -> dict[str, object]:
    chains = result.chains
    return {
        "order": result.order,
        "kappa": chains.kappa_smoothed,
        "kappa_plug_in": chains.kappa_plug_in,
        "unseen": chains.unseen,
        "rejected": result.texts_differ,
        "k": chains.relative_entropy,
        "g2": chains.strata.g2,
        "df": chains.strata.df,
        "df_nominal": result.df_nominal,
        "log10_p_chi2": result.log10_p_chi_square,
        "p": result.p_value.p,
        "p_method": result.p_value.method,
        "chernoff_rate": result.chernoff.rate,
        "chernoff_weight": result.chernoff.weight,
        "symbols_needed": result.symbols_needed,
    }
