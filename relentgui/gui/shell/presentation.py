"""How the window is shown: theme, zoom, presentation, and which of its side panels there is room for."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeGuard, get_args

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.shell.focus import lineage, stops
from relentgui.gui.state.preferences import recall, remember
from relentgui.gui.widgets.theme import Scheme, appearance

if TYPE_CHECKING:
    from relentgui.gui.shell.window import Window

ZOOMS = (75, 90, 100, 110, 125, 150, 175, 200, 250)
"""In per cent."""

_LIST_WIDTH, _BESIDE_WIDTH = 205, 300
_PANE_WIDTH, _PANE_WIDTH_WITH_PANEL = 640, 900
"""What the panes need before the dataset list may have room, alone and with a panel at the right."""

_MOST_SIDE_ZOOM = 1.75
"""Side panels widen with the type up to here. Past it they would crowd out the result."""


@guard_overrides
class Presentation(QObject):
    """A presentation has a zoom of its own, and each zoom is remembered."""

    changed = Signal()

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self.is_presenting = False
        self.shows_panels = True
        self._beside: QWidget | None = None
        self._wants_list: bool | None = None
        self._before = window.windowState(), self.shows_panels
        self._hidden: list[QWidget] = []
        self._widened: dict[QWidget, float] = {}
        scheme: Scheme = next((known for known in get_args(Scheme) if known == recall("scheme")), "system")
        self._restyle(scheme)
        self._soon = QTimer(self, interval=0, singleShot=True)
        self._soon.timeout.connect(self.arrange)
        appearance().changed.connect(self.arrange)
        window.installEventFilter(self)

    @property
    def zoom(self) -> int:
        return round(100 * appearance().zoom)

    @property
    def beside(self) -> QWidget | None:
        """The panel at the right, while it is open."""
        return self._beside if self._beside and not self._beside.isHidden() else None

    def set_scheme(self, scheme: Scheme) -> None:
        remember("scheme", scheme)
        appearance().change(scheme)

    def step_zoom(self, direction: int) -> None:
        """One step in (1) or out (-1), or back to the usual size (0)."""
        further = [zoom for zoom in ZOOMS[:: direction or 1] if (zoom - self.zoom) * direction > 0]
        remember(self._zoom_name, str(next(iter(further), self.zoom)) if direction else "")
        self._restyle()
        self._window.workspace.status_message.emit(f"Zoom {self.zoom}%")

    def present(self, wanted: bool) -> None:
        if wanted == self.is_presenting:
            return
        window, self.is_presenting, self._wants_list = self._window, wanted, None
        if wanted:
            self._before, self.shows_panels = (window.windowState(), self.shows_panels), False
            window.setWindowState(window.windowState() | Qt.WindowState.WindowFullScreen)
            window.workspace.status_message.emit("Esc leaves the presentation. F9 shows the side panels.")
        else:
            state, self.shows_panels = self._before
            window.setWindowState(state)
            window.statusBar().clearMessage()
        self._restyle()
        self.arrange()
        if wanted:
            QTimer.singleShot(0, self, self._focus_on_the_show)

    def _focus_on_the_show(self) -> None:
        """So that the arrows scroll the result or move a handle, and do not change a setting by accident."""
        around = list(lineage(self._window.focusWidget()))
        if self.beside not in around and (first := next(stops(self._window.shown_pane), None)):
            first.setFocus()

    def show_panels(self, wanted: bool) -> None:
        self.shows_panels, self._wants_list = wanted, None
        self.arrange()

    def show_list(self, wanted: bool) -> None:
        """Overrule the choice that the width of the window makes."""
        self._wants_list = wanted
        self.arrange()

    def show_beside(self, panel: QWidget) -> None:
        if panel is not self._beside:
            if self._beside:
                self._beside.hide()
            self._beside = panel
            self._window.splitter.addWidget(panel)
            panel.installEventFilter(self)
        panel.show()
        self.arrange()

    def arrange_soon(self) -> None:
        """Once the panes have followed the document."""
        self._soon.start()

    def arrange(self) -> None:
        window, zoom = self._window, appearance().zoom
        side = min(zoom, _MOST_SIDE_ZOOM)
        beside = round(_BESIDE_WIDTH * side) if self.beside else 0
        needed = zoom * (_PANE_WIDTH_WITH_PANEL if beside else _PANE_WIDTH) + side * _LIST_WIDTH + beside
        fits = self.shows_panels and window.width() >= needed
        window.datasets.setVisible(fits if self._wants_list is None else self._wants_list)
        panels = [panel for pane in window.panes for panel in pane.side_panels]
        if self.shows_panels:
            for panel in self._hidden:
                panel.show()
            self._hidden = []
        else:
            self._hidden += [panel for panel in panels if panel not in self._hidden and not _is_put_away(panel)]
            for panel in self._hidden:
                panel.hide()
        self._widen(window.datasets, side, _LIST_WIDTH)
        if self._beside:
            self._widen(self._beside, side, _BESIDE_WIDTH)
        for panel in panels:
            self._widen(panel, side, _BESIDE_WIDTH)
        self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._window and event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self.arrange()
        elif watched is self._beside and event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._wants_list = None
            self.arrange()
        elif watched is self._beside and event.type() == QEvent.Type.DeferredDelete:
            self._beside = None
            self.arrange()
        return False

    @property
    def _zoom_name(self) -> str:
        return "presentation_zoom" if self.is_presenting else "zoom"

    def _restyle(self, scheme: Scheme | None = None) -> None:
        usual = 150 if self.is_presenting else 100
        zoom = next((zoom for zoom in ZOOMS if str(zoom) == recall(self._zoom_name)), usual) / 100
        appearance().change(scheme, zoom, max(2.0 if self.is_presenting else 1.0, 0.7 * zoom))

    def _widen(self, panel: QWidget, zoom: float, usual: int) -> None:
        """Make a panel follow a change of zoom. Between changes it keeps the width that the user dragged it to."""
        splitter = panel.parentWidget()
        if panel.isHidden():
            self._widened.pop(panel, None)
        elif self._widened.get(panel) != zoom and panel.isVisible() and _runs_across(splitter):
            self._widened[panel] = zoom
            sizes, place = splitter.sizes(), splitter.indexOf(panel)
            middle = max((other for other in range(len(sizes)) if other != place), key=sizes.__getitem__)
            sizes[place], sizes[middle] = round(usual * zoom), 0
            sizes[middle] = max(1, splitter.width() - sum(sizes))
            splitter.setSizes(sizes)


def _runs_across(widget: QWidget | None) -> TypeGuard[QSplitter]:
    return isinstance(widget, QSplitter) and widget.orientation() == Qt.Orientation.Horizontal


def _is_put_away(panel: QWidget) -> bool:
    """Its own pane has hidden it, so it is not ours to bring back."""
    return panel.isHidden() and panel.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)
