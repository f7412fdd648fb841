"""The map of four variables of the 1988 Chilean plebiscite survey (FLACSO/Chile; `Chile` in R's carData), against R."""

import numpy as np

from tests.support.paths import ROOT

MUTUAL_INFORMATION = [
    [1.4298064916, 0.00014876387355, 0.011616335763, 0.013072877982],
    [0.00014876387355, 0.69291643579, 0.003394654161, 0.014022462144],
    [0.011616335763, 0.003394654161, 1.0327890266, 0.027557922717],
    [0.013072877982, 0.014022462144, 0.027557922717, 1.2659971658],
]


def test_the_information_of_each_pair_is_rs(values):
    counts = ROOT / "tests/data/chile_counts.csv"
    shown = values("associations", counts, "--layout", "cases", "--frequency", "count")
    assert shown["variables"] == ["region", "sex", "education", "vote"]
    np.testing.assert_allclose(shown["mutual_information"], MUTUAL_INFORMATION, rtol=1e-5)
