"""The report of a one-way table as a mixture of fixed components."""

import math
from dataclasses import replace

import numpy as np

from relentgui.analyses.common import decision_blocks
from relentgui.analyses.mixtures import mixture_weights
from relentgui.analyses.mixtures.mixture_of_counts import CountsResult, Refutation
from relentgui.model.numbers import Unit, format_number, render
from relentgui.model.report.blocks import Column, Grid, Report, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Mark, Plot, Points, Scale


def present(result: CountsResult) -> Report:
    """The report of the best mixture and its test."""
    fit = result.fit
    if not fit.converged:
        return decision_blocks.unconverged("the mixture")
    decision = result.decision
    names = [f"component {index + 1}" for index in range(len(fit.weights))]
    titles = [name.capitalize() for name in names]
    blocks = (
        _verdict(result, names),
        decision_blocks.figures(decision),
        *mixture_weights.uniqueness_notes(result.estimates),
        *decision_blocks.notes(decision),
        _stacked_plot(result, titles),
        mixture_weights.path_plot(titles, fit),
        mixture_weights.descent_plot("K", fit, fit.trace, fit.k),
        *decision_blocks.plots(decision),
        mixture_weights.weights_grid("Component", titles, result.estimates),
        _fitted_grid(result, names),
        _steps_grid(result, titles),
        decision_blocks.working(decision, result.table.counts, result.fitted, mixture_weights.EM_STEP),
    )
    values = {
        "weights": fit.weights,
        "unique": result.estimates.is_unique,
        "ranges": result.estimates.ranges,
        "fitted": result.fitted,
        "trace": fit.trace,
    }
    return Report(blocks, decision_blocks.values(decision) | values)


def present_refutation(refutation: Refutation) -> Report:
    """The report of data that no mixture can give."""
    sentence = f"No mixture fits: every component forbids “{refutation.category}”, which was seen."
    return Report((Verdict(sentence, "Refuted", "rejected"),), {"k": math.inf})


def _verdict(result: CountsResult, names: list[str]) -> Verdict:
    """The weights in words, and then the verdict of the test."""
    if result.estimates.is_unique:
        opening = f"The best mixture is {mixture_weights.in_words(names, result.fit.weights)}. "
    else:
        widest = int(np.ptp(result.estimates.ranges, axis=1).round(6).argmax())
        least, greatest = (format_number(end, Unit.SHARE) for end in result.estimates.ranges[widest])
        opening = f"The weights are not unique: a best mixture has from {least} to {greatest} of {names[widest]}. "
    verdict = decision_blocks.verdict(
        result.decision, rejected="The counts do not fit it", kept="The counts are compatible with it"
    )
    finding = verdict.sentence if isinstance(verdict.sentence, tuple) else (verdict.sentence,)
    citation = opening + render(verdict.citation) if verdict.citation else ""
    return replace(verdict, sentence=(opening, *finding), citation=citation)


def _stacked_plot(result: CountsResult, titles: list[str]) -> Plot:
    """The components' counts, one on another, under the data."""
    axis = result.table.axes[0]
    places = np.arange(len(axis.labels))
    inks = mixture_weights.inks(result.parts.sum(axis=1))
    marks: list[Mark] = []
    for index, top in enumerate(result.parts.cumsum(axis=0)):
        base = top - result.parts[index]
        label = titles[index] if index in inks else ""
        marks.append(Bars(places, top, y_base=base, ink=inks.get(index, Ink.TEXT), opacity=0.7, label=label))
    marks.append(Points(places, result.table.counts, size=10, label="Observed"))
    return Plot("Data and mixture", Scale(axis.name, categories=axis.labels), Scale("Count"), tuple(marks))


def _fitted_grid(result: CountsResult, names: list[str]) -> Grid:
    axis = result.table.axes[0]
    columns = (
        Column(axis.name, axis.labels),
        Column("Observed", result.table.counts, Unit.COUNT, term="observed"),
        Column("Fitted", result.fitted, Unit.COUNT, term="fitted"),
        *(Column(f"From {name}", part, Unit.COUNT) for name, part in zip(names, result.parts, strict=True)),
    )
    return Grid("Observed and fitted", columns)


def _steps_grid(result: CountsResult, titles: list[str]) -> Grid:
    fit = result.fit
    columns = (
        Column("Step", np.arange(len(fit.trace)), Unit.COUNT),
        Column("K", fit.trace, Unit.NATS, term="relative_entropy"),
        *(Column(title, weights) for title, weights in zip(titles, fit.path.T, strict=True)),
    )
    return Grid("EM steps", columns)
