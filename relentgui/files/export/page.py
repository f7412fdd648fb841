"""A report as one HTML file that needs nothing else: no script, no font and no picture beside it."""

import base64
import functools
from importlib.resources import files

import jinja2

from relentgui.files.export import figures
from relentgui.files.export.manuscript import BlockCounter, Manuscript
from relentgui.files.export.notes import paragraphs_of
from relentgui.files.formulas import outline
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.numbers import render
from relentgui.model.report.blocks import Formula, Grid, Note, Section, Values, Verdict
from relentgui.model.report.palette import LIGHT, Ink
from relentgui.model.report.plots import Plot

_ROW_WIDTH = 540
"""Points across a row of figures."""

_FORMULA_SIZE = 14
_NOTE_FORMULA_SIZE = 13
_SVG = "image/svg+xml"

_MACROS = {
    Verdict: "verdict",
    Note: "note",
    Values: "values",
    Grid: "table",
    Formula: "formula",
    Section: "section",
    figures.Row: "figure_row",
}
"""The macro of the template that writes each kind of block."""


def as_html(manuscript: Manuscript, progress: Progress = no_progress) -> bytes:
    """The content of the HTML file."""
    counter = BlockCounter(manuscript, progress)

    def figure_address(plot: Plot, size: figures.Size) -> str:
        counter.keep_alive()
        plot = plot.in_unit(manuscript.unit)
        if figures.has_dense_marks(plot):
            return _data_address(figures.render(plot, "png", size), "image/png")
        return _data_address(figures.render(plot, "svg", size), _SVG)

    page = _template().render(
        manuscript=manuscript,
        unit=manuscript.unit,
        palette=LIGHT,
        Ink=Ink,
        words=functools.partial(render, unit=manuscript.unit),
        laid_out=lambda blocks: counter.counted(figures.in_rows(blocks, _ROW_WIDTH)),
        macro_of=lambda block: _MACROS[type(block)],
        figure_address=figure_address,
        formula_address=_formula_address,
        paragraphs_of=functools.partial(paragraphs_of, points=_NOTE_FORMULA_SIZE),
        svg_address=functools.partial(_data_address, media_type=_SVG),
    )
    return page.encode("utf-8", "replace")


def font_notice(manuscript: Manuscript) -> str:
    """A message if the page's figures have text that no font draws. The reader's browser draws the other text."""
    return figures.font_notice(block for block in manuscript.blocks() if isinstance(block, Plot))


@functools.cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string((files("relentgui.resources") / "report.html.jinja").read_text("utf-8"))


def _formula_address(formula: Formula) -> str:
    return _data_address(outline(formula.tex, _FORMULA_SIZE).svg(), _SVG)


def _data_address(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"
