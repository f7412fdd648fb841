"""What a pane shows in place of a blank: a sentence, and examples that suit it."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from relentgui.files.examples import Example
from relentgui.gui.opener import Opener
from relentgui.gui.widgets import button, column, label, panel, row, scrolling


class Welcome(QWidget):
    def __init__(self, opener: Opener, title: str, text: str, offered: Iterable[Example]) -> None:
        super().__init__()
        self.text = label(text, "figure")
        self.cards = {example.title: _Card(example) for example in offered}
        grid = QGridLayout()
        grid.setSpacing(10)
        for place, card in enumerate(self.cards.values()):
            card.clicked.connect(partial(self._open, opener, card.example))
            grid.addWidget(card, *divmod(place, 3))
        for place in range(3):
            grid.setColumnStretch(place, 1)
        ways = row(button("Open a file…", opener.browse), button("Type counts…", opener.type_counts))
        ways.addWidget(label("  or drop a file anywhere on this window", "muted"), 1)
        layout = column(label(title, "title"), self.text, ways, label("Or start from an example", "heading"), margin=36)
        layout.insertSpacing(3, 14)
        layout.addLayout(grid)
        layout.addStretch(1)
        layout.setSpacing(14)
        self.setLayout(column(scrolling(panel(layout, "paper"))))

    @staticmethod
    def _open(opener: Opener, example: Example, checked: bool = False) -> None:
        opener.open_example(example)


class _Card(QPushButton):
    def __init__(self, example: Example) -> None:
        super().__init__()
        self.setAccessibleName(example.title)
        self.setAccessibleDescription(example.about)
        self.example = example
        self.setProperty("role", "card")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._layout = column(label(example.title, "heading"), label(example.about, "muted"), None, margin=12)
        self.setLayout(self._layout)

    def sizeHint(self) -> QSize:
        return self._layout.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._layout.minimumSize()
