"""Pinning, the Report pane and the Result menu, as a user drives them."""

import shlex
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from relentgui.files.export import page
from relentgui.gui.shell.result_menu import ResultActions
from relentgui.gui.state.preferences import note_recent
from relentgui.model.data.datasets import one_way
from relentgui.model.project.project import Project
from tests.support.exports import Page, pdf_text, save_in, squeezed


@pytest.fixture
def actions(user):
    """With the counts of a die on show in the Test pane."""
    user.window.document.reset(Project().adding(one_way("Die", [5, 8, 9, 8, 10, 20])).viewing(pane="test"))
    user.wait()
    return user.window.findChild(ResultActions)


def store(user, **slots):
    user.window.document.store("Change", user.project.selected, slots)
    user.wait()


def test_one_click_and_a_name_give_a_pdf_of_the_result_on_show(user, actions, tmp_path):
    user.click(actions.export_button)
    save_in(user, tmp_path / "die")
    text = pdf_text((tmp_path / "die.pdf").read_bytes())
    assert "11.757" in text and squeezed("The working") in text and not user.project.pins


def test_a_pin_keeps_its_options_and_reopens_with_them(user, actions):
    store(user, model="1,1,1,1,1,2")
    user.click(actions.pin_button)
    user.wait()
    assert actions.pin_button.text() == "Pinned"
    store(user, model="6,5,4,3,2,1")
    assert actions.pin_button.text() == "Pin"
    pane = user.go("report")
    user.wait()
    assert "compatible" in user.reads(pane) and "1, 1, 1, 1, 1, 2" in user.reads(pane)
    user.click(pane.entry.reopen)
    assert user.window.shown_pane.shown_request().stored["model"] == "1,1,1,1,1,2"
    assert user.project.view["pane"] == "test"
    user.press("Ctrl+Z")
    assert user.project.slots["d1"]["model"] == "6,5,4,3,2,1"


def test_a_pin_follows_a_correction_of_its_data(user, actions):
    user.press("Ctrl+D")
    pane = user.go("report")
    user.window.document.edit("Correct", user.project.replacing("d1", one_way("Die", [10] * 6)))
    user.wait()
    assert "compatible" in user.reads(pane)


def test_pinning_twice_shows_the_pin(user, actions):
    user.press("Ctrl+D")
    user.press("Ctrl+D")
    assert len(user.project.pins) == 1 and user.project.view["pane"] == "report"


def test_pins_are_annotated_ordered_removed_and_exported_and_all_of_it_is_undone(user, actions, tmp_path):
    user.press("Ctrl+D")
    user.go("explore")
    user.wait()
    user.click(actions.pin_button)
    user.wait()
    pane = user.go("report")
    pinned = user.project.pins
    assert [pin.analysis for pin in pinned] == ["goodness-of-fit", "scene-divergence"]
    user.type_in(pane.entry.note, "<b>R&D</b>")
    user.click(pane.up)
    user.click(pane.add_note)
    QTest.keyClicks(QApplication.focusWidget(), "In between")
    user.type_in(pane.title, "My die")
    user.click(pane.as_html)
    save_in(user, tmp_path / "level 0.05")
    texts = Page((tmp_path / "level 0.05.html").read_bytes()).texts
    wanted = ["My die", "1. Divergence: Die", "<b>R&D</b>", "In between", "2. Goodness of fit: Die"]
    assert list(dict.fromkeys(text for text in texts if text in wanted)) == wanted
    pane.pins.setFocus()
    user.press("Del")
    assert [pin.note for pin in user.project.pins] == ["<b>R&D</b>", ""]
    pane.entry.note.setFocus()
    for _ in range(6):
        user.press("Ctrl+Z")
    assert user.project.pins == pinned and not pane.title.text() and not pane.entry.note.toPlainText()
    user.pick(pane.pins, "1")
    user.click(pane.entry.reopen)
    assert user.window.shown_pane.shown_request().analysis.id == "scene-divergence"


def test_the_empty_pane_says_what_to_do_and_exports_what_was_on_show(user, actions, tmp_path):
    assert "Nothing is pinned" in user.reads(user.go("report"))
    user.choose("Result", "Export as HTML")
    save_in(user, tmp_path / "die.html")
    assert "11.757" in Page((tmp_path / "die.html").read_bytes()).texts


