"""The identities of Bavaud (2009) for square tables, on random ones."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from relentgui.maths.arrays import no_progress
from relentgui.maths.flows import square_tests
from relentgui.maths.information.divergence import deviance
from tests.support.random_counts import close, generators, means, table


@given(generators, means)
def test_24_pythagoras_for_quasi_symmetry(rng, mean):
    counts = table(rng, mean, 6, 6)
    closeness = rng.lognormal(size=(6, 6))
    member = closeness * closeness.T * np.outer(*rng.lognormal(size=(2, 6)))
    member *= counts.sum() / member.sum()
    fitted = square_tests.FITS["quasi-symmetry"](counts).fitted
    assert deviance(counts, member) == close(deviance(counts, fitted) + deviance(fitted, member))


@given(generators, means, st.sampled_from(["symmetry", "quasi-independence"]))
def test_5_3_1_within_quasi_symmetry(rng, mean, model):
    counts = table(rng, mean, 5, 5)
    smaller, larger = (square_tests.FITS[each](counts, None, no_progress).fitted for each in (model, "quasi-symmetry"))
    assert deviance(counts, smaller) - deviance(counts, larger) == close(deviance(larger, smaller))
