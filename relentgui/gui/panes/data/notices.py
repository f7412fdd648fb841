"""What reading a file has to say, each remark with the buttons that answer it."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from relentgui.files.reading.import_result import Notice
from relentgui.gui.widgets import button, column, discard, label, literal, panel, row


class NoticeList(QWidget):
    """`chosen` gives the reading choices of the button that was pressed."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._layout = column()
        self._layout.setSpacing(3)
        self.setLayout(self._layout)
        self._shown: list[Notice] = []
        self._lines: list[QWidget] = []
        self.buttons: dict[str, QPushButton] = {}

    def show_notices(self, notices: Sequence[Notice]) -> None:
        self.setVisible(bool(notices))
        if self._shown == list(notices):
            return
        for line in self._lines:
            discard(line)
        self._shown, self._lines, self.buttons = list(notices), [], {}
        for notice in sorted(notices, key=lambda notice: not notice.doubt):
            layout = row(label(notice.text, "" if notice.doubt else "muted", selectable=True))
            layout.setStretch(0, 1)
            for text, choices in notice.remedies.items():
                brief = text if len(text) <= 34 else f"{text[:33]}…"
                self.buttons[text] = button(literal(brief), partial(self._choose, choices), text)
                layout.addWidget(self.buttons[text])
            self._lines.append(panel(layout, "warning" if notice.doubt else ""))
            self._layout.addWidget(self._lines[-1])

    def _choose(self, choices: Mapping[str, str]) -> None:
        self.chosen.emit(choices)
