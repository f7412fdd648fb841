"""The fit within a family, decomposition (24), and its duality with the projection on the data's moments."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.information import families, simplex
from relentgui.maths.information.divergence import relative_entropy
from relentgui.maths.information.families import Projector
from relentgui.maths.significance import chi_square
from relentgui.model.numbers import Number, Unit
from relentgui.model.options import AvailableData, Choice, model_option
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.scenes import pythagoras
from relentgui.scenes.cells import with_spare
from relentgui.scenes.scene import Picture, Scene
from relentgui.scenes.state import BarsFirstOptions, SceneState, data_option, feature_option, two_way
from relentgui.scenes.views import Changes, short
from relentgui.scenes.views.segment import Segment
from relentgui.scenes.views.tetrahedron import Tetrahedron

_SAME = "Same moments as f"


def _offered(available: AvailableData) -> dict[str, str]:
    offered = {"binomial": "Binomial", "curve": "Exponential curve", "coarse": "Coarse-grained"}
    return ({"independence": "Independence"} if two_way(available) else {}) | offered


class Options(BarsFirstOptions, prefix="scene-maximum-likelihood"):
    family = Choice("Family", _offered, help="The set of models among which the most likely is sought.")
    feature = feature_option(when={"family": ("curve",)})
    model, spare_model = with_spare(model_option("Model g"))
    data = data_option()


@dataclass(frozen=True)
class _Family:
    """One that is `anchored` is defined by the model, and so always holds it. `feature` is its sufficient statistic."""

    title: str
    fit: Projector
    df: int
    anchored: bool = False
    exponential: bool = True
    feature: Floats | None = None


def _family(stage: SceneState, name: str, f: Floats, model: Floats) -> _Family:
    """The family, drawn with the distributions that share the data's fit."""
    view, size = stage.view, stage.size
    if name == "independence" and (shape := stage.shape):
        if isinstance(view, Tetrahedron):
            view.independence(Ink.MODEL)
            twist = np.array([1.0, -1, -1, 1])
            view.path(np.array([f - f[[0, 3]].min() * twist, f + f[[1, 2]].min() * twist]), Ink.DATA, _SAME, "dashed")
        rows, columns = (int(f.reshape(shape).any(axis=axis).sum()) for axis in (1, 0))
        return _Family("Independence", lambda p: families.fit_independence(p, shape), (rows - 1) * (columns - 1))
    if name == "coarse":
        groups = (np.arange(size) >= size // 2).astype(int)
        totals = simplex.group_totals(model, groups)
        view.plane(groups - totals[1], Ink.MODEL, "The family")
        ends = [simplex.with_totals(f, groups, end) for end in np.eye(2)]
        view.path(np.array(ends), Ink.DATA, "Same proportions within groups as f", "dashed")
        held = (
            short(stage.labels[0]) if size < 4 else f"{short(stage.labels[0])} to {short(stage.labels[size // 2 - 1])}"
        )
        title = f"Models that give {held} a share of {totals[0]:.3g}"
        return _Family(title, lambda p: simplex.with_totals(p, groups, totals), int(totals.all()), True, False)
    if name == "curve":
        feature = stage.numbers("feature")
        df = int((model > 0).sum()) - 1 - int(np.ptp(feature[model > 0]) > 0)
        family = _Family(
            "The curve g exp(θa)", lambda p: families.fit_curve(p, model, feature), df, True, True, feature
        )
        curve = families.whole_curve(model, feature)
    else:
        feature, curve = np.arange(size, dtype=float), families.binomial(size, np.linspace(0, 1, 101))
        title = f"The binomial laws of {size - 1} trial{'s' * (size > 2)}"
        family = _Family(title, families.fit_binomial, size - 2, feature=feature)
    view.plane(feature - f @ feature, Ink.DATA, _SAME, "dashed")
    view.path(curve, Ink.MODEL, "The family", width=2.6)
    return family


def draw(stage: SceneState) -> Picture:
    assert isinstance(stage.options, Options)
    view, f, model = stage.view, stage.data, stage.shares("model")
    family = _family(stage, stage.options.family, f, model)
    best, g = family.fit(f), model if family.anchored else family.fit(model)
    parts = relative_entropy(f, g), relative_entropy(f, best), relative_entropy(best, g)
    view.ball(simplex.DivergenceFrom("reverse", f), parts[1], Ink.FIT, "As likely as the fit", "dotted")
    view.path(np.array([f, g]), Ink.MUTED, dash="dotted", width=1.3)
    if isinstance(view, Segment):
        view.field(simplex.DivergenceFrom("reverse", f), "K(f‖g)", np.empty(0), 1.0)
        view.stem(g, parts[0], Ink.MODEL)
    view.dot(best, "fit", Ink.FIT, "square")
    stage.hold_data()

    def move(shares: Floats) -> Changes:
        return stage.store("model", shares if family.anchored else family.fit(shares))

    view.handle("model", g, "member g", Ink.MODEL, move)
    figures = pythagoras.figures("fit", *parts)
    values: dict[str, object] = {"data": f, "fit": best, "member": g, "k": parts[1]}
    values |= {"k_data_member": parts[0], "k_fit_member": parts[2]}
    if family.feature is not None:
        figures.append(Value("Mean under f", Number(float(f @ family.feature))))
        figures.append(Value("Mean under the fit", Number(float(best @ family.feature))))
    if stage.n is not None:
        statistic, df = 2 * stage.n * parts[1], family.df
        values |= {"g2": statistic, "df": df, "log10_p_chi2": (log10_p := chi_square.log10_tail(statistic, df))}
        test = Value("p, chi-square", Number(log10_p, Unit.LOG10_P), f"Test (7) of the family, with {df} df.")
        figures += [test] * (df > 0)
    line = (
        "The fit has the data’s moments, so it is also the I-projection of every member g onto them."
        if family.exponential
        else "The fit rescales each group. This family is not exponential, so the two parts need not add up."
    )
    if stage.size == 2 and family.exponential and not family.df:
        line = "With two categories this family holds every distribution, so the fit is the data. Drag g to it."
    lost = stage.options.family == "independence" and not stage.shape
    notes = ["The groups do not form a two-way table, so the binomial family is shown."] * lost
    return Picture(line, view, family.title, figures, values, pythagoras.plot("fit", *parts), notes)


SCENE = Scene(
    title="Maximum likelihood",
    summary="The fit within a family, and why it is also a projection on the data’s moments.",
    options=Options,
    draw=draw,
)
