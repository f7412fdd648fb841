"""Buttons and menu actions."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLabel, QMenu, QPushButton

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets.keys import key_sequence
from relentgui.gui.widgets.labels import label, tip
from relentgui.gui.widgets.layouts import column


def button(text: str, pressed: Callable[[], object], help: str = "") -> QPushButton:
    """A push button that calls `pressed` with no arguments, and never takes a dialog's Enter."""
    widget = QPushButton(text)
    widget.setToolTip(tip(help))
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: pressed())
    return widget


def add_action(menu: QMenu, text: str, chosen: Callable[[], object], shortcut: str = "") -> QAction:
    """Add to a menu an action that calls `chosen` with no arguments."""
    action = menu.addAction(text)
    action.setShortcut(key_sequence(shortcut))
    action.triggered.connect(lambda: chosen())
    return action


def claims_undo(event: QEvent) -> bool:
    """Whether a field is about to take Undo or Redo for itself. Filtering the event out leaves them to the window."""
    if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
        return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
    return False


@guard_overrides
class Card(QPushButton):
    """A button whose text wraps. With a `detail` line, its title is a heading. A label may be given as the title."""

    def __init__(self, title: str | QLabel, detail: str = "") -> None:
        super().__init__()
        if isinstance(title, str):
            title = label(title, "heading" if detail else "")
        self.setAccessibleName(title.text())
        self.setAccessibleDescription(detail)
        self.setObjectName("card")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if detail:
            self._layout = column(title, label(detail, "muted"), None, margin=12)
        else:
            self._layout = column(title, None, margin=8)
        self.setLayout(self._layout)

    def sizeHint(self) -> QSize:
        return self._layout.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._layout.minimumSize()
