"""Belief as observations arrive: a Dirichlet prior, equations (16) and (17), or simple hypotheses, (15)."""

import functools
from dataclasses import replace

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.distributions.arrivals import running_counts
from relentgui.maths.information import simplex, triangle
from relentgui.maths.information.divergence import relative_entropy
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options import (
    Choice,
    IntegerOption,
    RealOption,
    Stored,
    hypotheses_option,
    model_option,
    seed_option,
)
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Dash, Line, Mark, Plot, Rule, Scale, Shading
from relentgui.scenes.cells import with_spare
from relentgui.scenes.scene import Picture, Scene
from relentgui.scenes.state import SceneOptions, SceneState
from relentgui.scenes.views import short
from relentgui.scenes.views.bars import BarChart
from relentgui.scenes.views.segment import ALONG, Segment
from relentgui.scenes.views.triangle import PIXELS, Triangle

_INKS = Ink.MODEL, Ink.RIVAL, Ink.FIT, Ink.EXTRA, Ink.REJECT, Ink.MUTED
_DASHES: tuple[Dash, ...] = "solid", "dashed", "dotted"
_DIRICHLET = {"prior": ("dirichlet",)}


def _leaning(size: int | None) -> Stored:
    count = size or 2
    return [",".join("4" if cell == lean else "1" for cell in range(count)) for lean in (-1, *range(min(count, 5)))]


class Options(SceneOptions, prefix="scene-bayes"):
    prior = Choice(
        "Prior",
        {"dirichlet": "Dirichlet", "hypotheses": "Simple hypotheses"},
        help="Belief spread over all models, or shared equally among a few.",
    )
    seen = IntegerOption[int | None](
        "Seen",
        None,
        0,
        1e15,
        slider=(0, 100),
        blank="all",
        rest=100,
        help="How many observations have arrived, in random order.",
    )
    strength = RealOption[float](
        "Strength α",
        6.0,
        0.01,
        1e9,
        slider=(0.5, 500),
        logarithmic=True,
        help="How many observations the prior guess is worth.",
        when=_DIRICHLET,
    )
    model, spare_model = with_spare(model_option("Prior guess π"), when=_DIRICHLET)
    hypotheses, spare_hypotheses = with_spare(
        hypotheses_option(), when={"prior": ("hypotheses",)}, presets={"Even, and leaning each way": _leaning}
    )
    seed = seed_option()


def draw(stage: SceneState) -> Picture:
    assert isinstance(stage.options, Options)
    options, n = stage.options, stage.sample_size
    counts = simplex.whole_counts(stage.observed, n) if stage.n is None else stage.counts
    seen = n if options.seen is None else min(options.seen, n)
    frames = np.arange(n + 1) if n <= 60 else np.unique(np.append(0, np.geomspace(1, n, 70).round().astype(int)))
    frames[-1] = n
    times = np.union1d(frames, [seen])
    running = running_counts(counts, times, np.random.default_rng(options.seed))
    now = int(np.searchsorted(times, seen))
    picture = (_dirichlet if options.prior == "dirichlet" else _hypotheses)(stage, times, running, now)
    notes = [f"The table holds proportions, which are shown as {n} observations."] * (stage.n is None)
    figures = [Value("Seen", f"{seen:,} of {n:,}" if n < 1e6 else f"{seen:,}"), *picture.figures]
    values = {"seen": running[now], **picture.values}
    return replace(picture, figures=figures, values=values, notes=notes, frames=frames.tolist(), frame=seen)


def _dirichlet(stage: SceneState, times: Ints, running: Floats, now: int) -> Picture:
    assert isinstance(stage.options, Options)
    view, guess, strength = stage.view, stage.shares("model"), stage.options.strength
    prior, posteriors = strength * guess, strength * guess + running
    means = posteriors / posteriors.sum(axis=1, keepdims=True)
    posterior, mean, weight = posteriors[now], means[now], strength / float(posteriors[now].sum())
    if isinstance(view, Triangle):
        view.heat(triangle.power_field(posterior - 1, PIXELS), Shading(0, 1, "Posterior density, of its peak"))
    if isinstance(view, Segment):
        view.height("Density, as a share of its peak", 1.08, information=False)
        for shape, ink, label in ((prior, Ink.MODEL, "Prior"), (posterior, Ink.FIT, "Posterior")):
            along = np.insert(ALONG, np.searchsorted(ALONG[:, 0], shape[0] / shape.sum()), shape / shape.sum(), axis=0)
            logs = np.log(np.maximum(along, 1e-3 * (shape < 1) + 1e-300)) @ (shape - 1)
            view.marks.append(Line(along[:, 0], np.exp(logs - logs.max()), ink=ink, label=label))
    if isinstance(view, BarChart):
        view.whiskers("posterior mean", *np.quantile(_draws(posterior), [0.025, 0.975], axis=0))
    else:
        view.ball(*_most_of(prior), Ink.MODEL, "95% of the prior", "dashed")
        view.ball(*_most_of(posterior), Ink.FIT, "95% of the posterior", fill=0.15 * (stage.size != 3))
    view.path(means[: now + 1], Ink.FIT, "Its mean so far", width=1)
    if running[now].any():
        f = simplex.normalised(running[now])
        view.path(np.array([guess, f]), Ink.MUTED, dash="dotted", width=1.3)
        view.dot(f, "data f", Ink.DATA)
    view.dot(mean, "posterior mean", Ink.FIT, "square")
    stage.hold("model", "guess π", Ink.MODEL)
    figures = [Value("Weight of π, λ", Number(weight), "α/(α + n), equation (17).")]
    shown = zip(stage.labels[:4], mean.tolist(), strict=False)
    figures += [Value(f"Mean of {short(label, 12)}", Number(share)) for label, share in shown]
    line = "The posterior tightens as data arrive, and its mean slides from the guess π toward the data f."
    aside = _history("The posterior mean", "Share", times, means, now, [short(label, 12) for label in stage.labels])
    return Picture(line, view, "Prior and posterior", figures, {"mean": mean, "weight": weight}, aside)


