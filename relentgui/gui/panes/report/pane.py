"""The Report pane: the pinned results in order, each with its note, as they will be exported."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSplitter, QStackedLayout

from relentgui.errors import Refusal
from relentgui.files.export.manuscript import Item, pinned_items
from relentgui.files.pins import reopening, with_pins
from relentgui.gui.export.reports import export_report
from relentgui.gui.export.share_dialog import share_a_copy
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.panes import Pane
from relentgui.gui.panes.report.entry_view import EntryView
from relentgui.gui.panes.report.pin_list import PinList
from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import SideItem, button, claims_undo, column, key_name, label, named, panel, row
from relentgui.model.numbers import render
from relentgui.model.project.project import Pin, Project
from relentgui.model.report.palette import Ink
from relentgui.model.request import Request

_LONGEST_EXCERPT = 200
_EMPTY = (
    "Press Pin, above, on any result or scene, and it is kept here with the options that it had. "
    "Put the pins in order, write a note on each, and export them as one PDF, Word document or web page. "
    "Each has its sentence, picture, table and methods, and you tick any further parts.\n\n"
    "With nothing pinned, Export saves the result on show."
)


@guard_overrides
class ReportPane(Pane):
    """The list of pins, beside the selected pin's note and result."""

    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__(workspace)
        self._typing: dict[object, object] = {}
        """The gesture of each field, so that a run of typing is one step of undo."""
        self._pages = QStackedLayout(self)
        start = row(button("Add a note", self._add_note), None)
        empty = column(label("Nothing is pinned yet", "verdict"), label(_EMPTY), start, None, margin=32)
        empty.setSpacing(14)
        self._pages.addWidget(panel(empty, "paper"))
        split = QSplitter(handleWidth=1, childrenCollapsible=False)
        self._build_list(split)
        self._build_entry(split)
        split.setStretchFactor(1, 1)
        split.setSizes([280, 860])
        self._pages.addWidget(split)
        workspace.results.changed.connect(self.refresh_if_shown)

    def _build_list(self, split: QSplitter) -> None:
        document = self.document
        self.title = self._add_field(
            "Title of the report", "Title of the report", lambda text: replace(document.project, title=text)
        )
        self.author = self._add_field("Author", "Author", lambda text: replace(document.project, author=text))
        self.date = self._add_field("Date", "Date, if not today", lambda text: replace(document.project, date=text))
        self.pins = PinList()
        self.pins.dropped.connect(self.move_pin)
        self.pins.currentRowChanged.connect(self._choose)
        self.pins.itemDoubleClicked.connect(self._reopen)
        self.up = button("Move up", partial(self._step, -1), f"{key_name('Alt+Up')}, or drag it.")
        self.down = button("Move down", partial(self._step, 1), f"{key_name('Alt+Down')}, or drag it.")
        self.add_note = button("Add a note", self._add_note, "A paragraph of your own, after the selected entry.")
        self.remove = button("Remove", self._remove, "Take it out of the report. Delete")
        self.as_pdf = button("Export PDF…", partial(self._export, "pdf"), "Pages to print or to hand in.")
        self.as_html = button("Export HTML…", partial(self._export, "html"), "One file that any browser opens.")
        self.as_word = button("Export Word…", partial(self._export, "docx"), "With tables that can be edited.")
        self.share = button("Share a copy…", partial(share_a_copy, self), "With only the data that the pins need.")
        edits = (self.up, self.down, self.add_note, self.remove)
        buttons = QGridLayout()
        for place, widget in enumerate((*edits, self.as_pdf, self.as_word, self.as_html, self.share)):
            buttons.addWidget(widget, *divmod(place, 2))
        for keys, widget in (("Alt+Up", self.up), ("Alt+Down", self.down), ("Del", self.remove)):
            shortcut = QShortcut(QKeySequence(keys), self.pins, widget.click)
            # PySide6 ignores a context that is given to this constructor.
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        side = panel(column(self.title, row(self.author, self.date), self.pins, buttons, margin=8))
        self.side_panels.append(side)
        split.addWidget(side)

    def _add_field(self, name: str, placeholder: str, edited: Callable[[str], Project]) -> QLineEdit:
        """A field of the whole report. `edited` gives the project with a text in it."""
        field = named(QLineEdit(placeholderText=placeholder), name)
        step = f"Change the {name.lower()}"
        field.textEdited.connect(lambda text: self.document.edit(step, edited(text), self._gesture(field)))
        field.installEventFilter(self)
        return field

    def _build_entry(self, split: QSplitter) -> None:
        self.entry = EntryView(self.workspace)
        self.entry.edited.connect(self._replace_pin)
        self.entry.reopened.connect(self._reopen)
        self.entry.numbers.edited.connect(self._set_table_style)
        self.entry.note.installEventFilter(self)
        self.entry.heading.installEventFilter(self)
        split.addWidget(self.entry)

    @property
    def _place(self) -> int:
        """Which pin is selected."""
        project = self.document.project
        place = project.view.get("pin", "0")
        return min(int(place) if place.isdecimal() else 0, len(project.pins) - 1)

    def refresh(self) -> None:
        project = self.document.project
        place = self._place
        items = pinned_items(project)
        self._pages.setCurrentIndex(1 if items else 0)
        if not items:
            self.stop_work()
            return
        item = items[place]
        requests = [other.request for other in items if other.request]
        self.workspace.results.want("report", [item.request] if item.request else [], requests)
        self.pins.show_items([self._list_item(index, other) for index, other in enumerate(items)], str(place))
        for field, text in ((self.title, project.title), (self.author, project.author), (self.date, project.date)):
            if field.text() != text:
                field.setText(text)
        self.share.setEnabled(bool(requests))
        self.up.setEnabled(place > 0)
        self.down.setEnabled(place < len(items) - 1)
        self.entry.show_entry(place, project.pins[place], item)

    def _list_item(self, place: int, item: Item) -> SideItem:
        """A pin's entry in the list: its verdict in brief, or the start of its note."""
        key = str(place)
        if item.request is None:
            excerpt = " ".join(item.note.split())[:_LONGEST_EXCERPT]
            return SideItem(key, item.heading or "Note", item.fault or excerpt or "Empty", Ink.MUTED)
        result = self.workspace.results.get(item.request)
        if result is None:
            return SideItem(key, item.heading, "Working…", Ink.MUTED)
        if result.report is None:
            return SideItem(key, item.heading, str(result.refusal or "Cancelled"), Ink.MUTED)
        verdict = result.report.verdict
        return SideItem(key, item.heading, render(verdict.brief, self.document.project.unit), verdict.ink)

    def shown_request(self) -> Request | None:
        items = pinned_items(self.document.project)
        return items[self._place].request if items else None

    def stop_work(self) -> None:
        self.workspace.results.want("report")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Undo in a text field is the window's, so that it reaches back past the typing."""
        if event.type() == QEvent.Type.FocusOut:
            self._typing.clear()
        return claims_undo(event)

    def move_pin(self, to: int) -> None:
        """Move the selected pin to another place in the report."""
        pins = list(self.document.project.pins)
        if 0 <= to < len(pins) and to != self._place:
            pins.insert(to, pins.pop(self._place))
            self._edit("Move a pin", pins, to)

    def _step(self, direction: int) -> None:
        self.move_pin(self._place + direction)

    def _edit(self, title: str, pins: list[Pin], selected: int, gesture: object = None) -> None:
        self.document.edit(title, with_pins(self.document.project, pins, selected), gesture)

    def _choose(self, place: int) -> None:
        if place >= 0:
            self.document.navigate(pin=str(place))

    def _add_note(self) -> None:
        pins = list(self.document.project.pins)
        place = self._place + 1
        pins.insert(place, Pin())
        self._edit("Add a note", pins, place)
        self.entry.note.setFocus()

    def _remove(self) -> None:
        pins = list(self.document.project.pins)
        del pins[self._place]
        self._edit("Remove a pin", pins, self._place)

    def _gesture(self, field: object) -> object:
        return self._typing.setdefault((field, self._place), object())

    def _replace_pin(self, step: str, pin: Pin, field: object) -> None:
        pins = list(self.document.project.pins)
        place = self._place
        if pins and pins[place] != pin:
            pins[place] = pin
            self._edit(step, pins, place, self._gesture(field) if field else None)

    def _set_table_style(self) -> None:
        style = self.entry.numbers.table_style
        self.document.edit("Change the style of tables", replace(self.document.project, table_style=style))

    def _reopen(self) -> None:
        project = self.document.project
        pin = project.pins[self._place]
        if not pin.analysis:
            return
        try:
            reopened = reopening(project, pin)
        except Refusal as refusal:
            self.workspace.banner_message.emit(str(refusal))
            return
        if reopened.slots.get(pin.dataset) == project.slots.get(pin.dataset, {}):
            self.document.navigate(**reopened.view)
        else:
            self.document.edit("Reopen a pin", reopened)

    def _export(self, form: str) -> None:
        export_report(self, self.document.project.title, pinned_items(self.document.project), form)


PANE = ReportPane
