"""Every analysis, scene and lesson step on a screen of 1366 × 768, light and dark, at the usual size and at 150%.

Set RELENTGUI_SCREENSHOTS to a folder to keep a picture of each.
"""

import os
from pathlib import Path

from PySide6.QtWidgets import QApplication

from relentgui.files.lessons import course, read_lesson
from relentgui.files.pins import every_analysis, showing
from relentgui.gui.results.parts import ValuesPart, VerdictPart
from relentgui.gui.widgets.theme import appearance
from relentgui.model.analysis import HomePane
from relentgui.model.project.project import Project
from relentgui.model.request import Request
from tests.support.example_results import example_project, example_report
from tests.support.legibility import clipped_titles, picture_faults
from tests.support.lessons import assert_step_is_shown
from tests.support.results import is_above_the_fold, parts

LOOKS = (("light", 1.0), ("dark", 1.5))
"""A theme changes colours and no length, so each is taken at one size."""


def test_no_title_is_clipped_no_labels_clash_and_the_picture_is_in_sight(user, monkeypatch):
    """One test, so that there is one window, and each report is computed once."""
    remember_reports(monkeypatch)
    projects = {name: example_of(analysis) for name, analysis in every_analysis().items()}
    lessons = {path.stem: read_lesson(path) for path in course()}
    faults = []
    for scheme, zoom in LOOKS:
        appearance().change(scheme, zoom)
        for name in each_view(user, projects, lessons):
            settle(user)
            faults += [f"{name}, {scheme} at {zoom}: {fault}" for fault in faults_on_show(user.window)]
            if folder := os.environ.get("RELENTGUI_SCREENSHOTS"):
                user.window.grab().save(str(Path(folder, f"{scheme}-{name}.jpg")), quality=85)
    assert not faults, "\n".join(faults)


def remember_reports(monkeypatch):
    reports = {example_project(each).request(each).key: example_report(each) for each in every_analysis().values()}
    run = Request.run

    def run_once(request, *arguments, **settings):
        if request.key not in reports:
            reports[request.key] = run(request)
        return reports[request.key]

    monkeypatch.setattr(Request, "run", run_once)


def example_of(analysis):
    return showing(example_project(analysis).viewing(analysis=""), analysis)


def each_view(user, projects, lessons):
    """Put each on show in turn, and give its name."""
    for name, project in projects.items():
        user.window.document.reset(project)
        if every_analysis()[name].pane is HomePane.TEST:
            assert user.window.shown_pane.shown_request().analysis.id == name
        yield name
    guide = user.window.lessons.guide
    for name, lesson in lessons.items():
        user.window.document.reset(Project())
        guide.begin(lesson)
        for place in range(len(lesson.steps)):
            guide.go_to(place)
            if guide.is_asking:
                guide.reveal(was_right=None)
            assert_step_is_shown(user, lesson.steps[place])
            yield f"{name}-{place + 1}"


def settle(user):
    """Wait for the result, and for the layouts that it changes."""
    request = user.window.shown_pane.shown_request()
    if request and request.analysis.pane is not HomePane.GENERATE:
        user.wait()
    for _ in range(3):
        QApplication.processEvents()


def faults_on_show(window):
    pane = window.shown_pane
    yield from clipped_titles(window)
    yield from picture_faults(pane)
    if pane is window.pane("test"):
        verdicts = parts(pane, VerdictPart)
        if not verdicts or not is_above_the_fold(pane, verdicts[0]):
            yield "The sentence is not in sight."
        if sum(len(part.texts) for part in parts(pane, ValuesPart)) > 4:
            yield "There are more than four figures."
