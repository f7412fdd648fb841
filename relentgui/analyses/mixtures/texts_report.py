"""The report of a text as a mixture of known texts."""

import numpy as np

from relentgui.analyses.mixtures import mixture_weights
from relentgui.analyses.mixtures.mixture_of_texts import TextsResult
from relentgui.maths.mixtures.stretches import MOST_SYMBOLS
from relentgui.model.numbers import Number, Unit, format_number, nats
from relentgui.model.report.blocks import Block, Formula, Note, Report, Value, Values, Verdict, working_section
from relentgui.model.report.plots import Area, Plot, Scale, under

_MOST_PARTS = 300
_MODEL = Formula(
    r"P(\mathrm{stretch}) = \sum_q \rho_q\,h^q(\mathrm{stretch})",
    "Each stretch comes whole from one source: a smoothed Markov chain, thinned to the size of the smallest.",
)


def present(result: TextsResult) -> Report:
    """The report of each source's share, and of where it lies in the text."""
    fit = result.fit
    names = result.source_names
    blocks: tuple[Block, ...] = (
        _verdict(result),
        _figures(result),
        *_notes(result),
        *_along_the_text(result),
        mixture_weights.path_plot(names, fit.mixture),
        mixture_weights.descent_plot("Code length", fit.mixture, fit.code_length_by_step, fit.code_length),
        mixture_weights.weights_grid("Source", names, result.estimates),
        working_section((_MODEL, mixture_weights.EM_STEP)),
    )
    values = {
        "sources": names,
        "weights": result.estimates.weights,
        "unique": result.estimates.is_unique,
        "ranges": result.estimates.ranges,
        "code_length": fit.code_length,
    }
    return Report(blocks, values)


def _verdict(result: TextsResult) -> Verdict:
    shares = mixture_weights.in_words(result.source_names, result.estimates.weights)
    if result.estimates.is_unique:
        return Verdict(f"{result.text.name} is {shares}.", shares)
    return Verdict(f"The shares are not unique. One best mixture is {shares}.", shares)


def _figures(result: TextsResult) -> Values:
    figures = (
        Value("Code length", nats(result.fit.code_length), "A symbol, under the mixture.", term="cross_entropy"),
        Value("Best source alone", nats(result.fit.best_single_code_length), "Its code length, a symbol."),
        Value("Stretches", Number(len(result.stretches.lengths), Unit.COUNT)),
        Value("Their length", Number(result.stretch_length, Unit.COUNT)),
        Value("Order", Number(result.order, Unit.COUNT), "Of each source’s Markov chain.", term="markov_order"),
    )
    return Values(figures)


def _notes(result: TextsResult) -> list[Note]:
    notes = mixture_weights.uniqueness_notes(result.estimates)
    notes.append(Note("These shares are among the ticked sources. Anything else goes to the source most like it."))
    if result.foreign_share > 0.2:
        share = format_number(result.foreign_share, Unit.SHARE)
        notes.append(Note(f"{share} of its symbols are in none of the sources.", warning=True))
    if result.stretches.begins is None:
        length = result.stretch_length
        text = f"Counts alone give stretches of only {length} symbols, which blur the sources. Prefer the text."
        notes.append(Note(text, warning=True))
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
    marks = tuple(
        Area(*under(x, heights[index + 1], heights[index]), ink=ink, opacity=0.75, label=result.source_names[index])
        for index, ink in mixture_weights.inks(result.split.sum(axis=1)).items()
    )
    along = Scale("Symbol", limits=(0, result.text.length), whole=True)
    return [Plot("Along the text", along, Scale("Share", limits=(0, 1)), marks, wide=True)]
