"""The test for a cycle: a band of the periodogram must stand above its neighbours on both sides.

Place j of a periodogram is the frequency of j cycles in the whole series.
"""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.series.regression import least_squares

_LEAST_CYCLES = 3
_TAPERED_SHARE = 0.1
_DF_AN_ORDINATE = 2 / 1.116
"""An ordinate has 2 degrees of freedom, and the taper makes neighbours share some."""

_LEAST_RISE = 3.0
"""How many times the mean of the octave below a band must be, to be worth testing."""

_MOST_HARMONIC = 30
_MOST_FOR_NO_LOBE = 12
"""Up to this place, the near neighbours below already span an octave."""


@dataclass(frozen=True)
class Cycle:
    """A band from `low` to `high` cycles a step, its centre of power, and its p, corrected for the search."""

    frequency: float
    low: float
    high: float
    log10_p: float


@dataclass(frozen=True)
class _Band:
    start: int
    width: int
    power: float
    p: float


class _Periodogram:
    """The periodogram of a series less its line, tapered, with the mean of any run of ordinates at hand."""

    def __init__(self, values: Floats) -> None:
        count = len(values)
        line = np.column_stack([np.ones(count), np.linspace(-1, 1, count)])
        residuals = least_squares(line, values / values.std())[1]
        from_end = np.minimum(np.arange(count), np.arange(count)[::-1]) + 0.5
        taper = np.sin(np.pi / 2 * np.minimum(1, from_end / (_TAPERED_SHARE * count))) ** 2
        # The floor keeps rounding error from having peaks.
        self.powers = np.abs(np.fft.rfft(residuals * taper)) ** 2 / count + 1e-12
        self.end = len(self.powers)
        self.count = count
        # Summed from the top, where a smooth series has least power, so that little is lost to rounding.
        self._above = np.append(np.cumsum(self.powers[::-1])[::-1], 0.0)

    def mean(self, starts: Ints, ends: Ints) -> Floats:
        """The mean of each run of ordinates."""
        return np.maximum(1e-12, (self._above[starts] - self._above[ends]) / np.maximum(1, ends - starts))

    def raised_bands(self, starts: Ints, width: int) -> list[_Band]:
        """The bands of this width that rise above the octave below them, each with its p."""
        starts = starts[(starts >= max(_LEAST_CYCLES, 1.5 * width)) & (starts + width <= self.end)]
        heights = self.mean(starts, starts + width)
        rises = heights > _LEAST_RISE * self.mean(starts // 2, starts)
        starts = starts[rises]
        heights = heights[rises]
        near = self._p(starts, width, heights, neighbours=max(6, 2 * width))
        far = self._p(starts, width, heights, neighbours=max(20, 5 * width))
        # A side lobe of a moving average lies between two troughs, but is under twice the octave below it.
        octave = self._p_against(starts // 2, starts, width, heights / 2)
        ps = np.maximum(2 * np.minimum(near, far), np.where(starts > _MOST_FOR_NO_LOBE, octave, 0.0))
        return [_Band(int(starts[at]), width, width * heights[at], ps[at]) for at in np.flatnonzero(ps < 0.01)]

    def _p_against(self, firsts: Ints, ends: Ints, width: int, heights: Floats) -> Floats:
        """The F test of each band against a run of ordinates."""
        df = max(2.0, _DF_AN_ORDINATE * width)
        run_df = _DF_AN_ORDINATE * np.maximum(1, ends - firsts)
        tails: Floats = scipy.special.fdtrc(df, run_df, heights / self.mean(firsts, ends))
        return tails

    def _p(self, starts: Ints, width: int, heights: Floats, neighbours: int) -> Floats:
        """The greater p of the tests against the two sides."""
        ends = starts + width
        below = self._p_against(np.maximum(1, starts - neighbours), starts, width, heights)
        above = self._p_against(ends, np.minimum(self.end, ends + neighbours), width, heights)
        # Past half a cycle a step the spectrum is its own mirror image, so a sharp peak there has only one side.
        at_top = np.sqrt(below) if width <= 2 else 1.0
        return np.maximum(below, np.where(ends + 2 > self.end, at_top, above))

    def cycle(self, band: _Band, p: float) -> Cycle:
        """The band in cycles a step."""
        places = np.arange(band.start - 1, min(self.end, band.start + band.width + 1))
        centre = float(np.average(places, weights=self.powers[places]))
        low = (band.start - 0.5) / self.count
        return Cycle(centre / self.count, low, low + band.width / self.count, math.log10(max(p, 1e-300)))


def find(values: Floats, level: float) -> Cycle | None:
    """The strongest cycle that passes the test, or the fundamental of which it is a harmonic."""
    periodogram = _Periodogram(values)
    widths = _widths(periodogram.end)
    passed = []
    for width in widths:
        starts = np.arange(1, periodogram.end, max(1, width // 4))
        searched = len(widths) * periodogram.end / width
        passed += [(band, band.p * searched) for band in periodogram.raised_bands(starts, width)]
    passed = [(band, p) for band, p in passed if p <= level]
    if not passed:
        return None
    strongest = max(passed, key=lambda pair: pair[0].power)[0]
    band, p = min((pair for pair in passed if _overlap(pair[0], strongest)), key=lambda pair: pair[1])
    cycle = periodogram.cycle(band, p)
    return periodogram.cycle(_fundamental(periodogram, cycle.frequency, level) or band, p)


def _widths(ordinates: int) -> list[int]:
    widths = [1, 2, 3]
    while 8 * widths[-1] < ordinates:
        widths.append(2 * widths[-1])
    return widths


def _overlap(first: _Band, second: _Band) -> bool:
    return first.start < second.start + second.width and second.start < first.start + first.width


def _fundamental(periodogram: _Periodogram, frequency: float, level: float) -> _Band | None:
    """The lowest peak at a whole fraction of a frequency. Few places are tried, so less evidence is needed."""
    place = frequency * periodogram.count
    fractions = range(min(_MOST_HARMONIC, int(place / _LEAST_CYCLES)), 1, -1)
    for fraction in fractions:
        bands = [
            *periodogram.raised_bands(np.array([round(place / fraction)]), 1),
            *periodogram.raised_bands(np.array([int(place / fraction)]), 2),
        ]
        passed = [band for band in bands if 2 * len(fractions) * band.p <= level]
        if passed:
            return min(passed, key=lambda band: band.p)
    return None
