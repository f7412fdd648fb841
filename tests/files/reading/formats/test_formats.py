"""The files are made-up tables, written by openpyxl, odfpy, xlwt and pyreadstat."""

from pathlib import Path

import pytest

from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.files.export.offers import as_file, suffix_of
from relentgui.files.reading import read_file
from relentgui.model.data.datasets import Table
from relentgui.model.data.table_edits import diagonal, excluding

FORMATS = Path(__file__).parents[3] / "data" / "formats"


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_workbook_opens_on_its_table_and_offers_the_other_sheets(look, suffix):
    path = FORMATS / f"pets.{suffix}"
    findings = look(path.read_bytes(), file=path.name)
    assert [axis.labels for axis in findings.dataset.axes] == [("North", "Süd"), ("2019", "2020")]
    assert findings.dataset.values.tolist() == [[12, 5], [3, 9]]
    assert findings.needs_a_look
    assert read_file(path, choices={"sheet": "coins"}).values.tolist() == [14, 6]
    with pytest.raises(Refusal, match="The sheets are Notes, Pets, Coins"):
        read_file(path, choices={"sheet": "Dogs"})


@pytest.mark.parametrize("suffix", ["sav", "dta"])
def test_a_survey_is_read_with_its_value_labels(suffix):
    sex, vote = read_file(FORMATS / f"votes.{suffix}").variables
    assert (set(sex.categories().labels), vote.categories().labels) == ({"féminin", "male"}, ("yes", "no"))
    assert (len(vote.codes), sex.missing_count + vote.missing_count) == (15, 1)


@pytest.mark.parametrize("path", sorted(FORMATS.iterdir()), ids=lambda path: path.name)
def test_a_file_that_was_cut_short_is_refused(look, path):
    content = path.read_bytes()
    assert look(content[: len(content) // 2], file=path.name).refusal


@pytest.mark.parametrize("key", [key for key, example in examples().items() if example.kind == "table"])
def test_a_saved_table_reads_back(read, key):
    table = examples()[key].read()
    again = read(as_file(table), Table, file=f"saved{suffix_of(table)}")
    assert again.axes == table.axes
    assert again.values == pytest.approx(table.values)


def test_a_saved_excluded_cell_never_comes_back_as_zero(look, read):
    table = examples()["us-migration"].read()
    content = as_file(excluding(table, diagonal(table)))
    assert "is blank" in str(look(content).refusal)
    assert read(content, missing_counts="cells").excluded.trace() == 4
