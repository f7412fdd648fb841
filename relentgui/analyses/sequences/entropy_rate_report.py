"""The report of the entropy rate."""

import math

import numpy as np

from relentgui.analyses.common import estimate_blocks
from relentgui.analyses.sequences.entropy_rate_result import (
    MOST_STATES,
    CommonGrams,
    EntropyRate,
    FirstOrderChain,
)
from relentgui.analyses.sequences.wording import gram_labels, unit_name
from relentgui.analyses.texts.word_links import gram_links
from relentgui.maths.arrays import Floats
from relentgui.maths.sequences.held_out_rate import MOST_HELD_OUT
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.numbers import Number, Unit, nats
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
    matrix_grid,
    working_section,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Heat, Line, Mark, Plot, Points, Rule, Scale, Shading
from relentgui.model.units import follow_unit

_MOST_LABELLED = 40
_MOST_UNSORTED = 12
"""More states than this are shown in alphabetical order, on a large plot."""

_FORMULAS = (
    Formula(r"H_r=-\sum_{\alpha\in\Omega^r} f(\alpha)\log f(\alpha)", "Over the r-grams, each with its frequency."),
    Formula(r"h_r=H_r-H_{r-1}\qquad R=1-h/\log m", "h_r is the entropy of a symbol given the r − 1 before it."),
    Formula(
        r"p(\omega|\alpha)=\frac{n(\alpha\omega)+t(\alpha)\,p(\omega|\alpha')}{n(\alpha)+t(\alpha)}",
        "The smoothed model: t(α) different symbols follow α, and α′ is α without its oldest symbol.",
    ),
)


def present(result: EntropyRate) -> Report:
    """The rate, the entropies by order, the commonest grams and the transition matrix."""
    blocks: list[Block] = [_verdict(result), _figures(result), *_order_plots(result), _entropy_grid(result)]
    if result.common_grams is not None:
        blocks.append(_held_out_note(result))
        blocks.append(_gram_grid(result.text, result.common_grams))
        blocks += _chain_blocks(result.text, result.chain)
    blocks.append(working_section((_block_entropy_plot(result), *_FORMULAS)))
    return Report(tuple(blocks), _named_values(result))


def _verdict(result: EntropyRate) -> Verdict:
    held_out = result.held_out
    if held_out is None:
        return Verdict("Coding held-out passages to check these entropies.", "Checking…")
    unit = unit_name(result.text)
    if held_out.best_order == len(held_out.lengths) - 1:
        best = f"Order {held_out.best_order} predicts unseen passages best of those tried."
    else:
        best = f"Order {held_out.best_order} predicts unseen passages best."
    sentence = (
        f"The entropy rate of {result.text.name} is at most about ",
        nats(held_out.rate),
        f" a {unit}, a redundancy of ",
        Number(held_out.redundancy, Unit.SHARE),
        f". {best}",
    )
    return Verdict(sentence, (nats(held_out.rate), f" a {unit}"))


def _figures(result: EntropyRate) -> Values:
    figures = []
    held_out = result.held_out
    if held_out is not None:
        redundancy = Number(held_out.redundancy, Unit.SHARE)
        figures += [
            Value(
                "Entropy rate",
                nats(held_out.rate),
                follow_unit("The shortest held-out code length, or ln m if that is less."),
                term="entropy_rate",
            ),
            *estimate_blocks.figures("h", held_out.estimate),
            Value(
                "h, plug-in",
                nats(held_out.estimate.plug_in),
                "The text’s own entropy of a symbol given those before it, at the order that predicts best.",
                term="conditional_entropy",
            ),
            Value("Perplexity", Number(held_out.perplexity), term="perplexity"),
            Value(
                "Redundancy",
                redundancy,
                follow_unit("1 − h / ln m: the share of the text that a code could save."),
                term="redundancy",
            ),
        ]
    figures += [
        Value("n", Number(result.text.length, Unit.COUNT), term="sample_size"),
        Value("Symbols m", Number(len(result.text.symbols), Unit.COUNT), term="alphabet"),
        Value(
            follow_unit("ln m"),
            nats(result.uniform_entropy),
            "The entropy of symbols that are equally likely and independent.",
        ),
        Value(
            "r_max",
            Number(result.r_max),
            "½ ln n / ln m. Above it the plug-in entropy is too low.",
            term="reliable_order",
        ),
    ]
    return Values(tuple(figures))


