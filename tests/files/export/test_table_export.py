import csv
import io
import math

import numpy as np
import pytest

from relentgui.files.export.tables import TableWriter, exact, inert, tex_text
from relentgui.model.numbers import Unit
from relentgui.model.report.blocks import Column, Grid
from tests.support.exports import AWKWARD, SCRIPTS, Page

NAMES = (*AWKWARD, *SCRIPTS, 'say "a, b"', "two\nlines", "tab\there")
GRID = Grid("Odd", (Column("=SUM(A1)", NAMES), Column("K", np.arange(len(NAMES)) / -3, Unit.NATS)))


@pytest.mark.parametrize("form", ["csv", "text"])
def test_a_spreadsheet_reads_every_label_and_every_digit(form):
    writer = TableWriter(GRID, "bits")
    text = writer.csv().decode("utf-8-sig") if form == "csv" else writer.text()
    separator = "," if form == "csv" else "\t"
    heading, *rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    assert heading == ["'=SUM(A1)", "K (bits)"]
    assert [name for name, _ in rows] == [name.replace("=1+1", "'=1+1") for name in NAMES]
    assert [float(k) for _, k in rows] == pytest.approx(GRID.columns[1].cells / math.log(2), rel=1e-15)


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(1)", " =1", "\t=cmd|x", "-ing"])
def test_what_a_spreadsheet_would_compute_is_marked_as_text(text):
    assert inert(text) == f"'{text}"


@pytest.mark.parametrize("text", ["-", "+", "-1", "+2.5", "a=b", "<5", "50%"])
def test_other_text_is_left_alone(text):
    assert inert(text) == text


def test_html_holds_labels_as_they_are_and_marks_them_as_text():
    content = TableWriter(GRID).html()
    page = Page(content)
    assert set(NAMES) <= set(page.texts) and "script" not in page.tags
    assert content.count("mso-number-format") == len(NAMES) + 2


def test_the_decimal_comma_is_for_numbers_alone():
    grid = Grid("", (Column("a.b", ["1.5"]), Column("n", np.array([1234.5]), Unit.COUNT)))
    assert TableWriter(grid, point=",").text() == "a.b\tn\n1.5\t1234,5\n"
    assert TableWriter(grid, rounded=True, point=",").text() == "a.b\tn\n1.5\t1234,50\n"


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (1e12, Unit.COUNT, "1000000000000"),
        (0.125, Unit.SHARE, "0.125"),
        (-2.0, Unit.LOG10_P, "0.01"),
        (math.log10(2.5) - 1000, Unit.LOG10_P, "2.5000000000e-1000"),
        (-math.inf, Unit.LOG10_P, "0"),
        (math.inf, Unit.NATS, "∞"),
        (math.nan, Unit.PLAIN, ""),
    ],
)
def test_exact_numbers(value, unit, text):
    assert exact(value, unit, "nats") == text


def test_latex_escapes_labels_and_sets_numbers_as_mathematics():
    expected = [r"\textless{}5", r"\textless{}script\textgreater{}", r"R\&D", r"\$x\$", r"50\%", "=1+1"]
    assert list(map(tex_text, AWKWARD)) == expected
    assert tex_text(r"[a_b] \input χ² Ελληνικά") == r"{[}a\_b{]} \textbackslash{}input $\chi$$^2$ Ελληνικά"
    columns = (
        Column("x", ["a"]),
        Column("p", np.array([-12.32]), Unit.LOG10_P),
        Column("n", np.array([-1234.0]), Unit.COUNT),
    )
    assert r"a & $4.8 \times 10^{-13}$ & $-1{,}234$ \\" in TableWriter(Grid("", columns), rounded=True).latex()
