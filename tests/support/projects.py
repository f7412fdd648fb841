"""Projects for tests, and a way to compare them."""

import dataclasses
from collections.abc import Mapping

import numpy as np

from relentgui.maths.sequences.grams import GramCounts
from relentgui.model.data.datasets import Axis, Series, Source, Table, one_way
from relentgui.model.data.texts import Grams, Text
from relentgui.model.project.project import Pin, Project


def of_every_kind():
    """What `files/saved/format-1.relent` holds. No field has its default everywhere."""
    flows = Table(
        name="R&D <script>",
        origin="Made up",
        notices=("A total row was set aside.",),
        source=Source((("flows.csv", b",a,b\r\n\xe9,1,2"), ("second.csv", b"")), {"separator": ","}),
        axes=(Axis("From", ("<5", "Ελλάδα")), Axis("To", ("$x$", "=1+1", "中文"))),
        values=np.array([[10.5, 20, 30], [5, 0, 34.5]]),
        excluded=np.array([[False, False, False], [False, True, False]]),
        percentages=True,
    )
    text = Text(
        name="words",
        symbols=("to", "be", "or", "not"),
        separator=" ",
        alphabet="words",
        codes=np.array([0, 1, 2, 3, 0, 1], dtype=np.uint8),
        starts=np.array([0, 4], dtype=np.int64),
        record_names=("first", "second"),
    )
    pairs = GramCounts(np.array([[0, 1], [1, 0]], dtype=np.int32), np.array([7, 10**12], dtype=np.int64))
    series = Series(
        name="lynx",
        columns=("trapped", "price"),
        values=np.array([[269, 0.1], [np.nan, -1 / 3], [585, 1e-300]]),
        times=np.array([1821.0, 1822.0, 1823.0]),
        time_unit="year",
    )
    project = Project(unit="bits", level=0.01, title="Homework ١")
    die = one_way("die", [5, 8, 9, 8, 10, 20])
    for dataset in (
        die,
        one_way("gone", [1]),
        flows,
        text,
        Grams(name="pairs", symbols=("a", " "), table=pairs),
        series,
    ):
        project = project.adding(dataset)
    project = project.removing("d2").storing("", {"hypotheses": ["1,1", {"b": "2", "a": "1/6"}]})
    project = project.storing("d1", {"model": dict.fromkeys("123456", "1"), "goodness-of-fit.seed": "7"})
    pins = (Pin("goodness-of-fit", "d1", {"seed": "7"}, "Too many sixes.\n50% <b>"), Pin(note="A note alone"))
    project = dataclasses.replace(project, pins=pins)
    return project.viewing(dataset="d1", pane="test", **{"analysis:d1": "goodness-of-fit"})


def contents(value):
    """Every field of a project, in order, as values that compare with ==."""
    if dataclasses.is_dataclass(value):
        return type(value), [(field.name, contents(getattr(value, field.name))) for field in dataclasses.fields(value)]
    if isinstance(value, np.ndarray):
        return value.dtype.name, value.shape, value.astype(value.dtype.name).tobytes()
    if isinstance(value, Mapping):
        return "mapping", [(key, contents(item)) for key, item in value.items()]
    return [contents(item) for item in value] if isinstance(value, list | tuple) else value
