"""A Markov chain as states on a circle, with an arrow for each transition."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Numbers
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Dash, Label, Line, Mark, Plot, Scale

MOST_STATES = 12
"""The most states that make a diagram that can be read."""

_MOST_LABELLED_ARROWS = 16
_LONGEST_NAME_INSIDE = 4
_LONGEST_NAME = 24
_WIDENING = 1.7
_ALONG = np.linspace(0, 1, 41)
_CIRCLE = np.exp(2j * np.pi * _ALONG)


@dataclass(frozen=True, eq=False)
class Arrows:
    """The transitions (from, to) that are drawn alike, with their entry in the legend."""

    chosen: Bools
    ink: Ink = Ink.DATA
    label: str = ""
    dash: Dash = "solid"


def transition_diagram(title: str, states: Sequence[str], matrix: Floats, kinds: Sequence[Arrows] = ()) -> Plot:
    """The diagram of a matrix (from, to) of probabilities. An arrow is thicker the likelier it is.

    Without `kinds`, every transition that can happen is drawn. Of many arrows, the likeliest bear their probability.
    """
    kinds = kinds or [Arrows(matrix > 0)]
    centres = _centres(len(states))
    radius = min(0.24, 1.3 / len(states))
    drawn = np.argwhere(np.logical_or.reduce([kind.chosen for kind in kinds])).tolist()
    labelled = sorted(drawn, key=lambda pair: -matrix[pair[0], pair[1]])[:_MOST_LABELLED_ARROWS]
    marks: list[Mark] = []
    for kind in kinds:
        for source, target in np.argwhere(kind.chosen).tolist():
            path, beside = _path(centres[source], centres[target], radius)
            probability = float(matrix[source, target])
            marks += _arrow(path, probability, kind)
            if [source, target] in labelled:
                marks.append(Label(beside.real, beside.imag, _probability_text(probability), ink=kind.ink))
    for centre, name in zip(centres, states, strict=True):
        marks += _state(centre, radius, name)
    height = float(np.abs(centres.imag).max()) + 2.9 * radius
    x = Scale(hidden=True, limits=(-_WIDENING - 0.9, _WIDENING + 0.9))
    return Plot(
        title, x, Scale(hidden=True, limits=(-height, height)), tuple(marks), isometric=True, wide=True, tall=True
    )


def _centres(count: int) -> Numbers:
    """Points as complex numbers, clockwise from the upper left, on an ellipse as wide as a screen."""
    first = np.pi if count == 2 else np.pi / 2 + np.pi / count
    angles = first - 2 * np.pi * np.arange(count) / count
    heights = np.sin(angles)
    centres: Numbers = _WIDENING * np.cos(angles) + 1j * (heights - (heights.max() + heights.min()) / 2)
    return centres


def _outward(centre: complex) -> complex:
    return centre / abs(centre) if centre else 1j


def _path(start: complex, end: complex, radius: float) -> tuple[Numbers, complex]:
    """The points of an arrow between the rims of two states, and the place for its label."""
    if start == end:
        outward = _outward(start)
        path = start + outward * radius * (1.5 - 0.8 * _CIRCLE)
        beside = start + outward * (2.3 * radius + 0.08) + 0.14 * outward.real
    else:
        left = 1j * (end - start) / abs(end - start)
        path = start + (end - start) * _ALONG + left * 0.15 * np.sin(np.pi * _ALONG)
        beside = path[15] + 0.1 * left + 0.07 * left.real
    is_outside = np.minimum(np.abs(path - start), np.abs(path - end)) > 1.05 * radius
    return path[is_outside], complex(beside)


def _arrow(path: Numbers, probability: float, kind: Arrows) -> list[Mark]:
    tip = path[-1]
    length = 0.09 + 0.07 * probability
    neck = int(np.flatnonzero(np.abs(path - tip) >= 0.8 * length).max(initial=0))
    heading = (tip - path[neck]) / abs(tip - path[neck])
    head = tip - length * heading * np.array([0, 1 + 0.42j, 1 - 0.42j])
    shaft = path[: neck + 1]
    return [
        Line(shaft.real, shaft.imag, kind.dash, 1.2 + 4.5 * probability, ink=kind.ink, label=kind.label),
        Area(head.real, head.imag, ink=kind.ink),
    ]


def _state(centre: complex, radius: float, name: str) -> list[Mark]:
    rim = centre + radius * _CIRCLE
    if len(name) > _LONGEST_NAME:
        name = f"{name[: _LONGEST_NAME - 1]}…"
    marks: list[Mark] = [Area(rim.real, rim.imag, ink=Ink.DATA, opacity=0.16)]
    if len(name) <= _LONGEST_NAME_INSIDE:
        marks.append(Line(rim.real, rim.imag, width=1.2, ink=Ink.MUTED))
    return [*marks, Label(centre.real, centre.imag, name, bold=True, ink=Ink.TEXT)]


def _probability_text(probability: float) -> str:
    if 0 < probability < 0.005:
        return "< 0.01"
    return "> 0.99" if 0.995 <= probability < 1 else f"{probability:.2f}"
