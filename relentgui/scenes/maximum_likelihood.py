"""The fit within a family, decomposition (24), and its duality with the projection on the data's moments."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.distributions import goodness_of_fit
from relentgui.analyses.tables import independence
from relentgui.maths.arrays import Floats
from relentgui.maths.information import families, simplex
from relentgui.maths.information.divergence import relative_entropy
from relentgui.maths.information.families import Projector
from relentgui.maths.significance import chi_square
from relentgui.model.numbers import Number
from relentgui.model.options import AvailableData, Choice, Stored, model_option
from relentgui.model.options.features import positions
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.model.request import Request
from relentgui.scenes import pythagoras
from relentgui.scenes.cells import exact_entries, with_spare
from relentgui.scenes.options import BarsFirstOptions, data_option, feature_option, two_way
from relentgui.scenes.questions import ask, ask_of_two_way
from relentgui.scenes.scene import Picture, Readout, Scene
from relentgui.scenes.state import SceneState
from relentgui.scenes.views import Changes, short
from relentgui.scenes.views.segment import Segment
from relentgui.scenes.views.tetrahedron import Tetrahedron

_SAME = "Same moments as f"


def _offered(available: AvailableData) -> dict[str, str]:
    offered = {"binomial": "Binomial", "curve": "Exponential curve", "coarse": "Coarse-grained"}
    return ({"independence": "Independence"} if two_way(available) else {}) | offered


class Options(BarsFirstOptions, prefix="scene-maximum-likelihood"):
    """The family, one of its members, and the data."""

    family = Choice("Family", _offered, help="The set of models among which the most likely is sought.")
    feature = feature_option(when={"family": ("curve",)})
    model, spare_model = with_spare(model_option("Model g"))
    data = data_option()


@dataclass(frozen=True)
class _Family:
    """A family of models.

    One that is `anchored` is defined by the model, and so always holds it. `feature` is its sufficient statistic.
    `question` is its test in the Test pane, if it has one there.
    """

    title: str
    fit: Projector
    df: int
    anchored: bool = False
    exponential: bool = True
    feature: Floats | None = None
    question: Request | None = None


def _draw_family(state: SceneState, name: str, data: Floats, model: Floats) -> _Family:
    """Draw a family, and the distributions that share the data's fit."""
    if name == "independence" and state.shape:
        return _draw_independence(state, state.shape, data)
    if name == "coarse":
        return _draw_coarse(state, data, model)
    if name == "curve":
        return _draw_exponential_curve(state, data, model)
    return _draw_binomial(state, data)


def _draw_independence(state: SceneState, shape: tuple[int, int], data: Floats) -> _Family:
    view = state.view
    if isinstance(view, Tetrahedron):
        view.independence(Ink.MODEL)
        twist = np.array([1.0, -1, -1, 1])
        ends = np.array([data - data[[0, 3]].min() * twist, data + data[[1, 2]].min() * twist])
        view.path(ends, Ink.DATA, _SAME, "dashed")
    table = data.reshape(shape)
    rows = int(np.count_nonzero(table.sum(axis=1)))
    columns = int(np.count_nonzero(table.sum(axis=0)))
    return _Family(
        "Independence",
        lambda shares: families.fit_independence(shares, shape),
        df=(rows - 1) * (columns - 1),
        question=ask_of_two_way(state, independence.ANALYSIS),
    )


def _draw_coarse(state: SceneState, data: Floats, model: Floats) -> _Family:
    """The models that give the first half of the categories the same share as `model` does."""
    half = state.size // 2
    groups = np.where(np.arange(state.size) < half, 0, 1)
    totals = simplex.group_totals(model, groups)
    state.view.plane(groups - totals[1], Ink.MODEL, "The family")
    ends = [simplex.with_totals(data, groups, end) for end in np.eye(2)]
    state.view.path(np.array(ends), Ink.DATA, "Same proportions within groups as f", "dashed")
    group_names = {label: str(group) for label, group in zip(state.labels, groups.tolist(), strict=True)}
    stored: dict[str, Stored] = {"family": "groups", "groups": group_names, "model": exact_entries(state.labels, model)}
    first_group = short(state.labels[0])
    if half > 1:
        first_group = f"{first_group} to {short(state.labels[half - 1])}"
    return _Family(
        f"Models that give {first_group} a share of {totals[0]:.3g}",
        lambda shares: simplex.with_totals(shares, groups, totals),
        df=1 if totals.all() else 0,
        anchored=True,
        exponential=False,
        question=ask(state, goodness_of_fit.ANALYSIS, stored),
    )


