"""Widgets that choose among many things, with a search: one from a drop-down list, or several by ticking."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QListWidget, QListWidgetItem, QSizePolicy, QWidget

from relentgui.gui.forms.editor import MOST_ROWS_SHOWN, check_state, fit_list
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import KEY, button, column, named, panel, row, tip
from relentgui.gui.widgets.theme import appearance

_MOST_WITHOUT_SEARCH = 6


@guard_overrides
class RoomyBox(QComboBox):
    """A drop-down list that is as wide as its texts, however narrow the box."""

    def showPopup(self) -> None:
        self._widen_lists()
        super().showPopup()

    def _widen_lists(self) -> None:
        """Qt builds a list when it is first asked for, so this waits until one is about to open."""
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 600))


@guard_overrides
class SearchBox(RoomyBox):
    """A drop-down list in which typing finds the entries that contain the text."""

    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._offered: list[tuple[str, str]] = []
        self._current = ""
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(90)
        self.setMaxVisibleItems(16)
        line = self.lineEdit()
        completer = self.completer()
        assert line
        assert completer
        self.line = line
        self._completer = completer
        line.setPlaceholderText("Type to search")
        completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.activated.connect(self._activate)
        line.returnPressed.connect(self._take_first_match)
        line.textEdited.connect(self._widen_lists)
        line.installEventFilter(self)

    def offer(self, offered: Mapping[str, str], current: str) -> None:
        """Show these texts by key. A search that is being typed is left alone."""
        is_new = self._offered != list(offered.items())
        if is_new:
            self._offered = list(offered.items())
            with QSignalBlocker(self):
                self.clear()
                for key, text in self._offered:
                    self.addItem(text, key)
        if is_new or current != self._current:
            self._current = current
            self._show_current()

    def _widen_lists(self) -> None:
        super()._widen_lists()
        if popup := self._completer.popup():
            popup.setMinimumWidth(self.view().minimumWidth())
            if not popup.objectName():
                # It has no parent from which to take its look.
                popup.setObjectName("matches")
                appearance().dress(popup)

    def _show_current(self) -> None:
        place = self.findData(self._current)
        with QSignalBlocker(self):
            self.setCurrentIndex(place)
            self.setEditText(self.itemText(place))
        self.line.setCursorPosition(0)
        self.setToolTip(tip(self.itemText(place)))
        if self.hasFocus():
            self._select_all()

    def _select_all(self) -> None:
        """Backwards, so that the start of a long text stays in sight."""
        length = len(self.line.text())
        self.line.setSelection(length, -length)

    def _activate(self, place: int) -> None:
        key = self.itemData(place)
        if key != self._current:
            self.picked.emit(key)
        self._show_current()

    def _take_first_match(self) -> None:
        text = self.line.text()
        place = self.findText(text, Qt.MatchFlag.MatchFixedString)
        if place < 0 and text:
            place = self.findText(text, Qt.MatchFlag.MatchContains)
        if place < 0:
            self._show_current()
        else:
            self._activate(place)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        # A hidden box also loses the focus as it is deleted, when its parts are already gone.
        if self.isVisible() and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._show_current()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # After a click, what is typed replaces the name on show.
        is_click = event.type() == QEvent.Type.MouseButtonRelease
        if is_click and self.line.text() == self.itemText(self.currentIndex()):
            QTimer.singleShot(0, self, self._select_all)
        return False


class TickBox(QWidget):
    """A list of things to tick. A long one has a search, and buttons that tick all that it finds, or none."""

    ticked = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._offered: list[tuple[str, str]] = []
        self.search = named(QLineEdit(placeholderText="Search", clearButtonEnabled=True), f"Search: {name}")
        self.all = button("All", self._tick_found, "Tick everything that the search finds.")
        self.none = button("None", lambda: self.ticked.emit([]), "Take away every tick.")
        for each in (self.all, self.none):
            each.setFixedWidth(each.fontMetrics().horizontalAdvance(each.text()) + 20)
        self.list = named(QListWidget(), name)
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._tools = panel(row(self.search, self.all, self.none))
        layout = column(self._tools, self.list)
        layout.setSpacing(3)
        self.setLayout(layout)
        self.search.textChanged.connect(self._find)
        self.list.itemChanged.connect(self._tick)

    def offer(self, offered: Mapping[str, str], ticked: Collection[str]) -> None:
        """Show these texts by key, with some of them ticked."""
        is_new = self._offered != list(offered.items())
        wanted = set(ticked)
        with QSignalBlocker(self.list):
            if is_new:
                self._offered = list(offered.items())
                self.search.clear()
                self.list.clear()
                for key, text in self._offered:
                    item = QListWidgetItem(text, self.list)
                    item.setData(KEY, key)
                    item.setToolTip(tip(text))
            for item in self._items():
                item.setCheckState(check_state(ticked=item.data(KEY) in wanted))
        self._tools.setVisible(len(offered) > _MOST_WITHOUT_SEARCH)
        fit_list(self.list, rows=max(1, min(len(offered), MOST_ROWS_SHOWN)))
        if is_new and (first := next(filter(_is_ticked, self._items()), None)):
            self.list.scrollToItem(first, QListWidget.ScrollHint.PositionAtTop)

    def _items(self) -> "list[QListWidgetItem]":
        return [self.list.item(place) for place in range(self.list.count())]

    def _find(self, text: str) -> None:
        for item in self._items():
            item.setHidden(text.casefold() not in item.text().casefold())

    def _tick(self) -> None:
        self.ticked.emit([item.data(KEY) for item in self._items() if _is_ticked(item)])

    def _tick_found(self) -> None:
        self.ticked.emit([item.data(KEY) for item in self._items() if _is_ticked(item) or not item.isHidden()])


def _is_ticked(item: QListWidgetItem) -> bool:
    return item.checkState() == Qt.CheckState.Checked
