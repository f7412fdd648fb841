"""The labelled ticks of an axis, chosen so that none collide. The screen and the exports both use this choice.

A position on a logarithmic scale is the base-10 logarithm of its value. Lengths are in the unit of the `TextMeasure`.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from relentgui.model.report.plots import Scale

SLANT_DEGREES = 40
"""How far names turn when they do not fit side by side."""

# These lengths are in line heights.
_LONGEST_NAME = 10.0
_LONGEST_SLANTED_NAME = 7.8
_SHORT_NAME = 2.2
_SLANTED_SPACING = 1.3
_STACKED_SPACING = 0.8
_NAME_GAP = 0.2

_FEWEST_NUMBERS = 2.5
_MOST_MEASURED = 100
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class TextMeasure:
    """How much room text takes in the font of an axis."""

    width: Callable[[str], float]
    line_height: float

    def shortened(self, text: str, room: float) -> str:
        """The text, cut with an ellipsis if it is wider than `room`. Its first character always stays."""
        width = self.width(text)
        if width <= room or len(text) <= 1:
            return text
        kept = min(len(text) - 1, int(len(text) * room / width) + 1)
        while kept > 1 and self.width(text[:kept] + "…") > room:
            kept -= 1
        return text[: max(kept, 1)].rstrip() + "…"


@dataclass(frozen=True)
class AxisTicks:
    """The text at each position of an axis, and whether the texts are turned by `SLANT_DEGREES`."""

    texts: dict[float, str]
    slanted: bool = False


def choose_ticks(
    scale: Scale,
    extent: tuple[float, float],
    length: float,
    measure: TextMeasure,
    *,
    horizontal: bool,
    may_slant: bool = False,
) -> AxisTicks:
    """The ticks of an axis that is `length` long and shows the positions within `extent`."""
    low, high = sorted(extent)
    if scale.hidden or not (high > low and length > 0):
        return AxisTicks({})
    if not scale.named_ticks:
        return AxisTicks(_fitting_numbers(scale, low, high, length, measure, horizontal=horizontal))
    names = _names_between(scale, low, high)
    unit_length = length / (high - low)
    if horizontal:
        return _names_side_by_side(names, unit_length, measure, may_slant=may_slant)
    stacked = _thinned(names, _STACKED_SPACING * measure.line_height / unit_length)
    return AxisTicks(_shortened(stacked, _LONGEST_NAME * measure.line_height, measure))


def _names_between(scale: Scale, low: float, high: float) -> dict[float, str]:
    names = scale.named_ticks
    if scale.logarithmic:
        names = tuple((math.log10(value), name) for value, name in names if value > 0)
    slack = 1e-9 * (high - low)
    return {float(position): name for position, name in sorted(names) if low - slack <= position <= high + slack}


def _names_side_by_side(
    names: dict[float, str], unit_length: float, measure: TextMeasure, *, may_slant: bool
) -> AxisTicks:
    """Crowded names are slanted or shortened. Short ones, such as numbers, are skipped instead."""
    line = measure.line_height
    gap = _NAME_GAP * line
    sample = list(names.values())[:: len(names) // _MOST_MEASURED + 1]
    widest = max(map(measure.width, sample), default=0)
    if widest <= _SHORT_NAME * line:
        return AxisTicks(_thinned(names, (widest + gap / 2) / unit_length))
    closest = np.diff(list(names)).min(initial=np.inf) * unit_length
    if may_slant and widest + gap > closest:
        slanted = _thinned(names, _SLANTED_SPACING * line / unit_length)
        return AxisTicks(_shortened(slanted, _LONGEST_SLANTED_NAME * line, measure), slanted=True)
    stub = measure.width("Mmm…" if len(names) > 12 else "M…")
    kept = _thinned(names, (min(widest, stub) + gap) / unit_length)
    spaces = np.diff(list(kept), prepend=-np.inf, append=np.inf) * unit_length
    rooms = np.minimum(spaces[1:], spaces[:-1]) - gap
    texts = {}
    for (position, name), room in zip(kept.items(), rooms, strict=True):
        texts[position] = measure.shortened(name, min(room, _LONGEST_NAME * line))
    return AxisTicks(texts)


def _thinned(names: dict[float, str], spacing: float) -> dict[float, str]:
    kept = {}
    previous = -math.inf
    for position, name in names.items():
        if position - previous >= spacing:
            kept[position] = name
            previous = position
    return kept


def _shortened(names: dict[float, str], room: float, measure: TextMeasure) -> dict[float, str]:
    return {position: measure.shortened(name, room) for position, name in names.items()}


def _fitting_numbers(
    scale: Scale, low: float, high: float, length: float, measure: TextMeasure, *, horizontal: bool
) -> dict[float, str]:
    line = measure.line_height
    if not horizontal:
        # A long axis can afford more air between its numbers.
        return _numbers(scale, low, high, length / (2 * line + length / 30))
    most = length / (3.6 * line)
    while True:
        texts = _numbers(scale, low, high, most)
        widest = max(map(measure.width, texts.values()), default=0)
        closest = np.diff(list(texts)).min(initial=np.inf) * length / (high - low)
        if closest >= widest + line / 2 or most <= _FEWEST_NUMBERS:
            return texts
        most /= 1.5


def _numbers(scale: Scale, low: float, high: float, most: float) -> dict[float, str]:
    most = max(most, _FEWEST_NUMBERS)
    if not scale.logarithmic:
        return _round_numbers(low, high, most, whole=scale.whole)
    if high - low >= 0.7:
        return _powers_of_ten(low, high, most)
    texts = _round_numbers(10**low, 10**high, most, whole=scale.whole)
    return {math.log10(value): text for value, text in texts.items() if value > 0}


def _round_numbers(low: float, high: float, most: float, *, whole: bool) -> dict[float, str]:
    """Multiples of a step that is 1, 2 or 5 times a power of ten."""
    least_step = (high - low) / most
    if not 0 < least_step < math.inf:
        return {}
    power = 10.0 ** math.floor(math.log10(least_step))
    step = next((multiple * power for multiple in (1, 2, 5) if multiple * power >= least_step), 10 * power)
    if whole:
        step = max(step, 1.0)
    number_format = _number_format(step, max(abs(low), abs(high)))
    first = math.ceil(low / step - 1e-9)
    last = math.floor(high / step + 1e-9)
    values = [index * step for index in range(first, last + 1)]
    return {value: format(value, number_format).replace("-", "−") for value in values}


def _number_format(step: float, largest: float) -> str:
    """A format with just enough digits to tell neighbouring ticks apart."""
    step_exponent = math.floor(math.log10(step) + 1e-9)
    decimals = max(0, -step_exponent)
    if decimals > 5 or largest >= 1e8:
        digits = max(1, math.floor(math.log10(largest)) - step_exponent + 1)
        return f".{digits}g"
    if largest >= 1e4:
        return f",.{decimals}f"
    return f".{decimals}f"


def _powers_of_ten(low: float, high: float, most: float) -> dict[float, str]:
    decades = high - low
    stride = next((stride for stride in (1, 2, 5, 10, 20, 50) if stride * most >= decades), 100)
    multiples = (1, 2, 5) if 3.3 * decades <= most or decades < 1.3 else (1,)
    texts = {}
    for power in range(math.floor(low / stride) * stride, math.ceil(high) + 1, stride):
        for multiple in multiples:
            position = power + math.log10(multiple)
            if low - 1e-9 <= position <= high + 1e-9:
                texts[position] = _power_text(multiple, power, in_full=stride == 1 and -3 <= power <= 4)
    return texts


def _power_text(multiple: int, power: int, *, in_full: bool) -> str:
    if in_full or power == 0:
        return f"{multiple * 10.0**power:,g}"
    exponent = str(power).translate(_SUPERSCRIPTS)
    if multiple == 1:
        return f"10{exponent}"
    return f"{multiple}·10{exponent}"
