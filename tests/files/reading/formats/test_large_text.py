"""Large files are cut by numpy, and must give the cells that `csv` gives."""

import csv
import io

import numpy as np
import pytest

from relentgui.files.reading.formats import large_text
from relentgui.files.reading.formats.numerals import tidy
from relentgui.maths.arrays import no_progress

CELLS = [
    *("", "a", " a", "a ", "1", "1.0", "-999", "NA", "Süd", "12345678", "123456789", "12345678é", 'say "no"', "x,y;z"),
    *("Strongly agree", "Strongly agreed", "w" * 64, "w" * 64 + "a", "w" * 64 + "b"),
]


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(large_text, "LEAST_BYTES", 0)
    monkeypatch.setattr(large_text, "_BLOCK", 2000)
    monkeypatch.setattr(large_text, "_SLOT_BITS", 4)


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(("encoding", "delimiter", "ending"), [("utf-8-sig", ",", "\r\n"), ("cp1252", ";", "\n")])
def test_the_cells_are_those_that_were_written(quoting, encoding, delimiter, ending):
    rng = np.random.default_rng(1)
    rows = [rng.choice(CELLS, rng.choice([5, 5, 5, 2, 0])).tolist() for _ in range(400)] + [CELLS[1:6]]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator=ending).writerows(rows)
    sheet = large_text.read_large_text(text.getvalue().rstrip().encode(encoding), encoding, delimiter, 5, no_progress)
    assert [sheet.texts(row) for row in sheet.codes] == [[*map(tidy, row), *[""] * (5 - len(row))] for row in rows]
    assert sheet.words[0] == ""
    assert len(set(sheet.words)) == len(sheet.words)


@pytest.mark.parametrize("line", ['1,"two\nlines"', "1,2,3", '5" nail,6" nail', "1,2\r3,4"])
def test_what_it_cannot_cut_is_left_to_the_general_reader(line):
    assert large_text.read_large_text(f"a,b\n{line}\n".encode(), "utf-8", ",", 2, no_progress) is None


def test_cases_are_read_through_it(read):
    cases = read(
        "id,pet,age\n" + "".join(f"p{number},{'cat' if number % 3 else 'dog'},{number % 7}\n" for number in range(30))
    )
    assert cases.variable("pet").level_counts.tolist() == [20, 10]
