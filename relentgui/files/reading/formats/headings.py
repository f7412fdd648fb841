"""A text cut at its headings: those that its format marks, or else its numbered ones, such as “Chapter IV”."""

import re
from collections import defaultdict
from collections.abc import Collection

_LONGEST_HEADING = 120
_LEAST_WORDS = 12
"""A heading with fewer words under it is in a table of contents, or stands over another heading."""

_LINE = re.compile(rf"^[ \t]*(\S[^\n]{{0,{_LONGEST_HEADING}}})$", re.MULTILINE)
_MARKDOWN = re.compile(r"#{1,6} +\S")
_NUMBERED = re.compile(r"(?P<word>[^\W\d_]+\.? +)?((No|NO)\.? *)?(\d+|[IVXLCDM]+)(\.?$|[.:)] | +[-–—] )")
_NAMED = re.compile(r"(?P<word>chapter|chapitre|kapitel|cap[ií]t[ou]lo) +\w+", re.IGNORECASE)
_ORDINAL_FIRST = re.compile(r"\w+\.? +(?P<word>kapitel|chapter|chapitre)\.?$", re.IGNORECASE)

OPENING = "Before the first heading"


def sections(text: str, marked: Collection[str], begins_with: str = "") -> list[tuple[str, str]]:
    """The heading and the text of each section. Each text begins with its heading, and together they are the whole."""
    lines = _heading_lines(text, marked, begins_with.strip().casefold())
    ends = [line.start() for line in lines[1:]] + [len(text)]
    cuts = [
        (line[1].strip("# \t"), line.start())
        for line, end in zip(lines, ends, strict=False)
        if _has_body(text[line.end() : end])
    ]
    if not cuts:
        return [(OPENING, text)]
    if _has_body(text[: cuts[0][1]]):
        cuts.insert(0, (OPENING, 0))
    starts = [0, *(start for _, start in cuts[1:])]
    ends = [*starts[1:], len(text)]
    return [(name, text[start:end]) for (name, _), start, end in zip(cuts, starts, ends, strict=True)]


def _has_body(text: str) -> bool:
    """Some scripts have no blanks, so a long run counts too."""
    return len(text.split(maxsplit=_LEAST_WORDS)) > _LEAST_WORDS or len(text.strip()) > _LONGEST_HEADING


def _heading_lines(text: str, marked: Collection[str], begins_with: str) -> list[re.Match[str]]:
    lines = _LINE.finditer(text)
    if begins_with:
        return [line for line in lines if line[1].casefold().startswith(begins_with)]
    if len(marked) > 1:
        return [line for line in lines if line[1].strip() in marked]
    by_pattern = defaultdict(list)
    for line in lines:
        heading = line[1].strip()
        if _MARKDOWN.match(heading):
            by_pattern["#"].append(line)
        elif not heading[0].islower() and (match := _numbered(heading)):
            by_pattern[(match["word"] or "").strip().casefold()].append(line)
    # Bare numbers may be those of pages, notes or a list, so they serve only where no heading has a word.
    bare = by_pattern.pop("", [])
    worded = max(by_pattern.values(), key=len, default=[])
    return worded if len(worded) > 1 else bare


def _numbered(line: str) -> re.Match[str] | None:
    return _NAMED.match(line) or _ORDINAL_FIRST.match(line) or _NUMBERED.match(line)
