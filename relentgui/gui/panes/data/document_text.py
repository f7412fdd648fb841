"""The text of one document, a page at a time, so that a whole novel shows at once."""

from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from relentgui.gui.widgets import button, column, label, named, row
from relentgui.model.data.corpus import Document

_PAGE = 20_000
"""In characters."""
_LONGEST_WORD = 100


class DocumentText(QWidget):
    """A document in its original spelling."""

    def __init__(self) -> None:
        super().__init__()
        self._document = Document("", "")
        self._page = 0
        self.name = label(wrap=False)
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.place = label(role="muted", wrap=False)
        self.earlier = button("Previous", partial(self._turn, -1), "Show the page before this one.")
        self.later = button("Next", partial(self._turn, 1), "Show the page after this one.")
        self.page = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "The text of the chosen document")
        head = row(self.name, self.place, self.earlier, self.later)
        head.setStretch(0, 1)
        self.setLayout(column(head, self.page, margin=6))

    def show_document(self, name: str, document: Document) -> None:
        """Show a document from its start, unless it is on show already."""
        self.name.setText(name)
        if document is not self._document:
            self._document = document
            self._page = 0
            self._show_page()

    def _turn(self, pages: int) -> None:
        self._page += pages
        self._show_page()

    def _show_page(self) -> None:
        text = self._document.text
        last = (len(text) - 1) // _PAGE
        self.page.setPlainText(text[self._start_of(self._page) : self._start_of(self._page + 1)])
        self.place.setText(f"Page {self._page + 1:,} of {last + 1:,}")
        self.earlier.setEnabled(self._page > 0)
        self.later.setEnabled(self._page < last)
        for control in (self.place, self.earlier, self.later):
            control.setVisible(last > 0)

    def _start_of(self, page: int) -> int:
        """A page starts between two words."""
        start = page * _PAGE
        if not 0 < start < len(self._document.text):
            return start
        return self._document.text.rfind(" ", start - _LONGEST_WORD, start) + 1 or start
