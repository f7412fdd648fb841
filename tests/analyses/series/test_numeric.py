"""The checks that the columns of a sample must pass."""

import numpy as np
import pytest

from relentgui.errors import Refusal
from tests.support.series import measurements, notes, run

A, B = np.random.default_rng(1).normal(size=(2, 50))


@pytest.mark.parametrize("analysis", ["gaussian", "ica"])
@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ([A, B, A - 2 * B], "“c” is a linear combination"),
        ([A, 0 * B], "“b” is constant"),
        ([[1], [2]], "more complete"),
    ],
)
def test_singular_columns_are_named(analysis, columns, cause):
    with pytest.raises(Refusal, match=cause):
        run(analysis, measurements(columns))


def test_rows_with_a_gap_are_left_out():
    holed = run("gaussian", measurements([[np.nan, *A], [1, *B]]))
    assert holed.values["entropy"] == pytest.approx(run("gaussian", measurements([A, B])).values["entropy"])
    assert "have a gap: 1." in notes(holed)
