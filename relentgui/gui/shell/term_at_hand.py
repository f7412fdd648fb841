"""Finds the glossary's term for what the user points at, or has moved the focus to."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QTabBar,
    QWidget,
)

from relentgui.gui.shell.focus import has_ring, lineage
from relentgui.gui.widgets import without_mnemonic
from relentgui.model.report import glossary

_WIDGETS_SEARCHED = 3
"""A widget and the two around it. Those further out are about something else."""


def term_at_hand() -> glossary.Term | None:
    """The term under the pointer, or else that in focus. The focus comes first if the keyboard put it there."""
    pointer = QCursor.pos()
    focus = QApplication.focusWidget()
    pointed = list(_texts_around(QApplication.widgetAt(pointer), pointer))
    focused = list(_texts_around(focus, None))
    texts = focused + pointed if focus and has_ring(focus) else pointed + focused
    for text in texts:
        if term := glossary.look_up(text):
            return term
    return None


def _texts_around(widget: QWidget | None, pointer: QPoint | None) -> Iterator[str]:
    """What a widget, and the few around it, show and are called."""
    for outer in list(lineage(widget))[:_WIDGETS_SEARCHED]:
        yield from _shown_texts(outer, pointer)
        yield outer.accessibleName()
        # A figure stands in a cell with its name.
        children = outer.findChildren(QWidget)
        if len(children) == 2 and isinstance(children[0], QLabel):
            yield children[0].text()


def _shown_texts(widget: QWidget, pointer: QPoint | None) -> Iterator[str]:
    """What a widget shows under the pointer or, with no pointer, at its current item."""
    if isinstance(widget, QHeaderView) and pointer:
        section = widget.logicalIndexAt(widget.viewport().mapFromGlobal(pointer))
        if section >= 0:
            yield str(widget.model().headerData(section, widget.orientation()))
    elif isinstance(widget, QAbstractItemView):
        index = widget.indexAt(widget.viewport().mapFromGlobal(pointer)) if pointer else widget.currentIndex()
        if index.isValid():
            yield str(widget.model().headerData(index.column(), Qt.Orientation.Horizontal))
            yield str(index.data())
    elif isinstance(widget, QTabBar):
        place = widget.tabAt(widget.mapFromGlobal(pointer)) if pointer else widget.currentIndex()
        yield widget.tabText(place)
    elif isinstance(widget, QLabel | QAbstractButton):
        yield without_mnemonic(widget.text())
    elif isinstance(widget, QComboBox):
        yield widget.currentText()
