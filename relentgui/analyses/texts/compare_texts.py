"""Two texts as Markov chains: κ both ways, a test that they share one chain, and the Chernoff rate (section 6.4)."""

import math

import numpy as np

from relentgui.analyses.common.decision_blocks import p_phrase
from relentgui.analyses.common.null_law import METHOD_NAMES
from relentgui.analyses.sequences.requirements import (
    chain_counts,
    gram_labels,
    largest,
    require_order,
    sampling_notes,
    simulated_p,
    unit_name,
)
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, Progress, subprogress
from relentgui.maths.sequences import chains
from relentgui.maths.sequences.block_entropy import reliable_order
from relentgui.maths.sequences.chains import ChernoffRate
from relentgui.maths.sequences.grams import align
from relentgui.maths.sequences.smoothing import Smoother
from relentgui.maths.sequences.windows import rank_columns
from relentgui.maths.significance import chi_square
from relentgui.maths.significance.calibration import PValue
from relentgui.maths.significance.shuffling import Strata, permute
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.alphabets import harmonised
from relentgui.model.data.texts import Symbolic
from relentgui.model.numbers import Number, Unit, nats, typed
from relentgui.model.options import IntegerOption, OptionSet, OtherDataset, seed_option
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report, Section, Value, Values, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Line, Plot, Points, Scale

_MOST_ROWS = 500
_BARS_A_SIDE = 7

_WORKING = (
    Formula(
        r"\kappa(f\|g)=\sum_\alpha f(\alpha)\sum_\omega f(\omega|\alpha)\ln\frac{f(\omega|\alpha)}{g(\omega|\alpha)}",
        "One transition that g lacks makes it infinite. The smoothed κ blends each row of g with the lower orders.",
    ),
    Formula(
        r"C=-\min_\mu\ \ln\rho\left[f^\mu(\omega|\alpha)\,g^{1-\mu}(\omega|\alpha)\right]",
        "ρ is the Perron eigenvalue. The best rule errs on n symbols with a probability near exp(−nC).",
    ),
    Note(
        "The test asks whether, in each context, the next symbol is independent of the text. Its p comes from "
        "shuffling the next symbols between the texts, within each context."
    ),
)


class Options(OptionSet, prefix="compare-texts"):
    second = OtherDataset(
        "Other text",
        Symbolic,
        positional=True,
        automatic=True,
        accepts=lambda other, available: (
            isinstance(available.dataset, Symbolic) and other.separator == available.dataset.separator
        ),
        help="The text to compare this one with.",
    )
    order = IntegerOption[int | None](
        "Order", None, 0, 9, help="The order of both chains. Left blank, it is r_max rounded down."
    )
    seed = seed_option()


def run(text: Symbolic, options: Options, context: Context) -> Report:
    if options.second is None:
        raise Refusal("Open a second text or example, and choose it here.", "second")
    texts, folded = harmonised([text, options.second], "second")
    first, second = texts
    symbols = len(first.symbols)
    order = min(int(reliable_order(min(first.length, second.length), symbols)), 3, *(t.longest_gram - 1 for t in texts))
    order = order if options.order is None else options.order
    for each in texts:
        require_order(each, order, "order")
    grams, counts = align(
        [t.grams(order + 1, progress=subprogress(context.progress, i, 8)) for i, t in enumerate(texts)]
    )
    matrix, smoother = chains.transitions(grams), Smoother(grams, symbols, subprogress(context.progress, 2, 8))
    own = [matrix.conditional(row) for row in counts]
    smooth = [np.exp(smoother.log_probabilities(row, np.arange(len(grams)))) for row in counts]
    plain = [max(0.0, float(chains.kappa_terms(counts[i], own[i], own[1 - i]).sum())) for i in (0, 1)]
    smoothed = [max(0.0, float(chains.kappa_terms(counts[i], own[i], smooth[1 - i]).sum())) for i in (0, 1)]
    unseen = [counts[i][counts[1 - i] == 0].sum() / counts[i].sum() for i in (0, 1)]

    side, entry = np.nonzero(counts)
    stratum = matrix.source[entry]
    strata = Strata(stratum, rank_columns([stratum, side], len(side)), entry, counts[side, entry])
    rng = np.random.default_rng(options.seed)
    *_, found = permute(strata, context.level, rng, subprogress(context.progress, 3, 6))
    chernoff = _chernoff(texts, order, subprogress(context.progress, 2, 3))
    # With no context in common there is nothing to shuffle, though the texts could hardly differ more.
    disjoint = not strata.df and not ((counts[0] > 0) & (counts[1] > 0)).any()
    differ = disjoint or found.rejects(context.level)
    needed = max(order + 1, math.ceil(-math.log(context.level) / chernoff.rate)) if chernoff.rate > 1e-12 else math.inf
    df_nominal = (symbols - 1) * symbols**order
    log10_p_chi2 = chi_square.log10_tail(strata.g2, strata.df)

    figures = [
        Value("Order", Number(order, Unit.COUNT)),
        Value("2nK", Number(strata.g2, Unit.STATISTIC), "Against one chain for both texts."),
        Value("df", Number(strata.df, Unit.COUNT), "Counting the transitions that occur."),
        Value(f"p, {METHOD_NAMES[found.method]}", simulated_p(found)),
        *([Value("p, chi-square", Number(log10_p_chi2, Unit.LOG10_P))] if found.method != "chi-square" else []),
        Value("Chernoff rate", nats(chernoff.rate), "How fast both errors of the best rule fall, for each symbol."),
    ]
    if differ:
        about = f"ln(1/{typed(context.level)}) / C: the length at which errors fall to about the level."
        figures.append(Value(f"{unit_name(text).capitalize()}s to tell apart", Number(needed, Unit.COUNT), about))
    directions = (
        Column("Data ‖ model", [f"{first.name} ‖ {second.name}", f"{second.name} ‖ {first.name}"]),
        Column("κ, smoothed", np.array(smoothed), Unit.NATS),
        Column("κ, plug-in", np.array(plain), Unit.NATS),
        Column("Unseen by the model", np.array(unseen), Unit.SHARE),
    )
    bars, separating = _separating(texts, grams, counts, smooth)
    blocks = (
        _verdict(texts, order, None if disjoint else found, differ, needed),
        Values(tuple(figures)),
        *([Note(folded)] if folded else []),
        *sampling_notes([strata]),
        bars,
        *_chernoff_plot(chernoff, first.name),
        Grid("Relative entropy rate", directions),
        Note("Sampling noise alone gives two texts some κ and some Chernoff rate. The test allows for it."),
        separating,
        Section("Show the working", _WORKING),
    )
    values = {"order": order, "kappa": smoothed, "kappa_plug_in": plain, "unseen": unseen, "rejected": differ}
    values |= {"k": strata.g2 / (2 * counts.sum()), "g2": strata.g2, "df": strata.df, "df_nominal": df_nominal}
    values |= {"log10_p_chi2": log10_p_chi2, "p": found.p, "p_method": found.method}
    values |= {"chernoff_rate": chernoff.rate, "chernoff_weight": chernoff.weight, "symbols_needed": needed}
    return Report(blocks, values)


