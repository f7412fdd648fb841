"""Alternating minimisation between two families, equations (26) and (27), of which EM is a case."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.information import families, simplex
from relentgui.maths.information.families import Projector
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.model.numbers import nats
from relentgui.model.options import AvailableData, Choice, IntegerOption, RealOption, Stored
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Plot, Points, Scale
from relentgui.scenes.cells import CellVectors, cells_of
from relentgui.scenes.options import SceneOptions, data_option
from relentgui.scenes.scene import Picture, Readout, Scene
from relentgui.scenes.state import SceneState
from relentgui.scenes.views import Changes, View, short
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
    """The two families, the start and the number of steps."""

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


@dataclass(frozen=True, eq=False)
class _Case:
    """Two families: the steps between them, the first model, and points (k, m) evenly along the models."""

    title: str
    expect: Projector
    maximise: Projector
    start: Floats
    models: Floats


def _draw_merged(state: SceneState, start: float) -> _Case:
    """The binomial laws, and the data whose first two categories cannot be told apart."""
    groups = np.maximum(np.arange(state.size) - 1, 0)
    totals = simplex.group_totals(state.data, groups)
    ends = np.array([np.concatenate([end * totals[0], totals[1:]]) for end in np.eye(2)])
    state.view.path(ends, Ink.DATA, "F: all that the data might be", width=2.6)
    models = families.binomial(state.size, np.linspace(0, 1, 1001 if state.size < 5 else 101))
    state.view.path(models[:: 20 if state.size < 5 else 5], Ink.MODEL, "G: binomial models", width=2.6)
    state.hold_data()
    return _Case(
        title=f"EM, when {short(state.labels[0], 16)} and {short(state.labels[1], 16)} look alike",
        expect=lambda model: simplex.with_totals(model, groups, totals),
        maximise=families.fit_binomial,
        start=families.binomial(state.size, start),
        models=models,
    )


def _draw_segments(state: SceneState, start: float) -> _Case:
    """Two families that are each a segment."""
    data_ends = _draw_segment(state, "data_ends", "F", Ink.DATA)
    model_ends = _draw_segment(state, "model_ends", "G", Ink.MODEL)
    direction = model_ends[1] - model_ends[0]
    return _Case(
        title="Two convex families",
        expect=functools.partial(families.project_on_segment, data_ends),
        maximise=functools.partial(families.fit_on_segment, model_ends),
        start=np.maximum(model_ends[0] + start * direction, 0),
        models=model_ends[0] + np.outer(np.linspace(0, 1, 201), direction),
    )


def _draw_segment(state: SceneState, option: str, letter: str, ink: Ink) -> Floats:
    """Draw the segment of an option with a handle at each end, and give the ends."""
    ends = np.array(state.rows(option))
    if len(ends) != 2:
        raise Refusal(f"Ends of {letter}: A segment has two ends, and this gives {len(ends)}.", option)
    state.view.path(ends, ink, f"The family {letter}", width=2.6)
    for index, end in enumerate(ends):
        state.view.handle(f"{letter}{index}", end, "", ink, functools.partial(state.store_row, option, index), "ring")
    return ends


def draw(state: SceneState) -> Picture:
    """Both families, and the steps taken between them so far."""
    options = state.options
    assert isinstance(options, Options)
    steps = options.steps
    draw_case = _draw_merged if options.case == "em" else _draw_segments
    case = draw_case(state, options.start)
    points = families.alternate(case.start, case.expect, case.maximise, _STEPS)
    trace = families.alternation_trace(points)
    taken = points[: steps + 1]
    _draw_steps(state.view, taken)
    _draw_latest(state.view, taken, trace)

    def move_start(shares: Floats) -> Changes:
        nearest = ((case.models - shares) ** 2).sum(axis=1).argmin()
        return state.change("start", f"{nearest / (len(case.models) - 1):.4g}")

    state.view.handle("start", points[0], "start", Ink.MODEL, move_start)
    line = "The E step finds the f of F nearest to g, the M step the g of G nearest to f, and K can only fall."
    readout = _readout(taken, trace)
    aside = _trace_plot(trace, steps)
    return Picture(
        line, state.view, case.title, readout.figures, readout.values, aside, frames=range(_STEPS + 1), frame=steps
    )


def _draw_steps(view: View, taken: Floats) -> None:
    """The moves from point to point. Models are at the even places of `taken`, and data at the odd ones."""
    gap = np.full((1, view.size), np.nan)
    moves = [np.vstack([taken[step : step + 2], gap]) for step in range(len(taken) - 1)]
    if moves:
        view.path(np.vstack(moves[::2]), Ink.TEXT, "E step", "dashed", 1.8)
    if len(moves) > 1:
        view.path(np.vstack(moves[1::2]), Ink.FIT, "M step", "solid", 1.8)
    view.trail(taken[1::2], Ink.DATA)
    view.trail(taken[2::2], Ink.MODEL)


def _draw_latest(view: View, taken: Floats, trace: Floats) -> None:
    steps = len(taken) - 1
    model = taken[::2][-1]
    if isinstance(view, Segment):
        view.field(DivergenceFrom("forward", model), "K(f‖g)", np.empty(0), 1.5)
    if steps > 0:
        data = taken[1::2][-1]
        view.dot(data, "f", Ink.DATA, "square")
        if isinstance(view, Segment):
            view.stem(data, trace[steps - 1], Ink.DATA)
    if steps > 1:
        view.dot(model, "g", Ink.MODEL, "square")


def _readout(taken: Floats, trace: Floats) -> Readout:
    steps = len(taken) - 1
    readout = Readout([Value("Step", _step_name(steps))], {"model": taken[::2][-1], "trace": trace[:steps]})
    if steps > 0:
        k = float(trace[steps - 1])
        readout.values |= {"data": taken[1::2][-1], "k": k}
        readout.figures.append(Value("K(f‖g)", nats(k), term="relative_entropy"))
    if steps > 1:
        before = float(trace[steps - 2])
        fall = before - k if before > k else 0.0
        readout.figures.append(Value("Fell by", nats(fall), "In the last step. K never rises."))
    readout.figures.append(Value(f"K at step {_STEPS}", nats(trace[-1])))
    return readout


def _step_name(step: int) -> str:
    if step == 0:
        return "0"
    return f"{step}: E, moves f" if step % 2 else f"{step}: M, moves g"


def _trace_plot(trace: Floats, steps: int) -> Plot:
    times = np.arange(1, _STEPS + 1)
    every_step = Line(times, trace, "dotted", 1.3, ink=Ink.MUTED)
    so_far = Points(times[:steps], trace[:steps], size=7, ink=Ink.FIT)
    step_axis = Scale("Step", limits=(0, _STEPS + 0.5), whole=True)
    return Plot("K falls", step_axis, Scale("K(f‖g)", information=True), (every_step, so_far))


SCENE = Scene(
    title="Alternating minimisation",
    summary="The E and M steps between two families, stepped or played, with K falling.",
    options=Options,
    draw=draw,
    played="steps",
)
