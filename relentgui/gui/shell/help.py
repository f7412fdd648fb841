"""The Help menu's windows: the glossary, opened on the term at hand, and the list of keys."""

import html
from collections.abc import Iterator

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QHeaderView,
    QLabel,
    QLineEdit,
    QListWidget,
    QMainWindow,
    QMenu,
    QTabBar,
    QTextBrowser,
    QWidget,
)

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.shell.focus import has_ring, lineage
from relentgui.gui.widgets import button, column, label, named, panel, row, scrolling
from relentgui.gui.widgets.theme import appearance
from relentgui.model.report import glossary

_OTHER_KEYS = {
    "Anywhere": [
        ("Next or previous control", "Tab, Shift+Tab"),
        ("Open a menu", "Alt and its underlined letter"),
        ("Menu of what has the focus", "Menu"),
        ("Scroll a result", "Page Down, Page Up"),
    ],
    "In a plot": [
        ("Move a handle", "Arrows"),
        ("Move it finely", "Shift+Arrows"),
        ("Next handle", "Space"),
    ],
    "In a lesson": [("Next step", "Page Down"), ("Previous step", "Page Up")],
    "In a table": [("Edit a cell", "F2"), ("Copy the selected cells", "Ctrl+C")],
}


class _HelpWindow(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = parent.screen().availableSize() * 0.88
        self.resize(min(appearance().scaled(720), room.width()), min(appearance().scaled(480), room.height()))


@guard_overrides
class Glossary(_HelpWindow):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Glossary")
        self.search = named(QLineEdit(placeholderText="Search"), "Search the glossary")
        self.list = named(QListWidget(), "Terms")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.name, self.labels = label(role="verdict"), label(role="muted")
        self.text = label(role="figure", selectable=True)
        page = panel(column(self.name, self.text, self.labels, None, margin=14), "paper")
        body = row(column(self.search, self.list), scrolling(page, "Explanation"))
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        self.setLayout(column(body, row(None, button("Close", self.close)), margin=10))
        self.search.textChanged.connect(self._filter)
        self.list.currentRowChanged.connect(self._explain)
        self._filter()

    def turn_to(self, term: glossary.Term | None) -> None:
        self.search.clear()
        self.search.setFocus()
        if term:
            self.list.setCurrentRow(self._found.index(term))
            self.list.scrollToItem(self.list.currentItem(), QListWidget.ScrollHint.PositionAtCenter)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows go through the list while the search field has the focus."""
        if step := {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}.get(Qt.Key(event.key())):
            self.list.setCurrentRow(max(0, min(self.list.currentRow() + step, self.list.count() - 1)))
        else:
            super().keyPressEvent(event)

    def _filter(self) -> None:
        self._found = glossary.search(self.search.text())
        self.list.clear()
        self.list.addItems([term.name for term in self._found])
        self.list.setCurrentRow(0)
        self._explain()

    def _explain(self) -> None:
        place = self.list.currentRow()
        term = self._found[place] if 0 <= place < len(self._found) else glossary.Term("", "No term matches.")
        self.name.setText(term.name)
        self.text.setText(term.text)
        self.labels.setText(f"Also shown as: {' · '.join(term.labels)}" if term.labels else "")


class Keys(_HelpWindow):
    """Read from the menus, so it cannot fall behind them."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window, "Keyboard shortcuts")
        menus = {_plain(action.text()): action.menu() for action in window.menuBar().actions()}
        groups = {title: list(_shortcuts(menu)) for title, menu in menus.items() if isinstance(menu, QMenu)}
        lines = []
        for title, keys in (groups | _OTHER_KEYS).items():
            lines += [f"<tr><td colspan=2><h3>{html.escape(title)}</h3></td></tr>"] if keys else []
            lines += [f"<tr><td>{html.escape(does)}</td><td><b>{html.escape(key)}</b></td></tr>" for does, key in keys]
        self.page = named(QTextBrowser(), "Keyboard shortcuts")
        self.page.setHtml(f"<table width='100%' cellpadding=3>{''.join(lines)}</table>")
        self.setLayout(column(self.page, row(None, button("Close", self.close)), margin=10))


def open_glossary(window: QWidget) -> None:
    term = term_at_hand()
    dialog = next((old for old in window.findChildren(Glossary) if old.isVisible()), None) or Glossary(window)
    dialog.show()
    dialog.activateWindow()
    dialog.turn_to(term)


def term_at_hand() -> glossary.Term | None:
    """The term under the pointer, or else that in focus. The focus comes first if the keyboard put it there."""
    pointer, focus = QCursor.pos(), QApplication.focusWidget()
    pointed, focused = list(_names(QApplication.widgetAt(pointer), pointer)), list(_names(focus, None))
    names = focused + pointed if focus and has_ring(focus) else pointed + focused
    return next(filter(None, map(glossary.look_up, names)), None)


def _names(widget: QWidget | None, pointer: QPoint | None) -> Iterator[str]:
    """What a widget, and the few around it, are called."""
    for outer in list(lineage(widget))[:3]:
        if isinstance(outer, QHeaderView) and pointer:
            section = outer.logicalIndexAt(outer.viewport().mapFromGlobal(pointer))
            yield str(outer.model().headerData(section, outer.orientation())) if section >= 0 else ""
        elif isinstance(outer, QAbstractItemView):
            index = outer.indexAt(outer.viewport().mapFromGlobal(pointer)) if pointer else outer.currentIndex()
            if index.isValid():
                yield str(outer.model().headerData(index.column(), Qt.Orientation.Horizontal))
                yield str(index.data())
        elif isinstance(outer, QTabBar):
            yield outer.tabText(outer.tabAt(outer.mapFromGlobal(pointer)) if pointer else outer.currentIndex())
        elif isinstance(outer, QLabel | QAbstractButton):
            yield _plain(outer.text())
        elif isinstance(outer, QComboBox):
            yield outer.currentText()
        yield outer.accessibleName()
        # A figure stands in a cell with its name.
        if len(inside := outer.findChildren(QWidget)) == 2 and isinstance(inside[0], QLabel):
            yield inside[0].text()


def _shortcuts(menu: QMenu) -> Iterator[tuple[str, str]]:
    for action in menu.actions():
        if isinstance(inner := action.menu(), QMenu):
            yield from _shortcuts(inner)
        elif keys := [key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts()]:
            yield action.objectName() or _plain(action.text()).rstrip("…"), " or ".join(keys)


def _plain(text: str) -> str:
    return "&".join(part.replace("&", "") for part in text.split("&&"))
