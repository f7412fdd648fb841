"""What stands beside a question: the data of its step, with nothing computed from them."""

import itertools

import numpy as np

from relentgui.model.analysis import HomePane
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.texts import Grams, Text, visible
from relentgui.model.numbers import Unit
from relentgui.model.report.blocks import Column, Grid, Note, matrix_grid
from relentgui.model.report.plots import Bars, Plot, Scale
from relentgui.model.request import Request

_MOST_SYMBOLS = 400
_MOST_CELLS = 2000
_MOST_BARS = 30
_MOST_GRAMS = 10


def givens(request: Request) -> tuple[Grid | Note, ...]:
    """The datasets that a request works on, each as a table or an excerpt. Its selection may be refused."""
    return tuple(block for dataset in _datasets(request) for block in _blocks(dataset))


def given_picture(request: Request) -> Plot | None:
    """The bars of the table that a request works on, if it has one variable and few categories."""
    match _datasets(request):
        case [Table() as table] if len(table.axes) == 1 and table.values.size <= _MOST_BARS:
            [axis] = table.axes
            heights = Scale(_heading(table), whole=table.measure == "counts")
            bars = Bars(np.arange(len(axis.labels)), table.unscaled_counts)
            return Plot("", Scale(axis.name, categories=axis.labels), heights, (bars,))
    return None


def _datasets(request: Request) -> list[Dataset]:
    options = request.read_options()
    if not request.analysis.uses_data(options):
        return []
    resolved = request.resolved()
    others = [resolved.others[key] for keys in request.references.values() for key in keys]
    dataset = resolved.dataset
    # A scene whose data point was dragged is about that point, and no longer about the table's counts.
    moved = vars(options).get("data") if request.analysis.pane is HomePane.EXPLORE else None
    if isinstance(dataset, Table) and moved is not None:
        if np.size(moved) != dataset.values.size:
            return others
        shares = np.reshape(moved, dataset.values.shape)
        dataset = Table(name="The data f", axes=dataset.axes, values=shares, percentages=True)
    return [dataset, *others] if dataset else others


def _heading(table: Table) -> str:
    if table.measure == "proportions":
        return "Share"
    return "Count" if table.has_sample_size else "Value"


def _blocks(dataset: Dataset) -> list[Grid | Note]:
    caption = f"{dataset.name}: {dataset.summary}"
    match dataset:
        case Table() if dataset.values.size <= _MOST_CELLS:
            return [_table_grid(dataset, caption)]
        case Series():
            values = dataset.values[:_MOST_CELLS]
            rows = [str(row + 1) for row in range(len(values))]
            return [matrix_grid(caption, "Row", rows, dataset.columns, values)]
        case Text():
            excerpt = dataset.render(dataset.codes[:_MOST_SYMBOLS])
            return [Note(caption), Note(excerpt + "…" if dataset.length > _MOST_SYMBOLS else excerpt)]
        case Grams():
            return [_grams_grid(dataset, caption)]
        case Cases():
            return [Note(caption), Note(", ".join(variable.label or variable.name for variable in dataset.variables))]
    return [Note(caption)]


def _table_grid(table: Table, caption: str) -> Grid:
    """The last variable goes across, and all others down."""
    unit = Unit.COUNT if table.has_sample_size else Unit.PLAIN
    *down, across = table.axes
    if not down:
        labels = Column(across.name, across.labels, help=across.name)
        return Grid(caption, (labels, Column(_heading(table), table.unscaled_counts, unit)))
    rows = [" · ".join(cell) for cell in itertools.product(*(axis.labels for axis in down))]
    names = " · ".join(axis.name for axis in down)
    cells = table.unscaled_counts.reshape(len(rows), -1)
    return matrix_grid(caption, f"{names} \\ {across.name}", rows, across.labels, cells, unit)


def _grams_grid(grams: Grams, caption: str) -> Grid:
    places = np.argsort(-grams.table.counts, kind="stable")[:_MOST_GRAMS]
    texts = [visible(grams.render(gram)) for gram in grams.table.grams[places]]
    return Grid(caption, (Column("The commonest", texts), Column("Count", grams.table.counts[places], Unit.COUNT)))
