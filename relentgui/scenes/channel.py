"""The capacity of a channel, reached by alternating minimisation from an input law that can be dragged."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from relentgui.analyses.common import known_laws
from relentgui.maths.arrays import Floats
from relentgui.maths.coding.capacity import Capacity, Rounds, blahut_arimoto, capacity, mutual_information
from relentgui.maths.information import triangle
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.data.meanings import Meaning
from relentgui.model.numbers import nats
from relentgui.model.options import AvailableData, Choice, IntegerOption, OptionSet, Vector, uniform
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Plot, Points, Rule, Scale, Shading
from relentgui.scenes.options import angle_options
from relentgui.scenes.scene import Picture, Scene
from relentgui.scenes.state import SceneState, entries, simplex_view
from relentgui.scenes.views import View
from relentgui.scenes.views.bars import BarChart
from relentgui.scenes.views.segment import ALONG, Segment
from relentgui.scenes.views.triangle import PIXELS, Triangle

_STEPS = 40
_MOST_SYMBOLS = 30
_MOST_ROUNDS = 3000
_STAND_IN = Table(
    name="Stand-in",
    axes=(Axis("Input", ("a", "b", "c")), Axis("Output", ("a", "b", "c"))),
    values=np.array([[0.9, 0.05, 0.05], [0.3, 0.5, 0.2], [0.0, 0.2, 0.8]]),
    meaning=Meaning.CHANNEL,
)
_STAND_IN_NOTE = "This is a made-up channel. Type your own, with a row for each input."


def _requirement(table: Table) -> str | None:
    if unmet := known_laws.rows_requirement(table):
        return unmet
    if max(table.values.shape) > _MOST_SYMBOLS:
        return f"at most {_MOST_SYMBOLS} inputs and outputs"
    return "rows that add up to 1" if known_laws.sum_fault(table, by_row=True) else None


def _table_of(available: AvailableData) -> Table:
    table = available.dataset
    return table if isinstance(table, Table) and not _requirement(table) else _STAND_IN


def _views(available: AvailableData) -> dict[str, str]:
    size = len(_table_of(available).values)
    simplexes = {2: {"segment": "Segment"}, 3: {"triangle": "Triangle"}, 4: {"tetrahedron": "Tetrahedron"}}
    return simplexes.get(size, {}) | {"bars": "Bars"}


class _InputLaw(Vector):
    def categories(self, available: AvailableData) -> tuple[str, ...]:
        return _table_of(available).axes[0].labels


def _leaning(size: int | None) -> str:
    """Equal shares are often the answer, which would leave no step to take."""
    count = size or 2
    return ",".join(["1", "4", *["1"] * (count - 2)])


class Options(OptionSet, prefix="scene-channel"):
    """Where the input law starts, and how many steps it takes."""

    view = Choice("View", _views, help="How the laws of the input are drawn.")
    turn, tilt = angle_options()
    steps = IntegerOption[int]("Steps", 0, 0, _STEPS, slider=(0, _STEPS), help="Both kinds of step, counted together.")
    start = _InputLaw(
        "Input law p",
        _leaning,
        help="The share of each input at the start. They are divided by their sum.",
        distribution=True,
        presets={"Equal shares": uniform},
    )


@dataclass(frozen=True, eq=False)
class _Channel:
    """A channel and its capacity."""

    matrix: Floats
    best: Capacity


@lru_cache(maxsize=4)
def _channel_of(table: Table) -> _Channel:
    """No drag changes the capacity, so it is found once."""
    matrix = known_laws.row_laws(table, rescale=True)
    return _Channel(matrix, capacity(matrix, most_rounds=_MOST_ROUNDS))


@lru_cache(maxsize=4)
def _field_of(table: Table) -> Floats:
    """I(X; Y) at each pixel of the triangle."""
    points = triangle.pixel_points(PIXELS)
    return mutual_information(points, _channel_of(table).matrix)


def draw(state: SceneState) -> Picture:
    """I(X; Y) over the laws of the input, the best of them, and the steps taken toward it."""
    options = state.options
    assert isinstance(options, Options) and options.start is not None
    table = _table_of(AvailableData(state.table))
    labels = table.axes[0].labels
    channel = _channel_of(table)
    rounds = blahut_arimoto(channel.matrix, options.start, _STEPS // 2)
    done = options.steps // 2
    view = BarChart(labels) if options.view == "bars" else simplex_view(labels, options.turn, options.tilt)
    _draw_information(view, table)
    _draw_rounds(view, rounds, done)
    view.dot(channel.best.inputs, "best", Ink.FIT, "ring")
    text = "start" if done else "input p"
    view.handle(
        "start", options.start, text, Ink.DATA, lambda law: state.change("start", entries(labels, law)), "circle"
    )
    reached = np.column_stack([rounds.information, rounds.raised]).ravel()[:_STEPS]
    information = float(rounds.information[done])
    figures = [
        Value("Step", _step_name(options.steps)),
        Value("I(X; Y)", nats(information), term="mutual_information"),
        Value("Capacity C", nats(channel.best.lower), term="channel_capacity"),
        Value(
            "Upper bound", nats(_upper_bound(rounds, done, channel)), "The largest K of a row from the output’s law."
        ),
    ]
    values = {
        "input": rounds.laws[done],
        "mutual_information": information,
        "capacity": channel.best.lower,
        "upper_bound": _upper_bound(rounds, done, channel),
        "trace": reached[: options.steps],
    }
    return Picture(
        _line(options.steps, options.start),
        view,
        "The laws of the input",
        figures,
        values,
        _trace_plot(reached, options.steps, channel.best.lower),
        _notes(table),
        frames=range(_STEPS + 1),
        frame=options.steps,
    )


def _upper_bound(rounds: Rounds, done: int, channel: _Channel) -> float:
    """It is infinite while some output of the channel cannot occur."""
    outputs = rounds.laws[done] @ channel.matrix
    return np.inf if channel.matrix[:, outputs == 0].any() else float(rounds.upper[done])


def _draw_information(view: View, table: Table) -> None:
    channel = _channel_of(table)
    top = max(channel.best.lower, 1e-6)
    if isinstance(view, Segment):
        view.height("I(X; Y)", 1.15 * top)
        view.marks.append(Line(ALONG[:, 0], mutual_information(ALONG, channel.matrix), ink=Ink.TEXT, label="I(X; Y)"))
        view.stem(channel.best.inputs, channel.best.lower, Ink.FIT)
    elif isinstance(view, Triangle):
        view.heat(_field_of(table), Shading(0, top, "I(X; Y)", information=True))


def _draw_rounds(view: View, rounds: Rounds, done: int) -> None:
    if isinstance(view, Segment):
        view.marks.append(Points(rounds.laws[:done, 0], rounds.information[:done], size=6))
        view.stem(rounds.laws[done], float(rounds.information[done]), Ink.DATA)
    elif done and not isinstance(view, BarChart):
        view.path(rounds.laws[: done + 1], Ink.DATA, "Steps so far", width=1.8)
        view.trail(rounds.laws[1:done], Ink.DATA)
    if done:
        view.dot(rounds.laws[done], "p", Ink.MODEL, "square")


def _line(steps: int, start: Floats) -> str:
    if steps == 0:
        return "Drag the law of the input to make I(X; Y) as large as you can, or step to the capacity."
    if not start.all():
        return "An input that starts with no share never gains one, so the steps may stop short of the capacity."
    return "One step fits Q, a guess at the input from the output, the next fits p to Q, and each lowers K(pW‖QW)."


def _step_name(step: int) -> str:
    if step == 0:
        return "0"
    return f"{step}: fits Q" if step % 2 else f"{step}: moves p"


def _notes(table: Table) -> list[str]:
    if table is _STAND_IN:
        return [_STAND_IN_NOTE]
    return [] if known_laws.is_normalised(table, by_row=True) else ["Each row is divided by its sum."]


def _trace_plot(reached: Floats, steps: int, limit: float) -> Plot:
    times = np.arange(1, _STEPS + 1)
    marks = (
        Rule(y=limit, ink=Ink.FIT),
        Line(times, reached, "dotted", 1.3, ink=Ink.MUTED),
        Points(times[:steps], reached[:steps], size=6),
    )
    step_axis = Scale("Step", limits=(0, _STEPS + 0.5), whole=True)
    return Plot("−K rises to the capacity", step_axis, Scale("−K(pW‖QW)", information=True), marks)


SCENE = Scene(
    title="Channel",
    summary="Drag the law of a channel’s input, or step to its capacity by Blahut and Arimoto’s algorithm.",
    options=Options,
    draw=draw,
    played="steps",
    requirement=_requirement,
    selection=None,
    of_cells=False,
)
