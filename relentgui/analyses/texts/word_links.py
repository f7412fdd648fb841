"""The way from a word in any result to its concordance."""

from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Ints, Numbers
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.report.links import Link, LinkAt, Targets
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Plot, Scale

_HALF_A_BAR = 0.4


def word_links(words: Sequence[str]) -> LinkAt:
    """The link of each of these words or phrases, by its place."""
    return lambda place: Link("concordance", f"See “{words[place]}” in context", {"search": words[place]})


def gram_phrases(text: Symbolic, grams: Ints) -> list[str]:
    """Each gram as a phrase that the concordance can find. There are none unless the text is here, as words."""
    is_words = isinstance(text, Text) and text.alphabet == "words"
    return [text.render(gram) for gram in grams] if is_words else []


def gram_links(text: Symbolic, grams: Ints) -> LinkAt | None:
    """The link of each gram by its place, if they are of words."""
    phrases = gram_phrases(text, grams)
    return word_links(phrases) if phrases else None


def bar_targets(words: Sequence[str], heights: Numbers) -> Targets:
    """The links of bars that stand for words."""
    places = np.arange(len(words))
    return Targets(
        "cell",
        word_links(words),
        places - _HALF_A_BAR,
        np.minimum(heights, 0),
        places + _HALF_A_BAR,
        np.maximum(heights, 0),
    )


def two_sided_bars(title: str, words: Sequence[str], heights: Numbers, y: Scale, sides: tuple[str, str]) -> Plot:
    """A bar for each word, up for the first of the `sides` and down for the second. Each leads to its concordance."""
    marks = tuple(
        Bars(np.flatnonzero(is_on_side), heights[is_on_side], ink=ink, label=side)
        for side, ink, is_on_side in zip(sides, (Ink.DATA, Ink.RIVAL), (heights >= 0, heights < 0), strict=True)
        if is_on_side.any()
    )
    return Plot(title, Scale(categories=tuple(words)), y, marks, wide=True, targets=(bar_targets(words, heights),))
