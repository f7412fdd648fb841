"""The window that shows the manual, with no network and no browser."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlock, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from relentgui.files.manual import CONTENTS_PAGE, ManualPlace, manual_folder
from relentgui.gui.widgets import button, column, named, row
from relentgui.gui.widgets.theme import appearance

_MARGIN = 20


class ManualWindow(QDialog):
    """The pages of the manual, with their links followed in place."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = parent.screen().availableSize() * 0.88
        self.resize(min(appearance().scaled(920), room.width()), room.height())
        self.page = named(QTextBrowser(), "Manual")
        self.page.document().setDocumentMargin(_MARGIN)
        self.page.setOpenExternalLinks(True)
        self.page.sourceChanged.connect(self._arrange)
        back = button("Back", self.page.backward)
        back.setEnabled(False)
        self.page.backwardAvailable.connect(back.setEnabled)
        contents = button("Contents", lambda: self.turn_to(ManualPlace(manual_folder() / CONTENTS_PAGE)))
        self.setLayout(column(row(back, contents, None, button("Close", self.close)), self.page, margin=10))

    def turn_to(self, place: ManualPlace) -> None:
        """Show a page, from a heading on."""
        address = QUrl.fromLocalFile(place.page)
        address.setFragment(anchor_of(place.heading))
        self.page.setSource(address)

    def _blocks(self) -> list[QTextBlock]:
        document = self.page.document()
        return [document.findBlockByNumber(number) for number in range(document.blockCount())]

    def _arrange(self, address: QUrl) -> None:
        """Qt's Markdown gives headings no anchors and pictures their full size, so both are seen to here."""
        blocks = self._blocks()
        for block in blocks:
            self._fit_pictures(block)
            _leave_room_above_heading(block)
        for block in blocks:
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == address.fragment():
                top = self.page.document().documentLayout().blockBoundingRect(block).top()
                self.page.verticalScrollBar().setValue(round(top))
                return

    def _fit_pictures(self, block: QTextBlock) -> None:
        cursor = QTextCursor(block)
        cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
        if not cursor.charFormat().isImageFormat():
            return
        style = cursor.charFormat().toImageFormat()
        address = self.page.source().resolved(QUrl(style.name()))
        picture = QImage(address.toLocalFile())
        fitted = picture.size().scaled(self.width() - 5 * _MARGIN, picture.height(), Qt.AspectRatioMode.KeepAspectRatio)
        # The page would shrink it by dropping pixels, which makes its text illegible.
        pixels = round(fitted.width() * self.devicePixelRatioF())
        smooth = picture.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
        self.page.document().addResource(QTextDocument.ResourceType.ImageResource, address, smooth)
        style.setName(address.toString())
        style.setWidth(fitted.width())
        style.setHeight(fitted.height())
        cursor.setCharFormat(style)


def _leave_room_above_heading(block: QTextBlock) -> None:
    style = block.blockFormat()
    if style.headingLevel() > 1:
        style.setTopMargin(_MARGIN)
        QTextCursor(block).setBlockFormat(style)


def anchor_of(heading: str) -> str:
    """What a link calls a heading, by GitHub's rule."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def open_manual(window: QWidget, place: ManualPlace) -> None:
    """Open the manual, or raise the one that is open, at a place."""
    already_open = [manual for manual in window.findChildren(ManualWindow) if manual.isVisible()]
    manual = already_open[0] if already_open else ManualWindow(window)
    manual.show()
    manual.activateWindow()
    manual.turn_to(place)
