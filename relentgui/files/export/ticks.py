"""The labelled ticks of an exported figure's axis, chosen so that none collide."""

import math
from dataclasses import dataclass

import numpy as np
from matplotlib.ticker import MaxNLocator

from relentgui.files.export.lettering import Lettering
from relentgui.files.export.marks import TYPE
from relentgui.model.report.plots import Scale

SLANT = 40
"""Degrees by which names turn when they do not fit side by side."""

_LONGEST_NAME = 100.0
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class AxisTicks:
    """`depth` is the room, in points, that the texts take beside the axis."""

    texts: dict[float, str]
    depth: float = 0.0
    slanted: bool = False


def choose_ticks(
    scale: Scale, extent: tuple[float, float], length: float, level: bool, lettering: Lettering
) -> AxisTicks:
    """For an axis `length` points long, which is `level` or upright."""
    if scale.hidden:
        return AxisTicks({})
    low, high = sorted(extent)
    slanted = False
    if scale.named_ticks:
        texts, slanted = _names(scale, low, high, length, level, lettering)
    else:
        texts = _numbers(scale, low, high, length / (46 if level else 24))
        widest = max((lettering.width(text, TYPE) for text in texts.values()), default=0)
        if level and len(texts) * (widest + 8) > length:
            texts = _numbers(scale, low, high, length / (widest + 24))
    widest = max((lettering.width(text, TYPE) for text in texts.values()), default=0)
    tallest = max((lettering.height(text, TYPE) for text in texts.values()), default=0)
    depth = widest * math.sin(math.radians(SLANT)) + TYPE if slanted else tallest if level else widest
    return AxisTicks(texts, depth + 7, slanted)


def _names(
    scale: Scale, low: float, high: float, length: float, level: bool, lettering: Lettering
) -> tuple[dict[float, str], bool]:
    """Names that do not fit side by side are slanted. Where they still collide, and if they are numbers, some go."""
    place = math.log10 if scale.logarithmic else float
    named = sorted((at, text) for at, text in scale.named_ticks if low <= at <= high)
    dots = np.array([place(at) for at, _ in named]) * length / (place(high) - place(low))
    widest = max((lettering.width(text, TYPE) for _, text in named[:: len(named) // 60 + 1]), default=0)
    crowded = level and widest + 3 > np.diff(dots).min(initial=length)
    slanted = bool(crowded and widest > 2.6 * TYPE)
    least = 1.55 * TYPE if slanted else widest + 1 if level else 0.92 * TYPE
    kept, last = {}, -math.inf
    for (at, text), dot in zip(named, dots, strict=True):
        if dot - last >= least:
            kept[at], last = lettering.shortened(text, TYPE, 0.7 * _LONGEST_NAME if slanted else _LONGEST_NAME), dot
    return kept, slanted


def _numbers(scale: Scale, low: float, high: float, most: float) -> dict[float, str]:
    if scale.logarithmic and high >= 5 * low:
        return _powers(math.log10(low), math.log10(high), max(most, 2))
    locator = MaxNLocator(max(3, int(most)), steps=[1, 2, 5, 10], integer=scale.whole, min_n_ticks=2 - scale.whole)
    values = np.asarray(locator.tick_values(low, high))
    step = float(values[1] - values[0]) if len(values) > 1 else 1.0
    decimals = max(0, -math.floor(math.log10(step) + 1e-6))
    largest = max(abs(low), abs(high))
    digits = max(1, math.floor(math.log10(largest)) - math.floor(math.log10(step) + 1e-6) + 1)
    form = f".{digits}g" if decimals > 5 or largest >= 1e8 else f"{',' * (largest >= 1e4)}.{decimals}f"
    inside = values[(values >= low - 1e-6 * step) & (values <= high + 1e-6 * step)].tolist()
    return {value: format(value if abs(value) > 1e-6 * step else 0.0, form).replace("-", "−") for value in inside}


def _powers(low: float, high: float, most: float) -> dict[float, str]:
    stride = math.ceil((high - low) / most)
    multiples = (1, 2, 5) if 3.3 * (high - low) <= most or high - low < 1.3 else (1,)
    plain = low >= -3.5 and high < 5
    return {
        multiple * 10.0**power: f"{multiple * 10.0**power:,g}"
        if plain
        else f"{multiple}·" * (multiple > 1) + f"10{str(power).translate(_SUPERSCRIPTS)}"
        for power in range(math.floor(low / stride) * stride, math.floor(high) + 1, stride)
        for multiple in multiples
        if low - 1e-9 <= power + math.log10(multiple) <= high + 1e-9
    }
