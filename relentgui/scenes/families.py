"""The families of table 1: whether additive and multiplicative mixtures of two members stay inside."""

import functools
import itertools
from dataclasses import dataclass

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.information import chernoff
from relentgui.maths.information.divergence import relative_entropy
from relentgui.maths.information.family_table import COARSE_SHARE, FAMILIES
from relentgui.model.numbers import nats, typed
from relentgui.model.options import AvailableData, Choice, OptionSet, RealOption, Vectors
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Mark, Plot, Rule, Scale
from relentgui.scenes.scene import Picture, Scene
from relentgui.scenes.state import SceneState, angle_options, entries, simplex_view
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


def draw(stage: SceneState) -> Picture:
    assert isinstance(stage.options, Options)
    options, family = stage.options, FAMILIES[stage.options.family]
    name = f"members_{np.prod(family.shape)}"
    labels, typed_in = getattr(Options, name).categories(AvailableData()), getattr(options, name)
    if len(typed_in) != 2:
        raise Refusal(f"Members: A mixture takes two members, and this gives {len(typed_in)}.", name)
    f, g = map(family.fit, typed_in)
    view = BarChart(labels) if options.view == "bars" else simplex_view(labels, options.turn, options.tilt)
    _outline(view, options.family)

    def move(index: int, shares: Floats) -> Changes:
        members = [dict(zip(labels, map(typed, row.tolist()), strict=True)) for row in typed_in]
        members[index] = entries(labels, family.fit(shares))
        return stage.change(name, members)

    weights = np.append(_WEIGHTS, options.weight)
    paths = {"Additive": g + weights[:, None] * (f - g)}
    if chernoff.overlap(f, g):
        paths["Multiplicative"] = chernoff.multiplicative_mixture(f, g, weights)
    view.handle("f", f, "member f", Ink.DATA, functools.partial(move, 0), "circle")
    figures, curves = [], list[Mark]()
    values: dict[str, object] = {"first": f, "second": g, "convex": family.convex, "exponential": family.exponential}
    for (kind, path), ink in zip(paths.items(), (Ink.RIVAL, Ink.FIT), strict=False):
        gaps = np.array([relative_entropy(point, family.fit(point)) for point in np.maximum(path, 0)])
        gaps[gaps < _INSIDE] = 0
        additive = kind == "Additive"
        view.path(path[:-1], ink, f"{kind} mixtures", "dashed" if additive else "solid")
        view.dot(path[-1], kind.lower(), ink, "square" if additive else "triangle")
        curves.append(Line(_WEIGHTS, gaps[:-1], "dashed" if additive else "solid", ink=ink, label=kind))
        figures.append(Value(kind, "outside" if gaps[-1] else "inside"))
        figures.append(Value(f"K, {kind.lower()}", nats(gaps[-1]), "From the mixture to its fit within the family."))
        values |= {kind.lower(): path[-1], f"k_{kind.lower()}": float(gaps[-1])}
    view.handle("g", g, "member g", Ink.MODEL, functools.partial(move, 1))
    title, meaning = _TITLES[options.family]
    line = {
        (True, True): "This family is both convex and exponential: either kind of mixture stays inside it.",
        (True, False): "This family is convex: additive mixtures stay inside it, and multiplicative ones can leave.",
        (
            False,
            True,
        ): "This family is exponential: multiplicative mixtures stay inside it, and additive ones can leave.",
    }[family.convex, family.exponential]
    top = max(0.01, *(1.1 * float(curve.y.max()) for curve in curves if isinstance(curve, Line)))
    scales = Scale("Weight of f", limits=(0, 1)), Scale("K", limits=(-0.04 * top, top), information=True)
    aside = Plot("How far outside", *scales, (*curves, Rule(options.weight, dash="dotted", ink=Ink.MUTED)))
    notes = ["The members share no category, so they have no multiplicative mixture."] * (len(paths) == 1)
    frames = [round(weight, 2) for weight in _WEIGHTS.tolist()]
    return Picture(line, view, f"{title}: {meaning}", figures, values, aside, notes, frames, options.weight)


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
