"""Spectra and their peaks."""

import numpy as np
import pytest

from relentgui.maths.series import spectrum
from relentgui.maths.series.autoregression import Process


def test_peaks_lie_where_the_formula_puts_them():
    process = Process(1.0, np.array([0.6, -0.9]))
    first, second = process.phi
    (peak,) = spectrum.peaks(process)
    assert np.cos(2 * np.pi * peak.frequency) == pytest.approx(first * (second - 1) / (4 * second))
    assert [peak.frequency for peak in spectrum.peaks(Process(1.0, np.array([-0.5])))] == [0.5]
    assert not spectrum.peaks(Process(1.0, np.array([0.5]))) and not spectrum.peaks(Process(1.0, np.zeros(2)))


def test_the_periodogram_averages_to_the_variance():
    x = np.random.default_rng(1).normal(size=101)
    assert 2 * spectrum.periodogram(x - x.mean(), 600)[1].sum() / 101 == pytest.approx(x.var())
