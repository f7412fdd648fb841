"""Sheets of paper that fill from the top: paragraphs that break across pages, with a numbered foot on each."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPdfWriter, QPen, QTextLayout, QTextOption

from relentgui.files.export.lettering import printable
from relentgui.gui.export.figure_painting import FINE, print_font
from relentgui.model.report.palette import LIGHT, Ink

MARGIN = 54.0
_LEADING = 1.15


@dataclass(frozen=True)
class Type:
    size: float = 9.0
    bold: bool = False
    ink: Ink = Ink.TEXT

    def width(self, text: str) -> float:
        """Of the longest line, with a little to spare, so that a paragraph this wide does not wrap."""
        metrics = QFontMetricsF(print_font(self.size, self.bold))
        return max(map(metrics.horizontalAdvance, printable(text).split("\n"))) / FINE + 0.5


class Paragraph:
    """Plain text in any script, broken into lines. Lengths are in points."""

    def __init__(self, text: str, kind: Type, width: float, side: Qt.AlignmentFlag | None = None) -> None:
        """With no `side`, it starts on the side on which its script starts."""
        self._ink = kind.ink
        text = printable(text.replace("\t", "    ").replace("\r\n", "\n")).replace("\n", "\u2028")
        self._layout = QTextLayout(text, print_font(kind.size, kind.bold))
        option = QTextOption(side | Qt.AlignmentFlag.AlignAbsolute if side else Qt.AlignmentFlag.AlignLeading)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        self._layout.setTextOption(option)
        self._layout.setCacheEnabled(True)
        self._layout.beginLayout()
        self.heights: list[float] = []
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width * FINE)
            self.heights.append(_LEADING * line.height() / FINE)
        self._layout.endLayout()
        self.height = sum(self.heights)
        first = self._layout.lineAt(0)
        self.baseline = (first.ascent() + first.height() * (_LEADING - 1) / 2) / FINE
        """How far down the first line's is. Fonts of some scripts are much taller than others."""

    def paint_line(self, painter: QPainter, index: int, x: float, y: float) -> None:
        painter.save()
        painter.translate(x, y + self.heights[index] * (1 - 1 / _LEADING) / 2)
        painter.scale(1 / FINE, 1 / FINE)
        painter.setPen(QColor(LIGHT[self._ink]))
        self._layout.lineAt(index).draw(painter, QPointF(0, 0))
        painter.restore()

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        for index, height in enumerate(self.heights):
            self.paint_line(painter, index, x, y)
            y += height


class Sheets:
    """`y` is how far the page is filled, in points from the top margin. x runs from the left margin."""

    def __init__(self, writer: QPdfWriter, painter: QPainter, footer: str) -> None:
        self._writer, self.painter, self._footer = writer, painter, footer
        paper = writer.pageLayout().fullRectPoints()
        self.width, self.height = paper.width() - 2 * MARGIN, paper.height() - 2 * MARGIN - 8
        self.y, self.page = 0.0, 1
        painter.scale(writer.resolution() / 72, writer.resolution() / 72)
        painter.translate(MARGIN, MARGIN)

    def need(self, height: float) -> bool:
        """Turn the page unless there is this much room, and say whether it was turned."""
        if self.y == 0 or self.y + height <= self.height:
            return False
        self.finish_page()
        self._writer.newPage()
        self.y, self.page = 0.0, self.page + 1
        return True

    def finish_page(self) -> None:
        small, y = Type(7.5, ink=Ink.MUTED), self.height + 20
        Paragraph(self._footer, small, self.width - 60, Qt.AlignmentFlag.AlignLeft).paint_line(self.painter, 0, 0, y)
        Paragraph(f"Page {self.page}", small, self.width, Qt.AlignmentFlag.AlignRight).paint(self.painter, 0, y)

    def skip(self, height: float) -> None:
        self.y += height if self.y else 0

    def write(self, text: str, kind: Type, *, indent: float = 0, keep: float = 0, barred: bool = False) -> None:
        """`keep` is the room that must follow on the same page. A `barred` paragraph is set off as a warning."""
        paragraph = Paragraph(text, kind, self.width - indent - 4 * barred)
        self.need(paragraph.height + keep if len(paragraph.heights) <= 4 else sum(paragraph.heights[:2]))
        for index, height in enumerate(paragraph.heights):
            self.need(height)
            if barred:
                self.fill(0, self.width, height + 0.3, LIGHT.panel)
                self.fill(0, 2.5, height + 0.3, LIGHT[Ink.MODEL])
            paragraph.paint_line(self.painter, index, indent, self.y)
            self.y += height

    def fill(self, x: float, width: float, height: float, colour: str) -> None:
        self.painter.fillRect(QRectF(x, self.y, width, height), QColor(colour))

    def rule(self, width: float, weight: float, colour: str = LIGHT[Ink.TEXT]) -> None:
        self.painter.setPen(QPen(QColor(colour), weight))
        self.painter.drawLine(QPointF(0, self.y), QPointF(width, self.y))
