"""The buttons of a scene that takes keys, such as one for each face of a die."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QPushButton, QTableView, QWidget

from relentgui.gui.widgets import Flow, button, discard, literal
from relentgui.scenes.scene import Action


class ActionBar(QWidget):
    """A button for each action, whose key works wherever the focus is, outside a field. `chosen` gives the action."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._actions: Sequence[Action] = ()
        self.buttons: list[QPushButton] = []
        self._shortcuts: list[QShortcut] = []
        self._flow = Flow(6)
        self.setLayout(self._flow)
        self.hide()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._yield_keys)

    def show_actions(self, actions: Sequence[Action]) -> None:
        """Offer these actions. The buttons are made anew only if their labels change, so one keeps the focus."""
        is_same = [each.label for each in actions] == [each.label for each in self._actions]
        self._actions = actions
        if is_same:
            return
        while self.buttons:
            discard(self.buttons.pop())
        self._shortcuts = []
        for place, action in enumerate(actions):
            pressed = partial(self._choose, place)
            self.buttons.append(button(literal(action.label), pressed, f"Key: {action.key}"))
            self._flow.addWidget(self.buttons[-1])
            shortcut = QShortcut(QKeySequence(action.key), self.buttons[-1], pressed)
            shortcut.setAutoRepeat(False)
            self._shortcuts.append(shortcut)
        self.setVisible(bool(actions))
        self._yield_keys()

    def _choose(self, place: int) -> None:
        self.chosen.emit(self._actions[place])

    def _yield_keys(self) -> None:
        """A text field claims its keys from shortcuts by itself, but a grid in which typing starts an edit does not."""
        for shortcut in self._shortcuts:
            shortcut.setEnabled(not isinstance(QApplication.focusWidget(), QTableView))
