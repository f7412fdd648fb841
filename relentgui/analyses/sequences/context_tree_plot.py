"""A context tree as a picture: its branches on the left, and the law of the next symbol at the end of each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from relentgui.analyses.sequences.context_tree_folding import Branch, Folding
from relentgui.analyses.sequences.wording import context_label, symbol_labels, unit_name
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.sequences.context_tree import ContextTree
from relentgui.maths.sequences.grams import largest
from relentgui.model.data.texts import Text
from relentgui.model.report.links import Link, Targets
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.paper import ScreenText
from relentgui.model.report.plots import Label, Line, Mark, Plot, Points, Scale, Tiles

_TREE_WIDTH = 0.34
_LONGEST_STEP = 0.11
_LAW_START = 0.6
_LAW_END = 1.0
_MOST_COLOURED = 6
_MOST_TILES = 8
_LEAST_ROWS = 6
_LONGEST_LABEL = 24
_PALE = 0.45


@dataclass(frozen=True)
class _Placed:
    """A branch with its depth, its row, and the row of its parent."""

    branch: Branch
    depth: int
    row: float
    parent_row: float


def tree_plot(text: Text, tree: ContextTree, folds: str) -> Plot:
    """The tree as the user has folded it. A click on a node folds or unfolds it."""

    @cache
    def label(node: int) -> str:
        return context_label(text, tree.context(node))

    root = Folding(tree, label, folds).root()
    placed = _place(root, 0, 0, _row_of(root, 0))
    step = min(_LONGEST_STEP, _TREE_WIDTH / max(1, *(each.depth for each in placed)))
    ends = [each for each in placed if not each.branch.children]
    marks = [_stripes(len(ends)), _edges(placed, step), *_nodes(placed, step)]
    symbols = symbol_labels(text)
    for each in placed[1:]:
        if each.branch.children:
            earliest = symbols[tree.context(each.branch.nodes[0])[0]]
            marks.append(Label(each.depth * step - 0.008, each.row, earliest, (1, 0), ink=Ink.TEXT))
    marks += _row_labels(ends, step, label, tree.totals)
    marks += _laws(np.array([tree.law(list(each.branch.nodes)) for each in ends]), symbols)

    margin = max(0, _LEAST_ROWS - len(ends)) / 2 + 0.7
    captions = ((_TREE_WIDTH / 2, "Further back →"), (_LAW_START - 0.03, "Times"), (0.8, f"The next {unit_name(text)}"))
    x = Scale(ticks=captions, limits=(-0.02, _LAW_END + 0.01))
    y = Scale(hidden=True, downward=True, limits=(-margin, len(ends) - 1 + margin))
    targets = _targets(placed, step, [label(each.branch.nodes[0]) for each in placed])
    return Plot("The contexts that are remembered", x, y, tuple(marks), wide=True, tall=True, targets=(targets,))


def _row_labels(ends: list[_Placed], step: float, label: Callable[[int], str], totals: Ints) -> list[Mark]:
    marks: list[Mark] = []
    for each in ends:
        nodes = list(each.branch.nodes)
        name = label(nodes[0]) if len(nodes) == 1 else f"{len(nodes):,} others"
        if len(name) > _LONGEST_LABEL:
            name = f"{name[: _LONGEST_LABEL - 1]}…"
        marks.append(Label(each.depth * step + 0.014, each.row, name, (0, 0.5), ink=Ink.TEXT))
        marks.append(Label(_LAW_START - 0.01, each.row, f"{totals[nodes].sum():,}", (1, 0.5), ink=Ink.MUTED))
    return marks


def _row_of(branch: Branch, first_row: int) -> float:
    return first_row + (branch.rows - 1) / 2


def _place(branch: Branch, depth: int, first_row: int, parent_row: float) -> list[_Placed]:
    row = _row_of(branch, first_row)
    placed = [_Placed(branch, depth, row, parent_row)]
    for child in branch.children:
        placed += _place(child, depth + 1, first_row, row)
        first_row += child.rows
    return placed


def _stripes(count: int) -> Mark:
    """A tint on every other row, which leads the eye from a context to its bar."""
    rows = np.arange(0, count, 2)
    left = np.zeros(len(rows))
    return Tiles(left, left + _LAW_START, rows - 0.5, rows + 0.5, ink=Ink.MUTED, opacity=0.09)


def _edges(placed: list[_Placed], step: float) -> Mark:
    x = [[each.depth - 1, each.depth - 1, each.depth, np.nan] for each in placed[1:]]
    y = [[each.parent_row, each.row, each.row, np.nan] for each in placed[1:]]
    return Line(step * np.ravel(x), np.ravel(y), width=1.4, ink=Ink.MUTED)


def _nodes(placed: list[_Placed], step: float) -> list[Mark]:
    leaves = [each for each in placed if each.branch.folds is None]
    opened = [each for each in placed if each.branch.children]
    folded = [each for each in placed if each.branch.folds is not None and not each.branch.children]

    def places(nodes: list[_Placed]) -> tuple[Floats, Floats]:
        return np.array([each.depth * step for each in nodes]), np.array([each.row for each in nodes])

    marks = (
        Points(*places(leaves), "square", 6.0, ink=Ink.MUTED, label="Leaf"),
        Points(*places(opened), "circle", 10.0, ink=Ink.TEXT, label=ScreenText("Click to fold", "Split")),
        Points(
            *places(folded), "diamond", 12.0, ink=Ink.REJECT, label=ScreenText("Click to unfold", "Not drawn further")
        ),
    )
    return [mark for mark in marks if len(mark.x)]


def _laws(laws: Floats, symbols: list[str]) -> list[Mark]:
    """A bar for each row. Few symbols have a colour each. Of many, each row shows its likeliest, in turn."""
    rows = np.arange(len(laws))
    is_coloured = len(symbols) <= _MOST_COLOURED
    codes = np.array([np.argsort(symbols) if is_coloured else largest(law, _MOST_TILES) for law in laws])
    widths = np.take_along_axis(laws, codes, axis=1) * (_LAW_END - _LAW_START)
    ends = _LAW_START + np.cumsum(widths, axis=1)
    marks: list[Mark] = []
    for place, (end, width, column) in enumerate(zip(ends.T, widths.T, codes.T, strict=True)):
        marks.append(
            Tiles(
                end - width,
                end,
                rows - 0.46,
                rows + 0.46,
                names=tuple(symbols[code] for code in column),
                ink=SERIES[place] if is_coloured else (Ink.DATA, Ink.MODEL)[place % 2],
                label=symbols[column[0]] if is_coloured else "",
                opacity=_PALE,
            )
        )
    if len(symbols) > _MOST_TILES:
        rest = np.full(len(rows), _LAW_END)
        marks.append(Tiles(ends[:, -1], rest, rows - 0.46, rows + 0.46, ink=Ink.MUTED, opacity=0.2, label="Others"))
    return marks


def _targets(placed: list[_Placed], step: float, labels: list[str]) -> Targets:
    links = []
    points = []
    for each, label in zip(placed, labels, strict=True):
        if each.branch.folds is None:
            continue
        if len(each.branch.nodes) > 1:
            title = "Show the next of these"
        else:
            title = f"Fold “{label}”" if each.branch.children else f"Unfold “{label}”"
        links.append(Link("context-tree", title, {"folds": each.branch.folds}, is_in_place=True))
        points.append((each.depth * step, each.row))
    x, y = np.reshape(points, (-1, 2)).T
    return Targets("point", links.__getitem__, x, y)
