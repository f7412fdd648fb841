"""The test of order s within order r (Bavaud 2009, equations 29 and 30), and information criteria."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.sequences.block_entropy import reliable_order, sum_x_log_x
from relentgui.maths.sequences.grams import GramCounts, ranks
from relentgui.maths.sequences.windows import rank_columns
from relentgui.maths.significance.shuffling import Strata


@dataclass(frozen=True, eq=False)
class OrderTest:
    """2n[h_(s+1) − h_(r+1)] for s = `lower` and r = `order`. Every margin is of one table, so it is never negative."""

    lower: int
    order: int
    windows: int
    conditional_entropy: float
    df_nominal: int
    strata: Strata


@dataclass(frozen=True, eq=False)
class Criteria:
    """For orders 0 to R, all on the same windows: −2 ln L, the (m − 1)mʳ parameters, and the two criteria."""

    deviance: Floats
    parameters: Floats
    aic: Floats
    bic: Floats


def scan_range(n: int, symbols: int) -> tuple[int, int]:
    """The orders always tried, up to r_max, and the furthest that a scan goes: where contexts outnumber windows."""
    reliable = reliable_order(n, symbols)
    return min(max(3, int(reliable)), 6), min(max(3, int(2 * reliable) + 1), 8)


def stands_out(test: OrderTest, rng: np.random.Generator, progress: Progress = no_progress) -> bool:
    """A quick look, by a few shuffles, at whether a scan that has reached this test should go on."""
    strata = test.strata.sample(rng)
    if not strata.df or not strata.can_shuffle:
        return strata.g2 > strata.df + 3 * math.sqrt(2 * strata.df)
    null = strata.draw(min(200, max(8, 2_000_000 // strata.cost)), rng, progress)
    return bool(strata.g2 > null.mean() + 3 * null.std() + 1e-6)


def _total(place: Ints, counts: Ints) -> Ints:
    return np.bincount(place, counts).astype(np.int64)


def conditional_entropy(table: GramCounts, order: int) -> float:
    """The entropy of the last symbol of a gram, given the `order` symbols before it."""
    recent = table.grams[:, table.length - 1 - order :]
    context = ranks(recent[:, :-1])
    gram = rank_columns([context, recent[:, -1]], len(recent))
    return max(0.0, sum_x_log_x(_total(context, table.counts)) - sum_x_log_x(_total(gram, table.counts))) / table.total


def measure(table: GramCounts, symbols: int, lower: int) -> OrderTest:
    """From the counts of (r+1)-grams. The strata are the last `lower` symbols of the context."""
    order, size = table.length - 1, len(table.counts)
    stratum = ranks(table.grams[:, order - lower : -1])
    row = rank_columns([stratum, *table.grams.T[: order - lower]], size)
    strata = Strata(stratum, row, rank_columns([stratum, table.grams[:, -1]], size), table.counts)
    entropy = max(0.0, sum_x_log_x(_total(row, table.counts)) - sum_x_log_x(table.counts)) / table.total
    return OrderTest(lower, order, table.total, entropy, (symbols - 1) * (symbols**order - symbols**lower), strata)


def criteria(table: GramCounts, symbols: int) -> Criteria:
    deviance = 2 * table.total * np.array([conditional_entropy(table, order) for order in range(table.length)])
    parameters = (symbols - 1) * float(symbols) ** np.arange(table.length)
    return Criteria(deviance, parameters, deviance + 2 * parameters, deviance + math.log(table.total) * parameters)
