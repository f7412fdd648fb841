from dataclasses import replace

from relentgui.files.examples import examples
from relentgui.files.pins import every_analysis
from relentgui.files.project_file import load_project, save_project
from relentgui.files.reading import read_file
from relentgui.model.data.case_edits import apply_steps
from relentgui.model.data.datasets import one_way
from relentgui.model.data.steps import DropVariable
from relentgui.model.project.case_changes import with_edited_cases
from relentgui.model.project.lesson import Lesson
from relentgui.model.project.lesson_edits import with_opened, with_screen_added, with_steps
from relentgui.model.project.lesson_results import request_of_setting, set_up
from relentgui.model.project.project import Project


def with_step(project, identifier):
    project = with_opened(project, Lesson("Mine"))
    return with_screen_added(project, project.request(every_analysis()[identifier]), 0)


def test_a_step_keeps_its_level_and_the_datasets_that_it_compares():
    analysis = every_analysis()["compare-texts"]
    project = Project(level=0.01)
    for key in reversed(analysis.examples):
        project = project.adding(examples()[key].read())
    lesson = with_step(project, analysis.id).lesson
    request = request_of_setting(lesson, lesson.steps[0].shown)
    assert request.level == 0.01
    assert request.available.dataset is project.dataset
    assert set(lesson.data.values()) == set(project.datasets.values())


def test_a_step_written_with_no_data_leaves_later_data_alone():
    project = with_step(Project(), "scene-divergence").adding(one_way("Mine", [1, 2, 3]))
    project = project.storing("d1", {"model": "3, 2, 1"})
    setting = project.lesson.steps[0].shown
    shown = set_up(project, project.lesson, setting)
    assert shown.request(setting.analysis).available.dataset is None
    assert shown.slots["d1"] == {"model": "3, 2, 1"}


def test_the_data_of_a_removed_step_go_with_it():
    project = with_step(Project().adding(one_way("Mine", [1, 2, 3])), "compare")
    project = replace(project, lessons=(replace(project.lesson, varied=frozenset({"Mine"})),))
    lesson = with_steps(project, [], 0).lesson
    assert (lesson.data, lesson.varied) == ({}, frozenset())


def test_a_dropped_variable_is_not_kept_in_a_lessons_copy(tmp_path):
    rows = [f"{'ab'[row % 2]},{'xyz'[row % 3]},code{row}" for row in range(40)]
    (tmp_path / "survey.csv").write_text("\n".join(["group,vote,private", *rows]))
    cases = read_file(tmp_path / "survey.csv")
    project = with_step(Project().adding(cases), "independence")
    project = with_edited_cases(project, "d1", apply_steps(cases, [DropVariable("private")]), every_analysis().values())
    save_project(project, tmp_path / "class.relent")
    [held] = load_project(tmp_path / "class.relent").lesson.data.values()
    assert list(held.by_name) == ["group", "vote"]
