from dataclasses import replace

import numpy as np
import pytest

from relentgui.errors import Refusal
from relentgui.files.export.offers import as_file
from relentgui.files.reading import read_file, read_source
from relentgui.files.source_files import refuse_replacing_a_source
from relentgui.model.data import steps
from relentgui.model.data.case_edits import apply_steps
from relentgui.model.data.datasets import Axis, Source, Table, one_way
from tests.support.cases import cases_of, labels_of

SIGNED = ("+ve", "-ve", "-5 to 0", "=1+1", "@home", "0 to 5")


def reopened(dataset):
    return read_source(Source((("saved.csv", as_file(dataset)),)))


@pytest.mark.parametrize(
    "labels", [SIGNED, ("-5", "+5", "<5"), ("007", "1.50", "x"), ("'--i", "--i", "-5'"), ("a, b", 'say "c"', "é")]
)
def test_a_table_reopens_with_its_labels_and_counts(labels):
    axes = (Axis("+/- test", labels), Axis("Band", tuple(f"{label} mm" for label in labels)))
    table = Table(name="t", axes=axes, values=np.arange(len(labels) ** 2, dtype=float).reshape(len(labels), -1))
    for each in (table, one_way("t", range(3, 3 + len(labels)), labels)):
        assert reopened(each).axes == each.axes
        assert reopened(each).values.tolist() == each.values.tolist()


def test_no_saved_cell_is_a_formula():
    for dataset in (one_way("t", range(6), SIGNED), cases_of(**{"=name": SIGNED})):
        lines = as_file(dataset).decode("utf-8-sig").splitlines()
        assert [line for line in lines if line[0] in "+-=@"] == []


def test_cases_reopen_as_they_were_shown():
    cases = cases_of(test=[*SIGNED, "+ve"], score=[-1.5, 1e-7, 3, -999, 3, 3, 8], sex=list("1212121"), id=["007"] * 7)
    history = [steps.SetMissing("score", "-999", is_missing=True), steps.LabelCategory("sex", "1", "Female")]
    cases = apply_steps(cases, history)
    assert [labels_of(each) for each in reopened(cases).variables] == [labels_of(each) for each in cases.variables]


def test_a_source_is_never_replaced_under_any_name(tmp_path):
    path = tmp_path / "counts.csv"
    path.write_text("Colour,Count\nred,3\nblue,4\n")
    source = read_file(path).source
    (tmp_path / "link.csv").hardlink_to(path)
    (tmp_path / "other.csv").write_text("Something else")
    for name, each in (("counts.csv", source), ("link.csv", source), ("counts.csv", replace(source, paths=()))):
        with pytest.raises(Refusal, match="was read from"):
            refuse_replacing_a_source(tmp_path / name, [each.without_content()])
    refuse_replacing_a_source(tmp_path / "other.csv", [source])
