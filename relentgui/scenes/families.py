"""The families of table 1: whether additive and multiplicative mixtures of two members stay inside."""

import functools
import itertools
from dataclasses import dataclass

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.information import chernoff
from relentgui.maths.information.divergence import relative_entropy_terms
from relentgui.maths.information.family_table import COARSE_SHARE, FAMILIES, Family
from relentgui.model.numbers import nats
from relentgui.model.options import AvailableData, Choice, OptionSet, RealOption, Vectors
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Dash, Line, Plot, Rule, Scale, Symbol
from relentgui.scenes.cells import exact_entries
from relentgui.scenes.options import angle_options
from relentgui.scenes.scene import Picture, Readout, Scene
from relentgui.scenes.state import SceneState, entries, simplex_view
from relentgui.scenes.views import Changes, View
from relentgui.scenes.views.bars import BarChart
from relentgui.scenes.views.tetrahedron import Tetrahedron

_TITLES = {
    "independent": ("Independent", "each cell is the product of its margins"),
    "deficient": ("Deficient", "the first category never occurs"),
    "deterministic": ("Deterministic", "the first category is certain"),
    "coarse": ("Coarse-grained", f"the first category has a share of {COARSE_SHARE}"),
    "fixed-mixture": ("Fixed mixture", "each row is a given law, with a free weight"),
    "adjustable-mixture": ("Adjustable mixture", "each row is any binomial law"),
    "homogeneous": ("Marginally homogeneous", "rows and columns have the same totals"),
    "symmetric": ("Symmetric", "the table equals its transpose"),
    "quasi-symmetric": ("Quasi-symmetric", "push × pull × a symmetric term"),
}
_WEIGHTS = np.linspace(0, 1, 21)
_INSIDE = 1e-9
"""A mixture with a smaller K from its fit is inside the family."""


@dataclass(frozen=True)
class _Mixing:
    """A way to mix two distributions: its name among the named values, and its look."""

    key: str
    title: str
    ink: Ink
    dash: Dash
    symbol: Symbol


_ADDITIVE = _Mixing("additive", "Additive", Ink.RIVAL, "dashed", "square")
_MULTIPLICATIVE = _Mixing("multiplicative", "Multiplicative", Ink.FIT, "solid", "triangle")


@dataclass(eq=False)
class _Members(Vectors):
    """Two members, for the families whose tables have this shape."""

    shape: tuple[int, ...] = ()

    def categories(self, available: AvailableData) -> tuple[str, ...]:
        axes = ("ABC"[: self.shape[0]], "abc"[: self.shape[-1]])[: len(self.shape)]
        return tuple(map("".join, itertools.product(*axes)))


