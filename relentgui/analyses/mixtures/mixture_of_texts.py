"""A text as a mixture of known texts: what share of it is French?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Progress, subprogress
from relentgui.maths.mixtures import calibrated_shares, held_out, stretches
from relentgui.maths.mixtures.calibrated_shares import Shares
from relentgui.maths.mixtures.held_out import Fold
from relentgui.maths.mixtures.inference import WeightEstimates, estimate_weights
from relentgui.maths.mixtures.mixture import expectation
from relentgui.maths.mixtures.stretches import SourceMixture, Stretches
from relentgui.model.analysis import Context
from relentgui.model.data.alphabets import from_records, records
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.options import AvailableData

_FEWEST_STRETCHES = 2 * held_out.FOLDS
"""A source needs this many, so that each fold has some."""


@dataclass(frozen=True, eq=False, kw_only=True)
class TextsResult:
    """The best mixture of the sources.

    split: (sources + 1, stretches), each stretch's share of the text, divided among the sources and then none.
    estimates: EM's weights, before they are calibrated.
    """

    text: Symbolic
    source_names: list[str]
    stretches: Stretches
    stretch_length: int
    order: int
    fit: SourceMixture
    estimates: WeightEstimates
    split: Floats
    shares: Shares
    level: float


def is_comparable(other: Symbolic, available: AvailableData) -> bool:
    """Whether it is cut into the same kind of symbol as the text in hand, which has no authors of its own."""
    text = available.dataset
    if isinstance(text, Text) and len(text.groups) > 1:
        return False
    return (
        isinstance(text, Symbolic)
        and other.separator == text.separator
        and not set(text.symbols).isdisjoint(other.symbols)
    )


def text_and_sources(text: Symbolic, others: Sequence[Symbolic]) -> tuple[Symbolic, Sequence[Symbolic]]:
    """What is mixed, and of what. Where records have authors, those with none are a mixture of the authors' own."""
    if not isinstance(text, Text) or "" not in text.groups:
        return text, others
    pieces = list(zip(text.record_groups, records(text), strict=True))
    ungrouped = replace(text, record_groups=())

    def written_by(author: str, name: str) -> Text:
        return from_records(ungrouped, [codes for group, codes in pieces if group == author], name)

    authors = [written_by(author, author) for author in text.groups if author]
    in_question = [name for name, group in zip(text.record_names, text.record_groups, strict=True) if not group]
    name = in_question[0] if len(in_question) == 1 else f"{text.name} (in question)"
    return written_by("", name), [*authors, *others]


def compute(
    text: Symbolic, sources: Sequence[Symbolic], context: Context, *, stretch: int | None, seed: int
) -> TextsResult:
    """Cut the text into stretches, score each under every source, and calibrate the sources' shares."""
    _check_sources(text, sources)
    default_length = 10 if text.separator else 50
    length = min(stretch or default_length, text.longest_gram)
    longest_useful_gram = 1 if text.alphabet == "words" else 3
    gram_length = min(longest_useful_gram, length, *(source.longest_gram for source in sources))
    if isinstance(text, Text):
        pieces = stretches.cut(text.codes, text.starts, length)
    else:
        pieces = stretches.of_grams(text.grams(length, progress=context.progress))
    folds, symbols = _folds_in_one_alphabet(
        text, sources, gram_length, length, seed, subprogress(context.progress, 0, 3)
    )
    scores = held_out.score(pieces, folds, symbols, seed, subprogress(context.progress, 1, 3))
    fit = stretches.fit_sources(pieces, scores.text, subprogress(context.progress, 2, 3))
    estimates = estimate_weights(pieces.shares, fit.components, fit.mixture.weights, counts=None)
    is_foreign = calibrated_shares.foreign_stretches(pieces, scores, fit, has_memory=gram_length > 1)
    stretch_count = len(pieces.lengths) if isinstance(text, Text) else text.length / length
    shares = calibrated_shares.calibrate(pieces, scores, is_foreign, stretch_count, context.level)
    if not estimates.is_unique:
        least, greatest = (1 - shares.foreign) * estimates.ranges.T
        shares = replace(shares, lower=np.minimum(shares.lower, least), upper=np.maximum(shares.upper, greatest))
    split = expectation(np.where(is_foreign, 0.0, pieces.shares), fit.components, shares.weights)
    return TextsResult(
        text=text,
        source_names=[source.name for source in sources],
        stretches=pieces,
        stretch_length=length,
        order=gram_length - 1,
        fit=fit,
        estimates=estimates,
        split=np.vstack([split, np.where(is_foreign, pieces.shares, 0.0)]),
        shares=shares,
        level=context.level,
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


def _folds_in_one_alphabet(
    text: Symbolic, sources: Sequence[Symbolic], gram_length: int, stretch_length: int, seed: int, progress: Progress
) -> tuple[list[list[Fold]], int]:
    """The folds of each source in codes that extend the text's own, and how many codes there are."""
    codes = {symbol: code for code, symbol in enumerate(text.symbols)}
    recoded = []
    for index, source in enumerate(sources):
        progress(index / len(sources))
        least = _FEWEST_STRETCHES * max(stretch_length, 10)
        if source.length < least:
            message = f"{source.name} is too short to hold some of it out as a check: that takes {least:,} symbols."
            raise Refusal(message, "sources")
        if isinstance(source, Text):
            folds = held_out.folds_of_text(source.codes, source.starts, gram_length, stretch_length)
        else:
            folds = held_out.folds_of_counts(source.grams(gram_length), stretch_length, np.random.default_rng(seed))
        new_codes = np.array([codes.setdefault(symbol, len(codes)) for symbol in source.symbols])
        recoded.append([held_out.recoded(fold, new_codes) for fold in folds])
    return recoded, len(codes)
