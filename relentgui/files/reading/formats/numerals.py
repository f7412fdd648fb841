"""What the text of one cell is: a number in either convention, a mark for a missing number, or a word."""

import math
import re
import unicodedata

from relentgui.model.number_parsing import readings

EMPTY, NUMBER, MARK, WORD, RULE = range(5)

_PLAIN = re.compile(r"-?\d+(\.(\d{1,2}|\d{4,}))?", re.ASCII)
_MARK = re.compile(
    r"[-–—.:…*?/]{1,3}|n\.?/?a\.?|nan|null|none|missing|[-+]?inf(inity)?|[<>≤≥]=? ?\d+|#[\w/]+[!?]?|[(\[][a-z][)\]]"
    r"|[\d.,]+ ?(\(\d+[.,]\d+\)|± ?[\d.,]+)",
    re.IGNORECASE,
)
_SHARE_BESIDE = re.compile(r"(?<=\d) ?\([\d.,]+ ?%\)$")
"""As in `12 (40%)`, the way that papers print a count."""

_WRAPPED = re.compile(r'="([\d.,]+)"|([12]\d{3}) ?[*†]+')
"""A number that is shielded from a spreadsheet, or a year with a footnote."""

_RULE = re.compile(r":?[-=_+─]{3,}:?|```\w*")
_HIDDEN = re.compile(r"\x1b\[[\d;]*m|[\0\x1a\u200b\ufeff]")


def tidy(cell: str) -> str:
    """Composed accents, single blanks and no padding."""
    if not cell.isprintable():
        cell = _HIDDEN.sub("", cell)
    return " ".join(unicodedata.normalize("NFC", cell).split())


def classify(cell: str) -> tuple[int, float, float]:
    """Its kind, its value with a decimal point and its value with a decimal comma. NaN where it has none."""
    if plain := _PLAIN.fullmatch(cell):
        point = float(cell)
        comma = math.nan if plain[1] else point
    else:
        text = unicodedata.normalize("NFKC", cell).replace("−", "-").removesuffix("%").rstrip()
        text = _SHARE_BESIDE.sub("", text)
        if wrapped := _WRAPPED.fullmatch(text):
            text = wrapped[1] or wrapped[2]
        point, comma = readings(text)
    if math.isfinite(point) or math.isfinite(comma):
        return NUMBER, point, comma
    kind = EMPTY if not cell else RULE if _RULE.fullmatch(cell) else MARK if _MARK.fullmatch(cell) else WORD
    return kind, math.nan, math.nan


def is_number(cell: str) -> bool:
    return classify(cell.strip())[0] == NUMBER