def _order_plots(result: EntropyRate) -> list[Plot]:
    held_out = result.held_out
    lengths = None if held_out is None else held_out.lengths
    redundancies = None if held_out is None else held_out.redundancies
    entropy_marks = _marks_by_order(result.blocks.conditional_entropies, lengths, result.r_max)
    per_symbol = result.blocks.entropies_per_symbol
    entropy_marks += (
        Line(np.arange(len(per_symbol)), per_symbol, "dotted", ink=Ink.MODEL, label="Block entropy a symbol"),
    )
    redundancy_marks = _marks_by_order(result.redundancies, redundancies, result.r_max)
    order_scale = Scale("Order: symbols known", whole=True)
    return [
        Plot("Uncertainty of the next symbol", order_scale, Scale("Entropy", information=True), entropy_marks),
        Plot("Redundancy", order_scale, Scale(follow_unit("1 − h / ln m")), redundancy_marks),
    ]


def _marks_by_order(plug_in: Floats, held_out: Floats | None, r_max: float) -> tuple[Mark, ...]:
    orders = np.arange(len(plug_in))
    marks: list[Mark] = [Line(orders, plug_in, label="Plug-in"), Points(orders, plug_in)]
    if held_out is not None:
        marks.append(Line(orders, held_out, "dashed", ink=Ink.FIT, label="Held out"))
        marks.append(Points(orders, held_out, "square", ink=Ink.FIT))
    marks.append(Rule(x=r_max, ink=Ink.MUTED, label="Reliable order"))
    return tuple(marks)


def _entropy_grid(result: EntropyRate) -> Grid:
    blocks = result.blocks
    orders = np.arange(len(blocks.entropies))
    columns = [
        Column("r", [str(order + 1) for order in orders], term="r_gram"),
        Column("Order", orders, Unit.COUNT, term="markov_order"),
        Column("h_r", blocks.conditional_entropies, Unit.NATS, term="conditional_entropy"),
        Column("H_r", blocks.entropies, Unit.NATS, "The entropy of the r-grams.", term="entropy"),
        Column(
            "H_r / r", blocks.entropies_per_symbol, Unit.NATS, "That entropy, for each symbol.", term="entropy_rate"
        ),
        Column("Redundancy", result.redundancies, Unit.SHARE, term="redundancy"),
        Column("Different r-grams", blocks.distinct, Unit.COUNT, term="r_gram"),
    ]
    if result.held_out is None:
        return Grid("Entropies", tuple(columns))
    columns.insert(2, Column("Held out", result.held_out.lengths, Unit.NATS, term="cross_entropy"))
    return Grid("Entropies", tuple(columns), marked=(result.held_out.best_order,))


def _held_out_note(result: EntropyRate) -> Note:
    text = result.text
    if not isinstance(text, Text):
        method = (
            "Held out, a random fifth of the counts is coded by a smoothed model of the rest. "
            "That is a little easier than coding a new passage."
        )
    elif result.blocks.distinct.max() > MOST_HELD_OUT:
        method = (
            "Held out, each fifth of the text is coded by a smoothed model of the rest. An order with over "
            f"{MOST_HELD_OUT:,} different grams takes that many windows, from all over the text."
        )
    else:
        method = "Held out, each fifth of the text is coded by a smoothed model of the rest."
    return Note(f"The plug-in entropy always falls with the order, since the model learns the text by heart. {method}")


