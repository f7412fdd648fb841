"""The form of an option set: one field an option, bound to the document."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from relentgui.errors import Refusal
from relentgui.gui.forms.editor import Editor
from relentgui.gui.forms.editor_table import editor_for
from relentgui.gui.state.document import Document
from relentgui.gui.state.selections import can_resolve_now
from relentgui.gui.widgets import discard, label, tip
from relentgui.gui.widgets.terms import set_term
from relentgui.model.options import AvailableData, Option, OptionSet, Stored, Switch
from relentgui.model.request import Request
from relentgui.model.selection import Filter

_LONGEST_CAPTION_BESIDE = 13
"""A longer label stands above its field."""

_ROWS_PER_OPTION = 3
"""The caption, the editor and the error."""


@dataclass(frozen=True)
class Fields:
    """What a form holds: its options, those on show, their values and slots by name, and the data that they read.

    `changes` gives all that an edit of one option changes, by name.
    """

    options: tuple[Option[Any], ...]
    shown: Collection[Option[Any]]
    stored: Mapping[str, Stored]
    available: AvailableData
    slots: Mapping[str, str]
    changes: Callable[[str, "Stored | None"], Mapping[str, "Stored | None"]] = lambda name, value: {name: value}


def _needs_caption(option: Option[Any], stored: "Stored | None") -> bool:
    """A check box carries its own label, and so does the button that is all of an empty filter."""
    return bool(stored) if isinstance(option, Filter) else not isinstance(option, Switch)


class Form(QWidget):
    """An editor for each option of a set that has been on show, with its caption and its error.

    `without` names options that the pane has no use for, or edits in its own way.
    """

    def __init__(self, document: Document, without: Collection[str] = ()) -> None:
        super().__init__()
        self._document = document
        self._without = without
        self._options: tuple[Option[Any], ...] | None = None
        self._fields: Fields | None = None
        self._dataset_key = ""
        self.editors: dict[str, Editor[Any]] = {}
        self.errors: dict[str, QLabel] = {}
        self._captions: dict[str, QLabel] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(1, 1)

    def show_options(self, options: type[OptionSet], key: str, refusal: Refusal | None = None) -> None:
        """Show what the dataset `key` stores for a set of options that belongs to no analysis."""
        project = self._document.project
        stored = options.pick(project.slots.get(key, {}))
        available = project.available(key)
        slots = {option.name: options.slot(option) for option in options.declared}
        self.show_fields(
            Fields(options.declared, options.shown(stored, available), stored, available, slots), key, refusal
        )

    def show_request(self, request: Request, key: str, refusal: Refusal | None = None) -> None:
        """Show an analysis's own options on the dataset `key`. They wait for its selection, and go if it is refused."""
        declared = request.analysis.options.declared
        is_ready = can_resolve_now(request)
        self.setEnabled(is_ready)
        if not is_ready and (declared, key) == (self._options, self._dataset_key):
            return
        fields = Fields(declared, (), request.option_values, request.available, request.slots)
        if is_ready:
            with suppress(Refusal):
                fields = replace(fields, shown=request.shown_options(), available=request.resolved())
        self.show_fields(fields, key, refusal)

    def show_fields(self, fields: Fields, key: str, refusal: Refusal | None = None) -> None:
        """Show fields whose edits go to the dataset `key`. A refusal that names a field appears under it."""
        if fields.options != self._options or key != self._dataset_key:
            self._options = fields.options
            self._dataset_key = key
            self._clear()
        self._fields = fields
        self._build_shown(fields)
        for name, editor in self.editors.items():
            visible = editor.option in fields.shown
            editor.setVisible(visible)
            self._captions[name].setVisible(visible and _needs_caption(editor.option, fields.stored.get(name)))
            if visible:
                editor.siblings = fields.stored
                editor.show_value(fields.stored.get(name), fields.available)
            at_fault = visible and refusal is not None and refusal.field == name
            self.errors[name].setText(str(refusal).removeprefix(f"{editor.option.label}: ") if at_fault else "")
            self.errors[name].setVisible(at_fault)

    def _clear(self) -> None:
        for widgets in (self.editors, self.errors, self._captions):
            for widget in widgets.values():
                widget.blockSignals(True)
                discard(widget)
            widgets.clear()

    def _build_shown(self, fields: Fields) -> None:
        """An option gets its widgets when it is first shown, and many never are."""
        declared = [option for option in fields.options if option.has_field and option.name not in self._without]
        minor_last = sorted(declared, key=lambda option: option.minor)
        for option in declared:
            if option in fields.shown and option.name not in self.editors:
                self._add_option(option, top=_ROWS_PER_OPTION * minor_last.index(option))

    def _add_option(self, option: Option[Any], top: int) -> None:
        editor = editor_for(option)
        caption = label(option.label, "muted" if option.minor else "", wrap=False)
        error = label(role="error")
        for widget in (caption, editor):
            widget.setToolTip(tip(option.help))
            set_term(widget, option.term)
        if editor.beside_label and len(option.label) <= _LONGEST_CAPTION_BESIDE:
            self._grid.addWidget(caption, top, 0)
            self._grid.addWidget(editor, top, 1)
        else:
            self._add_across(caption, top)
            self._add_across(editor, top + 1)
        self._add_across(error, top + 2)
        editor.edited.connect(partial(self._store, option))
        editor.edited_together.connect(partial(self._store_together, option))
        self.editors[option.name] = editor
        self.errors[option.name] = error
        self._captions[option.name] = caption

    def _add_across(self, widget: QWidget, row: int) -> None:
        self._grid.addWidget(widget, row, 0, 1, 2)

    def _store(self, option: Option[Any], value: "Stored | None") -> None:
        assert self._fields
        self._store_together(option, self._fields.changes(option.name, value))

    def _store_together(self, option: Option[Any], values: Mapping[str, "Stored | None"]) -> None:
        assert self._fields
        changes = {self._fields.slots[name]: each for name, each in values.items()}
        self._document.store(f"Change {option.label}", self._dataset_key, changes, self.editors[option.name].gesture)
