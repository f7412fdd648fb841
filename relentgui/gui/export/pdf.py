"""A report as a paginated PDF. Qt sets it, because Qt shapes every script and falls back across fonts.

It runs on any thread. All its Qt objects are made and freed within the call.
"""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import assert_never

import matplotlib
import shiboken6
from PySide6.QtCore import QBuffer, QLocale, QLoggingCategory, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFontDatabase, QFontMetricsF, QGuiApplication, QPageSize, QPainter, QPdfWriter

from relentgui import __version__
from relentgui.files.export.figures import Row, in_rows
from relentgui.files.export.lettering import BASE_FAMILY, missing_font_notice
from relentgui.files.export.manuscript import BlockCounter, Entry, Manuscript
from relentgui.files.export.notes import paragraphs_of
from relentgui.files.formulas import outline
from relentgui.gui.export.figure_painting import paint_figure, painter_path, print_font
from relentgui.gui.export.formula_text import FormulaText
from relentgui.gui.export.pdf_tables import write_table
from relentgui.gui.export.sheets import GAP, LONGEST_CELL, MARGIN, Paragraph, Sheets, TextStyle
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.numbers import render
from relentgui.model.report.blocks import Block, Formula, Grid, Note, Offer, Section, Values, Verdict
from relentgui.model.report.palette import LIGHT, Ink
from relentgui.model.report.plots import Plot

_BODY = TextStyle()
_SMALL = TextStyle(8)
_MUTED = TextStyle(8, ink=Ink.MUTED)
_FIGURE = TextStyle(10.5)
_LEFT = Qt.AlignmentFlag.AlignLeft
_FORMULA_INDENT = 16
_NOTE_FORMULA_SIZE = 11


def start_without_a_display() -> None:
    """Start the application that Qt's fonts need. On Windows and macOS the usual one opens no window."""
    if QGuiApplication.instance() is None:
        # Qt reports each font that it passes over in search of a script.
        QLoggingCategory.setFilterRules("qt.text.font.db=false")
        if sys.platform in ("win32", "darwin"):
            QGuiApplication(["relentgui"])
        else:
            QGuiApplication(["relentgui", "-platform", "offscreen"])


def font_notice(manuscript: Manuscript) -> str:
    """A message if the PDF has text that no font draws, and otherwise nothing."""
    return font_notice_for(manuscript.texts())


def font_notice_for(texts: Iterable[str]) -> str:
    """A message if a PDF could not draw all of these texts, and otherwise nothing."""
    _load_base_font()
    metrics = QFontMetricsF(print_font(_BODY.size))
    return missing_font_notice(texts, lambda character: metrics.inFontUcs4(ord(character)))


def as_pdf(manuscript: Manuscript, progress: Progress = no_progress) -> bytes:
    """The content of the PDF file."""
    return filled_pdf(manuscript.title, lambda sheets: _Typesetter(sheets, manuscript, progress).set())


def filled_pdf(
    title: str, fill: Callable[[Sheets], None], size: QPageSize | None = None, margin: float = MARGIN
) -> bytes:
    """A PDF whose sheets `fill` writes. With no `size` they are Letter in the United States and Canada, or else A4."""
    _load_base_font()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    try:
        letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
        writer.setPageSize(size or QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4))
        writer.setPageMargins(QMarginsF())
        writer.setTitle(title)
        writer.setCreator(f"relentgui {__version__}")
        with QPainter(writer) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.LosslessImageRendering)
            fill(Sheets(writer, painter, title, margin))
        return bytes(buffer.data().data())
    finally:
        # A traceback would otherwise keep them until some other thread lets go of it.
        shiboken6.delete(writer)
        shiboken6.delete(buffer)


def _load_base_font() -> None:
    if not QFontDatabase.hasFamily(BASE_FAMILY):
        for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
            QFontDatabase.addApplicationFont(str(Path(matplotlib.get_data_path(), "fonts", "ttf", name)))


