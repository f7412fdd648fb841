"""What the analyses of texts and sequences share."""

import unicodedata
from collections.abc import Iterable

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.sequences import chains
from relentgui.maths.sequences.grams import GramCounts
from relentgui.maths.significance.calibration import PValue
from relentgui.maths.significance.shuffling import MOST_SHUFFLED, Strata
from relentgui.model.data.texts import Grams, Symbolic, visible
from relentgui.model.numbers import format_p
from relentgui.model.report.blocks import Note

_DOTTED_CIRCLE, _RIGHT_TO_LEFT = "\u25cc", "\u200f"


def require_order(text: Symbolic, order: int, field: str) -> None:
    most = text.longest_gram - 1
    if order <= most:
        return
    if isinstance(text, Grams):
        raise Refusal(
            f"{text.name} holds counts of {most + 1}-grams, which serve up to order {most}. "
            f"Order {order} needs the text itself.",
            field,
        )
    raise Refusal(f"{text.name} is too short for order {order}: the most is {most}.", field)


def varied(text: Symbolic) -> str | None:
    return None if len(text.symbols) > 1 and text.longest_gram > 1 else "a sequence of two or more different symbols"


def unit_name(text: Symbolic) -> str:
    return "word" if text.alphabet == "words" else "symbol"


def gram_label(symbols: Iterable[str], separator: str) -> str:
    """Spelt to stand alone: blanks show, and on the side where the script puts them. A mark never lacks a base."""
    label = separator.join(symbols) if separator else visible("".join(symbols))
    if label.isascii():
        return label
    label = _DOTTED_CIRCLE * unicodedata.category(label[0]).startswith("M") + label
    kinds = [unicodedata.bidirectional(each) in ("R", "AL") for each in label]
    return f"{_RIGHT_TO_LEFT}{label}{_RIGHT_TO_LEFT}" if any(kinds) and not (kinds[0] and kinds[-1]) else label


def gram_labels(text: Symbolic, grams: Ints) -> list[str]:
    symbols = np.array(text.symbols, dtype=object)
    return [gram_label(symbols[gram], text.separator) for gram in grams]


def largest(values: Floats | Ints, count: int) -> Ints:
    """The places of the `count` largest values, largest first."""
    places = np.argpartition(-values, count)[:count] if count < len(values) else np.arange(len(values))
    return places[np.lexsort((places, -values[places]))]


def chain_counts(text: Symbolic, order: int, progress: Progress = no_progress) -> GramCounts:
    """The counts of a chain that can run for ever: circular ones if some context is never left."""
    table = text.grams(order + 1, progress=progress)
    matrix = chains.transitions(table.grams)
    return text.grams(order + 1, circular=True, progress=progress) if (matrix.target == matrix.size).any() else table


def sampling_notes(tests: Iterable[Strata]) -> list[Note]:
    note = Note(f"Where counts are sparse, the shuffling takes a random {MOST_SHUFFLED:,} of the windows.")
    return [note] if any(strata.is_sampled for strata in tests) else []


def simulated_p(calibration: PValue) -> str:
    """A p with its error, or as a bound where no draw reached the statistic."""
    p = format_p(calibration.log10_p)
    return f"≤ {p}" if calibration.is_bound else f"{p} ± {calibration.standard_error:.1g}" if calibration.draws else p