def _most_of(shape: Floats) -> tuple[DivergenceFrom, float]:
    """The set K(mean‖g) ≤ level, a contour of (16), that holds 95% of a Dirichlet law."""
    bowl = DivergenceFrom("reverse", shape / shape.sum())
    return bowl, float(np.quantile(bowl.at(_draws(shape)), 0.95))


def _draws(shape: Floats) -> Floats:
    """From a Dirichlet law. The seed is fixed, so that a region holds still while it is dragged."""
    logs = np.full((min(4000, 200_000 // len(shape)), len(shape)), -np.inf)
    rng, positive = np.random.default_rng(0), shape[shape > 1e-200]
    size = len(logs), len(positive)
    # Γ(a) is Γ(a + 1) U^(1/a), whose logarithm does not underflow for a small a.
    logs[:, shape > 1e-200] = np.log(rng.gamma(positive + 1, size=size)) - rng.exponential(size=size) / positive
    weights = np.exp(logs - logs.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def _hypotheses(stage: SceneState, times: Ints, running: Floats, now: int) -> Picture:
    view, models = stage.view, np.array(stage.rows("hypotheses"))
    logs, names = simplex.safe_log(models), [f"H{place + 1}" for place in range(len(models))]
    scores = np.where((running > 0) @ (models == 0).T, -np.inf, running @ logs.T)
    alive = np.isfinite(scores).any(axis=1, keepdims=True)
    odds = np.exp(scores - np.where(alive, scores.max(axis=1, keepdims=True), 0))
    beliefs = odds / np.where(alive, odds.sum(axis=1, keepdims=True), 1)
    for place, (model, name) in enumerate(zip(models, names, strict=True)):
        ink = _INKS[place % len(_INKS)]
        view.region(logs[place] - np.delete(logs, place, axis=0), ink, f"{name} wins")
        if isinstance(view, Segment):
            view.height("K(f‖H)", 0.6)
            view.curve(DivergenceFrom("forward", model), ink, "")
    arrived = running[1 : now + 1] / running[1 : now + 1].sum(axis=1, keepdims=True)
    figures = [
        Value(f"P({name} | data)", Number(float(p), Unit.SHARE)) for name, p in zip(names, beliefs[now], strict=True)
    ]
    if len(arrived):
        view.path(arrived, Ink.DATA, "The data so far", width=1.3)
        view.dot(arrived[-1], "data f", Ink.DATA)
        nearest = min(relative_entropy(arrived[-1], model) for model in models)
        figures.append(Value("Least K(f‖H)", nats(nearest), "The hypothesis with the least K wins, by (15)."))
    for place, (model, name) in enumerate(zip(models, names, strict=True)):
        move = functools.partial(stage.store_row, "hypotheses", place)
        view.handle(name, model, name, _INKS[place % len(_INKS)], move)
    line = (
        "Each hypothesis wins in the cell of the data nearest to it in K, and ever more surely as n grows."
        if beliefs[now].any()
        else "Every hypothesis is refuted: each forbids a category that has been seen."
    )
    aside = _history("Belief in each hypothesis", "Posterior", times, beliefs, now, names)
    return Picture(line, view, "Where each hypothesis wins", figures, {"posterior": beliefs[now]}, aside)


def _history(title: str, label: str, times: Ints, shares: Floats, now: int, names: list[str]) -> Plot:
    far = bool(times[-1] > 200)
    lines = zip(shares.T, names, _INKS, _DASHES * 2, strict=False)
    marks: list[Mark] = [Line(times, y, dash, ink=ink, label=name) for y, name, ink, dash in lines]
    marks.append(Rule(float(times[now]), dash="dotted", ink=Ink.MUTED))
    return Plot(title, Scale("Observations", whole=True, logarithmic=far), Scale(label, limits=(0, 1.03)), tuple(marks))


SCENE = Scene(
    title="Bayes",
    summary="A Dirichlet prior and its posterior as observations arrive, and the cells where simple hypotheses win.",
    options=Options,
    draw=draw,
    played="seen",
)
