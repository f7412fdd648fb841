"""The Result menu, and the Pin and Export buttons. They act on what the pane on show gives as its request."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QMenu

from relentgui.files.pins import pin_of, with_pins
from relentgui.gui.export import sharing
from relentgui.gui.widgets import add_action, ask, button, tip
from relentgui.model.analysis import Request
from relentgui.model.project.project import Pin

if TYPE_CHECKING:
    from relentgui.cli.copied_command import Command
    from relentgui.gui.panes import Pane
    from relentgui.gui.shell.window import Window
    from relentgui.maths.arrays import Progress


def fill(menu: QMenu, window: Window) -> None:
    ResultActions(menu, window)


class ResultActions(QObject):
    def __init__(self, menu: QMenu, window: Window) -> None:
        super().__init__(menu)
        self._window, self._document = window, window.document
        self._last_pane: Pane | None = None
        self._pin = add_action(menu, "&Pin to the report", self.pin, "Ctrl+D")
        menu.addSeparator()
        self._copies = [
            add_action(menu, "Copy as &sentence", self.copy_sentence, "Ctrl+Shift+C"),
            add_action(menu, "Copy as &command", self.copy_command),
        ]
        menu.addSeparator()
        self._exports = [
            add_action(menu, "&Export as PDF…", partial(self.export, "pdf"), "Ctrl+E"),
            add_action(menu, "Export as &HTML…", partial(self.export, "html"), "Ctrl+Shift+E"),
        ]
        self._export_alone = add_action(menu, "Export this result &alone…", partial(self._export_result, "pdf"))
        self.pin_button, self.export_button = button("Pin", self.pin), button("Export…", self.export)
        for widget in (self.pin_button, self.export_button):
            window.settings.buttons.addWidget(widget)
        # The panes must follow the document first.
        self._soon = QTimer(self, interval=0, singleShot=True)
        self._soon.timeout.connect(self._refresh)
        self._document.changed.connect(self._soon.start)
        menu.aboutToShow.connect(self._refresh)
        self._soon.start()

    @property
    def request(self) -> Request | None:
        """That of the pane on show. An empty Report pane stands for the result that was on show before it."""
        pane = self._window.shown_pane
        if self._is_in_report and not self._document.project.pins:
            return self._last_pane.shown_request() if self._last_pane else None
        return pane.shown_request()

    @property
    def _is_in_report(self) -> bool:
        return self._document.project.view.get("pane") == "report"

    def pin(self) -> None:
        """Pin the result on show. One that is pinned already is shown in the report."""
        project = self._document.project
        if (request := self.request) is None:
            return
        pin = pin_of(project, request)
        if (place := self._place(pin)) is not None:
            self._document.navigate(pane="report", pin=str(place))
            return
        self._document.edit(
            f"Pin {request.analysis.title}", with_pins(project, [*project.pins, pin], len(project.pins))
        )
        self._window.workspace.status_message.emit(f"Pinned as entry {len(project.pins) + 1} of the Report pane.")

    def export(self, form: str = "pdf") -> None:
        """The pinned results, or with none the result on show. Asks if the one on show would be left out."""
        request = self.request
        if not (request and any(pin.analysis for pin in self._pins)) or self._is_in_report or self._is_pinned(request):
            self._export_report(form)
            return

        def pin_and_export() -> None:
            self.pin()
            self._export_report(form)

        answers: dict[str, Callable[[], object]] = {
            "&This result alone": partial(self._export_result, form),
            "&Pin it, and export all": pin_and_export,
            "The &report without it": partial(self._export_report, form),
        }
        question = "The result on show is not among those pinned to the report."
        ask(self._window, question, "What do you want to export?", answers, safe="&This result alone")

    def _export_report(self, form: str) -> None:
        from relentgui.files.export.manuscript import item_of, pinned_items
        from relentgui.gui.export.reports import export_report

        project, request = self._document.project, self.request
        items = pinned_items(project)
        if request and not any(item.heading for item in items):
            items.append(item_of(request))
        if items:
            export_report(self._window, project.title, items, form)

    def _export_result(self, form: str) -> None:
        from relentgui.files.export.manuscript import item_of
        from relentgui.gui.export.reports import export_report

        if request := self.request:
            export_report(self._window, "", [item_of(request)], form)

    def copy_sentence(self) -> None:
        if (request := self.request) is None:
            return
        unit, result = self._document.project.unit, self._window.workspace.results.get(request)
        if result and result.report and result.final:
            sharing.copy_text(self._window, result.report.verdict.for_a_paper(unit), "the sentence")
            return

        def make(progress: Progress) -> str:
            return request.run(progress).verdict.for_a_paper(unit)

        sharing.copy_later(self._window, "the sentence", make, QApplication.clipboard().setText)

    def copy_command(self) -> None:
        from relentgui.cli.copied_command import command_for

        if request := self.request:
            make = partial(command_for, request, self._document.project.unit)
            sharing.copy_later(self._window, "the command", make, _put_command)

    def _place(self, pin: Pin) -> int | None:
        same = ((p.analysis, p.dataset, p.stored) == (pin.analysis, pin.dataset, pin.stored) for p in self._pins)
        return next((place for place, found in enumerate(same) if found), None)

    def _is_pinned(self, request: Request) -> bool:
        return self._place(pin_of(self._document.project, request)) is not None

    @property
    def _pins(self) -> tuple[Pin, ...]:
        return self._document.project.pins

    def _refresh(self) -> None:
        if not self._is_in_report:
            self._last_pane = self._window.shown_pane
        request, has_results = self.request, any(pin.analysis for pin in self._pins)
        pinned = bool(request and has_results and self._is_pinned(request))
        for control in (self._pin, self.pin_button):
            control.setEnabled(request is not None and not (pinned and self._is_in_report))
        for action in self._copies:
            action.setEnabled(request is not None)
        self.export_button.setEnabled(bool(request or self._pins))
        for action in self._exports:
            action.setEnabled(self.export_button.isEnabled())
        self._export_alone.setEnabled(request is not None and has_results)
        self._pin.setText("Show its &pin in the report" if pinned else "&Pin to the report")
        self.pin_button.setText("Pinned" if pinned else "Pin")
        pin_help = "Show it in the Report pane, to add a note." if pinned else "Keep this result for the report."
        self.pin_button.setToolTip(tip(f"{pin_help} Ctrl+D"))
        subject = "the pinned results" if pinned else "this result or the pinned ones" if has_results else "this result"
        self.export_button.setToolTip(tip(f"Save {subject}, with the working, as a PDF or a web page. Ctrl+E"))


def _put_command(command: Command) -> str:
    QApplication.clipboard().setText(command.line)
    return command.advice
