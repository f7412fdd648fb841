"""What the typing dialog makes of its text or its grid: counts, a law or a text, or a question about which."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from relentgui.errors import Refusal
from relentgui.files.reading.import_result import ImportResult
from relentgui.files.reading.interpreting import interpret
from relentgui.files.reading.layouts.probabilities import evident_law, open_question, settle_meaning
from relentgui.files.reading.options import Reading
from relentgui.files.reading.typed import interpret_typed
from relentgui.files.reading.typed_cells import Cells, bare_probabilities, cells_of_table, table_of_cells
from relentgui.model.data.datasets import Dataset, Source, Table
from relentgui.model.data.meanings import Meaning
from relentgui.model.options import AvailableData

AS_TEXT = "text"
"""The answer, under the choice `meaning`, that what was typed is a text."""


@dataclass(frozen=True)
class Problem:
    """A dataset, or the refusal or question that stands in its way. `table` holds the numbers, whatever they mean."""

    dataset: Dataset | None = None
    refusal: Refusal | None = None
    table: Table | None = None
    notices: tuple[str, ...] = ()


def problem_of_text(text: str, answers: Mapping[str, str]) -> Problem:
    """Read free text. `answers` are the choices of reading that the user has made."""
    meaning = answers.get("meaning")
    if meaning == AS_TEXT or (meaning is None and _is_prose(text)):
        return _as_text(text)
    try:
        if cells := bare_probabilities(text):
            return problem_of_cells(cells, answers)
    except Refusal as refusal:
        return Problem(refusal=refusal)
    result = interpret_typed(text, "", {"meaning": Meaning.COUNTS})
    if not isinstance(result.dataset, Table):
        return Problem(refusal=result.refusal)
    return _with_answers(replace(result.dataset, meaning=None), answers)


def problem_of_cells(cells: Cells, answers: Mapping[str, str]) -> Problem:
    """Read a grid."""
    if answers.get("meaning") == AS_TEXT:
        return Problem(refusal=Refusal("A grid holds numbers. Type a text under “Free text”."))
    try:
        table = table_of_cells(cells)
    except Refusal as refusal:
        return Problem(refusal=refusal)
    return _with_answers(table, answers)


def cells_of_text(text: str) -> Cells:
    """The grid of what free text holds, or an empty one if that is no table of one or two variables."""
    table = problem_of_text(text, {"meaning": Meaning.COUNTS}).table
    if table is None:
        return []
    return bare_probabilities(text) or cells_of_table(table) or []


def _is_prose(text: str) -> bool:
    """One line of words with no number. Answers such as `red blue red red` repeat, and are counted."""
    words = re.split(r"[\s,;]+", text.strip().casefold())
    if not text.strip() or re.search(r"[\t\n]", text.strip()) or any(map(str.isnumeric, text)):
        return False
    return len(set(words)) > len(words) / 2


def _as_text(text: str) -> Problem:
    choices = {"encoding": "utf-8", "layout": "text"}
    if any(map(str.isnumeric, text)):
        choices["alphabet"] = "characters"
    result = interpret(Source((("(typed)", text.strip().encode("utf-8", "replace")),), choices, is_typed=True))
    return Problem(result.dataset, result.refusal, notices=result.dataset.notices if result.dataset else ())


def _with_answers(table: Table, answers: Mapping[str, str]) -> Problem:
    if "meaning" not in answers:
        if question := open_question(table):
            return Problem(refusal=question, table=table)
        if law := evident_law(table):
            answers = {**answers, "meaning": law.value}
    source = table.source
    if source:
        choices = {name: text for name, text in source.choices.items() if name != "meaning"}
        result = interpret(replace(source, choices={**choices, **answers}), Table)
        if isinstance(result.dataset, Table) or result.refusal:
            return _problem_of(result, table)
    result = ImportResult(Source((), answers))
    result.reading = Reading(answers, AvailableData())
    try:
        settled = settle_meaning(table, result)
        result.dataset = replace(settled, notices=(*table.notices, *(notice.text for notice in result.notices)))
    except Refusal as refusal:
        result.refusal = refusal
    return _problem_of(result, table)


def _problem_of(result: ImportResult, as_typed: Table) -> Problem:
    if isinstance(result.dataset, Table):
        return Problem(result.dataset, table=result.dataset, notices=result.dataset.notices)
    return Problem(refusal=result.refusal, table=as_typed)
