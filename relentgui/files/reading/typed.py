"""Counts as they are typed or pasted."""

import re
from dataclasses import replace

from relentgui.errors import Refusal
from relentgui.files.reading.formats.numerals import is_number
from relentgui.files.reading.import_result import ImportResult
from relentgui.files.reading.interpreting import interpret
from relentgui.model.data.datasets import Source, Table, one_way
from relentgui.model.number_parsing import parse_numbers

_NUMBER = r"[-−]?\d(?:[\d'’]|[.,](?=\d))*(?: ?%)?"
_PAIR = re.compile(rf"\s*([^\t,;|]*?[^\s:=,;|])(?:\s*[:=]\s*|\s+)({_NUMBER})\s*(?:[,;]|$)")
_NEXT_PAIR = re.compile(rf"\s*([^\W\d][^\d\t,;|:=]*?)(?:\s*[:=]\s*|\s+)({_NUMBER})[\s,;]*")


def typed_source(text: str) -> Source:
    """What was typed, as a file. `heads 14` a line, or `heads=14, tails=6`, gets a tab before each count."""
    lines = [line for line in text.splitlines() if line.strip()]
    pairs: list[tuple[str, str]] = []
    if len(lines) == 1 and not _NEXT_PAIR.sub("", lines[0]):
        pairs = _NEXT_PAIR.findall(lines[0])
    elif all(found := [_PAIR.fullmatch(line) for line in lines]):
        pairs = [(match[1], match[2]) for match in found if match]
        marked = all(re.search("[:=]", line) for line in lines)
        if not marked and all(is_number(label.split()[-1]) for label, _ in pairs[1:] or pairs):
            pairs = []
    if pairs:
        text = "Category\tCount\n" + "".join(f"{label}\t{count}\n" for label, count in pairs)
    return Source((("(typed)", text.encode("utf-8", "replace")),), {"encoding": "utf-8"}, is_typed=True)


def interpret_typed(text: str, name: str) -> ImportResult:
    source = typed_source(text)
    line = re.sub(r"(?m)^ *\[\d+\] ", "", text).strip()  # R begins each line of a vector with its place.
    if line and not re.fullmatch(r"c?[-−+\d.,;/%eE ()\[\]]+", line):
        findings = interpret(source, Table)
    else:
        findings = ImportResult(source, Table)
        try:
            if not (counts := parse_numbers(line.removeprefix("c"))):
                raise Refusal("Type some counts, such as 12, 5, 3.")
            findings.dataset = one_way(name, counts)
            if "%" in line:
                findings.dataset = replace(findings.dataset, percentages=True)
        except Refusal as refusal:
            findings.refusal = Refusal(str(refusal))
    if findings.dataset:
        findings.dataset = replace(findings.dataset, name=name)
    return findings
