"""Effects and their intervals, as a table, a figure and named values."""

from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.tables.sample import Effect
from relentgui.model.numbers import Number, Unit
from relentgui.model.report.blocks import Column, Grid


def interval_columns(
    lower: Floats, upper: Floats, level: float, unit: Unit = Unit.PLAIN, help: str = ""
) -> list[Column]:
    """The two ends of some intervals."""
    coverage = f"{100 * (1 - level):g}%"
    return [
        Column(f"{coverage} from", lower, unit, help, term="confidence_interval"),
        Column(f"{coverage} to", upper, unit, help, term="confidence_interval"),
    ]


def effect_columns(heading: str, effects: Sequence[Effect | None], level: float, *, term: str) -> list[Column]:
    """The estimates, and their intervals if any has one. None leaves a row empty."""
    values = np.array([np.nan if effect is None else effect.value for effect in effects])
    ends = np.array([effect.interval if effect and effect.interval else (np.nan, np.nan) for effect in effects])
    estimates = Column(heading, values, term=term)
    if np.isnan(ends).all():
        return [estimates]
    return [estimates, *interval_columns(ends[:, 0], ends[:, 1], level)]


def effects_grid(rows: Sequence[tuple[str, Effect, str]], level: float) -> Grid:
    """The table of effects, each given with its name and with what it means in the data's words."""
    names, effects, meanings = zip(*rows, strict=True)
    estimates = effect_columns("Estimate", effects, level, term="effect_size")
    return Grid("Effects", (Column("Effect", names, term="effect_size"), *estimates, Column("Meaning", meanings)))


def with_interval(effect: Effect) -> tuple[str | Number, ...]:
    """The estimate, then any interval in brackets."""
    if effect.interval is None:
        return (Number(effect.value),)
    return (Number(effect.value), " (", Number(effect.interval[0]), " to ", Number(effect.interval[1]), ")")


def values(name: str, effect: Effect | None) -> dict[str, object]:
    """NAME, with NAME_lower and NAME_upper if it has an interval."""
    if effect is None:
        return {}
    if effect.interval is None:
        return {name: effect.value}
    return {name: effect.value, f"{name}_lower": effect.interval[0], f"{name}_upper": effect.interval[1]}
