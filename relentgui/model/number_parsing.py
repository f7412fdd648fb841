"""The one parser of numbers, for options, typed counts and the cells of files.

A number is written with a decimal point (1,234.5) or with a decimal comma (1.234,5). Most texts are a number in only
one of the two conventions, or the same number in both. The rest, such as 1,234, are settled by what is known of them.
"""

import functools
import math
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from relentgui.errors import Refusal

_WITH_POINT = re.compile(r"[-+]?((\d+|[1-9]\d{0,2}(,\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
_SPACED = re.compile(r"[-+]?\d{1,3}([\s'’`]\d{3})+([.,]\d+)?")
_SPACER = re.compile(r"[\s'’`]")
_SWAP_MARKS = str.maketrans(".,", ",.")


class Readings(NamedTuple):
    """The value of a text if its decimal mark is a point, and if it is a comma. NaN where it is then no number."""

    point: float
    comma: float


def readings(text: str) -> Readings:
    """Read one numeral in both conventions. Blanks and apostrophes may group its thousands in either."""
    text = text.strip().replace("−", "-")
    if _SPACED.fullmatch(text):
        text = _SPACER.sub("", text)
    point = _value_with_point(text)
    if "," not in text and "." not in text:
        return Readings(point, point)
    return Readings(point, _value_with_point(text.translate(_SWAP_MARKS)))


def _value_with_point(text: str) -> float:
    if not _WITH_POINT.fullmatch(text):
        return math.nan
    value = float(text.replace(",", ""))
    return value if math.isfinite(value) else math.nan


def with_slash(text: str) -> str:
    """A fraction that is one character, such as ½, as 1/2. Any other text stays as it is."""
    return unicodedata.normalize("NFKC", text).replace("⁄", "/") if len(text) == 1 else text


@functools.lru_cache(maxsize=1024)
def parse_number(text: str, *, whole: bool = False, decimal_comma: bool = False) -> float:
    """A finite number, typed with a point or a comma, or as a fraction or a percentage.

    Where a `whole` number is expected, 1,250 and 1.250 are both 1250. Elsewhere 1.250 is a decimal, and 1,250 is
    refused as ambiguous, unless the numbers around it have shown that the user writes a `decimal_comma`.
    """
    text = with_slash(text.strip())
    numerals = text.removesuffix("%").split("/", 1)
    value, *denominators = (_numeral(each, whole=whole, decimal_comma=decimal_comma) for each in numerals)
    if denominators:
        value = value / denominators[0] if denominators[0] else math.nan
    elif text.endswith("%"):
        value /= 100
    if not math.isfinite(value):
        raise Refusal(f"“{text}” is not a number. Type one such as 0.25, 0,25 or 1/4.")
    return value


def _numeral(text: str, *, whole: bool, decimal_comma: bool) -> float:
    point, comma = readings(text)
    if math.isnan(point):
        return comma
    if math.isnan(comma) or point == comma:
        return point
    if whole:
        return max(point, comma, key=abs)
    if "," not in text:
        return point
    if decimal_comma:
        return comma
    raise Refusal(
        f"“{text.strip()}” is ambiguous: its comma may mark thousands or decimals. Type {point:g} or {comma:g}."
    )


@functools.lru_cache(maxsize=1024)
def has_decimal_comma(text: str) -> bool:
    """Whether the text is a number whose comma can only be a decimal mark, as in 0,25."""
    point, comma = readings(text.strip().removesuffix("%"))
    return "," in text and math.isnan(point) and not math.isnan(comma)


def parse_each(texts: Sequence[str], *, whole: bool = False) -> list[float]:
    """Numbers that were typed together. One plain decimal comma among them settles the others."""
    decimal_comma = any(map(has_decimal_comma, texts))
    return [parse_number(text, whole=whole, decimal_comma=decimal_comma) for text in texts]


def parse_counts(texts: Sequence[str], *, whole: bool) -> list[float]:
    """Counts for the cells of a table, whose other counts may all be `whole`."""
    if not all(text.strip() for text in texts):
        raise Refusal("A count cannot be blank. Type 0, or exclude the cell.")
    return parse_each(texts, whole=whole)


def parse_labels(labels: Sequence[str]) -> list[float]:
    """Labels as numbers. Nobody can be asked, so 1,250 is a decimal unless only 1250 keeps the labels rising."""
    as_decimals = [parse_number(label, decimal_comma=True) for label in labels]
    if as_decimals == sorted(as_decimals) or any(map(has_decimal_comma, labels)):
        return as_decimals
    as_thousands = [parse_number(label, whole="," in label) for label in labels]
    return as_thousands if as_thousands == sorted(as_thousands) else as_decimals


def split_list(text: str) -> list[str]:
    """The items of a typed list: `9,3,3,1`, `9 3 3 1`, or with decimal commas `0,5; 0,5` and `0,5 0,5`."""
    text = text.strip().strip("()[]").strip()
    if not text:
        return []
    if ";" in text:
        items = text.rstrip(";").split(";")
    elif re.search(r",\s|\s,", text) or not re.search(r"\s", text):
        items = text.rstrip(",").split(",")
    else:
        items = text.split()
    return [item.strip() for item in items]


def parse_numbers(text: str) -> list[float]:
    """The numbers of a typed list."""
    return parse_each(split_list(text))
