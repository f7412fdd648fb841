"""The Lessons menu, which opens the panel."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog, QMenu

from relentgui.files.lessons import course
from relentgui.gui.widgets import add_action, literal

if TYPE_CHECKING:
    from relentgui.gui.panes.lessons.panel import LessonPanel
    from relentgui.gui.shell.window import Window


def fill(menu: QMenu, window: Window) -> None:
    for number, (path, title) in enumerate(course().items(), 1):
        action = add_action(menu, f"{number}.  {literal(title)}", partial(open_lesson, window, path))
        action.setShortcut("Ctrl+L" if number == 1 else "")
    menu.addSeparator()
    add_action(menu, "&Open a lesson file…", partial(_browse, window))


def lesson_panel(window: Window) -> LessonPanel:
    from relentgui.gui.panes.lessons.panel import LessonPanel

    return window.findChild(LessonPanel) or LessonPanel(window)


def open_lesson(window: Window, path: Path) -> None:
    lesson_panel(window).open(path)


def _browse(window: Window) -> None:
    name, _ = QFileDialog.getOpenFileName(window, "Open a lesson", filter="Lessons (*.toml)")
    if name:
        open_lesson(window, Path(name))
