"""Keeps an exception in an overridden Qt method, such as `paintEvent`, from crashing the process.

On Python 3.11 an exception raised by C code (AttributeError, IndexError, …) is not made into an object until something
catches it. PySide6 6.12 reads it as one regardless, and segfaults, in event handlers, event filters, size hints and
the methods of item models alike. On any version it may keep the exception, and raise it from some later, unrelated
call. So every class that overrides a Qt method is decorated with `guard_overrides`, and a test checks that it is.
"""

import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any, TypeVar

QtClass = TypeVar("QtClass", bound=type)


def guard_overrides(cls: QtClass) -> QtClass:
    """A class decorator that guards the Qt methods which the class itself overrides.

    An event handler's exception goes straight to the hook for unexpected errors. That of a method which must return a
    value is caught and raised again, which makes it safe for PySide6 to read.
    """
    for name in qt_overrides(cls):
        setattr(cls, name, _guarded(vars(cls)[name]))
    return cls


def qt_overrides(cls: type) -> list[str]:
    """The names of the methods of Qt's classes that `cls` itself defines anew."""
    qt_bases = [base for base in cls.__mro__ if base.__module__.startswith("PySide6.")]
    methods = [name for name, member in vars(cls).items() if inspect.isfunction(member) and not name.startswith("_")]
    return [name for name in methods if any(name in vars(base) for base in qt_bases)]


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    is_event_handler = method.__name__.endswith(("Event", "paint"))

    @functools.wraps(method)
    def guarded(*arguments: Any, **keywords: Any) -> Any:
        try:
            return method(*arguments, **keywords)
        except Exception:
            if not is_event_handler:
                raise
            sys.excepthook(*sys.exc_info())
            return None

    return guarded
