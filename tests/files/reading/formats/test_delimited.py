"""Quotation marks, comments, station files and encodings."""

import pytest

from tests.support.cases import labels_of

ROWS = [f"{area},{travel},fine" for area in ("North", "South") for travel in ("Bus", "Car", "Bus")]


def survey(rows):
    return "\n".join(["area,travel,note", *rows]) + "\n"


def test_stray_quotation_marks_that_swallow_rows_are_asked_about(look, read):
    content = survey(['North,Bus,"loved it', *ROWS, 'South,Car,pan of 12"', *ROWS])
    question = look(content).refusal
    assert "“loved it”, in line 2, is not closed until line 9" in str(question)
    assert read(content, **question.remedies["Read it as plain text"]).case_count == 14
    assert read(content, **question.remedies["They are one cell"]).case_count == 7


def test_a_comment_of_several_lines_is_one_cell(read):
    cases = read(survey([*ROWS, 'North,Bus,"late,\nand cold"', *ROWS]))
    assert labels_of(cases.variable("note"))[6] == "late, and cold"


@pytest.mark.parametrize("line", ['"{},""{}"""', '"{},{}"'])
def test_lines_quoted_whole_are_cut_into_their_cells(read, line):
    rows = [("area", "travel"), *(row.split(",")[:2] for row in ROWS)]
    cases = read("\n".join(line.format(*row) for row in rows))
    assert labels_of(cases.variable("travel")) == ["Bus", "Car", "Bus"] * 2


def test_quoted_names_with_commas_stay_one_column(look):
    assert look('"name"\n' + '"Lee, A"\n"Roy, B"\n' * 4).sheet.codes.shape == (9, 1)


@pytest.mark.parametrize("comment", ["# Travel\n", "# Travel, by area, 2020\n", "# Travel, by area, in May, 2020\n"])
def test_comments_are_no_cases(read, comment):
    cases = read(comment + survey([*ROWS, "# second day", *ROWS]))
    assert (cases.case_count, list(cases.by_name)) == (12, ["area", "travel", "note"])
    assert "Set aside as comments, by row: 9." in cases.notices


def test_a_heading_may_begin_with_a_number_sign(read):
    assert read("# of pets,count\n0,12\n1,7\n2,3\n").axes[0].name == "# of pets"


def test_a_station_file_has_its_units_under_its_headings(look):
    lines = ["Hilltop", "Location: 100E 200N, Lat 51.7 Lon -1.2, 63 metres", "   yyyy  mm   tmax   sun"]
    lines += [
        "              degC hours",
        *(f"   2001  {month:2}   {10 + month / 5:.1f}   ---" for month in range(1, 13)),
    ]
    sheet = look("\n".join(lines), file="station.txt").sheet
    assert [sheet.texts(row) for row in sheet.codes[1:5]] == [
        [lines[1], "", "", ""],
        ["yyyy", "mm", "tmax", "sun"],
        ["", "", "degC", "hours"],
        ["2001", "1", "10.2", "---"],
    ]


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        *((word, "cp1252") for word in ("Tromsø", "Città", "£5", "Århus", "Straße", "São Paulo")),
        ("Москва и Казань", "cp1251"),
    ],
)
def test_a_few_accents_are_read_rightly(read, word, encoding):
    assert read(f"place,count\n{word},12\nOslo,5\n".encode(encoding)).axes[0].labels == (word, "Oslo")
