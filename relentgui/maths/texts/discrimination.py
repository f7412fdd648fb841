"""How well chains fitted to two sources tell apart passages that they have not seen."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.sequences.records import positions_within
from relentgui.maths.sequences.smoothing import Smoother
from relentgui.maths.texts.units import Units

_FOLDS = 4
_LENGTH_RATIO = 1.15
_LEAST_PASSAGES = 24
"""A length is tried only if each source holds this many separate passages of it."""

_MOST_PASSAGES = 100_000


@dataclass(frozen=True, eq=False)
class Discrimination:
    """The held-out evidence for the first source, in nats a symbol, of each unit of the first and of the second.

    `errors` is the share of passages of each of `lengths`, in symbols, that go to the wrong source.
    """

    first: Floats
    second: Floats
    lengths: Ints
    errors: Floats
    margins: Floats
    """The standard error of each share."""

    def symbols_needed(self, level: float) -> float:
        """The least length from which the error stays a standard error under the level, or infinity if none does."""
        too_short = np.flatnonzero(self.errors + self.margins > level)
        enough = self.lengths[too_short.max(initial=-1) + 1 :]
        return int(enough[0]) if len(enough) else math.inf


def discriminate(units: Units, symbols: int, progress: Progress = no_progress) -> Discrimination | None:
    """Score each unit by smoothed chains of other units. It takes two units of each source."""
    if min(units.numbers) < 2:
        return None
    evidence = _held_out_evidence(units, symbols, progress)
    of_units = np.bincount(units.unit_of_window, evidence) / units.sizes
    is_first = units.is_first[units.unit_of_window]
    sides = [
        _Passages(evidence[is_first], units.sizes[units.is_first]),
        _Passages(-evidence[~is_first], units.sizes[~units.is_first]),
    ]
    lengths = []
    errors = []
    margins = []
    windows = 1
    while (passages := min(side.count(windows) for side in sides)) >= _LEAST_PASSAGES:
        progress(1.0)
        error = (sides[0].error(windows) + sides[1].error(windows)) / 2
        lengths.append(windows + units.grams.shape[1] - 1)
        errors.append(error)
        margins.append(math.sqrt(error * (1 - error) / (2 * passages)))
        windows = math.ceil(windows * _LENGTH_RATIO)
    return Discrimination(
        first=of_units[units.is_first],
        second=of_units[~units.is_first],
        lengths=np.array(lengths, dtype=np.int64),
        errors=np.array(errors),
        margins=np.array(margins),
    )


def _held_out_evidence(units: Units, symbols: int, progress: Progress) -> Floats:
    """ln f/g of each window. Both chains are thinned to one size, since the larger would win by its size alone."""
    smoother = Smoother(units.grams, symbols)
    folds = min(_FOLDS, *units.numbers)
    fold_of_unit = np.concatenate([np.arange(number) * folds // number for number in units.numbers])
    evidence = np.empty(len(units.gram_of_window))
    is_first = units.is_first[units.unit_of_window]
    for fold in range(folds):
        progress(fold / folds)
        is_held = (fold_of_unit == fold)[units.unit_of_window]
        training = [units.gram_of_window[~is_held & side] for side in (is_first, ~is_first)]
        size = min(map(len, training))
        logs = []
        for grams in training:
            thinned = grams[np.arange(size) * len(grams) // size]
            counts = np.bincount(thinned, minlength=smoother.size)
            logs.append(smoother.log_probabilities(counts, np.arange(smoother.size)))
        evidence[is_held] = (logs[0] - logs[1])[units.gram_of_window[is_held]]
    return evidence


class _Passages:
    """Runs of windows within the units of one source, given each window's evidence for that source."""

    def __init__(self, evidence: Floats, sizes: Ints) -> None:
        self._sizes = sizes
        self._running = np.append(0, np.cumsum(evidence))
        self._starts = np.arange(0, len(evidence), -(-len(evidence) // _MOST_PASSAGES))
        self._room = (np.repeat(sizes, sizes) - positions_within(sizes))[self._starts]

    def count(self, windows: int) -> int:
        return int((self._sizes // windows).sum())

    def error(self, windows: int) -> float:
        """A tie is half an error."""
        starts = self._starts[self._room >= windows]
        totals = self._running[starts + windows] - self._running[starts]
        return float((1 - np.sign(totals.round(8))).mean() / 2)
