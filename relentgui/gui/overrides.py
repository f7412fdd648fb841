"""Keeps an exception in an overridden Qt method, such as `paintEvent`, from crashing the process.

On Python 3.11 an exception raised by C code (AttributeError, IndexError, …) is not made into an object until something
catches it. PySide6 6.12 reads it as one regardless, and segfaults. On any version it may keep the exception, and
raise it from some later, unrelated call. So an event handler's exception goes straight to the hook for unexpected
errors, and that of a method which must return a value is caught and raised again.
"""

import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject


def guard_overrides() -> None:
    """Guard the overrides of every subclass of QObject that this package defines from now on."""
    QObject.__init_subclass__ = classmethod(_guard_class)  # type: ignore[assignment, arg-type]


def _guard_class(cls: type, **settings: Any) -> None:
    super(QObject, cls).__init_subclass__(**settings)  # type: ignore[misc]
    if not cls.__module__.startswith("relentgui."):
        return
    qt_bases = [base for base in cls.__mro__ if base.__module__.startswith("PySide6.")]
    for name, member in list(vars(cls).items()):
        if inspect.isfunction(member) and name[0] != "_" and any(name in vars(base) for base in qt_bases):
            setattr(cls, name, _guarded(member))


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(method)
    def guarded(*arguments: Any, **settings: Any) -> Any:
        try:
            return method(*arguments, **settings)
        except Exception:
            if not method.__name__.endswith(("Event", "paint")):
                raise
            sys.excepthook(*sys.exc_info())
            return None

    return guarded
