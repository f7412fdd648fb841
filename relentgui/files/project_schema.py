"""A project as the JSON values of its file, and back.

Reading checks every value, and raises ValueError or msgspec's ValidationError for one that a project cannot hold.
"""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from relentgui.files import project_records as records
from relentgui.files.migrations import dataset_from_format_1, with_own_prior_guess, with_plain_numbers
from relentgui.files.project_arrays import Sink, Store, require
from relentgui.files.project_datasets import dataset_of, record_of
from relentgui.files.project_lessons import LESSON_PREFIX, lesson_of, lesson_records
from relentgui.files.project_options import options_of, plain_options
from relentgui.model.data.datasets import Dataset
from relentgui.model.project.project import NO_DATASET, Pin, Project
from relentgui.model.report.parts import USUAL_PARTS
from relentgui.model.report.table_style import TableStyle

Json = dict[str, Any]


def describe_state(project: Project) -> Json:
    """All of a project but its datasets, as JSON values."""
    state = records.StateRecord(
        title=project.title,
        author=project.author,
        date=project.date,
        decimals=project.table_style.decimals,
        journal_p=project.table_style.journal_p,
        unit=project.unit,
        level=project.level,
        issued=project.issued,
        view=dict(project.view),
        slots={key: plain_options(slots) for key, slots in project.slots.items()},
        pins=tuple(map(_pin_record, project.pins)),
        lessons=lesson_records(project),
    )
    return _as_json(state)


def _pin_record(pin: Pin) -> records.PinRecord:
    return records.PinRecord(
        analysis=pin.analysis,
        dataset=pin.dataset,
        options=plain_options(pin.stored),
        note=pin.note,
        lost_variables=pin.lost_variables,
        orders=dict(pin.orders),
        title=pin.title,
        parts=tuple(sorted(pin.parts)),
        captions=dict(pin.captions),
    )


def _pin(record: records.PinRecord) -> Pin:
    return Pin(
        analysis=record.analysis,
        dataset=record.dataset,
        stored=options_of(record.options),
        note=record.note,
        lost_variables=record.lost_variables,
        orders=record.orders,
        title=record.title,
        parts=USUAL_PARTS if record.parts is None else frozenset(record.parts),
        captions=record.captions,
    )


def describe_dataset(dataset: Dataset, sink: Sink) -> Json:
    """A dataset as JSON values. Its arrays go to the sink."""
    return _as_json(record_of(dataset, sink))


def _as_json(record: msgspec.Struct) -> Json:
    entry: Json = msgspec.to_builtins(record)
    return entry


def restore_state(entry: Json, datasets: Mapping[str, Dataset]) -> Project:
    """The project that `describe_state` described, with these datasets."""
    state = msgspec.convert(entry, records.StateRecord)
    pins = tuple(map(_pin, state.pins))
    lessons = tuple(lesson_of(record, datasets) for record in state.lessons)
    datasets = {key: dataset for key, dataset in datasets.items() if not key.startswith(LESSON_PREFIX)}
    require(NO_DATASET not in datasets, "a dataset has no identifier")
    require(all(pin.dataset in (NO_DATASET, *datasets) for pin in pins), "a pin has lost its dataset")
    numbers_in_use = [int(key[1:]) for key in datasets if re.fullmatch(r"d[0-9]+", key)]
    project = Project(
        datasets=datasets,
        slots={key: options_of(slots) for key, slots in state.slots.items()},
        unit=state.unit,
        level=state.level,
        view=state.view,
        title=state.title,
        author=state.author,
        date=state.date,
        table_style=TableStyle(state.decimals, state.journal_p),
        pins=pins,
        lessons=lessons,
        issued=max(state.issued, 0, *numbers_in_use),
    )
    return with_own_prior_guess(with_plain_numbers(project)) if entry["version"] == 1 else project


def restore_datasets(entry: Json, store: Store) -> dict[str, Dataset]:
    """The datasets of a project file, by identifier."""
    contents = msgspec.convert(entry, records.Contents)
    datasets = {key: dataset_of(record, store) for key, record in contents.datasets.items()}
    if entry["version"] == 1:
        return {key: dataset_from_format_1(dataset) for key, dataset in datasets.items()}
    return datasets
