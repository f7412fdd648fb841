"""Counts as they are typed or pasted."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.formats.numerals import may_be_number
from relentgui.files.reading.import_result import ImportResult, quoted
from relentgui.files.reading.interpreting import interpret
from relentgui.files.reading.layouts.categories import Variable
from relentgui.files.reading.layouts.counts import add_up
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Source, Table, one_way
from relentgui.model.number_parsing import parse_numbers

_NUMBER = r"[-−]?\.?\d(?:[\d'’]|[.,/](?=\d))*(?: ?%)?"
_PAIR = re.compile(rf"\s*([^\t,;|]*?[^\s:=,;|])(?:\s*[:=]\s*|\s+)({_NUMBER})\s*(?:[,;]|$)")
_NEXT_PAIR = re.compile(rf"\s*([^\W\d][^\d\t,;|:=]*?)(?:\s*[:=]\s*|\s+)({_NUMBER})[\s,;]*")


def typed_source(text: str) -> Source:
    """What was typed, as a file. `heads 14` a line, or `heads=14, tails=6`, gets a tab before each count."""
    if pairs := _labels_and_counts([line for line in text.splitlines() if line.strip()]):
        text = "Category\tCount\n" + "".join(f"{label}\t{count}\n" for label, count in pairs)
    return Source((("(typed)", text.encode("utf-8", "replace")),), {"encoding": "utf-8"}, is_typed=True)


def _labels_and_counts(lines: list[str]) -> list[tuple[str, str]]:
    if len(lines) == 1 and not _NEXT_PAIR.sub("", lines[0]):
        return _NEXT_PAIR.findall(lines[0])
    pairs = [(match[1], match[2]) for match in map(_PAIR.fullmatch, lines) if match]
    is_marked = all(re.search("[:=]", line) for line in lines)
    is_matrix = not is_marked and all(may_be_number(label.split()[-1]) for label, _ in pairs[1:] or pairs)
    return [] if is_matrix or len(pairs) < len(lines) else pairs


def interpret_typed(text: str, name: str, choices: Mapping[str, str] | None = None) -> ImportResult:
    """Read what was typed as a table. Answers that are typed one by one are counted."""
    source = typed_source(text)
    source = replace(source, choices={**source.choices, **(choices or {})})
    line = re.sub(r"(?m)^ *\[\d+\] ", "", text).strip()  # R begins each line of a vector with its place.
    is_list = not line or re.fullmatch(r"c?[-−+\d.,;/%eE½⅓⅔¼¾⅛⅙⅕ ()\[\]]+", line)
    result = ImportResult(source, Table) if is_list else interpret(source, Table)
    try:
        if is_list:
            result.dataset = _listed_counts(line)
        elif isinstance(result.dataset, Cases):
            result.dataset = replace(counted_cases(result.dataset), notices=result.dataset.notices)
    except Refusal as refusal:
        result.dataset = None
        result.refusal = Refusal(str(refusal))
    if result.dataset:
        result.dataset = replace(result.dataset, name=name)
    return result


def _listed_counts(line: str) -> Table:
    counts = parse_numbers(line.removeprefix("c"))
    if not counts:
        raise Refusal("Type some counts, such as 12, 5, 3, or probabilities, or a word.")
    return replace(one_way("", counts), percentages="%" in line)


def counted_cases(cases: Cases) -> Table:
    """The table of all the variables of some cases, which must all be categories."""
    if others := [each.title for each in cases.variables if not each.kind.is_categorical]:
        raise Refusal(f"These are cases, with {quoted(others)}, and not counts. Paste them into the window instead.")
    columns = [each.categories() for each in cases.variables]
    complete = np.all([column.codes >= 0 for column in columns], axis=0)
    if not complete.all():
        raise Refusal(f"Case {complete.argmin() + 1} lacks an answer. Fill it in, or take it out.")
    pairs = zip(cases.variables, columns, strict=True)
    return add_up([Variable(each.name, list(column.labels), column.codes) for each, column in pairs])
