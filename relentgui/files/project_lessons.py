"""A lesson as the record that a project file holds, and back. Its datasets are stored beside the project's own."""

from collections.abc import Mapping

from relentgui.files import project_records as records
from relentgui.files.project_arrays import require
from relentgui.files.project_options import options_of, plain_options
from relentgui.model.data.datasets import Dataset
from relentgui.model.project.lesson import Lesson, Setting, Step
from relentgui.model.project.project import Project

LESSON_PREFIX = "lesson-"
"""How the identifier of a dataset that only a lesson holds begins."""


def stored_datasets(project: Project) -> dict[str, Dataset]:
    """All that a file must hold, by identifier: the project's datasets, then those that only its lessons have."""
    held = (dataset for lesson in project.lessons for dataset in lesson.data.values())
    further = [dataset for dataset in dict.fromkeys(held) if dataset not in project.datasets.values()]
    return {**project.datasets, **{f"{LESSON_PREFIX}{number}": each for number, each in enumerate(further, 1)}}


def lesson_records(project: Project) -> tuple[records.LessonRecord, ...]:
    """The records of a project's lessons, which refer to the identifiers of `stored_datasets`."""
    keys = {dataset: key for key, dataset in stored_datasets(project).items()}
    return tuple(_lesson_record(lesson, keys) for lesson in project.lessons)


def _lesson_record(lesson: Lesson, keys: Mapping[Dataset, str]) -> records.LessonRecord:
    return records.LessonRecord(
        title=lesson.title,
        source=lesson.source,
        data={name: keys[dataset] for name, dataset in lesson.data.items()},
        steps=tuple(map(_step_record, lesson.steps)),
        varied=tuple(sorted(lesson.varied)),
        unit=lesson.unit,
        course_name=lesson.course_name,
        is_edited=lesson.is_edited,
    )


def _step_record(step: Step) -> records.LessonStepRecord:
    return records.LessonStepRecord(
        title=step.title,
        shown=_setting_record(step.shown),
        text=step.text,
        attempt=step.attempt,
        erratum=step.erratum,
        question=step.question,
        also={name: _setting_record(setting) for name, setting in step.also.items()},
        controls=step.controls,
        numbers=step.numbers,
        picture=step.picture,
    )


def _setting_record(setting: Setting) -> records.SettingRecord:
    return records.SettingRecord(setting.analysis.id, setting.data, plain_options(setting.options), setting.level)


def lesson_of(record: records.LessonRecord, datasets: Mapping[str, Dataset]) -> Lesson:
    """The lesson of a record. One that does not hold together raises ValueError."""
    steps = tuple(map(_step, record.steps))
    used = {name for step in steps for setting in step.settings.values() for name in setting.data_names}
    has_data = used.union(record.varied) <= record.data.keys() and set(record.data.values()) <= datasets.keys()
    require(has_data, "a lesson has lost its data")
    return Lesson(
        title=record.title,
        source=record.source,
        data={name: datasets[key] for name, key in record.data.items()},
        steps=steps,
        varied=frozenset(record.varied),
        unit=record.unit,
        course_name=record.course_name,
        is_edited=record.is_edited,
    )


def _step(record: records.LessonStepRecord) -> Step:
    question = record.question
    if question and question.right is not None:
        require(0 <= question.right < len(question.choices), "the answer to a question is not one of its choices")
    return Step(
        title=record.title,
        shown=_setting(record.shown),
        text=record.text,
        attempt=record.attempt,
        erratum=record.erratum,
        question=question,
        also={name: _setting(setting) for name, setting in record.also.items()},
        controls=record.controls,
        numbers=record.numbers,
        picture=record.picture,
    )


def _setting(record: records.SettingRecord) -> Setting:
    from relentgui.files.pins import find_analysis

    analysis = find_analysis(record.analysis)
    if analysis is None:
        raise ValueError(f"a lesson shows “{record.analysis}”, which this version of relentgui does not have")
    return Setting(analysis, record.data, options_of(record.options), record.level)
