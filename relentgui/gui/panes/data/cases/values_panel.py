"""The values of one variable: their labels and order, and which of them count as missing."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QLineEdit, QMenu, QPushButton, QWidget

from relentgui.gui.panes.data.cases import Edit
from relentgui.gui.panes.data.cases.value_list import ValueList, value_text
from relentgui.gui.widgets import Flow, add_action, button, column, discard, key_name, label, literal, named, shortened
from relentgui.model.data.category_order import natural_order
from relentgui.model.data.steps import LabelCategory, OrderCategories, SetMissing
from relentgui.model.data.table_edits import stepped
from relentgui.model.data.variable_summaries import has_listed_categories
from relentgui.model.data.variables import MISSING_MARKS, Variable, key_as_number

MOST_MARKED_AT_ONCE = 1000

_MOST_MISSING_BUTTONS = 60
_LONGEST_BUTTON = 24


class ValuesPanel(QWidget):
    """The list of values with its tools.

    `merge_requested` gives the selected keys, and `missing_typed` a value that is to count as missing.
    """

    merge_requested = Signal(object)
    missing_typed = Signal(str)

    def __init__(self, edit: Edit) -> None:
        super().__init__()
        self._edit = edit
        self._heading = label(role="heading", wrap=False)
        self.list = ValueList()
        self.buttons = {
            "Up": button(
                "Up", partial(self._step, -1), f"Move the selected categories up ({key_name('Alt+Up')}), or drag them."
            ),
            "Down": button(
                "Down", partial(self._step, 1), f"Move the selected categories down ({key_name('Alt+Down')})."
            ),
            "Sort": self._sort_button(),
            "Label": button("Label", self._start_labelling, "Change what the value is called (F2)."),
            "Merge…": button("Merge…", self._merge, "Make a variable in which the selected values are one."),
            "Missing": button("Missing", self._mark_chosen, "Count the selected values as missing (Delete)."),
        }
        tools = QGridLayout()
        for place, tool in enumerate(self.buttons.values()):
            tool.setMinimumWidth(40)
            tools.addWidget(tool, *divmod(place, 3))
        self._missing_heading = label(role="heading", wrap=False)
        self._missing_flow = Flow(4)
        self.missing_buttons: dict[str, QPushButton] = {}
        self.missing_field = named(QLineEdit(), "A value to count as missing", "Type a value, and press Enter.")
        self.missing_field.setPlaceholderText("Type a value to count as missing")
        layout = column(self._heading, self.list, tools, self._missing_heading, self._missing_flow, self.missing_field)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._connect()

    def _sort_button(self) -> QPushButton:
        sort = named(QPushButton("Sort"), "Sort the categories")
        menu = QMenu(sort)
        add_action(menu, "In natural order", partial(self._reorder_all, ()))
        add_action(menu, "By label", self._sort_by_label)
        add_action(menu, "By count", self._sort_by_count)
        add_action(menu, "Reversed", lambda: self._reorder_all(self._keys()[::-1]))
        sort.setMenu(menu)
        return sort

    def _connect(self) -> None:
        for keys, text in (("Delete", "Missing"), ("Alt+Up", "Up"), ("Alt+Down", "Down")):
            shortcut = QShortcut(QKeySequence(keys), self.list, self.buttons[text].click)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.list.selectionModel().selectionChanged.connect(self._enable)
        self.list.values.labelled.connect(self._label)
        self.list.values.dropped.connect(self._move_above)
        self.missing_field.returnPressed.connect(self._mark_typed)

    @property
    def _variable(self) -> Variable:
        assert self.list.values.variable
        return self.list.values.variable

    def show_variable(self, variable: Variable) -> None:
        """Show the values of this variable."""
        self.list.show_variable(variable)
        count = self.list.values.rowCount()
        self._heading.setText(f"Categories ({count:,})" if variable.kind.is_categorical else f"Values ({count:,})")
        self._missing_heading.setText(f"Missing ({variable.missing_count:,} of {len(variable.codes):,})")
        self._list_missing(variable)
        self._enable()

    def _list_missing(self, variable: Variable) -> None:
        for old in self.missing_buttons.values():
            if old.hasFocus():
                self.missing_field.setFocus()
            discard(old)
        self.missing_buttons = {}
        previous = self.buttons["Missing"]
        for level in np.flatnonzero(variable.missing_levels)[:_MOST_MISSING_BUTTONS].tolist():
            key = variable.key(level)
            count = variable.level_counts[level]
            if count or key not in MISSING_MARKS:
                text = value_text(variable, level)
                brief = shortened(text, _LONGEST_BUTTON)
                help = f"Count “{text}” as a value again."
                restore = button(literal(f"{brief}: {count:,}  ×"), partial(self._restore, key), help)
                restore.setAccessibleName(help)
                self.missing_buttons[key] = restore
                self._missing_flow.addWidget(restore)
                restore.show()
                QWidget.setTabOrder(previous, restore)
                previous = restore

    def _enable(self) -> None:
        chosen = self.list.chosen_count
        can_order = has_listed_categories(self._variable)
        self.buttons["Up"].setEnabled(can_order and chosen > 0)
        self.buttons["Down"].setEnabled(can_order and chosen > 0)
        self.buttons["Sort"].setEnabled(can_order)
        self.buttons["Label"].setEnabled(chosen == 1)
        self.buttons["Merge…"].setEnabled(can_order and chosen > 1)
        self.buttons["Missing"].setEnabled(0 < chosen <= MOST_MARKED_AT_ONCE)

    def _keys(self) -> list[str]:
        return [self.list.values.key(row) for row in range(self.list.values.rowCount())]

    def _chosen_keys(self) -> list[str]:
        return [self.list.values.key(row) for row in self.list.chosen_rows]

    def _start_labelling(self) -> None:
        self.list.choose(self.list.chosen_rows)
        self.list.edit(self.list.currentIndex())

    def _label(self, key: str, text: str) -> None:
        self._edit("Label a value", [LabelCategory(self._variable.name, key, text)])

    def _merge(self) -> None:
        self.merge_requested.emit(self._chosen_keys())

    def _mark_chosen(self) -> None:
        steps = [SetMissing(self._variable.name, key, is_missing=True) for key in self._chosen_keys()]
        self._edit("Count as missing", steps)

    def _mark_typed(self) -> None:
        if text := self.missing_field.text().strip():
            self.missing_field.clear()
            self.missing_typed.emit(text)

    def _restore(self, key: str) -> None:
        self._edit("Count as a value", [SetMissing(self._variable.name, key, is_missing=False)])

    def _sort_by_label(self) -> None:
        keys = self._keys()
        labels = [self._variable.level_label(level) for level in self.list.values.levels.tolist()]
        numbers = [key_as_number(text) for text in labels]
        if None in numbers:
            self._reorder_all([keys[row] for row in natural_order(labels)])
        else:
            self._reorder_all([keys[row] for row in np.argsort(np.array(numbers))])

    def _sort_by_count(self) -> None:
        keys = self._keys()
        counts = self._variable.level_counts[self.list.values.levels]
        self._reorder_all([keys[row] for row in np.argsort(-counts, kind="stable")])

    def _reorder_all(self, keys: Sequence[str]) -> None:
        self.list.clearSelection()
        self._edit("Sort categories", [OrderCategories(self._variable.name, tuple(keys))])

    def _step(self, direction: int) -> None:
        self._move(stepped(self.list.values.rowCount(), set(self.list.chosen_rows), direction))

    def _move_above(self, target: int) -> None:
        chosen = self.list.chosen_rows
        above = sorted(set(range(target)).difference(chosen))
        below = sorted(set(range(target, self.list.values.rowCount())).difference(chosen))
        self._move([*above, *chosen, *below])

    def _move(self, rows: list[int]) -> None:
        """Put the rows in this order. The selection moves with its categories."""
        if rows == sorted(rows):
            return
        chosen = set(self.list.chosen_rows)
        keys = tuple(self.list.values.key(row) for row in rows)
        if self._edit("Reorder categories", [OrderCategories(self._variable.name, keys)]):
            self.list.choose([new for new, old in enumerate(rows) if old in chosen])
