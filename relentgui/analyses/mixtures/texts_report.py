"""The report of a text as a mixture of known texts."""

import numpy as np

from relentgui.analyses.mixtures import mixture_weights
from relentgui.analyses.mixtures.mixture_of_texts import TextsResult
from relentgui.maths.mixtures.calibrated_shares import STRAY_SHARE
from relentgui.maths.mixtures.stretches import MOST_SYMBOLS
from relentgui.model.numbers import Number, Unit, format_number, nats
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Value,
    Values,
    Verdict,
    working_section,
)
from relentgui.model.report.outlines import under
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Bars, Line, Plot, Scale

_MOST_PARTS = 300
_MODEL = Formula(
    r"P(\mathrm{stretch}) = \sum_q \rho_q\,h^q(\mathrm{stretch})",
    "Each stretch comes whole from one source: a smoothed Markov chain, thinned to the size of the smallest.",
)
_CALIBRATION = Formula(
    r"v_q = \sum_r C_{qr}\,\rho_r",
    "Each stretch votes for the sources in proportion to their likelihoods. The text’s mean vote v is solved for the"
    " shares ρ, where column r of C is the mean vote of text that was held out of source r.",
)
_NONE = "none of these"
_NEARLY_ALL = 0.9


def present(result: TextsResult) -> Report:
    """The report of each source's share, and of where it lies in the text."""
    shares = result.shares
    blocks: tuple[Block, ...] = (
        _verdict(result),
        _figures(result),
        *_notes(result),
        *_plots(result),
        _shares_grid(result),
        working_section((_MODEL, _CALIBRATION)),
    )
    values = {
        "sources": result.source_names,
        "weights": shares.weights,
        "weights_lower": shares.lower,
        "weights_upper": shares.upper,
        "none_of_these": shares.foreign,
        "found": [result.source_names[index] for index in _found(result)],
        "em_weights": result.estimates.weights,
        "unique": result.estimates.is_unique,
        "ranges": result.estimates.ranges,
        "code_length": result.fit.code_length,
    }
    return Report(blocks, values)


def _found(result: TextsResult) -> list[int]:
    """The sources whose share is surely above 0, the largest first."""
    shares = result.shares
    if shares.foreign >= _NEARLY_ALL:
        return []
    return [int(index) for index in np.argsort(-shares.weights, kind="stable") if shares.lower[index] > 0]


def _percent(share: float) -> str:
    return format_number(float(share), Unit.SHARE)


def _verdict(result: TextsResult) -> Verdict:
    name = result.text.name
    shares = result.shares
    found = _found(result)
    if shares.foreign >= _NEARLY_ALL:
        return Verdict(f"{name} is like none of these sources.", "None of these")
    if not found and shares.foreign >= STRAY_SHARE:
        foreign = _percent(shares.foreign)
        sentence = f"{foreign} of {name} is like none of these sources, and the source of the rest cannot be told."
        return Verdict(sentence, f"{foreign} {_NONE}")
    if not found:
        return Verdict(f"These sources are too alike for their shares of {name} to be told.", "Cannot be told")
    if len(found) == 1 and shares.foreign < STRAY_SHARE:
        source = result.source_names[found[0]]
        least = _percent(shares.lower[found[0]])
        return Verdict(f"{name} is at least {least} {source}, and no other source is found in it.", source)
    names = [result.source_names[index] for index in found]
    weights = shares.weights[found]
    if shares.foreign >= STRAY_SHARE:
        names.append(_NONE)
        weights = np.append(weights, shares.foreign)
    words = mixture_weights.in_words(names, weights)
    return Verdict(f"{name} is {words}.", words)


def _figures(result: TextsResult) -> Values:
    shares = result.shares
    coverage = f"{100 * (1 - result.level):g}%"
    largest = [
        Value(
            result.source_names[index],
            f"{_percent(shares.lower[index])} to {_percent(shares.upper[index])}",
            f"The {coverage} interval of its calibrated share.",
        )
        for index in np.argsort(-shares.weights, kind="stable")[:2]
    ]
    figures = (
        *largest,
        Value("None of these", Number(shares.foreign, Unit.SHARE), "The stretches that no source could have written."),
        Value("Stretches", Number(len(result.stretches.lengths), Unit.COUNT), "The parts into which the text is cut."),
        Value("Their length", Number(result.stretch_length, Unit.COUNT), "In symbols."),
        Value("Code length", nats(result.fit.code_length), "A symbol, under EM’s mixture.", term="cross_entropy"),
        Value("Best source alone", nats(result.fit.best_single_code_length), "Its code length, a symbol."),
        Value("Order", Number(result.order, Unit.COUNT), "Of each source’s Markov chain.", term="markov_order"),
    )
    return Values(figures)


