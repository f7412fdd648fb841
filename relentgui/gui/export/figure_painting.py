"""matplotlib's figures and formulas drawn with QPainter, so that in a PDF they stay sharp and their text is text."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen

from relentgui.files.export import figures
from relentgui.files.export.lettering import BASE_FAMILY
from relentgui.files.formulas import STEPS
from relentgui.maths.arrays import Floats
from relentgui.model.report.plots import Plot

FINE = 20
"""Fonts come in whole pixels, so text is set this many times too large, and scaled down."""


def print_font(size: float, *, bold: bool = False) -> QFont:
    """Type of `size` points, at `FINE` pixels a point. Ligatures would hide words such as “fit” from a search."""
    font = QFont(BASE_FAMILY)
    font.setPixelSize(round(size * FINE))
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("liga"), 0)
    return font


def painter_path(steps: Iterable[tuple[str, Floats]]) -> QPainterPath:
    """A Qt path from steps that are lettered as in SVG."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    moves: dict[str, Any] = {"M": path.moveTo, "L": path.lineTo, "Q": path.quadTo, "C": path.cubicTo}
    for step, values in steps:
        if step == "Z":
            path.closeSubpath()
        else:
            moves[step](*values.tolist())
    return path


def paint_figure(painter: QPainter, plot: Plot, area: QRectF) -> None:
    """Draw a plot in an area of the page. The painter's unit must be the point."""
    size = area.width(), area.height()
    if figures.has_dense_marks(plot):
        painter.drawImage(area, QImage.fromData(figures.render(plot, "png", size)))
        return
    painter.save()
    try:
        painter.translate(area.bottomLeft())
        painter.scale(1, -1)
        with figures.drawn(plot, size) as figure:
            figure.draw(_Renderer(painter, size))
    finally:
        painter.restore()


class _Renderer(RendererBase):
    """The few methods on which matplotlib builds all its drawing. y runs upward, in points."""

    def __init__(self, painter: QPainter, size: figures.Size) -> None:
        super().__init__()
        self._painter = painter
        self._size = size
        self._clipped_to: object = None
        self._measures: dict[tuple[str, int], tuple[float, float, float]] = {}

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> figures.Size:
        return self._size

    def get_image_magnification(self) -> float:
        return figures.DOTS_AN_INCH / 72

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> tuple[float, float, float]:
        """Each text is measured for its place and again for its drawing, and ticks often repeat."""
        key = s, hash(prop)
        if key not in self._measures:
            self._measures[key] = super().get_text_width_height_descent(s, prop, ismath)
        return self._measures[key]

    def draw_path(self, gc: Any, path: Path, transform: Any, rgbFace: Any = None) -> None:
        self._clip(gc)
        shape = painter_path((STEPS[code], values) for values, code in path.iter_segments(transform))
        if rgbFace is not None:
            fill = QColor.fromRgbF(*rgbFace)
            if fill.alpha():
                self._painter.fillPath(shape, fill)
        width = gc.get_linewidth()
        colour = QColor.fromRgbF(*gc.get_rgb())
        if width > 0 and colour.alpha():
            pen = QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)
            if dashes := gc.get_dashes()[1]:
                pen.setDashPattern([length / width for length in dashes])
            self._painter.strokePath(shape, pen)

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        self._clip(gc)
        pixels = np.ascontiguousarray(im)
        scale = self.get_image_magnification()
        height, width = pixels.shape[:2]
        image = QImage(pixels.data, width, height, QImage.Format.Format_RGBA8888).copy()
        self._painter.drawImage(QRectF(x, y, width / scale, height / scale), image)

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, ismath: Any = False, mtext: Any = None
    ) -> None:
        self._clip(gc)
        painter = self._painter
        font = print_font(prop.get_size_in_points(), bold=prop.get_weight() == "bold")
        # Qt may fall back on another font than matplotlib did. The text keeps to the room that it was given.
        room = self.get_text_width_height_descent(s, prop, ismath=False)[0] * FINE
        squeeze = room / (QFontMetricsF(font).horizontalAdvance(s) or math.inf)
        if not (0 < squeeze < 0.9 and len(s) > 2):
            squeeze = 1
        painter.save()
        painter.translate(x, y)
        painter.rotate(angle)
        painter.scale(squeeze / FINE, -1 / FINE)
        painter.setFont(font)
        painter.setPen(QColor.fromRgbF(*gc.get_rgb()))
        painter.drawText(QPointF(0, 0), s)
        painter.restore()

    def _clip(self, gc: Any) -> None:
        box = gc.get_clip_rectangle()
        bounds = None if box is None else tuple(map(float, box.bounds))
        if bounds != self._clipped_to:
            self._clipped_to = bounds
            self._painter.setClipRect(QRectF(*(bounds or (0, 0, *self._size))))
