"""The labelled ticks of an axis, chosen so that none collide. The screen and the exports both use this choice.

A position on a logarithmic scale is the base-10 logarithm of its value. Lengths are in the unit of the `TextMeasure`.
"""

import math
import re
from dataclasses import dataclass, replace

import numpy as np

from relentgui.model.report.names import TextMeasure, fitted_names
from relentgui.model.report.plots import Scale

_SLANT_DEGREES = 40
_MOST_LINES = 3
_NUMBER = re.compile(r"[-−+]?[\d.,]+ ?%?")

# These lengths are in line heights.
_LONGEST_NAME = 16.0
_SLANTED_SPACING = 1.3
_STACKED_SPACING = 0.85
_NAME_GAP = 0.35

_FEWEST_NUMBERS = 2.5
_MOST_MEASURED = 100
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class AxisTicks:
    """The text at each position of an axis, and how far the texts are turned. `unnamed` counts the names left out."""

    texts: dict[float, str]
    degrees: int = 0
    unnamed: int = 0

    def caption(self, scale: Scale) -> str:
        """The scale's label, which says so if there was no room for some of the names."""
        if not self.unnamed:
            return scale.label
        named = f"{len(self.texts):,} of {len(self.texts) + self.unnamed:,} named"
        return f"{scale.label} ({named})" if scale.label else named

    def depth(self, measure: TextMeasure, *, horizontal: bool) -> float:
        """The room that the texts take, at a right angle to their axis."""
        sizes = [measure.size(text) for text in self.texts.values()]
        if not horizontal:
            return max((width for width, _ in sizes), default=0)
        angle = math.radians(self.degrees)
        return max((width * math.sin(angle) + height * math.cos(angle) for width, height in sizes), default=0)

    def overhang(self, extent: tuple[float, float], length: float, measure: TextMeasure) -> float:
        """How far slanted texts reach to the left of their axis."""
        if not self.degrees:
            return 0
        unit_length = length / (extent[1] - extent[0])
        across = math.cos(math.radians(self.degrees))
        reaches = (measure.width(text) * across - (at - extent[0]) * unit_length for at, text in self.texts.items())
        return max(reaches, default=0) + measure.line_height / 2


def choose_ticks(
    scale: Scale, extent: tuple[float, float], length: float, measure: TextMeasure, *, horizontal: bool, depth: float
) -> AxisTicks:
    """The ticks of an axis that is `length` long and shows the positions within `extent`.

    Names may reach `depth` away from it. They are wrapped before they are turned, and turned before they are cut.
    """
    low, high = sorted(extent)
    if scale.hidden or not (high > low and length > 0):
        return AxisTicks({})
    if not scale.named_ticks:
        return AxisTicks(_fitting_numbers(scale, low, high, length, measure, horizontal=horizontal))
    names = _names_between(scale, low, high)
    unit_length = length / (high - low)
    sample = list(names.values())[:: len(names) // _MOST_MEASURED + 1]
    if all(_NUMBER.fullmatch(name) for name in sample):
        # The reader can tell the numbers that are skipped.
        widest = max(map(measure.width, sample), default=0) + _NAME_GAP * measure.line_height / 2
        spacing = widest if horizontal else _STACKED_SPACING * measure.line_height
        return AxisTicks(_thinned(names, spacing / unit_length))
    if horizontal:
        ticks = _names_side_by_side(names, unit_length, length, measure, depth)
    else:
        ticks = _stacked_names(names, unit_length, measure, depth)
    return replace(ticks, unnamed=len(names) - len(ticks.texts))


def _names_between(scale: Scale, low: float, high: float) -> dict[float, str]:
    names = scale.named_ticks
    if scale.logarithmic:
        names = tuple((math.log10(value), name) for value, name in names if value > 0)
    slack = 1e-9 * (high - low)
    return {float(position): name for position, name in sorted(names) if low - slack <= position <= high + slack}


def _names_side_by_side(
    names: dict[float, str], unit_length: float, length: float, measure: TextMeasure, depth: float
) -> AxisTicks:
    line = measure.line_height
    spaces = np.diff(list(names), prepend=-np.inf, append=np.inf) * unit_length
    rooms = np.minimum(np.minimum(spaces[1:], spaces[:-1]), length) - _NAME_GAP * line
    most_lines = min(_MOST_LINES, max(1, int(depth / line)))
    level = {}
    for (position, name), room in zip(names.items(), rooms.tolist(), strict=True):
        text = measure.wrapped(name, room, most_lines)
        if text is None:
            break
        level[position] = text
    else:
        return AxisTicks(level)
    if all(len(name) <= 1 for name in names.values()):
        return AxisTicks(_thinned(names, max(map(measure.width, set(names.values()))) / unit_length))
    if spaces.min() >= _SLANTED_SPACING * line:
        room = (depth - line / 2) / math.sin(math.radians(_SLANT_DEGREES))
        return AxisTicks(_fitted(names, room, measure, most_lines=1), _SLANT_DEGREES)
    return replace(_stacked_names(names, unit_length, measure, depth), degrees=90)


def _stacked_names(names: dict[float, str], unit_length: float, measure: TextMeasure, depth: float) -> AxisTicks:
    kept = _thinned(names, _STACKED_SPACING * measure.line_height / unit_length)
    closest = np.diff(list(kept)).min(initial=np.inf) * unit_length
    most_lines = int(np.clip(closest / measure.line_height, 1, _MOST_LINES))
    return AxisTicks(_fitted(kept, depth, measure, most_lines))


def _thinned(names: dict[float, str], spacing: float) -> dict[float, str]:
    kept = {}
    previous = -math.inf
    for position, name in names.items():
        if position - previous >= spacing:
            kept[position] = name
            previous = position
    return kept


def _fitted(names: dict[float, str], room: float, measure: TextMeasure, most_lines: int) -> dict[float, str]:
    room = min(room, _LONGEST_NAME * measure.line_height)
    return dict(zip(names, fitted_names(list(names.values()), room, measure, most_lines), strict=True))


def _fitting_numbers(
    scale: Scale, low: float, high: float, length: float, measure: TextMeasure, *, horizontal: bool
) -> dict[float, str]:
    line = measure.line_height
    if not horizontal:
        # A long axis can afford more air between its numbers.
        return _thinned(_numbers(scale, low, high, length / (2 * line + length / 30)), line * (high - low) / length)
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
