"""Finds the glossary's term for what the user points at, or has moved the focus to."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QHeaderView,
    QWidget,
)

from relentgui.gui.shell.focus import has_ring, lineage
from relentgui.gui.widgets.terms import TERM_ROLE, term_of
from relentgui.model.report import glossary

_WIDGETS_SEARCHED = 3
"""A widget and the two around it. Those further out are about something else."""


def term_at_hand() -> glossary.Term | None:
    """The term under the pointer, or else that in focus. The focus comes first if the keyboard put it there."""
    pointer = QCursor.pos()
    focus = QApplication.focusWidget()
    pointed = _term_near(QApplication.widgetAt(pointer), pointer)
    focused = _term_near(focus, None)
    if focus and has_ring(focus):
        return focused or pointed
    return pointed or focused


def _term_near(widget: QWidget | None, pointer: QPoint | None) -> glossary.Term | None:
    """The term that a widget, or one just around it, declares."""
    for outer in list(lineage(widget))[:_WIDGETS_SEARCHED]:
        if key := term_of(outer) or _term_of_column(outer, pointer):
            return glossary.by_key()[key]
    return None


def _term_of_column(widget: QWidget, pointer: QPoint | None) -> str:
    """The key of the term of the column under the pointer or, with no pointer, of the current one."""
    if not isinstance(widget, QAbstractItemView):
        return ""
    if pointer is None:
        column = widget.currentIndex().column()
    elif isinstance(widget, QHeaderView):
        is_horizontal = widget.orientation() == Qt.Orientation.Horizontal
        column = widget.logicalIndexAt(widget.viewport().mapFromGlobal(pointer)) if is_horizontal else -1
    else:
        column = widget.indexAt(widget.viewport().mapFromGlobal(pointer)).column()
    if column < 0:
        return ""
    return widget.model().headerData(column, Qt.Orientation.Horizontal, TERM_ROLE) or ""
