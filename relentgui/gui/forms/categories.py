"""The editor of options that hold one entry a category: models, rivals, features and groupings."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QMenu,
    QPlainTextEdit,
    QPushButton,
)

from relentgui.gui.forms.editor import Editor
from relentgui.gui.forms.entries_grid import EntriesGrid, EntriesModel
from relentgui.gui.widgets import Flow, button, column, literal, panel
from relentgui.model.number_parsing import split_list
from relentgui.model.options import AvailableData, PerCategory, Stored


class CategoriesEditor(Editor[PerCategory[Any]]):
    """A grid with a row a category and a column a vector. With no categories, a line of text a vector."""

    beside_label = False

    def build(self) -> None:
        self._available = AvailableData()
        self.entries = EntriesModel(self, self.option.heading)
        self.grid = EntriesGrid()
        self.grid.setModel(self.entries)
        self.text = QPlainTextEdit(tabChangesFocus=True)
        usual_hint = "One list of numbers a line" if self.option.repeats else "Numbers, such as 1, 2, 3"
        self.text.setPlaceholderText(self.option.blank or usual_hint)
        for field in (self.grid, self.text):
            self.adopt(field)
        self.add = button("Add", self._add, "Add another column.")
        self.remove = button("Remove", self._remove, "Remove the column that the cursor is in.")
        self.presets = QPushButton("Presets")
        menu = QMenu(self.presets)
        for name in self.option.presets:
            menu.addAction(literal(name), partial(self._preset, name))
        menu.addAction("Reset", self._reset)
        self.presets.setMenu(menu)
        self.reset = button("Reset", self._reset, "Go back to the default.")
        buttons = Flow(6)
        for control in (self.add, self.remove, self.presets, self.reset):
            buttons.addWidget(control)
        self.setLayout(column(self.grid, self.text, panel(buttons)))
        self.presets.setVisible(bool(self.option.presets))
        self.entries.edited.connect(self._store)
        self.text.textChanged.connect(self._typed)

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        self._available = available
        categories = self.option.categories(available)
        self.grid.setVisible(categories is not None)
        self.text.setVisible(categories is None)
        self.setFocusProxy(self.text if categories is None else self.grid)
        self.reset.setVisible(stored is not None and not self.option.presets)
        for control in (self.add, self.remove):
            control.setVisible(self.option.repeats and not self.option.fixed and categories is not None)
        vectors = _vectors(self.option.or_default(stored, available))
        if categories is None:
            self._show_text("\n".join(_line_of(vector) for vector in vectors), stored)
            return
        columns = [_entries_of(vector, categories) for vector in vectors]
        blank_column = [""] * len(categories)
        self.entries.show(categories, columns or [blank_column])
        self.remove.setEnabled(len(vectors) > 1 or stored is not None)
        self.grid.fit(has_header=self.option.repeats)

    def _show_text(self, text: str, stored: "Stored | None") -> None:
        is_being_typed = self.text.hasFocus() and self._as_typed() == stored
        if not is_being_typed and self.text.toPlainText() != text:
            with QSignalBlocker(self.text):
                self.text.setPlainText(text)
        self.text.setFixedHeight(self.fontMetrics().height() * (4 if self.option.repeats else 2) + 14)

    def _as_typed(self) -> "Stored | None":
        lines = [line for line in self.text.toPlainText().splitlines() if line.strip()]
        if not lines:
            return None
        return lines if self.option.repeats else "; ".join(lines)

    def _typed(self) -> None:
        self.gesture = self.gesture or object()
        self.edited.emit(self._as_typed())

    def _store(self, columns: list[list[str]]) -> None:
        self.gesture = None
        stored = [dict(zip(self.entries.labels, entries, strict=True)) for entries in columns]
        is_blank = len(columns) <= 1 and not any(any(entries) for entries in columns)
        if is_blank:
            self.edited.emit(None)
        elif self.option.repeats:
            self.edited.emit(stored)
        else:
            self.edited.emit(stored[0])

    def _add(self) -> None:
        self._store([*self.entries.columns, ["1"] * len(self.entries.labels)])

    def _remove(self) -> None:
        place = self.grid.currentIndex().column() % len(self.entries.columns)
        self._store(self.entries.columns[:place] + self.entries.columns[place + 1 :])

    def _reset(self) -> None:
        self.gesture = None
        self.edited.emit(None)

    def _preset(self, name: str) -> None:
        categories = self.option.categories(self._available)
        preset = self.option.presets[name](None if categories is None else len(categories))
        if categories is None:
            self.gesture = None
            self.edited.emit(preset)
        else:
            self._store([_entries_of(vector, categories) for vector in _vectors(preset)])


def _vectors(stored: "Stored | None") -> Sequence[Stored]:
    """A stored value as a list of vectors, whether it holds none, one or several."""
    if stored is None:
        return []
    if isinstance(stored, str | Mapping):
        return [stored]
    return stored


def _line_of(vector: Stored) -> str:
    """A vector as one line of text."""
    if isinstance(vector, Mapping):
        return ", ".join(vector.values())
    return vector if isinstance(vector, str) else ""


def _entries_of(vector: Stored, categories: Sequence[str]) -> list[str]:
    """One text a category, blank where the vector has none."""
    if isinstance(vector, Mapping):
        return [vector.get(label, "") for label in categories]
    entries = split_list(vector) if isinstance(vector, str) else []
    padded = entries + [""] * len(categories)
    return padded[: len(categories)]
