"""What a pane shows in place of a blank: a sentence, and examples that suit it."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from relentgui.files.examples import Example
from relentgui.gui.shell.opener import Opener
from relentgui.gui.widgets import Card, button, column, label, panel, row, scrolling

_CARDS_IN_A_ROW = 3


class Welcome(QWidget):
    """The page of a pane that has no data to show: ways to open some, and a card for each example."""

    def __init__(self, opener: Opener, title: str, text: str, offered: Iterable[Example]) -> None:
        super().__init__()
        self.text = label(text, "figure")
        self.cards: dict[str, Card] = {}
        grid = QGridLayout()
        grid.setSpacing(10)
        for place, example in enumerate(offered):
            card = Card(example.title, example.about)
            self.cards[example.title] = card
            card.clicked.connect(partial(self._open, opener, example))
            grid.addWidget(card, *divmod(place, _CARDS_IN_A_ROW))
        for place in range(_CARDS_IN_A_ROW):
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
