"""The variables of a table, and the categories of one: rename, add, drop, order, merge, slice and sum."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QGridLayout, QListView, QPushButton, QWidget

from relentgui.gui.panes.data.name_list import NameList
from relentgui.gui.widgets import button, column, key_name, label, named
from relentgui.model.data import table_edits as edits
from relentgui.model.data.datasets import Table, one_way
from relentgui.model.data.table_edits import Reshaping
from relentgui.model.options.features import numbered

_MOST_VARIABLES_SHOWN = 6
_BUTTONS_A_ROW = 3


class CategoryPanel(QWidget):
    """The side panel of a table.

    `reshape` makes one step of undo out of a title and an edit, and says whether the edit could be made.
    """

    def __init__(self, reshape: Callable[[str, Callable[[], Reshaping]], bool]) -> None:
        super().__init__()
        self._reshape = reshape
        self._table = one_way("", [0])
        self._key = ""
        self.variables = NameList("Variables")
        self.categories = NameList("Categories")
        self.categories.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.heading = label(role="heading", wrap=False)
        self.heading.setMinimumWidth(1)
        self.square = named(QCheckBox("Rows and columns together"), "Together", "Keep the table square.")
        self.buttons = self._make_buttons()
        layout = column(
            label("Variables", "heading"),
            self.variables,
            self._grid_of("Sum over", "Transpose"),
            self.heading,
            self.categories,
            self._grid_of("Add", "Drop", "Merge", "Up", "Down", "Slice"),
            self.square,
            margin=10,
        )
        self.setLayout(layout)
        for keys, text in (("Delete", "Drop"), ("Alt+Up", "Up"), ("Alt+Down", "Down")):
            shortcut = QShortcut(QKeySequence(keys), self.categories, self.buttons[text].click)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.variables.selectionModel().currentChanged.connect(self._show_categories)
        self.categories.selectionModel().selectionChanged.connect(self._enable)
        self.variables.items.renamed.connect(self._rename_variable)
        self.categories.items.renamed.connect(self._rename)

    def _make_buttons(self) -> dict[str, QPushButton]:
        commands = (
            ("Sum over", self._sum, "Take this variable out, and add up its counts."),
            ("Transpose", self._transpose, "Exchange rows and columns. With more variables, each comes last in turn."),
            ("Add", self._add, "Add a category, with counts of 0."),
            ("Drop", self._drop, "Remove the selected categories, with their counts."),
            ("Merge", self._merge, "Make one category of the selected ones: coarse-graining."),
            ("Up", partial(self._move, -1), f"Move the selected categories up ({key_name('Alt+Up')})."),
            ("Down", partial(self._move, 1), f"Move the selected categories down ({key_name('Alt+Down')})."),
            ("Slice", self._slice, "Keep only the selected categories' counts, and take this variable out."),
        )
        return {text: button(text, action, help) for text, action, help in commands}

    def _grid_of(self, *texts: str) -> QGridLayout:
        grid = QGridLayout()
        for place, text in enumerate(texts):
            self.buttons[text].setMinimumWidth(40)
            grid.addWidget(self.buttons[text], *divmod(place, _BUTTONS_A_ROW))
        return grid

    @property
    def axis(self) -> int:
        """The place of the current variable."""
        return min(max(self.variables.currentIndex().row(), 0), len(self._table.axes) - 1)

    @property
    def _along(self) -> list[int]:
        """The variables that an edit of categories applies to."""
        if edits.is_square(self._table) and self.square.isChecked():
            return [0, 1]
        return [self.axis]

    def show_table(self, key: str, table: Table) -> None:
        """Show the table of the dataset `key`. After an edit of the same dataset, the current variable stays."""
        if table is self._table:
            return
        is_another_dataset = key != self._key
        current = 0 if is_another_dataset else self.axis
        if is_another_dataset or edits.is_square(table) != edits.is_square(self._table):
            # Two questions with the answers yes and no, or numbered rows and columns, are square by accident.
            labels = table.axes[0].labels
            self.square.setChecked(len(labels) > 2 and labels != numbered(len(labels)))
        if is_another_dataset:
            self.categories.clearSelection()
        self._table = table
        self._key = key
        self.square.setVisible(edits.is_square(table))
        with QSignalBlocker(self.variables.selectionModel()):
            self.variables.show_names([axis.name for axis in table.axes])
            self.variables.choose([min(current, len(table.axes) - 1)])
        lines = min(len(table.axes), _MOST_VARIABLES_SHOWN)
        self.variables.setFixedHeight(lines * (self.fontMetrics().height() + 2) + 8)
        self._list_categories()

    def point_at(self, axis: int, places: Sequence[int]) -> None:
        """Select a variable, and some of its categories."""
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
        chosen = len(self.categories.chosen)
        has_other_variables = len(self._table.axes) > 1
        self.buttons["Sum over"].setEnabled(has_other_variables)
        self.buttons["Transpose"].setEnabled(has_other_variables)
        self.buttons["Drop"].setEnabled(0 < chosen < len(self.categories.items.names))
        self.buttons["Merge"].setEnabled(chosen > 1)
        self.buttons["Up"].setEnabled(chosen > 0)
        self.buttons["Down"].setEnabled(chosen > 0)
        self.buttons["Slice"].setEnabled(has_other_variables and chosen > 0)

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
        if order == sorted(order):
            return
        if self._reshape("Reorder", partial(edits.ordering, self._table, self._along, order)):
            self.categories.choose([new for new, old in enumerate(order) if old in chosen])
