import importlib
import inspect
import pkgutil

import pytest
from PySide6.QtWidgets import QWidget

from relentgui import gui
from relentgui.gui.overrides import guard_overrides, qt_overrides


def gui_classes():
    for module_info in pkgutil.walk_packages(gui.__path__, "relentgui.gui."):
        module = importlib.import_module(module_info.name)
        for _, cls in inspect.getmembers(module, inspect.isclass):
            if cls.__module__ == module.__name__:
                yield cls


def test_every_class_that_overrides_a_qt_method_is_decorated_with_guard_overrides():
    overrides = [vars(cls)[name] for cls in gui_classes() for name in qt_overrides(cls)]
    assert len(overrides) > 50
    assert [method.__qualname__ for method in overrides if not hasattr(method, "__wrapped__")] == []


@guard_overrides
class Faulty(QWidget):
    """Its exceptions are raised by C code, as those that crash PySide6 are."""

    def showEvent(self, event):
        return [][0]

    def sizeHint(self):
        return [][0]


def test_an_exception_in_an_event_handler_is_reported_and_does_not_crash(qtbot):
    widget = Faulty()
    qtbot.addWidget(widget)
    widget.resize(100, 100)
    with qtbot.captureExceptions() as caught:
        widget.show()
    assert [kind for kind, *_ in caught] == [IndexError]


def test_an_exception_in_a_method_that_returns_a_value_reaches_the_caller_and_does_not_crash(qtbot):
    widget = Faulty()
    qtbot.addWidget(widget)
    with pytest.raises(IndexError):
        widget.adjustSize()
