"""Block entropies, the entropy rate and redundancy (section 6.3), with held-out code length to show over-fitting."""

import math

import numpy as np

from relentgui.analyses.sequences.requirements import gram_labels, largest, require_order, unit_name, varied
from relentgui.maths.arrays import Floats, Ints, Progress, subprogress
from relentgui.maths.information.divergence import x_log_x
from relentgui.maths.sequences import chains
from relentgui.maths.sequences.block_entropy import BlockEntropies, reliable_order
from relentgui.maths.sequences.grams import GramCounts, prefix_starts, unite, window_places, windows_at
from relentgui.maths.sequences.smoothing import held_out_lengths
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.numbers import Number, Unit, Words, nats
from relentgui.model.options import IntegerOption, OptionSet, seed_option
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Section,
    Value,
    Values,
    Verdict,
    matrix_grid,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Heat, Line, Mark, Plot, Points, Rule, Scale, Shading

_FOLDS = 5
_MOST_HELD_OUT = 2_000_000
_MOST_ROWS = 100_000
_MOST_STATES = 100
_MOST_LABELLED = 40


class Options(OptionSet, prefix="entropy-rate"):
    max_order = IntegerOption[int | None](
        "Highest order", None, 0, 12, help="Entropies are given for grams of up to one symbol more than this."
    )
    gram_length = IntegerOption[int | None](
        "Table of r =", None, 1, 13, help="The length of the r-grams that are listed."
    )
    seed = seed_option()


def run(text: Symbolic, options: Options, context: Context) -> Report:
    reliable = reliable_order(text.length, len(text.symbols))
    most = min(int(reliable) + (3 if len(text.symbols) > 256 else 5), 9, text.highest_default_order)
    most = most if options.max_order is None else options.max_order
    listed = options.gram_length or min(int(reliable) + 1, 3, text.longest_gram)
    require_order(text, most, "max_order")
    require_order(text, listed - 1, "gram_length")
    blocks = text.block_entropies(most + 1, subprogress(context.progress, 0, 4))
    context.preview(_report(text, blocks, None, (), {}))
    held_out = _held_out(text, most, np.random.default_rng(options.seed), subprogress(context.progress, 1, 2))
    matrix, values = _transition_matrix(text, subprogress(context.progress, 8, 10))
    grams = _gram_grid(text, text.grams(listed, progress=subprogress(context.progress, 9, 10)))
    return _report(text, blocks, held_out, (grams, *matrix), values)


def _held_out(text: Symbolic, order: int, rng: np.random.Generator, progress: Progress) -> Floats:
    """A text is cut into fifths. Counts alone can only be dealt out at random."""
    if isinstance(text, Text):
        size = min(text.length, _MOST_HELD_OUT)
        places = window_places(text.starts[text.starts < size], size, order + 1)
        if not len(places):
            places = window_places(text.starts, text.length, order + 1)[:size]
        grams, (index,) = unite([windows_at(text.codes, places, order + 1)], progress)
        folds = np.array([np.bincount(fifth, minlength=len(grams)) for fifth in np.array_split(index, _FOLDS)])
    else:
        table = text.grams(order + 1)
        grams, folds = table.grams, rng.multinomial(table.counts, [1 / _FOLDS] * _FOLDS).T
    return held_out_lengths(grams, folds, len(text.symbols), progress)


def _gram_grid(text: Symbolic, table: GramCounts) -> Grid:
    firsts = prefix_starts(table.grams, table.length - 1)
    rows = largest(table.counts, _MOST_ROWS)
    counts = table.counts[rows]
    contexts = np.add.reduceat(table.counts, firsts)[np.searchsorted(firsts, rows, side="right") - 1]
    columns = [
        Column(f"{table.length}-gram", gram_labels(text, table.grams[rows])),
        Column("Count", counts, Unit.COUNT),
        Column("Share", counts / table.total, Unit.SHARE),
        Column("Last symbol, given the others", counts / contexts, Unit.SHARE),
    ]
    which = f"The {len(rows):,} commonest of" if len(rows) < len(table.counts) else "All"
    return Grid(
        f"{which} {len(table.counts):,} different {table.length}-grams", tuple(columns[: 3 + (table.length > 1)])
    )


