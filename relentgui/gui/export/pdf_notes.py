"""A paragraph of a note on the pages of a PDF, with its formulas on the line. Lengths are in points."""

from collections.abc import Sequence

from PySide6.QtGui import QColor, QFont, QPainter, QTextCharFormat, QTextLayout

from relentgui.files.formulas import Outline, outline
from relentgui.gui.export.figure_painting import FINE, painter_path
from relentgui.gui.export.sheets import Paragraph, TextStyle, laid_out_text
from relentgui.model.project.lesson_text import Math
from relentgui.model.report.palette import LIGHT

_BLANK = "\u00a0"
_ENLARGEMENT = 1.15
"""The letters of formulas are smaller than those of the text, at one size."""


class ParagraphWithFormulas(Paragraph):
    """Each formula is painted over a blank that is widened to hold it, and its line is made tall enough."""

    def __init__(self, runs: Sequence[str | Math], style: TextStyle, width: float) -> None:
        text = ""
        self._shapes: dict[int, Outline] = {}
        for run in runs:
            if isinstance(run, str):
                text += run
            else:
                # Qt counts UTF-16 units.
                position = len(laid_out_text(text).encode("utf-16-le", "surrogatepass")) // 2
                self._shapes[position] = _fitted(run.tex, _ENLARGEMENT * style.size, width)
                text += _BLANK
        blank = style.width(_BLANK)
        formats = [_widened(position, shape.width - blank) for position, shape in self._shapes.items()]
        super().__init__(text, style, width, formats=formats)
        self._rises = [0.0] * len(self.heights)
        for index, height in enumerate(self.heights):
            shapes = self._shapes_on(index).values()
            self._rises[index] = max([0.0, *(shape.baseline - self.baseline for shape in shapes)])
            below = max([height - self.baseline, *(shape.depth for shape in shapes)])
            self.heights[index] = self._rises[index] + self.baseline + below
        self.height = sum(self.heights)

    def _shapes_on(self, index: int) -> dict[int, Outline]:
        line = self._layout.lineAt(index)
        positions = range(line.textStart(), line.textStart() + line.textLength())
        return {position: shape for position, shape in self._shapes.items() if position in positions}

    def paint_line(self, painter: QPainter, index: int, x: float, y: float) -> None:
        top = y + self._rises[index]
        super().paint_line(painter, index, x, top)
        line = self._layout.lineAt(index)
        for position, shape in self._shapes_on(index).items():
            left = min(line.cursorToX(edge)[0] for edge in (position, position + 1)) / FINE  # type: ignore[index]
            painter.save()
            painter.translate(x + left, top + self.baseline - shape.baseline)
            painter.fillPath(painter_path(shape.steps), QColor(LIGHT[self._ink]))
            painter.restore()


def _fitted(tex: str, size: float, width: float) -> Outline:
    shape = outline(tex, size)
    return shape if shape.width < width else outline(tex, 0.95 * size * width / shape.width)


def _widened(position: int, extra: float) -> QTextLayout.FormatRange:
    spacing = QTextCharFormat()
    spacing.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
    spacing.setFontLetterSpacing(extra * FINE)
    widened = QTextLayout.FormatRange()
    widened.start = position
    widened.length = 1
    widened.format = spacing
    return widened
