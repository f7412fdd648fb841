"""Sheets with one row a case. Every column is kept, and one becomes the frequency only if its heading says so."""

import re
from dataclasses import replace

from relentgui.errors import Refusal
from relentgui.files.reading.addresses import spans
from relentgui.files.reading.import_result import Question, Role
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.case_columns import cases_from
from relentgui.files.reading.layouts.case_order import proposed_order, with_time
from relentgui.files.reading.layouts.column_parts import can_be_counts, headed_counts, number_columns
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion, lettered
from relentgui.files.reading.layouts.totals import without_total_row
from relentgui.files.reading.options import AUTO
from relentgui.model.data.cases import Cases
from relentgui.model.data.open_questions import offered_weight, weight_notice

_ODD_NUMBER = re.compile(r"(\W*|[a-z.]+ )\d[\d\W]*")


def read_cases(region: SheetRegion) -> Cases:
    """The cases, with the roles that the user chose or that the columns suggest."""
    region.findings.effective_options["use_columns"] = ""
    _ask_about_odd_numbers(region)
    region = without_total_row(region)
    fields = region.named("use_columns")
    if fields == []:
        raise Refusal("Choose at least one variable.", "use_columns")
    region.findings.effective_options["use_columns"] = lettered(fields or region.fields)
    frequency = _frequency(region, fields or region.fields)
    order = proposed_order(region)
    cases = cases_from(
        region, fields, frequency=frequency, time=next(iter(order.clock), None), individual=order.individual
    )
    if weight := offered_weight(cases):
        region.findings.note(weight_notice(weight.name))
    cases = with_time(cases, region, order.clock)
    region.use(order.clock[:1], Role.LABEL, "time_column")
    region.use([order.individual] if order.individual else [], Role.LABEL, "individual_column")
    return _with_labels(cases, region)


def _chosen(region: SheetRegion, option: str) -> Field | None:
    region.findings.effective_options[option] = ""
    return next(iter(region.named(option) or []), None)


def _frequency(region: SheetRegion, fields: list[Field]) -> Field | None:
    if region.reading.count_column or region.reading.layout == "cases":
        return _chosen(region, "count_column")
    region.findings.effective_options["count_column"] = ""
    headed = [field for field in headed_counts(region) if can_be_counts(field) and field.whole]
    if len(headed) != 1 or fields == headed:
        return None
    if vocabulary.HOW_OFTEN.match(headed[0].name):
        raise _whether_rows_are_counted(headed[0])
    text = f"Each row stands for as many cases as its “{headed[0].title}” says."
    region.findings.note(text, {"Count each row once": {"count_column": "none"}})
    return headed[0]


def _whether_rows_are_counted(field: Field) -> Question:
    text = f"Does “{field.title}” say how many cases each row stands for, or is it an answer, such as a rating?"
    remedies = {
        "It counts cases": {"layout": "cases", "count_column": lettered([field])},
        "Each row is one case": {"layout": "cases", "count_column": "none"},
    }
    return Question(text, "count_column", remedies)


def _ask_about_odd_numbers(region: SheetRegion) -> None:
    """Labels that never repeat, beside cells such as `9/16` or `12 ± 2`, are a table whose numbers were not read."""
    first = region.fields[0]
    last = region.fields[-1]
    if region.reading.layout != AUTO or not region.is_short or first is last or number_columns(region):
        return
    cells = region.sheet.texts(last.cells)
    if first.unique and not region.sheet.dictionary and all(map(_ODD_NUMBER.fullmatch, cells)):
        text = f"“{last.title}” holds cells such as “{cells[0]}”, which are not plain numbers."
        remedies = {"Each row is one case": {"layout": "cases"}}
        raise Question(f"{text} Correct them, or count each row as one case.", "layout", remedies)


def _with_labels(cases: Cases, region: SheetRegion) -> Cases:
    """The exports of online surveys give each question in full under its short name."""
    if len(region.header) < 2:
        return cases
    if region.reading.header_rows is None:
        text = f"Rows {spans(region.header.tolist())} are read as headings, and not as cases."
        region.findings.note(text, {"Only the first is a heading": {"header_rows": "1"}})
    questions = {field.name: field.headings[1] for field in region.fields if field.name == field.headings[0]}
    # A row of units or of types has blanks or repeats.
    if len(set(questions.values()) - {""}) < len(region.fields) or not any(" " in text for text in questions.values()):
        return cases
    variables = [replace(each, label=each.label or questions.get(each.name, "")) for each in cases.variables]
    return replace(cases, variables=tuple(variables))
