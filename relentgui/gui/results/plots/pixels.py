"""The conversion between a plot's coordinates and the pixels of its canvas."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from relentgui.maths.arrays import Floats, Numbers
from relentgui.model.report.plots import Plot

FARTHEST = 20_000
"""Pixels. Qt takes a very long time to dash a line that runs far off the screen."""

_FEW = 8
"""So few values are converted sooner one by one than by numpy."""


@dataclass(frozen=True)
class _AxisTransform:
    factor: float
    offset: float
    logarithmic: bool

    def pixels(self, values: float | Numbers) -> Floats:
        if isinstance(values, np.ndarray) and values.ndim == 1 and len(values) <= _FEW:
            return np.array([self.pixel(value) for value in values.tolist()])
        with np.errstate(all="ignore"):
            positions = np.log10(values) if self.logarithmic else np.asarray(values, dtype=float)
            pixels = np.minimum(np.maximum(positions * self.factor + self.offset, -FARTHEST), FARTHEST)
        return np.where(np.isfinite(positions), pixels, np.nan)

    def pixel(self, value: float) -> float:
        """The same for one value, without the overhead of numpy."""
        if not math.isfinite(value) or (self.logarithmic and value <= 0):
            return math.nan
        position = math.log10(value) if self.logarithmic else value
        return min(max(position * self.factor + self.offset, -FARTHEST), FARTHEST)

    def value_at(self, position: float) -> float:
        return 10 ** min(position, 300) if self.logarithmic else position


class PixelTransform:
    """Where a plot's coordinates fall in pixels. A coordinate that has no place on its scale gives NaN."""

    def __init__(self, transform: QTransform, area: QRectF, plot: Plot) -> None:
        self.area = area
        self._transform = transform
        self._x = _AxisTransform(transform.m11(), transform.dx(), plot.x.logarithmic)
        self._y = _AxisTransform(transform.m22(), transform.dy(), plot.y.logarithmic)

    def x(self, values: float | Numbers) -> Floats:
        return self._x.pixels(values)

    def y(self, values: float | Numbers) -> Floats:
        return self._y.pixels(values)

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        return self._x.pixel(float(x)), self._y.pixel(float(y))

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(*self.pixel(x, y))

    def coordinates(self, pixel: QPointF) -> tuple[float, float]:
        inverse, _ = self._transform.inverted()
        position = inverse.map(pixel)
        return self._x.value_at(position.x()), self._y.value_at(position.y())
