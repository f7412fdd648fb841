"""Colours, pens, symbols and lettering for the present appearance. Each is made once, as a frame has no time to."""

import functools
import math
from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen, QPolygonF

from relentgui.gui.widgets.theme import Appearance, appearance
from relentgui.model.report.names import TextMeasure
from relentgui.model.report.palette import Ink, Palette
from relentgui.model.report.plots import Dash, Plot, Symbol

_DASHES = {"solid": Qt.PenStyle.SolidLine, "dashed": Qt.PenStyle.DashLine, "dotted": Qt.PenStyle.DotLine}
_OUTLINES: dict[str, list[tuple[float, float]]] = {
    "square": [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    "diamond": [(0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0)],
    "triangle": [(0, -1.25), (1.15, 0.8), (-1.15, 0.8)],
}
_HALO = [QPointF(1.3 * math.cos(step * math.pi / 4), 1.3 * math.sin(step * math.pi / 4)) for step in range(8)]
_LARGEST_PICTURE = 4000
_WIDTH_FOR_TYPE = 340
_HEIGHT_FOR_TYPE = 200
_TALL_HEIGHT_FOR_TYPE = 280
_HEIGHT_AROUND_ROWS = 110
_HEIGHT_OF_A_ROW = 16
MOST_ZOOM = 1.75
"""Type inside a plot grows no further, or it would leave no room for the marks."""


def type_zoom_within(plot: Plot, width: int, height: int) -> float:
    """The most that type may be zoomed in a plot of this size, in quarter steps, and still leave room for the marks."""
    height_of_rows = _HEIGHT_AROUND_ROWS + _HEIGHT_OF_A_ROW * len(plot.y.named_ticks)
    wanted_height = max(height_of_rows, _TALL_HEIGHT_FOR_TYPE if plot.tall else _HEIGHT_FOR_TYPE)
    room = min(width / _WIDTH_FOR_TYPE, height / wanted_height, MOST_ZOOM)
    return max(1.0, math.floor(4 * room) / 4)


@functools.lru_cache(maxsize=4)
def colour_table(palette: Palette, *, diverging: bool) -> list[int]:
    """255 colours from low to high, then a transparent one."""
    ramp = palette.ramp(diverging=diverging).round().astype(np.int64)
    return [*(0xFF000000 + ramp @ [0x10000, 0x100, 1]).tolist(), 0]


def kit(pixel_ratio: float = 1.0, most_zoom: float = MOST_ZOOM) -> "Kit":
    """The drawing kit of the present appearance, for a screen with this many device pixels to a pixel."""
    look = appearance()
    return _kit(look.palette, look.zoom, look.thickness, pixel_ratio, min(1.0, most_zoom / look.zoom))


@functools.lru_cache(maxsize=8)
def _kit(palette: Palette, zoom: float, thickness: float, pixel_ratio: float, type_scale: float) -> "Kit":
    return Kit(appearance(), pixel_ratio, type_scale)


class Kit:
    """The colours, pens and small pictures of one appearance, each cached once it is made."""

    def __init__(self, look: Appearance, pixel_ratio: float, type_scale: float) -> None:
        self.type_zoom = look.zoom * type_scale
        self.palette = look.palette
        self.thickness = look.thickness
        self._ratio = pixel_ratio
        self.symbol_scale = (1 + look.thickness) / 2
        """How much larger symbols are than at the usual thickness."""
        self.paper = QColor(look.palette.paper)
        self.small_font = look.font(0.9 * type_scale)
        self.tick_font = look.font(0.88 * type_scale)
        self._tick_metrics = QFontMetricsF(self.tick_font)
        self.tick_measure = TextMeasure(functools.lru_cache(2048)(self._tick_width), self._tick_metrics.height())
        self._fonts = {bold: look.font(0.95 * type_scale, bold=bold) for bold in (False, True)}
        self.colour = functools.lru_cache(256)(self._colour)
        self.pen = functools.lru_cache(256)(self._pen)
        self.text_size = functools.lru_cache(2048)(self._text_size)
        self.text = functools.lru_cache(512)(self._text)
        self.handle = functools.lru_cache(64)(self._handle)
        self.stamp = functools.lru_cache(512)(self._stamp)

    def _tick_width(self, text: str) -> float:
        """Caching Qt's own method would read its docstring, which takes PySide several frames to make."""
        return self._tick_metrics.horizontalAdvance(text)

    def _colour(self, ink: Ink, opacity: float = 1.0) -> QColor:
        colour = QColor(self.palette[ink])
        colour.setAlphaF(opacity)
        return colour

    def _pen(self, ink: Ink, opacity: float, width: float, dash: Dash = "solid") -> QPen:
        colour = self.colour(ink, opacity)
        return QPen(colour, width * self.thickness, _DASHES[dash], Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.BevelJoin)

    def _text_size(self, text: str, *, bold: bool) -> tuple[float, float]:
        size = QFontMetricsF(self._fonts[bold]).size(0, text)
        return size.width(), size.height()

    def _picture(self, width: float, height: float, paint: Callable[[QPainter], None]) -> QImage:
        """What `paint` draws around the origin, which is in the middle."""
        across = 2 * math.ceil(min(width, _LARGEST_PICTURE) * self._ratio / 2)
        down = 2 * math.ceil(min(height, _LARGEST_PICTURE) * self._ratio / 2)
        image = QImage(across, down, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(self._ratio)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(across / 2 / self._ratio, down / 2 / self._ratio)
            paint(painter)
        return image

    def _text(self, text: str, ink: Ink, opacity: float, *, bold: bool) -> QImage:
        """A picture of the text with a halo of paper, so that it can be read over lines."""
        width, height = self.text_size(text, bold=bold)
        area = QRectF(QPointF(-width / 2, -height / 2), QSizeF(width, height))

        def paint(painter: QPainter) -> None:
            painter.setFont(self._fonts[bold])
            painter.setPen(self.paper)
            centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
            painter.setOpacity(0.55)
            for shift in _HALO:
                painter.drawText(area.translated(shift), centred, text)
            painter.setPen(self.colour(ink, opacity))
            painter.setOpacity(1.0)
            painter.drawText(area, centred, text)

        return self._picture(width + 6, height + 4, paint)

    def _handle(self, symbol: Symbol, ink: Ink, size: float, *, focused: bool) -> QImage:
        def paint(painter: QPainter) -> None:
            painter.setBrush(self.colour(ink, 0.22))
            painter.setPen(self.pen(ink, 1.0, 1.5) if focused else Qt.PenStyle.NoPen)
            painter.drawEllipse(QPointF(), size, size)
            self.symbol(painter, QPointF(), symbol, size, ink)

        return self._picture(2 * size + 4 * self.thickness, 2 * size + 4 * self.thickness, paint)

    def _stamp(self, symbol: Symbol, ink: Ink, opacity: float, size: float) -> QImage:
        side = 1.3 * size + 3 * self.thickness
        return self._picture(side, side, lambda painter: self.symbol(painter, QPointF(), symbol, size, ink, opacity))

    def put(self, painter: QPainter, image: QImage, x: float, y: float) -> None:
        """Centre one of these pictures on a point."""
        half = 0.5 / self._ratio
        painter.drawImage(QPointF(x - image.width() * half, y - image.height() * half), image)

    def put_all(self, painter: QPainter, image: QImage, centres: Iterable[tuple[float, float]]) -> None:
        """Centre one of these pictures on each of many points."""
        half_width = 0.5 * image.width() / self._ratio
        half_height = 0.5 * image.height() / self._ratio
        for x, y in centres:
            painter.drawImage(QPointF(x - half_width, y - half_height), image)

    def symbol(
        self, painter: QPainter, centre: QPointF, symbol: Symbol, size: float, ink: Ink, opacity: float = 1.0
    ) -> None:
        radius = size / 2
        if symbol in ("ring", "cross"):
            painter.setPen(self.pen(ink, opacity, 1.8))
            painter.setBrush(Qt.BrushStyle.NoBrush)
        else:
            painter.setPen(QPen(self.paper, 1) if size >= 9 else Qt.PenStyle.NoPen)
            painter.setBrush(self.colour(ink, opacity))
        if symbol == "cross":
            for rise in (radius, -radius):
                painter.drawLine(centre - QPointF(radius, rise), centre + QPointF(radius, rise))
        elif symbol in _OUTLINES:
            painter.drawPolygon(QPolygonF([centre + QPointF(x * radius, y * radius) for x, y in _OUTLINES[symbol]]))
        else:
            painter.drawEllipse(centre, radius, radius)
