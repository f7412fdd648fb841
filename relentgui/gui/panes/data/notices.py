"""What reading a file has to say, each remark with the buttons that answer it."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QPushButton, QWidget

from relentgui.files.reading.import_result import Notice
from relentgui.gui.widgets import Flow, button, column, discard, label, literal, panel, row, shortened

_LONGEST_BUTTON = 34


def notice_line(text: str, buttons: Iterable[QPushButton], *, is_doubt: bool) -> QWidget:
    """A remark with its buttons beside it, or under it if they would leave it little room. A doubt stands out."""
    remark = label(text, "" if is_doubt else "muted", selectable=True)
    buttons = list(buttons)
    layout: QBoxLayout
    if sum(len(each.text()) for each in buttons) <= _LONGEST_BUTTON:
        layout = row(remark, *buttons)
        layout.setStretch(0, 1)
    else:
        answers = Flow(6)
        for each in buttons:
            answers.addWidget(each)
        layout = column(remark, answers)
    return panel(layout, "warning" if is_doubt else "")


class NoticeList(QWidget):
    """Notices, with the doubts first. `chosen` gives the reading choices of the button that was pressed."""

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
        """Show these in place of the others."""
        self.setVisible(bool(notices))
        if self._shown == list(notices):
            return
        for line in self._lines:
            discard(line)
        self._shown = list(notices)
        self._lines = []
        self.buttons = {}
        for notice in sorted(notices, key=lambda notice: not notice.doubt):
            self._add_line(notice)

    def _add_line(self, notice: Notice) -> None:
        buttons = {}
        for text, choices in notice.remedies.items():
            brief = literal(shortened(text, _LONGEST_BUTTON))
            buttons[text] = button(brief, partial(self.chosen.emit, choices), text)
        self.buttons |= buttons
        line = notice_line(notice.text, buttons.values(), is_doubt=notice.doubt)
        self._lines.append(line)
        self._layout.addWidget(line)
