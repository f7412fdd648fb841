"""Belief as observations arrive: a Dirichlet prior, equations (16) and (17), or simple hypotheses, (15)."""

import functools
from dataclasses import dataclass, replace

import numpy as np

from relentgui.analyses.distributions.bayes import ANALYSIS as BAYESIAN_SELECTION
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.distributions.arrivals import running_counts
from relentgui.maths.information import belief, simplex, triangle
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
from relentgui.model.report.paper import with_hint
from relentgui.model.report.plots import Dash, Line, Mark, Plot, Rule, Scale, Shading
from relentgui.scenes.cells import exact_entries, with_spare
from relentgui.scenes.options import SceneOptions
from relentgui.scenes.questions import ask
from relentgui.scenes.scene import Picture, Scene
from relentgui.scenes.state import SceneState
from relentgui.scenes.views import View, short
from relentgui.scenes.views.bars import BarChart
from relentgui.scenes.views.segment import ALONG, Segment
from relentgui.scenes.views.triangle import PIXELS, Triangle

_INKS = Ink.MODEL, Ink.RIVAL, Ink.FIT, Ink.EXTRA, Ink.REJECT, Ink.MUTED
_DASHES: tuple[Dash, ...] = "solid", "dashed", "dotted"
_DIRICHLET = {"prior": ("dirichlet",)}


def _leaning(size: int | None) -> Stored:
    """Equal shares, then one hypothesis for each of the first five categories, which gives it four times the rest."""
    count = size or 2
    rows = [["1"] * count]
    for favoured in range(min(count, 5)):
        rows.append(["4" if cell == favoured else "1" for cell in range(count)])
    return [",".join(row) for row in rows]


