"""A map of documents, and its report."""

import math
from dataclasses import dataclass
from typing import get_args

import numpy as np

from relentgui.analyses.texts.word_links import two_sided_bars, word_links
from relentgui.analyses.texts.word_list import WordList, word_list_grids
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.texts.delta import Layout, Tree
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Axis, Table, free_name
from relentgui.model.data.words import NO_BLANKS_NOTICE
from relentgui.model.numbers import Number, Unit, format_number
from relentgui.model.report.blocks import Block, Column, Grid, Note, Offer, Report, Section, Value, Values, Verdict
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import MOST_LEGEND_ENTRIES, Line, Plot, Points, Scale, Symbol

MOST_IN_A_TREE = 200
_ROWS_OF_A_TREE = 25
_WORDS_ON_AN_AXIS = 2
_BARS_A_SIDE = 6
_WORDS_A_SIDE = 25
_MOST_NAMED_POINTS = 150
_DIRECTIONS = (("Right", "Left"), ("Up", "Down"))


@dataclass(frozen=True, eq=False, kw_only=True)
class DocumentMap:
    """The documents that have words, laid out.

    counts: (documents, words of the list).
    groups: each document's value in the column `colour`, or "".
    alike: how many documents have a nearest neighbour of their own group, out of the `comparable` that could.
        Documents with no group are passed over.
    alike_by_chance: how many would, if neighbours were drawn at random.
    """

    corpus: Corpus
    without_words: tuple[str, ...]
    word_list: WordList
    counts: Ints
    lengths: Ints
    layout: Layout
    tree: Tree | None
    colour: str
    groups: tuple[str, ...]
    alike: int
    comparable: int
    alike_by_chance: float


def present(result: DocumentMap) -> Report:
    """The map, the list of documents, the tree, and the words that place them."""
    blocks: list[Block] = [_verdict(result), _figures(result)]
    if result.corpus.lacks_blanks:
        blocks.append(Note(NO_BLANKS_NOTICE, warning=True))
    if result.without_words:
        blocks.append(Note(f"Left out, as they have no words: {', '.join(result.without_words[:20])}.", is_scope=True))
    blocks += [_map(result), _document_grid(result), _pull_grid(result), *word_list_grids(result.word_list)]
    blocks += [_pull_plot(result, axis) for axis in (0, 1)]
    if result.tree is None:
        tree: tuple[Block, ...] = (
            Note(f"A tree is drawn of up to {MOST_IN_A_TREE} documents. Choose some with a filter."),
        )
    else:
        tree = _tree_plots(result, result.tree)
    blocks += [Section("Tree", tree), Offer("Use the documents × words table as a dataset", _table(result))]
    return Report(tuple(blocks), _named_values(result))


def _verdict(result: DocumentMap) -> Verdict:
    count = len(result.groups)
    if not result.comparable or len(set(result.groups)) == 1:
        sentence = f"The {count:,} documents lie closer together the more alike they are in their use of common words."
        return Verdict(sentence, f"{count:,} documents")
    sentence = (
        f"For {result.alike:,} of {result.comparable:,} documents, the one most like it in its use of common words has "
        f"the same “{result.colour}”. Chance would give about {result.alike_by_chance:,.0f}."
    )
    return Verdict(sentence, f"{result.alike:,} of {result.comparable:,} nearest to their own group")


def _figures(result: DocumentMap) -> Values:
    shown = Number(float(result.layout.shares.sum()), Unit.SHARE)
    return Values(
        (
            Value("Documents", Number(len(result.groups), Unit.COUNT), "The number of documents on the map."),
            Value("Words compared", Number(len(result.word_list.words), Unit.COUNT), term="word_list"),
            Value("Shown by the map", shown, "The share of the differences between documents that two axes hold."),
        )
    )


def _points(result: DocumentMap, x: Floats, y: Floats, names: tuple[str, ...]) -> list[Points]:
    """A mark for each group, with a colour and a symbol of its own."""
    groups = np.array(result.groups)
    labels = sorted(set(result.groups))
    inks = [ink for ink in SERIES if ink is not Ink.MUTED]
    symbols = [symbol for symbol in get_args(Symbol) if symbol != "ring"]
    marks = []
    for place, label in enumerate(labels):
        rows = np.flatnonzero(groups == label)
        marks.append(
            Points(
                x[rows],
                y[rows],
                symbols[place % len(symbols)] if label else "ring",
                names=tuple(names[row] for row in rows) if names else (),
                ink=inks[place % len(inks)] if label else Ink.MUTED,
                label=(label or "Not given") if len(labels) <= MOST_LEGEND_ENTRIES else "",
            )
        )
    return marks


