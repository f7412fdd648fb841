"""Typing or pasting counts."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QPlainTextEdit, QWidget

from relentgui.errors import Refusal
from relentgui.files.reading import read_typed
from relentgui.gui.theme import appearance
from relentgui.gui.widgets import column, label, named, row, set_role


class TypingDialog(QDialog):
    entered = Signal(object)

    def __init__(self, parent: QWidget, text: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle("Type or paste counts")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.counts = named(QPlainTextEdit(text, tabChangesFocus=True), "Counts")
        self.counts.setPlaceholderText("12, 5, 3")
        self.name = named(QLineEdit("Typed counts"), "Name")
        self.status = label()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        about = label("A list of counts, one “label count” a line, or a table copied from a spreadsheet.", "muted")
        self.setLayout(column(about, self.counts, self.status, row(label("Name"), self.name), self.buttons, margin=14))
        self.resize(appearance().scaled(480), appearance().scaled(320))
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.accept)
        self.counts.textChanged.connect(self._check)
        self._check()

    def _check(self) -> None:
        text = self.counts.toPlainText()
        try:
            message, role = read_typed(text).summary, "heading"
        except Refusal as refusal:
            message, role = str(refusal), "error" if text.strip() else "muted"
        self.status.setText(message)
        set_role(self.status, role)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(role == "heading")

    def accept(self) -> None:
        if self.buttons.button(QDialogButtonBox.StandardButton.Ok).isEnabled():
            self.entered.emit(read_typed(self.counts.toPlainText(), self.name.text().strip() or "Typed counts"))
            super().accept()