class Options(SceneOptions, prefix="scene-bayes"):
    """The prior, and how many observations have arrived."""

    prior = Choice(
        "Prior",
        {"dirichlet": "Dirichlet", "hypotheses": "Simple hypotheses"},
        help="Belief spread over all models, or shared equally among a few.",
        term="prior",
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
    model, spare_model = with_spare(model_option("Prior guess π", shared="guess", term="prior"), when=_DIRICHLET)
    hypotheses, spare_hypotheses = with_spare(
        hypotheses_option(), when={"prior": ("hypotheses",)}, presets={"Even, and leaning each way": _leaning}
    )
    seed = seed_option()


@dataclass(frozen=True, eq=False)
class _Arrivals:
    """The counts (k, m) after each of k numbers of observations, and the index of the one on show."""

    times: Ints
    counts: Floats
    now: int


def draw(state: SceneState) -> Picture:
    """Belief after some of the observations, which arrive in random order."""
    options = state.options
    assert isinstance(options, Options)
    n = state.sample_size
    counts = state.counts
    notes = []
    if state.n is None:
        counts = simplex.whole_counts(state.observed, n)
        notes.append(f"The table has no sample size, so its proportions are shown as {n} observations.")
    seen = n if options.seen is None else min(options.seen, n)
    frames = _frames(n)
    times = np.union1d(frames, [seen])
    running = running_counts(counts, times, np.random.default_rng(options.seed))
    arrivals = _Arrivals(times, running, int(np.searchsorted(times, seen)))
    if options.prior == "dirichlet":
        picture = _dirichlet(state, options.strength, arrivals)
    else:
        picture = _hypotheses(state, arrivals)
        if not state.is_given("hypotheses"):
            notes.append(
                with_hint("These hypotheses are examples.", "Drag them, or type your own, to have the data judged.")
            )
        elif seen == n:
            models = [exact_entries(state.labels, model) for model in state.rows("hypotheses")]
            picture = replace(picture, question=ask(state, BAYESIAN_SELECTION, {"model": models}))
    figures = [Value("Seen", f"{seen:,} of {n:,}" if n < 1e6 else f"{seen:,}"), *picture.figures]
    values = {"seen": running[arrivals.now], **picture.values}
    return replace(picture, figures=figures, values=values, notes=notes, frames=frames.tolist(), frame=seen)


def _frames(n: int) -> Ints:
    """The numbers of observations through which Play goes: all of them, or some 70 in equal ratios."""
    if n <= 60:
        return np.arange(n + 1)
    frames = np.unique(np.append(0, np.geomspace(1, n, 70).round().astype(int)))
    frames[-1] = n
    return frames


def _dirichlet(state: SceneState, strength: float, arrivals: _Arrivals) -> Picture:
    view = state.view
    now = arrivals.now
    guess = state.shares("model")
    prior = strength * guess
    posteriors = prior + arrivals.counts
    means = posteriors / posteriors.sum(axis=1, keepdims=True)
    weight = strength / float(posteriors[now].sum())
    _draw_densities(view, prior, posteriors[now])
    _draw_regions(view, prior, posteriors[now])
    view.path(means[: now + 1], Ink.FIT, "Its mean so far", width=1)
    if arrivals.counts[now].any():
        data = simplex.normalised(arrivals.counts[now])
        view.path(np.array([guess, data]), Ink.MUTED, dash="dotted", width=1.3)
        view.dot(data, "data f", Ink.DATA)
    view.dot(means[now], "posterior mean", Ink.FIT, "square")
    state.hold("model", "guess π", Ink.MODEL)
    names = [short(label, 12) for label in state.labels]
    figures = [Value("Weight of π, λ", Number(weight), "α/(α + n).")]
    for name, share in zip(names[:4], means[now].tolist(), strict=False):
        figures.append(Value(f"Mean of {name}", Number(share)))
    line = "The posterior tightens as data arrive, and its mean slides from the guess π toward the data f."
    aside = _history("The posterior mean", "Share", arrivals, means, names)
    return Picture(line, view, "Prior and posterior", figures, {"mean": means[now], "weight": weight}, aside)


def _draw_densities(view: View, prior: Floats, posterior: Floats) -> None:
    if isinstance(view, Triangle):
        view.heat(triangle.power_field(posterior - 1, PIXELS), Shading(0, 1, "Posterior density, of its peak"))
    if isinstance(view, Segment):
        view.height("Density, as a share of its peak", 1.08, information=False)
        for shape, ink, label in ((prior, Ink.MODEL, "Prior"), (posterior, Ink.FIT, "Posterior")):
            # A narrow peak would fall between the points of the grid.
            mean = shape / shape.sum()
            points = np.insert(ALONG, np.searchsorted(ALONG[:, 0], mean[0]), mean, axis=0)
            view.marks.append(Line(points[:, 0], belief.relative_density(shape, points), ink=ink, label=label))


def _draw_regions(view: View, prior: Floats, posterior: Floats) -> None:
    """Where 95% of belief lies. The seed is fixed, so that the whiskers of bars hold still in a drag."""
    if isinstance(view, BarChart):
        draws = belief.dirichlet_draws(posterior, np.random.default_rng(0))
        low, high = np.quantile(draws, [0.025, 0.975], axis=0)
        view.whiskers("posterior mean", low, high)
        return
    divergence, level = belief.credible_ball(prior, 0.95)
    view.ball(divergence, level, Ink.MODEL, "95% of the prior", "dashed")
    divergence, level = belief.credible_ball(posterior, 0.95)
    fill = 0.0 if isinstance(view, Triangle) else 0.15
    view.ball(divergence, level, Ink.FIT, "95% of the posterior", fill=fill)


def _hypotheses(state: SceneState, arrivals: _Arrivals) -> Picture:
    view = state.view
    models = np.array(state.rows("hypotheses"))
    logs = simplex.safe_log(models)
    names = [f"H{place + 1}" for place in range(len(models))]
    inks = [_INKS[place % len(_INKS)] for place in range(len(models))]
    posteriors = belief.hypothesis_posteriors(arrivals.counts, models)
    posterior = posteriors[arrivals.now]
    figures = []
    for place, name in enumerate(names):
        view.region(logs[place] - np.delete(logs, place, axis=0), inks[place], f"{name} wins")
        if isinstance(view, Segment):
            view.height("K(f‖H)", 0.6)
            view.curve(DivergenceFrom("forward", models[place]), inks[place], "")
        figures.append(Value(f"P({name} | data)", Number(float(posterior[place]), Unit.SHARE)))
    so_far = arrivals.counts[1 : arrivals.now + 1]
    if len(so_far):
        shares = so_far / so_far.sum(axis=1, keepdims=True)
        view.path(shares, Ink.DATA, "The data so far", width=1.3)
        view.dot(shares[-1], "data f", Ink.DATA)
        least = min(relative_entropy(shares[-1], model) for model in models)
        figures.append(Value("Least K(f‖H)", nats(least), "The hypothesis with the least K wins."))
    for place, name in enumerate(names):
        view.handle(name, models[place], name, inks[place], functools.partial(state.store_row, "hypotheses", place))
    if posterior.any():
        line = "Each hypothesis wins in the cell of the data nearest to it in K, and ever more surely as n grows."
    else:
        line = "Every hypothesis is refuted: each forbids a category that has been seen."
    aside = _history("Belief in each hypothesis", "Posterior", arrivals, posteriors, names)
    return Picture(line, view, "Where each hypothesis wins", figures, {"posterior": posterior}, aside)


def _history(title: str, label: str, arrivals: _Arrivals, shares: Floats, names: list[str]) -> Plot:
    """The first few columns of `shares` against the number of observations."""
    times = arrivals.times
    lines = zip(shares.T, names, _INKS, _DASHES * 2, strict=False)
    marks: list[Mark] = [Line(times, y, dash, ink=ink, label=name) for y, name, ink, dash in lines]
    marks.append(Rule(float(times[arrivals.now]), dash="dotted", ink=Ink.MUTED))
    time_axis = Scale("Observations", whole=True, logarithmic=bool(times[-1] > 200))
    return Plot(title, time_axis, Scale(label, limits=(0, 1.03)), tuple(marks))


SCENE = Scene(
    title="Bayes",
    summary="A Dirichlet prior and its posterior as observations arrive, and the cells where simple hypotheses win.",
    options=Options,
    draw=draw,
    played="seen",
)
