"""Opening and writing a lesson in a project. Each function returns a new project."""

from collections.abc import Sequence
from dataclasses import replace

from relentgui.model.data.datasets import Dataset, free_name, same_content
from relentgui.model.project.lesson import Lesson, Setting, Step
from relentgui.model.project.lesson_results import linking
from relentgui.model.project.project import Project
from relentgui.model.request import Request


def with_opened(project: Project, lesson: Lesson) -> Project:
    """The project with this lesson open. It takes the place of one that was only followed, never of one written."""
    kept = without_followed(project).lessons
    opened = replace(project, lessons=(*kept, lesson), unit=lesson.unit or project.unit)
    return opened.viewing(lesson=str(len(kept)), step="0")


def without_followed(project: Project) -> Project:
    """The project with no lesson open, and only those that were written or changed in it."""
    lessons = tuple(lesson for lesson in project.lessons if lesson.is_edited)
    return replace(project, lessons=lessons).viewing(lesson="", without_data="")


def without_open_lesson(project: Project) -> Project:
    """The project with the open lesson taken out."""
    lessons = tuple(lesson for lesson in project.lessons if lesson is not project.lesson)
    return replace(project, lessons=lessons).viewing(lesson="", without_data="")


def with_edited(project: Project, edited: Lesson) -> Project:
    """The project with its open lesson changed. Data that no step uses any longer are dropped from it."""
    used = {name for step in edited.steps for setting in step.settings.values() for name in setting.data_names}
    data = {name: dataset for name, dataset in edited.data.items() if name in used}
    edited = replace(edited, data=data, varied=edited.varied & used, is_edited=True)
    lessons = tuple(edited if lesson is project.lesson else lesson for lesson in project.lessons)
    return replace(project, lessons=lessons)


def with_steps(project: Project, steps: Sequence[Step], selected: int) -> Project:
    """The project with these as the steps of its open lesson, and one of them on show."""
    assert project.lesson
    return with_edited(project, replace(project.lesson, steps=tuple(steps))).viewing(step=str(selected))


def with_screen_added(project: Project, request: Request, place: int) -> Project:
    """The project with a result as a new step of its open lesson."""
    project, lesson, setting = _captured(project, request)
    steps = list(lesson.steps)
    steps.insert(place, Step(request.analysis.title, setting))
    return with_edited(project, replace(lesson, steps=tuple(steps))).viewing(step=str(place))


def with_screen_replaced(project: Project, request: Request, place: int) -> Project:
    """The project with a step showing another result. Its text stays, and so does its stage if the analysis does."""
    project, lesson, setting = _captured(project, request)
    steps = list(lesson.steps)
    if steps[place].shown.analysis is not setting.analysis:
        steps[place] = replace(steps[place], controls=(), numbers=(), picture=0)
    steps[place] = replace(steps[place], shown=setting)
    return with_edited(project, replace(lesson, steps=tuple(steps)))


def _captured(project: Project, request: Request) -> tuple[Project, Lesson, Setting]:
    """The setting of a request, and the open lesson with the data that it needs."""
    assert project.lesson
    data = dict(project.lesson.data)
    own = [key for key, dataset in project.datasets.items() if dataset is request.available.dataset][:1]
    names = {}
    for key in (*own, *(key for keys in request.references.values() for key in keys)):
        names[key] = _name_in(data, project.datasets[key])
        data.setdefault(names[key], project.datasets[key])
        project = linking(project, data[names[key]], key)
    assert project.lesson
    references = {option: [names[key] for key in keys] for option, keys in request.references.items()}
    setting = Setting(request.analysis, names[own[0]] if own else "", level=request.level)
    # An option that is hidden may still hold identifiers of the project's datasets, which mean nothing in a lesson.
    stored = {name: value for name, value in request.stored.items() if name not in setting.references}
    setting = replace(setting, options={**stored, **request.selection_values, **references})
    return project, replace(project.lesson, data=data, unit=project.unit), setting


def _name_in(data: dict[str, Dataset], dataset: Dataset) -> str:
    held = (name for name, other in data.items() if other.name == dataset.name and same_content(other, dataset))
    return next(held, None) or free_name(dataset.name, data)
