from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.driver import LEFT


def test_a_scene_is_staged_with_no_lesson_and_can_be_dragged_and_drawn_on(user):
    user.open_example("three-colours")
    user.go("explore")
    user.press("F5")
    user.wait()
    stage = user.window.presentation.stage
    canvas = stage.result.picture.canvas
    assert not stage.side.isVisible()
    before = stage.result.numbers.texts
    user.drag(canvas, "model", 0.3, 0.2)
    assert stage.result.numbers.texts != before
    user.press("Ctrl+Z")
    assert stage.result.numbers.texts == before

    user.click(stage.tools.pointer)
    assert QApplication.overrideCursor() is not None
    user.press("P")
    user.wait_until(stage.tools.pen.isChecked, seconds=5)
    assert QApplication.overrideCursor() is None
    clean = stage.grab().toImage()
    QTest.mousePress(stage.sheet, LEFT, pos=QPoint(100, 200))
    QTest.mouseRelease(stage.sheet, LEFT, pos=QPoint(100, 200))
    assert stage.grab().toImage() != clean
    stage.tools.eraser.click()
    assert stage.grab().toImage() == clean

    user.click(stage.all_controls)
    assert stage.form.editors["model"].isVisible()
    user.click(stage.tools.pointer)
    user.press("Esc")
    assert QApplication.overrideCursor() is None
