"""Entropy, relative entropy and chi-square over the simplex: section 2 of Bavaud (2009)."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import entropy, pearson, relative_entropy
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.maths.significance import chi_square
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options import Choice, model_option
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.model.report.paper import ScreenText
from relentgui.model.report.plots import Line
from relentgui.scenes.cells import with_spare
from relentgui.scenes.options import BarsFirstOptions, data_option
from relentgui.scenes.questions import ask_fit
from relentgui.scenes.scene import Picture, Readout, Scene
from relentgui.scenes.state import SceneState
from relentgui.scenes.views.bars import BarChart
from relentgui.scenes.views.segment import Segment
from relentgui.scenes.views.tetrahedron import Tetrahedron
from relentgui.scenes.views.triangle import Triangle

_LEVELS = np.array([0.02, 0.1, 0.25, 0.5, 1.0])


@dataclass(frozen=True)
class _Field:
    """A function to shade: the divergence that gives it, its name, and the line that goes with it."""

    kind: Literal["forward", "reverse", "chi-square"]
    label: str
    line: str


_FIELDS = {
    "forward": _Field(
        "forward",
        "K(f‖g)",
        ScreenText(
            "Drag the model g: K(f‖g) is 0 where the data f meet it, and grows with distance.",
            "K(f‖g) is 0 where the data f meet the model g, and grows with distance.",
        ),
    ),
    "reverse": _Field(
        "reverse", "K(g‖f)", "K is not symmetric: K(g‖f) has other level curves, and is infinite at the edge."
    ),
    "models": _Field(
        "reverse", "K(f‖g)", "The data stay and the model varies: one that forbids what was seen is refuted."
    ),
    "chi-square": _Field(
        "chi-square",
        "χ²/2n",
        "Chi-square is the quadratic that matches K near g, and leaves it further out.",
    ),
    "entropy": _Field(
        "forward",
        "H(f)",
        "Entropy is greatest at equal shares, and falls to 0 where one category is certain.",
    ),
}


class Options(BarsFirstOptions, prefix="scene-divergence"):
    """The field to shade, the model and the data."""

    field = Choice(
        "Field",
        {
            "forward": "K(f‖g), as f varies",
            "reverse": "K(g‖f), as f varies",
            "models": "K(f‖g), as g varies",
            "chi-square": "χ²/2n, as f varies",
            "entropy": "Entropy H(f)",
        },
        help="The function that is shaded, with its level curves.",
        when={"view": ("segment", "triangle", "tetrahedron", "groups")},
        term="field",
    )
    model, spare_model = with_spare(model_option("Model g"))
    data = data_option()


def draw(state: SceneState) -> Picture:
    """The data f and the model g on a field, with the divergences between them."""
    assert isinstance(state.options, Options)
    view = state.view
    data = state.data
    model = state.shares("model")
    field = state.options.field
    if field == "entropy":
        _draw_entropy(state, data)
    elif field == "models":
        _draw_field(state, field, centre=data, point=model, ink=Ink.MODEL)
    else:
        _draw_field(state, field, centre=model, point=data, ink=Ink.DATA)
    if isinstance(view, Tetrahedron) and state.shape:
        view.independence(Ink.FIT)
    state.hold_data()
    state.hold("model", "model g", Ink.MODEL)
    forbidden = np.flatnonzero((data > 0) & (model == 0))
    if len(forbidden):
        line = f"K(f‖g) is infinite: the model forbids “{state.labels[forbidden[0]]}”, which was seen."
    elif isinstance(view, BarChart):
        line = "Drag the top of a bar: the other shares make room, and K(f‖g) follows."
    else:
        line = _FIELDS[field].line
    readout = _readout(state, data, model)
    return Picture(line, view, "Data and model", readout.figures, readout.values, question=ask_fit(state, model))


def _readout(state: SceneState, data: Floats, model: Floats) -> Readout:
    h = entropy(data)
    k = relative_entropy(data, model)
    reverse = relative_entropy(model, data)
    quadratic = pearson(data, model) / 2
    figures = [
        Value("H(f)", nats(h), "The entropy of the data.", term="entropy"),
        Value(
            "K(f‖g)", nats(k), "The relative entropy of the data with respect to the model.", term="relative_entropy"
        ),
        Value("K(g‖f)", nats(reverse), "The same, with their parts exchanged.", term="reverse_relative_entropy"),
        Value("χ²/2n", nats(quadratic), "The quadratic approximation of K(f‖g).", term="pearson_over_2n"),
    ]
    values: dict[str, object] = {
        "data": data,
        "model": model,
        "h": h,
        "k": k,
        "k_reverse": reverse,
        "half_chi_square": quadratic,
    }
    if state.grouped:
        ungrouped = relative_entropy(state.ungrouped("data"), state.ungrouped("model"))
        figures.append(Value("K, ungrouped", nats(ungrouped), "Grouping can only lower K.", term="relative_entropy"))
        values["k_ungrouped"] = ungrouped
    if state.n is not None:
        statistic = 2 * state.n * k
        df = int(np.count_nonzero(model)) - 1
        log10_p = chi_square.log10_tail(statistic, df)
        figures.append(Value("2nK", Number(statistic, Unit.STATISTIC), "The statistic of the test of fit.", term="g2"))
        values |= {"g2": statistic, "df": df, "log10_p_chi2": log10_p}
    return Readout(figures, values)


def _draw_entropy(state: SceneState, data: Floats) -> None:
    """H(f) is ln m less K(f‖equal shares)."""
    view = state.view
    peak = math.log(state.size)
    divergence = DivergenceFrom("forward", np.full(state.size, 1 / state.size))
    heights = np.array([1.05, 1.0, 0.9, 0.7, 0.4] if state.size == 3 else [1.35, 1.3, 1.2, 1.0])
    view.field(divergence, _FIELDS["entropy"].label, np.maximum(peak - heights, 0), top=peak, peak=peak)
    if isinstance(view, Segment):
        view.stem(data, peak - float(divergence.at(data)), Ink.DATA)


def _draw_field(state: SceneState, name: str, centre: Floats, point: Floats, ink: Ink) -> None:
    """A divergence from `centre`, beside K(f‖g) where it is another one. `ink` is that of the point that varies."""
    view = state.view
    field = _FIELDS[name]
    divergence = DivergenceFrom(field.kind, centre)
    view.field(divergence, field.label, _LEVELS, top=1.5)
    height = float(divergence.at(point))
    if isinstance(view, Segment):
        view.stem(point, height, ink)
        if name != "models":
            other = _FIELDS["reverse" if name == "forward" else "forward"]
            view.curve(DivergenceFrom(other.kind, centre), Ink.MUTED, other.label, "dashed")
    elif name in ("reverse", "chi-square"):
        view.ball(divergence, height, Ink.DATA, f"Same {field.label} as f")
        k = relative_entropy(point, centre)
        view.ball(DivergenceFrom("forward", centre), k, Ink.MODEL, "Same K(f‖g) as f", "dashed")
    if isinstance(view, Triangle) and field.kind == "reverse":
        for category in np.flatnonzero(centre > 0):
            edge = view.place(np.delete(np.eye(3), category, axis=0))
            view.front.append(Line(*edge, width=3.5, ink=Ink.REJECT, label=f"{field.label} = ∞"))


SCENE = Scene(
    title="Divergence",
    summary="Entropy, relative entropy and chi-square, as fields with level curves.",
    options=Options,
    draw=draw,
)
