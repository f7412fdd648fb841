"""The key to a plot: its labelled marks and colour bars, wrapped into lines above it."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from relentgui.gui.plots.painting import colour_table, paint_symbol, pen
from relentgui.gui.theme import appearance
from relentgui.model.numbers import format_number
from relentgui.model.palette import Ink
from relentgui.model.plots import Handle, Heat, Line, Mark, Points, Rule, Shading, Tiles

_MOST_ENTRIES = 16


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._entries: list[tuple[str, Mark | Shading, str]] = []
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_marks(self, marks: tuple[Mark, ...]) -> None:
        """Each entry is the text before its sample, the sample, and the text after it."""
        entries: dict[str, tuple[str, Mark | Shading, str]] = {}
        for mark in marks:
            if isinstance(mark, Heat | Tiles) and (shading := mark.shading) and shading.label:
                low, high = (format_number(float(f"{end:.3g}")) for end in (shading.low, shading.high))
                entries.setdefault(shading.label, (f"{shading.label}:  {low}", shading, high))
            elif mark.label:
                entries.setdefault(mark.label, ("", mark, mark.label))
        before = self.heightForWidth(self.width())
        self._entries = list(entries.values())[:_MOST_ENTRIES]
        self.setAccessibleName(", ".join(entries))
        if self.heightForWidth(self.width()) != before:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, 0)

    def heightForWidth(self, width: int) -> int:
        return round(max((area.bottom() for area in self._areas(width)), default=0))

    def _areas(self, width: int) -> list[QRectF]:
        metrics = QFontMetricsF(appearance().font(0.9))
        areas, x, y = [], 0.0, 0.0
        for before, sample, after in self._entries:
            length = metrics.horizontalAdvance(before + after) + _sample_width(sample) + 10
            if x and x + length > width:
                x, y = 0.0, y + metrics.height() + 2
            areas.append(QRectF(x, y, length, metrics.height() + 2))
            x += length + 10
        return areas

    def paintEvent(self, event: QPaintEvent) -> None:
        look = appearance()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(look.font(0.9))
            for (before, sample, after), area in zip(self._entries, self._areas(self.width()), strict=True):
                indent = QFontMetricsF(painter.font()).horizontalAdvance(before) + 4 * bool(before)
                swatch = QRectF(area.left() + indent, area.top() + 3, _sample_width(sample), area.height() - 6)
                _paint_sample(painter, sample, swatch)
                painter.setPen(look.colour(Ink.TEXT))
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, before)
                area.setLeft(swatch.right() + 4)
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, after)


def _sample_width(sample: Mark | Shading) -> int:
    return appearance().scaled(70 if isinstance(sample, Shading) else 22 if isinstance(sample, Line | Rule) else 13)


def _paint_sample(painter: QPainter, sample: Mark | Shading, area: QRectF) -> None:
    if isinstance(sample, Shading):
        gradient = QLinearGradient(area.topLeft(), area.topRight())
        table = colour_table(appearance().palette, sample.diverging)
        for step in range(9):
            gradient.setColorAt(step / 8, QColor.fromRgba(table[254 * step // 8]))
        painter.fillRect(area, gradient)
        return
    colour = appearance().colour(sample.ink, sample.opacity)
    if isinstance(sample, Line | Rule):
        painter.setPen(pen(colour, min(getattr(sample, "width", 1.8), 3), sample.dash))
        painter.drawLine(QPointF(area.left(), area.center().y()), QPointF(area.right(), area.center().y()))
    elif isinstance(sample, Points | Handle):
        paint_symbol(painter, area.center(), sample.symbol, appearance().scaled(10), colour)
    else:
        painter.fillRect(area, colour)
