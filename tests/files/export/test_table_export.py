import csv
import io
import math

import numpy as np
import pytest

from relentgui.files.export.latex_text import tex_text
from relentgui.files.export.tables import TableWriter, exact, inert
from relentgui.model.numbers import Unit
from relentgui.model.report.blocks import Column, Grid
from relentgui.model.report.table_style import TableStyle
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
    assert tex_text(r"[a_b] \input χ² ⊥ é") == r"{[}a\_b{]} \textbackslash{}input $\chi$$^2$ $\perp$ \'{e}"
    columns = (
        Column("x", ["a"]),
        Column("p", np.array([-12.32]), Unit.LOG10_P),
        Column("n", np.array([-1234.0]), Unit.COUNT),
    )
    assert r"a & $4.8 \times 10^{-13}$ & $-1{,}234$ \\" in TableWriter(Grid("", columns), rounded=True).latex()


FIGURES = Grid(
    "Figures",
    (
        Column("x", ["a", "b", "c"]),
        Column("G²", np.array([253.67100000000005, -1234.5, math.nan]), Unit.STATISTIC),
        Column("K", np.array([-2.5e-5, 0.5, 1.0]), Unit.NATS),
        Column("n", np.array([1200.0, 3, 2.5]), Unit.COUNT),
        Column("p", np.log10([0.0321, 0.00099, 1e-40]), Unit.LOG10_P),
        Column("p, simulated", ["≤ 0.0021", "0.04 ± 0.002", "≤ 0.0005"], Unit.LOG10_P, figures=True),
    ),
)


def test_a_copied_table_is_rounded_as_shown_in_numbers_that_a_spreadsheet_reads():
    rows = [line.split("\t") for line in TableWriter(FIGURES, rounded=True, point=",").text().splitlines()]
    assert rows[1][:5] == ["a", "253,67", "-2,5E-5", "1200", "0,0321"]
    assert (rows[2][1], rows[3][1], rows[3][4]) == ("-1234,50", "", "< 1E-15")


def test_a_style_fixes_the_decimals_and_writes_p_as_journals_do():
    grid = TableStyle(1, journal_p=True).applied(FIGURES, "bits")
    assert [list(column.cells) for column in grid.columns[1:]] == [
        ["253.7", "−1,234.5", "–"],
        ["0.0", "0.7", "1.4"],
        ["1,200", "3", "2.5"],
        [".032", "< .001", "< .001"],
        ["≤ .003", ".040", "< .001"],
    ]
    assert grid.columns[2].title("bits") == "K (bits)"


def test_a_caption_heads_every_form():
    writer = TableWriter(FIGURES, rounded=True, caption="R&D")
    assert r"\caption{R\&D}" in writer.latex()
    assert "<caption>R&amp;D</caption>" in writer.html()
    assert writer.text().startswith("R&D\n")


def test_latex_for_a_large_table_is_in_pieces_that_lose_nothing():
    cells = np.arange(1000.0, 3000).reshape(100, 20)
    columns = [Column(f"Column {place}", numbers) for place, numbers in enumerate(cells.T)]
    latex = TableWriter(Grid("Large", (Column("x", ["row"] * 100), *columns))).latex()
    pieces = latex.split(r"\begin{center}")[1:]
    assert all(piece.count("row") <= 32 and piece.count(" & ") <= 33 * 12 for piece in pieces)
    assert all(latex.count(f"${cell:.0f}$") == 1 for cell in cells.ravel())


def test_pdflatex_gets_a_stand_in_for_a_script_that_it_lacks():
    assert tex_text("中文") == r"\ifdefined\Umathchar 中文\else ??\fi{}"
