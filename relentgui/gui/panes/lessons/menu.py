"""The Lessons menu, which opens the panel."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from relentgui.files.lessons import course
from relentgui.gui.shell.side_panels import SidePanels
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import add_action, literal

if TYPE_CHECKING:
    from relentgui.gui.panes.lessons.panel import LessonPanel


class Lessons(QObject):
    """The commands that open a lesson in the panel at the right of a window."""

    def __init__(self, window: QWidget, workspace: Workspace, side_panels: SidePanels) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._side_panels = side_panels

    @property
    def panel(self) -> LessonPanel:
        """The lesson panel. It is imported and built when it is first needed, which keeps start-up short."""
        from relentgui.gui.panes.lessons.panel import LessonPanel

        return self._window.findChild(LessonPanel) or LessonPanel(self._window, self._workspace, self._side_panels)

    def fill_menu(self, menu: QMenu) -> None:
        """List the lessons of the course, and offer to open others."""
        for number, (path, title) in enumerate(course().items(), 1):
            shortcut = "Ctrl+L" if number == 1 else ""
            add_action(menu, f"{number}.  {literal(title)}", partial(self.open, path), shortcut)
        menu.addSeparator()
        add_action(menu, "&Open a lesson file…", self._browse)

    def open(self, path: Path) -> None:
        """Start the lesson in a file."""
        self.panel.open(path)

    def _browse(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Open a lesson", filter="Lessons (*.toml)")
        if name:
            self.open(Path(name))
