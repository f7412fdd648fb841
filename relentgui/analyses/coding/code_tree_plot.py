"""The tree of a prefix code, with its root at the left and a line for each symbol."""

from collections.abc import Sequence

import numpy as np

from relentgui.analyses.coding.code_result import spelled
from relentgui.maths.coding.huffman import CodeTree
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Label, Line, Mark, Plot, Points, Scale

MOST_LEAVES = 20
"""The most symbols whose names fit one above the other."""

_MOST_LEAVES_WITH_WEIGHTS = 12
_LONGEST_NAME = 24


def code_tree_plot(tree: CodeTree, labels: Sequence[str]) -> Plot:
    """Each branch bears its digit, each fork its probability, and each leaf its symbol and codeword."""
    words = {symbol: word for symbol, word in enumerate(tree.words) if word is not None}
    leaves = sorted(words, key=words.__getitem__)
    depths, heights = _layout(tree, leaves)
    deepest = float(depths.max())
    marks: list[Mark] = []
    for node, children in enumerate(tree.merges, tree.symbol_count):
        for digit, child in enumerate(children):
            x = np.array([depths[node], depths[node], depths[child]])
            y = np.array([heights[node], heights[child], heights[child]])
            marks.append(Line(x, y, width=1.2 + 4 * float(tree.weights[child]), ink=Ink.MUTED))
            marks.append(Label(x[0] + 0.2, y[1], str(digit), (0.5, 0.0), bold=True, ink=Ink.FIT))
        if len(leaves) <= _MOST_LEAVES_WITH_WEIGHTS:
            weight = f"{tree.weights[node]:.3g} "
            marks.append(Label(depths[node], heights[node], weight, (1.1, 0.0), ink=Ink.MUTED))
    marks.append(Points(depths[leaves], heights[leaves], size=10))
    for leaf in leaves:
        name = labels[leaf] if len(labels[leaf]) <= _LONGEST_NAME else f"{labels[leaf][: _LONGEST_NAME - 1]}…"
        text = f"{name} ({tree.weights[leaf]:.3g})  →  {spelled(words[leaf])}"
        marks.append(Label(depths[leaf] + 0.025 * deepest, heights[leaf], text, (0.0, 0.5), bold=True, ink=Ink.TEXT))
    across = Scale(hidden=True, limits=(-0.12 * deepest, 1.5 * deepest))
    down = Scale(hidden=True, limits=(-len(leaves) + 0.4, 0.9))
    return Plot("The Huffman tree", across, down, tuple(marks), wide=True, tall=True)


def _layout(tree: CodeTree, leaves: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """The depth of each node, and its height: a line for each leaf, and a fork midway between its children."""
    depths = np.zeros(len(tree.weights))
    heights = np.zeros(len(tree.weights))
    heights[leaves] = -np.arange(len(leaves))
    forks = list(enumerate(tree.merges, tree.symbol_count))
    for node, children in forks:
        heights[node] = heights[list(children)].mean()
    for node, children in reversed(forks):
        depths[list(children)] = depths[node] + 1
    return depths, heights
