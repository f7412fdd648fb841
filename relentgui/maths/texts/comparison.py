"""Two texts as Markov chains: κ both ways, and the test that one chain serves for both (Bavaud 2009, section 6.4)."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.sequences import chains
from relentgui.maths.sequences.smoothing import Smoother
from relentgui.maths.sequences.windows import rank_columns
from relentgui.maths.significance.shuffling import Strata


@dataclass(frozen=True, eq=False)
class ChainComparison:
    """Two texts' `counts` (2, k) of `grams` (k, r + 1), and how they differ.

    Each list has the first text as data against the second as model, and then the reverse.
    unseen: the share of the data's windows that the model lacks.
    evidence: for each gram, its frequency in the text that it favours times the log ratio of its smoothed
        probabilities. It is positive for the first text.
    strata: the independence of text and next symbol, within each context.
    """

    grams: Ints
    counts: Ints
    kappa_smoothed: list[float]
    kappa_plug_in: list[float]
    unseen: list[float]
    evidence: Floats
    strata: Strata

    @property
    def relative_entropy(self) -> float:
        """K of the two texts from one chain for both."""
        return self.strata.g2 / (2 * int(self.counts.sum()))

    @property
    def is_disjoint(self) -> bool:
        """Whether they share no gram and leave nothing to shuffle, though they could hardly differ more."""
        shares_a_gram = (self.counts > 0).all(axis=0).any()
        return not self.strata.df and not shares_a_gram


def compare_chains(grams: Ints, counts: Ints, symbols: int, progress: Progress = no_progress) -> ChainComparison:
    """Compare two texts by their counts (2, k) of sorted distinct grams (k, r + 1)."""
    matrix = chains.transitions(grams)
    smoother = Smoother(grams, symbols, progress)
    plug_in = [matrix.conditional(row) for row in counts]
    smoothed = [np.exp(smoother.log_probabilities(row, np.arange(len(grams)))) for row in counts]
    directions = [(0, 1), (1, 0)]
    return ChainComparison(
        grams=grams,
        counts=counts,
        kappa_smoothed=[_kappa(counts[data], plug_in[data], smoothed[model]) for data, model in directions],
        kappa_plug_in=[_kappa(counts[data], plug_in[data], plug_in[model]) for data, model in directions],
        unseen=[_unseen_share(counts[data], counts[model]) for data, model in directions],
        evidence=_gram_evidence(counts, smoothed[0], smoothed[1]),
        strata=_strata(matrix, counts),
    )


def _kappa(counts: Ints, observed: Floats, model: Floats) -> float:
    return max(0.0, float(chains.kappa_terms(counts, observed, model).sum()))


def _unseen_share(counts: Ints, model_counts: Ints) -> float:
    return float(counts[model_counts == 0].sum() / counts.sum())


def _gram_evidence(counts: Ints, first: Floats, second: Floats) -> Floats:
    shares = counts / counts.sum(axis=1, keepdims=True)
    log_ratios = np.log(first / second)
    return log_ratios * np.where(log_ratios > 0, shares[0], shares[1])


def _strata(matrix: chains.Transitions, counts: Ints) -> Strata:
    text, entry = np.nonzero(counts)
    context = matrix.source[entry]
    return Strata(context, rank_columns([context, text], len(text)), entry, counts[text, entry])
