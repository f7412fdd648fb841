"""The text on a plot. It is written last, and each name takes the side of its point that is least in the way."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from relentgui.gui.results.plots.kit import Kit
from relentgui.maths.arrays import Floats
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Label

_SIDES = (1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)
_PLACES = [(*side, 0) for side in _SIDES] + [(0, -1, 1), (0, 1, 1)]
"""Across, down, and lines further out. The last are for points that lie on top of each other."""

_MOST_MINDED = 16
"""With more names than this, they keep clear of each other but not of lines."""

_ALONG = np.linspace(0, 1, 48)[:, None]

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Name(NamedTuple):
    """A `bold` one is written even where it overlaps another."""

    x: float
    y: float
    gap: float
    text: str
    ink: Ink
    bold: bool


class Naming:
    def __init__(self, kit: Kit, area: QRectF) -> None:
        self._kit = kit
        self._area: Box = area.left(), area.top(), area.right(), area.bottom()
        self._taken: list[Box] = []
        self._lines: list[tuple[Floats, Floats]] = []
        self._labels: list[tuple[Label, float, float]] = []
        self._names: list[Name] = []
        self._gaps: dict[tuple[float, float], float] = {}

    def line(self, x: Floats, y: Floats) -> None:
        if len(x) < 1000:
            self._lines.append((x, y))

    def label(self, label: Label, x: float, y: float) -> None:
        if math.isfinite(x + y):
            self._labels.append((label, x, y))

    def name(self, name: Name) -> None:
        """A point to keep clear of, with its text if it has any."""
        x, y, reach = name.x, name.y, 0.7 * name.gap
        self._taken.append((x - reach, y - reach, x + reach, y + reach))
        self._gaps[x, y] = max(name.gap, self._gaps.get((x, y), 0))
        if name.text and _holds(self._area, (x + 1, y + 1, x - 1, y - 1)):
            self._names.append(name)

    def write(self, painter: QPainter) -> None:
        kit = self._kit
        for label, x, y in self._labels:
            width, height = kit.text_size(label.text, label.bold)
            left, top = x - label.anchor[0] * width, y - (1 - label.anchor[1]) * height
            if _holds(self._area, (x, y, x, y)):
                left = max(self._area[0], min(left, self._area[2] - width))
                top = max(self._area[1], min(top, self._area[3] - height))
            self._taken.append((left, top, left + width, top + height))
            kit.put(
                painter, kit.text(label.text, label.ink, label.opacity, label.bold), left + width / 2, top + height / 2
            )
        dots = self._dots() if 0 < len(self._names) <= _MOST_MINDED else np.empty((2, 0))
        for name in sorted(self._names, key=lambda name: not name.bold):
            if box := self._place(name, dots):
                self._taken.append(box)
                kit.put(
                    painter, kit.text(name.text, name.ink, 1.0, name.bold), (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
                )

    def _dots(self) -> Floats:
        """(2, k) points along the lines. A line of few points has long straight pieces, which are filled in."""
        runs: list[Floats] = [np.empty((2, 0))]
        for line in self._lines:
            run = np.array(line)
            if run.shape[1] < 40:
                run = (run[:, None, :-1] + _ALONG * (run[:, None, 1:] - run[:, None, :-1])).reshape(2, -1)
            runs.append(run)
        return np.concatenate(runs, axis=1)

    def _place(self, name: Name, dots: Floats) -> Box | None:
        width, height = self._kit.text_size(name.text, name.bold)
        best, least = None, math.inf if name.bold or dots.size else 1000
        for across, down, further in _PLACES:
            gap = self._gaps[name.x, name.y] * (0.6 if across and down else 1.0 if across else 0.85)
            x, y = name.x + across * (gap + width / 2), name.y + down * (gap + height * (0.5 + further))
            box = left, top, right, bottom = x - width / 2, y - height / 2, x + width / 2, y + height / 2
            cost = 5000 * (not _holds(self._area, box)) + 500 * further
            cost += 1000 * any(
                other[0] < right and other[2] > left and other[1] < bottom - 3 and other[3] > top + 3
                for other in self._taken
                if other[0] + other[2] != 2 * name.x or other[1] + other[3] != 2 * name.y
            )
            if cost < least and dots.size:
                cost += int(np.count_nonzero((abs(dots[0] - x) < width / 2) & (abs(dots[1] - y) < height * 0.4)))
            if cost < least:
                best, least = box, cost
            if not cost:
                break
        return best if name.bold or least < 1000 or len(self._names) <= 6 else None


def _holds(outer: Box, inner: Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]
