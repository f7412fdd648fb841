"""Spectra and their peaks. Frequencies are in cycles a step, and a spectrum integrates to the variance over ±½."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.series.autoregression import Process
from relentgui.maths.significance import chi_square

_GRID = 1 << 16
_LEAST_PROMINENCE = 1.5


def spectrum(process: Process, frequencies: Floats) -> Floats:
    """S(f) = σ² / |1 − Σ φ_k exp(−2πi k f)|²."""
    gain = np.abs(np.polyval(np.append(-process.phi[::-1], 1.0), np.exp(-2j * np.pi * frequencies)))
    return process.sigma2 / np.maximum(gain, 1e-16) ** 2


def periodogram(centred: Floats, most: int) -> tuple[Floats, Floats]:
    """|Σ x(t) exp(−2πi t f)|²/n at f = 1/n, 2/n, …, ½. More than `most` are averaged in bands of equal ratio."""
    heights = np.abs(np.fft.rfft(centred)[1:]) ** 2 / len(centred)
    edges = np.arange(1, len(heights) + 2)
    if len(heights) > most:
        edges = np.unique(np.rint(np.geomspace(1, len(heights) + 1, most)).astype(np.int64))
    frequencies = (edges[:-1] + edges[1:] - 1) / 2 / len(centred)
    band_means = np.add.reduceat(heights, edges[:-1] - 1) / np.diff(edges)
    return frequencies, band_means


@dataclass(frozen=True)
class Peak:
    """A local maximum of a spectrum.

    `prominence` is its height divided by that of the shallower of the valleys on its two sides.
    """

    frequency: float
    height: float
    prominence: float


def peaks(process: Process) -> list[Peak]:
    """The local maxima of the spectrum at frequencies above 0, highest first."""
    gains = np.maximum(np.abs(np.fft.rfft(np.append(1.0, -process.phi), _GRID)), 1e-16)
    heights = process.sigma2 / gains**2
    # The spectrum is its own mirror image about ½, so a peak may lie there.
    mirrored = np.append(heights, heights[-2::-1])
    tops = 1 + np.flatnonzero((heights[1:] > heights[:-1]) & (heights[1:] >= mirrored[2 : len(heights) + 1]))
    maxima = []
    for top in tops:
        valley = max(_valley(mirrored[top::-1]), _valley(mirrored[top:]))
        frequency = _refined(process, float(top / _GRID))
        height = float(spectrum(process, np.array([frequency]))[0])
        if height > 1.001 * valley:
            maxima.append(Peak(frequency, height, height / valley))
    return sorted(maxima, key=lambda peak: -peak.height)


def _refined(process: Process, frequency: float) -> float:
    """The frequency of the maximum that lies within one step of the grid from this one."""
    if frequency >= 0.5:
        return frequency
    for width in (1, 1 / 32, 1 / 1024):
        near = frequency + np.linspace(-width, width, 65) / _GRID
        frequency = float(near[spectrum(process, near).argmax()])
    return frequency


@dataclass(frozen=True)
class Cycle:
    """The peak that best describes a process, and whether it is more than chance would give."""

    peak: Peak
    beyond_chance: bool


def main_cycle(process: Process, maxima: list[Peak], length: int) -> Cycle | None:
    """The highest peak that chance would not give a sample of this length, or else the highest that stands out.

    AIC alone gives peaks to a fifth of all samples of white noise. So the process must beat, at level 0.01, the best
    one of order 1 with no peak, and ln prominence must be twice its standard error, which is about √(4p/n).
    A length of 0 stands for autocovariances that are known exactly.
    """
    prominent = [peak for peak in maxima if peak.prominence >= _LEAST_PROMINENCE]
    if not prominent:
        return None
    if not length:
        return Cycle(prominent[0], beyond_chance=True)
    null_order = 1 if process.partials[0] > 0 else 0
    statistic = length * math.log(process.sigma2s[null_order] / process.sigma2)
    if chi_square.log10_tail(statistic, process.order - null_order) < -2:
        for peak in prominent:
            if math.log(peak.prominence) > 4 * math.sqrt(process.order / length):
                return Cycle(peak, beyond_chance=True)
    return Cycle(prominent[0], beyond_chance=False)


def _valley(heights: Floats) -> float:
    """The lowest point between the first and the next that is higher, or the end."""
    next_higher = int(np.argmax(heights > heights[0]))
    return float(heights[: next_higher or len(heights)].min())
