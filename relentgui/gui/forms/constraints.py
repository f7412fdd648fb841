"""The editor of linear constraints: a grid with a row a constraint, and presets that add one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from relentgui.gui.forms.editor import MOST_ROWS_SHOWN, Editor, check_state
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import Flow, Index, add_action, button, column, label, named, panel, tip
from relentgui.gui.widgets.theme import appearance
from relentgui.model.options import AvailableData, Stored
from relentgui.model.options.constraints import SIGNS, Constraint, Constraints
from relentgui.model.options.features import SPELLINGS, share_of

FEATURE, RELATION, TARGET = range(3)


class ConstraintsEditor(Editor[Constraints]):
    """A grid with the feature, the relation and the target of each constraint."""

    beside_label = False

    def build(self) -> None:
        self._available = AvailableData()
        self._rows: list[Constraint] = []
        self.grid = _constraint_grid()
        self.adopt(self.grid)
        self.add = named(QPushButton("Add"), "Add a constraint")
        menu = QMenu(self.add)
        add_action(menu, "Mean", partial(self._append, "x"))
        add_action(menu, "Second moment", partial(self._append, "x^2"))
        add_action(menu, "Mean logarithm", partial(self._append, "ln x"))
        add_action(menu, "Share of a group…", self._add_share)
        add_action(menu, "One number a category", self._add_list)
        self.add.setMenu(menu)
        self.remove = button("Remove", self._remove, "Remove the constraint that the cursor is in.")
        self.reset = button("Reset", lambda: self.edited.emit(None), "Go back to the default.")
        buttons = Flow(6)
        for control in (self.add, self.remove, self.reset):
            buttons.addWidget(control)
        self.hint = label("A blank target is the data’s own.", "muted")
        self.setLayout(column(self.grid, self.hint, panel(buttons)))
        self.grid.itemChanged.connect(self._changed)

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        self._available = available
        self._rows = self.option.rows(stored, available)
        with QSignalBlocker(self.grid):
            self.grid.setRowCount(len(self._rows))
            for place, row in enumerate(self._rows):
                for field, text in enumerate((row.feature, SIGNS[row.relation], row.target)):
                    self._show_cell(place, field, text)
        row_height = self.fontMetrics().height() + 9
        header = self.grid.horizontalHeader()
        self.grid.verticalHeader().setDefaultSectionSize(row_height)
        header.resizeSection(RELATION, appearance().scaled(42))
        header.resizeSection(TARGET, appearance().scaled(62))
        self.grid.setFixedHeight(row_height * min(len(self._rows), MOST_ROWS_SHOWN) + header.sizeHint().height() + 2)
        self.hint.setVisible(available.categories is not None)
        self.remove.setEnabled(bool(self._rows))
        self.reset.setVisible(stored is not None)

    def _show_cell(self, place: int, field: int, text: str) -> None:
        """A cell that has not changed is left alone, or a result that arrives would wipe what is being typed in it."""
        item = self.grid.item(place, field)
        if item is not None and item.text() == text:
            return
        if item is None:
            item = QTableWidgetItem()
            self.grid.setItem(place, field, item)
        item.setText(text)
        if field == FEATURE:
            item.setToolTip(tip(f"{text}\n\nType {SPELLINGS}."))
        else:
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)

    def _store(self, rows: Sequence[Constraint]) -> None:
        self.edited.emit([row.stored(self._available) for row in rows])

    def _changed(self, item: QTableWidgetItem) -> None:
        """A relation typed with the feature or the target, as in `x >= 4` or `>= 4`, goes to its own cell."""
        text = item.text().strip()
        typed = Constraint.parse(text)
        rows = list(self._rows)
        row = rows[item.row()]
        if item.column() == RELATION:
            row = replace(row, relation=typed.relation)
        elif item.column() == TARGET:
            row = replace(row, target=text) if typed.feature == text else replace(typed, feature=row.feature)
        else:
            row = typed if typed.target else replace(row, feature=text)
        rows[item.row()] = row
        self._store(rows)

    def _append(self, feature: str, field: int = TARGET) -> None:
        self._store([*self._rows, Constraint(feature)])
        self.grid.setFocus()
        self.grid.setCurrentCell(self.grid.rowCount() - 1, field)
        if field == FEATURE and (item := self.grid.currentItem()):
            self.grid.editItem(item)

    def _add_list(self) -> None:
        count = len(self._available.categories) if self._available.categories else 6
        self._append(", ".join(str(place) for place in range(count)), FEATURE)

    def _add_share(self) -> None:
        if labels := self._available.categories:
            dialog = GroupDialog(self, labels)
            dialog.accepted.connect(lambda: self._append(share_of(dialog.ticked())))
            dialog.open()
        else:
            self._append(share_of(["1", "2"]), FEATURE)

    def _remove(self) -> None:
        place = self.grid.currentRow() % len(self._rows)
        self._store(self._rows[:place] + self._rows[place + 1 :])


def _constraint_grid() -> QTableWidget:
    grid = QTableWidget(0, 3)
    grid.setHorizontalHeaderLabels(["Feature", "is", "Target"])
    grid.horizontalHeader().setSectionResizeMode(FEATURE, QHeaderView.ResizeMode.Stretch)
    grid.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    grid.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    grid.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
    grid.setItemDelegateForColumn(RELATION, _RelationDelegate(grid))
    grid.setTabKeyNavigation(False)
    grid.setWordWrap(False)
    triggers = QTableWidget.EditTrigger
    grid.setEditTriggers(triggers.AllEditTriggers & ~triggers.CurrentChanged)
    return grid


@guard_overrides
class _RelationDelegate(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        box = named(QComboBox(parent), "Relation")
        box.addItems(list(SIGNS.values()))
        box.activated.connect(lambda _: self.commitData.emit(box))
        return box

    def setEditorData(self, editor: Any, index: Index) -> None:
        editor.setCurrentText(index.data())

    def setModelData(self, editor: Any, model: QAbstractItemModel, index: Index) -> None:
        model.setData(index, editor.currentText())


class GroupDialog(QDialog):
    """A dialog in which the categories of a group are ticked."""

    def __init__(self, parent: QWidget, labels: Sequence[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Share of a group")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = named(QListWidget(), "Categories of the group")
        for place, text in enumerate(labels):
            QListWidgetItem(text, self.list).setCheckState(check_state(ticked=place == 0))
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.setLayout(column(label("Tick the categories of the group."), self.list, self.buttons, margin=12))

    def ticked(self) -> list[str]:
        """The labels of the ticked categories."""
        items = map(self.list.item, range(self.list.count()))
        return [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]