def _shares_grid(result: TextsResult) -> Grid:
    shares = result.shares
    recognised = "How much of its own held-out text goes to this source, before the correction."
    columns = (
        Column("Source", [*result.source_names, _NONE.capitalize()]),
        Column("Share", np.append(shares.weights, shares.foreign), Unit.SHARE, term="held_out_share"),
        Column("From", np.append(shares.lower, np.nan), Unit.SHARE, "The lower end of the interval."),
        Column("To", np.append(shares.upper, np.nan), Unit.SHARE, "The upper end of the interval."),
        Column("Recognised", np.append(shares.own_votes, np.nan), Unit.SHARE, recognised),
    )
    return Grid("Shares", columns, tuple(_found(result)))


def _plots(result: TextsResult) -> list[Plot]:
    """Where the sources lie in the text leads, unless their shares cannot be told."""
    if _found(result) or result.shares.foreign >= STRAY_SHARE:
        return [*_along_the_text(result), _shares_plot(result)]
    return [_shares_plot(result)]


def _shares_plot(result: TextsResult) -> Plot:
    shares = result.shares
    places = np.arange(len(shares.weights) + 1)
    # NaN breaks the line between one interval and the next.
    ends = np.stack([shares.lower, shares.upper, np.full(len(shares.lower), np.nan)], axis=1).ravel()
    marks = (
        Bars(places, np.append(shares.weights, shares.foreign), ink=Ink.FIT, opacity=0.7, label="Share"),
        Line(np.repeat(places[:-1], 3), ends, width=3, ink=Ink.TEXT, label="Interval"),
    )
    sources = Scale("Source", categories=(*result.source_names, _NONE.capitalize()))
    return Plot("Share of each source", sources, Scale("Share", limits=(0, 1.03)), marks)


def _notes(result: TextsResult) -> list[Note]:
    notes = []
    if not result.estimates.is_unique:
        notes.append(Note("The shares are not unique: some of these sources are copies or mixtures of others."))
    if result.stretches.begins is None:
        length = result.stretch_length
        notes.append(
            Note(f"Counts alone give stretches of only {length} symbols. The text would give narrower intervals.")
        )
    elif result.text.length > MOST_SYMBOLS:
        scored = len(result.stretches.codes)
        notes.append(Note(f"Evenly spaced stretches were scored: {scored:,} of {result.text.length:,} symbols."))
    return notes


def _along_the_text(result: TextsResult) -> list[Plot]:
    """Each source's share of each part of the text, one on another, if the stretches have places."""
    begins = result.stretches.begins
    if begins is None:
        return []
    first_stretches = np.unique(np.linspace(0, len(begins), _MOST_PARTS, endpoint=False).astype(int))
    parts = np.add.reduceat(result.split, first_stretches, axis=1)
    boundaries = np.pad(parts.cumsum(axis=0), ((1, 0), (0, 0))) / parts.sum(axis=0)
    edges = np.append(begins[first_stretches], result.text.length)
    # Each height stands at both ends of its part, which draws steps.
    x = np.repeat(edges, 2)[1:-1].astype(float)
    heights = np.repeat(boundaries, 2, axis=1)
    names = [*result.source_names, _NONE.capitalize()]
    totals = result.split.sum(axis=1)
    inks = mixture_weights.inks(totals[:-1]) | {len(names) - 1: Ink.MUTED}
    marks = tuple(
        Area(*under(x, heights[index + 1], heights[index]), ink=ink, opacity=0.75, label=names[index])
        for index, ink in inks.items()
        if totals[index] > 0
    )
    along = Scale("Symbol", limits=(0, result.text.length), whole=True)
    return [Plot("Along the text", along, Scale("Share", limits=(0, 1)), marks, wide=True)]
