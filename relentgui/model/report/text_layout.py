"""Where the text on a plot goes. The screen and the exports both use this layout.

Lengths are in the screen's pixels, and y runs downward.
"""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Label

MOST_NAMES = 200
"""How many points of one mark are considered for a name."""

MOST_AVOIDED_POINTS = 50
"""Names keep off the points of a mark that has no names, if it has no more than this."""

TextSize = Callable[..., tuple[float, float]]
"""Gives the width and the height of a text, when called as `size(text, bold=…)`."""

_MOST_NAMES_AVOIDING_LINES = 16
_MOST_NAMES_ALWAYS_WRITTEN = 6
_MOST_NAMES_WITH_LEADERS = 60
_LONGEST_AVOIDED_LINE = 1000
_ALONG_A_SEGMENT = np.linspace(0, 1, 48)

# Covering one point of a line costs 1.
_COST_OF_DISTANCE = 200
_COST_OF_OVERLAP = 1000
_COST_OF_LEAVING = 5000


class Box(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, x: float, y: float, slack: float = 0) -> bool:
        return self.left - slack <= x <= self.right + slack and self.top - slack <= y <= self.bottom + slack

    def holds_whole(self, box: "Box") -> bool:
        return self.holds(box.left, box.top) and self.holds(box.right, box.bottom)


class NamedPoint(NamedTuple):
    """A point whose `text`, if it has any, stands `gap` away. Bold text is written even where it overlaps."""

    x: float
    y: float
    gap: float
    text: str
    ink: Ink
    bold: bool = False


class PlacedText(NamedTuple):
    """A text, and the box in which to write it. A name that stands away from its point has a `leader` line."""

    box: Box
    text: str
    ink: Ink
    opacity: float
    bold: bool
    leader: tuple[tuple[float, float], tuple[float, float]] | None = None
    offset: tuple[float, float] | None = None
    """From a named point to the upper left corner of its name."""


class _Side(NamedTuple):
    """A direction from a point, and the share of the point's gap that is kept in that direction."""

    across: int
    down: int
    gap_share: float


# In order of preference.
_SIDES = (
    _Side(1, 0, 1.0),
    _Side(-1, 0, 1.0),
    _Side(0, -1, 0.85),
    _Side(0, 1, 0.85),
    _Side(1, -1, 0.6),
    _Side(-1, -1, 0.6),
    _Side(1, 1, 0.6),
    _Side(-1, 1, 0.6),
)
_MOST_EXTRA_LINES = 3
"""How far a name may stand off, for points that lie on top of each other."""


