"""A text as a table: of its symbols, or of its transitions."""

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.data.datasets import MOST_CATEGORIES, MOST_TABLE_CELLS, Axis, Table
from relentgui.model.data.texts import Symbolic, visible


def gram_table(text: Symbolic, length: int, progress: Progress = no_progress) -> Table:
    """The counts of symbols (1) or of transitions (2), in the order of a dictionary."""
    size = len(text.symbols)
    what = "symbols" if length == 1 else "transitions"
    most = MOST_CATEGORIES if length == 1 else int(MOST_TABLE_CELLS**0.5)
    if size > most:
        raise Refusal(f"{text.name} has {size:,} different symbols, and a table of {what} can have {most:,}.")
    grams = text.grams(length, progress=progress)
    if not grams.total:
        raise Refusal(f"{text.name} has no two symbols in a row, so it has no transitions.")
    order = sorted(range(size), key=text.symbols.__getitem__)
    # A text may hold both a blank and the sign that shows one.
    shown = set(text.symbols)
    labels = tuple(s if visible(s) in shown else visible(s) for s in map(text.symbols.__getitem__, order))
    values = np.zeros((size,) * length)
    values[tuple(np.argsort(order)[grams.grams.T])] = grams.counts
    names = ["Symbol"] if length == 1 else ["From", "To"]
    origin = f"The {what} of {text.name}. {text.origin}".strip()
    return Table(name=f"{text.name}: {what}", origin=origin, axes=tuple(Axis(n, labels) for n in names), values=values)