def test_the_sentence_and_the_command_are_copied(user, actions, values):
    user.choose("Result", "Copy as sentence")
    assert "G²(5, N = 60) = 11.757" in QApplication.clipboard().text()
    user.choose("Result", "Copy as command")
    user.wait()
    program, run, *arguments = shlex.split(QApplication.clipboard().text())
    assert (program, run) == ("relentgui", "run") and values(*arguments)["g2"] == pytest.approx(11.757, abs=5e-4)


def test_it_says_when_no_command_can_repeat_a_result(user, actions):
    user.window.document.reset(Project().adding(replace(one_way("Shares", [60, 40]), percentages=True)))
    user.analyse("goodness-of-fit")
    user.choose("Result", "Copy as command")
    user.wait()
    assert "no file holds it" in user.reads(user.window.banner)


def test_a_failed_export_is_told(user, actions, tmp_path):
    (tmp_path / "v1.2.html").mkdir()
    user.choose("Result", "Export as HTML")
    save_in(user, tmp_path / "v1.2")
    assert "already exists" in user.answer("Replace")
    user.wait()
    assert "Cannot write" in user.reads(user.window.banner)


def test_a_cancelled_export_leaves_the_old_file(user, actions, tmp_path, monkeypatch):
    started = threading.Event()
    cancelled = threading.Event()
    real = page.as_html

    def held(manuscript, progress):
        started.set()
        cancelled.wait(20)
        return real(manuscript, progress)

    monkeypatch.setattr(page, "as_html", held)
    user.choose("Result", "Export as HTML")
    save_in(user, out := tmp_path / "die.html", wait=False)
    out.write_text("Old")
    user.qtbot.waitUntil(lambda: started.is_set() and user.window.activity.isVisible())
    QTest.mouseClick(user.window.activity.cancel, Qt.MouseButton.LeftButton)
    cancelled.set()
    user.window.shut_down()
    assert out.read_text() == "Old"


@pytest.mark.parametrize(
    ("answer", "has_die", "has_coin", "pins"),
    [("This result", False, True, 1), ("Pin it", True, True, 2), ("The report", True, False, 1)],
)
def test_export_asks_before_it_leaves_out_the_result_on_show(user, actions, tmp_path, answer, has_die, has_coin, pins):
    user.press("Ctrl+D")
    user.type_counts("heads 14, tails 6")
    user.choose("Result", "Export as HTML")
    assert "not among those pinned" in user.answer(answer)
    save_in(user, tmp_path / "work.html")
    texts = Page((tmp_path / "work.html").read_bytes()).texts
    assert ("11.757" in texts, "3.291" in texts, len(user.project.pins)) == (has_die, has_coin, pins)


def test_the_first_export_is_offered_beside_the_recent_file(user, actions, tmp_path):
    (tmp_path / "die.relent").touch()
    note_recent(tmp_path / "die.relent")
    user.click(actions.export_button)
    save_in(user, "die")
    assert (tmp_path / "die.pdf").exists()


def test_an_error_cannot_be_pinned_even_before_it_is_known(user, actions):
    user.window.document.store("Change", "d1", {"model": "1,2"})
    user.window.shown_pane.refresh()
    actions.pin()
    user.wait()
    assert not user.project.pins and "no result to pin" in user.reads(user.window.banner)
    user.wait_until(lambda: not actions.pin_button.isEnabled())


def test_a_pin_is_titled_and_its_parts_are_ticked_and_captioned(user, actions, tmp_path):
    user.press("Ctrl+D")
    pane = user.go("report")
    user.wait()
    parts = pane.entry.parts
    user.type_in(pane.entry.heading, "Is it fair?")
    user.type_in(pane.author, "The class")
    parts.setCurrentItem(parts.findItems("The working", Qt.MatchFlag.MatchExactly)[0])
    QTest.keyClick(parts, Qt.Key.Key_Space)
    parts.findItems("Table:", Qt.MatchFlag.MatchStartsWith)[0].setText("Table: Throws")
    user.click(pane.as_html)
    save_in(user, tmp_path / "die.html")
    texts = Page((tmp_path / "die.html").read_bytes()).texts
    assert {"Is it fair?", "The working", "Throws", "Methods"} <= set(texts) and "Data and options" not in texts
    assert any(text.startswith("The class · ") for text in texts)
