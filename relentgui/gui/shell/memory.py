"""Giving memory back to the system, so that a window that stays open all day does not keep growing."""

import ctypes
import sys
import threading

from PySide6.QtCore import QObject, QTimer

_EVERY_MS = 10_000


def release_free_memory() -> None:
    """The C library of GNU keeps the pages that each thread has freed until it is asked for them. Others do not."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def keep_releasing_memory(parent: QObject) -> None:
    """Release free memory every few seconds, on a thread of its own, since that can take a frame or two."""
    timer = QTimer(parent, interval=_EVERY_MS)
    timer.timeout.connect(lambda: threading.Thread(target=release_free_memory, daemon=True).start())
    timer.start()
