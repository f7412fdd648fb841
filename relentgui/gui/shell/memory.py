"""Giving memory back to the system, so that a window that stays open all day does not keep growing.

Only the C library of GNU needs this: it keeps what has been freed, in a heap for each thread.
"""

import ctypes
import platform
import sys
import threading

from PySide6.QtCore import QObject, QTimer

IS_GLIBC = sys.platform == "linux" and platform.libc_ver()[0] == "glibc"
_M_ARENA_MAX = -8
_EVERY_MS = 10_000


def use_one_heap() -> None:
    """Have new threads allocate from the main heap, which is the only one that can be trimmed in full."""
    if IS_GLIBC:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def release_free_memory() -> None:
    """Give the free pages of the heap back."""
    if IS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)


def keep_releasing_memory(parent: QObject) -> None:
    """Release free memory every few seconds, on a thread of its own."""
    use_one_heap()
    timer = QTimer(parent, interval=_EVERY_MS)
    timer.timeout.connect(lambda: threading.Thread(target=release_free_memory, daemon=True).start())
    timer.start()
