"""The test of order s within order r (Bavaud 2009, equations 29 and 30), and information criteria."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.sequences.block_entropy import sum_x_log_x
from relentgui.maths.sequences.grams import GramCounts, ranks
from relentgui.maths.sequences.windows import rank_columns
from relentgui.maths.significance import chi_square
from relentgui.maths.significance.shuffling import Shuffler, Strata


@dataclass(frozen=True, eq=False)
class OrderTest:
    """The test of order s = `lower` within r = `order`, whose statistic is 2n[h_(s+1) − h_(r+1)].

    Every margin is of one table, so the statistic is never negative. `shuffler` gives the p. It is `strata`
    itself, unless individuals are kept apart or repeats are impossible.
    """

    lower: int
    order: int
    windows: int
    conditional_entropy: float
    df_nominal: int
    strata: Strata
    shuffler: Shuffler

    @property
    def relative_entropy(self) -> float:
        """K = h_(s+1) − h_(r+1): what the older symbols of the context add."""
        return self.strata.g2 / (2 * self.windows)

    @property
    def tested_relative_entropy(self) -> float:
        """The same by the statistic that is shuffled."""
        return self.shuffler.g2 / (2 * max(1, self.shuffler.windows))

    @property
    def nominal_log10_p(self) -> float:
        """log10 of the p of equation (30), which gives every possible transition a df."""
        return chi_square.log10_tail(self.strata.g2, min(self.df_nominal, 10**30))

    def nominal_threshold(self, level: float) -> float:
        """The statistic from which equation (30) rejects."""
        return chi_square.threshold(level, self.df_nominal)


@dataclass(frozen=True, eq=False)
class Criteria:
    """AIC and BIC of orders 0 to R, all on the same windows. `deviance` is −2 ln L, of (m − 1)mʳ `parameters`."""

    conditional_entropies: Floats
    deviance: Floats
    parameters: Floats
    aic: Floats
    bic: Floats

    @property
    def aic_order(self) -> int:
        """The order with the least AIC."""
        return int(self.aic.argmin())

    @property
    def bic_order(self) -> int:
        """The order with the least BIC."""
        return int(self.bic.argmin())


def _total(place: Ints, counts: Ints) -> Ints:
    return np.bincount(place, counts).astype(np.int64)


def _entropy_within(gram_counts: Ints, context_counts: Ints) -> float:
    return max(0.0, sum_x_log_x(context_counts) - sum_x_log_x(gram_counts)) / int(gram_counts.sum())


def conditional_entropy(table: GramCounts, order: int) -> float:
    """The entropy of the last symbol of a gram, given the `order` symbols before it."""
    recent = table.grams[:, table.length - 1 - order :]
    context = ranks(recent[:, :-1])
    gram = rank_columns([context, recent[:, -1]], len(recent))
    return _entropy_within(_total(gram, table.counts), _total(context, table.counts))


def measure(table: GramCounts, symbols: int, lower: int) -> OrderTest:
    """The test of order `lower` within r, from counts of (r+1)-grams. Strata are the last `lower` of a context."""
    order = table.length - 1
    size = len(table.counts)
    stratum = ranks(table.grams[:, order - lower : -1])
    context = rank_columns([stratum, *table.grams.T[: order - lower]], size)
    next_symbol = rank_columns([stratum, table.grams[:, -1]], size)
    strata = Strata(stratum, context, next_symbol, table.counts)
    return OrderTest(
        lower=lower,
        order=order,
        windows=table.total,
        conditional_entropy=_entropy_within(table.counts, _total(context, table.counts)),
        df_nominal=(symbols - 1) * (symbols**order - symbols**lower),
        strata=strata,
        shuffler=strata,
    )


def strata_within(by_individual: GramCounts, lower: int) -> Strata:
    """The test of order `lower` within each individual, from rows that hold an individual and then a gram."""
    individual, *symbols = by_individual.grams.T
    size = len(individual)
    older = len(symbols) - 1 - lower
    stratum = rank_columns([individual, *symbols[older:-1]], size)
    context = rank_columns([stratum, *symbols[:older]], size)
    return Strata(stratum, context, rank_columns([stratum, symbols[-1]], size), by_individual.counts)


def criteria(table: GramCounts, symbols: int) -> Criteria:
    """The information criteria of orders 0 to r, from counts of (r+1)-grams."""
    entropies = np.array([conditional_entropy(table, order) for order in range(table.length)])
    deviance = 2 * table.total * entropies
    parameters = (symbols - 1) * float(symbols) ** np.arange(table.length)
    aic = deviance + 2 * parameters
    bic = deviance + math.log(table.total) * parameters
    return Criteria(entropies, deviance, parameters, aic, bic)
