"""The Neyman-Pearson boundary (11), the multiplicative path (12) and the Chernoff point."""

import math
from dataclasses import replace

import numpy as np

from relentgui.analyses.distributions.neyman_pearson import ANALYSIS as MODEL_AGAINST_RIVAL
from relentgui.maths.arrays import Floats
from relentgui.maths.distributions import neyman_pearson
from relentgui.maths.information import chernoff, simplex
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.model.numbers import Number, Unit, nats, typed, without_noise
from relentgui.model.options import RealOption, Stored, model_option, rival_option
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.model.report.paper import ScreenText, with_hint
from relentgui.model.report.plots import Line, Plot, Rule, Scale
from relentgui.model.request import Request
from relentgui.model.units import follow_unit
from relentgui.scenes.cells import exact_entries, with_spare
from relentgui.scenes.options import SceneOptions, size_option
from relentgui.scenes.questions import ask
from relentgui.scenes.scene import Picture, Readout, Scene
from relentgui.scenes.state import MOST_ENUMERATED, SceneState
from relentgui.scenes.views import Changes
from relentgui.scenes.views.segment import Segment
from relentgui.scenes.views.triangle import Triangle

_MU = np.linspace(0, 1, 41)
_EFFORT = neyman_pearson.Effort(MOST_ENUMERATED // 3, neyman_pearson.QUICK.draws)
_MOST_CATEGORIES = 20
_MOST_N = 10_000
"""Past these, the samples that a drag has time for are too few near the boundary to give the two errors."""


class Options(SceneOptions, prefix="scene-two-hypotheses"):
    """The two hypotheses, the threshold of the test and the size of a sample."""

    threshold = RealOption[float](
        "Threshold τ, typed in nats",
        0.0,
        -700,
        700,
        slider=(-0.5, 0.5),
        help="f⁰ is rejected when K(f‖f⁰) − K(f‖f¹) ≥ τ.",
    )
    n = size_option()
    model, spare_model = with_spare(model_option("Model f⁰"))
    rival, spare_rival = with_spare(rival_option("Rival f¹"))


def draw(state: SceneState) -> Picture:
    """The boundary of the test between two hypotheses, and its two errors."""
    assert isinstance(state.options, Options)
    view = state.view
    first = state.shares("model")
    second = state.shares("rival")
    tau = state.options.threshold
    log_ratios = simplex.safe_log(second) - simplex.safe_log(first)
    alpha_rate, beta_rate = chernoff.error_rates(first, second, tau)
    best = chernoff.chernoff(first, second)
    _draw_regions(state, first, second, log_ratios - tau)
    view.dot(state.observed, "data f", Ink.DATA)
    values = {"tau": tau, "rate_alpha": alpha_rate, "rate_beta": beta_rate, "chernoff": best.information}
    readout = Readout([Value("Threshold τ", nats(tau), term="neyman_pearson_test")], {**values, "rejected": None})
    readout.figures.append(Value("Chernoff C", nats(best.information), "The best rate for both errors at once."))
    if state.sample_size <= _MOST_N and state.size <= _MOST_CATEGORIES:
        _add_errors(readout, first, second, state.sample_size, tau)
    readout.figures += [
        Value("α falls at rate", nats(alpha_rate), follow_unit("α falls like exp(−n × this).")),
        Value("β falls at rate", nats(beta_rate), follow_unit("β falls like exp(−n × this).")),
    ]
    aside = None
    if best.point is None:
        line = "No category is possible under both hypotheses, so one observation tells them apart."
    elif best.information < 1e-12:
        line = ScreenText("The two hypotheses are the same: drag them apart.", "The two hypotheses are the same.")
    else:
        line = ScreenText(
            "Slide the threshold along the path: as one error grows rarer, the other grows more common.",
            "As the threshold moves along the path, one error grows rarer and the other more common.",
        )
        if isinstance(view, Triangle):
            view.ball(DivergenceFrom("forward", first), alpha_rate, Ink.MODEL)
            view.ball(DivergenceFrom("forward", second), beta_rate, Ink.RIVAL)
        mu = chernoff.mu_at(first, second, tau)
        path = _draw_path(state, first, second, mu, best.point if tau else None)
        readout.values["mu"] = mu
        readout.figures.append(
            Value("μ", Number(without_noise(mu)) if abs(mu) < 1e6 else "none", "Where the path crosses the boundary.")
        )
        aside = _rates_plot(first, second, path, mu)
    state.hold("rival", "rival f¹", Ink.RIVAL, "square")
    state.hold("model", "model f⁰", Ink.MODEL)
    picture = Picture(line, view, "Testing f⁰ against f¹", readout.figures, readout.values, aside)
    if not state.is_given("rival"):
        note = with_hint("This rival is an example.", "Drag it, or type your own, to have the data judged.")
        return replace(picture, notes=[note])
    return replace(picture, question=_question(state, first, second, tau))


def _question(state: SceneState, first: Floats, second: Floats, tau: float) -> Request | None:
    """The Test pane's own test, at the level until the user sets a threshold."""
    stored: dict[str, Stored] = {
        "null": exact_entries(state.labels, first),
        "alternative": exact_entries(state.labels, second),
    }
    if state.is_given("threshold"):
        stored["tau"] = typed(tau)
    return ask(state, MODEL_AGAINST_RIVAL, stored)


def _draw_regions(state: SceneState, first: Floats, second: Floats, normal: Floats) -> None:
    """The two sides of the boundary normal·f = 0. They decide only once the user has set the threshold."""
    view = state.view
    if state.is_given("threshold"):
        view.region(-normal[None], Ink.MODEL, "Keep f⁰: error β if f¹ is true")
        view.region(normal[None], Ink.RIVAL, "Reject f⁰: error α if f⁰ is true")
    else:
        view.region(-normal[None], Ink.MODEL, "Nearer f⁰: error β if f¹ is true")
        view.region(normal[None], Ink.RIVAL, "Nearer f¹: error α if f⁰ is true")
    view.plane(normal, Ink.TEXT, "Boundary")
    view.path(np.array([first, second]), Ink.MUTED, "Additive path", "dashed", 1.5)
    if isinstance(view, Segment):
        from_first = DivergenceFrom("forward", first)
        view.height("K", float(np.clip(2 * from_first.at(second), 0.05, 1.5)))
        view.curve(from_first, Ink.MODEL, "K(f‖f⁰)")
        view.curve(DivergenceFrom("forward", second), Ink.RIVAL, "K(f‖f¹)")


def _add_errors(readout: Readout, first: Floats, second: Floats, n: int, tau: float) -> None:
    """α and β for samples of n."""
    law = neyman_pearson.law(first, second, n, np.random.default_rng(0), tau, _EFFORT)
    errors = law.at(tau)
    for name, letter, log_error in (("alpha", "α", errors.log_alpha), ("beta", "β", errors.log_beta)):
        log10_error = log_error / math.log(10)
        if law.draws:
            label = f"Sampled {letter}, n = {n:,}"
            text = f"From {law.draws:,} weighted samples. Test’s Model against rival draws more."
        else:
            label = f"{letter} at n = {n:,}"
            text = "Exact."
        readout.figures.append(Value(label, Number(log10_error, Unit.LOG10_PROBABILITY), text))
        readout.values[f"log10_{name}"] = log10_error


def _draw_path(state: SceneState, first: Floats, second: Floats, mu: float, apart: Floats | None) -> Floats:
    """Draw the multiplicative path with the threshold at μ, and give its points at `_MU`.

    `apart` is the Chernoff point, unless the threshold is on it.
    """
    view = state.view
    common = (first > 0) & (second > 0)
    ratios = np.log(second[common]) - np.log(first[common])

    def move(shares: Floats) -> Changes:
        return state.change("threshold", f"{simplex.normalised(shares[common]) @ ratios:.4g}")

    beyond = 0.5 + np.sinh(np.linspace(-6, 6, 81)) / max(float(np.ptp(ratios)), 1e-9)
    points = chernoff.multiplicative_mixture(first, second, np.concatenate([_MU, beyond, [mu]]))
    between = points[: len(_MU)]
    view.path(points[len(_MU) : -1], Ink.FIT, dash="dotted", width=1)
    view.path(between, Ink.FIT, "Multiplicative path")
    if apart is not None:
        view.dot(apart, "Chernoff point", Ink.FIT, "ring")
    view.handle("threshold", points[-1], "Chernoff point" if apart is None else "f(μ)", Ink.FIT, move, "triangle")
    return between


def _rates_plot(first: Floats, second: Floats, path: Floats, mu: float) -> Plot:
    marks = (
        Line(_MU, DivergenceFrom("forward", first).at(path), ink=Ink.MODEL, label="α"),
        Line(_MU, DivergenceFrom("forward", second).at(path), "dashed", ink=Ink.RIVAL, label="β"),
        Rule(mu if 0 <= mu <= 1 else math.nan, dash="dotted", ink=Ink.FIT, label="Threshold"),
    )
    return Plot("The two rates of error", Scale("μ", limits=(0, 1)), Scale("Rate", information=True), marks)


SCENE = Scene(
    title="Two hypotheses",
    summary="The Neyman-Pearson boundary, both regions of error, the two paths and the Chernoff point.",
    options=Options,
    draw=draw,
)
