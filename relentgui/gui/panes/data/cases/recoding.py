"""The dialog that gives the values of a variable new ones, and so merges them."""

from collections.abc import Collection

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from relentgui.gui.panes.data.cases.recipe_dialog import RecipeDialog
from relentgui.gui.widgets import button, column, label, named, row
from relentgui.model.data.cases import Cases
from relentgui.model.data.derivations import Recoding
from relentgui.model.data.variables import Variable

_OLD = 0
_NEW = 1
_MOST_JOINED_LABELS = 4


class RecodingDialog(RecipeDialog):
    """A row for each old value, with a new one to type beside it."""

    def __init__(self, parent: QWidget, cases: Cases, source: str, existing: Variable | None = None) -> None:
        super().__init__(parent, f"Recode {source}", cases, existing)
        self._source = source
        categories = cases.variable(source).categories()
        self._keys = categories.keys
        self._labels = categories.labels
        self.table = named(QTableWidget(len(self._keys), 2), "Old and new values")
        self.table.setHorizontalHeaderLabels(["Old value", "New value"])
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.table.setTabKeyNavigation(False)
        self.table.setWordWrap(False)
        recipe = existing.derivation if existing else None
        new_values = recipe.new_values if isinstance(recipe, Recoding) else {}
        for place, (key, text) in enumerate(zip(self._keys, self._labels, strict=True)):
            old = QTableWidgetItem(text)
            old.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            self.table.setItem(place, _OLD, old)
            self.table.setItem(place, _NEW, QTableWidgetItem(new_values.get(key, text)))
        self.merge_button = button("Merge the selected", self._merge_selected)
        self.merge_button.setEnabled(False)
        hint = label("Values with one new name merge. A blank is missing.", "muted")
        self.lay_out(column(self.table, hint, row(self.merge_button, None)))
        self.table.itemChanged.connect(self.update_preview)
        self.table.itemSelectionChanged.connect(self._enable)
        self.table.setCurrentCell(0, _NEW)
        self.table.setFocus()

    def proposed_name(self) -> str:
        """The source's name, as recoded."""
        return f"{self._source} recoded"

    def derivation(self) -> Recoding:
        """The values that have been changed. The others follow their labels in the source."""
        new_values = {}
        for place, key in enumerate(self._keys):
            text = self._new_item(place).text().strip()
            if text != self._labels[place]:
                new_values[key] = text
        return Recoding(self._source, new_values)

    def merge(self, keys: Collection[str]) -> None:
        """Give the values with these keys one new name, made of theirs."""
        places = [place for place, key in enumerate(self._keys) if key in keys]
        names = list(dict.fromkeys(self._new_item(place).text() or self._labels[place] for place in places))
        merged = " + ".join(names) if len(names) <= _MOST_JOINED_LABELS else f"{names[0]} + … + {names[-1]}"
        with QSignalBlocker(self.table):
            for place in places:
                self._new_item(place).setText(merged)
        self.update_preview()

    def _new_item(self, place: int) -> QTableWidgetItem:
        item = self.table.item(place, _NEW)
        assert item
        return item

    def _selected_keys(self) -> set[str]:
        return {self._keys[index.row()] for index in self.table.selectedIndexes()}

    def _merge_selected(self) -> None:
        self.merge(self._selected_keys())

    def _enable(self) -> None:
        self.merge_button.setEnabled(len(self._selected_keys()) > 1)
