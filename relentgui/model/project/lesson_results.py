"""How a step of a lesson becomes a request, or the state of a project."""

from collections.abc import Sequence
from dataclasses import replace

from relentgui.model.data.datasets import Dataset, same_content
from relentgui.model.project.lesson import Lesson, Setting, Step
from relentgui.model.project.project import Project
from relentgui.model.request import Request


def request_of_setting(lesson: Lesson, setting: Setting) -> Request:
    """The request for a setting as it was written, whatever the user has changed since."""
    return set_up(Project(), lesson, setting).request(setting.analysis)


def requests_of_step(lesson: Lesson, step: Step) -> dict[str, Request]:
    """The requests for the results that a step may quote. That of the result on show has the empty name."""
    return {name: request_of_setting(lesson, setting) for name, setting in step.settings.items()}


def set_up(project: Project, lesson: Lesson, setting: Setting) -> Project:
    """The project with a setting's data added and selected, its options in force, and the others at their defaults."""
    project, keys = _with_data(project, lesson, setting.data_names)
    if setting.data:
        project = project.viewing(dataset=keys[setting.data], without_data="")
    else:
        project = project.viewing(without_data=f"{setting.analysis.id} {project.selected}")
    if setting.level is not None:
        project = replace(project, level=setting.level)
    references = {option: [keys[name] for name in names] for option, names in setting.references.items()}
    return project.setting(setting.analysis, project.subject(setting.analysis), {**setting.options, **references})


def linking(project: Project, dataset: Dataset, key: str) -> Project:
    """The project, noting that its dataset `key` stands for this one of a lesson."""
    return project.viewing(**{_link_name(dataset): key})


def linked_key(project: Project, dataset: Dataset) -> str | None:
    """The identifier of the project's dataset that stands for one of a lesson. It may have been edited since."""
    itself = next((key for key, other in project.datasets.items() if other is dataset), None)
    key = itself or project.view.get(_link_name(dataset))
    return key if key in project.datasets else None


def _link_name(dataset: Dataset) -> str:
    return f"lesson:{dataset.name}"


def _with_data(project: Project, lesson: Lesson, names: Sequence[str]) -> tuple[Project, dict[str, str]]:
    """A dataset that is there already is used again. One that the user has changed is left alone, and added afresh."""
    keys = {}
    for name in names:
        wanted = lesson.data[name]
        key = linked_key(project, wanted)
        if key is None or not same_content(project.datasets[key], wanted):
            project = project.adding(wanted)
            key = project.selected
        project = linking(project, wanted, key)
        keys[name] = key
    return project, keys
