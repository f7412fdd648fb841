"""A report as a paginated PDF. Qt sets it, because Qt shapes every script and falls back across fonts.

It runs on any thread. All its Qt objects are made and freed within the call.
"""

import itertools
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import assert_never

import matplotlib
import shiboken6
from PySide6.QtCore import QBuffer, QLocale, QLoggingCategory, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFontDatabase, QGuiApplication, QPageSize, QPainter, QPdfWriter

from relentgui import __version__
from relentgui.files.export.figures import Row, in_rows
from relentgui.files.export.lettering import BASE_FAMILY
from relentgui.files.export.manuscript import Entry, Manuscript
from relentgui.files.formulas import outline
from relentgui.gui.export.figure_painting import paint_figure, painter_path
from relentgui.gui.export.sheets import Paragraph, Sheets, Type
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.numbers import render
from relentgui.model.report.blocks import Block, Formula, Grid, Note, Offer, Section, Values, Verdict
from relentgui.model.report.palette import LIGHT, Ink
from relentgui.model.report.plots import Plot

_BODY, _SMALL, _MUTED, _STRONG = Type(), Type(8), Type(8, ink=Ink.MUTED), Type(8, bold=True)
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_GAP = 9.0
_PADDING = 5.0
_LONGEST_CELL = 600


def start_without_a_display() -> None:
    """Fonts need an application. On Windows and macOS the usual one has them, and opens no window."""
    if QGuiApplication.instance() is None:
        # Qt reports each font that it passes over in search of a script.
        QLoggingCategory.setFilterRules("qt.text.font.db=false")
        QGuiApplication(["relentgui"] + ["-platform", "offscreen"] * (sys.platform not in ("win32", "darwin")))


def as_pdf(manuscript: Manuscript, progress: Progress = no_progress) -> bytes:
    if not QFontDatabase.hasFamily(BASE_FAMILY):
        for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
            QFontDatabase.addApplicationFont(str(Path(matplotlib.get_data_path(), "fonts", "ttf", name)))
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    try:
        letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4))
        writer.setPageMargins(QMarginsF())
        writer.setTitle(manuscript.title)
        writer.setCreator(f"relentgui {__version__}")
        with QPainter(writer) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.LosslessImageRendering)
            _Typesetter(Sheets(writer, painter, manuscript.title), manuscript, progress).set()
        return bytes(buffer.data().data())
    finally:
        # A traceback would otherwise keep them until some other thread lets go of it.
        shiboken6.delete(writer)
        shiboken6.delete(buffer)


