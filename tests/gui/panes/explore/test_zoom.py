"""Zooming and panning the triangle."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.driver import LEFT


def distance_between_handles(canvas):
    first, second = (canvas.frame().point(handle.x, handle.y) for handle in canvas.handles)
    return (first - second).manhattanLength()


def test_points_on_one_spot_can_be_parted_and_the_view_moved(user):
    user.type_counts("a 10100\nb 10000\nc 9900")
    view = user.go("explore").view
    canvas = view.canvas
    user.wait()
    project = user.project
    assert distance_between_handles(canvas) < 5
    user.click(view.zoom_button)
    assert distance_between_handles(canvas) > 50
    left, right = canvas.plot_in_view().x.limits
    assert 0.45 < left < right < 0.55

    grabbed = canvas.frame().coordinates(QPointF(30, 30))
    QTest.mousePress(canvas.viewport(), LEFT, pos=QPoint(30, 30))
    QTest.mouseMove(canvas.viewport(), QPoint(80, 50))
    QTest.mouseRelease(canvas.viewport(), LEFT, pos=QPoint(80, 50))
    place = QPointF(80, 50)
    assert canvas.frame().coordinates(place) == pytest.approx(grabbed)

    factor = canvas.zoom.factor
    nothing_held = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(canvas.viewport(), QWheelEvent(place, place, QPoint(), QPoint(0, -120), *nothing_held))
    assert canvas.zoom.factor == pytest.approx(factor / 1.5)
    assert canvas.frame().coordinates(place) == pytest.approx(grabbed)

    QTest.keyClick(canvas, Qt.Key.Key_0)
    assert distance_between_handles(canvas) < 5
    assert user.project is project
