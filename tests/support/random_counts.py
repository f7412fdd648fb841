"""Random tables for property tests, many with empty cells."""

import numpy as np
import pytest
from hypothesis import strategies as st

generators = st.integers(0, 2**32).map(np.random.default_rng)
means = st.sampled_from([0.7, 5, 1000])


def close(value):
    return pytest.approx(value, rel=1e-6, abs=1e-6)


def table(rng, mean, *shape):
    counts = rng.poisson(mean * rng.lognormal(0, 0.7, shape)).astype(float)
    counts.flat[1] += 1
    return counts
