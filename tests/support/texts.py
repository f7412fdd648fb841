"""Small texts, and analyses run on them."""

import numpy as np

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.model.data.texts import Text
from relentgui.model.options import AvailableData
from relentgui.model.report.blocks import Grid, Offer, walk
from relentgui.model.request import Request


def text(*records, name="text", **fields):
    """A text of these records."""
    symbols = tuple(dict.fromkeys(symbol for record in records for symbol in record))
    codes = np.array([symbols.index(symbol) for record in records for symbol in record], dtype=np.uint8)
    return Text(name=name, symbols=symbols, codes=codes, starts=np.cumsum([0, *map(len, records[:-1])]), **fields)


def run(analysis, dataset, preview=None, **options):
    """An analysis's report. An option that is a list holds other datasets."""
    others = {}
    stored = {}
    for name, value in options.items():
        if isinstance(value, list):
            datasets = {f"{name}{index}": other for index, other in enumerate(value)}
            others |= datasets
            stored[name] = list(datasets)
        else:
            stored[name] = str(value)
    return Request(CATALOGUE[analysis], AvailableData(dataset, others), stored).run(preview=preview)


def simulated(**options):
    """The dataset that simulate-sequence offers."""
    report = run("simulate-sequence", None, **options)
    return next(block.dataset for block in report.blocks if isinstance(block, Offer))


def columns(report, title):
    """The cells on show in the first table with this title, by heading."""
    grid = next(block for block in walk(report.blocks) if isinstance(block, Grid) and block.title == title)
    return {column.heading: list(column.cells) for column in grid.columns}
