"""A report as one HTML file that needs nothing else: no script, no font and no picture beside it."""

import base64
from collections.abc import Iterator, Sequence
from html import escape
from typing import assert_never

from relentgui.files.export import figures
from relentgui.files.export.manuscript import Entry, Manuscript
from relentgui.files.formulas import outline
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.numbers import render
from relentgui.model.report.blocks import Block, Formula, Grid, Note, Offer, Section, Values, Verdict
from relentgui.model.report.palette import LIGHT, Ink
from relentgui.model.report.plots import Plot

_STYLE = f"""
body {{ margin: 0 auto; max-width: 56rem; padding: 2rem 1.25rem; background: {LIGHT.paper}; color: {LIGHT[Ink.TEXT]};
  font: 16px/1.5 system-ui, "Segoe UI", "Noto Sans", sans-serif; }}
h1 {{ font-size: 1.9rem; line-height: 1.2; margin: 0; }}
h2 {{ font-size: 1.35rem; margin: 2.5rem 0 .5rem; padding-top: 1rem; border-top: 1px solid {LIGHT.rule}; }}
h3 {{ font-size: 1.05rem; margin: 1.75rem 0 .5rem; }}
h2, h3, caption, .caption {{ break-after: avoid; }}
p, dd, h1, h2 {{ white-space: pre-wrap; overflow-wrap: anywhere; }}
a {{ color: {LIGHT[Ink.DATA]}; }}
nav a {{ display: block; }}
.muted, .caption, dt {{ color: {LIGHT[Ink.MUTED]}; }}
.verdict {{ font-size: 1.2rem; font-weight: 600; }}
.warning {{ background: {LIGHT.panel}; border-left: 3px solid {LIGHT[Ink.MODEL]}; padding: .5rem .75rem; }}
.values {{ display: flex; flex-wrap: wrap; gap: .5rem 2rem; }}
.values dt {{ font-size: .875rem; }}
.values dd {{ font-size: 1.15rem; }}
dd {{ margin: 0; }}
.particulars {{ display: grid; grid-template-columns: fit-content(30%) 1fr; gap: .15rem 1.25rem; font-size: .875rem; }}
figure {{ display: flex; flex-wrap: wrap; align-items: start; gap: 1rem; margin: 1.25rem 0; break-inside: avoid; }}
figure img {{ flex: 1 1 18rem; width: 18rem; min-width: 0; }}
img.formula {{ display: block; max-width: calc(100% - 1.5rem); margin: .5rem 0 1rem 1.5rem; }}
.caption {{ margin-bottom: 0; }}
.table {{ overflow-x: auto; margin: 1.25rem 0; }}
table {{ border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; border-block: 1.5px solid; }}
caption {{ text-align: left; font-weight: 600; padding-bottom: .25rem; white-space: nowrap; }}
th, td {{ padding: .15rem .7rem; text-align: left; white-space: pre-wrap; unicode-bidi: plaintext; }}
thead th {{ border-bottom: 1px solid; font-weight: 600; vertical-align: bottom; }}
tbody th {{ font-weight: inherit; }}
.number {{ text-align: right; }}
td.number {{ white-space: nowrap; }}
.marked {{ background: {LIGHT.selection}; font-weight: 600; }}
@media print {{ body {{ padding: 0; font-size: 11pt; }} .table {{ overflow: visible; }} nav {{ display: none; }} }}
"""
_WIDTH = 540
"""Points across a row of figures."""


def as_html(manuscript: Manuscript, progress: Progress = no_progress) -> bytes:
    return "\n".join(_Page(manuscript, progress).lines()).encode("utf-8", "replace")


def _picture(content: bytes, kind: str, text: str, style: str = "") -> str:
    source = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
    return f'<img{style and f" class={style}"} alt="{escape(text)}" src="{source}">'


