"""A paragraph of a PDF with formulas among its words. Lengths are in points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtGui import QColor, QFontMetricsF

from relentgui.files.export.notes import Run, SetFormula
from relentgui.gui.export.figure_painting import FINE, painter_path, print_font
from relentgui.gui.export.sheets import Paragraph, Sheets, TextStyle
from relentgui.model.report.palette import LIGHT

_ENDLESS = 10_000
_LONGEST_WORD = 24
_WORD = re.compile(rf"\S{{1,{_LONGEST_WORD}}}\s*|\s+")


@dataclass(frozen=True)
class _Item:
    run: Run
    width: float


class FormulaText:
    """Lines of words and formulas. A text with no formula is left to Qt, which knows how each script breaks."""

    def __init__(self, runs: Sequence[Run], style: TextStyle, width: float) -> None:
        self._style = style
        self._plain: Paragraph | None = None
        self._lines: list[list[_Item]] = []
        if all(isinstance(run, str) for run in runs):
            self._plain = Paragraph("".join(map(str, runs)), style, width)
            self.height = self._plain.height
        else:
            self._lines = _broken(self._items(runs, width), width)
            self.height = sum(sum(self._reach(line)) for line in self._lines)

    def write(self, sheets: Sheets, x: float = 0) -> None:
        """Write it where the sheets are filled to, turning the page as needed."""
        if self._plain:
            for index, height in enumerate(self._plain.heights):
                sheets.make_room(height)
                self._plain.paint_line(sheets.painter, index, x, sheets.y)
                sheets.y += height
        for line in self._lines:
            above, below = self._reach(line)
            sheets.make_room(above + below)
            left = x
            for item in line:
                self._paint(sheets, item, left, sheets.y + above)
                left += item.width
            sheets.y += above + below

    def _items(self, runs: Sequence[Run], width: float) -> list[_Item]:
        metrics = QFontMetricsF(print_font(self._style.size, bold=self._style.bold))
        items = []
        for run in runs:
            if isinstance(run, SetFormula):
                items.append(_Item(run, min(width, run.shape.width)))
            else:
                words = _WORD.findall(run.replace("\n", " "))
                items += [_Item(word, metrics.horizontalAdvance(word) / FINE) for word in words]
        return items

    def _reach(self, line: Sequence[_Item]) -> tuple[float, float]:
        """How far a line reaches above its baseline, and below it."""
        letters = Paragraph("x", self._style, _ENDLESS)
        shapes = [item.run.shape for item in line if isinstance(item.run, SetFormula)]
        above = max([letters.baseline, *(shape.baseline for shape in shapes)])
        below = max([letters.height - letters.baseline, *(shape.height - shape.baseline for shape in shapes)])
        return above, below

    def _paint(self, sheets: Sheets, item: _Item, x: float, baseline: float) -> None:
        painter = sheets.painter
        if isinstance(item.run, str):
            word = Paragraph(item.run, self._style, item.width + 1)
            word.paint(painter, x, baseline - word.baseline)
            return
        shape = item.run.shape
        scale = item.width / shape.width
        painter.save()
        painter.translate(x, baseline - scale * shape.baseline)
        painter.scale(scale, scale)
        painter.fillPath(painter_path(shape.steps), QColor(LIGHT[self._style.ink]))
        painter.restore()


def _broken(items: Sequence[_Item], width: float) -> list[list[_Item]]:
    lines: list[list[_Item]] = [[]]
    filled = 0.0
    for item in items:
        stays_behind = isinstance(item.run, str) and item.run.strip() in ("", ".", ",", ";", ":", "?", ")")
        if lines[-1] and filled + item.width > width and not stays_behind:
            lines.append([])
            filled = 0.0
        lines[-1].append(item)
        filled += item.width
    return lines
