"""Sheets of paper that fill from the top: paragraphs that break across pages, with a numbered foot on each."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPdfWriter, QPen, QTextLayout, QTextOption

from relentgui.files.export.lettering import printable
from relentgui.gui.export.figure_painting import FINE, print_font
from relentgui.model.report.palette import LIGHT, Ink

MARGIN = 54.0
GAP = 9.0
"""Points between two blocks."""

LONGEST_CELL = 600
"""Characters that are printed of one cell or value."""

_LEADING = 1.15
_MOST_UNBROKEN_LINES = 4


@dataclass(frozen=True)
class TextStyle:
    """The size in points, the weight and the colour of printed text."""

    size: float = 9.0
    bold: bool = False
    ink: Ink = Ink.TEXT

    def width(self, text: str) -> float:
        """Of the longest line, with a little to spare, so that a paragraph this wide does not wrap."""
        metrics = QFontMetricsF(print_font(self.size, bold=self.bold))
        return max(map(metrics.horizontalAdvance, printable(text).split("\n"))) / FINE + 0.5


class Paragraph:
    """Plain text in any script, broken into lines. Lengths are in points."""

    def __init__(self, text: str, style: TextStyle, width: float, side: Qt.AlignmentFlag | None = None) -> None:
        """With no `side`, it starts on the side on which its script starts."""
        self._ink = style.ink
        text = printable(text.replace("\t", "    ").replace("\r\n", "\n")).replace("\n", "\u2028")
        self._layout = QTextLayout(text, print_font(style.size, bold=style.bold))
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
    """The pages of a PDF. `y` is how far this one is filled, in points from its top margin."""

    def __init__(self, writer: QPdfWriter, painter: QPainter, footer: str, margin: float = MARGIN) -> None:
        self._writer = writer
        self.painter = painter
        self._footer = footer
        paper = writer.pageLayout().fullRectPoints()
        self.width = paper.width() - 2 * margin
        self.height = paper.height() - 2 * margin - 8
        self.y = 0.0
        self.page = 1
        painter.scale(writer.resolution() / 72, writer.resolution() / 72)
        painter.translate(margin, margin)

    def make_room(self, height: float) -> bool:
        """Turn the page unless there is this much room, and say whether it was turned."""
        if self.y == 0 or self.y + height <= self.height:
            return False
        self.finish_page()
        self._writer.newPage()
        self.y = 0.0
        self.page = self.page + 1
        return True

    def start_page(self) -> None:
        """Turn the page, unless it is still empty."""
        self.make_room(math.inf)

    def finish_page(self) -> None:
        small = TextStyle(7.5, ink=Ink.MUTED)
        y = self.height + 20
        Paragraph(self._footer, small, self.width - 60, Qt.AlignmentFlag.AlignLeft).paint_line(self.painter, 0, 0, y)
        Paragraph(f"Page {self.page}", small, self.width, Qt.AlignmentFlag.AlignRight).paint(self.painter, 0, y)

    def skip(self, height: float) -> None:
        """Leave a gap, except at the top of a page."""
        if self.y > 0:
            self.y += height

    def write(self, text: str, style: TextStyle, *, indent: float = 0, keep: float = 0, barred: bool = False) -> None:
        """`keep` is the room that must follow on the same page. A `barred` paragraph is set off as a warning."""
        right_margin = 4 if barred else 0
        paragraph = Paragraph(text, style, self.width - indent - right_margin)
        if len(paragraph.heights) <= _MOST_UNBROKEN_LINES:
            self.make_room(paragraph.height + keep)
        else:
            self.make_room(sum(paragraph.heights[:2]))
        for index, height in enumerate(paragraph.heights):
            self.make_room(height)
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
