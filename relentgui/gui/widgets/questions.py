"""Questions that the user must answer before something is lost."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QMessageBox, QWidget


@dataclass(frozen=True)
class Answer:
    """One button of a question, and what it does. A safe answer loses nothing."""

    text: str
    action: Callable[[], object]
    _: KW_ONLY
    is_safe: bool = False


def do_nothing() -> None:
    """The default of a callback."""


def ask(
    parent: QWidget,
    question: str,
    detail: str,
    answers: Sequence[Answer],
    cancelled: Callable[[], object] = do_nothing,
) -> None:
    """Put a question, and act on the answer later. Enter gives the safe answer or, with none, Cancel."""
    dialog = QMessageBox(QMessageBox.Icon.Warning, "relentgui", "", QMessageBox.StandardButton.Cancel, parent)
    dialog.setTextFormat(Qt.TextFormat.PlainText)
    dialog.setText(f"{question}\n\n{detail}")
    dialog.setDefaultButton(QMessageBox.StandardButton.Cancel)
    actions: dict[QAbstractButton, Callable[[], object]] = {}
    for answer in answers:
        role = QMessageBox.ButtonRole.AcceptRole if answer.is_safe else QMessageBox.ButtonRole.DestructiveRole
        button = dialog.addButton(answer.text, role)
        actions[button] = answer.action
        if answer.is_safe:
            dialog.setDefaultButton(button)

    def finished() -> None:
        action = actions.get(dialog.clickedButton(), cancelled)
        dialog.deleteLater()
        action()

    dialog.finished.connect(finished)
    dialog.open()