def _strongest(result: DocumentMap, axis: int, count: int) -> Ints:
    """The words that pull hardest toward the high end of an axis, then those toward the low end, the hardest last."""
    order = np.argsort(-result.layout.pulls[:, axis].round(9), kind="stable")
    return order if len(order) <= 2 * count else np.concatenate([order[:count], order[-count:]])


def _axis(result: DocumentMap, axis: int) -> Scale:
    words = [result.word_list.words[row] for row in _strongest(result, axis, _WORDS_ON_AN_AXIS)]
    half = len(words) // 2
    share = format_number(result.layout.shares[axis], Unit.SHARE)
    return Scale(f"← {', '.join(words[half:])}   ({share})   {', '.join(words[:half])} →")


def _map(result: DocumentMap) -> Plot:
    x, y = result.layout.places.T
    names = result.corpus.names if len(x) <= _MOST_NAMED_POINTS else ()
    marks = tuple(_points(result, x, y, names))
    return Plot(f"The documents, coloured by {result.colour}", _axis(result, 0), _axis(result, 1), marks, wide=True)


def _tree_plots(result: DocumentMap, tree: Tree) -> tuple[Plot, ...]:
    """A long tree runs on over several plots, so that every name can be read."""
    breaks = np.full((len(tree.rows), 1), np.nan)
    heights = np.hstack([tree.heights, breaks]).ravel()
    brackets = Line(heights, np.hstack([tree.rows, breaks]).ravel(), width=1.2, ink=Ink.MUTED)
    leaves = _points(result, np.zeros(len(tree.leaves)), np.argsort(tree.leaves).astype(float), ())
    plots = []
    for rows in np.array_split(np.arange(len(tree.leaves)), math.ceil(len(tree.leaves) / _ROWS_OF_A_TREE)):
        names = tuple((float(row), result.corpus.names[tree.leaves[row]]) for row in rows)
        y = Scale(ticks=names, limits=(rows[0] - 0.5, rows[-1] + 0.5), downward=True)
        title = f"The tree, from row {rows[0] + 1}" if rows[0] else "The documents, joined by likeness"
        plots.append(Plot(title, Scale("Mean cosine Delta"), y, (brackets, *leaves), wide=True, tall=True))
    return tuple(plots)


def _pull_plot(result: DocumentMap, axis: int) -> Plot:
    rows = _strongest(result, axis, _BARS_A_SIDE)
    words = [result.word_list.words[row] for row in rows]
    title = ("The words that pull right and left", "The words that pull up and down")[axis]
    return two_sided_bars(title, words, result.layout.pulls[rows, axis], Scale("Correlation"), _DIRECTIONS[axis])


def _document_grid(result: DocumentMap) -> Grid:
    layout = result.layout
    names = result.corpus.names
    columns = (
        Column("Document", names),
        Column(result.colour, result.groups, help=result.colour),
        Column("Most like", [names[row] for row in layout.nearest]),
        Column("Delta", layout.deltas[np.arange(len(names)), layout.nearest], term="cosine_delta"),
        Column("Words", result.lengths, Unit.COUNT),
        Column("Across", layout.places[:, 0]),
        Column("Up", layout.places[:, 1]),
    )
    return Grid("Documents", columns)


def _pull_grid(result: DocumentMap) -> Grid:
    words = []
    directions = []
    pulls = []
    for axis, (high, low) in enumerate(_DIRECTIONS):
        for row in _strongest(result, axis, _WORDS_A_SIDE):
            pull = result.layout.pulls[row, axis]
            words.append(result.word_list.words[row])
            directions.append(high if pull >= 0 else low)
            pulls.append(pull)
    columns = (
        Column("Word", words),
        Column("Pulls", directions),
        Column("Correlation", np.array(pulls), help="Of the word’s rate with the documents’ places along that axis."),
    )
    return Grid("Words that pull", columns, link_at=word_links(words))


def _table(result: DocumentMap) -> Table:
    names: dict[str, None] = {}
    for name in result.corpus.names:
        names[free_name(name, names) if name in names else name] = None
    axes = (Axis("Document", tuple(names)), Axis("Word", result.word_list.words))
    return Table(name=f"{result.corpus.name}, documents × words", axes=axes, values=result.counts.astype(float))


def _named_values(result: DocumentMap) -> dict[str, object]:
    names = result.corpus.names
    return {
        "documents": names,
        "groups": result.groups,
        "places": result.layout.places,
        "shares": result.layout.shares,
        "nearest": [names[row] for row in result.layout.nearest],
        "alike": result.alike,
        "comparable": result.comparable,
        "words": result.word_list.words,
        "pulls": result.layout.pulls,
    }
