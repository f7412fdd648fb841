"""A report as a Word document, in Word's own styles, with tables that can be edited."""

import datetime
import io
from collections.abc import Callable, Sequence
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shape import InlineShape
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from relentgui import __version__
from relentgui.errors import Cancelled
from relentgui.files.export import figures
from relentgui.files.export.lettering import printable
from relentgui.files.export.manuscript import BlockCounter, Entry, Manuscript
from relentgui.files.export.notes import paragraphs_of
from relentgui.files.export.word_tables import add_table, word_element, word_text
from relentgui.files.formulas import outline
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.numbers import render
from relentgui.model.report.blocks import Block, Formula, Grid, Note, Section, Values, Verdict
from relentgui.model.report.plots import Plot

_TEXT_WIDTH = 450
"""Points between the margins."""

_TEXT_SIZE = 11
_LONGEST_PROPERTY = 255


def as_word(manuscript: Manuscript, progress: Progress = no_progress) -> bytes:
    """The content of the .docx file, on A4."""
    return _Writer(manuscript, progress).write()


class _CancellableStream(io.BytesIO):
    """Packing a long document takes a while, and python-docx reports no progress but by writing."""

    def __init__(self, keep_alive: Callable[[], None]) -> None:
        super().__init__()
        self._keep_alive = keep_alive
        self._is_cancelled = False

    def write(self, content: Any, /) -> int:
        """Once cancelled it writes on, since the archive still has to close itself."""
        if not self._is_cancelled:
            try:
                self._keep_alive()
            except Cancelled:
                self._is_cancelled = True
                raise
        return super().write(content)


class _Writer:
    def __init__(self, manuscript: Manuscript, progress: Progress) -> None:
        self._manuscript = manuscript
        self._unit = manuscript.unit
        self._counter = BlockCounter(manuscript, progress)
        self._document = docx.Document()

    def write(self) -> bytes:
        manuscript = self._manuscript
        self._set_up_pages()
        self._set_properties()
        self._paragraph(manuscript.title, "Title")
        self._paragraph(manuscript.byline)
        for entry in manuscript.entries:
            self._entry(entry)
        if manuscript.references:
            self._paragraph("References", "Heading 1")
        for reference in manuscript.references:
            self._paragraph(reference)
        stream = _CancellableStream(self._counter.keep_alive)
        self._document.save(stream)
        return stream.getvalue()

    def _set_up_pages(self) -> None:
        section = self._document.sections[0]
        section.page_width = Mm(210)
        section.page_height = Mm(297)
        section.left_margin = section.right_margin = Mm(25)
        foot = section.footer.paragraphs[0]
        foot.alignment = WD_ALIGN_PARAGRAPH.CENTER
        page_number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
        page_number.append(foot.add_run("1").element)
        foot.paragraph_format.element.append(page_number)
        for name in ("Title", "Heading 1", "Heading 2", "Caption"):
            self._document.styles[name].font.color.rgb = RGBColor(0, 0, 0)
        self._document.styles["Normal"].font.name = "Times New Roman"
        self._document.styles["Caption"].paragraph_format.keep_with_next = True

    def _set_properties(self) -> None:
        properties = self._document.core_properties
        properties.title = printable(self._manuscript.title)[:_LONGEST_PROPERTY]
        properties.author = printable(self._manuscript.author)[:_LONGEST_PROPERTY]
        properties.comments = f"relentgui {__version__}"
        properties.created = properties.modified = datetime.datetime.now(datetime.UTC)

    def _paragraph(self, text: str, style: str | None = None) -> Paragraph:
        return self._document.add_paragraph(word_text(text), style)

    def _labelled(self, label: str, text: str) -> Paragraph:
        paragraph = self._document.add_paragraph()
        paragraph.add_run(word_text(label)).bold = True
        paragraph.add_run(word_text(text))
        return paragraph

    def _entry(self, entry: Entry) -> None:
        if entry.heading:
            self._paragraph(entry.heading, "Heading 1")
        for runs in paragraphs_of(entry.note, _TEXT_SIZE):
            paragraph = self._document.add_paragraph()
            for run in runs:
                if isinstance(run, str):
                    paragraph.add_run(word_text(run))
                else:
                    _add_formula(paragraph, run.tex)
        self._blocks(entry.blocks)
        if entry.methods:
            self._labelled("Methods. ", entry.methods)
        if entry.particulars:
            self._paragraph("Data and options", "Heading 2")
        for name, text in entry.particulars:
            self._labelled(f"{name}: ", text).paragraph_format.space_after = Pt(0)

    def _blocks(self, blocks: Sequence[Block]) -> None:
        unit = self._unit
        for block in self._counter.counted(blocks):
            match block:
                case Verdict():
                    self._labelled(render(block.sentence, unit), "").paragraph_format.keep_with_next = True
                case Note():
                    self._document.add_paragraph().add_run(word_text(render(block.text, unit))).italic = block.warning
                case Values():
                    self._paragraph("; ".join(f"{item.label}: {render(item.value, unit)}" for item in block.items))
                case Plot():
                    self._figure(block.in_unit(unit))
                case Grid():
                    add_table(self._document, block, unit, _TEXT_WIDTH, self._counter.keep_alive)
                case Formula():
                    if caption := render(block.caption, unit):
                        self._paragraph(caption).paragraph_format.keep_with_next = True
                    _add_formula(self._document.add_paragraph(), block.tex)
                case Section():
                    self._paragraph(block.title, "Heading 2")
                    self._blocks(block.blocks)

    def _figure(self, plot: Plot) -> None:
        picture = io.BytesIO(figures.render(plot, "png", figures.natural_size(plot, _TEXT_WIDTH)))
        _describe(self._document.add_picture(picture, width=Pt(_TEXT_WIDTH)), plot.title)


def _add_formula(paragraph: Paragraph, tex: str) -> None:
    """A picture of the formula, lowered to the baseline of the text."""
    shape = outline(tex, _TEXT_SIZE)
    scale = min(1.0, _TEXT_WIDTH / shape.width)
    run = paragraph.add_run()
    picture = run.add_picture(io.BytesIO(shape.png(figures.DOTS_AN_INCH)), width=Pt(scale * shape.width))
    _describe(picture, tex)
    # LibreOffice otherwise leaves a gap on either side.
    picture._inline.attrib.update({"distL": "0", "distR": "0"})
    half_points = round(2 * scale * shape.depth)
    run.element.get_or_add_rPr().append(word_element("position", val=str(-half_points)))


def _describe(picture: InlineShape, text: str) -> None:
    """Give a picture the text that a screen reader says. python-docx has no public way to."""
    picture._inline.docPr.set("descr", printable(text))
