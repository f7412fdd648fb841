"""Every analysis and scene of tables, series and sequences gives on cases what it gives on the same data directly."""

import csv
import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from relentgui.analyses.flows.gravity_selection import FlowsAndCosts
from relentgui.analyses.mixtures.mixture import MixedVariables
from relentgui.cli import printing
from relentgui.cli.copied_command import command_for
from relentgui.files.export.manuscript import item_of
from relentgui.files.export.particulars import particulars
from relentgui.files.pins import every_analysis, pin_of, reopening, request_of
from relentgui.files.reading import read_file
from relentgui.model import selection
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Axis, Series, Table
from relentgui.model.data.texts import Text
from relentgui.model.project.project import Project
from relentgui.model.selection.margins import Margins
from relentgui.model.selection.sequences import SequencesOrDocuments
from relentgui.model.selection.tables import OrderedPair, TwoVariablesGiven

ROW_COUNT = 240
OF_KNOWN_LAWS = ("entropy", "code", "chain", "channel", "scene-channel")
"""These take a law as exact, which a sample of cases is not."""
OF_DATA = [
    key
    for key, analysis in every_analysis().items()
    if analysis.takes not in (None, Corpus, Cases) and key not in ("describe", *OF_KNOWN_LAWS)
]
VARIABLES = {
    selection.OneVariable: {"variable": "after"},
    selection.OneOrSquare: {"variable": "after", "second": ""},
    selection.OneOrTwoVariables: {"variable": "after", "second": "pet"},
    selection.TwoVariables: {"first": "after", "second": "before"},
    TwoVariablesGiven: {"first": "after", "second": "before", "given": ""},
    OrderedPair: {"first": "after", "second": "before"},
    Margins: {"first": "after", "second": "before"},
    FlowsAndCosts: {"first": "after", "second": "before"},
    MixedVariables: {"variables": ["after", "before", "pet"]},
    selection.SeveralVariables: {"variables": ["after", "before", "pet"]},
    selection.BinaryVariables: {"variables": ["pet", "car"]},
    selection.OneSeries: {"column": "y"},
    selection.SeveralNumbers: {"columns": ["x", "y"]},
    SequencesOrDocuments: {"states": ["before"], "individual": ""},
    selection.Sequences: {"states": ["before"], "individual": ""},
    selection.PairedSequences: {"states": ["before"], "individual": ""},
    selection.GroupedSequences: {"states": ["before"], "individual": ""},
}


def made_up_rows(seed):
    """The first 40 rows are of another wave, and only `after` and `x` are ever missing."""
    rng = np.random.default_rng(seed)
    return [
        {
            "wave": "old" if place < 40 else "new",
            "before": rng.choice(["a", "b", "c"], p=[0.5, 0.3, 0.2]).item(),
            "after": rng.choice(["a", "b", "c", "NA"], p=[0.2, 0.3, 0.4, 0.1]).item(),
            "pet": rng.choice(["cat", "dog"]).item(),
            "car": rng.choice(["no", "yes"]).item(),
            "x": "NA" if place % 17 == 0 else round(rng.uniform(), 4),
            "y": round(rng.exponential(), 4),
        }
        for place in range(ROW_COUNT)
    ]


ROWS = made_up_rows(1)


def text_of(name, states):
    codes = np.array(["abc".index(state) for state in states], dtype=np.uint8)
    return Text(name=name, symbols=("a", "b", "c"), codes=codes, separator=" ", alphabet="states")


def names_in(chosen):
    return [name for value in chosen.values() for name in ([value] if isinstance(value, str) else value) if name]


def given_directly(chosen):
    """The data that the selection should make, put together row by row, and the number of its cases."""
    names = names_in(chosen)
    rows = [[row[name] for name in names] for row in ROWS if row["wave"] == "new"]
    rows = [row for row in rows if "NA" not in row]
    if "states" in chosen:
        return text_of("survey", [state for (state,) in rows]), len(rows)
    if "column" in chosen or "columns" in chosen:
        return Series(name="survey", columns=tuple(names), values=np.array(rows)), len(rows)
    labels = [sorted({row[place] for row in rows}) for place in range(len(names))]
    counts = np.zeros([len(each) for each in labels])
    for cell, count in Counter(map(tuple, rows)).items():
        counts[tuple(map(list.index, labels, cell))] = count
    return Table(name="survey", axes=tuple(map(Axis, names, map(tuple, labels))), values=counts), len(rows)


@pytest.fixture(scope="module")
def survey_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("cases") / "survey.csv"
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, ROWS[0])
        writer.writeheader()
        writer.writerows(ROWS)
    return path


@pytest.fixture(params=OF_DATA, scope="module")
def analysis(request):
    return every_analysis()[request.param]


def project_of(analysis, dataset, stored):
    project = Project()
    if analysis.id in ("compare-texts", "attribute"):
        for seed in (2, 3):
            project = project.adding(text_of(f"Known {seed}", [row["before"] for row in made_up_rows(seed)]))
    project = project.adding(dataset)
    return project.setting(analysis, project.selected, stored)


@pytest.fixture(scope="module")
def project(analysis, survey_path):
    cases = read_file(survey_path, analysis.takes)
    assert isinstance(cases, Cases)
    return project_of(analysis, cases, {**VARIABLES[analysis.selection], "where": [["wave", "=", "new"]]})


@pytest.fixture(scope="module")
def report(analysis, project):
    return project.request(analysis).run()


def test_it_agrees_with_the_same_data_given_directly(analysis, report):
    dataset, case_count = given_directly(VARIABLES[analysis.selection])
    direct = project_of(analysis, dataset, {}).request(analysis).run()
    values = dict(report.values)
    account = values.pop("selection", None)
    assert printing.jsonable(values) == printing.jsonable(direct.values)
    assert report.verdict == direct.verdict
    if analysis.id != "scene-families":
        assert (account["used"], account["filtered_out"]) == (case_count, 40)
        assert f"Only where wave is new. Cases used: {case_count} of {ROW_COUNT}." in printing.as_text(report)


def test_a_pin_of_it_reopens_on_its_selection_and_an_export_names_it(analysis, project):
    request = project.request(analysis)
    pin = pin_of(project, request)
    reopened = reopening(replace(project, slots={}), pin).request(analysis)
    assert reopened.selected() is request_of(project, pin).selected() is request.selected()
    assert "Only where wave is new." in dict(particulars(item_of(request).request))["Selection"]


def test_its_copied_command_gives_the_same_values(analysis, project, report, values, survey_path, monkeypatch):
    if len(project.datasets) > 1:
        pytest.skip("No file holds its other texts.")
    monkeypatch.chdir(survey_path.parent)
    copied = command_for(project.request(analysis))
    assert values(*copied.arguments[1:]) == json.loads(json.dumps(printing.jsonable(report.values)))


def test_a_flag_that_it_shares_with_its_selection_chooses_variables(analysis):
    own = {option.name for option in analysis.options.declared}
    shared = own & {option.name for option in analysis.selection.declared}
    assert shared <= {"first", "second", "given", "column", "columns", "variables"} & set(VARIABLES[analysis.selection])