def _draw_exponential_curve(state: SceneState, data: Floats, model: Floats) -> _Family:
    feature = state.numbers("feature")
    _draw_curve(state, families.whole_curve(model, feature), feature, data)
    possible = feature[model > 0]
    parameters = 1 if np.ptp(possible) > 0 else 0
    return _Family(
        "The curve g exp(θa)",
        lambda shares: families.fit_curve(shares, model, feature),
        df=len(possible) - 1 - parameters,
        anchored=True,
        feature=feature,
    )


def _draw_binomial(state: SceneState, data: Floats) -> _Family:
    """The categories count successes in their order. Means are on their own scale, such as 1 to 6 for a die."""
    values = positions(state.labels)
    if (np.diff(values) != 1).any():
        values = np.arange(1.0, state.size + 1)
    _draw_curve(state, families.binomial(state.size, np.linspace(0, 1, 101)), values, data)
    trials = state.size - 1
    title = f"The binomial laws of {trials} trials" if trials > 1 else "The binomial laws of 1 trial"
    if values[0] != 0:
        title = f"{title}, on the values {values[0]:g} to {values[-1]:g}"
    question = None
    if trials > 1 and (values[0] == 0 or state.is_given("family")):
        question = ask(state, goodness_of_fit.ANALYSIS, {"family": "binomial", "start": "0", "trials": str(trials)})
    return _Family(title, families.fit_binomial, df=trials - 1, feature=values, question=question)


def _draw_curve(state: SceneState, curve: Floats, feature: Floats, data: Floats) -> None:
    state.view.plane(feature - data @ feature, Ink.DATA, _SAME, "dashed")
    state.view.path(curve, Ink.MODEL, "The family", width=2.6)


def draw(state: SceneState) -> Picture:
    """A family, the fit of the data within it, and another member."""
    assert isinstance(state.options, Options)
    view = state.view
    data = state.data
    model = state.shares("model")
    family = _draw_family(state, state.options.family, data, model)
    fit = family.fit(data)
    member = model if family.anchored else family.fit(model)
    sides = pythagoras.Sides(
        "fit",
        whole=relative_entropy(data, member),
        first=relative_entropy(data, fit),
        second=relative_entropy(fit, member),
    )
    from_data = simplex.DivergenceFrom("reverse", data)
    view.ball(from_data, sides.first, Ink.FIT, "As likely as the fit", "dotted")
    view.path(np.array([data, member]), Ink.MUTED, dash="dotted", width=1.3)
    if isinstance(view, Segment):
        view.field(from_data, "K(f‖g)", np.empty(0), 1.0)
        view.stem(member, sides.whole, Ink.MODEL)
    view.dot(fit, "fit", Ink.FIT, "square")
    state.hold_data()

    def move(shares: Floats) -> Changes:
        return state.store("model", shares if family.anchored else family.fit(shares))

    view.handle("model", member, "member g", Ink.MODEL, move)
    readout = Readout(pythagoras.figures(sides), {"data": data, "fit": fit, "member": member})
    readout.values |= {"k": sides.first, "k_data_member": sides.whole, "k_fit_member": sides.second}
    if family.feature is not None:
        readout.figures.append(Value("Mean under f", Number(float(data @ family.feature))))
        readout.figures.append(Value("Mean under the fit", Number(float(fit @ family.feature))))
    if state.n is not None:
        statistic = 2 * state.n * sides.first
        readout.values |= {
            "g2": statistic,
            "df": family.df,
            "log10_p_chi2": chi_square.log10_tail(statistic, family.df),
        }
    notes = []
    if state.options.family == "independence" and not state.shape:
        notes.append("The groups do not form a two-way table, so the binomial family is shown.")
    line = _line(family, state.size)
    aside = pythagoras.plot(sides)
    return Picture(line, view, family.title, readout.figures, readout.values, aside, notes, question=family.question)


def _line(family: _Family, categories: int) -> str:
    if not family.exponential:
        return "The fit rescales each group, and since this family is not exponential the two parts need not add up."
    if categories == 2 and not family.df:
        return "With two categories this family holds every distribution, so the fit is the data: drag g to it."
    return "The fit has the data’s moments, so it is also the I-projection of every member g onto them."


SCENE = Scene(
    title="Maximum likelihood",
    summary="The fit within a family, and why it is also a projection on the data’s moments.",
    options=Options,
    draw=draw,
)
