"""A one-way table as a mixture of fixed components, by EM (Bavaud 2009, section 5.4.2)."""

import math
from dataclasses import replace

import numpy as np

from relentgui.analyses.common import decision_blocks
from relentgui.analyses.common.significance import run_test
from relentgui.analyses.mixtures import mixture_weights
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.mixtures.mixture import fit_mixture, standard_errors, weight_ranges
from relentgui.maths.significance.calibration import PValue, Sampling, SignificanceTest, discrepancy, excess_of
from relentgui.maths.significance.decision import Decision
from relentgui.model.analysis import Context
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Unit, render
from relentgui.model.report.blocks import Column, Grid, Note, Report, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Mark, Plot, Points, Scale


def run(table: Table, components: Floats, seed: int, simulate: bool, context: Context) -> Report:
    axis, counts, n = table.axes[0], table.counts, table.total
    components = np.where(table.included, components, 0.0)
    if not (kept := components.sum(axis=1)).all():
        raise Refusal(f"Component {kept.argmin() + 1} allows only categories that are excluded.", "component")
    components = components / kept[:, None]
    found = fit_mixture(counts / n, components, progress=context.progress)
    weights, fitted = found.weights, n * found.fitted
    if math.isinf(found.k):
        label = axis.labels[np.argmax((counts > 0) & ~components.any(axis=0))]
        sentence = f"No mixture fits: every component forbids “{label}”, which was seen."
        return Report((Verdict(sentence, "Refuted", "rejected"),), {"k": math.inf})
    ranges = weight_ranges(counts / n, components, weights)
    unique, names = mixture_weights.is_unique(ranges), [f"component {place + 1}" for place in range(len(weights))]
    errors = standard_errors(counts, components, weights) if unique and table.measure != "proportions" else None
    df = int((fitted > 0).sum() - np.linalg.matrix_rank(components[weights > 0]))
    measured = discrepancy(counts, fitted, df, max(0, len(counts) - len(weights)))

    def draw_under_fit(sampling: Sampling) -> PValue:
        def draw(size: int) -> Floats:
            samples = sampling.rng.multinomial(round(n), found.fitted / found.fitted.sum(), size)
            return np.array([2 * n * fit_mixture(each / n, components, weights, steps=0).k for each in samples])

        return sampling.run(measured.g2, draw, 20_000 + 10 * components.size)

    # Near a weight of 0 the law of 2nK is no chi-square, however large the counts.
    clear = errors is not None and (len(weights) == 1 or bool((weights > 3 * np.nan_to_num(errors, nan=1.0)).all()))
    excess = excess_of(fitted) if clear else math.inf

    def report(outcome: Decision) -> Report:
        verdict = decision_blocks.verdict(
            outcome, rejected="The counts do not fit it", kept="The counts are compatible with it"
        )
        shares = mixture_weights.in_words(names, weights)
        lead = (
            f"The best mixture is {shares}. "
            if unique
            else f"The weights are not unique. One best mixture is {shares}. "
        )
        rest = verdict.sentence if isinstance(verdict.sentence, tuple) else (verdict.sentence,)
        titles = [name.capitalize() for name in names]
        columns = (
            Column(axis.name, axis.labels),
            Column("Observed", counts, Unit.COUNT),
            Column("Fitted", fitted, Unit.COUNT),
            *(
                Column(f"From {name}", n * w * h, Unit.COUNT)
                for name, w, h in zip(names, weights, components, strict=True)
            ),
        )
        trace = Column("Step", np.arange(len(found.trace)), Unit.COUNT), Column("K", found.trace, Unit.NATS)
        blocks = (
            replace(verdict, sentence=(lead, *rest), citation=verdict.citation and lead + render(verdict.citation)),
            decision_blocks.figures(outcome),
            *mixture_weights.uniqueness_notes(ranges),
            *(note for note in decision_blocks.notes(outcome) if isinstance(note, Note)),
            _stacked(table, n * weights[:, None] * components, titles),
            *mixture_weights.trace_plots(titles, found, found.trace, "K", found.k),
            *decision_blocks.plots(outcome),
            mixture_weights.weights_grid("Component", titles, weights, ranges, errors),
            Grid("Observed and fitted", columns),
            Grid("EM steps", (*trace, *map(Column, titles, found.path.T))),
            decision_blocks.working(outcome, counts, fitted, mixture_weights.EM_STEP),
        )
        values = {"weights": weights, "unique": unique, "ranges": ranges, "fitted": fitted, "trace": found.trace}
        return Report(blocks, decision_blocks.values(outcome) | values)

    return run_test(
        table,
        SignificanceTest(measured, len(counts), excess, draw_under_fit),
        report,
        context,
        seed=seed,
        show_draws=simulate,
    )


def _stacked(table: Table, parts: Floats, names: list[str]) -> Plot:
    """The components' counts, one on another, under the data."""
    axis, tops = table.axes[0], parts.cumsum(axis=0)
    places, inks = np.arange(len(axis.labels)), mixture_weights.inks(parts.sum(axis=1))
    marks: list[Mark] = [
        Bars(places, top, y_base=top - own, ink=inks.get(rank, Ink.TEXT), opacity=0.7, label=name * (rank in inks))
        for rank, (top, own, name) in enumerate(zip(tops, parts, names, strict=True))
    ]
    marks.append(Points(places, table.counts, size=10, label="Observed"))
    return Plot("Data and mixture", Scale(axis.name, categories=axis.labels), Scale("Count"), tuple(marks))
