"""Markov models that give every transition some probability, so that one text can be scored under another."""

from typing import NamedTuple

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Numbers, Progress, no_progress
from relentgui.maths.information.divergence import x_log_x
from relentgui.maths.sequences.grams import representatives
from relentgui.maths.sequences.windows import rank_columns


class _Level(NamedTuple):
    """For each distinct gram of one order, its context and the gram that is one symbol shorter."""

    context: Ints
    shorter: Ints


class Smoother:
    """Witten-Bell interpolation over a fixed list of distinct grams (k, r + 1), for any counts of them.

    p(ω|α) = [n(αω) + t(α) p(ω|α′)] / [n(α) + t(α)], where t(α) symbols were seen after α, and α′ is α without its
    oldest symbol. An unseen α leaves p(ω|α′), and below order 0 lies the uniform law on `symbols`.
    """

    def __init__(self, grams: Ints, symbols: int, progress: Progress = no_progress) -> None:
        self.size = len(grams)
        self._symbols = symbols
        self._levels: list[_Level] = []
        """From order r down to 0."""
        length = grams.shape[1]
        gram: Ints = np.zeros(len(grams), dtype=np.int64)
        context = gram
        for order in range(length):
            progress(order / length)
            oldest = grams[:, length - 1 - order]
            shorter = gram
            gram = rank_columns([oldest, gram], len(grams))
            if order > 0:
                context = rank_columns([oldest, context], len(grams))
            distinct = representatives(gram)
            self._levels.insert(0, _Level(context[distinct], shorter[distinct]))
        self._places: Ints = gram

    def by_order(self, counts: Numbers, at: Ints) -> Floats:
        """ln p of the last symbol of the grams `at`, under the models of order 0 to r: (r + 1, len(at))."""
        tables = [np.bincount(self._places, counts, self.size)]
        places: list[Ints] = [self._places[at]]
        for level in self._levels[:-1]:
            tables.append(np.bincount(level.shorter, tables[-1]))
            places.append(level.shorter[places[-1]])
        probabilities = np.empty((len(tables), len(at)))
        p = np.full(len(at), 1 / self._symbols)
        for order, level in enumerate(reversed(self._levels)):
            table = tables.pop()
            place = places.pop()
            context = level.context[place]
            followers = np.maximum(np.bincount(level.context, table > 0)[context], 1)
            context_counts = np.bincount(level.context, table)[context]
            p = (table[place] + followers * p) / (context_counts + followers)
            probabilities[order] = p
        return np.log(probabilities)

    def plug_in_entropies(self, counts: Numbers) -> Floats:
        """The entropy of the last symbol given the 0 to r before it, in the counts as they are."""
        table = np.bincount(self._places, counts, self.size)
        entropies = []
        for level in self._levels:
            entropies.append(x_log_x(np.bincount(level.context, table)).sum() - x_log_x(table).sum())
            table = np.bincount(level.shorter, table)
        return np.maximum(0.0, np.array(entropies[::-1]) / counts.sum())

    def log_probabilities(self, counts: Numbers, at: Ints) -> Floats:
        """ln p of the last symbol of the grams `at`, under the model of order r."""
        return self.by_order(counts, at)[-1]
