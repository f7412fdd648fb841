"""Typing or pasting counts."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontDatabase, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QPlainTextEdit, QWidget

from relentgui.files.reading.typed import interpret_typed
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import button, column, key_name, label, named, row, set_role
from relentgui.gui.widgets.theme import appearance

_DEFAULT_NAME = "Typed counts"


@guard_overrides
class TypingDialog(QDialog):
    """A dialog that reads counts as they are typed.

    `entered` gives a table. `previewed` gives the text and a name, for the import preview to go on with.
    """

    entered = Signal(object)
    previewed = Signal(str, str)

    def __init__(self, parent: QWidget, text: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle("Type or paste counts")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.counts = named(QPlainTextEdit(tabChangesFocus=True), "Counts")
        fixed_font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        fixed_font.setPointSizeF(appearance().font().pointSizeF())
        self.counts.setFont(fixed_font)
        self.counts.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.counts.setPlainText(text)
        self.counts.setPlaceholderText("12, 5, 3")
        self.name = named(QLineEdit(_DEFAULT_NAME), "Name")
        self.status = label()
        self.notices = label(role="muted")
        self.more = button("Import options…", self._preview, "Change how it is read, or read it as a text or a series.")
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self._ok = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        about = label(
            "A list of counts, one “label count” a line, or a table copied from a spreadsheet. "
            f"{key_name('Ctrl+Return')} ends.",
            "muted",
        )
        name_row = row(label("Name"), self.name)
        button_row = row(self.more, None, self.buttons)
        self.setLayout(column(about, self.counts, self.status, self.notices, name_row, button_row, margin=14))
        self.resize(appearance().scaled(480), appearance().scaled(340))
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.accept)
        self.counts.textChanged.connect(self._check)
        self._check()

    def _check(self) -> None:
        text = self.counts.toPlainText()
        result = interpret_typed(text, _DEFAULT_NAME)
        if result.dataset:
            self.status.setText(result.dataset.summary)
            set_role(self.status, "heading")
        else:
            self.status.setText(str(result.refusal))
            set_role(self.status, "error" if text.strip() else "muted")
        self.notices.setText("\n".join(notice.text for notice in result.notices))
        self.notices.setVisible(bool(result.notices))
        self._ok.setEnabled(result.dataset is not None)
        self.more.setEnabled(bool(text.strip()))

    def _preview(self) -> None:
        text = self.counts.toPlainText()
        name = self.name.text().strip()
        self.reject()
        self.previewed.emit(text, "Pasted" if name == _DEFAULT_NAME else name)

    def accept(self) -> None:
        if self._ok.isEnabled():
            name = self.name.text().strip() or _DEFAULT_NAME
            self.entered.emit(interpret_typed(self.counts.toPlainText(), name).dataset)
            super().accept()
