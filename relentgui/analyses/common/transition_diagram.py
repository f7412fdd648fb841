"""A Markov chain as states on a circle, with an arrow for each transition."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Numbers
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Dash, Label, Line, Mark, Plot, Scale

MOST_STATES = 12
"""The most states that make a diagram that can be read."""

_MOST_LABELLED_ARROWS = 25
_LONGEST_LINE = 12
_HALF_LABEL = 0.14 + 0.055j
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

    Without `kinds`, every transition that can happen is drawn. An arrow bears its probability if there is room.
    """
    kinds = kinds or [Arrows(matrix > 0)]
    centres = _centres(len(states))
    radius = min(0.24, 1.3 / len(states))
    inks = {(source, target): kind.ink for kind in kinds for source, target in np.argwhere(kind.chosen).tolist()}
    paths = {(source, target): _path(centres[source], centres[target], radius) for source, target in inks}
    marks: list[Mark] = []
    for kind in kinds:
        for source, target in np.argwhere(kind.chosen).tolist():
            marks += _arrow(paths[source, target], float(matrix[source, target]), kind)
    rims = (centres[:, None] + radius * _CIRCLE).ravel()
    taken: list[complex] = []
    for pair in sorted(paths, key=lambda pair: -matrix[pair])[:_MOST_LABELLED_ARROWS]:
        others = np.concatenate([rims, *(path for other, path in paths.items() if other != pair)])
        place = _label_place(paths[pair], others, np.array(taken), is_loop=pair[0] == pair[1])
        if place is not None:
            taken.append(place)
            marks.append(Label(place.real, place.imag, _probability_text(float(matrix[pair])), ink=inks[pair]))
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


def _path(start: complex, end: complex, radius: float) -> Numbers:
    """The points of an arrow between the rims of two states. It bends to its left, away from the arrow back."""
    if start == end:
        path = start + _outward(start) * radius * (1.5 - 0.8 * _CIRCLE)
    else:
        left = 1j * (end - start) / abs(end - start)
        path = start + (end - start) * _ALONG + left * 0.62 * radius * np.sin(np.pi * _ALONG)
    outside: Numbers = path[np.minimum(np.abs(path - start), np.abs(path - end)) > 1.05 * radius]
    return outside


def _label_place(path: Numbers, other_paths: Numbers, other_labels: Numbers, *, is_loop: bool) -> complex | None:
    """The place beside an arrow that is nearest its middle and clear of all else, or None if there is none."""
    headings = np.gradient(path)
    sideways = (-1j if is_loop else 1j) * headings / np.abs(headings)
    places = path + 1.25 * _HALF_LABEL.real * sideways.real + 1.5j * _HALF_LABEL.imag * sideways.imag
    for index in np.argsort(np.abs(np.arange(len(path)) - len(path) / 2))[: 2 * len(path) // 3]:
        place = complex(places[index])
        if not _covers(place, other_paths, 1) and not _covers(place, other_labels, 2.2):
            return place
    return None


def _covers(place: complex, points: Numbers, scale: float) -> bool:
    offsets = (points - place) / scale
    return bool(((np.abs(offsets.real) < _HALF_LABEL.real) & (np.abs(offsets.imag) < _HALF_LABEL.imag)).any())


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
    """A disc with no outline, since a long name runs over its rim."""
    rim = centre + radius * _CIRCLE
    lines = textwrap.wrap(name, _LONGEST_LINE, max_lines=2, placeholder="…") or [name]
    anchors = (0.5,) if len(lines) == 1 else (0.0, 1.0)
    marks: list[Mark] = [Area(rim.real, rim.imag, ink=Ink.DATA, opacity=0.22)]
    for line, anchor in zip(lines, anchors, strict=True):
        marks.append(Label(centre.real, centre.imag, line, (0.5, anchor), bold=True, ink=Ink.TEXT))
    return marks


def _probability_text(probability: float) -> str:
    if 0 < probability < 0.005:
        return "< 0.01"
    return "> 0.99" if 0.995 <= probability < 1 else f"{probability:.2f}"
