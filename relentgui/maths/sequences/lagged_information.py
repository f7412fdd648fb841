"""Mutual information between symbols some steps apart, within one sequence or between two, and its chance level.

Within one sequence, chance shuffles each individual's symbols. Between two, it rotates each record of the second,
which keeps the memory of both. The level holds for all the lags together.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.maths.information.divergence import x_log_x
from relentgui.maths.sequences.laid_out import LaidOut
from relentgui.maths.sequences.records import Records
from relentgui.maths.significance.calibration import PValue, Sampling, from_draws

MOST_SYMBOLS = 100_000

_MOST_DRAWS = 999


@dataclass(frozen=True, eq=False)
class LaggedInformation:
    """At each of `lags`, the plug-in `information` in so many `pairs`, its mean by chance, and the most by chance.

    `first_order` is what a first-order chain with the same transitions would give. Two sequences have none.
    """

    lags: Ints
    pairs: Ints
    information: Floats
    chance_means: Floats
    chance_limits: Floats
    p_values: tuple[PValue, ...]
    is_beyond_chance: Bools
    first_order: Floats | None
    symbols_used: int

    @property
    def clearest(self) -> int:
        """The place of the lag that lies furthest above chance."""
        return int((self.pairs * (self.information - self.chance_means)).argmax())

    @property
    def overall(self) -> PValue:
        """The p of the hypothesis that chance explains every lag."""
        return min(self.p_values, key=lambda each: each.log10_p)


def within(records: Records, symbols: int, max_lag: int, sampling: Sampling) -> LaggedInformation:
    """I(X_t, X_t+k) for k from 1 to `max_lag`."""
    laid_out = LaidOut(records.at_most(MOST_SYMBOLS, sampling.rng))
    pairs = _Pairs(laid_out, np.arange(1, max_lag + 1), (symbols, symbols))

    def draw() -> Floats:
        (codes,) = laid_out.shuffled(1, sampling.rng)
        return pairs.information(codes, codes)

    codes = laid_out.codes
    first_order = _of_first_order(pairs.tables(codes, codes)[0], len(pairs.lags))
    return _against_chance(pairs, pairs.information(codes, codes), draw, sampling, first_order)


def between(
    records: Records, second_codes: Ints, symbols: tuple[int, int], max_lag: int, sampling: Sampling
) -> LaggedInformation:
    """I(X_t, Y_t+k) for k from −`max_lag` to `max_lag`. The second sequence has a symbol for each of the first."""
    laid_out = LaidOut(records.at_most(MOST_SYMBOLS, sampling.rng))
    pairs = _Pairs(laid_out, np.arange(-max_lag, max_lag + 1), symbols)
    second = second_codes[laid_out.places].astype(np.int32)

    def draw() -> Floats:
        return pairs.information(laid_out.codes, second[laid_out.rotation(sampling.rng)])

    return _against_chance(pairs, pairs.information(laid_out.codes, second), draw, sampling, None)


def longest_testable_lag(record_sizes: Ints, level: float) -> int:
    """The most lags on each side at which a match between two sequences could be told from chance.

    A rotation by less than the range of lags finds the same match again, so such rotations must be rare.
    """
    sizes = record_sizes[record_sizes > 0]
    for lag in range(int(sizes.max())):
        if np.log(np.minimum((2 * lag + 1) / sizes, 1)).sum() > math.log(0.6 * level):
            return max(0, lag - 1)
    return 0


class _Pairs:
    """The pairs of places at each lag that has any."""

    def __init__(self, laid_out: LaidOut, lags: Ints, symbols: tuple[int, int]) -> None:
        self.size = len(laid_out.codes)
        self._symbols = symbols
        self.counts = np.array([len(laid_out.pairs_apart(lag)) for lag in lags.tolist()])
        self.lags = lags[self.counts > 0]
        self.counts = self.counts[self.counts > 0]
        self._unpaired = []
        for lag in self.lags.tolist():
            is_unpaired = np.ones(self.size, dtype=bool)
            is_unpaired[laid_out.pairs_apart(lag)] = False
            self._unpaired.append(np.flatnonzero(is_unpaired[max(0, -lag) : self.size - max(0, lag)]))

    def tables(self, first: Ints, second: Ints) -> Ints:
        """The counts (lags, first symbols, second symbols)."""
        rows, columns = self._symbols
        row_starts = first.astype(np.intp) * columns
        tables = []
        for lag, unpaired in zip(self.lags.tolist(), self._unpaired, strict=True):
            cells = row_starts[max(0, -lag) : self.size - max(0, lag)] + second[max(0, lag) : self.size + min(0, lag)]
            cells[unpaired] = rows * columns
            tables.append(np.bincount(cells, minlength=rows * columns + 1)[:-1])
        return np.reshape(tables, (-1, rows, columns))

    def information(self, first: Ints, second: Ints) -> Floats:
        """The plug-in mutual information at each lag."""
        return _information(self.tables(first, second) / self.counts[:, None, None])


def _information(joint: Floats) -> Floats:
    margins = x_log_x(joint.sum(axis=1)).sum(axis=1) + x_log_x(joint.sum(axis=2)).sum(axis=1)
    information: Floats = np.maximum(x_log_x(joint).sum(axis=(1, 2)) - margins, 0.0)
    return information


def _of_first_order(transitions: Ints, lags: int) -> Floats:
    matrix = transitions / np.maximum(transitions.sum(axis=1, keepdims=True), 1)
    joints = [transitions / transitions.sum()]
    for _ in range(lags - 1):
        joint = joints[-1] @ matrix
        joints.append(joint / (joint.sum() or 1))
    return _information(np.array(joints))


def _against_chance(
    pairs: _Pairs, observed: Floats, draw: Callable[[], Floats], sampling: Sampling, first_order: Floats | None
) -> LaggedInformation:
    draws = sampling.draws(len(pairs.lags) * (pairs.size + 2_000), _MOST_DRAWS)
    curves = [observed]
    for done in range(draws):
        sampling.progress(done / draws)
        curves.append(draw())
    # The data count among the draws in the mean, so that they are treated just as a draw is.
    centres = np.mean(curves, axis=0)
    excesses = pairs.counts * (np.array(curves) - centres)
    greatest = excesses[1:].max(axis=1)
    p_values = tuple(from_draws(excess, greatest, "permutation") for excess in excesses[0].tolist())
    most_hits = max(1, math.floor(sampling.level * (draws + 1) + 1e-9))
    return LaggedInformation(
        lags=pairs.lags,
        pairs=pairs.counts,
        information=observed,
        chance_means=np.mean(curves[1:], axis=0),
        chance_limits=centres + np.sort(greatest)[-min(most_hits, draws)] / pairs.counts,
        p_values=p_values,
        is_beyond_chance=np.array([each.rejects(sampling.level) for each in p_values]),
        first_order=first_order,
        symbols_used=pairs.size,
    )
