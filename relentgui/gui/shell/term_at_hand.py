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
    """The term that a widget declares. If it declares none, the words that it shows are looked up."""
    for outer in list(lineage(widget))[:_WIDGETS_SEARCHED]:
        if key := term_of(outer) or _term_of_column(outer, pointer):
            return glossary.by_key()[key]
    for text in _texts_around(widget, pointer):
        if term := glossary.look_up(text):
            return term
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
