import base64
import json
import re
import zlib
from dataclasses import replace

import pytest
from scipy.stats import entropy

from relentgui.errors import Refusal
from relentgui.files.export.handout import as_handout
from relentgui.files.export.handout_steps import students_in
from relentgui.files.lessons import read_lesson
from relentgui.model.project.lesson_results import request_of_setting
from relentgui.model.project.lesson_students import for_student
from tests.support.browser import chromium
from tests.support.paths import ROOT

LESSON = read_lesson(ROOT / "tests/data/lessons/homework.toml")
PHONE = 360


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    path = tmp_path_factory.mktemp("handout") / "homework.html"
    path.write_bytes(as_handout(LESSON, "bits", ["Bo", "</script>'"], most_stops=3))
    return path


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture
def page(browser, handout):
    browser.open(handout, PHONE)
    yield browser
    assert not browser.errors


def answer(page, text):
    page.type_in("#step-2 .number input", text)
    page.click("#step-2 .number button")
    return page.reads("#step-2 .outcome")[0]


def test_a_choice_hides_its_result_until_it_is_right(page):
    assert "Never" not in page.reads("#step-1")
    page.click("#step-1 .choice")
    assert page.reads("#step-1 .outcome").startswith("✗")
    assert "Never" not in page.reads("#step-1")
    page.click("#step-1 .choice + .choice")
    assert "Never, and here it is 0.2322 bits." in page.reads("#step-1")
    assert "A misprint" not in page.reads("#step-1")


def test_a_number_is_checked_however_it_is_written(page):
    assert [answer(page, text) for text in ("0.813", "0.5623", "many", "")] == ["✗", "✗", "T", "T"]
    assert {answer(page, text) for text in ("0.811", "0,811", " .812 Bits", "73/90", "81.1%")} == {"✓"}


def test_a_student_gets_the_data_that_the_app_draws(page):
    counts = for_student(LESSON, "bo").data["coin"].counts
    assert counts[0] != 75
    page.type_in("#student", " BO ")
    assert f"heads\t{counts[0]:.0f}" in page.reads("#step-2")
    assert answer(page, "0.811") == "✗"
    assert answer(page, f"{entropy(counts, base=2):.4f}") == "✓"
    page.type_in("#student", "someone else")
    assert "You have the data for" in page.reads("#version")


def test_a_finger_drags_the_model_onto_the_data(page):
    page.click("#step-1 .result > summary")
    assert page.reads("#step-1 dd") == "0.2322 bits"
    page.swipe("#step-1 .grip[data-name=model]", "#step-1 .grip[data-name=data]")
    assert page.reads("#step-1 dd") == "0 bits"
    page.click("#step-1 .controls button")
    assert page.reads("#step-1 dd") == "0.2322 bits"


def test_a_slider_shows_what_the_app_computes(page):
    page.press("#step-3 input", "End", 35)
    assert page.reads("#step-3 output") == "50"
    hot = replace(LESSON.steps[2].shown, options={"temperature": "50"})
    nats = request_of_setting(LESSON, hot).run().values["entropy"]
    assert f"{nats / 0.69314718:.4g} bits" in page.reads("#step-3 .readout")


@pytest.mark.parametrize("width", [PHONE, 1200])
def test_text_stays_text_and_fits_the_screen(browser, handout, width):
    browser.open(handout, width)
    browser.type_in("#student", "</script>'")
    browser.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    words = browser.reads("body")
    for text in (LESSON.title, LESSON.source, "<b>No</b>", "<img src=x", "<i>heads", r"<!--exhibit--> $\nonsense{x}$"):
        assert text in words
    assert browser.evaluate("document.querySelectorAll('b, i, img').length") == 0
    assert browser.evaluate("window.broken") is None
    assert browser.evaluate("document.documentElement.scrollWidth") <= width
    assert not browser.errors


def test_without_its_script_the_page_still_has_every_picture(handout):
    html = handout.read_text("utf-8")
    assert html.count('<div class="drawing"><svg') == 3
    assert not re.search(r'(src|href)="(?!data:)', html)


def test_frames_stop_when_a_steps_room_is_spent(monkeypatch):
    monkeypatch.setattr("relentgui.files.export.handout_frames._STEP_BYTES", 2500)
    html = as_handout(replace(LESSON, steps=LESSON.steps[2:]), "bits").decode()
    pack = zlib.decompress(base64.b64decode(re.search(r'data-pack="(.*?)"', html)[1]))
    (track,) = json.loads(pack)["versions"][0]["tracks"]
    texts = [stop["text"] for stop in track["stops"]]
    assert len(texts) < 15
    assert {"0.02", "1", "50"} <= set(texts)


def test_a_step_that_is_refused_is_named():
    step = LESSON.steps[2]
    faulty = replace(step, shown=replace(step.shown, options={"temperature": "warm"}))
    with pytest.raises(Refusal, match=r"Step 1, “Cooling”.*warm"):
        as_handout(replace(LESSON, steps=(faulty,)), "bits")


@pytest.mark.parametrize(
    ("typed", "seeds"),
    [("3", ["1", "2", "3"]), ("a, b,a", ["a", "b"]), ("Doe, J\n\nRoe,  R\n", ["Doe, J", "Roe, R"]), (" ", [])],
)
def test_students_are_listed_or_counted(typed, seeds):
    assert students_in(typed) == seeds
