"""What a user does with one figure, table or sentence: copy it, or save it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QLocale, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu, QToolButton, QWidget

from relentgui.files.export.figure_options import FigureOptions
from relentgui.files.export.tables import TableWriter
from relentgui.gui.export.saving import save_as, starting_with, workspace_of
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import named
from relentgui.maths.arrays import Progress
from relentgui.model.numbers import InformationUnit
from relentgui.model.report.blocks import Grid
from relentgui.model.report.paper import plot_on_paper
from relentgui.model.report.plots import Plot
from relentgui.model.report.table_style import AS_ON_SCREEN, TableStyle

T = TypeVar("T")

FIGURE_FORMS = {"png": "PNG picture", "svg": "SVG drawing", "pdf": "PDF drawing"}
TABLE_FORMS = {"csv": "CSV for a spreadsheet", "tex": "LaTeX table"}
_MOST_HTML_CELLS = 100_000
"""A larger table is for a spreadsheet, which reads the plain text far sooner."""


@dataclass(frozen=True)
class TableOptions:
    """How a rounded table is written."""

    style: TableStyle = AS_ON_SCREEN
    caption: str = ""


AS_SHOWN = TableOptions()


def copy_text(widget: QWidget, text: str, what: str) -> None:
    """Put text on the clipboard, and say `what` was copied."""
    workspace = workspace_of(widget)
    workspace.jobs.drop("copy")
    QApplication.clipboard().setText(text)
    workspace.status_message.emit(f"Copied {what}.")


def copy_later(widget: QWidget, what: str, make: Callable[[Progress], T], put: Callable[[T], str | None]) -> None:
    """Make something on a worker, then `put` it on the clipboard, which may give a word of advice."""
    workspace = workspace_of(widget)

    def done(made: T) -> None:
        advice = put(made)
        workspace.status_message.emit(f"Copied {what}. {advice}" if advice else f"Copied {what}.")

    workspace.jobs.submit("copy", lambda task: make(task.progress), done, title=f"Copying {what}")


class _FigureExport:
    """Renders a plot on a worker. Afterwards, on the GUI thread, it tells of any font that was missing."""

    def __init__(self, plot: Plot, options: FigureOptions | None) -> None:
        self._plot = options.applied(plot) if options else plot_on_paper(plot)
        self._options = options
        self._font_notice = ""

    def render(self, form: str) -> bytes:
        # matplotlib is slow to import, so that waits until a figure is wanted.
        from relentgui.files.export import figures

        self._font_notice = figures.font_notice([self._plot])
        if self._options is None:
            return figures.render(self._plot, form)
        return figures.render(self._plot, form, self._options.size, is_grey=self._options.is_grey)

    def show_notice(self, workspace: Workspace) -> None:
        if self._font_notice:
            workspace.banner_message.emit(self._font_notice)


def copy_figure(widget: QWidget, plot: Plot, options: FigureOptions | None = None) -> None:
    """Put a picture of the plot on the clipboard."""
    workspace = workspace_of(widget)
    export = _FigureExport(plot, options)

    def put(picture: bytes) -> None:
        QApplication.clipboard().setImage(QImage.fromData(picture))
        export.show_notice(workspace)

    copy_later(widget, "the figure", lambda progress: export.render("png"), put)


def save_figure(widget: QWidget, plot: Plot, first: str = "png", options: FigureOptions | None = None) -> None:
    """Ask for a file, and draw the plot in it. `first` is the form that the dialog proposes."""
    export = _FigureExport(plot, options)
    forms = starting_with(first, FIGURE_FORMS)
    saved = partial(export.show_notice, workspace_of(widget))
    save_as(widget, "the figure", plot.title, forms, lambda form, progress: export.render(form), saved)


def prepare_figure(widget: QWidget, plot: Plot) -> None:
    """Open the dialog that sets a figure's words, size and colours."""
    from relentgui.gui.export.figure_dialog import FigureDialog

    FigureDialog(widget, plot).open()


def prepare_table(widget: QWidget, table: Callable[[], Grid], unit: InformationUnit) -> None:
    """Open the dialog that sets a table's caption and rounding."""
    from relentgui.gui.export.table_dialog import TableDialog

    TableDialog(widget, table, unit).open()


def _writer(grid: Grid, unit: InformationUnit, options: TableOptions | None, progress: Progress) -> TableWriter:
    """With no options, numbers keep every digit."""
    if options is None:
        return TableWriter(grid, unit, progress=progress)
    return TableWriter(grid, unit, rounded=True, style=options.style, caption=options.caption, progress=progress)


def copy_table(
    widget: QWidget, table: Callable[[], Grid], unit: InformationUnit, options: TableOptions | None = None
) -> None:
    """Copy a table as text and as HTML, with this computer's decimal mark: in Germany 1.234 reads as 1234."""
    point = "," if QLocale().decimalPoint() == "," else "."

    def make(progress: Progress) -> dict[str, str]:
        grid = table()
        writer = replace(_writer(grid, unit, options, progress), point=point)
        if grid.rows * len(grid.columns) > _MOST_HTML_CELLS:
            return {"text/plain": writer.text()}
        return {"text/plain": writer.text(), "text/html": writer.html()}

    def put(by_media_type: dict[str, str]) -> None:
        content = QMimeData()
        content.setText(by_media_type["text/plain"])
        if "text/html" in by_media_type:
            content.setHtml(by_media_type["text/html"])
        QApplication.clipboard().setMimeData(content)

    copy_later(widget, "the table", make, put)


def copy_latex(
    widget: QWidget, table: Callable[[], Grid], unit: InformationUnit, options: TableOptions = AS_SHOWN
) -> None:
    """Put a table on the clipboard as LaTeX."""

    def make(progress: Progress) -> str:
        return _writer(table(), unit, options, progress).latex()

    copy_later(widget, "the table as LaTeX", make, QApplication.clipboard().setText)


def save_table(
    widget: QWidget,
    title: str,
    table: Callable[[], Grid],
    unit: InformationUnit,
    first: str,
    options: TableOptions | None = None,
) -> None:
    """Ask for a file, and write a table to it. With no options it is exact in CSV, and rounded as shown in LaTeX."""

    def make(form: str, progress: Progress) -> bytes:
        writer = _writer(table(), unit, options, progress)
        return writer.csv() if form == "csv" else writer.latex().encode()

    save_as(widget, "the table", title, starting_with(first, TABLE_FORMS), make)


def small_button(text: str, name: str, help: str) -> QToolButton:
    """A quiet button beside a figure, a table or a verdict."""
    widget = named(QToolButton(autoRaise=True), name, help)
    widget.setText(text)
    widget.setObjectName("quiet")
    return widget


def attach_menu(widget: QToolButton, menu: QMenu) -> None:
    """Make a button open a menu below itself."""
    widget.clicked.connect(lambda: menu.popup(widget.mapToGlobal(widget.rect().bottomLeft())))
