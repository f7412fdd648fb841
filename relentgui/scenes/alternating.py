"""Alternating minimisation between two families, equations (26) and (27), of which EM is a case."""

import functools
from typing import Any

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.information import families, simplex
from relentgui.maths.information.divergence import relative_entropy
from relentgui.maths.information.families import Projector
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.model.numbers import nats
from relentgui.model.options import AvailableData, Choice, IntegerOption, RealOption, Stored
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Plot, Points, Scale
from relentgui.scenes.cells import CellVectors, cells_of
from relentgui.scenes.scene import Picture, Scene
from relentgui.scenes.state import SceneOptions, SceneState, data_option
from relentgui.scenes.views import Changes, short
from relentgui.scenes.views.segment import Segment

_STEPS = 24


def _cases(available: AvailableData) -> dict[str, str]:
    """Merging two categories out of two would leave nothing to observe."""
    merged = {"em": "EM, merged counts"} if cells_of(available).included.sum() > 2 else {}
    return merged | {"segments": "Two convex families"}


def _ends_option(label: str, of_two: Stored, *ends: tuple[float, float, float]) -> CellVectors:
    """The default ends have these shares on three categories, and the same profile on more."""

    def default(size: int | None) -> Stored:
        if size == 2:
            return of_two
        places = np.linspace(0, 2, size or 3)
        return [",".join(f"{share:.3g}" for share in np.interp(places, range(3), end)) for end in ends]

    settings: dict[str, Any] = {"distribution": True, "fixed": True, "when": {"case": ("segments",)}}
    return CellVectors(label, default, help="The family is every mixture of these two.", **settings)


class Options(SceneOptions, prefix="scene-alternating"):
    case = Choice(
        "Case",
        _cases,
        help="EM fits a binomial law when the first two categories cannot be told apart, as with a dominant gene.",
    )
    steps = IntegerOption[int]("Steps", 6, 0, _STEPS, slider=(0, _STEPS), help="E steps and M steps, counted together.")
    start = RealOption[float]("Start", 0.8, 0, 1, slider=(0, 1), help="Where the first model lies along its family.")
    data = data_option(when={"case": ("em",)})
    data_ends = _ends_option("Ends of F", ("9,1", "7,3"), (0.62, 0.34, 0.04), (0.36, 0.04, 0.6))
    model_ends = _ends_option("Ends of G", ("9,11", "1,19"), (0.34, 0.61, 0.05), (0.03, 0.42, 0.55))


def _merged(stage: SceneState) -> tuple[Projector, Projector, Projector, Floats]:
    """Draw both families. Give the E step, the M step, and the curve of models as a function and as points."""
    groups = np.maximum(np.arange(stage.size) - 1, 0)
    totals = simplex.group_totals(stage.data, groups)
    ends = np.array([np.concatenate([end * totals[0], totals[1:]]) for end in np.eye(2)])
    stage.view.path(ends, Ink.DATA, "F: all that the data might be", width=2.6)
    curve = families.binomial(stage.size, np.linspace(0, 1, 1001 if stage.size < 5 else 101))
    stage.view.path(curve[::5], Ink.MODEL, "G: binomial models", width=2.6)
    stage.hold_data()
    return (
        lambda g: simplex.with_totals(g, groups, totals),
        families.fit_binomial,
        lambda start: families.binomial(stage.size, start),
        curve,
    )


def _segments(stage: SceneState) -> tuple[Projector, Projector, Projector, Floats]:
    pairs = []
    for name, letter, ink in (("data_ends", "F", Ink.DATA), ("model_ends", "G", Ink.MODEL)):
        pairs.append(ends := np.array(stage.rows(name)))
        if len(ends) != 2:
            raise Refusal(f"Ends of {letter}: A segment has two ends, and this gives {len(ends)}.", name)
        stage.view.path(ends, ink, f"The family {letter}", width=2.6)
        for index, end in enumerate(ends):
            stage.view.handle(f"{letter}{index}", end, "", ink, functools.partial(stage.store_row, name, index), "ring")

    def member(start: Floats) -> Floats:
        return pairs[1][0] + np.multiply.outer(start, pairs[1][1] - pairs[1][0])

    expect, maximise = families.project_on_segment, families.fit_on_segment
    curve = member(np.linspace(0, 1, 201))
    return functools.partial(expect, pairs[0]), functools.partial(maximise, pairs[1]), member, curve


def draw(stage: SceneState) -> Picture:
    assert isinstance(stage.options, Options)
    view, steps, em = stage.view, stage.options.steps, stage.options.case == "em"
    expect, maximise, member, curve = (_merged if em else _segments)(stage)
    points = families.alternate(np.maximum(member(np.array(stage.options.start)), 0), expect, maximise, _STEPS)
    trace = np.array(
        [relative_entropy(points[step - 1 + step % 2], points[step - step % 2]) for step in range(1, _STEPS + 1)]
    )
    gap = np.full((1, stage.size), np.nan)
    for first, ink, label in ((0, Ink.TEXT, "E step"), (1, Ink.FIT, "M step")):
        if moves := [np.vstack([points[step : step + 2], gap]) for step in range(first, steps, 2)]:
            view.path(np.vstack(moves), ink, label, "solid" if first else "dashed", 1.8)
    view.trail(points[1 : steps + 1 : 2], Ink.DATA)
    view.trail(points[2 : steps + 1 : 2], Ink.MODEL)
    values: dict[str, object] = {"model": (g := points[steps - steps % 2]), "trace": trace[:steps]}
    figures = [Value("Step", f"{steps}: {'E, moves f' if steps % 2 else 'M, moves g'}" if steps else "0")]
    if steps:
        values |= {"data": (f := points[steps - 1 + steps % 2]), "k": float(trace[steps - 1])}
        view.dot(f, "f", Ink.DATA, "square")
        figures.append(Value("K(f‖g)", nats(trace[steps - 1])))
    if isinstance(view, Segment):
        view.field(DivergenceFrom("forward", g), "K(f‖g)", np.empty(0), 1.5)
        if steps:
            view.stem(f, trace[steps - 1], Ink.DATA)
    if steps > 1:
        view.dot(g, "g", Ink.MODEL, "square")
        fall = 0.0 if trace[steps - 2] <= trace[steps - 1] else trace[steps - 2] - trace[steps - 1]
        figures.append(Value("Fell by", nats(fall), "In the last step. K never rises."))
    figures.append(Value(f"K at step {_STEPS}", nats(trace[-1])))

    def move(shares: Floats) -> Changes:
        return stage.change("start", f"{((curve - shares) ** 2).sum(axis=1).argmin() / (len(curve) - 1):.4g}")

    view.handle("start", points[0], "start", Ink.MODEL, move)
    line = "The E step finds the f of F nearest to g, the M step the g of G nearest to f, and K can only fall."
    title = f"EM, when {short(stage.labels[0], 16)} and {short(stage.labels[1], 16)} look alike"
    times = np.arange(1, _STEPS + 1)
    marks = Line(times, trace, "dotted", 1.3, ink=Ink.MUTED), Points(times[:steps], trace[:steps], size=7, ink=Ink.FIT)
    scales = Scale("Step", limits=(0, _STEPS + 0.5), whole=True), Scale("K(f‖g)", information=True)
    aside = Plot("K falls", *scales, marks)
    return Picture(
        line, view, title if em else "Two convex families", figures, values, aside, (), range(_STEPS + 1), steps
    )


SCENE = Scene(
    title="Alternating minimisation",
    summary="The E and M steps between two families, stepped or played, with K falling.",
    options=Options,
    draw=draw,
    played="steps",
)
