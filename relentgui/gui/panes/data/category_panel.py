"""The variables of a table, and the categories of one: rename, add, drop, order, merge, slice and sum."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QSignalBlocker,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QGridLayout, QListView, QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import Index, button, column, label, named, selected_blocks
from relentgui.model.data import table_edits as edits
from relentgui.model.data.datasets import Table, one_way
from relentgui.model.data.table_edits import Reshaping
from relentgui.model.options.features import numbered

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
        return self.names[index.row()] if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole) else None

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
        if len(names) != len(self.items.names):
            self.items.beginResetModel()
            self.items.names = names
            self.items.endResetModel()
        else:
            self.items.names = names
            self.viewport().update()

    @property
    def chosen(self) -> set[int]:
        return {row for block in selected_blocks(self) for row in range(block.top(), block.bottom() + 1)}

    def choose(self, places: Sequence[int]) -> None:
        selection = QItemSelection()
        for index in map(self.items.index, places):
            selection.select(index, index)
        if places:
            self.selectionModel().setCurrentIndex(
                self.items.index(places[0]), QItemSelectionModel.SelectionFlag.NoUpdate
            )
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)


class CategoryPanel(QWidget):
    """`reshape` makes one step of undo out of a title and an edit, and says whether the edit could be made."""

    def __init__(self, reshape: Callable[[str, Callable[[], Reshaping]], bool]) -> None:
        super().__init__()
        self._reshape, self._table, self._key = reshape, one_way("", [0]), ""
        self.variables, self.categories = NameList("Variables"), NameList("Categories")
        self.categories.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.heading = label(role="heading", wrap=False)
        self.heading.setMinimumWidth(1)
        self.square = named(QCheckBox("Rows and columns together"), "Together", "Keep the table square.")
        actions: dict[str, tuple[Callable[[], object], str]] = {
            "Sum over": (self._sum, "Take this variable out, and add up its counts."),
            "Transpose": (self._transpose, "Exchange rows and columns. With more variables, each comes last in turn."),
            "Add": (self._add, "Add a category, with counts of 0."),
            "Drop": (self._drop, "Remove the selected categories, with their counts."),
            "Merge": (self._merge, "Make one category of the selected ones: coarse-graining."),
            "Up": (partial(self._move, -1), "Move the selected categories up (Alt+Up)."),
            "Down": (partial(self._move, 1), "Move the selected categories down (Alt+Down)."),
            "Slice": (self._slice, "Keep only the selected categories' counts, and take this variable out."),
        }
        self.buttons = {text: button(text, *action) for text, action in actions.items()}
        above, below = QGridLayout(), QGridLayout()
        for place, each in enumerate(self.buttons.values()):
            each.setMinimumWidth(40)
            above.addWidget(each, 0, place) if place < 2 else below.addWidget(each, *divmod(place - 2, 3))
        parts = label("Variables", "heading"), self.variables, above, self.heading, self.categories, below, self.square
        self.setLayout(column(*parts, margin=10))
        for keys, text in (("Delete", "Drop"), ("Alt+Up", "Up"), ("Alt+Down", "Down")):
            shortcut = QShortcut(QKeySequence(keys), self.categories, self.buttons[text].click)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.variables.selectionModel().currentChanged.connect(self._show_categories)
        self.categories.selectionModel().selectionChanged.connect(self._enable)
        self.variables.items.renamed.connect(self._rename_variable)
        self.categories.items.renamed.connect(self._rename)

    @property
    def axis(self) -> int:
        return min(max(self.variables.currentIndex().row(), 0), len(self._table.axes) - 1)

    @property
    def _along(self) -> list[int]:
        return [0, 1] if edits.is_square(self._table) and self.square.isChecked() else [self.axis]

    def show_table(self, key: str, table: Table) -> None:
        if table is self._table:
            return
        axis, labels = self.axis if key == self._key else 0, table.axes[0].labels
        if key != self._key or edits.is_square(table) != edits.is_square(self._table):
            # Two questions with the answers yes and no, or numbered rows and columns, are square by accident.
            self.square.setChecked(len(labels) > 2 and labels != numbered(len(labels)))
        if key != self._key:
            self.categories.clearSelection()
        self._table, self._key = table, key
        self.square.setVisible(edits.is_square(table))
        with QSignalBlocker(self.variables.selectionModel()):
            self.variables.show_names([axis.name for axis in table.axes])
            self.variables.choose([min(axis, len(table.axes) - 1)])
        self.variables.setFixedHeight(min(len(table.axes), 6) * (self.fontMetrics().height() + 2) + 8)
        self._list_categories()

    def point_at(self, axis: int, places: Sequence[int]) -> None:
        self.variables.choose([axis])
        self.categories.choose(places)

    def _show_categories(self) -> None:
        self.categories.clearSelection()
        self._list_categories()

    def _list_categories(self) -> None:
        axis = self._table.axes[self.axis]
        self.heading.setText(f"Categories of {axis.name}" if len(self._table.axes) > 1 else "Categories")
        self.categories.show_names(axis.labels)
        self._enable()

    def _enable(self) -> None:
        chosen, size, several = len(self.categories.chosen), len(self.categories.items.names), len(self._table.axes) > 1
        able = {"Sum over": several, "Transpose": several, "Drop": 0 < chosen < size, "Merge": chosen > 1}
        for text, enabled in (able | {"Up": chosen, "Down": chosen, "Slice": several and chosen}).items():
            self.buttons[text].setEnabled(bool(enabled))

    def _rename_variable(self, axis: int, name: str) -> None:
        self._reshape("Rename variable", partial(edits.renaming_axis, self._table, axis, name))

    def _rename(self, place: int, text: str) -> None:
        self._reshape("Rename category", partial(edits.renaming, self._table, self._along, place, text))

    def _sum(self) -> None:
        self._reshape(f"Sum over {self._table.axes[self.axis].name}", partial(edits.summing, self._table, self.axis))

    def _slice(self) -> None:
        self._reshape("Slice", partial(edits.summing, self._table, self.axis, self.categories.chosen))

    def _transpose(self) -> None:
        self._reshape("Transpose", partial(edits.transposing, self._table))

    def _add(self) -> None:
        if self._reshape("Add category", partial(edits.adding, self._table, self._along)):
            self.categories.choose([len(self.categories.items.names) - 1])
            self.categories.edit(self.categories.currentIndex())

    def _drop(self) -> None:
        self._reshape("Drop categories", partial(edits.dropping, self._table, self._along, self.categories.chosen))

    def _merge(self) -> None:
        chosen = self.categories.chosen
        if self._reshape("Merge categories", partial(edits.merging, self._table, self._along, chosen)):
            self.categories.choose([min(chosen)])

    def _move(self, direction: int) -> None:
        chosen = self.categories.chosen
        order = edits.stepped(len(self.categories.items.names), chosen, direction)
        if order != sorted(order) and self._reshape(
            "Reorder", partial(edits.ordering, self._table, self._along, order)
        ):
            self.categories.choose([new for new, old in enumerate(order) if old in chosen])