class TextLayout:
    """Collects the lines, labels and points of a plot, then puts each name where it is least in the way."""

    def __init__(self, area: Box, text_size: TextSize) -> None:
        self._area = area
        self._text_size = text_size
        self._lines: list[tuple[Floats, Floats]] = []
        self._labels: list[PlacedText] = []
        self._yielding: list[PlacedText] = []
        self._named: list[NamedPoint] = []
        self._symbols: dict[tuple[float, float], Box] = {}
        self._gaps: dict[tuple[float, float], float] = {}

    def avoid_line(self, x: Floats, y: Floats) -> None:
        if len(x) < _LONGEST_AVOIDED_LINE:
            self._lines.append((x, y))

    def add_label(self, label: Label, x: float, y: float) -> None:
        """A label whose anchor is in the plot is moved wholly inside it. Any other is left out."""
        area = self._area
        if not area.holds(x, y, slack=1):
            return
        width, height = self._text_size(label.text, bold=label.bold)
        left = max(area.left, min(x - label.anchor[0] * width, area.right - width))
        top = max(area.top, min(y - (1 - label.anchor[1]) * height, area.bottom - height))
        box = Box(left, top, left + width, top + height)
        labels = self._yielding if label.gives_way else self._labels
        labels.append(PlacedText(box, label.text, label.ink, label.opacity, label.bold))

    def add_point(self, point: NamedPoint) -> None:
        place = (point.x, point.y)
        self._gaps[place] = max(point.gap, self._gaps.get(place, 0))
        radius = 0.7 * self._gaps[place]
        self._symbols[place] = Box(point.x - radius, point.y - radius, point.x + radius, point.y + radius)
        if point.text and self._area.holds(point.x, point.y, slack=1):
            self._named.append(point)

    def arrange(self, earlier: Sequence[PlacedText] = ()) -> list[PlacedText]:
        """All the text to write. Among many names, one that has no free side is left out, as is a label on another.

        A name keeps the side that it had in an `earlier` layout while that is free, so it does not jump in a drag.
        """
        offsets = {text.text: text.offset for text in earlier if text.offset and not text.leader}
        placed: list[PlacedText] = []
        for label in self._labels:
            if label.bold or not overlaps(label.box, [text.box for text in placed]):
                placed.append(label)
        is_crowded = len(self._named) > _MOST_NAMES_ALWAYS_WRITTEN
        for point in sorted(self._named, key=lambda point: not point.bold):
            obstacles = [box for place, box in self._symbols.items() if place != (point.x, point.y)]
            obstacles += [text.box for text in placed]
            kept = self._kept_box(point, offsets.get(point.text), obstacles)
            box, cost = (kept, 0.0) if kept else self._best_box(point, obstacles)
            if point.bold or not is_crowded or cost < _COST_OF_OVERLAP:
                offset = box.left - point.x, box.top - point.y
                leader = self._leader(point, box)
                placed.append(PlacedText(box, point.text, point.ink, 1.0, point.bold, leader, offset))
        for label in self._yielding:
            if not overlaps(label.box, [*self._symbols.values(), *(text.box for text in placed)]):
                placed.append(label)
        return placed

    def _leader(self, point: NamedPoint, box: Box) -> tuple[tuple[float, float], tuple[float, float]] | None:
        """The line from a point to the nearest place of its name, unless the name is right beside it."""
        x = min(max(point.x, box.left), box.right)
        y = min(max(point.y, box.top), box.bottom)
        if math.hypot(x - point.x, y - point.y) <= self._gaps[point.x, point.y] + 1:
            return None
        return (point.x, point.y), (x, y)

    @cached_property
    def _line_points(self) -> Floats:
        """(2, k) points along the lines. A line of few points has long straight pieces, which are filled in."""
        runs: list[Floats] = [np.empty((2, 0))]
        if not 0 < len(self._named) <= _MOST_NAMES_AVOIDING_LINES:
            return runs[0]
        for line in self._lines:
            run = np.array(line)
            if run.shape[1] < 40:
                starts = run[:, :-1, None]
                ends = run[:, 1:, None]
                run = (starts + _ALONG_A_SEGMENT * (ends - starts)).reshape(2, -1)
            runs.append(run)
        return np.concatenate(runs, axis=1, dtype=np.float32)

    def _kept_box(self, point: NamedPoint, offset: tuple[float, float] | None, obstacles: list[Box]) -> Box | None:
        if offset is None:
            return None
        width, height = self._text_size(point.text, bold=point.bold)
        left = point.x + offset[0]
        top = point.y + offset[1]
        box = Box(left, top, left + width, top + height)
        return box if self._area.holds_whole(box) and not overlaps(box, obstacles) else None

    def _best_box(self, point: NamedPoint, obstacles: list[Box]) -> tuple[Box, float]:
        width, height = self._text_size(point.text, bold=point.bold)
        best = self._area
        least_cost = math.inf
        for extra_lines in range(_MOST_EXTRA_LINES + 1 if len(self._named) <= _MOST_NAMES_WITH_LEADERS else 1):
            if least_cost <= _COST_OF_DISTANCE * extra_lines:
                break
            centres = []
            for side in _SIDES:
                gap = self._gaps[point.x, point.y] * side.gap_share + height * extra_lines
                centres.append((point.x + side.across * (gap + width / 2), point.y + side.down * (gap + height / 2)))
            for (x, y), covered in zip(centres, _covered(self._line_points, centres, width, height), strict=True):
                cost = _COST_OF_DISTANCE * extra_lines + covered
                if cost >= least_cost:
                    continue
                box = Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
                if not self._area.holds_whole(box):
                    cost += _COST_OF_LEAVING
                if overlaps(box, obstacles):
                    cost += _COST_OF_OVERLAP
                if cost < least_cost:
                    best = box
                    least_cost = cost
        return best, least_cost


def _covered(line_points: Floats, centres: list[tuple[float, float]], width: float, height: float) -> list[int]:
    """How many of the points (2, k) a text of this size would cover, at each of these centres."""
    if not line_points.size:
        return [0] * len(centres)
    x, y = np.array(centres, dtype=np.float32).T[:, :, None]
    is_covered = (abs(line_points[0] - x) < width / 2) & (abs(line_points[1] - y) < height * 0.4)
    return is_covered.sum(axis=1, dtype=np.int32).tolist()


def overlaps(box: Box, obstacles: list[Box]) -> bool:
    """Whether the letters of a text in this box would touch any of the others."""
    # A line of text has a few empty pixels above and below its letters.
    inked_top = box.top + 3
    inked_bottom = box.bottom - 3
    return any(
        left < box.right and right > box.left and top < inked_bottom and bottom > inked_top
        for left, top, right, bottom in obstacles
    )
