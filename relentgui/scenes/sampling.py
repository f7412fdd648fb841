"""The types of samples of n, the asymptotic rate formula (4), and the acceptance region of test (6)."""

import math

import numpy as np

from relentgui.maths.arrays import Bools, Floats
from relentgui.maths.information import lattice, simplex
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.maths.significance import chi_square
from relentgui.model.numbers import Number, Unit, typed
from relentgui.model.options import Choice, model_option, seed_option
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Plot, Points, Scale, segments
from relentgui.scenes.cells import with_spare
from relentgui.scenes.scene import Picture, Scene
from relentgui.scenes.state import MOST_ENUMERATED, SceneOptions, SceneState, data_option, size_option
from relentgui.scenes.views import View
from relentgui.scenes.views.bars import BarChart
from relentgui.scenes.views.flat import Flat
from relentgui.scenes.views.segment import ALONG, Segment

_SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000)
_MOST_DRAWN = {2: 201, 3: 1891, 4: 1771}
"""The most types that each view draws, which are those of n = 200, 60 and 20."""


class Options(SceneOptions, prefix="scene-sampling"):
    n = size_option()
    show = Choice(
        "Show",
        {"types": "Every type", "samples": "Simulated samples"},
        help="Where the types are too many to draw, simulated samples are shown in any case.",
    )
    model, spare_model = with_spare(model_option("Model g"))
    data = data_option()
    seed = seed_option()


def draw(stage: SceneState) -> Picture:
    assert isinstance(stage.options, Options)
    view, g, n = stage.view, stage.shares("model"), stage.sample_size
    limit = chi_square.threshold(stage.level, int((g > 0).sum()) - 1) / 2
    types = lattice.all_types(n, stage.size, MOST_ENUMERATED)
    drawable = types is not None and len(types) <= _MOST_DRAWN.get(stage.size, 0) and not isinstance(view, BarChart)
    exact = drawable and stage.options.show == "types"
    rng = np.random.default_rng(stage.options.seed)
    counts = types if exact else rng.multinomial(n, g, min(500, 20_000 // stage.size)).astype(float)
    assert counts is not None
    rates, logs = lattice.scaled_divergence(counts, g), lattice.log_probability(counts, g)
    outside = rates > limit + 1e-12
    view.ball(DivergenceFrom("forward", g), limit / n, Ink.MODEL, f"Kept at level {typed(stage.level)}", fill=0.13)
    view.ball(DivergenceFrom("forward", g), limit / (4 * n), Ink.MODEL, "With 4n", "dotted")
    if isinstance(view, Segment):
        _heights(view, counts, np.exp(logs) if exact else None, g, outside)
    else:
        largest = min(22.0, 420 / n) if stage.size == 3 else min(16.0, 220 / n)
        sizes = np.maximum(largest * np.exp((logs - logs.max()) / 2), 2.2) if exact else np.full(len(logs), 5.0)
        # Samples of one type would hide each other.
        shaken = rng.normal(0, 0.12 / n, counts.shape) * (not exact and n <= 100) * (counts > 0)
        _cloud(view, (counts / n + shaken) / (1 + shaken.sum(axis=1, keepdims=True)), sizes, outside, exact)
    stage.hold_data()
    stage.hold("model", "model g", Ink.MODEL)

    nearest = simplex.whole_counts(stage.data, n)
    log10_type = float(lattice.log_probability(nearest, g)) / math.log(10)
    log10_rate = -float(lattice.scaled_divergence(nearest, g)) / math.log(10)
    figures = [
        Value("n", Number(n, Unit.COUNT)),
        *([Value("Type nearest f", ", ".join(f"{c:.0f}" for c in nearest))] if stage.size < 5 and n < 1e4 else []),
        Value("P(that type)", Number(log10_type, Unit.LOG10_P), "The exact probability of the type nearest to f."),
        Value("exp(−nK)", Number(log10_rate, Unit.LOG10_P), "Its asymptotic rate, formula (4)."),
    ]
    values: dict[str, object] = {"n": n, "type": nearest, "log10_p_type": log10_type, "log10_rate": log10_rate}
    if types is not None:
        rejected = types[lattice.scaled_divergence(types, g) > limit + 1e-12]
        values["size"] = size = 10 ** lattice.log10_total(lattice.log_probability(rejected, g))
        figures.append(Value("Rejected, exact", Number(size, Unit.SHARE), "How often test (6) rejects a true model."))
    if not exact:
        values["rejected_share"] = share = float(outside.mean())
        figures.append(Value(f"Rejected, of {len(counts)}", Number(share, Unit.SHARE), "Of the simulated samples."))
    line = (
        "Each possible sample is a type. Its probability falls like exp(−nK) as it leaves the model."
        if exact
        else "Samples crowd around the model as n grows: with 4n the kept region is half as wide."
    )
    title = f"{'The types' if exact else 'Simulated samples'} of n = {n:,}"
    close_up = view.close_up(counts / n) if isinstance(view, Flat) and not exact else None
    aside = close_up or _against_the_rate(rates, logs)
    return Picture(line, view, title, figures, values, aside, frames=_SIZES, frame=n)


def _cloud(view: View, points: Floats, sizes: Floats, outside: Bools, exact: bool) -> None:
    kept = "Types, by probability" if exact else "Samples"
    view.cloud(points[~outside], Ink.MUTED, kept, sizes[~outside], 0.6)
    view.cloud(points[outside], Ink.REJECT, "Rejected", sizes[outside], 0.7)


def _heights(view: Segment, counts: Floats, probabilities: Floats | None, g: Floats, outside: Bools) -> None:
    """Stems of probability, or of simulated frequency, under the curve exp(−nK) scaled to meet them."""
    n, label = counts[0].sum(), "Simulated share" if probabilities is None else "Exact probability"
    x = counts[:, 0] / n
    if probabilities is None:
        x, first, times = np.unique(x, return_index=True, return_counts=True)
        probabilities, outside = times / times.sum(), outside[first]
    peak = float(probabilities.max())
    view.height("Probability", 1.15 * peak, information=False)
    for chosen, ink, text in ((~outside, Ink.MUTED, label), (outside, Ink.REJECT, "Rejected")):
        stems = segments(x[chosen], x[chosen]), segments(np.zeros(1), probabilities[chosen])
        view.marks.append(Line(*stems, width=float(np.clip(150 / n, 1, 6)), ink=ink, label=text))
    along = np.union1d(ALONG[:, 0], np.clip(g[0] + np.linspace(-5, 5, 101) * math.sqrt(g[0] * g[1] / n), 0, 1))
    curve = peak * np.exp(-n * DivergenceFrom("forward", g).at(np.stack([along, 1 - along], axis=1)))
    view.marks.append(Line(along, curve, ink=Ink.MODEL, label="exp(−nK), scaled"))


def _against_the_rate(rates: Floats, logs: Floats) -> Plot | None:
    shown = logs > -600
    if not shown.any():
        return None
    x, y = np.exp(-rates[shown]), np.exp(logs[shown])
    ends = np.array([min(float(x.min()), 0.1), 1.0])
    marks = Line(ends, ends, "dashed", 1.5, ink=Ink.MODEL, label="Equal"), Points(x, y, size=4, ink=Ink.MUTED)
    scales = Scale("exp(−nK)", logarithmic=True), Scale("Exact probability", logarithmic=True)
    return Plot("Probability against its rate", *scales, marks)


SCENE = Scene(
    title="Sampling",
    summary="The lattice of types, their probabilities against exp(−nK), and the acceptance region as n grows.",
    options=Options,
    draw=draw,
    played="n",
)
