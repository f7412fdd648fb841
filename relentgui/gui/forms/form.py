"""The form of an option set: one field an option, bound to the document."""

import importlib
import pkgutil
from collections.abc import Collection
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from relentgui.errors import Refusal
from relentgui.gui import forms
from relentgui.gui.forms.editor import Editor
from relentgui.gui.state.document import Document
from relentgui.gui.widgets import discard, label, tip
from relentgui.gui.widgets.terms import set_term
from relentgui.model.options import Option, OptionSet, Stored, Switch

EDITORS: dict[type, type[Editor[Any]]] = {
    kind: editor
    for found in pkgutil.iter_modules(forms.__path__)
    for kind, editor in getattr(importlib.import_module(f"{forms.__name__}.{found.name}"), "EDITS", {}).items()
}
"""The editor of each option kind, from the `EDITS` of the modules beside this one."""


def editor_for(option: Option[Any]) -> Editor[Any]:
    return next(EDITORS[kind] for kind in type(option).__mro__ if kind in EDITORS)(option)


class Form(QWidget):
    """`without` names options that the pane has no use for, or edits in its own way."""

    def __init__(self, document: Document, without: Collection[str] = ()) -> None:
        super().__init__()
        self._document, self._without = document, without
        self._bound: tuple[type[OptionSet], str] | None = None
        self.editors: dict[str, Editor[Any]] = {}
        self.errors: dict[str, QLabel] = {}
        self._captions: dict[str, QLabel] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(1, 1)

    def show_options(self, options: type[OptionSet], key: str, refusal: Refusal | None = None) -> None:
        """Show what the dataset `key` stores. A refusal that names a field appears under it."""
        if self._bound != (options, key):
            self._bound = options, key
            self._build(options)
        project = self._document.project
        stored, available = options.pick(project.slots.get(key, {})), project.available(key)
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

    def _build(self, options: type[OptionSet]) -> None:
        for widgets in (self.editors, self.errors, self._captions):
            for widget in widgets.values():
                widget.blockSignals(True)
                discard(widget)
            widgets.clear()
        declared = [option for option in options.declared if option.name not in self._without]
        places = {option: place for place, option in enumerate(sorted(declared, key=lambda option: option.minor))}
        for option in declared:
            place = places[option]
            editor = editor_for(option)
            caption, error = label(option.label, "muted" * option.minor, wrap=False), label(role="error")
            for widget in (caption, editor):
                widget.setToolTip(tip(option.help))
                set_term(widget, option.term)
            beside = editor.beside_label and len(option.label) <= 13
            self._grid.addWidget(caption, 3 * place, 0, 1, 1 if beside else 2)
            self._grid.addWidget(editor, 3 * place + (not beside), int(beside), 1, 1 if beside else 2)
            self._grid.addWidget(error, 3 * place + 2, 0, 1, 2)
            editor.edited.connect(partial(self._store, option))
            self.editors[option.name], self.errors[option.name], self._captions[option.name] = editor, error, caption

    def _store(self, option: Option[Any], value: "Stored | None") -> None:
        assert self._bound
        options, key = self._bound
        gesture = self.editors[option.name].gesture
        self._document.store(f"Change {option.label}", key, {options.slot(option): value}, gesture)
