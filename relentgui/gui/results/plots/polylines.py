"""Long lines drawn quickly with QPainter."""

import itertools
from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF
from shiboken6 import VoidPtr

from relentgui.maths.arrays import Floats

_WIDEST_OF_HAIRLINES = 2.6
"""In the pixels of the device. Hairlines would leave a gap in a wider line."""


def polygon_of(x: Floats, y: Floats) -> QPolygonF:
    """A polygon whose memory is filled by numpy, since making each point in Python takes far longer."""
    polygon = QPolygonF()
    if not len(x):
        return polygon
    polygon.resize(len(x))
    is_writable = True
    # The stubs know only the form of VoidPtr that takes an address alone.
    memory: Any = VoidPtr(polygon.data(), 16 * len(x), is_writable)  # type: ignore[call-arg, arg-type]
    corners = np.frombuffer(memory, np.float64).reshape(-1, 2)
    corners[:, 0] = x
    corners[:, 1] = y
    return polygon


def draw_polyline(painter: QPainter, x: Floats, y: Floats, *, hides_joins: bool) -> None:
    """Draw the runs between NaNs. A pen that `hides_joins` leaves no trace of a run being drawn in pieces."""
    for run in _runs(x, y):
        run_x = x[run]
        run_y = y[run]
        if hides_joins and len(run_x) <= 4:
            # Qt has a much quicker way with separate straight lines.
            corners = list(map(QPointF, run_x.tolist(), run_y.tolist()))
            painter.drawLines(list(map(QLineF, corners, corners[1:])))
            continue
        # Qt strokes a long jagged line in more than linear time, so one is thinned, and drawn in pieces.
        run_x, run_y = _thinned(run_x, run_y)
        longest_whole = 500 if hides_joins else 2000
        step = 32 if len(run_x) > longest_whole else len(run_x)
        for first in range(0, len(run_x) - 1, step):
            painter.drawPolyline(polygon_of(run_x[first : first + step + 1], run_y[first : first + step + 1]))


def can_sketch(painter: QPainter) -> bool:
    """Whether `sketch_polyline` would look like the painter's pen."""
    pen = painter.pen()
    width = pen.widthF() * painter.device().devicePixelRatioF()
    return pen.color().alpha() == 255 and 1 < width <= _WIDEST_OF_HAIRLINES


def sketch_polyline(painter: QPainter, x: Floats, y: Floats) -> None:
    """Draw a line that is in motion as four hairlines side by side, which takes a third of the time."""
    pen = painter.pen()
    ratio = painter.device().devicePixelRatioF()
    width = pen.widthF() * ratio
    hairline = QPen(pen.color(), 0)
    if pen.style() != Qt.PenStyle.SolidLine:
        hairline.setDashPattern([width * length for length in pen.dashPattern()])
        hairline.setCapStyle(Qt.PenCapStyle.FlatCap)
    painter.setPen(hairline)
    shift = 0.35 * (width - 1) / ratio
    for run in _runs(x, y):
        line = polygon_of(x[run], y[run])
        for across, down in itertools.product((-shift, shift), repeat=2):
            painter.drawPolyline(line.translated(across, down))


def _runs(x: Floats, y: Floats) -> list[slice]:
    """The stretches of two or more points between NaNs."""
    breaks = [-1, *np.isnan(x + y).nonzero()[0].tolist(), len(x)]
    return [slice(before + 1, end) for before, end in itertools.pairwise(breaks) if end - before > 2]


def _thinned(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Of a long curve from left to right, the lowest and highest point in each column of pixels."""
    if len(x) < 3000 or (np.diff(x) < 0).any():
        return x, y
    starts = np.flatnonzero(np.diff(np.floor(x), prepend=-np.inf))
    extremes = np.stack([np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)], axis=1)
    return np.repeat(x[starts], 2), extremes.ravel()
