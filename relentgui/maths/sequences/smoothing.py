"""Markov models that give every transition some probability, so that one text can be scored under another."""

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Numbers, Progress, no_progress
from relentgui.maths.sequences.grams import representatives
from relentgui.maths.sequences.windows import rank_columns


class Smoother:
    """Witten-Bell interpolation over a fixed list of distinct grams (k, r + 1), for any counts of them.

    p(ω|α) = [n(αω) + t(α) p(ω|α′)] / [n(α) + t(α)], where t(α) symbols were seen after α, and α′ is α without its
    oldest symbol. An unseen α leaves p(ω|α′), and below order 0 lies the uniform law on `symbols`.
    """

    def __init__(self, grams: Ints, symbols: int, progress: Progress = no_progress) -> None:
        self.size, self._symbols = len(grams), symbols
        self._levels: list[tuple[Ints, Ints]] = []
        """From order r down to 0: for each distinct gram, its context and the gram that is one symbol shorter."""
        length = grams.shape[1]
        gram: Ints = np.zeros(len(grams), dtype=np.int64)
        context = gram
        for order in range(length):
            progress(order / length)
            oldest, shorter = grams[:, length - 1 - order], gram
            gram = rank_columns([oldest, gram], len(grams))
            context = rank_columns([oldest, context], len(grams)) if order else context
            one = representatives(gram)
            self._levels.insert(0, (context[one], shorter[one]))
        self._places: Ints = gram

    def by_order(self, counts: Numbers, at: Ints) -> Floats:
        """ln p of the last symbol of the grams `at`, under the models of order 0 to r: (r + 1, len(at))."""
        tables = [np.bincount(self._places, counts, self.size)]
        places: list[Ints] = [self._places[at]]
        for _, shorter in self._levels[:-1]:
            tables.append(np.bincount(shorter, tables[-1]))
            places.append(shorter[places[-1]])
        found = np.empty((len(tables), len(at)))
        p = np.full(len(at), 1 / self._symbols)
        for row, table, place, (context, _) in zip(found, tables[::-1], places[::-1], self._levels[::-1], strict=True):
            own = context[place]
            kinds = np.maximum(np.bincount(context, table > 0)[own], 1)
            row[:] = p = (table[place] + kinds * p) / (np.bincount(context, table)[own] + kinds)
        return np.log(found)

    def log_probabilities(self, counts: Numbers, at: Ints) -> Floats:
        return self.by_order(counts, at)[-1]


def held_out_lengths(grams: Ints, folds: Ints, symbols: int, progress: Progress = no_progress) -> Floats:
    """Nats a symbol at orders 0 to r, when each fold of counts (folds, k) is coded by a model of the others."""
    smoother = Smoother(grams, symbols, lambda share: progress(share / 2))
    whole, total = folds.sum(axis=0), np.zeros(grams.shape[1])
    for index, fold in enumerate(folds):
        progress(0.5 + index / len(folds) / 2)
        at = np.flatnonzero(fold)
        total -= smoother.by_order(whole - fold, at) @ fold[at]
    return total / whole.sum()
