import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from relentgui.files.lessons import course
from relentgui.files.project_file import save_project
from relentgui.model.project.lesson_answers import number_key
from tests.support.paths import ROOT

K = 0.7 * math.log(1.4) + 0.3 * math.log(0.6)


def select(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def pick_number(button, value):
    button.menu().aboutToShow.emit()
    next(action for action in button.menu().actions() if action.text().endswith(value)).trigger()


def tick(check_list, start):
    check_list.findItems(start, Qt.MatchFlag.MatchStartsWith)[0].setCheckState(Qt.CheckState.Checked)


def write_coin_lesson(user):
    user.type_counts("heads 70, tails 30")
    user.analyse("compare")
    user.press("Ctrl+Shift+L")
    user.wait()
    editor = user.window.lessons.panel.editor
    user.type_in(editor.step_title, "A <b>coin</b>")
    user.type_in(editor.text.box, r"<i>So</i> $\sum_{k} f_{k} \log \frac{f_{k}}{g_{k}}$ is ")
    pick_number(editor.text.numbers, "0.08228 nats")
    form = editor.question
    editor.pages.setCurrentIndex(1)
    select(form.kind, "A choice")
    user.type_in(form.ask.box, "Is K zero?")
    select(form.right, "No")
    editor.pages.setCurrentIndex(2)
    pick_number(editor.stage.add_number, "0.08228 nats")
    tick(editor.stage.controls, "Model")

    user.click(editor.add)
    user.type_in(editor.step_title, "How far?")
    editor.pages.setCurrentIndex(1)
    select(form.kind, "A number")
    user.type_in(form.ask.box, "What is K?")
    pick_number(form.answer_numbers, "0.08228 nats")
    user.type_in(form.tolerance, "0.005")
    user.type_in(form.hint.box, "Two terms.")
    user.type_in(form.solution.box, "Add them up.")
    return editor


def test_a_lesson_is_written_saved_reopened_presented_and_answered(user, tmp_path):
    editor = write_coin_lesson(user)
    assert editor.question.accepted.text() == "Answers from 0.07728 to 0.08728 nats are right."
    user.click(editor.up)
    user.press("Ctrl+Z")
    user.window.lessons.guide.go_to(0)
    save_project(user.project, tmp_path / "week.relent")
    user.window.document.saved = user.project
    user.choose("File", "New project")
    assert not user.window.lessons.panel.isVisible()
    user.drop(tmp_path / "week.relent")
    user.wait()
    assert [step.title for step in user.project.lesson.steps] == ["A <b>coin</b>", "How far?"]

    user.press("F5")
    stage = user.window.presentation.stage
    question = stage.words.question
    user.window.lessons.guide.go_to(0)
    user.wait()
    assert stage.givens.isVisible()
    assert "0.082" not in user.reads()
    user.click(question.choices[0])
    user.wait()
    assert question.outcome.text() == "✗ No. The answer: No"
    assert list(stage.result.numbers.texts.values()) == [f"{K:.4g} nats"]
    assert list(stage.form.editors) == ["model"]
    assert stage.words.text.text().count("<img") == 1
    assert "&lt;i&gt;So" in stage.words.text.text()
    assert stage.words.text.accessibleName().endswith("is 0.08228 nats")

    user.press("PgDown")
    user.wait()
    user.click(question.hint_button)
    user.type_in(question.number, "0.1")
    user.press("Return")
    assert "Two terms." in user.reads()
    assert "Not 0.1" in user.reads()
    assert not stage.result.isVisible()
    user.type_in(question.number, "0,08")
    user.press("Return")
    assert "✓ Yes: 0.08228 nats\nAdd them up." in user.reads()


def test_typing_and_reordering_undo_and_a_written_lesson_outlasts_the_course(user):
    editor = write_coin_lesson(user)
    user.press("Ctrl+Z")
    assert user.project.lesson.steps[1].question.solution == ""
    assert editor.question.solution.box.toPlainText() == ""
    user.click(editor.remove)
    assert editor.step_title.text() == "A <b>coin</b>"
    user.press("Ctrl+Z")
    editor.steps.setCurrentRow(1)
    user.click(editor.up)
    assert [step.title for step in user.project.lesson.steps] == ["How far?", "A <b>coin</b>"]
    editor.pages.setCurrentIndex(3)
    tick(editor.varied, "")
    panel = user.window.lessons.panel
    user.click(panel.edit)
    assert user.window.lessons.cover.isVisible()
    assert not user.window.tabs.isVisible()
    user.type_in(panel.student, "Group 4")
    QTest.keyClick(panel.student, Qt.Key.Key_Return)
    user.wait()
    guide = user.window.lessons.guide
    shares = user.project.dataset.values / 100
    expected = sum(share * math.log(2 * share) for share in shares)
    assert expected != pytest.approx(K)
    assert number_key(guide.step.question, guide.quoter).value == pytest.approx(expected)
    user.click(user.window.lessons.cover.lift)
    assert user.window.tabs.isVisible()

    mine = user.project.lesson
    user.press("Ctrl+L")
    user.wait()
    user.click(panel.edit)
    assert editor.steps.count() == len(user.project.lesson.steps)
    assert editor.title.text() == next(iter(course().values()))
    user.choose("Lessons", "Lessons of this project", mine.title)
    assert user.project.lesson is mine


def test_a_released_lesson_file_opens_as_a_lesson_with_its_erratum_behind_a_link(user):
    user.drop(ROOT / "tests/files/saved/released-lesson.toml")
    user.wait()
    words = user.window.lessons.panel.words
    assert [dataset.kind for dataset in user.project.datasets.values()] == ["table"]
    user.click(words.question.choices[1])
    user.wait()
    assert "2nK = 3.291" in user.reads()
    assert "misprint" not in user.reads()
    user.click(words.erratum_link)
    assert "misprint" in user.reads()
