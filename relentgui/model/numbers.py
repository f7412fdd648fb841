"""Numbers as reports show them."""

import math
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from relentgui.maths.arrays import Scalar
from relentgui.model.units import InformationUnit as InformationUnit
from relentgui.model.units import per_nat as per_nat
from relentgui.model.units import text_in

_LOG10_LEAST_P = -15
_ROUNDING_NOISE = 1e-14
_TO_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
FROM_SUPERSCRIPT = {raised: plain for plain, raised in _TO_SUPERSCRIPT.items()}


class Unit(Enum):
    """What a raw number is, which decides how it is shown."""

    PLAIN = "plain"
    STATISTIC = "statistic"
    COUNT = "count"
    NATS = "nats"
    LOG10_P = "log10 of the p of a test"
    LOG10_PROBABILITY = "log10 of a probability whose size matters, however small"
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


def render(words: Words | Number, unit: InformationUnit = "nats") -> str:
    """Words or a number as text, with information in the given unit."""
    if isinstance(words, str):
        return text_in(words, unit)
    if isinstance(words, tuple):
        return "".join(render(piece, unit) for piece in words)
    text = format_number(words.value, words.unit, unit)
    if words.unit is not Unit.NATS or not math.isfinite(words.value):
        return text
    return f"1 {unit.removesuffix('s')}" if text == "1" else f"{text} {unit}"


def format_number(value: Scalar, unit: Unit = Unit.PLAIN, information: InformationUnit = "nats") -> str:
    """The number alone, without the name of its unit. NaN stands for a cell with nothing to show."""
    value = float(value)
    if math.isnan(value):
        return "–"
    if unit is Unit.LOG10_P:
        return format_p(value)
    if unit is Unit.LOG10_PROBABILITY:
        return format_probability(value)
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if unit is Unit.NATS:
        value = without_noise(value) * per_nat(information)
    text = _format_finite(value, unit)
    return "−" + text[1:] if text.startswith("-") else text


def _format_finite(value: float, unit: Unit) -> str:
    if unit is Unit.COUNT:
        return format_count(value)
    if unit is Unit.SHARE:
        value = without_noise(value)
        is_tiny = 0 < abs(value) < 0.001
        return _with_power(f"{100 * value:.2g}") + "%" if is_tiny else f"{100 * value:.1f}%"
    # Adding 0 turns a negative zero into 0.
    value += 0.0
    if unit is Unit.STATISTIC and abs(value) < 1e15:
        decimals = 3 if abs(value) < 100 else 2
        return f"{value:z,.{decimals}f}"
    return f"{value:,.0f}" if 1e4 <= abs(value) < 1e15 else _with_power(f"{value:.4g}")


def format_count(value: Scalar) -> str:
    """A count with its thousands marked, and with decimals only if it has any."""
    value = float(value)
    if abs(value) >= 1e18 or 0 < abs(value) < 1:
        return _with_power(f"{value:.3g}")
    return f"{value:,.0f}" if value == round(value) else f"{value:,.2f}"


def format_p(log10_p: float) -> str:
    """A p from its logarithm: `0.115`, or `< 10⁻¹⁵` where its digits mean nothing. It reads 0 only when it is 0."""
    return "< 10⁻¹⁵" if is_below_least_p(log10_p) else format_probability(log10_p)


def is_below_least_p(log10_p: float) -> bool:
    """Whether a p is too small to be written out."""
    return -math.inf < log10_p < _LOG10_LEAST_P


def p_equals(log10_p: float) -> str:
    """`p = 0.115` or `p < 10⁻¹⁵`, for a sentence."""
    text = format_p(log10_p)
    return f"p {text}" if is_below_least_p(log10_p) else f"p = {text}"


def format_probability(log10_probability: float) -> str:
    """A probability from its logarithm, however small it is."""
    if log10_probability == -math.inf:
        return "0"
    if log10_probability >= -4.0001:
        return f"{10**log10_probability:.3g}"
    exponent = math.floor(log10_probability)
    mantissa = round(10 ** (log10_probability - exponent), 1)
    return _with_power(f"1.0e{exponent + 1}" if mantissa >= 10 else f"{mantissa:.1f}e{exponent}")


def _with_power(text: str) -> str:
    """`2.5e-05` as `2.5 × 10⁻⁵`."""
    mantissa, _, exponent = text.partition("e")
    return f"{mantissa} × 10{str(int(exponent)).translate(_TO_SUPERSCRIPT)}" if exponent else text


def without_noise(value: float, scale: float = 1.0) -> float:
    """The value, or 0 if it is only what rounding leaves of sums whose terms are about `scale`."""
    return 0.0 if abs(value) < _ROUNDING_NOISE * scale else value


def typed(value: float) -> str:
    """A number as a user would type it, to twelve digits."""
    return f"{value + 0.0:.12g}"
