"""What the text of one cell is: a number in either convention, a mark for a missing number, or a word."""

import functools
import math
import re
import unicodedata

from relentgui.model.number_parsing import readings, with_slash

EMPTY, NUMBER, MARK, WORD, RULE = range(5)

_A_WORD = (WORD, math.nan, math.nan)
_PLAIN = re.compile(
    r"(?P<whole>-?\d{1,300})|(?P<thousands>-?[1-9]\d{0,2}\.\d{3})|(?P<decimal>-?\d{1,300}\.\d+)"
    r"|(?P<word>[A-Za-z][A-Za-z_.-]*\d[\w@.-]*|\d{4}-\d\d-\d\d([ T][\d:.]+Z?)?)",
    re.ASCII,
)
"""What large files are made of: bare numbers, identifiers and ISO dates."""

_MARK = re.compile(
    r"[-–—.:…*?/]{1,3}|n\.?/?a\.?|nan|null|none|missing|[-+]?inf(inity)?|[<>≤≥]=? ?\d+|#[\w/]+[!?]?|[(\[][a-z][)\]]"
    r"|[\d.,]+ ?(\(\d+[.,]\d+\)|± ?[\d.,]+)",
    re.IGNORECASE,
)
_SHARE_BESIDE = re.compile(r"(?<=\d) ?\([\d.,]+ ?%\)$")
"""As in `12 (40%)`, the way that papers print a count."""

_WRAPPED = re.compile(r'="([\d.,]+)"|([12]\d{3}) ?[*†]+')
"""A number that is shielded from a spreadsheet, or a year with a footnote."""

_FRACTION = re.compile(r"(0|[1-9]\d{0,8}) ?/ ?([1-9]\d{0,8})", re.ASCII)

_RULE = re.compile(r":?[-=_+─]{3,}:?|```\w*")
_HIDDEN = re.compile(r"\x1b\[[\d;]*m|[\0\x1a\u200b\ufeff]")


def tidy(cell: str) -> str:
    """The cell with composed accents, single blanks and no padding."""
    if not cell.isprintable():
        cell = _HIDDEN.sub("", cell)
    return " ".join(unicodedata.normalize("NFC", cell).split())


def classify_plain(cell: str) -> tuple[int, float, float] | None:
    """What `classify` gives, if the cell is of a common form that needs no tidying. Otherwise None."""
    if cell.isidentifier() and cell[-1].isdigit() and cell.isascii():
        return _A_WORD
    match = _PLAIN.fullmatch(cell)
    if match is None:
        return None
    form = match.lastgroup
    if form == "word":
        return _A_WORD
    point = float(cell)
    if form == "decimal":
        return NUMBER, point, math.nan
    if form == "thousands":
        return NUMBER, point, float(cell.replace(".", ""))
    return NUMBER, point, point


def classify(cell: str) -> tuple[int, float, float]:
    """Its kind, its value with a decimal point and its value with a decimal comma. NaN where it has none."""
    if plain := classify_plain(cell):
        return plain
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").removesuffix("%").rstrip()
    text = _SHARE_BESIDE.sub("", text)
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1] or wrapped[2]
    point, comma = readings(text)
    if math.isfinite(point) or math.isfinite(comma):
        return NUMBER, point, comma
    return _kind_of_text(cell), math.nan, math.nan


def _kind_of_text(cell: str) -> int:
    if not cell:
        return EMPTY
    if _RULE.fullmatch(cell):
        return RULE
    return MARK if _MARK.fullmatch(cell) else WORD


def is_number(cell: str) -> bool:
    """Whether it is a number in either convention."""
    return classify(cell.strip())[0] == NUMBER


def fraction_value(cell: str) -> float:
    """The value of a cell such as 1/8, or NaN. Whether it is meant as a number depends on the cells around it."""
    match = _FRACTION.fullmatch(with_slash(cell))
    return int(match[1]) / int(match[2]) if match else math.nan


@functools.lru_cache(maxsize=1024)
def may_be_number(cell: str) -> bool:
    """Whether it is a number, or a fraction that could be a probability."""
    return is_number(cell) or fraction_value(cell.strip()) <= 1
