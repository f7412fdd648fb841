"""A text as a mixture of known texts: what share of it is French?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relentgui.analyses.mixtures import mixture_weights
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, Progress
from relentgui.maths.mixtures import stretches
from relentgui.maths.mixtures.mixture import expectation, fit_mixture, standard_errors, weight_ranges
from relentgui.maths.sequences.grams import GramCounts
from relentgui.model.analysis import Context
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.numbers import Number, Unit, format_number, nats
from relentgui.model.options import AvailableData
from relentgui.model.report.blocks import Block, Formula, Note, Report, Section, Value, Values, Verdict
from relentgui.model.report.plots import Area, Plot, Scale, under


def is_comparable(other: Symbolic, available: AvailableData) -> bool:
    """Whether it is cut into the same kind of symbol as the text in hand."""
    text = available.dataset
    return (
        isinstance(text, Symbolic)
        and other.separator == text.separator
        and not set(text.symbols).isdisjoint(other.symbols)
    )


def run(text: Symbolic, sources: Sequence[Symbolic], stretch: int | None, seed: int, context: Context) -> Report:
    if len(sources) < 2:
        raise Refusal(
            "Open and tick two or more known texts, such as English and French. Examples has six languages.",
            "sources",
        )
    for source in sources:
        if source.separator != text.separator:
            raise Refusal(
                f"{source.name} and {text.name} are cut into different symbols. Read both with one alphabet.", "sources"
            )
    if not all(each.length for each in (text, *sources)):
        raise Refusal("A text with no symbols cannot be mixed.")
    length = min(stretch or (10 if text.separator else 50), text.longest_gram)
    order = min(1 if text.alphabet == "words" else 3, length, *(source.longest_gram for source in sources)) - 1
    if isinstance(text, Text):
        pieces, begins = stretches.cut(text.codes, text.starts, length)
    else:
        pieces, begins = stretches.of_grams(text.grams(length, progress=context.progress)), None
    known, symbols = _in_one_alphabet(text, sources, order + 1, context.progress)
    logs = stretches.log_likelihoods(pieces, known, symbols, np.random.default_rng(seed), context.progress)
    shares, tops = pieces.symbols / pieces.symbols.sum(), logs.max(axis=0)
    # Scaling a stretch's likelihoods alike shifts K and moves no weight.
    components = np.exp(np.maximum(logs - tops, -600)) * shares
    found = fit_mixture(shares, components, steps=int(np.clip(1e8 / logs.size, 5, 500)), progress=context.progress)
    weights, names = found.weights, [source.name for source in sources]
    ranges = weight_ranges(shares, components, weights)
    unique = mixture_weights.is_unique(ranges)
    errors = standard_errors(pieces.symbols / length, components, weights) if unique else None
    scale = float(shares @ pieces.lengths)
    lengths = (found.trace - shares @ tops) / scale
    least = float(-shares @ (np.log(found.fitted / shares) + tops)) / scale
    notes = mixture_weights.uniqueness_notes(ranges)
    notes.append(Note("These shares are among the ticked sources. Anything else goes to the source most like it."))
    foreign = ~np.isin(pieces.codes, np.concatenate([source.grams[:, -1] for source in known]))
    if (strange := float(np.average(foreign, weights=np.repeat(shares, pieces.lengths)))) > 0.2 and not text.separator:
        if strange > 0.5:
            raise Refusal(
                f"{format_number(strange, Unit.SHARE)} of the symbols of {text.name} are in none of the sources.",
                "sources",
            )
        notes.append(Note(f"{format_number(strange, Unit.SHARE)} of its symbols are in none of the sources.", True))
    if begins is None:
        notes.append(
            Note(
                f"Counts alone give stretches of only {length} symbols, which blur the sources. Prefer the text.", True
            )
        )
    elif text.length > stretches.MOST_SYMBOLS:
        notes.append(Note(f"Evenly spaced stretches were scored: {len(pieces.codes):,} of {text.length:,} symbols."))
    words = mixture_weights.in_words(names, weights)
    figures = (
        Value("Code length", nats(least), "A symbol, under the mixture."),
        Value("Best source alone", nats(float((-logs @ shares).min()) / scale), "Its code length, a symbol."),
        Value("Stretches", Number(len(shares), Unit.COUNT)),
        Value("Their length", Number(length, Unit.COUNT)),
        Value("Order", Number(order, Unit.COUNT), "Of each source’s Markov chain."),
    )
    model = Formula(
        r"P(\mathrm{stretch}) = \sum_q \rho_q\,h^q(\mathrm{stretch})",
        "Each stretch comes whole from one source: a smoothed Markov chain, thinned to the size of the smallest.",
    )
    where = [] if begins is None else [_along(names, expectation(shares, components, weights), begins, text.length)]
    blocks: tuple[Block, ...] = (
        Verdict(
            f"{text.name} is {words}." if unique else f"The shares are not unique. One best mixture is {words}.", words
        ),
        Values(figures),
        *notes,
        *where,
        *mixture_weights.trace_plots(names, found, lengths, "Code length", least),
        mixture_weights.weights_grid("Source", names, weights, ranges, errors),
        Section("Show the working", (model, mixture_weights.EM_STEP)),
    )
    return Report(
        blocks, {"sources": names, "weights": weights, "unique": unique, "ranges": ranges, "code_length": least}
    )


def _in_one_alphabet(
    text: Symbolic, sources: Sequence[Symbolic], length: int, progress: Progress
) -> tuple[list[GramCounts], int]:
    """The sources' grams in codes that extend the text's own, and how many codes there are."""
    codes = {symbol: code for code, symbol in enumerate(text.symbols)}
    tables = []
    for source in sources:
        recoded = np.array([codes.setdefault(symbol, len(codes)) for symbol in source.symbols])
        table = source.grams(length, progress=progress)
        tables.append(replace(table, grams=recoded[table.grams]))
    return tables, len(codes)


def _along(names: Sequence[str], split: Floats, begins: Ints, length: int) -> Plot:
    """Each source's share of each part of the text, one on another."""
    firsts = np.unique(np.linspace(0, len(begins), 300, endpoint=False).astype(int))
    parts = np.add.reduceat(split, firsts, axis=1)
    tops = np.repeat(np.cumsum(np.concatenate([0 * parts[:1], parts]), axis=0) / parts.sum(axis=0), 2, axis=1)
    x = np.repeat(np.append(begins[firsts], length), 2)[1:-1].astype(float)
    marks = tuple(
        Area(*under(x, tops[place + 1], tops[place]), ink=ink, opacity=0.75, label=names[place])
        for place, ink in mixture_weights.inks(split.sum(axis=1)).items()
    )
    return Plot(
        "Along the text",
        Scale("Symbol", limits=(0, length), whole=True),
        Scale("Share", limits=(0, 1)),
        marks,
        wide=True,
    )
