"""What a pane shows in place of a blank: a sentence, and examples that suit it."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from relentgui.files.examples import Example
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.preferences import recent_files
from relentgui.gui.widgets import Card, Flow, button, column, discard, label, literal, panel, row, scrolling

_CARDS_IN_A_ROW = 3
_MOST_RECENT = 5


@guard_overrides
class Welcome(QWidget):
    """The page of a pane that has no data to show: ways to open some, the course, recent files and examples."""

    def __init__(self, opener: Opener, title: str, text: str, offered: Iterable[Example]) -> None:
        super().__init__()
        self._opener = opener
        self._title = title
        self._text = text
        self._offered = list(offered)
        self.cards: dict[str, Card] = {}

    def _build(self) -> None:
        opener = self._opener
        grid = QGridLayout()
        grid.setSpacing(10)
        for place, example in enumerate(self._offered):
            card = Card(example.title, example.about)
            self.cards[example.title] = card
            card.clicked.connect(partial(self._open, opener, example))
            grid.addWidget(card, *divmod(place, _CARDS_IN_A_ROW))
        for place in range(_CARDS_IN_A_ROW):
            grid.setColumnStretch(place, 1)
        ways = row(button("Open a file…", opener.browse), button("Type counts…", opener.type_counts))
        self.course = button("Start the course", opener.course_wanted.emit, "Short lessons, from entropy on.")
        ways.addWidget(self.course)
        ways.addWidget(label("  or drop a file anywhere on this window", "muted"), 1)
        self.recent = panel(column())
        layout = column(label(self._title, "title"), label(self._text, "figure"), ways, self.recent, margin=36)
        layout.addWidget(label("Or start from an example", "heading"))
        layout.addLayout(grid)
        layout.addStretch(1)
        layout.setSpacing(14)
        page = scrolling(panel(layout, "paper"))
        self.setLayout(column(page))
        page.show()

    def showEvent(self, event: QShowEvent) -> None:
        """Most panes are first met with data in them, so the page is built only when it is shown."""
        if self.layout() is None:
            self._build()
        self._list_recent_files()

    def _list_recent_files(self) -> None:
        """They are listed afresh each time, since they change while the page is hidden."""
        layout = self.recent.layout()
        assert layout is not None
        for old in self.recent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            discard(old)
        paths = recent_files()[:_MOST_RECENT]
        links = Flow(6)
        for path in paths:
            links.addWidget(button(literal(path.name[:40]), partial(self._opener.open_paths, [path]), str(path)))
        layout.addWidget(label("Recent work", "heading"))
        layout.addWidget(panel(links))
        self.recent.setVisible(bool(paths))

    @staticmethod
    def _open(opener: Opener, example: Example, checked: bool = False) -> None:
        opener.open_example(example)
