import numpy as np
import pytest
from scipy.linalg import toeplitz

from relentgui.maths.series import autoregression, spectrum
from relentgui.maths.series.autoregression import Process

FREQUENCIES = np.arange(1 << 14) / (1 << 14)


@pytest.mark.parametrize("seed", range(5))
def test_the_yule_walker_process_has_the_given_autocovariances(seed):
    values = np.convolve(np.random.default_rng(seed).normal(size=300), [1, 0.8, -0.5, 0.3])
    given = autoregression.autocovariances(values - values.mean(), 2 + 2 * seed)
    process = autoregression.yule_walker(given)
    from_spectrum = np.fft.ifft(spectrum.spectrum(process, FREQUENCIES)).real
    assert from_spectrum[: len(given)] == pytest.approx(given)
    assert process.autocovariances(30) == pytest.approx(from_spectrum[:31], abs=1e-10)


@pytest.mark.parametrize("partial", [-0.9, -0.1, 0.3, 0.7])
def test_a_rival_has_the_same_autocovariances_and_a_lower_entropy_rate(partial):
    best = autoregression.yule_walker(np.array([2, 1.2, -0.2]))
    rival = best.followed_by(partial)
    gamma = rival.autocovariances(20)
    assert gamma[:3] == pytest.approx([2, 1.2, -0.2])
    longer, shorter = (np.linalg.slogdet(2 * np.pi * np.e * toeplitz(gamma[:size]))[1] / 2 for size in (21, 20))
    assert longer - shorter == pytest.approx(rival.entropy_rate) and rival.entropy_rate < best.entropy_rate


@pytest.mark.parametrize("length", [50, 16384, 16387, 40_000])
def test_working_in_blocks_changes_nothing(length):
    x = np.random.default_rng(1).normal(size=length).cumsum()
    assert autoregression.autocovariances(x, 5) == pytest.approx([x[k:] @ x[: length - k] / length for k in range(6)])
    forward, backward, expected = x, x, []
    for _ in range(6):
        f, b = forward[1:], backward[:-1]
        expected.append(2 * (f @ b) / (f @ f + b @ b))
        forward, backward = f - expected[-1] * b, b - expected[-1] * f
    assert autoregression.burg(x, 6).partials == pytest.approx(expected, abs=1e-10)


def test_a_path_is_stationary_from_its_start():
    process, rng = Process(3.0, np.array([0.8, -0.6])), np.random.default_rng(1)
    paths = np.array([process.simulate(4, rng) for _ in range(4000)])
    assert np.cov(paths.T) == pytest.approx(toeplitz(process.autocovariances(3)), abs=0.2)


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
