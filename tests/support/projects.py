"""Projects for tests, and a way to compare them."""

import dataclasses
from collections.abc import Mapping

import numpy as np

from relentgui.maths.sequences.grams import GramCounts
from relentgui.model.data import steps
from relentgui.model.data import table_edits as edits
from relentgui.model.data.case_edits import apply_steps
from relentgui.model.data.datasets import Axis, Series, Source, Table, one_way
from relentgui.model.data.derivations import Bins, Combination, Recoding
from relentgui.model.data.privacy import as_shown
from relentgui.model.data.table_history import reshaped, setting_counts, setting_excluded
from relentgui.model.data.tabulation import tabulate
from relentgui.model.data.texts import Grams, Text
from relentgui.model.data.variables import WORDS
from relentgui.model.project.project import Pin, Project
from tests.support.cases import cases_of


def of_every_kind():
    """What `files/saved/format-1.relent` holds. No field of format 1 has its default everywhere."""
    flows = Table(
        name="R&D <script>",
        origin="Made up",
        notices=("A total row was set aside.",),
        source=Source(
            (("flows.csv", b",a,b\r\n\xe9,1,2"), ("second.csv", b"")), {"separator": ","}, is_from_format_1=True
        ),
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


def of_format_2():
    """What `files/saved/format-2.relent` holds: a dataset of every kind, and a step of every kind."""
    source = Source((("survey.csv", b"a,b"),), {"separator": "comma"}, paths=("/data/survey.csv",))
    cases = cases_of(age=[23, 35.5, -999, 61], sex=["f", "m", "NA", "f"], city=["Ελλάδα", "b", "b", ""], n=[1, 2, 3, 4])
    history = [
        steps.SetMissing("age", "-999", is_missing=True),
        steps.SetLabel("sex", "Sex"),
        steps.LabelCategory("sex", "f", "Female"),
        steps.OrderCategories("sex", ("m", "f")),
        steps.SetKind("sex", "ordered"),
        steps.EditCell("age", 0, "32"),
        steps.Derive("band", Bins("age", (35.0,))),
        steps.Derive("woman", Recoding("sex", {"f": "yes", "m": "no"})),
        steps.Derive("both", Combination(("band", "sex"))),
        steps.SetRole("n", "frequency"),
        steps.DropVariable("city"),
    ]
    cases = apply_steps(dataclasses.replace(cases, source=source), history)
    axes = (Axis("A", ("a", "b", "c", "d")), Axis("B", ("x", "y")), Axis("C", ("p", "q")), Axis("D", ("r", "s")))
    table = Table(name="edited", source=source, axes=axes, values=np.arange(32.0).reshape(4, 2, 2, 2))
    table = setting_counts(table, {0: 7}).table
    table = setting_excluded(table, np.array([31]), excluded=True).table
    for edit, arguments in (
        (edits.renaming, ([0], 0, "first")),
        (edits.adding, ([0],)),
        (edits.dropping, ([0], {1})),
        (edits.merging, ([0], {1, 2})),
        (edits.ordering, ([0], [2, 0, 1])),
        (edits.renaming_axis, (1, "E")),
        (edits.summing, (2,)),
        (edits.summing, (2, {0})),
        (edits.transposing, ()),
    ):
        table = reshaped(table, edit(table, *arguments)).table
    survey = tabulate("weighted", axes[1:2], np.array([0, 1, 1]), survey_weights=np.array([1.5, 2, 3]))
    document = Text(name="note", source=source, symbols=("a", "b"), codes=np.array([0, 1], dtype=np.uint8))
    project = of_every_kind().adding(cases)
    pins = (
        Pin("goodness-of-fit", project.selected, {"variable": "band", "where": [["sex", "=", "f"]], "frequency": "n"}),
        Pin("independence", "d1", lost_variables=("Hair", "Eyes")),
    )
    project = project.adding(table).adding(survey).adding(document)
    return dataclasses.replace(project, pins=(*project.pins, *pins))


def as_stored(project):
    """The project less what a file leaves out."""
    return dataclasses.replace(project, datasets={key: as_shown(each) for key, each in project.datasets.items()})


def contents(value):
    """Every field of a project, in order, as values that compare with ==."""
    if dataclasses.is_dataclass(value):
        return type(value), [(field.name, contents(getattr(value, field.name))) for field in dataclasses.fields(value)]
    if isinstance(value, np.ndarray) and value.dtype == WORDS:
        return value.tolist()
    if isinstance(value, np.ndarray):
        return value.dtype.name, value.shape, value.astype(value.dtype.name).tobytes()
    if isinstance(value, Mapping):
        return "mapping", [(key, contents(item)) for key, item in value.items()]
    return [contents(item) for item in value] if isinstance(value, list | tuple) else value