class _Typesetter:
    def __init__(self, sheets: Sheets, manuscript: Manuscript, progress: Progress) -> None:
        self._sheets = sheets
        self._manuscript = manuscript
        self._unit = manuscript.unit
        self._counter = BlockCounter(manuscript, progress)

    def set(self) -> None:
        sheets = self._sheets
        sheets.write(self._manuscript.title, TextStyle(17, bold=True))
        sheets.write(self._manuscript.byline, _MUTED)
        for entry in self._manuscript.entries:
            self._entry(entry)
        if self._manuscript.references:
            sheets.skip(GAP)
            self._subheading("References", 30)
        for reference in self._manuscript.references:
            sheets.write(reference, _SMALL)
            sheets.skip(3)
        sheets.finish_page()

    def _entry(self, entry: Entry) -> None:
        sheets = self._sheets
        sheets.skip(1.5 * GAP)
        if entry.heading:
            # A sentence stays on the page of its picture.
            rows = (block for block in in_rows(entry.blocks, sheets.width) if isinstance(block, Row))
            if not sheets.make_room(150 + next((row.size[1] for row in rows), 0)):
                sheets.rule(sheets.width, 0.6, LIGHT.rule)
                sheets.skip(GAP)
            sheets.write(entry.heading, TextStyle(13, bold=True), keep=40)
            sheets.skip(GAP / 2)
        for paragraph in filter(None, entry.note.strip().split("\n\n")):
            for line in paragraph.split("\n"):
                for runs in paragraphs_of(line, _NOTE_FORMULA_SIZE):
                    FormulaText(runs, TextStyle(9.5), sheets.width).write(sheets)
            sheets.skip(GAP)
        self._blocks(entry.blocks)
        if entry.methods:
            self._subheading("Methods", 30)
            sheets.write(entry.methods, _SMALL)
        if entry.particulars:
            self._particulars(entry.particulars)

    def _particulars(self, particulars: Sequence[tuple[str, str]]) -> None:
        sheets = self._sheets
        self._subheading("Data and options", min(150, 12 * len(particulars)))
        name_width = min(0.3 * sheets.width, max(_MUTED.width(name) for name, _ in particulars))
        indent = name_width + 12
        for name, text in particulars:
            label = Paragraph(name, _MUTED, name_width)
            text_height = Paragraph(text, _SMALL, sheets.width - indent).height
            sheets.make_room(max(label.height, min(60, text_height)))
            label.paint(sheets.painter, 0, sheets.y)
            label_page = sheets.page
            label_bottom = sheets.y + label.height
            sheets.write(text, _SMALL, indent=indent)
            if sheets.page == label_page:
                sheets.y = max(sheets.y, label_bottom)
            sheets.y += 1

    def _subheading(self, text: str, keep: float) -> None:
        self._sheets.skip(GAP / 2)
        self._sheets.write(text, TextStyle(10.5, bold=True), keep=keep)
        self._sheets.skip(GAP / 2)

    def _blocks(self, blocks: Sequence[Block]) -> None:
        sheets = self._sheets
        unit = self._unit
        for block in self._counter.counted(in_rows(blocks, sheets.width)):
            match block:
                case Verdict():
                    sheets.write(render(block.sentence, unit), TextStyle(10.5, bold=True), keep=30)
                case Note(warning=True):
                    sheets.write(render(block.text, unit), _BODY, indent=8, barred=True)
                case Note():
                    sheets.write(render(block.text, unit), _BODY)
                case Values():
                    self._values(block)
                case Row():
                    self._figures(block)
                case Grid():
                    write_table(sheets, block, unit, self._counter.keep_alive)
                case Formula():
                    self._formula(block)
                case Section():
                    first = next(in_rows(block.blocks, sheets.width), None)
                    self._subheading(block.title, first.size[1] + GAP if isinstance(first, Row) else 90)
                    self._blocks(block.blocks)
                    continue
                case Plot() | Offer():
                    pass
                case _:
                    assert_never(block)
            sheets.skip(GAP)

    def _values(self, values: Values) -> None:
        sheets = self._sheets
        x = height = 0.0
        for item in values.items:
            text = render(item.value, self._unit)[:LONGEST_CELL]
            width = min(sheets.width, max(_MUTED.width(item.label), _FIGURE.width(text)))
            name = Paragraph(item.label, _MUTED, width, _LEFT)
            number = Paragraph(text, _FIGURE, width, _LEFT)
            if x + width > sheets.width:
                sheets.y += height + 4
                x = height = 0.0
            if sheets.make_room(name.height + number.height):
                x = height = 0.0
            name.paint(sheets.painter, x, sheets.y)
            number.paint(sheets.painter, x, sheets.y + name.height)
            x = x + width + 18
            height = max(height, name.height + number.height)
        sheets.y += height

    def _figures(self, row: Row) -> None:
        sheets = self._sheets
        width, height = row.size
        sheets.make_room(height)
        for place, plot in enumerate(row.plots):
            paint_figure(sheets.painter, plot.in_unit(self._unit), QRectF(place * width, sheets.y, width, height))
        sheets.y += height

    def _formula(self, formula: Formula) -> None:
        sheets = self._sheets
        shape = outline(formula.tex, 11.5)
        scale = min(1.0, (sheets.width - _FORMULA_INDENT) / shape.width)
        if caption := render(formula.caption, self._unit):
            sheets.write(caption, TextStyle(ink=Ink.MUTED), keep=scale * shape.height + 4)
            sheets.skip(4)
        sheets.make_room(scale * shape.height)
        sheets.painter.save()
        sheets.painter.translate(_FORMULA_INDENT, sheets.y)
        sheets.painter.scale(scale, scale)
        sheets.painter.fillPath(painter_path(shape.steps), QColor(LIGHT[Ink.TEXT]))
        sheets.painter.restore()
        sheets.y += scale * shape.height
