"""A report as plain text and as JSON, for the command line."""

import json
import math
from collections.abc import Iterator, Mapping
from typing import assert_never

import numpy as np

from relentgui import __version__
from relentgui.files.pins import datasets_of
from relentgui.model.numbers import InformationUnit, render
from relentgui.model.report.blocks import (
    Block,
    Formula,
    Grid,
    Note,
    Offer,
    Report,
    Section,
    Values,
    Verdict,
    in_unit,
    reading_order,
    walk,
)
from relentgui.model.report.plots import Plot
from relentgui.model.request import Request

_MOST_ROWS = 60
_MOST_COLUMNS = 16


def as_text(report: Report, unit: InformationUnit = "nats") -> str:
    """The sentence, figures, notes and tables. Plots and the folded sections are for the window and exports."""
    texts = ["\n".join(_lines(block, unit)) for block in reading_order(in_unit(report.blocks, unit))]
    offers = enumerate((block for block in walk(report.blocks) if isinstance(block, Offer)), 1)
    texts.append("\n".join(f"--save FILE --offer {number}  writes “{offer.dataset.name}”" for number, offer in offers))
    return "\n\n".join(filter(None, texts))


def _lines(block: Block, unit: InformationUnit) -> Iterator[str]:
    match block:
        case Verdict():
            yield render(block.sentence, unit)
        case Note():
            yield render(block.text, unit)
        case Values():
            width = max((len(item.label) for item in block.items), default=0)
            yield from (f"{item.label:<{width}}  {render(item.value, unit)}" for item in block.items)
        case Grid():
            yield from _grid_lines(block, unit)
        case Plot() | Formula() | Offer() | Section():
            pass
        case _:
            assert_never(block)


def _grid_lines(grid: Grid, unit: InformationUnit) -> Iterator[str]:
    yield grid.title
    rows = range(min(grid.rows, _MOST_ROWS))
    columns = [
        [column.title(unit), *(column.text(row, unit) for row in rows)] for column in grid.columns[:_MOST_COLUMNS]
    ]
    widths = [max(map(len, column)) for column in columns]
    for name, *cells in zip(*columns, strict=True):
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
    if grid.rows > _MOST_ROWS or len(grid.columns) > _MOST_COLUMNS:
        yield f"… of {grid.rows:,} rows and {len(grid.columns):,} columns"


def as_json(request: Request, report: Report) -> str:
    """One JSON object with the verdict, the warnings and the named values, in nats."""
    content = {
        "analysis": request.analysis.id,
        "version": __version__,
        "numpy_version": np.__version__,
        "verdict": render(report.verdict.sentence),
        "notices": [notice for dataset in datasets_of(request) for notice in dataset.notices],
        "warnings": [render(b.text) for b in walk(report.blocks) if isinstance(b, Note) and b.warning],
        "values": report.values,
    }
    return json.dumps(jsonable(content), ensure_ascii=False, allow_nan=False)


def jsonable(value: object) -> object:
    """Arrays as lists, and infinity as "inf"."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [jsonable(item) for item in value]
    if isinstance(value, float) and math.isinf(value):
        return "inf" if value > 0 else "-inf"
    return value
