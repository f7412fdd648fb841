"""Numbers as reports show them."""

import math
from dataclasses import dataclass
from enum import Enum
from typing import Literal, TypeAlias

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


def render(words: Words | Number, unit: InformationUnit = "nats") -> str:
    if isinstance(words, str):
        return words
    if isinstance(words, tuple):
        return "".join(render(piece, unit) for piece in words)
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


def typed(value: float) -> str:
    """A number as a user would type it, to twelve digits."""
    return f"{value + 0.0:.12g}"
