"""The dialog that crosses variables into one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from relentgui.gui.panes.data.cases.recipe_dialog import RecipeDialog
from relentgui.gui.widgets import column, label, named
from relentgui.model.data.cases import Cases
from relentgui.model.data.derivations import Combination, sources_of
from relentgui.model.data.variable_summaries import has_listed_categories
from relentgui.model.data.variables import Variable


class CombiningDialog(RecipeDialog):
    """The categorical variables, to tick. The first that is ticked varies slowest."""

    def __init__(self, parent: QWidget, cases: Cases, source: str, existing: Variable | None = None) -> None:
        super().__init__(parent, "Combine variables", cases, existing)
        if existing and existing.derivation:
            self._ticked = list(sources_of(existing.derivation))
        else:
            self._ticked = [source] if has_listed_categories(cases.variable(source)) else []
        self.sources = named(QListWidget(), "Variables to combine")
        for variable in cases.variables:
            if variable is existing:
                break
            is_ticked = variable.name in self._ticked
            if is_ticked or has_listed_categories(variable):
                item = QListWidgetItem(variable.name, self.sources)
                item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        hint = label("Each combination that occurs becomes a category. To combine a number, bin it first.", "muted")
        self.lay_out(column(self.sources, hint))
        self.sources.itemChanged.connect(self._tick)
        self.sources.setFocus()

    def proposed_name(self) -> str:
        """The names of the ticked variables."""
        return " × ".join(self._ticked) if len(self._ticked) > 1 else "combined"

    def derivation(self) -> Combination:
        """The combination of the ticked variables."""
        return Combination(tuple(self._ticked))

    def _tick(self, item: QListWidgetItem) -> None:
        self._ticked = [name for name in self._ticked if name != item.text()]
        if item.checkState() == Qt.CheckState.Checked:
            self._ticked.append(item.text())
        self.update_preview()
