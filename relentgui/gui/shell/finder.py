"""The ways to something that is not on show: the search box, the calculators and the manual.

Each imports the analyses only when it is used, which keeps start-up short.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from relentgui.files.examples import Example, examples
from relentgui.files.manual import place_for
from relentgui.gui.shell.help import open_glossary
from relentgui.gui.shell.manual_window import open_manual
from relentgui.gui.shell.opener import Opener
from relentgui.gui.shell.pane_tabs import PaneTabs
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import add_action, literal
from relentgui.model.analysis import Analysis

if TYPE_CHECKING:
    from relentgui.files.search import Target


class Finder(QObject):
    """The commands that find an analysis, an example, a lesson, a term or a page of the manual."""

    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        opener: Opener,
        tabs: PaneTabs,
        open_lesson: Callable[[Path], object],
    ) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._opener = opener
        self._tabs = tabs
        self._open_lesson = open_lesson

    def open_search(self) -> None:
        """Open the search box."""
        from relentgui.gui.shell.search_box import SearchBox

        box = SearchBox(self._window, self._workspace.document.project.dataset)
        box.chosen.connect(self._go_to)
        box.open()

    def open_manual(self) -> None:
        """Open the manual at the page for what is on show."""
        request = self._tabs.shown_pane.shown_request()
        pane = self._workspace.document.project.view.get("pane", "data")
        is_about_analysis = request is not None and request.analysis.pane == pane
        open_manual(self._window, place_for(pane, request.analysis.id if request and is_about_analysis else ""))

    def fill_calculators_menu(self, menu: QMenu) -> None:
        """List the analyses that need no data."""
        from relentgui.analyses.catalogue import CALCULATORS

        menu.clear()
        for analysis in CALCULATORS:
            action = add_action(menu, literal(analysis.title), partial(self._show_analysis, analysis))
            action.setStatusTip(analysis.summary)

    def _go_to(self, target: Target) -> None:
        if isinstance(target, Analysis):
            self._show_analysis(target)
        elif isinstance(target, Example):
            self._opener.open_example(target)
        elif isinstance(target, Path):
            self._open_lesson(target)
        else:
            open_glossary(self._window, target)

    def _show_analysis(self, analysis: Analysis) -> None:
        """An analysis that needs data is shown on its example, if the user has opened none."""
        from relentgui.files.pins import showing

        document = self._workspace.document
        project = document.project
        if project.datasets or analysis.runs_alone:
            document.navigate(**showing(project, analysis).view)
            return
        for key in (*analysis.examples[1:], *analysis.examples[:1]):
            project = examples()[key].added_to(project)
        document.edit(f"Open an example of {analysis.title}", showing(project, analysis))
