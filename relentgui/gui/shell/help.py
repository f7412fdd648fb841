"""The Help menu's windows: the glossary, opened on the term at hand, and the list of keys."""

import html
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QListWidget,
    QMainWindow,
    QMenu,
    QTextBrowser,
    QWidget,
)

from relentgui.gui.export.saving import workspace_of
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.shell.term_at_hand import term_at_hand
from relentgui.gui.widgets import button, column, key_name, label, named, panel, row, scrolling, without_mnemonic
from relentgui.gui.widgets.theme import appearance
from relentgui.model.report import glossary
from relentgui.model.units import text_in

_NO_MATCH = glossary.Term("", "No term matches.")


@dataclass(frozen=True)
class _Shortcut:
    command: str
    keys: str


def _other_shortcuts() -> dict[str, list[_Shortcut]]:
    """Those that are in no menu, under their headings."""
    anywhere = [
        _Shortcut("Next or previous control", f"Tab, {key_name('Shift+Tab')}"),
        _Shortcut("Scroll a result", "Page Down, Page Up"),
    ]
    # macOS has neither underlined letters nor a Menu key.
    if sys.platform != "darwin":
        anywhere.append(_Shortcut("Open a menu", "Alt and its underlined letter"))
        anywhere.append(_Shortcut("Menu of what has the focus", "Menu"))
    return {
        "Anywhere": anywhere,
        "In a plot": [
            _Shortcut("Move a handle", "Arrows"),
            _Shortcut("Move it finely", "Shift and the arrows"),
            _Shortcut("Next handle", "Space"),
        ],
        "In a lesson": [_Shortcut("Next step", "Page Down"), _Shortcut("Previous step", "Page Up")],
        "On the stage": [
            _Shortcut("Full window, and back", "F9"),
            _Shortcut("Pointer", "L"),
            _Shortcut("Pen", "P"),
            _Shortcut("Erase", "E"),
            _Shortcut("All options", "O"),
        ],
        "In a table": [_Shortcut("Edit a cell", "F2"), _Shortcut("Copy the selected cells", key_name("Ctrl+C"))],
    }


class _HelpWindow(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = parent.screen().availableSize() * 0.88
        self.resize(min(appearance().scaled(720), room.width()), min(appearance().scaled(480), room.height()))


@guard_overrides
class GlossaryDialog(_HelpWindow):
    """A list of terms that can be searched, beside the explanation of the chosen one."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Glossary")
        self._document = workspace_of(parent).document
        self.search = named(QLineEdit(placeholderText="Search"), "Search the glossary")
        self.list = named(QListWidget(), "Terms")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.name = label(role="verdict")
        self.labels = label(role="muted")
        self.text = label(role="figure", selectable=True)
        page = panel(column(self.name, self.text, self.labels, None, margin=14), "paper")
        body = row(column(self.search, self.list), scrolling(page, "Explanation"))
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        self.setLayout(column(body, row(None, button("Close", self.close)), margin=10))
        self.search.textChanged.connect(self._filter)
        self.list.currentRowChanged.connect(self._explain)
        self._document.changed.connect(self._explain)
        self._filter()

    def turn_to(self, term: glossary.Term | None) -> None:
        """Clear the search, and choose this term if there is one."""
        self.search.clear()
        self.search.setFocus()
        if term:
            self.list.setCurrentRow(self._matches.index(term))
            self.list.scrollToItem(self.list.currentItem(), QListWidget.ScrollHint.PositionAtCenter)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows go through the list while the search field has the focus."""
        if event.key() == Qt.Key.Key_Down:
            self.list.setCurrentRow(min(self.list.currentRow() + 1, self.list.count() - 1))
        elif event.key() == Qt.Key.Key_Up:
            self.list.setCurrentRow(max(self.list.currentRow() - 1, 0))
        else:
            super().keyPressEvent(event)

    def _filter(self) -> None:
        self._matches = glossary.search(self.search.text())
        self.list.clear()
        self.list.addItems([term.name for term in self._matches])
        self.list.setCurrentRow(0)
        self._explain()

    def _explain(self) -> None:
        place = self.list.currentRow()
        term = self._matches[place] if 0 <= place < len(self._matches) else _NO_MATCH
        self.name.setText(term.name)
        self.text.setText(text_in(term.text, self._document.project.unit))
        self.labels.setText(f"Also shown as: {' · '.join(term.labels)}" if term.labels else "")


class ShortcutsDialog(_HelpWindow):
    """The list of keys. It is read from the menus, so it cannot fall behind them."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window, "Keyboard shortcuts")
        rows = []
        for action in window.menuBar().actions():
            menu = QMenu.menuInAction(action)
            if isinstance(menu, QMenu):
                rows += _table_rows(without_mnemonic(action.text()), list(_shortcuts(menu)))
        for heading, shortcuts in _other_shortcuts().items():
            rows += _table_rows(heading, shortcuts)
        self.page = named(QTextBrowser(), "Keyboard shortcuts")
        self.page.setHtml(f"<table width='100%' cellpadding=3>{''.join(rows)}</table>")
        self.setLayout(column(self.page, row(None, button("Close", self.close)), margin=10))


def open_glossary(window: QWidget, term: glossary.Term | None = None) -> None:
    """Open the glossary, or raise the one that is open, at this term or else the term at hand."""
    term = term or term_at_hand()
    already_open = [dialog for dialog in window.findChildren(GlossaryDialog) if dialog.isVisible()]
    dialog = already_open[0] if already_open else GlossaryDialog(window)
    dialog.show()
    dialog.activateWindow()
    dialog.turn_to(term)


def _shortcuts(menu: QMenu) -> Iterator[_Shortcut]:
    for action in menu.actions():
        submenu = QMenu.menuInAction(action)
        if isinstance(submenu, QMenu):
            yield from _shortcuts(submenu)
        elif action.shortcuts():
            command = action.objectName() or without_mnemonic(action.text()).rstrip("…")
            keys = [key_name(key) for key in action.shortcuts()]
            yield _Shortcut(command, " or ".join(keys))


def _table_rows(heading: str, shortcuts: Sequence[_Shortcut]) -> list[str]:
    if not shortcuts:
        return []
    rows = [f"<tr><td colspan=2><h3>{html.escape(heading)}</h3></td></tr>"]
    for shortcut in shortcuts:
        rows.append(f"<tr><td>{html.escape(shortcut.command)}</td><td><b>{html.escape(shortcut.keys)}</b></td></tr>")
    return rows
