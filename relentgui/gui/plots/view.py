"""A plot on screen: its title, its legend, its canvas and a menu."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QDialog, QMenu, QSizePolicy, QToolButton, QWidget

from relentgui.gui.grid_view import GridView
from relentgui.gui.plots.canvas import Canvas
from relentgui.gui.plots.legend import Legend
from relentgui.gui.theme import appearance
from relentgui.gui.widgets import column, label, named, row
from relentgui.model.numbers import InformationUnit
from relentgui.model.plots import Plot
from relentgui.model.report import plot_grid


class PlotView(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.title = label(role="heading", wrap=False)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.legend, self.canvas = Legend(), Canvas()
        self.canvas.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.menu = QMenu(self)
        self.menu.addAction("Show the &numbers", self._show_numbers)
        self.more = named(QToolButton(), "Figure menu")
        self.more.setText("⋯")
        self.more.setProperty("role", "fold")
        self.more.clicked.connect(self._open_menu)
        layout = column(row(self.title, self.more), self.legend, self.canvas)
        layout.setSpacing(2)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        appearance().changed.connect(self._restyle)

    @property
    def plot(self) -> Plot:
        """The plot as it is drawn, in the unit on show."""
        return self.canvas.plot

    def show_plot(self, plot: Plot, unit: InformationUnit = "nats") -> None:
        self.title.setText(plot.title)
        self.canvas.setAccessibleName(plot.title)
        self.canvas.show_plot(plot.in_unit(unit))
        self.canvas.setFocusPolicy(Qt.FocusPolicy.StrongFocus if self.canvas.handles else Qt.FocusPolicy.NoFocus)
        self.legend.show_marks(self.plot.marks)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu.popup(event.globalPos())

    def _open_menu(self) -> None:
        self.menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _restyle(self) -> None:
        self.canvas.show_plot(self.plot)
        self.legend.updateGeometry()

    def _show_numbers(self) -> None:
        dialog, view = QDialog(self), GridView()
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(self.plot.title)
        view.show_grid(plot_grid(self.plot), "nats")
        dialog.setLayout(column(view, margin=8))
        dialog.show()
