"""Says what a sheet holds that its author did not mean to be seen as data: hidden cells, and comments."""

from relentgui.files.reading.addresses import letters, spans
from relentgui.files.reading.import_result import ImportResult, Question, Role
from relentgui.files.reading.layouts.sheet_region import SheetRegion
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Dataset

_LONGEST_LIST = 60


def account_for_unseen_cells(region: SheetRegion, dataset: Dataset) -> None:
    """Hidden cells are kept among cases, with a notice. In any other dataset they are asked about."""
    result = region.findings
    sheet = region.sheet
    if sheet.comment_rows:
        result.note(f"Set aside as comments, by row: {spans(list(sheet.comment_rows))[:_LONGEST_LIST]}.")
    data_rows = set(region.rows.tolist()) if sheet.hidden_rows else set()
    rows = spans([row for row in sheet.hidden_rows if row in data_rows])
    used = {field.place for field in region.fields if result.column_roles[field.place] != Role.IGNORED}
    columns = ", ".join(letters(column) for column in sheet.hidden_columns if column in used)
    if not rows and not columns:
        return
    result.effective_options["read_hidden"] = "yes" if result.reading.read_hidden else "no"
    if result.reading.read_hidden:
        return
    facts = []
    skipped = {}
    if rows:
        facts.append(f"The sheet has hidden rows: {rows[:_LONGEST_LIST]}.")
        skipped["skip_rows"] = _added(result, "skip_rows", rows)
    if columns:
        facts.append(f"The sheet has hidden columns: {columns[:_LONGEST_LIST]}.")
        skipped["skip_columns"] = _added(result, "skip_columns", columns)
    leave_out = {"Leave them out": skipped}
    if not isinstance(dataset, Cases):
        question = " ".join([*facts, "Are they part of the data?"])
        raise Question(question, "read_hidden", leave_out | {"Read them": {"read_hidden": "yes"}})
    result.note(" ".join([*facts, "They are read with the others."]), leave_out)


def _added(result: ImportResult, option: str, items: str) -> str:
    earlier = result.source.choices.get(option, "").strip()
    return f"{earlier}, {items}" if earlier else items