def _chernoff(texts: list[Symbolic], order: int, progress: Progress) -> ChernoffRate:
    grams, counts = align([chain_counts(text, order, progress) for text in texts])
    matrix = chains.transitions(grams)
    return chains.chernoff_rate(matrix, matrix.conditional(counts[0]), matrix.conditional(counts[1]), progress)


def _verdict(texts: list[Symbolic], order: int, found: PValue | None, differ: bool, needed: float) -> Verdict:
    both, unit = f"{texts[0].name} and {texts[1].name}", unit_name(texts[0])
    if found is None:
        sentence = f"{both} have no {order + 1}-gram in common, so any one of them tells the texts apart."
        return Verdict(sentence, "Nothing in common", "rejected")
    p = f"{METHOD_NAMES[found.method]} {p_phrase(found)}"
    if not differ:
        return Verdict(f"{both} could come from one chain of order {order} ({p}).", f"Alike, {p_phrase(found)}", "kept")
    length = f" About {needed:,} {unit}{'s tell' if needed > 1 else ' tells'} them apart." if needed < math.inf else ""
    return Verdict(
        f"{both} do not share a chain of order {order} ({p}).{length}", f"Differ, {p_phrase(found)}", "rejected"
    )


def _separating(texts: list[Symbolic], grams: Ints, counts: Ints, smooth: list[Floats]) -> tuple[Plot, Grid]:
    """Each gram's part in the evidence for the text that it favours: its frequency there times the log ratio."""
    shares, ratios = counts / counts.sum(axis=1, keepdims=True), np.log(smooth[0] / smooth[1])
    evidence = ratios * np.where(ratios > 0, shares[0], shares[1])
    rows = largest(np.abs(evidence), _MOST_ROWS)
    names, title = [text.name for text in texts], f"The {grams.shape[1]}-grams that separate them"
    columns = (
        Column(f"{grams.shape[1]}-gram", gram_labels(texts[0], grams[rows])),
        Column("Favours", [names[int(each < 0)] if each else "" for each in evidence[rows]]),
        Column("Evidence a symbol", np.abs(evidence[rows]), Unit.NATS),
        *(Column(f"In {name}", row[rows], Unit.COUNT) for name, row in zip(names, counts, strict=True)),
    )
    ahead, behind = largest(evidence, _BARS_A_SIDE), largest(-evidence, _BARS_A_SIDE)[::-1]
    ahead, behind = ahead[evidence[ahead] >= 0], behind[evidence[behind] < 0]
    places = np.arange(len(ahead) + len(behind))
    marks = (
        Bars(places[: len(ahead)], evidence[ahead], label=names[0]),
        Bars(places[len(ahead) :], evidence[behind], ink=Ink.RIVAL, label=names[1]),
    )
    scale = Scale(categories=tuple(gram_labels(texts[0], grams[np.append(ahead, behind)])))
    return Plot(title, scale, Scale("Evidence a symbol", information=True), marks), Grid(title, columns)


def _chernoff_plot(chernoff: ChernoffRate, name: str) -> list[Block]:
    if math.isinf(chernoff.rate):
        return []
    top = Points(
        np.array([chernoff.weight]), np.array([chernoff.rate]), "diamond", 11.0, ink=Ink.FIT, label="Chernoff rate"
    )
    marks = Line(chernoff.weights, chernoff.heights, ink=Ink.MODEL), top
    return [Plot("Between the two chains", Scale(f"Weight μ of {name}"), Scale("−ln ρ", information=True), marks)]


ANALYSIS = Analysis(
    title="Compare two texts",
    summary="Do two texts share one Markov chain, and what tells them apart?",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Symbolic,
    quick=False,
    examples=("declaration-english", "declaration-french"),
)
