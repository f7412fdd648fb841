"""Numbers as people type them, and as reports show them."""

import math
import re
from dataclasses import dataclass
from enum import Enum
from typing import Literal, TypeAlias

from relentgui.errors import Refusal
from relentgui.maths.arrays import Scalar

InformationUnit: TypeAlias = Literal["nats", "bits"]


class Unit(Enum):
    """What a raw number is, which decides how it is shown."""

    PLAIN = "plain"
    STATISTIC = "statistic"
    COUNT = "count"
    NATS = "nats"
    LOG10_P = "log10 of a probability"
    SHARE = "share"


@dataclass(frozen=True)
class Number:
    value: float
    unit: Unit = Unit.PLAIN


Words: TypeAlias = str | tuple[str | Number, ...]
"""Plain text, or text with raw numbers in it, which follow the choice of nats or bits."""


def nats(value: float) -> Number:
    return Number(value, Unit.NATS)


def per_nat(unit: InformationUnit) -> float:
    return 1 / math.log(2) if unit == "bits" else 1.0


def spell(words: Words | Number, unit: InformationUnit = "nats") -> str:
    if isinstance(words, str):
        return words
    if isinstance(words, tuple):
        return "".join(spell(piece, unit) for piece in words)
    text = format_number(words.value, words.unit, unit)
    return f"{text} {unit}" if words.unit is Unit.NATS and math.isfinite(words.value) else text


def format_number(value: Scalar, unit: Unit = Unit.PLAIN, information: InformationUnit = "nats") -> str:
    """The number alone, without the name of its unit. NaN stands for a cell with nothing to show."""
    if math.isnan(value := float(value)):
        return "–"
    if unit is Unit.LOG10_P:
        return format_p(value)
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if unit is Unit.COUNT:
        text = format_count(value)
    elif unit is Unit.SHARE:
        text = f"{100 * value:.1f}%" if value == 0 or abs(value) >= 0.001 else f"{100 * value:.2g}%"
    elif unit is Unit.STATISTIC and abs(value) < 1e15:
        text = f"{value + 0.0:,.{3 if abs(value) < 100 else 2}f}"
    else:
        value *= per_nat(information) if unit is Unit.NATS else 1
        text = f"{value:,.0f}" if 1e4 <= abs(value) < 1e15 else f"{value + 0.0:.4g}"
    return "−" + text[1:] if text.startswith("-") else text


def format_count(value: Scalar) -> str:
    value = float(value)
    if abs(value) >= 1e18 or 0 < abs(value) < 1:
        return f"{value:.3g}"
    return f"{value:,.0f}" if value == round(value) else f"{value:,.2f}"


def format_p(log10_p: float) -> str:
    """A probability from its logarithm. It reads 0 only when it is 0."""
    if log10_p == -math.inf:
        return "0"
    if log10_p >= -4.0001:
        return f"{10**log10_p:.3g}"
    exponent = math.floor(log10_p)
    mantissa = round(10 ** (log10_p - exponent), 1)
    return f"1.0e{exponent + 1}" if mantissa >= 10 else f"{mantissa:.1f}e{exponent}"


def parse_number(text: str) -> float:
    """A finite number typed with a point or a comma, or as a fraction or a percentage."""
    cleaned = text.strip().replace("−", "-").replace(",", ".")
    numerator, slash, denominator = cleaned.removesuffix("%").partition("/")
    try:
        value = float(numerator) / (float(denominator) if slash else 100 if cleaned.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        value = math.nan
    if not math.isfinite(value):
        raise Refusal(f"“{text.strip()}” is not a number. Type one such as 0.25, 0,25 or 1/4.")
    return value


def parse_counts(texts: list[str], whole: bool) -> list[float]:
    """Counts for the cells of a table. Among `whole` ones, 12,400 and 12.400 have a thousands mark."""
    grouped = r"[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*" if whole else r"[1-9]\d{0,2}([,.])\d{3}(\1\d{3})+"
    texts = [re.sub(r"(?<=\d)[\s'’](?=\d{3}\b)", "", text.strip()) for text in texts]
    if "" in texts:
        raise Refusal("A count cannot be blank. Type 0, or exclude the cell.")
    return [parse_number(re.sub("[,.]", "", text) if re.fullmatch(grouped, text) else text) for text in texts]


def split_list(text: str) -> list[str]:
    """The items of a typed list: `9,3,3,1`, `9 3 3 1`, or with decimal commas `0,5; 0,5` and `0,5 0,5`."""
    text = text.strip().strip("()[]").strip()
    if ";" in text:
        items = text.rstrip(";").split(";")
    elif re.search(r",\s|\s,", text) or not re.search(r"\s", text):
        items = text.rstrip(",").split(",")
    else:
        items = text.split()
    return [item.strip() for item in items] if text else []


def parse_numbers(text: str) -> list[float]:
    return [parse_number(item) for item in split_list(text)]


def typed(value: float) -> str:
    """A number as a user would type it, to twelve digits."""
    return f"{value + 0.0:.12g}"
