"""Moving by keyboard: Tab in reading order, F6 from panel to panel, and a ring around what has the focus.

Qt's own order is that in which widgets were made, which means nothing once forms and results are rebuilt.
"""

import functools
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractItemView, QScrollArea, QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets.theme import appearance
from relentgui.model.report.palette import Ink

_TEMPORARY_LOSSES = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
"""The focus comes back by itself after a menu, or another window, has had it."""


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """What Tab reaches in a widget, in reading order. An area that has to be scrolled is itself a stop."""
    if not (widget.isVisible() and widget.isEnabled()):
        return
    if isinstance(widget, QScrollArea):
        if widget.verticalScrollBar().maximum() or widget.horizontalScrollBar().maximum():
            yield widget
    elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
        if isinstance(widget, QAbstractItemView):
            return
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    shown = [child for child in children if child.isVisible() and not child.isWindow()]
    for child in sorted(shown, key=functools.cmp_to_key(_reading_order)):
        yield from tab_stops(child)


def _reading_order(first: QWidget, second: QWidget) -> int:
    one = first.geometry()
    other = second.geometry()
    are_apart_across = one.right() < other.left() or other.right() < one.left()
    share_a_line = min(one.bottom(), other.bottom()) >= max(one.top(), other.top())
    if are_apart_across and share_a_line:
        return one.left() - other.left()
    return one.top() - other.top()


def step_tab_stop(window: QWidget, direction: int) -> bool:
    """Move the focus to the next stop (1) or the previous (-1). False if there is none."""
    stops = list(tab_stops(window))
    return _step(stops, _innermost(stops, window.focusWidget()), direction)


def step_panel(window: QWidget, direction: int, panels: Sequence[QWidget]) -> bool:
    """Move the focus to the first stop of the next panel (1) or the previous (-1). False if there is none."""
    first_stops: dict[QWidget | None, QWidget] = {}
    for stop in tab_stops(window):
        first_stops.setdefault(_innermost(panels, stop), stop)
    current = first_stops.get(_innermost(panels, window.focusWidget()))
    return _step(list(first_stops.values()), current, direction)


def _step(stops: list[QWidget], current: QWidget | None, direction: int) -> bool:
    if not stops:
        return False
    if current:
        target = stops[(stops.index(current) + direction) % len(stops)]
    else:
        target = stops[0] if direction > 0 else stops[-1]
    _give_focus(target, direction)
    return True


def _give_focus(widget: QWidget, direction: int) -> None:
    widget.setFocus(Qt.FocusReason.TabFocusReason if direction > 0 else Qt.FocusReason.BacktabFocusReason)
    for outer in lineage(widget.parentWidget()):
        if isinstance(outer, QScrollArea):
            outer.ensureWidgetVisible(widget, 0, 20)
    if not has_ring(widget):
        FocusRing(widget)


def has_ring(widget: QWidget) -> bool:
    """Whether the keyboard brought the focus here."""
    rings = widget.findChildren(FocusRing, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return any(not ring.isHidden() for ring in rings)


def lineage(widget: QWidget | None) -> Iterator[QWidget]:
    """A widget and those around it, from the inside out."""
    while widget:
        yield widget
        widget = widget.parentWidget()


def _innermost(among: Sequence[QWidget], widget: QWidget | None) -> QWidget | None:
    return next((outer for outer in lineage(widget) if outer in among), None)


@guard_overrides
class FocusRing(QWidget):
    """An outline that lies over the widget that has the focus, so it shows on any kind and scrolls with it."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(widget.rect())
        widget.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        elif isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in _TEMPORARY_LOSSES:
            self.hide()
            self.deleteLater()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(appearance().colour(Ink.DATA), 2))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(1, 1, -1, -1), 3, 3)
