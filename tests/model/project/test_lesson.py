import math
from dataclasses import replace

import numpy as np
import pytest

from relentgui.errors import Refusal
from relentgui.files.lessons import read_lesson
from relentgui.files.pins import find_analysis
from relentgui.files.project_file import load_project, save_project
from relentgui.files.snapshots import Snapshot
from relentgui.model.data.datasets import Series, same_content
from relentgui.model.project.lesson import Lesson, Question, Setting
from relentgui.model.project.lesson_answers import is_right, number_key
from relentgui.model.project.lesson_givens import givens
from relentgui.model.project.lesson_results import request_of_setting, requests_of_step, set_up
from relentgui.model.project.lesson_students import for_student
from relentgui.model.project.lesson_text import Math, Prose, Quoter
from relentgui.model.project.project import Project
from relentgui.model.report.blocks import Report, Verdict

COIN = """
title = "A coin"
unit = "bits"
data.coin = { counts = "heads 70, tails 30", vary = true }
data.die = { counts = "1 2 3 4 5 6" }

[[steps]]
title = "How far?"
show = "compare"
data = "coin"
options.model = [1, 1]
also.die = { data = "die" }
text = "K = {k:nats}"
ask = "What is K?"
answer = "{k:nats}"
tolerance = 0.005
hint = "Sum f log(f/g)."
solution = "It is {k:nats}."
numbers = { K = "{k:nats}" }
controls = ["model"]
"""
K = 0.7 * math.log(1.4) + 0.3 * math.log(0.6)


@pytest.fixture
def lesson(tmp_path):
    (tmp_path / "coin.toml").write_text(COIN, "utf-8")
    return read_lesson(tmp_path / "coin.toml")


def quoter_of(lesson, unit="nats"):
    return Quoter({name: request.run() for name, request in requests_of_step(lesson, lesson.steps[0]).items()}, unit)


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("K = {k:nats}.", [Prose("K = 0.08228 nats.")]),
        (r"So $\frac{k}{n}$.", [Prose("So "), Math(r"\frac{k}{n}"), Prose(".")]),
        ("$K = {k:nats}$", [Math(r"K = {\mathrm{0.08228\ nats}}")]),
        ("The set {a} and H_{r}, {k:what} or {", [Prose("The set {a} and H_{r}, {k:what} or {")]),
        ("It costs $5 or $10, or US$3/US$4.", [Prose("It costs $5 or $10, or US$3/US$4.")]),
    ],
)
def test_a_text_is_words_formulas_and_live_numbers(lesson, text, pieces):
    assert quoter_of(lesson).pieces(text) == pieces


def test_a_name_that_no_result_has_is_listed(lesson):
    assert quoter_of(lesson).unknown("{k} {die.k} {kk} $x^{m}$") == ["{kk}"]


@pytest.mark.parametrize(
    ("unit", "typed", "expected"),
    [
        ("nats", "0.08", True),
        ("nats", "0,085 nats", True),
        ("nats", "1/12", True),
        ("nats", "0.09", False),
        ("bits", "0.08", False),
        ("bits", "0.119 Bit", True),
    ],
)
def test_a_number_is_checked_in_the_unit_on_show(lesson, unit, typed, expected):
    assert is_right(lesson.steps[0].question, typed, quoter_of(lesson, unit)) is expected


@pytest.mark.parametrize(
    ("answer", "tolerance", "right", "wrong"),
    [("200", "1%", "202", "203"), ("inf", "1%", "∞", "1e9"), ("1250", "0", "1,250", "1251"), ("70%", "1", "69%", "7")],
)
def test_a_typed_answer_has_its_tolerance(answer, tolerance, right, wrong):
    key = number_key(Question("?", answer=answer, tolerance=tolerance), Quoter({}))
    assert key.accepts(right)
    assert not key.accepts(wrong)
    with pytest.raises(Refusal, match="not a number"):
        key.accepts("many")


def test_each_student_has_data_and_an_answer_of_their_own(lesson):
    heads = [for_student(lesson, str(number)).data["coin"].values[0] for number in range(200)]
    assert np.mean(heads) == pytest.approx(70, abs=1)
    assert np.std(heads) == pytest.approx(math.sqrt(21), rel=0.2)
    own = for_student(lesson, "Group 7")
    assert same_content(own.data["coin"], for_student(lesson, " group  7").data["coin"])
    assert own.data["die"] is lesson.data["die"]
    shares = own.data["coin"].values / 100
    assert number_key(own.steps[0].question, quoter_of(own)).value == pytest.approx(shares @ np.log(2 * shares))
    assert number_key(lesson.steps[0].question, quoter_of(for_student(lesson, ""))).value == pytest.approx(K)


def test_a_series_varies_as_an_unbroken_stretch():
    series = Series(name="Ramp", columns=("x",), values=np.arange(100.0)[:, None])
    drawn = for_student(Lesson("", data={"ramp": series}, varied=frozenset({"ramp"})), "7").data["ramp"]
    assert 60 <= len(drawn.values) < 100
    assert (np.diff(drawn.values[:, 0]) == 1).all()


def test_a_question_is_given_its_counts_alone(lesson):
    [grid] = givens(requests_of_step(lesson, lesson.steps[0])[""])
    assert [list(column.cells) for column in grid.columns] == [["heads", "tails"], [70, 30]]


def test_a_question_on_a_dragged_point_is_given_that_point(lesson):
    setting = Setting(find_analysis("scene-divergence"), "coin", {"data": "1, 3"})
    [grid] = givens(request_of_setting(lesson, setting))
    assert list(grid.columns[1].cells) == [0.25, 0.75]


def test_a_lesson_is_saved_and_autosaved_with_its_data(lesson, tmp_path):
    project = replace(set_up(Project(), lesson, lesson.steps[0].shown), lessons=(lesson,)).viewing(lesson="0")
    save_project(project, tmp_path / "class.relent")
    Snapshot(tmp_path / "autosave").write(project, None)
    for reopened in (load_project(tmp_path / "class.relent"), Snapshot(tmp_path / "autosave").read()[0]):
        assert list(reopened.datasets) == ["d1"]
        assert reopened.lesson.steps == lesson.steps
        assert (reopened.lesson.varied, reopened.lesson.unit) == ({"coin"}, "bits")
        assert same_content(reopened.lesson.data["die"], lesson.data["die"])
        assert reopened.lesson.data["coin"] is reopened.dataset


def test_the_verdict_is_its_sentence_even_beside_a_value_of_that_name():
    report = Report((Verdict("It is the Clerk’s.", "Clerk"),), {"verdict": ["named", "none of these"]})
    assert Quoter({"": report}, "nats").plain("{verdict} {verdict.0}") == "It is the Clerk’s. named"
