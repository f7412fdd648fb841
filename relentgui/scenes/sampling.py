"""The types of samples of n, the asymptotic rate formula (4), and the acceptance region of the test of fit."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Floats
from relentgui.maths.distributions import goodness_of_fit
from relentgui.maths.information import lattice, simplex
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.maths.significance import calibration, chi_square
from relentgui.model.numbers import Number, Unit, typed
from relentgui.model.options import Choice, model_option, seed_option
from relentgui.model.report.blocks import Value
from relentgui.model.report.outlines import segments
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Plot, Points, Scale
from relentgui.model.units import follow_unit
from relentgui.scenes.cells import with_spare
from relentgui.scenes.options import SceneOptions, data_option, size_option
from relentgui.scenes.questions import ask_fit
from relentgui.scenes.scene import Picture, Readout, Scene
from relentgui.scenes.state import MOST_ENUMERATED, SceneState
from relentgui.scenes.views import View
from relentgui.scenes.views.bars import BarChart
from relentgui.scenes.views.flat import Flat
from relentgui.scenes.views.segment import ALONG, Segment

_SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000)
_MOST_SIMULATED_COUNTS = 40_000
_MOST_DRAWN = {2: 201, 3: 1891, 4: 1771}
"""The most types that each view draws, which are those of n = 200, 60 and 20."""


class Options(SceneOptions, prefix="scene-sampling"):
    """The size of a sample, the model that it is drawn from, and the data."""

    n = size_option()
    show = Choice(
        "Show",
        {"types": "Every type", "samples": "Simulated samples"},
        help="Where the types are too many to draw, simulated samples are shown in any case.",
    )
    model, spare_model = with_spare(model_option("Model g"))
    data = data_option()
    seed = seed_option()


@dataclass(frozen=True, eq=False)
class _Samples:
    """The counts (k, m) on show: every type of n if `are_types`, and else simulated samples."""

    n: int
    counts: Floats
    log_probabilities: Floats
    is_rejected: Bools
    are_types: bool


def draw(state: SceneState) -> Picture:
    """The samples that a model gives, and the region in which the test keeps it."""
    options = state.options
    assert isinstance(options, Options)
    view = state.view
    model = state.shares("model")
    n = state.sample_size
    every_count = lattice.all_types(n, state.size, MOST_ENUMERATED)
    types = None if every_count is None else lattice.outcomes(every_count, model)
    limit = _limit(model, n, types, state.level)
    rng = np.random.default_rng(options.seed)
    most_drawn = 0 if isinstance(view, BarChart) else _MOST_DRAWN.get(state.size, 0)
    if options.show == "types" and types is not None and len(types.counts) <= most_drawn:
        shown = types
        title = f"The types of n = {n:,}"
        line = follow_unit(
            "Each possible sample is a type, whose probability falls like exp(−nK) as it leaves the model."
        )
    else:
        counts = rng.multinomial(n, model, min(500, 20_000 // state.size)).astype(float)
        shown = lattice.outcomes(counts, model)
        title = f"Simulated samples of n = {n:,}"
        line = "Samples crowd around the model as n grows: with 4n the kept region is half as wide."
    rates = shown.scaled_divergences
    samples = _Samples(n, shown.counts, shown.log_probabilities, lattice.passes(rates, limit), are_types=shown is types)
    from_model = DivergenceFrom("forward", model)
    view.ball(from_model, limit / n, Ink.MODEL, f"Kept at level {typed(state.level)}", fill=0.13)
    view.ball(from_model, limit / (4 * n), Ink.MODEL, "With 4n", "dotted")
    if isinstance(view, Segment):
        _draw_stems(view, samples, model)
    else:
        _draw_cloud(view, samples, rng)
    state.hold_data()
    state.hold("model", "model g", Ink.MODEL)
    size = None if types is None else lattice.rejection_probability(types, limit)
    readout = _readout(samples, simplex.whole_counts(state.data, n), model, size)
    close_up = view.close_up(shown.counts / n) if isinstance(view, Flat) and not samples.are_types else None
    aside = close_up or _against_the_rate(rates, samples.log_probabilities)
    question = ask_fit(state, model) if options.n is None else None
    return Picture(line, view, title, readout.figures, readout.values, aside, frames=_SIZES, frame=n, question=question)


def _limit(model: Floats, n: int, types: lattice.Outcomes | None, level: float) -> float:
    """The nK beyond which the test of fit rejects: exact, else simulated where counts are sparse, else chi-square's."""
    if types is not None:
        return lattice.exact_limit(types, level)
    test = goodness_of_fit.procedure(n * model, model)
    if not test.is_sparse:
        return chi_square.threshold(level, test.statistic.df) / 2
    possible = model[model > 0]
    draws = max(199, _MOST_SIMULATED_COUNTS // len(possible))
    null = goodness_of_fit.draw_null(n, possible, draws, np.random.default_rng(0))
    threshold = calibration.from_draws(0.0, null).threshold(level)
    assert threshold is not None
    return threshold / 2


def _readout(samples: _Samples, nearest: Floats, model: Floats, size: float | None) -> Readout:
    """The probability of the type nearest to the data, and how often the test rejects: `size`, if it is known."""
    n = samples.n
    outcome = lattice.outcomes(nearest, model)
    log10_type = float(outcome.log_probabilities) / math.log(10)
    log10_rate = -float(outcome.scaled_divergences) / math.log(10)
    figures = [
        Value("n", Number(n, Unit.COUNT), term="sample_size"),
        Value(
            "P(type of f)",
            Number(log10_type, Unit.LOG10_PROBABILITY),
            "The exact probability of the type nearest to f.",
        ),
        Value(
            follow_unit("exp(−nK)"),
            Number(log10_rate, Unit.LOG10_PROBABILITY),
            "Its asymptotic rate.",
            term="sanov_theorem",
        ),
    ]
    values: dict[str, object] = {"n": n, "type": nearest, "log10_p_type": log10_type, "log10_rate": log10_rate}
    if size is not None:
        values["size"] = size
        figures.append(
            Value("Rejected, exact", Number(size, Unit.SHARE), "How often the test of fit rejects a true model.")
        )
    if not samples.are_types:
        share = float(samples.is_rejected.mean())
        values["rejected_share"] = share
        label = f"Rejected, of {len(samples.counts)}"
        figures.append(Value(label, Number(share, Unit.SHARE), "Of the simulated samples."))
    if len(model) < 5 and n < 1e4:
        figures.append(Value("Type nearest f", ", ".join(f"{count:.0f}" for count in nearest)))
    return Readout(figures, values)


def _draw_cloud(view: View, samples: _Samples, rng: np.random.Generator) -> None:
    n = samples.n
    points = samples.counts / n
    if samples.are_types:
        label = "Types, by probability"
        logs = samples.log_probabilities
        largest = min(22.0, 420 / n) if view.size == 3 else min(16.0, 220 / n)
        sizes = np.maximum(largest * np.exp((logs - logs.max()) / 2), 2.2)
    else:
        label = "Samples"
        sizes = np.full(len(points), 5.0)
        if n <= 100:
            # Samples of one type would hide each other.
            jitter = np.where(points > 0, rng.normal(0, 0.12 / n, points.shape), 0.0)
            points = (points + jitter) / (1 + jitter.sum(axis=1, keepdims=True))
    rejected = samples.is_rejected
    view.cloud(points[~rejected], Ink.MUTED, label, sizes[~rejected], 0.6)
    view.cloud(points[rejected], Ink.REJECT, "Rejected", sizes[rejected], 0.7)


def _draw_stems(view: Segment, samples: _Samples, model: Floats) -> None:
    """Stems of probability, or of simulated frequency, under the curve exp(−nK) scaled to meet them."""
    n = samples.n
    x = samples.counts[:, 0] / n
    rejected = samples.is_rejected
    if samples.are_types:
        label = "Exact probability"
        heights = np.exp(samples.log_probabilities)
    else:
        label = "Simulated share"
        x, first, repeats = np.unique(x, return_index=True, return_counts=True)
        heights = repeats / repeats.sum()
        rejected = rejected[first]
    peak = float(heights.max())
    view.height("Probability", 1.15 * peak, information=False)
    width = float(np.clip(150 / n, 1, 6))
    for chosen, ink, text in ((~rejected, Ink.MUTED, label), (rejected, Ink.REJECT, "Rejected")):
        stems_x = segments(x[chosen], x[chosen])
        stems_y = segments(np.zeros(1), heights[chosen])
        view.marks.append(Line(stems_x, stems_y, width=width, ink=ink, label=text))
    standard_error = math.sqrt(model[0] * model[1] / n)
    near_model = np.clip(model[0] + np.linspace(-5, 5, 101) * standard_error, 0, 1)
    along = np.union1d(ALONG[:, 0], near_model)
    k = DivergenceFrom("forward", model).at(np.stack([along, 1 - along], axis=1))
    view.marks.append(Line(along, peak * np.exp(-n * k), ink=Ink.MODEL, label=follow_unit("exp(−nK), scaled")))


def _against_the_rate(rates: Floats, logs: Floats) -> Plot | None:
    shown = logs > -600
    if not shown.any():
        return None
    x = np.exp(-rates[shown])
    y = np.exp(logs[shown])
    ends = np.array([min(float(x.min()), 0.1), 1.0])
    marks = Line(ends, ends, "dashed", 1.5, ink=Ink.MODEL, label="Equal"), Points(x, y, size=4, ink=Ink.MUTED)
    scales = Scale(follow_unit("exp(−nK)"), logarithmic=True), Scale("Exact probability", logarithmic=True)
    return Plot("Probability against its rate", *scales, marks)


SCENE = Scene(
    title="Sampling",
    summary="The lattice of types, their probabilities against exp(−nK), and the acceptance region as n grows.",
    options=Options,
    draw=draw,
    played="n",
)
