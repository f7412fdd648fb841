"""Finds the lines of a table that add up others. It goes by their numbers, so it works in any language."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.files.reading.layouts import vocabulary
from relentgui.maths.arrays import Bools, Floats, Ints

_MOST_LEVELS = 5
_LONGEST_WITH_SUBTOTALS = 20_000
_LONGEST_STRIDE = 24


@dataclass(frozen=True)
class Sums:
    """What adds up along one axis of a table."""

    found: Bools
    labelled: Bools
    outside: Bools
    """The lines that lie outside a total of nearly all the rest."""
    depths: Ints
    """In an outline, how many levels each line has under it. All 0 if the lines are no outline."""
    convincing: bool
    """Whether there are too many sums for chance."""
    largest: int
    digits: Floats
    """How many digits each line has in all, which says how unlikely it is to be a sum by chance."""


def find_sums(cells: Floats, labels: Sequence[str]) -> Sums:
    """The totals and subtotals among `cells` (lines, cells of a line), which has NaN for what is missing.

    Any first or last line may be the total. One in between must be labelled so, be too rich for chance, or head a
    group of an outline.
    """
    lines = _Lines(cells, labels)
    lines.find_interleaved_totals()
    for _ in range(_MOST_LEVELS):
        if not lines.find_subtotals():
            break
    depths = lines.outline()
    lines.found |= depths > 0
    lines.find_grand_total()
    convincing = bool((lines.found & lines.rich).sum() > 1 or depths.any())
    outside = lines.outside & ~lines.found
    return Sums(lines.found, lines.labelled, outside, depths, convincing, int(lines.sizes.argmax()), lines.digits)


class _Lines:
    """The rows, or the columns, of a table, and those of them that have been `found` to be sums."""

    def __init__(self, cells: Floats, labels: Sequence[str]) -> None:
        self.labels = labels
        self.unknown = np.isnan(cells)
        self.known = np.clip(np.nan_to_num(cells), 0, 1e18)
        self.sizes = self.known.sum(axis=1)
        self.called_total = np.array([bool(vocabulary.TOTAL.search(label)) for label in labels])
        self.labelled = self.called_total | [bool(vocabulary.MAYBE_TOTAL.match(label)) for label in labels]
        # N is also north, and no.
        self.worded = self.labelled & [len(label) > 1 for label in labels]
        self.digits = np.log10(np.maximum(self.known, 1)).sum(axis=1)
        self.rich = (self.digits >= 6) & (np.count_nonzero(self.known, axis=1) >= 3)
        self.rich &= len(cells) <= _LONGEST_WITH_SUBTOTALS
        self.decimals = _decimals(self.known)
        self.found = np.zeros(len(cells), dtype=bool)
        self.outside = np.zeros(len(cells), dtype=bool)

    def adds_up(self, line: int, parts: Ints, *, loosely: bool = False) -> bool:
        """Whether a line is the sum of these. `loosely` allows for parts that are rounded or suppressed."""
        if not len(parts) or not self.sizes[line]:
            return False
        if not self.called_total[line] and np.count_nonzero(self.sizes[parts]) < 2:
            return False
        excess = self.known[line] - self.known[parts].sum(axis=0)
        slack = 1e-11 * self.known[line]
        unknown = self.unknown[line]
        if loosely:
            rounding = 10.0**-self.decimals * (len(parts) + 1) / 2
            slack = slack + np.minimum(rounding, 0.02 * self.known[line])
            unknown = unknown | (self.unknown[parts].any(axis=0) & (excess >= 0))
        return bool(((np.abs(excess) <= slack) | unknown).all())

    def find_interleaved_totals(self) -> None:
        """Find a block of totals at either end, such as `All men, All women` after the men and women of each town."""
        count = len(self.labels)
        for stride in range(2, min(_LONGEST_STRIDE, count // 3) + 1):
            if count % stride:
                continue
            blocks = np.arange(count).reshape(-1, stride)
            for totals, parts in ((blocks[-1], blocks[:-1]), (blocks[0], blocks[1:])):
                pairs = zip(totals.tolist(), parts.T, strict=True)
                credible = (self.worded | self.rich)[totals].all()
                if credible and all(self.adds_up(line, own, loosely=self.worded[line]) for line, own in pairs):
                    self.found[totals] = True
                    return

    def find_subtotals(self) -> bool:
        """Find one more level of lines that add up a run of their neighbours. Returns whether there was one."""
        before = self.found.sum()
        left = np.flatnonzero(~self.found)
        running = np.append(0, np.cumsum(self.sizes[left]))
        for place in np.flatnonzero((self.worded | self.rich)[left]).tolist():
            for step in (-1, 1):
                self._try_subtotal(left, running, place, step)
        return bool(self.found.sum() > before)

    def _try_subtotal(self, left: Ints, running: Floats, place: int, step: int) -> None:
        line = int(left[place])
        edge = place + 1 if step > 0 else place
        parts = _run(left, running, edge, self.sizes[line], step)
        if self.found[line] or self.found[parts].any() or not self.adds_up(line, parts):
            return
        self.found[line] = True
        # The same total a second time: the shorter list of parts, such as regions, sums the longer.
        again = _run(left, running, edge + step * len(parts), self.sizes[line], step)
        if self.rich[line] and len(again) > len(parts) and self.adds_up(line, again) and not self.labelled[again].any():
            self.found[parts] = True
            parts = again
        if len(parts) >= max(10, 0.8 * len(left)) and place in (0, len(left) - 1):
            self.outside[left] = True
            self.outside[parts] = False

    def outline(self) -> Ints:
        """The depths of the lines, if all fall into groups that each begin with their sum, as in a pivot table."""
        depths = np.zeros(len(self.labels), dtype=np.int64)
        lines = np.flatnonzero(~self.called_total)
        if not 5 <= len(lines) <= _LONGEST_WITH_SUBTOTALS:
            return depths
        own_depths = _outline_depths(self.known[lines])
        names = [self.labels[line] for line in lines.tolist()]
        labels_repeat = len(set(names)) < len(names)
        if own_depths is not None and (labels_repeat or self.called_total.any() or self.known.shape[1] > 1):
            depths[lines] = own_depths
        return depths

    def find_grand_total(self) -> None:
        """Find a last or first line that adds up all that are left."""
        left = np.flatnonzero(~self.found)
        for line in (*left[-1:].tolist(), *left[:1].tolist()):
            if self.adds_up(line, left[left != line], loosely=self.labelled[line]):
                self.found[line] = True
                return


def _decimals(numbers: Floats) -> int:
    for decimals in range(7):
        if np.allclose(numbers, numbers.round(decimals), rtol=0, atol=1e-9):
            return decimals
    return 7


def _run(left: Ints, running: Floats, edge: int, size: float, step: int) -> Ints:
    """The lines from `edge`, forwards or backwards, whose sizes come to `size`."""
    if step > 0:
        return left[edge : int(np.searchsorted(running, running[edge] + size * (1 + 1e-9), "right")) - 1]
    return left[int(np.searchsorted(running, running[edge] - size * (1 + 1e-9))) : edge]


def _outline_depths(cells: Floats) -> Ints | None:
    """Fold the lines up from the last. One that equals the sum of the open group under it closes that group."""
    depths = np.zeros(len(cells), dtype=np.int64)
    open_sums: dict[int, Floats] = {}
    for line in reversed(range(len(cells))):
        lowest = min(open_sums, default=None)
        if lowest is not None and _closes(cells, line, open_sums[lowest]):
            del open_sums[lowest]
            depths[line] = lowest + 1
        depth = int(depths[line])
        open_sums[depth] = open_sums.get(depth, 0) + cells[line]
    deepest = depths.max()
    is_whole = list(open_sums) == [deepest] and np.count_nonzero(depths == deepest) > 1
    has_groups = np.count_nonzero(depths == 0) > np.count_nonzero(depths == 1) > 0
    return depths if is_whole and has_groups else None


def _closes(cells: Floats, line: int, group_sum: Floats) -> bool:
    if not (np.abs(cells[line] - group_sum) <= 1e-11 * group_sum).all():
        return False
    # A part may equal the rest of its group, whose sum then comes just above it.
    return line == 0 or not (cells[line - 1] == 2 * group_sum).all()