def _square(table: GramCounts, size: int) -> Ints:
    counts = np.zeros((size, size), dtype=np.int64)
    counts[tuple(table.grams.T)] = table.counts
    return counts


def _transition_matrix(text: Symbolic, progress: Progress) -> tuple[list[Block], dict[str, object]]:
    size = len(text.symbols)
    if size > _MOST_STATES:
        return [
            Note(f"With over {_MOST_STATES} symbols, the table of 2-grams stands in for the transition matrix.")
        ], {}
    counts, notes = _square(text.grams(2, progress=progress), size), []
    if chains.is_irreducible(counts):
        matrix = counts / counts.sum(axis=1, keepdims=True)
        law = chains.stationary(matrix)
    else:
        closed = _square(text.grams(2, circular=True, progress=progress), size)
        matrix = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        law = closed.sum(axis=1) / closed.sum()
        notes.append(
            Note(
                "Not every state leads to every other, so the chain has no one stationary law that covers them all. "
                "The frequencies of the states stand in for it. A row of zeros is a state that is never left."
            )
        )
    rate = max(0.0, -float(law @ x_log_x(matrix).sum(axis=1)))
    order = np.array(sorted(range(size), key=text.symbols.__getitem__)) if size > 12 else np.arange(size)
    labels, shown = tuple(gram_labels(text, order[:, None])), matrix[np.ix_(order, order)]
    grid = matrix_grid("Transition matrix", "From", labels, labels, shown)
    grid = Grid(grid.title, (grid.columns[0], Column("Stationary π", law[order]), *grid.columns[1:]))
    names = labels if size <= _MOST_LABELLED else ()
    heat = Heat(shown, Shading(0, float(shown.max()), "Probability"), -0.5, size - 0.5, -0.5, size - 0.5)
    scales = Scale("To", categories=names), Scale("From", categories=names, downward=True)
    plot = Plot("From one symbol to the next", *scales, (heat,), tall=size > 12, wide=size > 12)
    sentence: Words = ("As a first-order chain, its entropy rate −Σ π Σ w ln w is ", nats(rate), ".")
    blocks: list[Block] = [grid, Note(sentence), *notes, plot]
    values = {"symbols": text.symbols, "transition_matrix": matrix, "stationary": law, "first_order_rate": rate}
    return blocks, values


def _by_order(title: str, scale: Scale, plug_in: Floats, held_out: Floats | None, reliable: float) -> Plot:
    orders = np.arange(len(plug_in))
    marks: list[Mark] = [Line(orders, plug_in, label="Plug-in"), Points(orders, plug_in)]
    if held_out is not None:
        marks.append(Line(orders, held_out, "dashed", ink=Ink.FIT, label="Held out"))
        marks.append(Points(orders, held_out, "square", ink=Ink.FIT))
    marks.append(Rule(x=reliable, ink=Ink.MUTED, label="r_max"))
    return Plot(title, Scale("Order: symbols known", whole=True), scale, tuple(marks))