def _with_shape(shape: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(name for name, family in FAMILIES.items() if family.shape == shape)


def _members(shape: tuple[int, ...], *defaults: str) -> _Members:
    text = "Two distributions. Each is replaced by its fit within the family."
    when = {"family": _with_shape(shape)}
    return _Members("Members", lambda size: defaults, shape, help=text, distribution=True, fixed=True, when=when)


class Options(OptionSet, prefix="scene-families"):
    """The family, two of its members, and the weight of their mixture."""

    family = Choice("Family", {name: title for name, (title, _) in _TITLES.items()}, help="A family of table 1.")
    weight = RealOption[float](
        "Weight of f", 0.5, 0, 1, slider=(0, 1), help="λ of the additive mixture, and μ of the other."
    )
    view = Choice(
        "View",
        {"simplex": "Simplex", "bars": "Bars"},
        help="How the distributions are drawn.",
        when={"family": _with_shape((3,)) + _with_shape((2, 2))},
    )
    turn, tilt = angle_options(family=_with_shape((2, 2)), view=("simplex",))
    members_3 = _members((3,), "20,74,6", "20,6,74")
    members_4 = _members((2, 2), "72,13,13,2", "2,13,13,72")
    members_6 = _members((2, 3), "40,18,2,2,12,26", "3,14,23,28,11,1")
    members_9 = _members((3, 3), "4,2,4,2,24,8,4,16,8", "2,16,4,2,4,2,24,2,16")


def draw(state: SceneState) -> Picture:
    """Two members of a family, and both paths of mixtures between them."""
    options = state.options
    assert isinstance(options, Options)
    family = FAMILIES[options.family]
    option = f"members_{np.prod(family.shape)}"
    labels = getattr(Options, option).categories(AvailableData())
    given = getattr(options, option)
    if len(given) != 2:
        raise Refusal(f"Members: A mixture takes two members, and this gives {len(given)}.", option)
    first = family.fit(given[0])
    second = family.fit(given[1])
    view = BarChart(labels) if options.view == "bars" else simplex_view(labels, options.turn, options.tilt)
    _outline(view, options.family)

    def move(index: int, shares: Floats) -> Changes:
        members = [exact_entries(labels, member) for member in given]
        members[index] = entries(labels, family.fit(shares))
        return state.change(option, members)

    weights = np.append(_WEIGHTS, options.weight)
    paths = {_ADDITIVE: second + weights[:, None] * (first - second)}
    notes = []
    if chernoff.overlap(first, second):
        paths[_MULTIPLICATIVE] = chernoff.multiplicative_mixture(first, second, weights)
    else:
        notes.append("The members share no category, so they have no multiplicative mixture.")
    view.handle("f", first, "member f", Ink.DATA, functools.partial(move, 0), "circle")
    readout = Readout(
        values={"first": first, "second": second, "convex": family.convex, "exponential": family.exponential}
    )
    curves = [_draw_mixtures(view, readout, family, mixing, path) for mixing, path in paths.items()]
    view.handle("g", second, "member g", Ink.MODEL, functools.partial(move, 1))
    title, meaning = _TITLES[options.family]
    return Picture(
        _line(family),
        view,
        f"{title}: {meaning}",
        readout.figures,
        readout.values,
        aside=_distance_plot(curves, options.weight),
        notes=notes,
        frames=[round(weight, 2) for weight in _WEIGHTS.tolist()],
        frame=options.weight,
    )


def _draw_mixtures(view: View, readout: Readout, family: Family, mixing: _Mixing, path: Floats) -> Line:
    """Draw the mixtures at `_WEIGHTS`, and last at the chosen weight. Give the curve of their K from the family."""
    points = np.maximum(path, 0)
    distances = relative_entropy_terms(points, np.array([family.fit(point) for point in points])).sum(axis=1)
    distances[distances < _INSIDE] = 0
    k = float(distances[-1])
    name = mixing.title.lower()
    view.path(path[:-1], mixing.ink, f"{mixing.title} mixtures", mixing.dash)
    view.dot(path[-1], name, mixing.ink, mixing.symbol)
    readout.figures.append(Value(mixing.title, "outside" if k else "inside"))
    readout.figures.append(
        Value(f"K, {name}", nats(k), "From the mixture to its fit within the family.", term="relative_entropy")
    )
    readout.values |= {mixing.key: path[-1], f"k_{mixing.key}": k}
    return Line(_WEIGHTS, distances[:-1], mixing.dash, ink=mixing.ink, label=mixing.title)


def _line(family: Family) -> str:
    if family.convex and family.exponential:
        return "This family is both convex and exponential: either kind of mixture stays inside it."
    if family.convex:
        return "This family is convex: additive mixtures stay inside it, and multiplicative ones can leave."
    return "This family is exponential: multiplicative mixtures stay inside it, and additive ones can leave."


def _distance_plot(curves: list[Line], weight: float) -> Plot:
    highest = max(float(curve.y.max()) for curve in curves)
    top = max(0.01, 1.1 * highest)
    k_axis = Scale("K", limits=(-0.04 * top, top), information=True)
    chosen = Rule(weight, dash="dotted", ink=Ink.MUTED)
    return Plot("How far outside", Scale("Weight of f", limits=(0, 1)), k_axis, (*curves, chosen))


def _outline(view: View, name: str) -> None:
    fit = FAMILIES[name].fit
    if name == "independent" and isinstance(view, Tetrahedron):
        view.independence(Ink.EXTRA, "The family")
    elif name == "symmetric":
        view.plane(np.array([0.0, 1, -1, 0]), Ink.EXTRA, "The family")
    elif name in ("deficient", "coarse", "fixed-mixture"):
        view.path(np.array([fit(corner) for corner in np.eye(view.size)[1:3]]), Ink.EXTRA, "The family", width=7)


SCENE = Scene(
    title="Families",
    summary="Mix two members of a family, additively or multiplicatively, and see whether the result stays inside.",
    options=Options,
    draw=draw,
    played="weight",
    of_table=False,
)
