import math
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.gui.panes.generate.test_generate import adjust, opened, partners, paused, shown


def turn_to(user, pane, place):
    QTest.mouseClick(pane.tabs, Qt.MouseButton.LeftButton, pos=pane.tabs.tabRect(place).center())
    user.wait()


def test_a_bar_is_chosen_by_click_or_key_and_taken_back(user):
    pane = paused(user, "english-sample")
    page = pane.writing
    canvas = page.plots.bars.canvas
    for smoothing in (0, 0.5):
        adjust(user, pane, prompt="the k", order=1, smoothing=smoothing)
        labels = canvas.plot.x.categories
        QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.frame().point(1, 0.5).toPoint())
        following = canvas.plot.x.categories[0]
        QTest.keyClick(canvas, Qt.Key.Key_1)
        assert shown(page.text) == f"the k{labels[1]}{following}".replace("␣", " ")
        user.click(page.back)
        user.click(page.back)
        assert (shown(page.text), canvas.plot.x.categories, page.back.isEnabled()) == ("the k", labels, False)


def test_a_typed_sentence_is_scored_in_bits_and_the_text_waits(user, tmp_path):
    pane = opened(user, tmp_path, "the cat sat " * 9, "tata " * 9)
    pane.writing.advance(20)
    written = shown(pane.writing.text)
    turn_to(user, pane, 1)
    adjust(user, pane, order=0, scoring_smoothing=0, second="text-0")
    user.type_in(pane.surprise.sentence, "Tat")
    user.wait()
    # 18 each of t and a in 44 symbols, against 27 t and 18 a in 107.
    assert f"Under text-1: {-3 * math.log2(18 / 44):.3f} bits" in user.reads(pane)
    assert f"Under text-0: {-math.log2(27 * 18 * 27 / 107**3):.3f} bits" in user.reads(pane)
    assert not pane.form.editors["beta"].isVisible()
    turn_to(user, pane, 0)
    assert shown(pane.writing.text) == written


def test_a_class_guesses_a_secret_by_keys_and_buttons_and_can_undo(user):
    pane = paused(user, "english-sample")
    page = pane.game
    user.window.document.edit("Bits", replace(user.project, unit="bits"))
    turn_to(user, pane, 2)
    assert "of 100" not in page.conclusion.text() and page.keys["a"].isVisible()
    user.type_in(page.secret, "To be")
    user.wait()
    QTest.keyClicks(page.guess, "Thh")
    assert page.status.text() == "Wrong so far: h" and not page.keys["h"].isEnabled()
    user.click(page.keys["o"])
    assert page.revealed.text() == "to_"
    assert "After 2 of 5 symbols, the class’s bounds on the entropy are 1 bit and 1 bit" in page.conclusion.text()
    assert {mark.label: mark.y for mark in page.plot.plot.marks}["Class: upper"] == pytest.approx([0, 1])
    user.choose("Edit", "Undo")
    assert page.revealed.text() == "t_"
    QTest.keyClicks(page.guess, "o be")
    assert page.status.text() == "The whole passage is guessed."


def test_only_examples_that_can_mix_are_offered(user):
    pane = paused(user, "emma")
    offered = set(partners(user, pane))
    assert {"La Bête humaine", "Declaration in Latin"} <= offered and not {"Emma", "Rain on Alofi"} & offered
    adjust(user, pane, order=4)
    offered = set(partners(user, pane))
    assert "La Bête humaine" in offered and "Declaration in Latin" not in offered


def test_a_missing_font_is_named_in_place_of_the_text(user, tmp_path, monkeypatch):
    monkeypatch.setattr("relentgui.gui.panes.generate.fonts.can_draw", str.isascii)
    pane = opened(user, tmp_path, "कि की कु के प्रति प्रेम पुत्री किसी " * 20)
    assert "No font was found for the Devanagari script" in pane.message.text()
    assert not pane.writing.text.isVisible() and pane.writing.copy.isEnabled()
    assert not partners(user, pane)
