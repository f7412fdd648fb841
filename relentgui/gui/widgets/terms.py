"""How a widget, or the heading of a column, names its entry in the glossary."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

TERM_ROLE = Qt.ItemDataRole.UserRole + 100
"""The role under which a model's `headerData` gives the key of a column's term."""

_PROPERTY = "glossary_term"


def set_term(widget: QWidget, key: str) -> None:
    """Make F1 on this widget open the glossary at the term with this key."""
    widget.setProperty(_PROPERTY, key)


def term_of(widget: QWidget) -> str:
    """The key of the widget's term, or "" if it has none."""
    return widget.property(_PROPERTY) or ""
