"""A text's transitions as a square table, and as a report shows it."""

from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Numbers, Progress, no_progress
from relentgui.model.data.texts import Symbolic
from relentgui.model.numbers import Unit
from relentgui.model.report.blocks import Grid, matrix_grid

MOST_STATES = 40


def requires_few_states(text: Symbolic) -> str | None:
    """The requirement that a text have a transition and few enough states for a matrix, or None if it is met."""
    if 1 < len(text.symbols) <= MOST_STATES and text.longest_gram > 1:
        return None
    return f"a sequence of 2 to {MOST_STATES} different states"


def transition_counts(text: Symbolic, progress: Progress = no_progress) -> Ints:
    """How often each state (row) is followed by each state (column)."""
    pairs = text.grams(2, progress=progress)
    counts = np.zeros((len(text.symbols), len(text.symbols)), dtype=np.int64)
    counts[pairs.grams[:, 0], pairs.grams[:, 1]] = pairs.counts
    return counts


def row_shares(counts: Ints) -> Floats:
    """Each row as shares of its total. A state that is never left has a row of zeros."""
    shares: Floats = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return shares


def transition_grid(title: str, states: Sequence[str], cells: Numbers, unit: Unit) -> Grid:
    """A matrix of transitions as a table."""
    return matrix_grid(title, "From \\ to", states, states, cells, unit)
