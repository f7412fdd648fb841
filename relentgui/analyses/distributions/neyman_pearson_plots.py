"""The plots of the test between two simple hypotheses."""

import math

import numpy as np

from relentgui.analyses.common.one_way import model_points
from relentgui.analyses.distributions.neyman_pearson_result import TwoHypotheses
from relentgui.maths.arrays import Floats
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Line, Mark, Plot, Points, Rule, Scale

_LN10 = math.log(10)
_MOST_BARS = 150
_CLASSES = 60


def statistic_plot(result: TwoHypotheses) -> Plot:
    """The statistic under each hypothesis. Few values get a bar each, and many are gathered into classes."""
    law = result.law
    probabilities = np.exp(np.stack([law.log_null, law.log_alternative]))
    peaks = probabilities[:, 1:-1].max(axis=1, keepdims=True, initial=0)
    is_visible = np.isfinite(law.values) & (probabilities > 1e-4 * peaks).any(axis=0)
    places = law.values[is_visible]
    heights = probabilities[:, is_visible]
    width = 0.1
    if len(places) > 1:
        width = float(np.ptp(places)) / (len(places) - 1)
        if len(places) > _MOST_BARS or np.diff(places).min() < 0.5 * width:
            edges = np.linspace(places[0], places[-1], _CLASSES + 1)
            heights = np.stack([np.histogram(places, edges, weights=row)[0] for row in heights])
            places = (edges[1:] + edges[:-1]) / 2
            width = float(edges[1] - edges[0])
    marks: tuple[Mark, ...] = (
        Bars(places, heights[0], 0.9 * width, ink=Ink.MODEL, opacity=0.6, label="If the model is true"),
        Bars(places, heights[1], 0.9 * width, ink=Ink.RIVAL, opacity=0.6, label="If the rival is"),
        Rule(x=result.errors.tau, ink=Ink.REJECT, label="τ: reject to its right"),
        *_data_rule(result),
    )
    return Plot("The statistic", Scale("K(f‖model) − K(f‖rival)", information=True), Scale("Probability"), marks)


def _data_rule(result: TwoHypotheses) -> list[Rule]:
    """The data's statistic, if it is finite and the laws on show are those of the data's n."""
    observation = result.observation
    if observation is None or observation.n != result.law.n:
        return []
    if observation.statistic is None or math.isinf(observation.statistic):
        return []
    return [Rule(x=observation.statistic, dash="solid", label="Data")]


def roc_plot(result: TwoHypotheses) -> Plot:
    """Power against α for every threshold, with this test marked."""
    alphas = np.exp(result.law.log_alphas)
    powers = -np.expm1(result.law.log_betas)
    # α + power rises along the curve, so rounding it thins the corners evenly.
    _, corners = np.unique(np.round(150 * (alphas + powers)), return_index=True)
    alpha = math.exp(result.errors.log_alpha)
    marks: tuple[Mark, ...] = (
        Line(np.arange(2.0), np.arange(2.0), "dotted", 1.0, ink=Ink.MUTED, label="Guessing"),
        Line(np.r_[0, alphas[corners], 1], np.r_[0, powers[corners], 1], ink=Ink.FIT, label="Every threshold"),
        Points(np.array([alpha]), np.array([result.errors.power]), size=11.0, ink=Ink.REJECT, label="This test"),
    )
    return Plot("ROC curve", Scale("α", limits=(-0.03, 1.03)), Scale("Power, 1 − β", limits=(-0.03, 1.05)), marks)


def sizes_plot(result: TwoHypotheses) -> Plot:
    """Both errors against n, beside the lines of their limiting rates."""
    by_size = result.by_size
    sizes = by_size.sizes
    if result.design.tau is None:
        title = "Errors against n, at this level"
        beta_label = "Stein’s rate of β"
    else:
        title = "Errors against n, at this threshold"
        beta_label = "Rate of β"
    alphas = by_size.log_alphas / _LN10
    betas = by_size.log_betas / _LN10
    marks: tuple[Mark, ...] = (
        Rule(x=float(result.law.n), ink=Ink.MUTED, dash="dotted"),
        Line(sizes, alphas, ink=Ink.MODEL),
        Points(sizes, alphas, "circle", 6.0, ink=Ink.MODEL, label="α"),
        *_rate_line(sizes, by_size.alpha_rate, Ink.MODEL, "Rate of α"),
        Line(sizes, betas, ink=Ink.RIVAL),
        Points(sizes, betas, "square", 6.0, ink=Ink.RIVAL, label="β"),
        *_rate_line(sizes, by_size.beta_rate, Ink.RIVAL, beta_label),
    )
    return Plot(title, Scale("n", whole=True), Scale("log₁₀ of the error"), marks)


def _rate_line(sizes: Floats, rate: float, ink: Ink, label: str) -> list[Line]:
    if 0 < rate < math.inf:
        return [Line(sizes, -sizes * rate / _LN10, "dashed", 1.5, ink=ink, label=label)]
    return []


def distributions_plot(result: TwoHypotheses) -> Plot:
    """The data, the two hypotheses, and f(μ) between them unless neither fits."""
    marks: list[Mark] = []
    if result.data is not None:
        marks.append(Bars(np.arange(len(result.data)), result.data, label="Data", opacity=0.5))
    marks.append(model_points(result.design.null, "Model"))
    marks.append(model_points(result.design.alternative, "Rival", Ink.RIVAL, "square"))
    neither_fits = result.observation is not None and result.observation.choice == "neither"
    title = "The data, the model and the rival"
    if result.boundary is not None and not neither_fits:
        title = "f(μ): the likeliest data to cause an error"
        marks.append(model_points(result.boundary.point, "f(μ)", Ink.FIT, "triangle"))
    categories = Scale(result.variable, categories=result.labels)
    return Plot(title, categories, Scale("Share"), tuple(marks))
