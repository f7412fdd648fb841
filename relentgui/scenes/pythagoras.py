"""The picture of a divergence beside the two parts that may add up to it: equations (23) and (24)."""

import math

import numpy as np

from relentgui.model.numbers import nats
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Plot, Scale


def figures(middle: str, whole: float, first: float, second: float) -> list[Value]:
    """`middle` names the projection."""
    return [
        Value(f"K(f‖{middle})", nats(first)),
        Value(f"K({middle}‖g)", nats(second)),
        Value("Their sum", nats(first + second)),
        Value("K(f‖g)", nats(whole)),
    ]


def plot(middle: str, whole: float, first: float, second: float) -> Plot | None:
    if not math.isfinite(whole + first + second):
        return None
    left, right = np.zeros(1), np.ones(1)
    marks = (
        Bars(left, np.array([first + second]), 0.7, second, ink=Ink.DATA, label=f"K(f‖{middle})"),
        Bars(left, np.array([second]), 0.7, ink=Ink.FIT, label=f"K({middle}‖g)"),
        Bars(right, np.array([whole]), 0.7, ink=Ink.MUTED),
    )
    height = Scale("K", limits=(0, max(1.1 * whole, 1.1 * (first + second), 1e-6)), information=True)
    return Plot("The Pythagorean sum", Scale(categories=("The two parts", "K(f‖g)")), height, marks)
