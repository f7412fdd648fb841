"""One column as an evenly spaced series, oldest value first, or the reason why it is not one."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.model.data.datasets import Series
from relentgui.model.data.times import PER_YEAR, render_time
from relentgui.model.numbers import format_number
from relentgui.model.options import AvailableData, Choice
from relentgui.model.report.blocks import Note

_ROUNDING = 0.1
"""The share of a step by which a time may be off, as when thirds are written 0.33 and 0.67."""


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
        return self.start + self.step * np.arange(len(self.values))


def duration(length: float, unit: str) -> str:
    text = format_number(float(f"{length:.3g}") if length < 100 else round(length))
    return f"{text} {unit}{'s' * (text != '1')}"


def _is_irregular(available: AvailableData) -> bool:
    series = available.dataset
    if not isinstance(series, Series):
        return False
    steps = np.ones(1) if series.times is None or len(series.times) < 2 else np.diff(series.times)
    return not (np.ptp(steps) < _ROUNDING * np.abs(steps).min() and np.isfinite(series.values).all())


def gaps_option(**settings: Any) -> Choice:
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
    for unit, per_year in PER_YEAR.items() if series.time_unit == "year" else ():
        if np.allclose(whole := np.rint(series.times * per_year), series.times * per_year, rtol=0, atol=1e-6):
            return whole, unit
    return series.times, series.time_unit


def evenly_spaced(series: Series, column: str, gaps: str) -> Spaced:
    """Empty cells before the first value and after the last are no gap."""
    name = "the series" if len(series.columns) == 1 else f"the column “{column}”"
    values = series.values[:, series.columns.index(column)]
    times, unit = _clock(series)
    order = np.argsort(times, kind="stable")
    times, values = times[order], values[order]
    present = np.isfinite(values)
    if present.sum() < 3:
        raise Refusal(f"A series needs at least 3 values, and {name} has {present.sum()}.")
    if gaps == "ignore":
        note = Note("Times and gaps are ignored: each value is taken to be one step after the last.", True)
        return Spaced(name, values[present], notes=(note,))

    def when(time: float) -> str:
        return f"row {time:.0f}" if series.times is None else render_time(time, unit)

    step = _step(times[present], np.diff(times), unit, name)
    times, values = times[present], values[present]
    places = np.append(0, np.cumsum(np.rint(np.diff(times) / step)))
    spaced = Spaced(name, values, float(times[0]), float((times[-1] - times[0]) / places[-1]), unit)
    breaks, missing = np.flatnonzero(np.diff(places) > 1), int(places[-1]) + 1 - len(values)
    if not missing:
        return spaced
    if gaps == "longest":
        edges = np.concatenate([[0], breaks + 1, [len(values)]])
        first, end = map(int, edges[np.diff(edges).argmax() :][:2])
        if end - first < 3:
            raise Refusal(f"There is no stretch of 3 values without a gap in {name}.", "gaps")
        note = Note(
            f"Only the longest stretch with no gap is used: {when(times[first])} to {when(times[end - 1])}.", True
        )
        return replace(spaced, values=values[first:end], start=float(times[first]), notes=(note,))
    if gaps == "fill":
        if missing > len(values):
            raise Refusal(f"More of {name} is missing than present: {missing:,} values are too many to fill.", "gaps")
        note = Note(f"Missing values filled with straight lines, which makes the series smoother: {missing:,}.", True)
        return replace(spaced, values=np.interp(np.arange(places[-1] + 1), places, values), notes=(note,))
    others = f" In all, {missing:,} values are missing." if missing > 1 else ""
    raise Refusal(
        f"{spaced.subject} has a gap: there is no value for {when(times[breaks[0]] + spaced.step)}.{others} "
        "Supply what is missing, or choose under Gaps (--gaps) what to do about it."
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
    usual = float(steps.sum() / multiples.sum()) if np.abs(steps / usual - multiples).max() < 0.25 else usual
    if (off := np.abs(steps / usual - multiples) > _ROUNDING).any():
        place = int(off.argmax())
        raise Refusal(
            f"The times of {name} are unevenly spaced: from {render_time(times[place], unit)} to "
            f"{render_time(times[place + 1], unit)} is {duration(steps[place], unit)}, and the usual step is "
            f"{duration(usual, unit)}. Correct the times, or choose under Gaps to take the rows as even steps "
            "(--gaps ignore)."
        )
    return usual