def _gram_grid(text: Symbolic, common: CommonGrams) -> Grid:
    listed, length = common.grams.shape
    columns = [
        Column(f"{length}-gram", gram_labels(text, common.grams)),
        Column("Count", common.counts, Unit.COUNT),
        Column("Share", common.shares, Unit.SHARE, term="data"),
    ]
    if length > 1:
        columns.append(Column("Last symbol, given the others", common.shares_in_context, Unit.SHARE))
    if listed < common.distinct:
        title = f"The {listed:,} commonest of {common.distinct:,} different {length}-grams"
    else:
        title = f"All {common.distinct:,} different {length}-grams"
    return Grid(title, tuple(columns), link_at=gram_links(text, common.grams))


def _chain_blocks(text: Symbolic, chain: FirstOrderChain | None) -> list[Block]:
    if chain is None:
        return [Note(f"With over {MOST_STATES} symbols, the table of 2-grams stands in for the transition matrix.")]
    states = np.arange(len(text.symbols))
    if len(states) > _MOST_UNSORTED:
        states = np.array(sorted(states, key=text.symbols.__getitem__))
    labels = tuple(gram_labels(text, states[:, None]))
    matrix = chain.matrix[np.ix_(states, states)]
    grid = matrix_grid("Transition matrix", "From", labels, labels, matrix)
    names_column, *matrix_columns = grid.columns
    blocks: list[Block] = [
        Grid(grid.title, (names_column, Column("Stationary π", chain.stationary[states]), *matrix_columns)),
        Note((follow_unit("As a first-order chain, its entropy rate −Σ π Σ w ln w is "), nats(chain.rate), ".")),
    ]
    if not chain.is_irreducible:
        blocks.append(
            Note(
                "Not every state leads to every other, so the chain has no one stationary law that covers them all. "
                "The frequencies of the states stand in for it. A row of zeros is a state that is never left."
            )
        )
    blocks.append(_transition_plot(matrix, labels))
    return blocks


def _transition_plot(matrix: Floats, labels: tuple[str, ...]) -> Plot:
    size = len(labels)
    categories = labels if size <= _MOST_LABELLED else ()
    heat = Heat(matrix, Shading(0, float(matrix.max()), "Probability"), -0.5, size - 0.5, -0.5, size - 0.5)
    x = Scale("To", categories=categories)
    y = Scale("From", categories=categories, downward=True)
    is_large = size > _MOST_UNSORTED
    return Plot("From one symbol to the next", x, y, (heat,), tall=is_large, wide=is_large)


def _block_entropy_plot(result: EntropyRate) -> Plot:
    entropies = np.append(0, result.blocks.entropies)
    lengths = np.arange(len(entropies))
    ceiling = Rule(y=math.log(result.text.length), ink=Ink.MUTED, label=follow_unit("ln n"))
    marks = (Line(lengths, entropies), Points(lengths, entropies), ceiling)
    return Plot("Block entropy", Scale("r", whole=True), Scale("H_r", information=True), marks)


def _named_values(result: EntropyRate) -> dict[str, object]:
    values: dict[str, object] = {
        "block_entropies": result.blocks.entropies,
        "conditional_entropies": result.blocks.conditional_entropies,
        "entropies_per_symbol": result.blocks.entropies_per_symbol,
    }
    if result.chain is not None:
        values["symbols"] = result.text.symbols
        values["transition_matrix"] = result.chain.matrix
        values["stationary"] = result.chain.stationary
        values["first_order_rate"] = result.chain.rate
    values["redundancies"] = result.redundancies
    values["r_max"] = result.r_max
    if result.held_out is not None:
        values["held_out"] = result.held_out.lengths
        values["best_order"] = result.held_out.best_order
        values["entropy_rate"] = result.held_out.rate
        values["redundancy"] = result.held_out.redundancy
        values["perplexity"] = result.held_out.perplexity
        values["entropy_rate_plug_in"] = result.held_out.estimate.plug_in
        values |= estimate_blocks.values("entropy_rate", result.held_out.estimate)
    return values
