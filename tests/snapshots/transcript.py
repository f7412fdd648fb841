"""All that a report shows, written out as text, and the comparison of two such texts."""

import math
import re
from dataclasses import fields

import numpy as np

from relentgui.cli import printing
from relentgui.model.numbers import render
from relentgui.model.report.blocks import Formula, Grid, Note, Offer, Section, Values, Verdict, in_unit, walk
from relentgui.model.report.palette import LIGHT
from relentgui.model.report.plots import Heat, Plot, Scale, Tiles

MOST_NUMBERS = 16
MOST_ROWS = 24
MOST_CHARACTERS = 600
ROUNDING_NOISE = 1e-9

_DECIMAL = re.compile(r"([-−]?\d[\d,]*\.\d+(?:e[-+]?\d+)?|[-−]?\de[-+]\d+)")


def transcript(report):
    """The report in nats, then the lines that read otherwise in bits, then its named values."""
    in_nats = list(_report_lines(report, "nats"))
    in_bits = list(_report_lines(report, "bits"))
    unchanged = set(in_nats)
    changed = [line for line in in_bits if line not in unchanged]
    named = [f"{name}: {_value(value)}" for name, value in sorted(printing.jsonable(report.values).items())]
    lines = ["## In nats", *in_nats, "", "## Otherwise in bits", *changed, "", "## Named values", *named]
    return [line.rstrip() for line in "\n".join(lines).split("\n")]


def _report_lines(report, unit):
    for block in walk(in_unit(report.blocks, unit)):
        match block:
            case Verdict():
                yield f"Verdict ({block.outcome}): {render(block.sentence, unit)}"
                yield f"  in a list: {render(block.brief, unit)}"
                yield f"  for a paper: {block.for_a_paper(unit)}"
            case Values():
                yield "Figures"
                for item in block.items:
                    yield f"  {item.label}: {render(item.value, unit)}"
            case Note():
                kind = "Warning" if block.warning else "Note"
                yield f"{kind}: {_shortened(render(block.text, unit))}"
            case Formula():
                yield f"Formula: {block.tex}"
                yield f"  caption: {render(block.caption, unit)}"
            case Offer():
                yield f"Offer: {block.label} ({block.dataset.name}: {block.dataset.summary})"
            case Section():
                yield f"Section: {block.title}"
            case Grid():
                yield from _grid_lines(block, unit)
            case Plot():
                yield from _plot_lines(block.in_unit(unit))
            case _:
                raise TypeError(f"A transcript does not know {type(block).__name__}.")


def _grid_lines(grid, unit):
    yield f"Table: {grid.title} ({grid.rows} rows, marked {_value(list(grid.marked))})"
    columns = grid.columns[:MOST_NUMBERS]
    yield "  " + " | ".join(column.title(unit) for column in columns)
    for row in range(min(grid.rows, MOST_ROWS)):
        yield "  " + " | ".join(column.text(row, unit) for column in columns)
    numeric = [column.cells for column in grid.columns if column.is_numeric]
    if numeric and (grid.rows > MOST_ROWS or len(grid.columns) > MOST_NUMBERS):
        yield f"  in all: {_numbers(np.concatenate(numeric))}"


def _plot_lines(plot):
    yield f"Plot: {plot.title}"
    yield f"  x: {_settings(plot.x)}"
    yield f"  y: {_settings(plot.y)}"
    for mark in plot.marks:
        yield f"  {type(mark).__name__}: {_settings(mark)}"
        if isinstance(mark, Tiles | Heat) and mark.values is not None and mark.shading:
            yield f"    colours: {_colours(mark)}"


def _settings(part):
    """The fields of a scale, a mark or a shading that are not at their default."""
    settings = []
    for member in fields(part):
        value = getattr(part, member.name)
        is_default = not isinstance(value, np.ndarray) and value == member.default
        if not is_default:
            settings.append(f"{member.name}={_value(value)}")
    return "; ".join(settings)


def _colours(mark):
    """The colours of the lowest and the highest value, in the light theme."""
    values = mark.values[np.isfinite(mark.values)]
    if not values.size:
        return "none"
    ramp = LIGHT.ramp(diverging=mark.shading.diverging)
    ends = mark.shading.shares(np.array([values.min(), values.max()]))
    return " to ".join(_numbers(ramp[round(end * (len(ramp) - 1))].round(-1)) for end in ends)


def _value(value):
    if isinstance(value, bool | np.bool_) or value is None:
        return str(value)
    if isinstance(value, str):
        return repr(_shortened(value))
    if isinstance(value, int | float | np.number):
        return _number(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_value(item)}" for key, item in value.items()) + "}"
    if isinstance(value, np.ndarray):
        return _numbers(value)
    if isinstance(value, list | tuple):
        return _items(value)
    if hasattr(value, "__dataclass_fields__") and not isinstance(value, Scale):
        return f"({_settings(value)})"
    return str(getattr(value, "value", value))


def _items(items):
    if items and all(type(item) in (int, float) for item in items):
        return _numbers(np.array(items))
    shown = [_value(item) for item in items[:MOST_NUMBERS]]
    if len(items) > MOST_NUMBERS:
        shown.append(f"… of {len(items)}")
    return f"[{', '.join(shown)}]"


def _numbers(array):
    """A few numbers in full. Of many, figures that change when any of them, or their order, does."""
    numbers = np.asarray(array, dtype=float).ravel()
    if len(numbers) <= MOST_NUMBERS:
        return f"[{', '.join(map(_number, numbers))}]"
    finite = numbers[np.isfinite(numbers)]
    if not len(finite):
        return f"[{len(numbers)} numbers, none finite]"
    by_place = np.abs(finite) * np.linspace(0, 2, len(finite))
    return (
        f"[{len(numbers)} numbers, {len(finite)} finite, from {_number(finite.min())} to {_number(finite.max())}, "
        f"mean {_number(finite.mean())}, mean size weighted by place {_number(by_place.mean())}]"
    )


def _number(value):
    if abs(value) < ROUNDING_NOISE:
        return "0.00000"
    if isinstance(value, int | np.integer) or not math.isfinite(value):
        return str(value)
    return f"{value:#.6g}".replace("+", "").rstrip(".")


def _shortened(text):
    if len(text) <= MOST_CHARACTERS:
        return text
    return f"{text[:MOST_CHARACTERS]}… ({len(text)} characters)"


def same_line(first, second):
    """Whether two lines agree, but for the last digit of a long decimal, in which processors may differ."""
    if first == second:
        return True
    first_parts = _DECIMAL.split(first)
    second_parts = _DECIMAL.split(second)
    if first_parts[::2] != second_parts[::2]:
        return False
    return all(map(_same_decimal, first_parts[1::2], second_parts[1::2]))


def _same_decimal(first, second):
    first_value, second_value = (float(text.replace(",", "").replace("−", "-")) for text in (first, second))
    if first_value == second_value:
        return True
    if all(1e-18 < abs(value) < 1e-12 for value in (first_value, second_value)):
        return True
    digits = len(re.sub(r"\D", "", first.partition("e")[0]).lstrip("0"))
    if digits < 4:
        return False
    last_place = 10.0 ** (math.floor(math.log10(abs(first_value))) - digits + 1)
    return abs(first_value - second_value) < 1.5 * last_place
