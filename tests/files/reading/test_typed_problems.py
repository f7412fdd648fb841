import numpy as np
import pytest

from relentgui.files.project_file import load_project, save_project
from relentgui.files.reading import interpret
from relentgui.files.reading.typed_cells import cells_of_table
from relentgui.files.reading.typed_problem import problem_of_cells, problem_of_text
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Source, Table
from relentgui.model.data.meanings import Meaning
from relentgui.model.project.project import Project

HALVES = [0.5, 0.25, 0.25]
JOINT = [[0.125, 0.375], [0.25, 0.25]]
ROWS = [[0.9, 0.1], [0.5, 0.5]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1/2 1/4 1/4", HALVES),
        ("½ ¼ ¼", HALVES),
        ("0,5 0,25 0,25", HALVES),
        ("0,5\n0,25\n0,25", HALVES),
        ("1/2\n1/4\n1/4", HALVES),
        ("50% 25% 25%", HALVES),
        ("a 1/2, b 1/4, c 1/4", HALVES),
        ("a 0,5\nb 0,25\nc 0,25", HALVES),
        ("a .5\nb .25\nc .25", HALVES),
        ("a 50%\nb 25%\nc 25%", HALVES),
        ("a b c\n1/2 1/4 1/4", HALVES),
        ("1/8 3/8\n1/4 1/4", JOINT),
        ("1/8, 3/8\n0.25, 0.25", JOINT),
        ("0,125 0,375\n0,25 0,25", JOINT),
        ("0,125; 0,375\n0,25; 0,25", JOINT),
        ("u v\na 1/8 3/8\nb 1/4 1/4", JOINT),
        ("u v\na 0,125 0,375\nb 0,25 0,25", JOINT),
    ],
)
def test_fractions_of_one_whole_are_a_law(text, expected):
    table = problem_of_text(text, {}).dataset
    assert table.law is (Meaning.DISTRIBUTION if expected is HALVES else Meaning.JOINT)
    assert table.values.tolist() == expected
    assert not table.has_sample_size


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0,9 0,1\n0,5 0,5", ROWS),
        ("[[0.9, 0.1], [0.5, 0.5]]", ROWS),
        ("[0.9 0.1; 0.5 0.5]", ROWS),
        ("sun rain\nsun 9/10 1/10\nrain 1/2 1/2", ROWS),
        ("0 1\n0.5 0.5", [[0, 1], [0.5, 0.5]]),
        ("1 0\n0 1", [[1, 0], [0, 1]]),
    ],
)
def test_rows_that_add_up_to_one_are_asked_about(text, expected):
    remedies = problem_of_text(text, {}).refusal.remedies
    assert list(remedies) == ["A transition matrix", "A channel", "Counts or weights"]
    table = problem_of_text(text, remedies["A channel"]).dataset
    assert (table.law, table.values.tolist(), table.measure) == (Meaning.CHANNEL, expected, "proportions")


def test_a_wrong_sum_is_named_and_can_be_divided_by():
    question = problem_of_text("0.5 0.3 0.3", {}).refusal
    assert "add up to 1.1" in str(question)
    table = problem_of_text("0.5 0.3 0.3", question.remedies["Divide by the sum"]).dataset
    assert table.values == pytest.approx(np.array([5, 3, 3]) / 11)
    assert "row “2” add up to 0.9" in str(problem_of_text("0.9 0.1\n0.5 0.4", {"meaning": "transitions"}).refusal)


def test_columns_that_add_up_to_one_can_become_the_rows():
    text = "0.9 0.5\n0.1 0.5"
    answer = problem_of_text(text, {}).refusal.remedies["A transition matrix"]
    assert problem_of_text(text, answer).dataset.values.tolist() == ROWS


@pytest.mark.parametrize("text", ["abracadabra", "HTTHHTH", "to be or not to be"])
def test_a_word_is_a_text(text):
    typed = problem_of_text(text, {}).dataset
    assert typed.render(typed.codes).casefold() == text.casefold()


@pytest.mark.parametrize("text", ["12, 5, 3", "red blue red red", "20 10\n7 25", "heads 14\ntails 6"])
def test_counts_stay_counts(text):
    assert problem_of_text(text, {}).dataset.measure == "counts"


def test_a_grid_reads_back_and_names_its_blank_cell():
    cells = [["", "u", "v"], ["a", "1/3", "1/6"], ["b", "0.25", "0.25"]]
    assert cells_of_table(problem_of_cells(cells, {}).dataset) == cells
    cells[2][1] = ""
    assert "Row “b” has no number under “u”" in str(problem_of_cells(cells, {}).refusal)


def test_the_answer_is_saved(tmp_path):
    path = tmp_path / "problem.relent"
    save_project(Project().adding(problem_of_text("1 0\n0 1", {"meaning": "channel"}).dataset), path)
    assert load_project(path).dataset.law is Meaning.CHANNEL


def file_of(text, **choices):
    return interpret(Source((("a.txt", text.encode()),), choices))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1/2 1/4 1/4\n", HALVES),
        ("k,p\na,1/2\nb,1/4\nc,1/4\n", HALVES),
        ("0,5\n0,25\n0,25\n", HALVES),
        ("1/8 3/8\n1/4 1/4\n", JOINT),
        ("x,y,p\na,u,1/8\na,v,3/8\nb,u,1/4\nb,v,1/4\n", JOINT),
        ("0,9 0,1\n0,5 0,5\n", ROWS),
        ("Weather, daily\n0,9 0,1\n0,5 0,5\n", ROWS),
        ("1 0\n0,5 0,5\n", [[1, 0], [0.5, 0.5]]),
        ("0 1\n1/2 1/2\n", [[0, 1], [0.5, 0.5]]),
    ],
)
def test_a_file_takes_fractions_and_decimal_commas(text, expected):
    table = file_of(text).dataset
    assert isinstance(table, Table) and table.values.tolist() == expected


def test_dates_and_blood_pressures_are_not_fractions():
    cases = file_of("day,pressure,answer\n" + "".join(f"1/{day},12{day}/80,yes\n" for day in range(2, 9))).dataset
    assert isinstance(cases, Cases)
    assert "1/2" in cases.variables[0].categories().labels


def test_a_file_of_probabilities_with_a_wrong_sum_needs_a_look():
    result = file_of("k,p\na,9/16\nb,3/16\nc,3/16\n")
    assert result.needs_a_look and "add up to 0.9375" in result.notices[-1].text
