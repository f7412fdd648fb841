"""What a user does with one figure, table or sentence: copy it, or save it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QLocale, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu, QToolButton, QWidget

from relentgui.files.export.tables import TableWriter
from relentgui.gui.export.saving import save_as, starting_with, workspace_of
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import named
from relentgui.maths.arrays import Progress
from relentgui.model.numbers import InformationUnit
from relentgui.model.report.blocks import Grid
from relentgui.model.report.plots import Plot

T = TypeVar("T")

FIGURE_FORMS = {"png": "PNG picture", "svg": "SVG drawing", "pdf": "PDF drawing"}
TABLE_FORMS = {"csv": "CSV for a spreadsheet", "tex": "LaTeX table"}
_MOST_HTML_CELLS = 100_000
"""A larger table is for a spreadsheet, which reads the plain text far sooner."""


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

    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self._font_notice = ""

    def render(self, form: str) -> bytes:
        # matplotlib is slow to import, so that waits until a figure is wanted.
        from relentgui.files.export import figures

        self._font_notice = figures.font_notice([self._plot])
        return figures.render(self._plot, form)

    def show_notice(self, workspace: Workspace) -> None:
        if self._font_notice:
            workspace.banner_message.emit(self._font_notice)


def copy_figure(widget: QWidget, plot: Plot) -> None:
    """Put a picture of the plot on the clipboard."""
    workspace = workspace_of(widget)
    export = _FigureExport(plot)

    def put(picture: bytes) -> None:
        QApplication.clipboard().setImage(QImage.fromData(picture))
        export.show_notice(workspace)

    copy_later(widget, "the figure", lambda progress: export.render("png"), put)


def save_figure(widget: QWidget, plot: Plot, first: str = "png") -> None:
    """Ask for a file, and draw the plot in it. `first` is the form that the dialog proposes."""
    export = _FigureExport(plot)
    forms = starting_with(first, FIGURE_FORMS)
    saved = partial(export.show_notice, workspace_of(widget))
    save_as(widget, "the figure", plot.title, forms, lambda form, progress: export.render(form), saved)


def copy_table(widget: QWidget, table: Callable[[], Grid], unit: InformationUnit, *, rounded: bool = False) -> None:
    """Copy a table as text and as HTML, with this computer's decimal mark: in Germany 1.234 reads as 1234."""
    point = "," if QLocale().decimalPoint() == "," else "."

    def make(progress: Progress) -> dict[str, str]:
        grid = table()
        writer = TableWriter(grid, unit, rounded=rounded, point=point, progress=progress)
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


def copy_latex(widget: QWidget, table: Callable[[], Grid], unit: InformationUnit) -> None:
    """Put a table on the clipboard as LaTeX, rounded as it is shown."""

    def make(progress: Progress) -> str:
        return TableWriter(table(), unit, rounded=True, progress=progress).latex()

    copy_later(widget, "the table as LaTeX", make, QApplication.clipboard().setText)


def save_table(widget: QWidget, title: str, table: Callable[[], Grid], unit: InformationUnit, first: str) -> None:
    """Ask for a file, and write a table to it: exact in CSV, and rounded in LaTeX."""

    def make(form: str, progress: Progress) -> bytes:
        writer = TableWriter(table(), unit, rounded=form == "tex", progress=progress)
        return writer.csv() if form == "csv" else writer.latex().encode()

    save_as(widget, "the table", title, starting_with(first, TABLE_FORMS), make)


def small_button(text: str, name: str, help: str) -> QToolButton:
    """A quiet button beside a figure, a table or a verdict."""
    widget = named(QToolButton(autoRaise=True), name, help)
    widget.setText(text)
    widget.setStyleSheet(
        "QToolButton { color: palette(link); border: 1px solid transparent; border-radius: 3px; padding: 1px 2px; }"
        "QToolButton:hover, QToolButton:focus { border-color: palette(link); }"
    )
    return widget


def attach_menu(widget: QToolButton, menu: QMenu) -> None:
    """Make a button open a menu below itself."""
    widget.clicked.connect(lambda: menu.popup(widget.mapToGlobal(widget.rect().bottomLeft())))
