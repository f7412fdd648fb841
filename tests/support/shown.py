"""The parts of a report, found as a reader finds them: by their label or title."""

from relentgui.model.report.blocks import Formula, Grid, Note, Values, walk
from relentgui.model.report.plots import Plot
from relentgui.model.report.tex import tex_in


def _blocks(report, kind):
    return [block for block in walk(report.blocks) if isinstance(block, kind)]


def figures(report):
    return {item.label: item.value for block in _blocks(report, Values) for item in block.items}


def columns(report, title):
    """The cells of the table with this title, by their heading."""
    (grid,) = [grid for grid in _blocks(report, Grid) if grid.title == title]
    return {column.heading: column.cells for column in grid.columns}


def plot(report, title):
    (match,) = [plot for plot in _blocks(report, Plot) if plot.title == title]
    return match


def formulas(report, unit="nats"):
    return "\n".join(tex_in(formula.tex, unit) for formula in _blocks(report, Formula))


def notes(report):
    return [note.text for note in _blocks(report, Note)]
