"""One entry of the report: its title and note, the parts that are ticked, and the result as it will be printed."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from relentgui.files.export.manuscript import Item, printed_blocks
from relentgui.files.export.methods import methods_of
from relentgui.files.export.notes import pieces_of
from relentgui.files.export.particulars import particulars
from relentgui.files.export.titles import title_of
from relentgui.gui.export.table_dialog import TableStyleForm
from relentgui.gui.panes.lessons.text_label import TextLabel
from relentgui.gui.panes.report.part_list import PartList
from relentgui.gui.results.result_view import ResultView
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import button, column, label, named, panel, row
from relentgui.gui.widgets.theme import appearance
from relentgui.model.project.lesson_text import Math
from relentgui.model.project.project import Pin
from relentgui.model.report.blocks import Block, Report
from relentgui.model.report.parts import METHODS, PARTICULARS, parts_of

_FORMULA_HINT = "Put a formula between dollars: $K(f\\|g)$."


class EntryView(QWidget):
    """`edited` gives the name of a step of undo, the changed pin, and the field typed in, if any."""

    edited = Signal(str, object, object)
    reopened = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._pin = Pin()
        self._item = Item()
        self._printed: tuple[Hashable, Sequence[Block], Sequence[Block]] | None = None
        """The last choice of parts, with all the blocks and those that it prints."""
        layout = row(self._build_page(), self._build_choices())
        layout.setSpacing(0)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def _build_page(self) -> QWidget:
        self.heading = named(QLineEdit(), "Title of the entry", "Clear it to get the usual title back.")
        self.heading.setStyleSheet("font-weight: 600;")
        self.heading.textEdited.connect(self._set_title)
        self.heading.editingFinished.connect(self._show_title)
        help = "Go back to this result, with the options that it was pinned with."
        self.reopen = button("Reopen", self.reopened.emit, help)
        self.note = named(QPlainTextEdit(undoRedoEnabled=False, tabChangesFocus=True), "Note")
        self.note.textChanged.connect(self._set_note)
        self.typeset_note = TextLabel(self._workspace.jobs)
        self.typeset_note.typeset.connect(self._show_fault)
        self.fault = label(role="warning", selectable=True)
        self.result = ResultView(self._workspace, self._printed_blocks)
        self.methods = label(selectable=True)
        self.particulars = label(role="muted", selectable=True)
        self.result.append(self.methods)
        self.result.append(self.particulars)
        head = column(row(self.heading, self.reopen), self.note, self.typeset_note, self.fault, None)
        head.setContentsMargins(16, 12, 16, 4)
        layout = column(head, self.result)
        layout.setStretch(1, 1)
        return panel(layout, "paper")

    def _build_choices(self) -> QWidget:
        self.parts = PartList()
        self.parts.ticked.connect(self._tick)
        self.parts.captioned.connect(self._set_caption)
        self.numbers = TableStyleForm()
        headings = (label("In the report", "heading"), label("Every table of the report", "heading"))
        self.choices = panel(column(headings[0], self.parts, headings[1], self.numbers, margin=8))
        return self.choices

    def show_entry(self, place: int, pin: Pin, item: Item) -> None:
        """Show the pin at this place of the report, with the item that it makes."""
        self._pin = pin
        self._item = item
        if not self.heading.hasFocus() or self.heading.text() != pin.title:
            self._show_title()
        self._show_note()
        self._show_fault()
        for widget in (self.reopen, self.result, self.choices):
            widget.setVisible(item.request is not None)
        self.choices.setFixedWidth(appearance().scaled(240))
        self.numbers.show_style(self._workspace.document.project.table_style)
        if item.request:
            self.result.show_request(item.request, place)
            result = self._workspace.results.get(item.request)
            self._show_parts(result.report if result else None)

    def _show_title(self) -> None:
        request = self._item.request
        self.heading.setPlaceholderText(title_of(request) if request else "A heading, if you want one")
        text = self._pin.title or self._item.heading
        if self.heading.text() != text:
            self.heading.setText(text)
            self.heading.setCursorPosition(0)

    def _show_note(self) -> None:
        item = self._item
        if self.note.toPlainText() != item.note:
            self.note.blockSignals(True)
            self.note.setPlainText(item.note)
            self.note.moveCursor(self.note.textCursor().MoveOperation.End)
            self.note.blockSignals(False)
        about = "Your note, which is printed above the result." if item.is_result else "Your text."
        self.note.setPlaceholderText(f"{about} {_FORMULA_HINT}")
        self.note.setFixedHeight(appearance().scaled(64) if item.request else min(appearance().scaled(240), 320))
        pieces = pieces_of(item.note)
        self.typeset_note.show_pieces(pieces if any(isinstance(piece, Math) for piece in pieces) else ())

    def _show_fault(self) -> None:
        faults = [self._item.fault] if self._item.fault else []
        faults += [f"${tex}$ cannot be typeset, and is printed as typed." for tex in self.typeset_note.faulty_formulas]
        self.fault.setText("\n".join(faults))
        self.fault.setVisible(bool(faults))

    def _show_parts(self, report: Report | None) -> None:
        item = self._item
        unit = self._workspace.document.project.unit
        self.parts.show_parts(parts_of(report.blocks) if report else (), self._pin, unit)
        self.methods.setVisible(report is not None and item.prints(METHODS))
        self.particulars.setVisible(report is not None and item.prints(PARTICULARS))
        if report and item.request:
            self.methods.setText(f"Methods. {methods_of(item.request, report).text}")
            self.particulars.setText("\n".join(f"{name}:  {text}" for name, text in particulars(item.request)))

    def _printed_blocks(self, blocks: Sequence[Block]) -> Sequence[Block]:
        """They are kept, so that typing a note does not draw the result again."""
        project = self._workspace.document.project
        choice = (self._pin.parts, tuple(self._pin.captions.items()), project.unit, project.table_style)
        if self._printed is None or self._printed[0] != choice or self._printed[1] is not blocks:
            self._printed = (choice, blocks, printed_blocks(self._item, blocks, project.unit, project.table_style))
        return self._printed[2]

    def _set_title(self, text: str) -> None:
        self.edited.emit("Title a pin", replace(self._pin, title=text), self.heading)

    def _set_note(self) -> None:
        self.edited.emit("Write a note", replace(self._pin, note=self.note.toPlainText()), self.note)

    def _tick(self, key: str, is_ticked: bool) -> None:
        parts = self._pin.parts | {key} if is_ticked else self._pin.parts - {key}
        self.edited.emit("Choose the parts of a pin", replace(self._pin, parts=parts), None)

    def _set_caption(self, key: str, caption: str) -> None:
        captions = {part: text for part, text in {**self._pin.captions, key: caption}.items() if text}
        self.edited.emit("Change a caption", replace(self._pin, captions=captions), None)
