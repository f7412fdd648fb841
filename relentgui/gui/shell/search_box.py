"""The one search box, which finds analyses, scenes, examples, lessons and terms."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from relentgui.files.search import SearchEntry, search
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import SideItem, SideList, column, label, named
from relentgui.gui.widgets.theme import appearance
from relentgui.model.analysis import Analysis
from relentgui.model.data.datasets import Dataset


@guard_overrides
class SearchBox(QDialog):
    """A field above what it finds. `chosen` gives the target of the entry that is clicked or entered."""

    chosen = Signal(object)

    def __init__(self, parent: QWidget, dataset: Dataset | None) -> None:
        super().__init__(parent)
        self._dataset = dataset
        self._matches: list[SearchEntry] = []
        self.setWindowTitle("Search")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = parent.size() * 0.85
        self.resize(min(appearance().scaled(640), room.width()), min(appearance().scaled(460), room.height()))
        self.field = named(QLineEdit(placeholderText="Chi-square, crosstab, KL divergence, Mendel…"), "Search")
        self.list = SideList("Matches")
        self._nothing = label("No analysis, scene, example, lesson or term matches.", "muted")
        self.setLayout(column(self.field, self._nothing, self.list, margin=10))
        self.field.textChanged.connect(self._search)
        self.field.returnPressed.connect(self._choose)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self._search()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows go through the list while the field has the focus."""
        if event.key() == Qt.Key.Key_Down:
            self.list.step(1)
        elif event.key() == Qt.Key.Key_Up:
            self.list.step(-1)
        else:
            super().keyPressEvent(event)

    def _search(self) -> None:
        self._matches = search(self.field.text(), self._dataset)
        items = [SideItem(str(place), entry.title, self._detail(entry)) for place, entry in enumerate(self._matches)]
        self.list.show_items(items, "0")
        self._nothing.setVisible(not items)

    def _detail(self, entry: SearchEntry) -> str:
        target = entry.target
        if isinstance(target, Analysis) and not target.runs_alone:
            unmet = target.unmet_requirement(self._dataset)
            if unmet:
                return f"{entry.kind} · Needs {unmet}. {entry.about}"
        return f"{entry.kind} · {entry.about}"

    def _choose(self) -> None:
        if self._matches and self.isVisible():
            target = self._matches[self.list.currentRow()].target
            self.accept()
            self.chosen.emit(target)
