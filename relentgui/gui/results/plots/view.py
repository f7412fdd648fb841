"""A plot on screen: its title, its legend, its canvas and a menu."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QDialog, QMenu, QSizePolicy, QWidget

from relentgui.gui.export import sharing
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.results.grid_panel import GridPanel, TableButtons
from relentgui.gui.results.plots.canvas import ZOOM_STEP, Canvas
from relentgui.gui.results.plots.kit import type_zoom_within
from relentgui.gui.results.plots.legend import Legend
from relentgui.gui.results.plots.target_links import TargetLinks
from relentgui.gui.results.plots.zoom import Zoom
from relentgui.gui.widgets import add_action, column, key_name, label, panel, row
from relentgui.gui.widgets.theme import appearance
from relentgui.model.numbers import InformationUnit
from relentgui.model.report.blocks import plot_grid
from relentgui.model.report.plots import Plot

_LEAST_TITLE_WIDTH = 130
_ZOOM_HELP = "Close in on the points, or show the whole again. The wheel and the keys +, − and 0 zoom too."


@guard_overrides
class PlotView(QWidget):
    """A plot under its title and legend, with buttons to copy and save it."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.title = label(role="heading")
        self.title.setMinimumWidth(1)
        self.legend = Legend()
        self.canvas = Canvas()
        self.canvas.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.links = TargetLinks(self.canvas)
        self.menu = QMenu(self)
        add_action(self.menu, f"&Copy the figure\t{key_name('Ctrl+C')}", self.copy)
        self.menu.addSeparator()
        for form in sharing.FIGURE_FORMS:
            add_action(self.menu, f"Save as {form.upper()}…", partial(self.save, form))
        add_action(self.menu, "&For a paper…", lambda: sharing.prepare_figure(self, self.plot))
        self.menu.addSeparator()
        add_action(self.menu, "Show the &numbers", self._show_numbers)
        self._zoom_action = add_action(self.menu, "&Zoom in", self._zoom_in_or_out)
        self._zoom_action.setVisible(False)
        self.copy_button = sharing.small_button("Copy", "Copy the figure", "Copy it as a picture, at 300 dots an inch.")
        self.copy_button.clicked.connect(self.copy)
        self.more = sharing.small_button("Save…", "Figure menu", "Save it as PNG, SVG or PDF, or see its numbers.")
        sharing.attach_menu(self.more, self.menu)
        self.zoom_button = sharing.small_button("Zoom in", "Zoom", _ZOOM_HELP)
        self.zoom_button.clicked.connect(self._zoom_in_or_out)
        self.zoom_button.hide()
        self.canvas.zoomed.connect(self._name_zoom_button)
        shortcuts = row(self.zoom_button, self.copy_button)
        shortcuts.setSpacing(0)
        self._shortcuts = panel(shortcuts)
        top = row(self.title, self._shortcuts, self.more)
        top.setSpacing(0)
        top.setStretch(0, 1)
        layout = column(top, self.legend, self.canvas)
        layout.setSpacing(2)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        appearance().changed.connect(self._restyle)

    @property
    def plot(self) -> Plot:
        """The plot as it is drawn, in the unit on show."""
        return self.canvas.plot

    def show_plot(self, plot: Plot, unit: InformationUnit = "nats") -> None:
        plot = plot.in_unit(unit)
        self.title.setText(plot.title)
        self.canvas.setAccessibleName(plot.title)
        self.canvas.show_plot(plot)
        self.links.clear()
        takes_keys = self.canvas.handles or plot.targets
        self.canvas.setFocusPolicy(Qt.FocusPolicy.StrongFocus if takes_keys else Qt.FocusPolicy.ClickFocus)
        self.legend.show_marks(self.plot.marks)
        if type_zoom_within(plot, self.width(), self.height()) != self.canvas.most_type_zoom:
            self._fit_type()

    def allow_zoom(self, *, allowed: bool) -> None:
        """Let the user zoom and pan, or show the whole plot and stop them."""
        if allowed != self.canvas.zooms:
            self.canvas.zooms = allowed
            self.canvas.set_zoom(Zoom())
            self.zoom_button.setVisible(allowed)
            self._zoom_action.setVisible(allowed)

    def _zoom_in_or_out(self) -> None:
        if self.canvas.zoom.factor > 1:
            self.canvas.set_zoom(Zoom())
            return
        self.canvas.close_in()
        if self.canvas.zoom.factor < ZOOM_STEP:
            self.canvas.magnify(ZOOM_STEP)

    def _name_zoom_button(self) -> None:
        self.zoom_button.setText("Show all" if self.canvas.zoom.factor > 1 else "Zoom in")
        self._zoom_action.setText(self.zoom_button.text())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_type()

    def _fit_type(self) -> None:
        """Zoomed type gives way in a small plot. So do the buttons that are in the menu too, before the title does."""
        look = appearance()
        most_zoom = type_zoom_within(self.plot, self.width(), self.height())
        if most_zoom != self.canvas.most_type_zoom:
            self.canvas.most_type_zoom = most_zoom
            self.legend.most_type_zoom = most_zoom
            self.legend.updateGeometry()
        sheet = f"font-size: {look.font(most_zoom / look.zoom).pointSizeF():.1f}pt;" if most_zoom < look.zoom else ""
        for widget in (self.title, self._shortcuts, self.more):
            if widget.styleSheet() != sheet:
                widget.setStyleSheet(sheet)
        room = self.width() - self._shortcuts.sizeHint().width() - self.more.sizeHint().width()
        self._shortcuts.setVisible(room >= _LEAST_TITLE_WIDTH * min(most_zoom, look.zoom))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            event.ignore()

    def copy(self) -> None:
        sharing.copy_figure(self, self.canvas.plot_in_view())

    def save(self, form: str) -> None:
        sharing.save_figure(self, self.canvas.plot_in_view(), form)

    def _restyle(self) -> None:
        self.canvas.show_plot(self.plot)
        self.legend.updateGeometry()
        self._fit_type()

    def _show_numbers(self) -> None:
        dialog = QDialog(self)
        table = GridPanel()
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(self.plot.title)
        dialog.setLayout(column(table, row(TableButtons(lambda: table.view), None), margin=8))
        table.show_grid(plot_grid(self.plot), "nats")
        dialog.show()
