"""How reports on texts and sequences write their grams and their permutation tests."""

import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np

from relentgui.maths.arrays import Ints
from relentgui.model.data.texts import Symbolic, visible

_DOTTED_CIRCLE = "\u25cc"
_RIGHT_TO_LEFT_MARK = "\u200f"


def unit_name(text: Symbolic) -> str:
    """What one element of the text is called."""
    return "word" if text.alphabet == "words" else "symbol"


def gram_label(symbols: Iterable[str], separator: str) -> str:
    """A gram written to stand alone: blanks show, on the side where the script puts them, and a mark has a base."""
    label = separator.join(symbols) if separator else visible("".join(symbols))
    if label.isascii():
        return label
    if unicodedata.category(label[0]).startswith("M"):
        label = _DOTTED_CIRCLE + label
    runs_leftward = [unicodedata.bidirectional(character) in ("R", "AL") for character in label]
    if any(runs_leftward) and not (runs_leftward[0] and runs_leftward[-1]):
        return f"{_RIGHT_TO_LEFT_MARK}{label}{_RIGHT_TO_LEFT_MARK}"
    return label


def gram_labels(text: Symbolic, grams: Ints) -> list[str]:
    """The label of each row of the text's codes (k, r)."""
    symbols = np.array(text.symbols, dtype=object)
    return [gram_label(symbols[gram], text.separator) for gram in grams]


def symbol_labels(text: Symbolic) -> list[str]:
    """The label of each symbol of the text's alphabet."""
    return [gram_label([symbol], text.separator) for symbol in text.symbols]


def context_label(text: Symbolic, codes: Sequence[int]) -> str:
    """The label of a context, which may be empty."""
    return gram_label([text.symbols[code] for code in codes], text.separator) if codes else "anything"
