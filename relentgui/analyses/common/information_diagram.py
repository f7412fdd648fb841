"""The information diagram of two or three variables, and the table of its amounts. Neither needs a sample size."""

import itertools
from collections.abc import Sequence

import numpy as np

from relentgui.maths.information.joint import JointEntropies
from relentgui.model.numbers import Unit, nats, render, without_noise
from relentgui.model.report.blocks import Column, Grid
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Label, Line, Mark, Plot, Scale
from relentgui.model.units import UnitText

_LETTERS = "XYZ"
_INKS = (Ink.DATA, Ink.RIVAL, Ink.FIT)
_CENTRES = {2: ((-0.5, 0.0), (0.5, 0.0)), 3: ((-0.55, 0.4), (0.55, 0.4), (0.0, -0.55))}
_REGIONS: dict[int, dict[tuple[int, ...], tuple[float, float]]] = {
    2: {(0,): (-1.0, 0.0), (1,): (1.0, 0.0), (0, 1): (0.0, 0.0)},
    3: {
        (0,): (-1.0, 0.65),
        (1,): (1.0, 0.65),
        (2,): (0.0, -1.05),
        (0, 1): (0.0, 0.75),
        (0, 2): (-0.6, -0.3),
        (1, 2): (0.6, -0.3),
        (0, 1, 2): (0.0, 0.08),
    },
}
"""Where each region is labelled, by the number of variables and by the variables that it lies in."""


def information_diagram(names: Sequence[str], entropies: JointEntropies, *, digits: int = 3) -> Plot:
    """A ring for the entropy of each variable, with the amount in each region. Areas are not to scale."""
    angles = np.linspace(0, 2 * np.pi, 121)
    marks: list[Mark] = []
    for axis, (across, up) in enumerate(_CENTRES[len(names)]):
        x = across + np.cos(angles)
        y = up + np.sin(angles)
        marks.append(Area(x, y, ink=_INKS[axis], opacity=0.14))
        legend = (f"{_LETTERS[axis]}: {names[axis]}, H = ", nats(entropies.entropy(axis)))
        marks.append(Line(x, y, ink=_INKS[axis], label=UnitText(render(legend, "nats"), render(legend, "bits"))))
    for region, (across, up) in _REGIONS[len(names)].items():
        amount = without_noise(entropies.shared_only_by(*region))
        symbol = _symbol(region, _LETTERS[: len(names)])
        marks.append(Label(across, up, symbol, anchor=(0.5, 0.0), ink=Ink.TEXT))
        text = f"{amount:.{digits}g}"
        marks.append(Label(across, up, text, anchor=(0.5, 1.0), ink=Ink.TEXT, bold=True, nats=amount, digits=digits))
    title = "Information diagram (not to scale)"
    return Plot(title, Scale(hidden=True), Scale(hidden=True), tuple(marks), wide=True, tall=len(names) > 2)


def _symbol(region: tuple[int, ...], names: Sequence[str]) -> str:
    """`H(X | Y)` or `I(X; Y | Z)`."""
    inside = "; ".join(names[axis] for axis in region)
    given = ", ".join(name for axis, name in enumerate(names) if axis not in region)
    function = "H" if len(region) == 1 else "I"
    return f"{function}({inside} | {given})" if given else f"{function}({inside})"


def information_grid(names: Sequence[str], entropies: JointEntropies) -> Grid:
    """The entropies, each region of the diagram, and what every pair shares."""
    axes = range(len(names))
    rows = [(f"H({names[axis]})", entropies.entropy(axis), "Its uncertainty") for axis in axes]
    rows.append((f"H({', '.join(names)})", entropies.entropy(*axes), "Their joint uncertainty"))
    meanings = {
        1: "What is left of it once the rest is known",
        2: "What they share" if len(names) == 2 else "What they share once the third is known",
        3: "How much less two share once the third is known",
    }
    for region in _REGIONS[len(names)]:
        rows.append((_symbol(region, names), entropies.shared_only_by(*region), meanings[len(region)]))
    if len(names) > 2:
        for first, second in itertools.combinations(axes, 2):
            shared = max(0.0, entropies.entropy(first) - entropies.conditional(first, second))
            rows.append((f"I({names[first]}; {names[second]})", shared, "What they share"))
    symbols, amounts, explanations = zip(*rows, strict=True)
    columns = (
        Column("Quantity", symbols, term="conditional_entropy"),
        Column("Amount", np.array(amounts), Unit.NATS, term="mutual_information"),
        Column("Meaning", explanations),
    )
    return Grid("Entropies and information", columns)
