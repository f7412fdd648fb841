"""Keys as this system has and spells them. They are given in Qt's portable spelling, where Ctrl is macOS's Command."""

import sys

from PySide6.QtGui import QKeySequence

ON_MACOS = {"Ctrl+M": "Ctrl+.", "Ctrl+F1": "Ctrl+/"}
"""What stands in for the keys that macOS keeps, to minimise a window and to mirror the displays."""


def key_sequence(keys: str) -> QKeySequence:
    """The shortcut for keys such as "Ctrl+D"."""
    return QKeySequence(ON_MACOS.get(keys, keys) if sys.platform == "darwin" else keys)


def key_name(keys: str | QKeySequence) -> str:
    """Keys as a tooltip or a label names them: Ctrl+D, or ⌘D on macOS."""
    sequence = key_sequence(keys) if isinstance(keys, str) else keys
    # Qt's Return is the key that PC keyboards mark Enter. On macOS it is an arrow.
    return sequence.toString(QKeySequence.SequenceFormat.NativeText).replace("Return", "Enter")
