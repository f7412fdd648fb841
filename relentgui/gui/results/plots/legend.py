"""The key to a plot: its labelled marks and colour bars, wrapped into lines above it."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QLinearGradient, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.results.plots.kit import MOST_ZOOM, Kit, colour_table, kit
from relentgui.gui.widgets.theme import appearance
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import (
    MOST_LEGEND_ENTRIES,
    Handle,
    Line,
    Mark,
    Points,
    Rule,
    Shading,
    legend_entries,
    line_width,
)


class _Entry(NamedTuple):
    text_before: str
    sample: Mark | Shading
    text_after: str


@guard_overrides
class Legend(QWidget):
    """A sample and a label for each labelled mark and shading of a plot."""

    def __init__(self) -> None:
        super().__init__()
        self.most_type_zoom = MOST_ZOOM
        self._entries: list[_Entry] = []
        self._looks: list[tuple[str, object]] = []
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_marks(self, marks: tuple[Mark, ...]) -> None:
        samples = legend_entries(marks)
        looks = [(text, _look(sample)) for text, sample in samples.items()]
        if self._looks == looks:
            return
        old_height = self.heightForWidth(self.width())
        self._looks = looks
        self._entries = [_entry(text, sample) for text, sample in samples.items()][:MOST_LEGEND_ENTRIES]
        self.setAccessibleName(", ".join(samples))
        if self.heightForWidth(self.width()) != old_height:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, 0)

    def heightForWidth(self, width: int) -> int:
        return round(max((area.bottom() for area in self._areas(width)), default=0))

    def _areas(self, width: int) -> list[QRectF]:
        tools = kit(most_zoom=self.most_type_zoom)
        metrics = QFontMetricsF(tools.small_font)
        areas = []
        x = 0.0
        y = 0.0
        for before, sample, after in self._entries:
            length = metrics.horizontalAdvance(before + after) + _sample_width(sample, tools) + 10
            if x and x + length > width:
                x = 0.0
                y = y + metrics.height() + 2
            areas.append(QRectF(x, y, length, metrics.height() + 2))
            x += length + 10
        return areas

    def paintEvent(self, event: QPaintEvent) -> None:
        look = appearance()
        tools = kit(most_zoom=self.most_type_zoom)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(tools.small_font)
            for (before, sample, after), area in zip(self._entries, self._areas(self.width()), strict=True):
                indent = QFontMetricsF(painter.font()).horizontalAdvance(before) + 4 if before else 0
                swatch = QRectF(area.left() + indent, area.top() + 3, _sample_width(sample, tools), area.height() - 6)
                _paint_sample(painter, sample, swatch, tools)
                painter.setPen(look.colour(Ink.TEXT))
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, before)
                area.setLeft(swatch.right() + 4)
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, after)


def _look(sample: Mark | Shading) -> object:
    """All that the sample shows of a mark, so that the legend is not painted again while the mark moves."""
    if isinstance(sample, Shading):
        return sample
    return type(sample), sample.ink, sample.opacity, *map(vars(sample).get, ("dash", "width", "symbol"))


def _entry(text: str, sample: Mark | Shading) -> _Entry:
    if not isinstance(sample, Shading):
        return _Entry("", sample, text)
    low, high = sample.end_texts()
    return _Entry(f"{text}:  {low}", sample, high)


def _sample_width(sample: Mark | Shading, tools: Kit) -> int:
    if isinstance(sample, Shading):
        return round(70 * tools.type_zoom)
    if isinstance(sample, Line | Rule):
        return round(22 * tools.type_zoom)
    return round(13 * tools.type_zoom)


def _paint_sample(painter: QPainter, sample: Mark | Shading, area: QRectF, tools: Kit) -> None:
    if isinstance(sample, Shading):
        gradient = QLinearGradient(area.topLeft(), area.topRight())
        table = colour_table(appearance().palette, diverging=sample.diverging)
        for step in range(9):
            gradient.setColorAt(step / 8, QColor.fromRgba(table[254 * step // 8]))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(gradient)
        painter.drawPolygon(_bar_outline(sample, area))
        return
    if isinstance(sample, Line | Rule):
        painter.setPen(tools.pen(sample.ink, sample.opacity, min(line_width(sample), 4), sample.dash))
        painter.drawLine(QPointF(area.left(), area.center().y()), QPointF(area.right(), area.center().y()))
    elif isinstance(sample, Points | Handle):
        tools.symbol(painter, area.center(), sample.symbol, round(10 * tools.type_zoom), sample.ink, sample.opacity)
    else:
        painter.fillRect(area, tools.colour(sample.ink, max(sample.opacity, 0.25)))


def _bar_outline(shading: Shading, area: QRectF) -> QPolygonF:
    """A colour bar, which comes to a point at each end that values pass."""
    left = area.left() + (area.height() / 1.5 if shading.is_clipped_below else 0)
    right = area.right() - (area.height() / 1.5 if shading.is_clipped_above else 0)
    middle = area.center().y()
    upper = [(area.left(), middle), (left, area.top()), (right, area.top())]
    lower = [(area.right(), middle), (right, area.bottom()), (left, area.bottom())]
    return QPolygonF([QPointF(x, y) for x, y in upper + lower])
