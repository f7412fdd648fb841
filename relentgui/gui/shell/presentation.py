"""How the window is shown: its theme, its zoom, and the full-screen presentation."""

from typing import get_args

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QMainWindow

from relentgui.gui.shell.focus import lineage, tab_stops
from relentgui.gui.shell.pane_tabs import PaneTabs
from relentgui.gui.shell.side_panels import SidePanels
from relentgui.gui.state.preferences import recall, remember
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets.theme import Scheme, appearance

ZOOMS = (75, 90, 100, 110, 125, 150, 175, 200, 250)
"""In per cent."""


def restore_appearance() -> None:
    """Apply the remembered theme and zoom. It is quickest before there are widgets to restyle."""
    remembered = recall("scheme")
    scheme: Scheme = next((known for known in get_args(Scheme) if known == remembered), "system")
    _apply_remembered_zoom(scheme, is_presenting=False)


def _zoom_preference(*, is_presenting: bool) -> str:
    return "presentation_zoom" if is_presenting else "zoom"


def _apply_remembered_zoom(scheme: Scheme | None = None, *, is_presenting: bool) -> None:
    remembered = recall(_zoom_preference(is_presenting=is_presenting))
    usual = 150 if is_presenting else 100
    zoom = next((known for known in ZOOMS if str(known) == remembered), usual) / 100
    least_thickness = 2.0 if is_presenting else 1.0
    appearance().change(scheme, zoom, thickness=max(least_thickness, 0.7 * zoom))


class Presentation(QObject):
    """The commands of the View menu. A presentation has a zoom of its own, and each zoom is remembered."""

    def __init__(self, window: QMainWindow, workspace: Workspace, tabs: PaneTabs, side_panels: SidePanels) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._tabs = tabs
        self._side_panels = side_panels
        self.is_presenting = False
        self._state_before = window.windowState()
        self._had_side_panels = True

    @property
    def zoom(self) -> int:
        """The present zoom, in per cent."""
        return round(100 * appearance().zoom)

    def set_scheme(self, scheme: Scheme) -> None:
        """Choose the light theme, the dark one or the system's, for later runs too."""
        remember("scheme", scheme)
        appearance().change(scheme)

    def zoom_in(self) -> None:
        """Go to the next larger zoom, if there is one."""
        self._set_zoom(min((zoom for zoom in ZOOMS if zoom > self.zoom), default=self.zoom))

    def zoom_out(self) -> None:
        """Go to the next smaller zoom, if there is one."""
        self._set_zoom(max((zoom for zoom in ZOOMS if zoom < self.zoom), default=self.zoom))

    def reset_zoom(self) -> None:
        """Go back to the usual size."""
        self._set_zoom(None)

    def toggle(self) -> None:
        """Start the presentation, or leave it."""
        if self.is_presenting:
            self.leave()
        else:
            self._start()

    def leave(self) -> None:
        """Put the window back as it was before the presentation."""
        if not self.is_presenting:
            return
        self.is_presenting = False
        self._window.setWindowState(self._state_before)
        self._window.statusBar().clearMessage()
        _apply_remembered_zoom(is_presenting=False)
        self._side_panels.set_shown(self._had_side_panels)

    def _start(self) -> None:
        self.is_presenting = True
        self._state_before = self._window.windowState()
        self._had_side_panels = self._side_panels.are_shown
        self._side_panels.set_shown(False)
        self._window.setWindowState(self._state_before | Qt.WindowState.WindowFullScreen)
        self._workspace.status_message.emit("Esc leaves the presentation. F9 shows the side panels.")
        _apply_remembered_zoom(is_presenting=True)
        QTimer.singleShot(0, self, self._focus_on_pane)

    def _set_zoom(self, zoom: int | None) -> None:
        remember(_zoom_preference(is_presenting=self.is_presenting), "" if zoom is None else str(zoom))
        _apply_remembered_zoom(is_presenting=self.is_presenting)
        self._workspace.status_message.emit(f"Zoom {self.zoom}%")

    def _focus_on_pane(self) -> None:
        """So that the arrows scroll the result or move a handle, and do not change a setting by accident."""
        if self._side_panels.beside in list(lineage(self._window.focusWidget())):
            return
        if first := next(tab_stops(self._tabs.shown_pane), None):
            first.setFocus()
