"""The test of order r − 1 within order r (Bavaud 2009, equations 29 and 30), calibrated by permutation."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths import calibration
from relentgui.maths.arrays import Numbers, Progress, silent
from relentgui.maths.calibration import Calibration
from relentgui.maths.divergence import x_log_x
from relentgui.maths.grams import GramCounts, ranks

_ENOUGH_HITS = 20


@dataclass(frozen=True)
class OrderStep:
    """What the r-th symbol back adds. Every margin comes from one table of (r+1)-grams, so g2 ≥ 0."""

    order: int
    windows: int
    conditional_entropy: float
    g2: float
    df_nominal: int


def reliable_order(n: int, symbols: int) -> float:
    """r_max = ½ ln n / ln m, section 6.2."""
    return 0.5 * math.log(n) / math.log(symbols)


def _spread(counts: Numbers) -> float:
    return float(x_log_x(counts).sum())


def measure(table: GramCounts, symbols: int) -> OrderStep:
    """2n[h_r − h_(r+1)] from the counts of (r+1)-grams over an alphabet of `symbols`."""
    order, windows = table.length - 1, int(table.counts.sum())

    def margin(columns: slice) -> float:
        return _spread(np.bincount(ranks(table.grams[:, columns]), table.counts))

    longer = margin(slice(0, -1)) - _spread(table.counts)
    shorter = margin(slice(1, -1)) - margin(slice(1, None))
    df = (symbols - 1) ** 2 * symbols ** (order - 1)
    return OrderStep(order, windows, max(0.0, longer / windows), max(0.0, 2 * (shorter - longer)), df)


def permute(
    table: GramCounts, g2: float, level: float, rng: np.random.Generator, progress: Progress = silent
) -> Calibration:
    """Among windows that share their middle (r−1)-gram, shuffle the last symbol.

    Draws stop once enough of them reach the statistic to settle a verdict at `level`.
    """
    middle = ranks(table.grams[:, 1:-1])
    by_middle = np.argsort(middle, kind="stable")
    counts = table.counts[by_middle]
    last = np.repeat(table.grams[by_middle, -1], counts).astype(np.int64)
    size = int(last.max()) + 1
    rows = np.repeat(ranks(table.grams[:, :-1])[by_middle], counts) * size
    strata = np.repeat(middle[by_middle], counts).astype(np.uint64) << np.uint64(36)
    observed = _spread(counts)
    draws = max(math.ceil(2 / level), min(1_999, 20_000_000 // len(last)))
    null: list[float] = []
    hits = 0
    while len(null) < draws and hits < max(_ENOUGH_HITS, level * draws):
        progress(len(null) / draws)
        shuffled = last[np.argsort(strata | rng.integers(1 << 36, size=len(last), dtype=np.uint64))]
        null.append(g2 + 2 * (_spread(np.unique(rows + shuffled, return_counts=True)[1]) - observed))
        hits += null[-1] >= calibration.reach(g2)
    return calibration.from_draws(g2, np.array(null), "permutation")
