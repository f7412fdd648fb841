"""The editor of an attribution's documents: one list, in which each has an author, is in question or is left out."""

from contextlib import suppress

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QHeaderView, QSizePolicy, QTreeWidget, QTreeWidgetItem

from relentgui.analyses.texts.authorship import IN_QUESTION, LEFT_OUT, DocumentList, DocumentOptions, Listed
from relentgui.errors import Refusal
from relentgui.gui.forms.editor import MOST_ROWS_SHOWN, Editor
from relentgui.gui.widgets import column, named, tip
from relentgui.gui.widgets.theme import appearance
from relentgui.model.options import AvailableData, Stored

_PARTS = {IN_QUESTION: "In question", LEFT_OUT: "Left out"}


class DocumentsEditor(Editor[DocumentList]):
    """A list of documents, and a box that gives the selected ones a part."""

    beside_label = False

    def build(self) -> None:
        self._documents: list[Listed] = []
        self._authors: dict[str, str] = {}
        self._candidates: list[str] = []
        self.list = QTreeWidget()
        self.list.setHeaderLabels(["Document", "Author"])
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.part = named(QComboBox(), "Author of the selected documents")
        self.part.setEditable(True)
        self.part.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.part.setToolTip(tip("Choose a part for the selected documents, or type an author and press Enter."))
        line = self.part.lineEdit()
        assert line
        line.setPlaceholderText("Select documents to change")
        for widget in (self.list, self.part):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.adopt(self.list)
        self.part.installEventFilter(self)
        self.setLayout(column(self.part, self.list))
        self.list.itemSelectionChanged.connect(self._show_part)
        self.part.activated.connect(lambda place: self._give(self.part.itemData(place)))
        line.returnPressed.connect(self._give_typed)

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        earlier = [each.name for each in self._documents]
        with suppress(Refusal):
            options = DocumentOptions(self.siblings, available)
            self._documents = options.listed()
            self._authors = options.document
            self._candidates = DocumentOptions.candidate.chosen(self.siblings.get("candidate"), available)
        is_new = earlier != [each.name for each in self._documents]
        if is_new:
            with QSignalBlocker(self.list):
                self.list.clear()
                self.list.addTopLevelItems([QTreeWidgetItem([each.name]) for each in self._documents])
        in_question = [item for item, each in self._rows() if each.author == IN_QUESTION]
        for item, each in self._rows():
            item.setText(1, _PARTS.get(each.author, each.author))
            item.setToolTip(0, tip(each.name))
            item.setFont(1, appearance().font(bold=each.author == IN_QUESTION))
        rows = max(1, min(len(self._documents), MOST_ROWS_SHOWN))
        self.list.setFixedHeight(rows * self.list.sizeHintForRow(0) + self.list.header().sizeHint().height() + 6)
        if is_new and in_question:
            self.list.scrollToItem(in_question[0], QAbstractItemView.ScrollHint.PositionAtCenter)
        self._show_part()

    def _rows(self) -> list[tuple[QTreeWidgetItem, Listed]]:
        items = (self.list.topLevelItem(place) for place in range(len(self._documents)))
        return [(item, each) for item, each in zip(items, self._documents, strict=True) if item is not None]

    def _selected(self) -> list[Listed]:
        return [each for item, each in self._rows() if item.isSelected()]

    def _show_part(self) -> None:
        selected = self._selected()
        authors = {each.author for each in self._documents} | {each.name for each in selected if each.row is None}
        parts = {each.author for each in selected}
        with QSignalBlocker(self.part):
            self.part.clear()
            for part in [*_PARTS, *sorted(authors - set(_PARTS))]:
                self.part.addItem(_PARTS.get(part, part), part)
            self.part.setCurrentIndex(self.part.findData(parts.pop()) if len(parts) == 1 else -1)
        self.part.setEnabled(bool(selected))

    def _give_typed(self) -> None:
        typed = self.part.currentText().replace("=", " ").strip()
        if typed and self.part.findText(typed, Qt.MatchFlag.MatchFixedString) < 0:
            self._give(typed)

    def _give(self, author: str) -> None:
        """A document of a dataset that is not yet in use brings that in, with its other documents still left out."""
        selected = self._selected()
        opened = {each.unopened for each in selected} - {""}
        authors = self._authors | {each.name: LEFT_OUT for each in self._documents if each.unopened in opened}
        authors |= {each.name: author for each in selected}
        changes: dict[str, Stored] = {}
        if opened:
            changes["candidate"] = [*self._candidates, *sorted(opened)]
            # Another candidate can change what is proposed for the rest, and the user has seen those as they are.
            authors = {each.name: each.author for each in self._documents if not each.unopened} | authors
        changes[self.option.name] = [f"{name}={part}" for name, part in authors.items()]
        self.edited_together.emit(changes)
