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
    return (edges[:-1] + edges[1:] - 1) / 2 / len(centred), np.add.reduceat(heights, edges[:-1] - 1) / np.diff(edges)


@dataclass(frozen=True)
class Peak:
    """`prominence` is its height divided by that of the shallower of the valleys on its two sides."""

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
    found = []
    for top in tops:
        passes = [_pass(side) for side in (mirrored[top::-1], mirrored[top:])]
        frequency = top / _GRID
        for width in (1, 1 / 32, 1 / 1024) if frequency < 0.5 else ():
            near = frequency + np.linspace(-width, width, 65) / _GRID
            frequency = near[spectrum(process, near).argmax()]
        height = float(spectrum(process, np.array([frequency]))[0])
        if height > 1.001 * max(passes):
            found.append(Peak(float(frequency), height, height / max(passes)))
    return sorted(found, key=lambda peak: -peak.height)


@dataclass(frozen=True)
class Cycle:
    peak: Peak
    beyond_chance: bool


def main_cycle(process: Process, found: list[Peak], length: int) -> Cycle | None:
    """The highest peak that chance would not give a sample of this length, or else the highest that stands out.

    AIC alone gives peaks to a fifth of all samples of white noise. So the process must beat, at level 0.01, the best
    one of order 1 with no peak, and ln prominence must be twice its standard error, which is about √(4p/n).
    A length of 0 stands for autocovariances that are known exactly.
    """
    prominent = [peak for peak in found if peak.prominence >= _LEAST_PROMINENCE]
    if not prominent or not length:
        return Cycle(prominent[0], True) if prominent else None
    plain = int(process.partials[0] > 0)
    statistic = length * math.log(process.sigma2s[plain] / process.sigma2)
    if chi_square.log10_tail(statistic, process.order - plain) < -2:
        for peak in prominent:
            if math.log(peak.prominence) > 4 * math.sqrt(process.order / length):
                return Cycle(peak, True)
    return Cycle(prominent[0], False)


def _pass(heights: Floats) -> float:
    """The lowest point between the first and the next that is higher, or the end."""
    return float(heights[: int(np.argmax(heights > heights[0])) or len(heights)].min())
