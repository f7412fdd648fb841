"""Where the text on a plot goes. The screen and the exports both use this layout.

Lengths are in the screen's pixels, and y runs downward.
"""

import math
from collections.abc import Callable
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
_ALONG_A_SEGMENT = np.linspace(0, 1, 48)[:, None]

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


class _Side(NamedTuple):
    """A direction from a point, and the share of the point's gap that is kept in that direction."""

    across: int
    down: int
    gap_share: float
    extra_lines: int = 0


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
_FAR_SIDES = tuple(
    _Side(side.across, side.down, side.gap_share, extra_lines) for extra_lines in (1, 2, 3) for side in _SIDES
)
"""For points that lie on top of each other."""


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

    def arrange(self) -> list[PlacedText]:
        """All the text to write. Among many names, one that has no free side is left out, as is a label on another."""
        placed: list[PlacedText] = []
        for label in self._labels:
            if label.bold or not overlaps(label.box, [text.box for text in placed]):
                placed.append(label)
        line_points = self._line_points()
        is_crowded = len(self._named) > _MOST_NAMES_ALWAYS_WRITTEN
        for point in sorted(self._named, key=lambda point: not point.bold):
            obstacles = [box for place, box in self._symbols.items() if place != (point.x, point.y)]
            obstacles += [text.box for text in placed]
            box, cost = self._best_box(point, obstacles, line_points)
            if point.bold or not is_crowded or cost < _COST_OF_OVERLAP:
                placed.append(PlacedText(box, point.text, point.ink, 1.0, point.bold, self._leader(point, box)))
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

    def _line_points(self) -> Floats:
        """(2, k) points along the lines. A line of few points has long straight pieces, which are filled in."""
        runs: list[Floats] = [np.empty((2, 0))]
        if not 0 < len(self._named) <= _MOST_NAMES_AVOIDING_LINES:
            return runs[0]
        for line in self._lines:
            run = np.array(line)
            if run.shape[1] < 40:
                starts = run[:, None, :-1]
                ends = run[:, None, 1:]
                run = np.concatenate(starts + _ALONG_A_SEGMENT * (ends - starts), axis=None).reshape(2, -1)
            runs.append(run)
        return np.concatenate(runs, axis=1)

    def _best_box(self, point: NamedPoint, obstacles: list[Box], line_points: Floats) -> tuple[Box, float]:
        width, height = self._text_size(point.text, bold=point.bold)
        best = self._area
        least_cost = math.inf
        for side in _SIDES + _FAR_SIDES if len(self._named) <= _MOST_NAMES_WITH_LEADERS else _SIDES:
            if least_cost <= _COST_OF_DISTANCE * side.extra_lines:
                break
            gap = self._gaps[point.x, point.y] * side.gap_share + height * side.extra_lines
            x = point.x + side.across * (gap + width / 2)
            y = point.y + side.down * (gap + height / 2)
            box = Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
            cost = _COST_OF_DISTANCE * side.extra_lines
            if not (self._area.holds(box.left, box.top) and self._area.holds(box.right, box.bottom)):
                cost += _COST_OF_LEAVING
            if cost < least_cost and overlaps(box, obstacles):
                cost += _COST_OF_OVERLAP
            if cost < least_cost and line_points.size:
                covered = (abs(line_points[0] - x) < width / 2) & (abs(line_points[1] - y) < height * 0.4)
                cost += int(np.count_nonzero(covered))
            if cost < least_cost:
                best = box
                least_cost = cost
        return best, least_cost


def overlaps(box: Box, obstacles: list[Box]) -> bool:
    """Whether the letters of a text in this box would touch any of the others."""
    # A line of text has a few empty pixels above and below its letters.
    inked_top = box.top + 3
    inked_bottom = box.bottom - 3
    return any(
        left < box.right and right > box.left and top < inked_bottom and bottom > inked_top
        for left, top, right, bottom in obstacles
    )
