"""A text as a mixture of known texts: what share of it is French?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Progress
from relentgui.maths.mixtures import stretches
from relentgui.maths.mixtures.inference import WeightEstimates, estimate_weights
from relentgui.maths.mixtures.mixture import expectation
from relentgui.maths.mixtures.stretches import SourceMixture, Stretches
from relentgui.maths.sequences.grams import GramCounts
from relentgui.model.analysis import Context
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.numbers import Unit, format_number
from relentgui.model.options import AvailableData


@dataclass(frozen=True, eq=False, kw_only=True)
class TextsResult:
    """The best mixture of the sources.

    split: (sources, stretches), each stretch's share of the text, divided among the sources.
    foreign_share: the share of the letters that are in no source. It is 0 for words, where new ones are usual.
    """

    text: Symbolic
    source_names: list[str]
    stretches: Stretches
    stretch_length: int
    order: int
    fit: SourceMixture
    estimates: WeightEstimates
    split: Floats
    foreign_share: float


def is_comparable(other: Symbolic, available: AvailableData) -> bool:
    """Whether it is cut into the same kind of symbol as the text in hand."""
    text = available.dataset
    return (
        isinstance(text, Symbolic)
        and other.separator == text.separator
        and not set(text.symbols).isdisjoint(other.symbols)
    )


def compute(
    text: Symbolic, sources: Sequence[Symbolic], context: Context, *, stretch: int | None, seed: int
) -> TextsResult:
    """Cut the text into stretches, score each under every source, and fit the sources' weights."""
    _check_sources(text, sources)
    default_length = 10 if text.separator else 50
    length = min(stretch or default_length, text.longest_gram)
    longest_useful_gram = 1 if text.alphabet == "words" else 3
    gram_length = min(longest_useful_gram, length, *(source.longest_gram for source in sources))
    if isinstance(text, Text):
        pieces = stretches.cut(text.codes, text.starts, length)
    else:
        pieces = stretches.of_grams(text.grams(length, progress=context.progress))
    source_grams, symbols = _in_one_alphabet(text, sources, gram_length, context.progress)

    foreign_share = 0.0 if text.separator else stretches.foreign_share(pieces, source_grams)
    if foreign_share > 0.5:
        share = format_number(foreign_share, Unit.SHARE)
        raise Refusal(f"{share} of the symbols of {text.name} are in none of the sources.", "sources")

    logs = stretches.log_likelihoods(pieces, source_grams, symbols, np.random.default_rng(seed), context.progress)
    fit = stretches.fit_sources(pieces, logs, context.progress)
    weights = fit.mixture.weights
    return TextsResult(
        text=text,
        source_names=[source.name for source in sources],
        stretches=pieces,
        stretch_length=length,
        order=gram_length - 1,
        fit=fit,
        estimates=estimate_weights(pieces.shares, fit.components, weights, counts=pieces.symbols / length),
        split=expectation(pieces.shares, fit.components, weights),
        foreign_share=foreign_share,
    )


def _check_sources(text: Symbolic, sources: Sequence[Symbolic]) -> None:
    if len(sources) < 2:
        message = "Open and tick two or more known texts, such as English and French. Examples has six languages."
        raise Refusal(message, "sources")
    for source in sources:
        if source.separator != text.separator:
            message = f"{source.name} and {text.name} are cut into different symbols. Read both with one alphabet."
            raise Refusal(message, "sources")
    if not all(each.length for each in (text, *sources)):
        raise Refusal("A text with no symbols cannot be mixed.")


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
