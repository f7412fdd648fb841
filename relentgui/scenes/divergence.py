"""Entropy, relative entropy and chi-square over the simplex: section 2 of Bavaud (2009)."""

import math
from typing import Literal

import numpy as np

from relentgui.analyses.distributions import goodness_of_fit
from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import entropy, pearson, relative_entropy
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.maths.significance import chi_square
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options import Choice, model_option
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line
from relentgui.scenes.cells import with_spare
from relentgui.scenes.scene import Picture, Scene
from relentgui.scenes.state import BarsFirstOptions, SceneState, data_option
from relentgui.scenes.views.bars import BarChart
from relentgui.scenes.views.segment import Segment
from relentgui.scenes.views.tetrahedron import Tetrahedron
from relentgui.scenes.views.triangle import Triangle

_LEVELS = np.array([0.02, 0.1, 0.25, 0.5, 1.0])
_FIELDS: dict[str, tuple[Literal["forward", "reverse", "chi-square"], str, str]] = {
    "forward": (
        "forward",
        "K(f‖g)",
        "Drag the model g: K(f‖g) is 0 where the data f meet it, and grows with distance.",
    ),
    "reverse": ("reverse", "K(g‖f)", "K is not symmetric: K(g‖f) has other level curves, and is infinite at the edge."),
    "models": ("reverse", "K(f‖g)", "The data stay and the model varies: one that forbids what was seen is refuted."),
    "chi-square": (
        "chi-square",
        "χ²/2n",
        "Chi-square is the quadratic that matches K near g, and leaves it further out.",
    ),
    "entropy": (
        "forward",
        "H(f)",
        "Entropy is greatest at equal shares, and falls to 0 where one category is certain.",
    ),
}


class Options(BarsFirstOptions, prefix="scene-divergence"):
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
    )
    model, spare_model = with_spare(model_option("Model g"))
    data = data_option()


def draw(stage: SceneState) -> Picture:
    assert isinstance(stage.options, Options)
    view, f, g = stage.view, stage.data, stage.shares("model")
    line = _field(stage, stage.options.field, f, g)
    if isinstance(view, BarChart):
        line = "Drag the top of a bar: the other shares make room, and K(f‖g) follows."
    if isinstance(view, Tetrahedron) and stage.shape:
        view.independence(Ink.FIT)
    stage.hold_data()
    stage.hold("model", "model g", Ink.MODEL)
    h, k, back, half = entropy(f), relative_entropy(f, g), relative_entropy(g, f), pearson(f, g) / 2
    if math.isinf(k):
        line = f"K(f‖g) is infinite: the model forbids “{stage.labels[np.argmax((f > 0) & (g == 0))]}”, which was seen."
    figures = [
        Value("H(f)", nats(h), "The entropy of the data."),
        Value("K(f‖g)", nats(k), "The relative entropy of the data with respect to the model."),
        Value("K(g‖f)", nats(back), "The same, with their parts exchanged."),
        Value("χ²/2n", nats(half), "The quadratic approximation of K(f‖g), equation (5)."),
    ]
    values: dict[str, object] = {"data": f, "model": g, "h": h, "k": k, "k_reverse": back, "half_chi_square": half}
    if stage.grouped:
        values["k_ungrouped"] = fine = relative_entropy(stage.fine("data"), stage.fine("model"))
        figures.append(Value("K, ungrouped", nats(fine), "Grouping can only lower K, by equation (1)."))
    if stage.n is not None:
        statistic, df = 2 * stage.n * k, int((g > 0).sum()) - 1
        log10_p = chi_square.log10_tail(statistic, df)
        figures.append(Value("2nK", Number(statistic, Unit.STATISTIC), "The statistic of test (6)."))
        figures.append(Value("p, chi-square", Number(log10_p, Unit.LOG10_P)))
        values |= {"g2": statistic, "df": df, "log10_p_chi2": log10_p}
    return Picture(line, view, "Data and model", figures, values)


def _field(stage: SceneState, field: str, f: Floats, g: Floats) -> str:
    """Draw the field, and give the line that goes with it."""
    view, (kind, label, line) = stage.view, _FIELDS[field]
    centre, point = (f, g) if field == "models" else (g, f)
    peak = math.log(stage.size) if field == "entropy" else None
    bowl = DivergenceFrom(kind, centre if peak is None else np.full(stage.size, 1 / stage.size))
    if peak is None:
        view.field(bowl, label, _LEVELS, 1.5)
    else:
        heights = np.array([1.05, 1.0, 0.9, 0.7, 0.4] if stage.size == 3 else [1.35, 1.3, 1.2, 1.0])
        view.field(bowl, label, np.maximum(peak - heights, 0), peak, peak)
    height = float(bowl.at(point))
    if isinstance(view, Segment):
        view.stem(point, height if peak is None else peak - height, Ink.MODEL if field == "models" else Ink.DATA)
        if field in ("forward", "reverse", "chi-square"):
            other = "reverse" if field == "forward" else "forward"
            view.curve(DivergenceFrom(_FIELDS[other][0], g), Ink.MUTED, _FIELDS[other][1], "dashed")
    elif field in ("reverse", "chi-square"):
        view.ball(bowl, height, Ink.DATA, f"Same {label} as f")
        view.ball(DivergenceFrom("forward", g), relative_entropy(f, g), Ink.MODEL, "Same K(f‖g) as f", "dashed")
    if isinstance(view, Triangle) and kind == "reverse":
        for seen in np.flatnonzero(centre > 0):
            edge = view.place(np.delete(np.eye(3), seen, axis=0))
            view.front.append(Line(*edge, width=3.5, ink=Ink.REJECT, label=f"{label} = ∞"))
    return line


SCENE = Scene(
    title="Divergence",
    summary="Entropy, relative entropy and chi-square, as fields with level curves.",
    options=Options,
    draw=draw,
    companion=goodness_of_fit.ANALYSIS,
)
