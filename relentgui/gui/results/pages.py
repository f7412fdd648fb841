"""The pages of a result, of which one is on show under its sentence and figures, and the buttons that turn them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QToolButton, QWidget

from relentgui.gui.widgets import Flow, discard, literal
from relentgui.model.report.blocks import Block, Grid, Note
from relentgui.model.report.shape import Shape

PICTURE = "picture"
TABLES = "tables"
MORE_PICTURES = "more-pictures"
DETAILS = "details"


@dataclass(frozen=True)
class Page:
    """Blocks that are shown together. `key` names the same page in the next result of the analysis."""

    key: str
    title: str
    blocks: tuple[Block, ...]


def pages_of(shape: Shape) -> list[Page]:
    """The pages that have something to show, with the picture first."""
    has_one_table = sum(isinstance(block, Grid) for block in shape.tables) == 1
    pages = [
        Page(PICTURE, "Picture", (shape.picture,) if shape.picture else ()),
        Page(TABLES, "Table" if has_one_table else "Tables", _notes_last(shape.tables)),
        Page(MORE_PICTURES, "More pictures", _notes_last(shape.more_pictures)),
        Page(DETAILS, "Details", shape.details),
    ]
    pages += [Page(f"section-{place}", section.title, section.blocks) for place, section in enumerate(shape.sections)]
    return [page for page in pages if page.blocks]


def _notes_last(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """A note among tables would part their tabs, and one among plots their rows."""
    return tuple(sorted(blocks, key=lambda block: isinstance(block, Note)))


class PageButtons(QWidget):
    """A button for each page, wrapped into lines. `chosen` gives the key of the one that the user pressed."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[QToolButton] = []
        self._keys: list[str] = []
        self._flow = Flow(6, 6)
        self.setLayout(self._flow)
        self.setAccessibleName("Parts of the result")

    def show_pages(self, pages: Sequence[Page], current: Page) -> None:
        """Offer these pages, with the `current` one pressed."""
        self._keys = [page.key for page in pages]
        while len(self.buttons) > len(pages):
            discard(self.buttons.pop())
        while len(self.buttons) < len(pages):
            self._add_button()
        for button, page in zip(self.buttons, pages, strict=True):
            button.setText(literal(page.title))
            # They are in no exclusive group, where Tab would reach only the one that is pressed.
            button.setChecked(page is current)

    def _add_button(self) -> None:
        button = QToolButton()
        button.setCheckable(True)
        button.setObjectName("page")
        button.clicked.connect(partial(self._choose, len(self.buttons)))
        self._flow.addWidget(button)
        self.buttons.append(button)

    def _choose(self, place: int, *_: object) -> None:
        self.chosen.emit(self._keys[place])