class _Typesetter:
    def __init__(self, sheets: Sheets, manuscript: Manuscript, progress: Progress) -> None:
        self._sheets, self._manuscript, self._unit = sheets, manuscript, manuscript.unit
        self._advance = manuscript.counter(progress)

    def set(self) -> None:
        sheets = self._sheets
        sheets.write(self._manuscript.title, Type(17, bold=True))
        sheets.write(self._manuscript.byline, _MUTED)
        for entry in self._manuscript.entries:
            self._entry(entry)
        sheets.finish_page()

    def _entry(self, entry: Entry) -> None:
        sheets = self._sheets
        sheets.skip(1.5 * _GAP)
        if entry.heading:
            if not sheets.need(150):
                sheets.rule(sheets.width, 0.6, LIGHT.rule)
                sheets.skip(_GAP)
            sheets.write(entry.heading, Type(13, bold=True), keep=40)
            sheets.skip(_GAP / 2)
        if entry.note.strip():
            sheets.write(entry.note.strip(), Type(9.5))
            sheets.skip(_GAP)
        self._blocks(entry.blocks)
        if entry.particulars:
            self._subheading("Data and options", min(150, 12 * len(entry.particulars)))
            indent = min(0.3 * sheets.width, max(_MUTED.width(name) for name, _ in entry.particulars))
            for name, text in entry.particulars:
                label = Paragraph(name, _MUTED, indent)
                sheets.need(max(label.height, min(60, Paragraph(text, _SMALL, sheets.width - indent - 12).height)))
                label.paint(sheets.painter, 0, sheets.y)
                page, end = sheets.page, sheets.y + label.height
                sheets.write(text, _SMALL, indent=indent + 12)
                sheets.y = max(sheets.y, end if sheets.page == page else 0) + 1

    def _subheading(self, text: str, keep: float) -> None:
        self._sheets.skip(_GAP / 2)
        self._sheets.write(text, Type(10.5, bold=True), keep=keep)
        self._sheets.skip(_GAP / 2)

    def _blocks(self, blocks: Sequence[Block]) -> None:
        sheets, unit = self._sheets, self._unit
        for block in in_rows(blocks, sheets.width):
            self._advance()
            match block:
                case Verdict():
                    sheets.write(render(block.sentence, unit), Type(10.5, bold=True), keep=30)
                case Note():
                    sheets.write(render(block.text, unit), _BODY, indent=8 * block.warning, barred=block.warning)
                case Values():
                    self._values(block)
                case Row():
                    self._figures(block)
                case Grid():
                    self._table(block)
                case Formula():
                    self._formula(block)
                case Section():
                    first = next(in_rows(block.blocks, sheets.width), None)
                    self._subheading(block.title, first.size[1] + _GAP if isinstance(first, Row) else 90)
                    self._blocks(block.blocks)
                    continue
                case Plot() | Offer():
                    pass
                case _:
                    assert_never(block)
            sheets.skip(_GAP)

    def _values(self, values: Values) -> None:
        sheets, figure = self._sheets, Type(10.5)
        x = height = 0.0
        for item in values.items:
            text = render(item.value, self._unit)[:_LONGEST_CELL]
            width = min(sheets.width, max(_MUTED.width(item.label), figure.width(text)))
            name, number = Paragraph(item.label, _MUTED, width, _LEFT), Paragraph(text, figure, width, _LEFT)
            if x + width > sheets.width:
                sheets.y += height + 4
                x = height = 0.0
            if sheets.need(name.height + number.height):
                x = height = 0.0
            name.paint(sheets.painter, x, sheets.y)
            number.paint(sheets.painter, x, sheets.y + name.height)
            x, height = x + width + 18, max(height, name.height + number.height)
        sheets.y += height

    def _figures(self, row: Row) -> None:
        sheets, (width, height) = self._sheets, row.size
        sheets.need(height)
        for place, plot in enumerate(row.plots):
            paint_figure(sheets.painter, plot.in_unit(self._unit), QRectF(place * width, sheets.y, width, height))
        sheets.y += height

    def _formula(self, formula: Formula) -> None:
        sheets, shape = self._sheets, outline(formula.tex, 11.5)
        scale = min(1.0, (sheets.width - 16) / shape.width)
        if caption := render(formula.caption, self._unit):
            sheets.write(caption, Type(ink=Ink.MUTED), keep=scale * shape.height + 4)
            sheets.skip(4)
        sheets.need(scale * shape.height)
        sheets.painter.save()
        sheets.painter.translate(16, sheets.y)
        sheets.painter.scale(scale, scale)
        sheets.painter.fillPath(painter_path(shape.steps), QColor(LIGHT[Ink.TEXT]))
        sheets.painter.restore()
        sheets.y += scale * shape.height

    def _table(self, grid: Grid) -> None:
        """Columns that do not fit go on in a further table, which names the rows again."""
        room, unit = self._sheets.width, self._unit
        texts = [[column.text(row, unit)[:_LONGEST_CELL] for row in range(grid.rows)] for column in grid.columns]
        widths = []
        for column, cells in zip(grid.columns, texts, strict=True):
            title = column.title(unit)[:_LONGEST_CELL]
            longest = sorted(range(grid.rows), key=lambda row: len(cells[row]))[-30:]
            body = [(_STRONG if row in grid.marked else _SMALL).width(cells[row]) for row in longest]
            words = [_STRONG.width(word) for word in title.split()]
            widths.append(min(0.45 * room, max([min(_STRONG.width(title), 70), *words, *body])) + 2 * _PADDING)
        bands = [[0]]
        for place in range(1, len(widths)):
            if sum(widths[other] for other in bands[-1]) + widths[place] > room:
                bands.append([0])
            bands[-1].append(place)
        for number, band in enumerate(bands):
            self._sheets.skip(_GAP * bool(number))
            sides = [_RIGHT if grid.columns[place].aligns_right else _LEFT for place in band]
            rows = [[grid.columns[place].title(unit)[:_LONGEST_CELL] for place in band]]
            rows += [[texts[place][row] for place in band] for row in range(grid.rows)]
            title = grid.title + ", continued" * bool(number)
            self._band(title, rows, [widths[place] for place in band], sides, grid.marked)

    def _band(
        self,
        title: str,
        rows: list[list[str]],
        widths: list[float],
        sides: list[Qt.AlignmentFlag],
        marked: Sequence[int],
    ) -> None:
        """The first row is the headings, which are repeated on each page."""
        sheets, starts, across = self._sheets, [0.0, *itertools.accumulate(widths)], sum(widths)

        def cells(texts: list[str], kind: Type) -> tuple[list[Paragraph], float]:
            each = zip(texts, widths, sides, strict=True)
            paragraphs = [Paragraph(text, kind, width - 2 * _PADDING, side) for text, width, side in each]
            return paragraphs, max(p.baseline for p in paragraphs) + max(p.height - p.baseline for p in paragraphs) + 2

        def paint(paragraphs: list[Paragraph], height: float) -> None:
            baseline = sheets.y + 1 + max(paragraph.baseline for paragraph in paragraphs)
            for start, paragraph in zip(starts, paragraphs, strict=False):
                paragraph.paint(sheets.painter, start + _PADDING, baseline - paragraph.baseline)
            sheets.y += height

        def head() -> None:
            sheets.rule(across, 0.8)
            paint(*cells(rows[0], _STRONG))
            sheets.rule(across, 0.4)

        sheets.write(
            title, Type(bold=True), keep=cells(rows[0], _STRONG)[1] + 13 * (len(rows) if len(rows) < 14 else 5)
        )
        sheets.skip(3)
        head()
        for row, texts in enumerate(rows[1:]):
            self._advance(0)
            paragraphs, height = cells(texts, _STRONG if row in marked else _SMALL)
            if sheets.need(height):
                head()
            if row in marked:
                sheets.fill(0, across, height, LIGHT.selection)
            paint(paragraphs, height)
        sheets.rule(across, 0.8)
        sheets.skip(3)
