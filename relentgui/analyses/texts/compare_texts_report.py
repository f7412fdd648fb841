"""The report of the comparison of two texts, or of two groups of records."""

import math

import numpy as np

from relentgui.analyses.common.decision_blocks import p_figure, p_phrase, too_close_verdict
from relentgui.analyses.common.null_law import METHOD_NAMES, METHOD_TERMS
from relentgui.analyses.sequences.wording import gram_labels, unit_name
from relentgui.analyses.texts.compare_texts_plots import plots, separating_title
from relentgui.analyses.texts.compare_texts_result import TextComparison, UnitKind
from relentgui.analyses.texts.word_links import gram_links
from relentgui.maths.sequences.grams import largest
from relentgui.maths.texts.units import Yardstick
from relentgui.model.numbers import Number, Unit, format_p, nats, typed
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
from relentgui.model.units import follow_unit

_MOST_ROWS = 500

_UNIT_NOUNS = {UnitKind.INDIVIDUALS: "records", UnitKind.BLOCKS: "blocks", UnitKind.RANDOM_PARTS: "parts"}
_SCOPES = {
    UnitKind.INDIVIDUALS: "The test deals whole records between the two: {:,} and {:,}.",
    UnitKind.BLOCKS: "The test deals consecutive blocks between these two: {:,} and {:,}.",
    UnitKind.RANDOM_PARTS: "Counts alone have no passages, so the test deals random parts of them: {:,} and {:,}.",
}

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
        "dealing whole units between the two sources, since the symbols of one unit are not independent."
    ),
)


def present(result: TextComparison) -> Report:
    """Whether the sources differ, by how much beside their own variety, and by which grams."""
    scope = _SCOPES[result.unit_kind].format(*result.unit_counts)
    blocks: list[Block] = [_verdict(result), _figures(result), Note(scope, is_scope=True)]
    if result.unused_groups:
        blocks.append(Note(f"Only two of the {result.unused_groups + 2:,} groups are compared.", is_scope=True))
    if result.alphabet_note:
        blocks.append(Note(result.alphabet_note))
    blocks += plots(result)
    blocks.append(_separating_grid(result))
    if result.yardstick is not None:
        blocks += _yardstick_blocks(result, result.yardstick)
    blocks += [_kappa_grid(result), working_section(_WORKING)]
    return Report(tuple(blocks), _named_values(result))


def _verdict(result: TextComparison) -> Verdict:
    both = f"{result.first.name} and {result.second.name}"
    units = _UNIT_NOUNS[result.unit_kind]
    if result.texts_differ is None:
        least = format_p(math.log10(min(1.0, result.least_p)))
        sentence = f"{both} have too few {units} to be compared: however they differed, p could not fall below {least}."
        return Verdict(sentence, f"Too few {units}")
    if result.is_too_close:
        return too_close_verdict(result.p_value, result.level)
    p = p_phrase(result.p_value)
    test = f"{METHOD_NAMES[result.p_value.method]} {p}"
    if not result.texts_differ:
        sentence = f"{both} differ no more than their own {units} do, as chains of order {result.order} ({test})."
        return Verdict(sentence, f"Alike, {p}", "kept")
    if result.chains.is_disjoint:
        sentence = f"{both} have no {result.order + 1}-gram in common, so any one of them tells the texts apart."
        return Verdict(sentence, "Nothing in common", "rejected")
    if result.p_value.p <= result.least_p * (1 + 1e-9):
        test += f", the least that {sum(result.unit_counts)} {units} allow"
    sentence = f"{both} do not share a chain of order {result.order} ({test})."
    unit = unit_name(result.first)
    if result.symbols_needed == 1:
        sentence += f" About 1 {unit} tells them apart."
    elif math.isfinite(result.symbols_needed):
        sentence += f" About {result.symbols_needed:,} {unit}s tell them apart."
    return Verdict(sentence, f"Differ, {p}", "rejected")


def _figures(result: TextComparison) -> Values:
    method = result.p_value.method
    figures = []
    if result.yardstick is not None:
        between_help = "How far a sample of one source lies from a sample of the other."
        within_help = "How far apart two such samples of one source lie: the mean of the two sources."
        figures += [
            Value("K between", nats(result.yardstick.between), between_help, term="relative_entropy"),
            Value("K within", nats(result.yardstick.within), within_help, term="relative_entropy"),
        ]
    figures.append(Value(f"p, {METHOD_NAMES[method]}", p_figure(result.p_value), term=METHOD_TERMS[method]))
    if math.isfinite(result.symbols_needed):
        label = f"{unit_name(result.first).capitalize()}s to tell apart"
        length_help = f"Held-out passages this long go to the wrong source at most {typed(result.level)} of the time."
        figures.append(Value(label, Number(result.symbols_needed, Unit.COUNT), length_help))
    strata = result.chains.strata
    chi_square_help = "For comparison. It takes every window as independent, so it does not decide."
    rate_help = "How fast both errors of the best rule would fall, for each symbol, if the fitted chains were true."
    figures += [
        Value("Order", Number(result.order, Unit.COUNT), term="markov_order"),
        Value("2nK", Number(strata.g2, Unit.STATISTIC), "Against one chain for both texts.", term="g2"),
        Value("df", Number(strata.df, Unit.COUNT), "Counting the transitions that occur.", term="degrees_of_freedom"),
        Value("p, chi-square", Number(result.log10_p_chi_square, Unit.LOG10_P), chi_square_help, term="chi_square_p"),
        Value("Chernoff rate", nats(result.chernoff.rate), rate_help, term="chernoff_information"),
    ]
    return Values(tuple(figures))


def _yardstick_blocks(result: TextComparison, yardstick: Yardstick) -> list[Block]:
    labels = ["Between the two", f"Within {result.first.name}", f"Within {result.second.name}"]
    divergences = np.array([yardstick.between, yardstick.within_first, yardstick.within_second])
    columns = (Column("Samples", labels), Column("K", divergences, Unit.NATS, term="relative_entropy"))
    method = (
        f"K is that of two samples from one chain for both. Each sample holds {yardstick.units:,} of the "
        f"{_UNIT_NOUNS[result.unit_kind]}, so chance adds as much to every row."
    )
    return [Grid("Between and within", columns), Note(method)]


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
    return Grid(separating_title(result), columns, link_at=gram_links(result.first, chains.grams[rows]))


def _named_values(result: TextComparison) -> dict[str, object]:
    chains = result.chains
    values: dict[str, object] = {
        "order": result.order,
        "kappa": chains.kappa_smoothed,
        "kappa_plug_in": chains.kappa_plug_in,
        "unseen": chains.unseen,
        "rejected": result.texts_differ,
        "too_close": result.is_too_close,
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
        "sources": [result.first.name, result.second.name],
        "unit": result.unit_kind.value,
        "units": list(result.unit_counts),
    }
    if result.yardstick is not None:
        values["k_between"] = result.yardstick.between
        values["k_within"] = [result.yardstick.within_first, result.yardstick.within_second]
    return values
