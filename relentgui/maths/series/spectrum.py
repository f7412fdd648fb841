"""Spectra and their peaks. Frequencies are in cycles a step, and a spectrum integrates to the variance over ±½."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.series.autoregression import Process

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


def main_peak(maxima: list[Peak]) -> Peak | None:
    """The highest peak that stands out, which is the cycle of a process that is known exactly."""
    return next((peak for peak in maxima if peak.prominence >= _LEAST_PROMINENCE), None)


def _valley(heights: Floats) -> float:
    """The lowest point between the first and the next that is higher, or the end."""
    next_higher = int(np.argmax(heights > heights[0]))
    return float(heights[: next_higher or len(heights)].min())
