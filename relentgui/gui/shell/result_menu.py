"""The Result menu, and the Pin and Export buttons. They act on what the pane on show gives as its request.

What needs the analyses or the exporters is imported when it is first used, which keeps start-up short.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from relentgui.gui.export import sharing
from relentgui.gui.panes import Pane
from relentgui.gui.shell.pane_tabs import PaneTabs
from relentgui.gui.shell.pinning import Pinner
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Answer, add_action, ask, button, key_name, tip
from relentgui.maths.arrays import Progress
from relentgui.model.report.parts import USUAL_PARTS
from relentgui.model.request import Request

if TYPE_CHECKING:
    from relentgui.cli.copied_command import Command


class ResultActions(QObject):
    """The commands that pin, copy and export the result on show. It adds them to `menu`, and makes two buttons."""

    def __init__(self, menu: QMenu, window: QWidget, workspace: Workspace, tabs: PaneTabs) -> None:
        super().__init__(menu)
        self._window = window
        self._workspace = workspace
        self._document = workspace.document
        self._tabs = tabs
        self._pinner = Pinner(self, workspace)
        self._pane_before_report: Pane | None = None
        self._pin_action = add_action(menu, "&Pin to the report", self.pin, "Ctrl+D")
        menu.addSeparator()
        self._copy_actions = [
            add_action(menu, "Copy as &sentence", self.copy_sentence, "Ctrl+Shift+C"),
            add_action(menu, "Copy as &command", self.copy_command),
        ]
        menu.addSeparator()
        self._export_actions = [
            add_action(menu, "&Export as PDF…", partial(self.export, "pdf"), "Ctrl+E"),
            add_action(menu, "Export for &Word…", partial(self.export, "docx")),
            add_action(menu, "Export as &HTML…", partial(self.export, "html"), "Ctrl+Shift+E"),
        ]
        self._export_alone_action = add_action(menu, "Export this result &alone…", partial(self._export_result, "pdf"))
        self._share_action = add_action(menu, "Share a cop&y…", self.share)
        self.pin_button = button("Pin", self.pin)
        self.export_button = button("Export…", self.export)
        # The panes must follow the document first.
        self._refresh_timer = QTimer(self, interval=0, singleShot=True)
        self._refresh_timer.timeout.connect(self._refresh)
        self._document.changed.connect(self._refresh_timer.start)
        workspace.results.changed.connect(self._refresh_timer.start)
        menu.aboutToShow.connect(self._refresh)
        self._refresh_timer.start()

    @property
    def request(self) -> Request | None:
        """The request of the pane on show. An empty Report pane stands for the result that was on show before it."""
        pane: Pane | None = self._tabs.shown_pane
        if self._is_in_report and not self._document.project.pins:
            pane = self._pane_before_report
        return pane.shown_request() if pane else None

    @property
    def _is_in_report(self) -> bool:
        return self._document.project.view.get("pane") == "report"

    @property
    def _has_pinned_results(self) -> bool:
        """A pin that is only a note does not count."""
        return any(pin.analysis for pin in self._document.project.pins)

    def pin(self) -> None:
        """Pin the result on show. One that is pinned already is shown in the report."""
        request = self.request
        if request is None:
            return
        place = self._place_of_pin(request)
        if place is not None:
            self._document.navigate(pane="report", pin=str(place))
            return
        self._pinner.pin(request)

    def export(self, form: str = "pdf") -> None:
        """Export the pinned results or, with none, the result on show. Ask if the one on show would be left out."""
        if not self._would_be_left_out(self.request):
            self._export_report(form)
            return

        def pin_and_export() -> None:
            self.pin()
            self._export_report(form, adding=self.request)

        answers = [
            Answer("&This result alone", partial(self._export_result, form), is_safe=True),
            Answer("&Pin it, and export all", pin_and_export),
            Answer("The &report without it", partial(self._export_report, form)),
        ]
        question = "The result on show is not among those pinned to the report."
        ask(self._window, question, "What do you want to export?", answers)

    def _would_be_left_out(self, request: Request | None) -> bool:
        if request is None or self._is_in_report:
            return False
        return self._has_pinned_results and self._place_of_pin(request) is None

    def _export_report(self, form: str, adding: Request | None = None) -> None:
        """`adding` is a request that was just pinned, whose pin may still await its result."""
        from relentgui.files.export.manuscript import item_of, pinned_items
        from relentgui.gui.export.reports import export_report

        project = self._document.project
        request = self.request
        items = pinned_items(project)
        if adding and self._place_of_pin(adding) is None:
            items.append(replace(item_of(adding), parts=USUAL_PARTS))
        if request and not any(item.is_result for item in items):
            items.append(item_of(request))
        if items:
            export_report(self._window, project.title, items, form)

    def _export_result(self, form: str) -> None:
        from relentgui.files.export.manuscript import item_of
        from relentgui.gui.export.reports import export_report

        if request := self.request:
            export_report(self._window, "", [item_of(request)], form)

    def share(self) -> None:
        """Save a copy of the project with only the data that its pins need."""
        from relentgui.gui.export.share_dialog import share_a_copy

        share_a_copy(self._window)

    def copy_sentence(self) -> None:
        """Copy the verdict on show, worded for a paper."""
        request = self.request
        if request is None:
            return
        unit = self._document.project.unit
        result = self._workspace.results.get(request)
        if result and result.report and result.final:
            sharing.copy_text(self._window, result.report.verdict.for_a_paper(unit), "the sentence")
            return

        def make_sentence(progress: Progress) -> str:
            return request.run(progress).verdict.for_a_paper(unit)

        sharing.copy_later(self._window, "the sentence", make_sentence, QApplication.clipboard().setText)

    def copy_command(self) -> None:
        """Copy the command line that reproduces the result on show."""
        from relentgui.cli.copied_command import command_for

        if request := self.request:
            make_command = partial(command_for, request, self._document.project.unit)
            sharing.copy_later(self._window, "the command", make_command, _put_command)

    def _place_of_pin(self, request: Request) -> int | None:
        """Where the report holds this result, if it does."""
        from relentgui.files.pins import pin_of

        project = self._document.project
        wanted = pin_of(project, request)
        for place, pin in enumerate(project.pins):
            if (pin.analysis, pin.dataset, pin.stored) == (wanted.analysis, wanted.dataset, wanted.stored):
                return place
        return None

    def _refresh(self) -> None:
        if not self._is_in_report:
            self._pane_before_report = self._tabs.shown_pane
        request = self.request
        has_result = request is not None
        is_pinned = request is not None and self._has_pinned_results and self._place_of_pin(request) is not None
        for action in self._copy_actions:
            action.setEnabled(has_result)
        is_refused = request is not None and self._pinner.is_refused(request)
        self._share_action.setEnabled(self._has_pinned_results)
        self._refresh_pin(has_result=has_result and not is_refused, is_pinned=is_pinned)
        self._refresh_export(has_result=has_result, is_pinned=is_pinned)

    def _refresh_pin(self, *, has_result: bool, is_pinned: bool) -> None:
        is_pin_on_show = self._is_in_report and bool(self._document.project.pins)
        for control in (self._pin_action, self.pin_button):
            control.setEnabled(has_result and not is_pin_on_show)
        if is_pinned:
            self._pin_action.setText("Show its &pin in the report")
            self.pin_button.setText("Pinned")
            self.pin_button.setToolTip(tip(f"Show it in the Report pane, to add a note. {key_name('Ctrl+D')}"))
        else:
            self._pin_action.setText("&Pin to the report")
            self.pin_button.setText("Pin")
            self.pin_button.setToolTip(tip(f"Keep this result for the report. {key_name('Ctrl+D')}"))

    def _refresh_export(self, *, has_result: bool, is_pinned: bool) -> None:
        can_export = has_result or bool(self._document.project.pins)
        self.export_button.setEnabled(can_export)
        for action in self._export_actions:
            action.setEnabled(can_export)
        self._export_alone_action.setEnabled(has_result and self._has_pinned_results)
        if is_pinned:
            help = f"Save the pinned results as a PDF, a Word document or a web page. {key_name('Ctrl+E')}"
        elif self._has_pinned_results:
            help = f"Save this result or the pinned ones as a PDF, a Word document or a web page. {key_name('Ctrl+E')}"
        else:
            help = f"Save this result, with the working, as a PDF, a Word document or a web page. {key_name('Ctrl+E')}"
        self.export_button.setToolTip(tip(help))


def _put_command(command: Command) -> str:
    QApplication.clipboard().setText(command.line)
    return command.advice
