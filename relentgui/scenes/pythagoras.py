"""The picture of a divergence beside the two parts that may add up to it: equations (23) and (24)."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.model.numbers import nats
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Plot, Scale


@dataclass(frozen=True)
class Sides:
    """K(f‖g), and its parts from f to a projection and from that to g. `middle` names the projection."""

    middle: str
    whole: float
    first: float
    second: float


def figures(sides: Sides) -> list[Value]:
    """The two parts, their sum and the whole."""
    return [
        Value(f"K(f‖{sides.middle})", nats(sides.first)),
        Value(f"K({sides.middle}‖g)", nats(sides.second)),
        Value("Their sum", nats(sides.first + sides.second)),
        Value("K(f‖g)", nats(sides.whole), term="relative_entropy"),
    ]


def plot(sides: Sides) -> Plot | None:
    """The two parts stacked beside the whole, or None if any is infinite."""
    total = sides.first + sides.second
    if not math.isfinite(sides.whole + total):
        return None
    left = np.zeros(1)
    right = np.ones(1)
    marks = (
        Bars(left, np.array([total]), 0.7, sides.second, ink=Ink.DATA, label=f"K(f‖{sides.middle})"),
        Bars(left, np.array([sides.second]), 0.7, ink=Ink.FIT, label=f"K({sides.middle}‖g)"),
        Bars(right, np.array([sides.whole]), 0.7, ink=Ink.MUTED),
    )
    height = Scale("K", limits=(0, max(1.1 * sides.whole, 1.1 * total, 1e-6)), information=True)
    return Plot("The Pythagorean sum", Scale(categories=("The two parts", "K(f‖g)")), height, marks)
