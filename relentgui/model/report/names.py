"""Fitting names into the room that a plot has for them, so that they can still be told apart."""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats

_HEAD = 3
"""How many characters of its start a name keeps when its middle is cut."""

_LEAST_CELL_TYPE = 0.7


@dataclass(frozen=True)
class TextMeasure:
    """How much room one line of text takes in the font of an axis."""

    width: Callable[[str], float]
    line_height: float

    def size(self, text: str) -> tuple[float, float]:
        """The width and height of a text that may have several lines."""
        lines = text.split("\n")
        return max(map(self.width, lines)), len(lines) * self.line_height

    def shortened(self, text: str, room: float) -> str:
        """The text, cut with an ellipsis if it is wider than `room`. Its first character always stays."""
        width = self.width(text)
        if width <= room or len(text) <= 1:
            return text
        kept = min(len(text) - 1, int(len(text) * room / width) + 1)
        while kept > 1 and self.width(text[:kept] + "…") > room:
            kept -= 1
        return text[: max(kept, 1)].rstrip() + "…"

    def wrapped(self, text: str, room: float, most_lines: int) -> str | None:
        """The whole text, broken at its spaces into lines no wider than `room`, or None if it cannot be."""
        if self.width(text) <= room:
            return text
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
            elif len(lines) < most_lines and self.width(word) <= room:
                lines.append(word)
            else:
                return None
        return "\n".join(lines)


def fitted_names(names: Sequence[str], room: float, measure: TextMeasure, most_lines: int = 1) -> list[str]:
    """Each name whole or wrapped if it can be, and otherwise cut so that what tells it from the others stays."""
    shared = _shared_starts(names)
    texts = [measure.wrapped(name, room, most_lines) or _cut(name, shared[name], room, measure) for name in names]
    meanings = Counter(text for text, _ in set(zip(texts, names, strict=True)))
    for place, name in enumerate(names):
        if meanings[texts[place]] > 1:
            texts[place] = measure.shortened(f"{place + 1}. {name}", max(room, measure.width(f"{place + 1}. …")))
    return texts


def _shared_starts(names: Sequence[str]) -> dict[str, int]:
    """For each name, the length of the longest start that it has in common with another."""
    shared = dict.fromkeys(names, 0)
    for pair in itertools.pairwise(sorted(shared)):
        differences = (place for place, (one, other) in enumerate(zip(*pair, strict=False)) if one != other)
        length = next(differences, len(pair[0]))
        for name in pair:
            shared[name] = max(shared[name], length)
    return shared


def _cut(name: str, shared: int, room: float, measure: TextMeasure) -> str:
    """The name less its end, or less its middle if the first `shared` characters would be all that is left."""
    text = measure.shortened(name, room)
    if len(text) - 1 > shared:
        return text
    differs_at = min(shared, len(name) - 1)
    word_start = name.rfind(" ", 0, differs_at) + 1
    for start in (word_start, differs_at):
        telling = f"{name[:_HEAD]}…{name[start : differs_at + 1]}…"
        if start > _HEAD and measure.width(telling) <= room:
            return measure.shortened(f"{name[:_HEAD]}…{name[start:]}", room)
    return text


def cell_type_scales(sizes: Floats, rooms: Floats) -> Floats:
    """The size of type, from 0 for none to 1, for texts of `sizes` (n, 2) in cells of `rooms` (n, 2).

    Equal cells are all written in, or none is. Otherwise a minus sign could decide which numbers are seen.
    """
    fits: Floats = np.minimum((rooms / np.maximum(sizes, 1e-9)).min(axis=1), 1.0)
    if len(rooms) and np.allclose(rooms, rooms[0], atol=0.01):
        fits = np.full(len(fits), fits.min())
    return np.where(fits >= _LEAST_CELL_TYPE, fits, 0.0)
