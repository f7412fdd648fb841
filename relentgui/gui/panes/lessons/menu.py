"""The Lessons menu. The panel and all behind it are imported when first needed, which keeps start-up short."""

from __future__ import annotations

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from relentgui.files.lessons import course
from relentgui.gui.shell.pane_tabs import PaneTabs
from relentgui.gui.shell.side_panels import SidePanels
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import add_action, literal

if TYPE_CHECKING:
    from relentgui.files.export.handout_steps import HandoutKind
    from relentgui.gui.panes.lessons.author import Author
    from relentgui.gui.panes.lessons.givens_view import Cover
    from relentgui.gui.panes.lessons.guide import Guide
    from relentgui.gui.panes.lessons.panel import LessonPanel

_EXPORTS: dict[str, HandoutKind] = {
    "Export as a &web page…": "handout",
    "Export as &slides…": "slides",
    "Export a wor&ksheet…": "worksheet",
    "Export the worksheet’s ke&y…": "key",
}


class Lessons(QObject):
    """The commands that open and write a lesson, in the panel at the right of a window."""

    def __init__(self, window: QWidget, workspace: Workspace, side_panels: SidePanels, tabs: PaneTabs) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._side_panels = side_panels
        self._tabs = tabs
        self.panel: LessonPanel | None = None
        self.cover: Cover | None = None

    @cached_property
    def guide(self) -> Guide:
        """Where the user is in the open lesson."""
        from relentgui.gui.panes.lessons.guide import Guide

        return Guide(self._workspace)

    @cached_property
    def author(self) -> Author:
        """The edits of the open lesson."""
        from relentgui.gui.panes.lessons.author import Author

        return Author(self.guide, lambda: self._tabs.shown_pane.shown_request())

    def fill_menu(self, menu: QMenu) -> None:
        """List the lessons of the course, and offer to open and write others."""
        for number, (path, title) in enumerate(course().items(), 1):
            shortcut = "Ctrl+L" if number == 1 else ""
            add_action(menu, f"{number}.  {literal(title)}", partial(self.open, path), shortcut)
        menu.addSeparator()
        add_action(menu, "&Open a lesson file…", self._browse)
        self._own = menu.addMenu("Lessons of this &project")
        self._own.aboutToShow.connect(self._list_own)
        menu.addSeparator()
        add_action(menu, "&New lesson", lambda: self.author.new_lesson())
        add_action(menu, "&Add this screen as a step", self._add_screen, "Ctrl+Shift+L")
        self._open_lesson_actions = [
            add_action(menu, "&Edit this lesson", lambda: self.guide.set_editing(is_editing=True)),
            add_action(menu, "&Remove this lesson from the project", lambda: self.author.remove_lesson()),
        ]
        menu.addSeparator()
        for text, kind in _EXPORTS.items():
            self._open_lesson_actions.append(add_action(menu, text, partial(self._export, kind)))
        self._workspace.document.changed.connect(self._refresh)
        self._refresh()

    def open(self, path: Path) -> None:
        """Start the lesson in a file."""
        self.guide.open(path)

    def _refresh(self) -> None:
        project = self._workspace.document.project
        self._own.setEnabled(bool(project.lessons))
        for action in self._open_lesson_actions:
            action.setEnabled(project.lesson is not None)
        if project.lesson and self.panel is None:
            self._build_panel()

    def _build_panel(self) -> None:
        from relentgui.gui.panes.lessons.givens_view import Cover
        from relentgui.gui.panes.lessons.panel import LessonPanel

        self.panel = LessonPanel(self._window, self.guide, self.author, self._side_panels)
        self.cover = Cover(self.guide, self._tabs)
        around_panes = self._tabs.parentWidget()
        layout = around_panes.layout() if around_panes else None
        assert layout
        layout.addWidget(self.cover)
        self.panel.refresh()
        self.cover.refresh()

    def _list_own(self) -> None:
        self._own.clear()
        for place, lesson in enumerate(self._workspace.document.project.lessons):
            add_action(self._own, literal(lesson.title), partial(self.guide.resume, place))

    def _add_screen(self) -> None:
        self.author.add_screen()
        if self.panel and self.panel.editor:
            self.panel.editor.start_writing()

    def _export(self, kind: HandoutKind) -> None:
        from relentgui.gui.export.lessons import export_lesson

        export_lesson(self._window, kind)

    def _browse(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Open a lesson", filter="Lessons (*.toml)")
        if name:
            self.open(Path(name))
