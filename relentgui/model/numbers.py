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
    """A raw number with its unit, to be formatted when it is shown."""

    value: float
    unit: Unit = Unit.PLAIN


Words: TypeAlias = str | tuple[str | Number, ...]
"""Plain text, or text with raw numbers in it, which follow the choice of nats or bits."""


def nats(value: float) -> Number:
    """An amount of information, which is shown in nats or in bits."""
    return Number(value, Unit.NATS)


def per_nat(unit: InformationUnit) -> float:
    """How many of this unit make one nat."""
    return 1 / math.log(2) if unit == "bits" else 1.0


def render(words: Words | Number, unit: InformationUnit = "nats") -> str:
    """Words or a number as text, with information in the given unit."""
    if isinstance(words, str):
        return words
    if isinstance(words, tuple):
        return "".join(render(piece, unit) for piece in words)
    text = format_number(words.value, words.unit, unit)
    return f"{text} {unit}" if words.unit is Unit.NATS and math.isfinite(words.value) else text


def format_number(value: Scalar, unit: Unit = Unit.PLAIN, information: InformationUnit = "nats") -> str:
    """The number alone, without the name of its unit. NaN stands for a cell with nothing to show."""
    value = float(value)
    if math.isnan(value):
        return "–"
    if unit is Unit.LOG10_P:
        return format_p(value)
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if unit is Unit.NATS:
        value *= per_nat(information)
    text = _format_finite(value, unit)
    return "−" + text[1:] if text.startswith("-") else text


def _format_finite(value: float, unit: Unit) -> str:
    if unit is Unit.COUNT:
        return format_count(value)
    if unit is Unit.SHARE:
        is_tiny = 0 < abs(value) < 0.001
        return f"{100 * value:.2g}%" if is_tiny else f"{100 * value:.1f}%"
    # Adding 0 turns a negative zero into 0.
    value += 0.0
    if unit is Unit.STATISTIC and abs(value) < 1e15:
        decimals = 3 if abs(value) < 100 else 2
        return f"{value:,.{decimals}f}"
    return f"{value:,.0f}" if 1e4 <= abs(value) < 1e15 else f"{value:.4g}"


def format_count(value: Scalar) -> str:
    """A count with its thousands marked, and with decimals only if it has any."""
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