def _report(
    text: Symbolic, blocks: BlockEntropies, held_out: Floats | None, more: tuple[Block, ...], values: dict[str, object]
) -> Report:
    ceiling, reliable = math.log(len(text.symbols)), reliable_order(text.length, len(text.symbols))
    # H_r and H_(r+1) count windows that differ at the ends, so a difference can dip below 0 by about 1/n.
    rates = np.maximum(np.diff(blocks.entropies, prepend=0), 0)
    redundancies = np.maximum(1 - rates / ceiling, 0)
    figures = [
        Value("n", Number(text.length, Unit.COUNT)),
        Value("Symbols m", Number(len(text.symbols), Unit.COUNT)),
        Value("ln m", nats(ceiling), "The entropy of symbols that are equally likely and independent."),
        Value("r_max", Number(reliable), "½ ln n / ln m. Above it the plug-in entropy is too low."),
    ]
    columns = [
        Column("r", [str(r + 1) for r in range(len(rates))]),
        Column("Order", np.arange(len(rates)), Unit.COUNT),
        Column("Different r-grams", blocks.distinct, Unit.COUNT),
        Column("H_r", blocks.entropies, Unit.NATS),
        Column("h_r", rates, Unit.NATS),
        Column("Redundancy", redundancies, Unit.SHARE),
    ]
    values = {"block_entropies": blocks.entropies, "conditional_entropies": rates, **values}
    values |= {"redundancies": redundancies, "r_max": reliable}
    verdict, marked, notes = Verdict("Coding held-out passages to check these entropies.", "Checking…"), [], []
    if held_out is not None:
        best = int(held_out.argmin())
        rate, marked = min(float(held_out[best]), ceiling), [best]
        redundancy = Number(1 - rate / ceiling, Unit.SHARE)
        sentence = (
            f"The entropy rate of {text.name} is at most about ",
            nats(rate),
            f" a {unit_name(text)}, a redundancy of ",
            redundancy,
            f". Order {best} predicts unseen passages best{' of those tried' * (best == len(rates) - 1)}.",
        )
        verdict = Verdict(sentence, (nats(rate), f" a {unit_name(text)}"))
        figures[:0] = [
            Value("Entropy rate", nats(rate), "The shortest held-out code length, or ln m if that is less."),
            Value("Redundancy", redundancy, "1 − h / ln m: the share of the text that a code could save."),
        ]
        columns.append(Column("Held out", held_out, Unit.NATS))
        values |= {"held_out": held_out, "best_order": best, "entropy_rate": rate, "redundancy": redundancy.value}
        notes.append(Note(_held_out_note(text)))
    lengths = np.arange(len(rates) + 1)
    growth = np.append(0, blocks.entropies)
    working = (
        Formula(r"H_r=-\sum_{\alpha\in\Omega^r} f(\alpha)\ln f(\alpha)", "Over the r-grams, each with its frequency."),
        Formula(r"h_r=H_r-H_{r-1}\qquad R=1-h/\ln m", "h_r is the entropy of a symbol given the r − 1 before it."),
        Formula(
            r"p(\omega|\alpha)=\frac{n(\alpha\omega)+t(\alpha)\,p(\omega|\alpha')}{n(\alpha)+t(\alpha)}",
            "The smoothed model: t(α) different symbols follow α, and α′ is α without its oldest symbol.",
        ),
    )
    block_plot = Plot(
        "Block entropy",
        Scale("r", whole=True),
        Scale("H_r", information=True),
        (Line(lengths, growth), Points(lengths, growth), Rule(y=math.log(text.length), ink=Ink.MUTED, label="ln n")),
    )
    entropy_plot = _by_order(
        "Uncertainty of the next symbol", Scale("Entropy", information=True), rates, held_out, reliable
    )
    saved = None if held_out is None else 1 - held_out / ceiling
    redundancy_plot = _by_order("Redundancy", Scale("1 − h / ln m"), redundancies, saved, reliable)
    grid = Grid("Entropies", tuple(columns), tuple(marked))
    tail = Section("Show the working", (block_plot, *working))
    return Report((verdict, Values(tuple(figures)), entropy_plot, redundancy_plot, grid, *notes, *more, tail), values)


def _held_out_note(text: Symbolic) -> str:
    why = "The plug-in entropy always falls with the order, since the model learns the text by heart. "
    if not isinstance(text, Text):
        return why + (
            "Held out, a random fifth of the counts is coded by a smoothed model of the rest. "
            "That is a little easier than coding a new passage."
        )
    which = f"the first {_MOST_HELD_OUT:,} symbols" if text.length > _MOST_HELD_OUT else "the text"
    return why + f"Held out, each fifth of {which} is coded by a smoothed model of the rest."


ANALYSIS = Analysis(
    title="Entropy rate",
    summary="How unpredictable is the next symbol, and how redundant the whole?",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Symbolic,
    requirement=varied,
    examples=("english-sample",),
)