class _Page:
    def __init__(self, manuscript: Manuscript, progress: Progress) -> None:
        self._manuscript, self._unit = manuscript, manuscript.unit
        self._advance = manuscript.counter(progress)

    def lines(self) -> Iterator[str]:
        title, entries = escape(self._manuscript.title), self._manuscript.entries
        yield '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
        yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
        yield f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>"
        yield f'<h1>{title}</h1>\n<p class="muted">{escape(self._manuscript.byline)}</p>'
        links = [f'<a href="#part-{n}">{escape(e.heading)}</a>' for n, e in enumerate(entries, 1) if e.heading]
        if len(links) > 2:
            yield f'<nav aria-label="Contents">{"".join(links)}</nav>'
        for number, entry in enumerate(entries, 1):
            yield from (f'<section id="part-{number}">', *self._entry(entry), "</section>")
        yield "</body>\n</html>\n"

    def _entry(self, entry: Entry) -> Iterator[str]:
        if entry.heading:
            yield f"<h2>{escape(entry.heading)}</h2>"
        yield from (f'<p dir="auto">{escape(text)}</p>' for text in entry.note.strip().split("\n\n") if text)
        yield from self._blocks(entry.blocks)
        if entry.particulars:
            facts = (f"<dt>{escape(name)}</dt><dd>{escape(text)}</dd>" for name, text in entry.particulars)
            yield f'<h3>Data and options</h3>\n<dl class="particulars">{"".join(facts)}</dl>'

    def _blocks(self, blocks: Sequence[Block]) -> Iterator[str]:
        for block in figures.in_rows(blocks, _WIDTH):
            if isinstance(block, figures.Row):
                yield f"<figure>{''.join(self._figure(plot, block.size) for plot in block.plots)}</figure>"
            else:
                yield from self._block(block)

    def _figure(self, plot: Plot, size: figures.Size) -> str:
        self._advance()
        form, kind = ("png", "png") if figures.has_dense_marks(plot) else ("svg", "svg+xml")
        return _picture(figures.render(plot.in_unit(self._unit), form, size), kind, plot.title)

    def _block(self, block: Block) -> Iterator[str]:
        self._advance()
        unit = self._unit
        match block:
            case Verdict():
                yield f'<p class="verdict">{escape(render(block.sentence, unit))}</p>'
            case Note():
                yield f'<p class="{"warning" if block.warning else "note"}">{escape(render(block.text, unit))}</p>'
            case Values():
                pairs = (f"<dt>{escape(i.label)}</dt><dd>{escape(render(i.value, unit))}</dd>" for i in block.items)
                yield f'<dl class="values">{"".join(f"<div>{pair}</div>" for pair in pairs)}</dl>'
            case Grid():
                yield from self._table(block)
            case Formula():
                if caption := render(block.caption, unit):
                    yield f'<p class="caption">{escape(caption)}</p>'
                yield _picture(outline(block.tex, 14).svg(), "svg+xml", block.tex, "formula")
            case Section():
                yield from (f"<h3>{escape(block.title)}</h3>", *self._blocks(block.blocks))
            case Plot() | Offer():
                pass
            case _:
                assert_never(block)

    def _table(self, grid: Grid) -> Iterator[str]:
        styles = [' class="number"' * column.aligns_right for column in grid.columns]
        titles = (escape(column.title(self._unit)) for column in grid.columns)
        headings = "".join(f'<th scope="col"{style}>{title}</th>' for style, title in zip(styles, titles, strict=True))
        yield f'<div class="table"><table><caption>{escape(grid.title)}</caption>'
        yield f"<thead><tr>{headings}</tr></thead><tbody>"
        for row in range(grid.rows):
            name, *texts = (escape(column.text(row, self._unit)) for column in grid.columns)
            cells = "".join(f"<td{style}>{text}</td>" for style, text in zip(styles[1:], texts, strict=True))
            start = '<tr class="marked">' if row in grid.marked else "<tr>"
            yield f'{start}<th scope="row"{styles[0]}>{name}</th>{cells}</tr>'
        yield "</tbody></table></div>"
