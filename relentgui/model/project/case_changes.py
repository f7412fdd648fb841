"""Editing cases in a project: options follow a new label, and keep nothing of what was removed."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from relentgui.model.analysis import Analysis
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset
from relentgui.model.data.variables import MISSING_MARKS, Variable
from relentgui.model.options import Stored
from relentgui.model.project.lesson import Lesson, Setting
from relentgui.model.project.lesson_results import linked_key
from relentgui.model.project.pinned_orders import keeping_orders
from relentgui.model.project.project import Pin, Project
from relentgui.model.project.renamings import with_labels_followed

_BETWEEN_LABELS = re.compile(r" · |[,;=|]")


def with_edited_cases(project: Project, key: str, cases: Cases, analyses: Iterable[Analysis]) -> Project:
    """The project after an edit of cases. An option that names a dropped variable or a lost value is reset."""
    old = project.datasets[key]
    assert isinstance(old, Cases)
    project = with_categories_followed(project.replacing(key, cases), key, old, analyses)
    return _without_traces(project, key, _Removed(old, cases))


def with_categories_followed(project: Project, key: str, old: Cases, analyses: Iterable[Analysis]) -> Project:
    """The project whose cases have just changed. Options follow their categories, and pins keep their order."""
    new = project.datasets[key]
    assert isinstance(new, Cases)

    def kept(pin: Pin) -> Pin:
        return keeping_orders(pin, _parts(list(pin.stored.values())), old, new) if pin.dataset == key else pin

    return with_labels_followed(replace(project, pins=tuple(map(kept, project.pins))), key, old, analyses)


def with_edited_corpus(project: Project, key: str, corpus: Corpus) -> Project:
    """The project after an edit of a corpus's metadata. An option that names what the edit removed is reset."""
    old = project.datasets[key]
    assert isinstance(old, Corpus)
    return _without_traces(project.replacing(key, corpus), key, _Removed(old.metadata, corpus.metadata))


def _without_traces(project: Project, key: str, removed: "_Removed") -> Project:
    if not removed.variables:
        return project
    traces = [slot for slot, stored in project.slots.get(key, {}).items() if removed.is_in_slot(slot, stored)]
    view = {name: text for name, text in project.view.items() if not (key in name and text in removed.names)}
    pins = tuple(removed.taken_from(pin) if pin.dataset == key else pin for pin in project.pins)
    held = [dataset for lesson in project.lessons for dataset in lesson.data.values()]
    copies = [dataset for dataset in held if linked_key(project, dataset) == key]
    lessons = tuple(removed.taken_from_lesson(lesson, copies, project.datasets[key]) for lesson in project.lessons)
    return replace(project.storing(key, dict.fromkeys(traces)), view=view, pins=pins, lessons=lessons)


class _Removed:
    """What one edit took out of some cases. `variables` are those that it dropped, or whose values it changed."""

    def __init__(self, old: Cases, new: Cases) -> None:
        self._new = new
        self.names = [name for name in old.by_name if name not in new.by_name]
        self.variables = [
            variable
            for variable in old.variables
            if variable.name in self.names or new.by_name[variable.name].words is not variable.words
        ]

    def is_in_slot(self, slot: str, stored: Stored) -> bool:
        """A slot's own name may list the variables that its value is for."""
        is_for_dropped = any(json.dumps(name, ensure_ascii=False) in slot for name in self.names)
        return is_for_dropped or self._is_named_in(stored) or self._has_value_in(stored)

    def taken_from(self, pin: Pin) -> Pin:
        """A pin may go on naming a dropped variable, which is how it says what it lacks, but not its values."""
        values = list(pin.stored.values())
        lost = tuple(name for name in self.names if name in _parts(values))
        if lost and self._has_value_in(values):
            return replace(pin, stored={}, lost_variables=lost)
        return pin

    def taken_from_lesson(self, lesson: Lesson, copies: list[Dataset], edited: Dataset) -> Lesson:
        """A lesson's copies of the cases give way to the edited ones, or its file would keep what was removed."""
        names = {name for name, dataset in lesson.data.items() if dataset in copies}
        if not names:
            return lesson

        def cleared(setting: Setting) -> Setting:
            options = self.taken_from(Pin(stored=setting.options)).stored
            return replace(setting, options=options) if setting.data in names else setting

        steps = tuple(
            replace(step, shown=cleared(step.shown), also={name: cleared(each) for name, each in step.also.items()})
            for step in lesson.steps
        )
        return replace(lesson, data={**lesson.data, **dict.fromkeys(names, edited)}, steps=steps)

    def _is_named_in(self, stored: Stored) -> bool:
        return not _parts(stored).isdisjoint(self.names)

    def _has_value_in(self, stored: Stored) -> bool:
        parts = _parts(stored) - MISSING_MARKS - self._new.by_name.keys()
        held = [part for part in parts if any(_has_word(variable, part) for variable in self.variables)]
        return any(not any(_has_word(variable, part) for variable in self._new.variables) for part in held)


def _has_word(variable: Variable, text: str) -> bool:
    return text in variable.value_labels.values() or bool((variable.words == text).any())


def _parts(stored: Stored) -> set[str]:
    """Every text of an option, whole and cut into the names and labels that it may list."""
    return {part for text in _texts(stored) for part in (text, *map(str.strip, _BETWEEN_LABELS.split(text)))}


def _texts(stored: Stored) -> Iterator[str]:
    if isinstance(stored, str):
        yield stored
    elif isinstance(stored, Mapping):
        yield from stored
        yield from stored.values()
    else:
        for item in stored:
            yield from _texts(item)
