"""Which branches of a context tree are on show.

The tree starts with its clearest splits open. A fold names a context, and turns it the other way. Where the rows
would not fit, the rarer children of a node share one row, and a fold of that row brings the next of them into view.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from relentgui.maths.sequences.context_tree import ContextTree

MOST_ROWS = 20

_FIRST_ROWS = 16
_MOST_CHILDREN_AT_FIRST = 6
_SEPARATOR = " | "


@dataclass(frozen=True)
class Branch:
    """A node on show, or the several `nodes` that share a row. `folds` is the state that a click on it leads to."""

    nodes: tuple[int, ...]
    children: tuple["Branch", ...] = ()
    folds: str | None = None

    @property
    def rows(self) -> int:
        """The number of rows that it takes."""
        return sum(child.rows for child in self.children) or 1


class Folding:
    """A tree with the user's folds. `label` names a node in them."""

    def __init__(self, tree: ContextTree, label: Callable[[int], str], folds: str) -> None:
        self._tree = tree
        self._label = label
        self._totals = tree.totals
        self._clicks = Counter(fold for fold in folds.split(_SEPARATOR) if fold)
        self._first_open = self._clearest_splits()

    def root(self) -> Branch:
        """All that is on show, with as many children of each node as there is room for."""
        for most_children in range(min(self._tree.symbols, MOST_ROWS), 0, -1):
            root = self._branch(0, most_children)
            if root.rows <= MOST_ROWS:
                break
        return root

    def _seen_children(self, node: int) -> list[int]:
        children = self._tree.children(node)
        return [int(child) for child in children[self._totals[children] > 0]]

    def _clearest_splits(self) -> set[int]:
        tree = self._tree
        opened: set[int] = set()
        waiting = [0] if tree.first_child[0] else []
        rows = 1
        while waiting:
            node = max(waiting, key=lambda each: float(tree.gains[each]))
            waiting.remove(node)
            children = self._seen_children(node)
            rows += min(len(children), _MOST_CHILDREN_AT_FIRST + 1) - 1
            if rows > _FIRST_ROWS:
                break
            opened.add(node)
            waiting += [child for child in children if tree.first_child[child]]
        return opened

    def _is_open(self, node: int) -> bool:
        return bool(self._tree.first_child[node]) and (node in self._first_open) != (self._label(node) in self._clicks)

    def _with_clicks(self, fold: str, count: int) -> str:
        clicks = self._clicks.copy()
        clicks[fold] = count
        return _SEPARATOR.join(clicks.elements())

    def _branch(self, node: int, most_children: int) -> Branch:
        if not self._tree.first_child[node]:
            return Branch((node,))
        label = self._label(node)
        turned = self._with_clicks(label, 0 if label in self._clicks else 1)
        return Branch((node,), self._children(node, most_children) if self._is_open(node) else (), turned)

    def _children(self, node: int, most_children: int) -> tuple[Branch, ...]:
        children = self._seen_children(node)
        if len(children) <= most_children + 1:
            return tuple(self._branch(child, most_children) for child in sorted(children, key=self._label))
        by_frequency = sorted(children, key=lambda child: -int(self._totals[child]))
        fold = f"…{self._label(node)}"
        page = self._clicks[fold]
        turned = np.roll(by_frequency, -page * most_children).tolist()
        shown = [child for place, child in enumerate(turned) if place < most_children or self._is_open(child)]
        others = tuple(child for child in turned if child not in shown)
        branches = [self._branch(child, most_children) for child in shown]
        if len(others) > 1:
            is_last_page = (page + 1) * most_children >= len(children)
            return (*branches, Branch(others, folds=self._with_clicks(fold, 0 if is_last_page else page + 1)))
        return (*branches, *(self._branch(child, most_children) for child in others))
