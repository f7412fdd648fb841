"""What a pane shows in place of a blank: a sentence, and examples that suit it."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from relentgui.files.examples import Example
from relentgui.gui.shell.opener import Opener
from relentgui.gui.widgets import Card, button, column, label, panel, row, scrolling


class Welcome(QWidget):
    def __init__(self, opener: Opener, title: str, text: str, offered: Iterable[Example]) -> None:
        super().__init__()
        self.text = label(text, "figure")
        self.cards: dict[str, Card] = {}
        grid = QGridLayout()
        grid.setSpacing(10)
        for place, example in enumerate(offered):
            card = self.cards[example.title] = Card(example.title, example.about)
            card.clicked.connect(partial(self._open, opener, example))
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
