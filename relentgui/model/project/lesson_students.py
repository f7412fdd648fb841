"""A lesson for one student: its varied datasets are drawn afresh from a seed, such as a name or a number."""

import hashlib
from dataclasses import replace

import numpy as np

from relentgui.model.data.cases import Cases, Roles
from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.provenance import Provenance
from relentgui.model.data.texts import Text
from relentgui.model.project.lesson import Lesson

_MOST_CUT_SHARE = 0.2
_LEAST_LENGTH = 20
_MOST_DRAWS = 2**31 - 1


def for_student(lesson: Lesson, student: str) -> Lesson:
    """The lesson with this student's data. Letter case and spacing do not matter, and no seed gives it as written."""
    seed = " ".join(student.casefold().split())
    names = [name for name in lesson.varied if can_vary(lesson.data[name])]
    if not seed or not names:
        return lesson
    drawn = {name: _for_seed(lesson.data[name], name, seed) for name in names}
    return replace(lesson, data={**lesson.data, **drawn})


def can_vary(dataset: Dataset) -> bool:
    """Whether a like dataset can be drawn from this one."""
    match dataset:
        case Table():
            is_plain = dataset.design is None and dataset.sample_size is None
            return is_plain and dataset.measure == "counts" and 1 < dataset.total <= _MOST_DRAWS
        case Cases():
            return dataset.roles == Roles() and dataset.case_count >= _LEAST_LENGTH
        case Series():
            return len(dataset.values) >= _LEAST_LENGTH
        case Text():
            return len(dataset.starts) == 1 and dataset.length >= _LEAST_LENGTH
    return False


def _for_seed(dataset: Dataset, name: str, seed: str) -> Dataset:
    digest = hashlib.sha256(f"{seed}\n{name}".encode(errors="replace")).digest()
    # Only RandomState promises the same draws in every numpy, and a teacher's key must match a student's screen.
    rng = np.random.RandomState(np.frombuffer(digest, "<u4"))
    return replace(
        _drawn(dataset, rng),
        name=f"{dataset.name}, for {seed}",
        origin=f"Drawn at random from {dataset.name}. {dataset.origin}".strip(),
        notices=(),
        source=None,
        provenance=Provenance(),
    )


def _drawn(dataset: Dataset, rng: np.random.RandomState) -> Dataset:
    match dataset:
        case Table():
            counts = rng.multinomial(round(dataset.total), dataset.counts.ravel() / dataset.total)
            return replace(dataset, values=counts.reshape(dataset.values.shape).astype(float))
        case Cases():
            # The rows may be a series, so they are kept in an unbroken run.
            rows = _stretch(dataset.case_count, rng)
            variables = tuple(replace(variable, codes=variable.codes[rows]) for variable in dataset.variables)
            return replace(dataset, variables=variables, steps=())
        case Series():
            rows = _stretch(len(dataset.values), rng)
            times = None if dataset.times is None else dataset.times[rows]
            return replace(dataset, values=dataset.values[rows], times=times)
        case Text():
            return replace(dataset, codes=dataset.codes[_stretch(dataset.length, rng)])
    raise TypeError(type(dataset).__name__)


def _stretch(length: int, rng: np.random.RandomState) -> slice:
    """Both ends are drawn, so that few students of a class share a stretch."""
    most_cut = round(length * _MOST_CUT_SHARE)
    return slice(rng.randint(most_cut + 1), length - rng.randint(most_cut + 1))
