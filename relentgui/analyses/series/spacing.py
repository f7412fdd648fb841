"""One column as an evenly spaced series, oldest value first, or the reason why it is not one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints
from relentgui.model.data.datasets import Series
from relentgui.model.data.times import PER_YEAR, render_time
from relentgui.model.numbers import format_number
from relentgui.model.options import AvailableData, Choice
from relentgui.model.report.blocks import Note

_ROUNDING = 0.1
"""The share of a step by which a time may be off, as when thirds are written 0.33 and 0.67."""


_SEASONS = {"quarter": 4, "month": 12, "working day": 5, "day": 7, "hour": 24, "minute": 1440}
"""How many of each unit make a year, a week or a day."""

_MOST_SEASON_STEPS = 48


def calendar_season(step: float, unit: str) -> int | None:
    """The number of steps in the year, week or day by which such a series may repeat."""
    steps = _SEASONS.get(unit, 0) / step
    is_whole = abs(steps - round(steps)) < 1e-6
    return round(steps) if is_whole and 2 <= steps <= _MOST_SEASON_STEPS else None


def season_of(times: Floats, unit: str) -> int | None:
    """The `calendar_season` of times in order, if they are evenly spaced."""
    steps = np.diff(times)
    if not len(steps) or np.ptp(steps) >= _ROUNDING * steps.min():
        return None
    step = float(steps.mean())
    return calendar_season(12 * step, "month") if unit == "year" else calendar_season(step, unit)


@dataclass(frozen=True, eq=False)
class Spaced:
    """Values from the time `start` on, `step` `unit`s apart."""

    name: str
    values: Floats
    start: float = 1.0
    step: float = 1.0
    unit: str = "step"
    notes: tuple[Note, ...] = ()

    @property
    def subject(self) -> str:
        """Its name at the start of a sentence."""
        return self.name[:1].upper() + self.name[1:]

    @property
    def times(self) -> Floats:
        """The time of each value."""
        return self.start + self.step * np.arange(len(self.values))


def duration(length: float, unit: str) -> str:
    """A length of time in words, to three digits or to a whole number."""
    rounded = float(f"{length:.3g}") if length < 100 else round(length)
    if rounded == 1:
        return f"1 {unit}"
    return f"{format_number(rounded)} {unit}s"


def _is_irregular(available: AvailableData) -> bool:
    series = available.dataset
    if not isinstance(series, Series):
        return False
    if not np.isfinite(series.values).all():
        return True
    if series.times is None or len(series.times) < 2:
        return False
    steps = np.diff(series.times)
    is_even = np.ptp(steps) < _ROUNDING * np.abs(steps).min()
    return not is_even


def gaps_option(**settings: Any) -> Choice:
    """The choice of what to do about gaps, which is offered only where there are some."""
    choices = {
        "stop": "Stop and say where",
        "longest": "Use the longest stretch",
        "fill": "Fill with straight lines",
        "ignore": "Take the rows as even steps",
    }
    text = "What to do about missing values and uneven times."
    return Choice("Gaps", choices, help=text, shared="gaps", applies=_is_irregular, **settings)


def _clock(series: Series) -> tuple[Floats, str]:
    """Rows stand in for missing times, and years with fractions become the quarters or months that they are."""
    if series.times is None:
        return np.arange(1.0, len(series.values) + 1), series.time_unit
    if series.time_unit == "year":
        for unit, per_year in PER_YEAR.items():
            times = series.times * per_year
            whole = np.rint(times)
            if np.allclose(whole, times, rtol=0, atol=1e-6):
                return whole, unit
    return series.times, series.time_unit


def evenly_spaced(series: Series, column: str, gaps: str) -> Spaced:
    """One column in order of time, with its gaps treated as `gaps_option` says.

    Empty cells before the first value and after the last are no gap.
    """
    name = "the series" if len(series.columns) == 1 else f"the column “{column}”"
    row_times, unit = _clock(series)
    order = np.argsort(row_times, kind="stable")
    row_times = row_times[order]
    cells = series.values[order, series.columns.index(column)]
    present = np.isfinite(cells)
    times = row_times[present]
    values = cells[present]
    if len(values) < 3:
        raise Refusal(f"A series needs at least 3 values, and {name} has {len(values)}.")
    if gaps == "ignore":
        note = Note("Times and gaps are ignored: each value is taken to be one step after the last.", warning=True)
        return Spaced(name, values, notes=(note,))

    def when(time: float) -> str:
        return f"row {time:.0f}" if series.times is None else render_time(time, unit)

    usual_step = _step(times, np.diff(row_times), unit, name)
    places = np.append(0, np.cumsum(np.rint(np.diff(times) / usual_step)))
    step = float((times[-1] - times[0]) / places[-1])
    spaced = Spaced(name, values, float(times[0]), step, unit)
    missing = int(places[-1]) + 1 - len(values)
    if not missing:
        return spaced
    if gaps == "fill":
        return _filled(spaced, places, missing)
    breaks = np.flatnonzero(np.diff(places) > 1)
    if gaps == "longest":
        return _longest_stretch(spaced, times, breaks, when)
    sentences = [f"{spaced.subject} has a gap: there is no value for {when(times[breaks[0]] + step)}."]
    if missing > 1:
        sentences.append(f"In all, {missing:,} values are missing.")
    sentences.append("Supply what is missing, or choose under Gaps (--gaps) what to do about it.")
    raise Refusal(" ".join(sentences))


def _filled(spaced: Spaced, places: Floats, missing: int) -> Spaced:
    """Straight lines across the gaps between values that lie at these numbers of steps from the start."""
    if missing > len(spaced.values):
        message = f"More of {spaced.name} is missing than present: {missing:,} values are too many to fill."
        raise Refusal(message, "gaps")
    text = f"Missing values filled with straight lines, which makes the series smoother: {missing:,}."
    values = np.interp(np.arange(places[-1] + 1), places, spaced.values)
    return replace(spaced, values=values, notes=(Note(text, warning=True),))


def _longest_stretch(spaced: Spaced, times: Floats, breaks: Ints, when: Callable[[float], str]) -> Spaced:
    """The longest run of values, given the index of the last value before each gap."""
    edges = np.concatenate([[0], breaks + 1, [len(times)]])
    longest = np.diff(edges).argmax()
    first = edges[longest]
    end = edges[longest + 1]
    if end - first < 3:
        raise Refusal(f"There is no stretch of 3 values without a gap in {spaced.name}.", "gaps")
    text = f"Only the longest stretch with no gap is used: {when(times[first])} to {when(times[end - 1])}."
    return replace(
        spaced, values=spaced.values[first:end], start=float(times[first]), notes=(Note(text, warning=True),)
    )


def _step(times: Floats, row_steps: Floats, unit: str, name: str) -> float:
    """The usual step from row to row, of which every step between `times` must be a multiple."""
    steps = np.diff(times)
    if not steps.all():
        raise Refusal(
            f"There is more than one value for the time {render_time(times[steps.argmin()], unit)} in {name}. "
            "Keep one value for each time, or choose under Gaps to take the rows as even steps (--gaps ignore)."
        )
    usual = float(np.quantile(row_steps[row_steps > 0], 0.5, method="lower"))
    multiples = np.maximum(1, np.rint(steps / usual))
    if np.abs(steps / usual - multiples).max() < 0.25:
        usual = float(steps.sum() / multiples.sum())
    is_uneven = np.abs(steps / usual - multiples) > _ROUNDING
    if is_uneven.any():
        place = int(is_uneven.argmax())
        raise Refusal(
            f"The times of {name} are unevenly spaced: from {render_time(times[place], unit)} to "
            f"{render_time(times[place + 1], unit)} is {duration(steps[place], unit)}, and the usual step is "
            f"{duration(usual, unit)}. Correct the times, or choose under Gaps to take the rows as even steps "
            "(--gaps ignore)."
        )
    return usual
