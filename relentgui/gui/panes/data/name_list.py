"""A list of names that can be selected and edited, however many they are."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtWidgets import QListView

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import Index, named, selected_rows

_ROOT = QModelIndex()


@guard_overrides
class _Names(QAbstractListModel):
    renamed = Signal(int, str)
    names: Sequence[str] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.names)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return self.names[index.row()]
        return None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if value != self.names[index.row()]:
            self.renamed.emit(index.row(), value)
        return True


class NameList(QListView):
    """Names that a double click or F2 edits."""

    def __init__(self, name: str) -> None:
        super().__init__()
        named(self, name, "Double-click a name, or press F2, to change it.")
        self.setUniformItemSizes(True)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.items = _Names(self)
        self.setModel(self.items)

    def show_names(self, names: Sequence[str]) -> None:
        """Show these names. With as many as before, the selection stays."""
        if len(names) != len(self.items.names):
            self.items.beginResetModel()
            self.items.names = names
            self.items.endResetModel()
        else:
            self.items.names = names
            self.viewport().update()

    @property
    def chosen(self) -> set[int]:
        """The places of the selected names."""
        return set(selected_rows(self))

    def choose(self, places: Sequence[int]) -> None:
        """Select the names at these places, and no others."""
        selection = QItemSelection()
        for index in map(self.items.index, places):
            selection.select(index, index)
        if places:
            first = self.items.index(places[0])
            self.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
