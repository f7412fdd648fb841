"""The form of an option set: one field an option, bound to the document."""

from collections.abc import Collection
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from relentgui.errors import Refusal
from relentgui.gui.forms.editor import Editor
from relentgui.gui.forms.editor_table import editor_for
from relentgui.gui.state.document import Document
from relentgui.gui.widgets import discard, label, tip
from relentgui.gui.widgets.terms import set_term
from relentgui.model.options import Option, OptionSet, Stored, Switch

_LONGEST_CAPTION_BESIDE = 13
"""A longer label stands above its field."""

_ROWS_PER_OPTION = 3
"""The caption, the editor and the error."""


class Form(QWidget):
    """An editor for each option of a set, with its caption and its error.

    `without` names options that the pane has no use for, or edits in its own way.
    """

    def __init__(self, document: Document, without: Collection[str] = ()) -> None:
        super().__init__()
        self._document = document
        self._without = without
        self._options: type[OptionSet] | None = None
        self._dataset_key = ""
        self.editors: dict[str, Editor[Any]] = {}
        self.errors: dict[str, QLabel] = {}
        self._captions: dict[str, QLabel] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(1, 1)

    def show_options(self, options: type[OptionSet], key: str, refusal: Refusal | None = None) -> None:
        """Show what the dataset `key` stores. A refusal that names a field appears under it."""
        if options is not self._options or key != self._dataset_key:
            self._options = options
            self._dataset_key = key
            self._clear()
            self._build(options)
        project = self._document.project
        stored = options.pick(project.slots.get(key, {}))
        available = project.available(key)
        shown = options.shown(stored, available)
        for name, editor in self.editors.items():
            visible = editor.option in shown
            editor.setVisible(visible)
            self._captions[name].setVisible(visible and not isinstance(editor.option, Switch))
            if visible:
                editor.show_value(stored.get(name), available)
            at_fault = visible and refusal is not None and refusal.field == name
            self.errors[name].setText(str(refusal).removeprefix(f"{editor.option.label}: ") if at_fault else "")
            self.errors[name].setVisible(at_fault)

    def _clear(self) -> None:
        for widgets in (self.editors, self.errors, self._captions):
            for widget in widgets.values():
                widget.blockSignals(True)
                discard(widget)
            widgets.clear()

    def _build(self, options: type[OptionSet]) -> None:
        declared = [option for option in options.declared if option.name not in self._without]
        minor_last = sorted(declared, key=lambda option: option.minor)
        for option in declared:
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
        self.editors[option.name] = editor
        self.errors[option.name] = error
        self._captions[option.name] = caption

    def _add_across(self, widget: QWidget, row: int) -> None:
        self._grid.addWidget(widget, row, 0, 1, 2)

    def _store(self, option: Option[Any], value: "Stored | None") -> None:
        assert self._options
        gesture = self.editors[option.name].gesture
        self._document.store(f"Change {option.label}", self._dataset_key, {self._options.slot(option): value}, gesture)
