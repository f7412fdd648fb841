"""Makes a click on a row of a table, or Enter, follow the row's link."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QTableView

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.results.grid_model import GridModel
from relentgui.gui.results.links import trail_of
from relentgui.model.report.links import Link


@guard_overrides
class GridLinks(QObject):
    """The mouse and keys of one table's links. With Shift or Ctrl, or by dragging, the mouse still selects."""

    def __init__(self, view: QTableView, cells: GridModel) -> None:
        super().__init__(view)
        self._view = view
        self._cells = cells
        view.setMouseTracking(True)
        view.entered.connect(self._point_at)
        view.clicked.connect(self._clicked)
        view.installEventFilter(self)

    def _link(self, index: QModelIndex) -> Link | None:
        link_at = self._cells.grid.link_at
        if link_at is None or not index.isValid() or trail_of(self._view) is None:
            return None
        return link_at(int(self._cells.order[index.row()]))

    def _point_at(self, index: QModelIndex) -> None:
        shape = Qt.CursorShape.PointingHandCursor if self._link(index) else Qt.CursorShape.ArrowCursor
        self._view.viewport().setCursor(shape)

    def _clicked(self, index: QModelIndex) -> None:
        if QApplication.keyboardModifiers() == Qt.KeyboardModifier.NoModifier:
            self._follow(index)

    def _follow(self, index: QModelIndex) -> bool:
        link = self._link(index)
        trail = trail_of(self._view)
        if link is None or trail is None:
            return False
        # The table is replaced by the next result, so it first finishes with this event.
        QTimer.singleShot(0, trail, lambda: trail.follow(link))
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._follow(self._view.currentIndex())
