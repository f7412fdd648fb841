"""The editor of options that hold one entry a category: models, rivals, features and groupings."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QTableView,
    QWidget,
)

from relentgui.gui.forms.editor import Editor
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import Flow, Index, button, column, literal, panel, tip
from relentgui.gui.widgets.theme import appearance
from relentgui.model.number_parsing import split_list
from relentgui.model.options import AvailableData, PerCategory, Stored

_ROOT = QModelIndex()
_ROWS_SHOWN = 7


class CategoriesEditor(Editor[PerCategory[Any]]):
    """A grid with a row a category and a column a vector. With no categories, a line of text a vector."""

    beside_label = False

    def build(self) -> None:
        self._scope = AvailableData()
        self.entries = _Entries(self, self.option.heading)
        self.grid = _Grid()
        self.grid.setModel(self.entries)
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setPlaceholderText(
            self.option.blank or ("One list of numbers a line" if self.option.repeats else "Numbers, such as 1, 2, 3")
        )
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
        for each in (self.add, self.remove, self.presets, self.reset):
            buttons.addWidget(each)
        self.setLayout(column(self.grid, self.text, panel(buttons)))
        self.presets.setVisible(bool(self.option.presets))
        self.entries.edited.connect(self._store)
        self.text.textChanged.connect(self._typed)

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        self._scope = available
        categories = self.option.categories(available)
        self.grid.setVisible(categories is not None)
        self.text.setVisible(categories is None)
        self.setFocusProxy(self.text if categories is None else self.grid)
        self.reset.setVisible(stored is not None and not self.option.presets)
        for each in (self.add, self.remove):
            each.setVisible(self.option.repeats and not self.option.fixed and categories is not None)
        vectors = _vectors(self.option.or_default(stored, available))
        if categories is None:
            self._show_text(
                "\n".join(v if isinstance(v, str) else ", ".join(_spread(v, None)) for v in vectors), stored
            )
            return
        self.entries.show(categories, [_spread(v, categories) for v in vectors] or [[""] * len(categories)])
        self.remove.setEnabled(len(vectors) > 1 or stored is not None)
        self.grid.fit(self.option.repeats)

    def _show_text(self, text: str, stored: "Stored | None") -> None:
        if not (self.text.hasFocus() and self._as_typed() == stored) and self.text.toPlainText() != text:
            with QSignalBlocker(self.text):
                self.text.setPlainText(text)
        self.text.setFixedHeight(self.fontMetrics().height() * (4 if self.option.repeats else 2) + 14)

    def _as_typed(self) -> "Stored | None":
        lines = [line for line in self.text.toPlainText().splitlines() if line.strip()]
        return (lines if self.option.repeats else lines[0] if len(lines) == 1 else "; ".join(lines)) if lines else None

    def _typed(self) -> None:
        self.gesture = self.gesture or object()
        self.edited.emit(self._as_typed())

    def _store(self, columns: list[list[str]]) -> None:
        self.gesture = None
        stored = [dict(zip(self.entries.labels, entries, strict=True)) for entries in columns]
        blank = len(columns) <= 1 and not any(map(any, columns))
        self.edited.emit(None if blank else stored if self.option.repeats else stored[0])

    def _add(self) -> None:
        self._store([*self.entries.columns, ["1"] * len(self.entries.labels)])

    def _remove(self) -> None:
        place = self.grid.currentIndex().column() % len(self.entries.columns)
        self._store(self.entries.columns[:place] + self.entries.columns[place + 1 :])

    def _reset(self) -> None:
        self.gesture = None
        self.edited.emit(None)

    def _preset(self, name: str) -> None:
        categories = self.option.categories(self._scope)
        preset = self.option.presets[name](None if categories is None else len(categories))
        if categories is None:
            self.gesture = None
            self.edited.emit(preset)
        else:
            self._store([_spread(vector, categories) for vector in _vectors(preset)])


def _vectors(stored: "Stored | None") -> Sequence[Stored]:
    return () if stored is None else [stored] if isinstance(stored, str | Mapping) else stored


def _spread(vector: Stored, categories: Sequence[str] | None) -> list[str]:
    """One text a category, blank where the vector has none."""
    if isinstance(vector, Mapping):
        return [vector.get(label, "") for label in categories or vector]
    entries = split_list(vector) if isinstance(vector, str) else []
    return entries if categories is None else (entries + [""] * len(categories))[: len(categories)]


@guard_overrides
class _Entries(QAbstractTableModel):
    edited = Signal(object)

    def __init__(self, parent: QObject, heading: str) -> None:
        super().__init__(parent)
        self._heading = heading
        self.labels: Sequence[str] = ()
        self.columns: list[list[str]] = []

    def show(self, labels: Sequence[str], columns: list[list[str]]) -> None:
        if (labels, len(columns)) != (self.labels, len(self.columns)):
            self.beginResetModel()
            self.labels, self.columns = labels, columns
            self.endResetModel()
        elif columns != self.columns:
            self.columns = columns
            self.dataChanged.emit(self.index(0, 0), self.index(len(labels) - 1, len(columns) - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.labels)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        shown = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole)
        return self.columns[index.column()][index.row()] if shown else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical and section < len(self.labels):
            text = self.labels[section]
            if role == Qt.ItemDataRole.DisplayRole:
                return text if len(text) <= 18 else f"{text[:9]}…{text[-8:]}"
            return tip(text) if role == Qt.ItemDataRole.ToolTipRole else None
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{self._heading}{section + 1}"
        return super().headerData(section, orientation, role)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        """A whole list, typed or pasted into any cell, fills the column."""
        columns, text = [list(entries) for entries in self.columns], str(value).strip()
        several = split_list(text)
        # With two categories, "0,5" is one half.
        if len(several) == len(self.labels) and (len(several) > 2 or not text.replace(",", "", 1).isdigit()):
            columns[index.column()] = several
        else:
            columns[index.column()][index.row()] = text
        if columns != self.columns:
            self.edited.emit(columns)
        return True


@guard_overrides
class _Grid(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.setTabKeyNavigation(False)
        triggers = QTableView.EditTrigger
        self.setEditTriggers(triggers.AllEditTriggers & ~triggers.CurrentChanged)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def fit(self, headed: bool) -> None:
        line = self.fontMetrics().height() + 7
        self.horizontalHeader().setVisible(headed)
        self.horizontalHeader().setMinimumSectionSize(appearance().scaled(48))
        self.verticalHeader().setDefaultSectionSize(line)
        extra = self.horizontalHeader().sizeHint().height() * headed + 16 * (self.model().columnCount() > 2)
        self.setFixedHeight(line * min(self.model().rowCount(), _ROWS_SHOWN) + extra + 2)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes down a row, as in a spreadsheet."""
        super().closeEditor(editor, hint)
        below = self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and below.isValid():
            self.setCurrentIndex(below)


EDITS = {PerCategory: CategoriesEditor}
