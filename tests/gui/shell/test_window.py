import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.support.paths import NO_SUCH_FILE


def test_the_first_screen_offers_examples_that_open(user):
    user.click(user.window.pane("data").welcome.cards["Hair and eye colour"])
    user.wait()
    assert "146.44" in user.reads()
    assert "not independent" in user.reads()


def test_a_dropped_table_is_tested_at_once(user, tmp_path):
    path = tmp_path / "votes.csv"
    (path).write_text(",yes,no\nnorth,30,10\nsouth,10,30\n")
    user.drop(path)
    user.wait()
    assert user.project.dataset.name == "votes"
    assert "20.930" in user.reads()  # R: 2 * sum(o * log(o / 20))


def test_files_that_cannot_be_read_each_get_a_message(user, tmp_path):
    (tmp_path / "nothing.csv").touch()
    image = QImage(40, 40, QImage.Format.Format_RGB32)
    image.fill(0x336699)
    image.save(str(tmp_path / "photo.png"))
    for name, cause in (("nothing.csv", "empty"), ("photo.png", "picture"), ("gone.csv", NO_SUCH_FILE)):
        user.drop(tmp_path / name)
        user.wait()
        message = user.window.banner.text.text().splitlines()[-1]
        assert name in message
        assert re.search(cause, message)
    assert not user.project.datasets


def test_a_dataset_is_renamed_and_removed_and_undo_brings_it_back(user):
    user.type_counts("12, 5, 3")
    user.window.datasets.list.setFocus()
    user.press("F2")
    user.type_in(QApplication.focusWidget(), "<5 & more")
    user.press("Return")
    user.wait_until(lambda: user.project.dataset.name == "<5 & more")
    user.window.datasets.list.setFocus()
    user.press("Delete")
    assert not user.project.datasets
    user.press("Ctrl+Z")
    assert user.project.dataset.name == "<5 & more"


def test_unit_and_level_hold_for_every_result(user):
    user.type_counts("12, 5, 3")
    assert "0.161 nats" in user.reads()
    user.qtbot.keyClick(user.window.settings.unit, Qt.Key.Key_Down)
    assert "0.2322 bits" in user.reads()
    user.type_in(user.window.settings.level, "0,001")
    user.press("Return")
    user.wait()
    assert "level 0.001" in user.reads()


def test_an_exception_in_an_overridden_method_is_reported_and_does_not_crash(user, monkeypatch):
    pane = user.go("test")
    user.go("data")
    monkeypatch.setattr(pane, "refresh", lambda: [][0])
    with user.qtbot.captureExceptions() as caught:
        user.go("test")
    assert {kind for kind, *_ in caught} == {IndexError}
