"""The Neyman-Pearson boundary (11), the multiplicative path (12) and the Chernoff point."""

import math

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.distributions import neyman_pearson
from relentgui.maths.information import chernoff, simplex
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options import RealOption, model_option, rival_option
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Plot, Rule, Scale
from relentgui.scenes.cells import with_spare
from relentgui.scenes.scene import Picture, Scene
from relentgui.scenes.state import MOST_ENUMERATED, SceneOptions, SceneState, size_option
from relentgui.scenes.views import Changes
from relentgui.scenes.views.segment import Segment
from relentgui.scenes.views.triangle import Triangle

_MU = np.linspace(0, 1, 41)
_EFFORT = neyman_pearson.Effort(MOST_ENUMERATED // 3, neyman_pearson.QUICK.draws)
_MOST_CATEGORIES, _MOST_N = 20, 10_000
"""Past these, the samples that a drag has time for are too few near the boundary to give the two errors."""


class Options(SceneOptions, prefix="scene-two-hypotheses"):
    threshold = RealOption[float](
        "Threshold τ", 0.0, -700, 700, slider=(-0.5, 0.5), help="In nats: f⁰ is rejected when K(f‖f⁰) − K(f‖f¹) ≥ τ."
    )
    n = size_option()
    model, spare_model = with_spare(model_option("Model f⁰"))
    rival, spare_rival = with_spare(rival_option("Rival f¹"))


def draw(stage: SceneState) -> Picture:
    assert isinstance(stage.options, Options)
    view, first, second = stage.view, stage.shares("model"), stage.shares("rival")
    tau, n = stage.options.threshold, stage.sample_size
    ratios = simplex.safe_log(second) - simplex.safe_log(first)
    rates, best = chernoff.error_rates(first, second, tau), chernoff.chernoff(first, second)
    view.region(tau - ratios[None], Ink.MODEL, "Keep f⁰: error β if f¹ is true")
    view.region(ratios[None] - tau, Ink.RIVAL, "Reject f⁰: error α if f⁰ is true")
    view.plane(ratios - tau, Ink.TEXT, "Boundary")
    view.path(np.array([first, second]), Ink.MUTED, "Additive path", "dashed", 1.5)
    if isinstance(view, Segment):
        view.height("K", max(0.05, min(1.5, 2 * float(DivergenceFrom("forward", first).at(second)))))
        view.curve(DivergenceFrom("forward", first), Ink.MODEL, "K(f‖f⁰)")
        view.curve(DivergenceFrom("forward", second), Ink.RIVAL, "K(f‖f¹)")
    view.dot(stage.observed, "data f", Ink.DATA)
    figures = [
        Value("Rate of α", nats(rates[0]), "α falls like exp(−n × this), equation (10)."),
        Value("Rate of β", nats(rates[1]), "β falls like exp(−n × this)."),
        Value("Chernoff C", nats(best.information), "The best rate for both errors at once."),
    ]
    values: dict[str, object] = {
        "tau": tau,
        "rate_alpha": rates[0],
        "rate_beta": rates[1],
        "chernoff": best.information,
    }
    line, aside = "No category is possible under both hypotheses, so one observation tells them apart.", None
    if best.point is not None and best.information < 1e-12:
        line = "The two hypotheses are the same. Drag them apart."
    elif best.point is not None:
        line = "Slide the threshold along the path: as one error grows rarer, the other grows more common."
        values["mu"] = mu = _path(stage, first, second, tau, rates, best.point)
        figures.append(Value("μ", Number(mu) if abs(mu) < 1e6 else "none", "Where the path crosses the boundary."))
        aside = _rates_plot(first, second, mu)
    if n <= _MOST_N and stage.size <= _MOST_CATEGORIES:
        law = neyman_pearson.law(first, second, n, np.random.default_rng(0), tau, _EFFORT)
        errors = law.at(tau)
        for name, letter, log_error in (("alpha", "α", errors.log_alpha), ("beta", "β", errors.log_beta)):
            values[f"log10_{name}"] = error = log_error / math.log(10)
            title = f"Sampled {letter}, n = {n:,}" if law.draws else f"{letter} at n = {n:,}"
            text = f"From {law.draws:,} weighted samples. Test’s Model against rival draws more."
            figures.append(Value(title, Number(error, Unit.LOG10_P), text if law.draws else "Exact."))
    values["rejected"] = against = bool(stage.observed @ ratios >= tau - 1e-12)
    figures.append(Value("The data", "reject f⁰" if against else "keep f⁰"))
    stage.hold("rival", "rival f¹", Ink.RIVAL, "square")
    stage.hold("model", "model f⁰", Ink.MODEL)
    return Picture(line, view, "Testing f⁰ against f¹", figures, values, aside)


def _path(
    stage: SceneState, first: Floats, second: Floats, tau: float, rates: tuple[float, float], point: Floats
) -> float:
    """Draw the multiplicative path with the threshold on it, and give its μ."""
    view, mu = stage.view, chernoff.mu_at(first, second, tau)
    common = (first > 0) & (second > 0)
    ratios = np.log(second[common]) - np.log(first[common])

    def move(shares: Floats) -> Changes:
        return stage.change("threshold", f"{simplex.normalised(shares[common]) @ ratios:.4g}")

    if isinstance(view, Triangle):
        view.ball(DivergenceFrom("forward", first), rates[0], Ink.MODEL)
        view.ball(DivergenceFrom("forward", second), rates[1], Ink.RIVAL)
    beyond = 0.5 + np.sinh(np.linspace(-6, 6, 201)) / max(float(np.ptp(ratios)), 1e-9)
    view.path(chernoff.multiplicative_mixture(first, second, beyond), Ink.FIT, dash="dotted", width=1.2)
    view.path(chernoff.multiplicative_mixture(first, second, _MU), Ink.FIT, "Multiplicative path")
    if tau:
        view.dot(point, "Chernoff point", Ink.FIT, "ring")
    crossing = chernoff.multiplicative_mixture(first, second, mu)
    view.handle("threshold", crossing, "f(μ)" if tau else "Chernoff point", Ink.FIT, move, "triangle")
    return mu


def _rates_plot(first: Floats, second: Floats, mu: float) -> Plot:
    path = chernoff.multiplicative_mixture(first, second, _MU)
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
