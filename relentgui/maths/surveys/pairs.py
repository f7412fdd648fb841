"""The mutual information of every pair of variables, and which pairs are related."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Progress, no_progress, subprogress
from relentgui.maths.information.divergence import entropy
from relentgui.maths.surveys import sparse_tail
from relentgui.maths.surveys.dependence import dependence
from relentgui.maths.surveys.pair_tables import pair_stacks
from relentgui.maths.surveys.sample import Sample, count_table
from relentgui.maths.surveys.stacks import Stack

_MOST_COMPARED = 16
"""Up to so many categories, one comparison of all the rows with each is the quickest way to count them."""


@dataclass(frozen=True, eq=False)
class Pairs:
    """Symmetric matrices, with an entry for each pair, on the cases that have both of its variables.

    information: the sample's own, with each variable's entropy on the diagonal.
    chance: its mean under independence.
    is_tested: both variables vary on those cases.
    """

    information: Floats
    chance: Floats
    log10_p: Floats
    is_tested: Bools
    level: float

    @cached_property
    def corrected(self) -> Floats:
        """The information less what chance gives, and at least 0. The diagonal is 0."""
        return np.where(self.is_tested, np.maximum(self.information - self.chance, 0.0), 0.0)

    @cached_property
    def log10_adjusted_p(self) -> Floats:
        """The least false discovery rate at which each pair is called related."""
        tested = np.triu(self.is_tested)
        adjusted = np.zeros(tested.shape)
        adjusted[tested] = benjamini_hochberg(self.log10_p[tested])
        return adjusted + adjusted.T

    @cached_property
    def is_related(self) -> Bools:
        """Whether each pair is called related, with a false discovery rate of `level`."""
        return self.log10_adjusted_p <= math.log10(self.level)


def benjamini_hochberg(log10_p: Floats) -> Floats:
    """log10 of the adjusted p of Benjamini and Hochberg (1995), as R's `p.adjust(p, "BH")`."""
    order = np.argsort(log10_p)
    raised = log10_p[order] + np.log10(len(order) / np.arange(1, len(order) + 1))
    adjusted = np.empty(len(order))
    adjusted[order] = np.minimum(np.minimum.accumulate(raised[::-1])[::-1], 0.0)
    return adjusted


def measure_pairs(sample: Sample, level: float = 0.05, progress: Progress = no_progress) -> Pairs:
    """Measure and test every pair.

    A table of survey weights is scaled by the weights of the cells that depart most, so that one heavy case is never
    taken for several. Clusters can only raise a p, so they are consulted where it is below the level.
    """
    count = len(sample.variables)
    information, chance, log10_p = np.zeros((3, count, count))
    is_tested = np.zeros((count, count), dtype=bool)
    stages = 1 if sample.clusters is None else 2
    for pairs in pair_stacks(sample, subprogress(progress, 0, stages)):
        stack = Stack(pairs.tables[:, None])
        squares = None if pairs.squares is None else pairs.squares[:, None]
        places = (np.minimum(pairs.firsts, pairs.seconds), np.maximum(pairs.firsts, pairs.seconds))
        information[places] = stack.information
        chance[places] = stack.divided(stack.case_weight(squares, stack.freedom)).chance_information
        log10_p[places] = sparse_tail.log10_p(stack.divided(stack.case_weight(squares, stack.deviances)))
        is_tested[places] = stack.df > 0
    if sample.clusters is not None:
        one_stratum = sample.crossed(())
        candidates = np.argwhere(log10_p <= math.log10(level))
        for done, (first, second) in enumerate(candidates):
            progress((1 + done / len(candidates)) / stages)
            clustered = dependence(sample, sample.variables[first], sample.variables[second], one_stratum)
            chance[first, second] = clustered.chance
            log10_p[first, second] = max(clustered.log10_p, log10_p[first, second])
    entropies = np.array([_entropy_of(sample, place) for place in range(count)])
    return Pairs(
        information + information.T + np.diag(entropies),
        chance + chance.T,
        log10_p + log10_p.T,
        is_tested | is_tested.T,
        level,
    )


def _entropy_of(sample: Sample, place: int) -> float:
    variable = sample.variables[place]
    if sample.amounts is None and variable.size <= _MOST_COMPARED:
        counts = np.array([np.count_nonzero(variable.codes == code) for code in range(variable.size)], dtype=float)
    else:
        counts = count_table((variable,), sample.amounts)
    return entropy(counts / counts.sum()) if counts.any() else 0.0
