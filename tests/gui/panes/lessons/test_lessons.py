import re

import pytest

from relentgui.errors import Refusal
from relentgui.files.lessons import course, read_lesson
from relentgui.model.project.lesson_results import requests_of_step
from relentgui.model.project.lesson_text import Quoter
from tests.support.lessons import assert_step_is_shown
from tests.support.paths import ROOT

OWN = re.search(r"```toml\n(.*?)```", (ROOT / "docs/lessons.md").read_text("utf-8"), re.S)[1]


def begin(user, path):
    user.window.lessons.open(path)
    user.wait()
    return user.window.lessons.panel


def test_a_lesson_of_the_menu_is_clicked_through(user):
    """`test_every_view` takes every step of the others."""
    user.choose("Lessons", "2.")
    user.wait()
    panel = user.window.lessons.panel
    steps = user.project.lesson.steps
    assert any(step.question for step in steps)
    for place, step in enumerate(steps):
        if place:
            user.click(panel.buttons.next)
        if step.question:
            assert not panel.words.text.isVisible()
            assert user.window.lessons.cover.isVisible()
            user.click(panel.buttons.next)
        assert_step_is_shown(user, step)


@pytest.mark.parametrize(
    ("title", "figures"),
    [
        ("Swap the roles", ["0.08718 nats", "0.08228 nats"]),
        ("Which coins are easier to tell apart?", ["0.02132", "0.0338", "0.1124"]),
        ("A die with mean 4", ["θ = 0.1746", "0.1031, 0.1227, 0.1461, 0.174, 0.2072, 0.2468"]),
        ("75 heads in 100", ["2.8 × 10⁻⁷"]),
        ("The Poisson law as a projection", ["θ = −0.3711 is ln 0.69"]),
        ("Entropy is average surprise", ["1.213 nats"]),
        ("The price of a wrong belief", ["0.1733 nats"]),
        ("Finding the order", ["order 3"]),
    ],
)
def test_the_course_gives_the_papers_corrected_figures(title, figures):
    path = next(path for path in course() if f'title = "{title}"' in path.read_text("utf-8"))
    lesson = read_lesson(path)
    step = next(step for step in lesson.steps if step.title == title)
    reports = {name: request.run() for name, request in requests_of_step(lesson, step).items()}
    assert all(figure in Quoter(reports).plain(step.text) for figure in figures)


def test_a_teachers_lesson_leaves_the_users_work_alone(user, tmp_path):
    user.type_counts("heads 3, tails 9")
    mine = user.project
    (tmp_path / "own.toml").write_text(OWN, "utf-8")
    panel = begin(user, tmp_path / "own.toml")
    assert "Our coin" in user.project.dataset.name
    user.click(panel.words.question.choices[0])
    user.wait()
    assert "✗" in user.reads(panel)
    assert "2nK = 3.291" in panel.words.text.text()
    assert user.project.datasets["d1"] is mine.dataset
    assert user.project.slots.get("d1") == mine.slots.get("d1")
    user.press("PgDown")
    assert not panel.isVisible()


def test_a_presentation_keeps_the_steps_controls_within_reach(user):
    begin(user, next(path for path in course() if path.stem.endswith("testing")))
    user.press("F5")
    user.type_in(user.window.presentation.stage.form.editors["n"].line, "35")
    assert user.window.shown_pane.shown_request().run().values["n"] == 35


def test_page_keys_cross_from_one_lesson_to_the_next(user):
    begin(user, list(course())[1])
    user.press("PgUp")
    user.wait()
    assert user.project.lesson.title == next(iter(course().values()))
    assert user.window.lessons.guide.step is user.project.lesson.steps[-1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('show = "goodness-of-fit"', 'show = "fit"', "step 1 shows “fit”"),
        ('data = "coin"', 'data = "die"', r"there is no \[data.die\]"),
        ("options.model", "options.modle", "“modle” is not an option"),
        ('right = "No"', 'right = "Maybe"', "must be one of the choices"),
        ('counts = "heads 14, tails 6"', 'file = "../other.csv"', "must be in the lesson’s folder"),
        ("[[steps]]", "[[steps]", "line"),
        ('right = "No"', "right = 2", r"steps\[0\]\.right"),
        ('right = "No"', 'rihgt = "No"', "unknown field `rihgt`"),
    ],
)
def test_a_faulty_lesson_is_refused_with_its_place(tmp_path, old, new, cause):
    (tmp_path / "own.toml").write_text(OWN.replace(old, new), "utf-8")
    with pytest.raises(Refusal, match=cause):
        read_lesson(tmp_path / "own.toml")
