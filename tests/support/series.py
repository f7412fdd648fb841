"""Series made in a test, and the parts of the reports that analyses give of them."""

import numpy as np

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.files.examples import examples
from relentgui.model.data.datasets import Series
from relentgui.model.numbers import Number, render
from relentgui.model.options import AvailableData
from relentgui.model.report.blocks import Grid, Note, Offer, Values
from relentgui.model.report.plots import Plot
from relentgui.model.request import Request


def series(values, times=None, unit="year"):
    """A series of one column."""
    values = np.array(values, dtype=float)[:, None]
    return Series(name="x", columns=("x",), values=values, times=times, time_unit="step" if times is None else unit)


def measurements(columns):
    """These columns, named a, b, c and so on, with no times."""
    return Series(name="x", columns=tuple("abcdefgh"[: len(columns)]), values=np.array(columns, dtype=float).T)


def example(name):
    return examples()[name].read()


def run(analysis, dataset=None, **stored):
    return Request(CATALOGUE[analysis], AvailableData(dataset), stored).run()


def offered(report):
    return [block.dataset for block in report.blocks if isinstance(block, Offer)]


def notes(report):
    return " ".join(render(block.text) for block in report.blocks if isinstance(block, Note))


def figures(report):
    """The numbers at the head of a report, by their labels."""
    items = next(block for block in report.blocks if isinstance(block, Values)).items
    return {item.label: item.value.value for item in items if isinstance(item.value, Number)}


def table(report, title):
    """The cells of a table, by their headings."""
    grid = next(block for block in report.blocks if isinstance(block, Grid) and block.title == title)
    return {column.heading: column.cells for column in grid.columns}


def marks(report, title):
    """The marks of the plot whose title starts so, by their labels."""
    plot = next(block for block in report.blocks if isinstance(block, Plot) and block.title.startswith(title))
    return {mark.label: mark for mark in plot.marks}
