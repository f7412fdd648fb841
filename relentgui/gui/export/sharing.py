"""What a user does with one figure, table or sentence: copy it, or save it."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QLocale, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu, QToolButton, QWidget

from relentgui.files.export.tables import TableWriter
from relentgui.gui.export.saving import save_as, workspace_of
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
    workspace = workspace_of(widget)
    workspace.jobs.drop("copy")
    QApplication.clipboard().setText(text)
    workspace.status_message.emit(f"Copied {what}.")


def copy_later(widget: QWidget, what: str, make: Callable[[Progress], T], put: Callable[[T], str | None]) -> None:
    """Make something on a worker, then `put` it on the clipboard, which may give a word of advice."""
    workspace = workspace_of(widget)

    def done(made: T) -> None:
        workspace.status_message.emit(f"Copied {what}. {put(made) or ''}".strip())

    workspace.jobs.submit("copy", lambda task: make(task.progress), done, title=f"Copying {what}")


def _render(plot: Plot, form: str) -> bytes:
    from relentgui.files.export.figures import render

    return render(plot, form)


def copy_figure(widget: QWidget, plot: Plot) -> None:
    def put(picture: bytes) -> None:
        QApplication.clipboard().setImage(QImage.fromData(picture))

    copy_later(widget, "the figure", lambda progress: _render(plot, "png"), put)


def save_figure(widget: QWidget, plot: Plot, first: str = "png") -> None:
    save_as(
        widget,
        "the figure",
        plot.title,
        {first: FIGURE_FORMS[first]} | FIGURE_FORMS,
        lambda form, _: _render(plot, form),
    )


def copy_table(widget: QWidget, table: Callable[[], Grid], unit: InformationUnit, rounded: bool = False) -> None:
    """As text and as HTML, with this computer's decimal mark: a German spreadsheet would read 1.234 as 1234."""
    point = "," if QLocale().decimalPoint() == "," else "."

    def make(progress: Progress) -> tuple[str, str]:
        writer = TableWriter(grid := table(), unit, rounded, point, progress)
        return writer.text(), writer.html() if grid.rows * len(grid.columns) <= _MOST_HTML_CELLS else ""

    def put(made: tuple[str, str]) -> None:
        content = QMimeData()
        content.setText(made[0])
        if made[1]:
            content.setHtml(made[1])
        QApplication.clipboard().setMimeData(content)

    copy_later(widget, "the table", make, put)


def copy_latex(widget: QWidget, table: Callable[[], Grid], unit: InformationUnit) -> None:
    def make(progress: Progress) -> str:
        return TableWriter(table(), unit, rounded=True, progress=progress).latex()

    copy_later(widget, "the table as LaTeX", make, QApplication.clipboard().setText)


def save_table(widget: QWidget, title: str, table: Callable[[], Grid], unit: InformationUnit, first: str) -> None:
    def make(form: str, progress: Progress) -> bytes:
        writer = TableWriter(table(), unit, rounded=form == "tex", progress=progress)
        return writer.csv() if form == "csv" else writer.latex().encode()

    save_as(widget, "the table", title, {first: TABLE_FORMS[first]} | TABLE_FORMS, make)


def small_button(text: str, name: str, help: str) -> QToolButton:
    """A quiet button beside a figure, a table or a verdict."""
    widget = named(QToolButton(autoRaise=True), name, help)
    widget.setText(text)
    widget.setStyleSheet(
        "QToolButton { color: palette(link); border: 1px solid transparent; border-radius: 3px; padding: 1px 2px; }"
        "QToolButton:hover, QToolButton:focus { border-color: palette(link); }"
    )
    return widget


def opens(widget: QToolButton, menu: QMenu) -> None:
    widget.clicked.connect(lambda: menu.popup(widget.mapToGlobal(widget.rect().bottomLeft())))
