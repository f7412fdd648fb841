"""The list of pins, which are put in order by dragging."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDrag, QDropEvent

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import SideList


@guard_overrides
class PinList(SideList):
    """The list of pins. A drop moves nothing here: `dropped` gives the new place, and the list follows the document."""

    dropped = Signal(int)

    def __init__(self) -> None:
        super().__init__("Pinned results")
        self.setDragDropMode(SideList.DragDropMode.InternalMove)

    def startDrag(self, actions: Qt.DropAction) -> None:
        drag = QDrag(self)
        drag.setMimeData(self.model().mimeData([self.currentIndex()]))
        drag.setPixmap(self.viewport().grab(self.visualRect(self.currentIndex())))
        drag.exec(Qt.DropAction.MoveAction)

    def dropEvent(self, event: QDropEvent) -> None:
        height = event.position().y()
        middles = (self.visualItemRect(self.item(place)).center().y() for place in range(self.count()))
        place = len([middle for middle in middles if middle < height])
        if place > self.currentRow():
            # The pin leaves its old row, so the rows below that one move up.
            place -= 1
        self.dropped.emit(place)
        self.setState(SideList.State.NoState)
        self.viewport().update()
        event.accept()
