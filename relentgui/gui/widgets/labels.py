"""Labels, tooltips and accessible names, in which users' text stays text."""

import html
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QLabel, QWidget

Widget = TypeVar("Widget", bound=QWidget)


def label(text: str = "", role: str = "", *, wrap: bool = True, selectable: bool = False) -> QLabel:
    """A label of plain text. `role` is one of the looks in the theme's style sheet."""
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(wrap)
    widget.setObjectName(role)
    if selectable:
        widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return widget


def named(widget: Widget, name: str, help: str = "") -> Widget:
    """Give a widget the name that a screen reader says, and a tooltip."""
    widget.setAccessibleName(name)
    explain(widget, help)
    return widget


def explain(widget: QWidget, text: str) -> None:
    """Give a widget a tooltip. A screen reader gets the plain text, or it would read out the tooltip's HTML."""
    widget.setToolTip(tip(text))
    widget.setAccessibleDescription(text)


def set_role(widget: QWidget, role: str) -> None:
    """Give a widget another of the looks in the theme's style sheet."""
    if widget.objectName() == role:
        return
    widget.setObjectName(role)
    widget.style().unpolish(widget)
    widget.style().polish(widget)
    # A frame takes its padding from the style only when it is told of a change.
    QApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))


def tip(text: str) -> str:
    """Text for a tooltip, which Qt would otherwise guess to be HTML."""
    if not text:
        return ""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>"


def shortened(text: str, longest: int) -> str:
    """The text, cut to this many characters with an ellipsis if it has more."""
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def literal(text: str) -> str:
    """Text for a button, a tab or a menu, where & would make a shortcut."""
    return text.replace("&", "&&")


def without_mnemonic(text: str) -> str:
    """The text of a button, a tab or a menu as it is shown."""
    return "&".join(part.replace("&", "") for part in text.split("&&"))
