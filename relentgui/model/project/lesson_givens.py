"""What stands beside a question: the data of its step, with nothing computed from them."""

from relentgui.model.analysis import Request
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.texts import Text
from relentgui.model.numbers import Unit
from relentgui.model.report.blocks import Column, Grid, Note, matrix_grid

_MOST_SYMBOLS = 400
_MOST_CELLS = 2000


def givens(request: Request) -> tuple[Grid | Note, ...]:
    """The datasets that a request works on, each as a table or an excerpt. Its selection may be refused."""
    if not request.analysis.uses_data(request.read_options()):
        return ()
    resolved = request.resolved()
    others = [resolved.others[key] for keys in request.references.values() for key in keys]
    return tuple(block for dataset in (resolved.dataset, *others) if dataset for block in _blocks(dataset))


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
        case Cases():
            return [Note(caption), Note(", ".join(variable.label or variable.name for variable in dataset.variables))]
    return [Note(caption)]


def _table_grid(table: Table, caption: str) -> Grid:
    unit = Unit.COUNT if table.has_sample_size else Unit.PLAIN
    counts = table.unscaled_counts
    if len(table.axes) == 2:
        rows, columns = table.axes
        return matrix_grid(caption, f"{rows.name} \\ {columns.name}", rows.labels, columns.labels, counts, unit)
    corner = " · ".join(axis.name for axis in table.axes)
    heading = "Count" if table.has_sample_size else "Value"
    return Grid(caption, (Column(corner, table.cell_labels, help=corner), Column(heading, counts.ravel(), unit)))
