"""How the window is shown: its theme, its zoom, and the full-screen presentation."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMainWindow

from relentgui.gui.panes.lessons.menu import Lessons
from relentgui.gui.shell.pane_tabs import PaneTabs
from relentgui.gui.shell.side_panels import SidePanels
from relentgui.gui.state.preferences import recall, remember
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets.theme import Scheme, appearance

if TYPE_CHECKING:
    from relentgui.gui.panes.lessons.stage import Stage

_ANY_HEIGHT = 2**24 - 1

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
    """The commands of the View menu. The stage has a zoom of its own, and each zoom is remembered."""

    def __init__(
        self, window: QMainWindow, workspace: Workspace, tabs: PaneTabs, side_panels: SidePanels, lessons: Lessons
    ) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._tabs = tabs
        self._side_panels = side_panels
        self._lessons = lessons
        self._workbench = side_panels.splitter
        self.stage: Stage | None = None
        self.is_presenting = False
        self._is_on_stage = False
        self._state_before = window.windowState()
        self._had_side_panels = True
        side_panels.changed.connect(self._follow_side_panels)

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
        self._side_panels.set_shown(self._had_side_panels)

    def _start(self) -> None:
        self.is_presenting = True
        self._state_before = self._window.windowState()
        self._had_side_panels = self._side_panels.are_shown
        if self._lessons.guide.is_editing:
            self._lessons.guide.set_editing(is_editing=False)
        self._window.setWindowState(self._state_before | Qt.WindowState.WindowFullScreen)
        self._side_panels.set_shown(False)

    def _set_zoom(self, zoom: int | None) -> None:
        remember(_zoom_preference(is_presenting=self._is_on_stage), "" if zoom is None else str(zoom))
        _apply_remembered_zoom(is_presenting=self._is_on_stage)
        self._workspace.status_message.emit(f"Zoom {self.zoom}%")

    def _follow_side_panels(self) -> None:
        """In a presentation, asking for the side panels is asking for the full window."""
        is_on_stage = self.is_presenting and not self._side_panels.are_shown
        if is_on_stage == self._is_on_stage:
            return
        self._is_on_stage = is_on_stage
        stage = self.stage or self._build_stage()
        # Both are hidden while the zoom changes, so that neither is laid out at the other's size.
        stage.hide()
        self._workbench.hide()
        _apply_remembered_zoom(is_presenting=is_on_stage)
        # A hidden menu bar would take its keys with it.
        self._window.menuBar().setMaximumHeight(0 if is_on_stage else _ANY_HEIGHT)
        self._window.statusBar().setVisible(not is_on_stage)
        if is_on_stage:
            stage.show()
            stage.take_focus()
        else:
            self._workbench.show()
            self._side_panels.arrange_soon()
        if self.is_presenting and not is_on_stage:
            self._workspace.status_message.emit("F9 goes back to the stage. Esc leaves the presentation.")

    def _build_stage(self) -> Stage:
        from relentgui.gui.panes.lessons.stage import Stage

        show_window = partial(self._side_panels.set_shown, shown=True)
        self.stage = Stage(self._lessons.guide, self._tabs, show_window, self.leave)
        centre = self._window.centralWidget()
        layout = centre.layout() if centre else None
        assert layout
        layout.addWidget(self.stage)
        return self.stage
