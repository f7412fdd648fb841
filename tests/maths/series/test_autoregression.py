"""Burg’s theorem, and the two ways to fit an autoregression."""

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
    forward = x
    backward = x
    expected = []
    for _ in range(6):
        f = forward[1:]
        b = backward[:-1]
        expected.append(2 * (f @ b) / (f @ f + b @ b))
        forward = f - expected[-1] * b
        backward = b - expected[-1] * f
    assert autoregression.burg(x, 6).partials == pytest.approx(expected, abs=1e-10)


def test_a_path_is_stationary_from_its_start():
    process = Process(3.0, np.array([0.8, -0.6]))
    rng = np.random.default_rng(1)
    paths = np.array([process.simulate(4, rng) for _ in range(4000)])
    assert np.cov(paths.T) == pytest.approx(toeplitz(process.autocovariances(3)), abs=0.2)
