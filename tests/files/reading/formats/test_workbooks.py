"""What a workbook shows, as against what it stores."""

import io

import openpyxl

from tests.support.cases import labels_of

COUNTS = [["", "Yes", "No", "Old"], ["Men", 30, 70, 400], ["Women", 55, 45, 2], ["Other", 14, 16, 7]]
ANSWERS = [["area", "travel"], *([area, travel] for area in ("North", "South") for travel in ("Bus", "Car") * 3)]


def worksheet(rows):
    sheet = openpyxl.Workbook().active
    for row in rows:
        sheet.append(row)
    return sheet


def saved(sheet):
    stream = io.BytesIO()
    sheet.parent.save(stream)
    return stream.getvalue()


def test_a_column_shown_as_percentages_is_no_count(look):
    sheet = worksheet(COUNTS)
    for cell, share, shown in (("D2", 0.61, "0%"), ("D3", 0.72125, "0.0%"), ("D4", 0.4, "0.00%")):
        sheet[cell] = share
        sheet[cell].number_format = shown
    sheet["B2"].number_format = '0" %"'
    result = look(saved(sheet))
    assert result.sheet.texts(result.sheet.codes[1:, 3]) == ["61%", "72.1250%", "40%"]
    assert result.dataset.values.tolist() == [[30, 70], [55, 45], [14, 16]]


def test_hidden_counts_are_asked_about(look, read):
    sheet = worksheet(COUNTS)
    sheet.column_dimensions["D"].hidden = True
    sheet.row_dimensions[3].hidden = True
    question = look(saved(sheet)).refusal
    assert str(question) == "The sheet has hidden rows: 3. The sheet has hidden columns: D. Are they part of the data?"
    assert read(saved(sheet), **question.remedies["Leave them out"]).values.tolist() == [[30, 70], [14, 16]]
    assert read(saved(sheet), **question.remedies["Read them"]).values.sum() == 639


def test_hidden_cases_are_kept_with_a_notice(look):
    sheet = worksheet(ANSWERS)
    sheet.row_dimensions[4].hidden = True
    result = look(saved(sheet))
    assert (result.dataset.case_count, result.needs_a_look) == (12, False)
    assert result.notices[-1].remedies == {"Leave them out": {"skip_rows": "4"}}


def test_a_merged_label_belongs_to_each_of_its_cases(read):
    sheet = worksheet(ANSWERS)
    sheet.merge_cells("A2:A7")
    sheet.merge_cells("A8:A13")
    assert labels_of(read(saved(sheet)).variable("area")) == ["North"] * 6 + ["South"] * 6


def test_a_merged_count_is_not_counted_twice(look):
    sheet = worksheet(COUNTS)
    sheet.merge_cells("C2:C3")
    assert look(saved(sheet)).sheet.text(2, 2) == ""


def test_an_error_is_a_missing_value_that_keeps_its_name(read):
    travel = read(saved(worksheet([*ANSWERS, ["South", "#DIV/0!"]]))).variable("travel")
    assert (travel.missing, travel.missing_count) == ({"#DIV/0!"}, 1)
