"""The numbers of the map, against scipy and against surveys whose truth is known."""

import itertools

import numpy as np
import pytest
import scipy

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.errors import Refusal
from relentgui.maths.surveys.pairs import benjamini_hochberg
from relentgui.model.options import AvailableData
from relentgui.model.request import Request
from tests.support import shown
from tests.support.soundness import assert_sound
from tests.support.surveys import noise, survey_of, with_hidden_pair, with_known_causes


def run(columns, analysis="associations", numbers=(), **stored):
    return Request(CATALOGUE[analysis], AvailableData(survey_of(columns, numbers)), stored).run()


def test_each_pair_has_the_information_of_its_complete_cases():
    rng = np.random.default_rng(0)
    columns = noise(rng, 70_001, [2, 3, 3, 40, 5])
    columns["noise2"][::7] = np.nan
    matrix = run(columns).values["mutual_information"]
    for (j, first), (k, second) in itertools.product(enumerate(columns.values()), repeat=2):
        both = ~np.isnan(first + second)
        table = scipy.stats.contingency.crosstab(first[both], second[both]).count
        margins = scipy.stats.entropy(table.sum(0)) + scipy.stats.entropy(table.sum(1))
        assert matrix[j, k] == pytest.approx(margins - scipy.stats.entropy(table.ravel()), abs=1e-12)


def test_the_adjusted_p_is_scipys():
    p = np.random.default_rng(0).random(50) ** 3
    np.testing.assert_allclose(10 ** benjamini_hochberg(np.log10(p)), scipy.stats.false_discovery_control(p))


def test_frequencies_are_repeated_rows():
    rng = np.random.default_rng(1)
    columns = with_hidden_pair(rng, 200)
    repeats = rng.integers(4, size=200)
    short = run(columns | {"frequency": repeats}).values
    long = run({name: np.repeat(cells, repeats) for name, cells in columns.items()}).values
    np.testing.assert_allclose(short["information_corrected"], long["information_corrected"], atol=1e-12)
    assert short["related"] == long["related"]


def test_a_copy_a_proxy_and_noise_add_nothing():
    assert sorted(run(with_known_causes(np.random.default_rng(2), 3000), outcome="y").values["selected"]) == list("abc")


def test_two_that_say_nothing_apart_are_found_with_their_true_share():
    values = run(with_hidden_pair(np.random.default_rng(3), 5000), outcome="y").values
    assert values["synergies"] == [["a", "b"]]
    assert values["held_out_share"] == pytest.approx(1 - scipy.stats.entropy([0.2, 0.8], base=2), abs=0.03)


def test_the_crosstab_of_a_pair_has_the_bands_of_the_map_under_a_filter():
    rng = np.random.default_rng(4)
    age = rng.integers(18, 90, 500)
    columns = {"age": age, "y": rng.random(500) < age / 100}
    report = run(columns, numbers=["age"], where=["age>=40"])
    (cells,) = shown.plot(report, "Related pairs").targets
    crosstab = run(columns, "independence", ["age"], where=["age>=40"], **cells.link_at(1).values)
    assert crosstab.values["k"] == pytest.approx(report.values["mutual_information"][0, 1])


@pytest.mark.parametrize("outcome", ["", "a"])
@pytest.mark.parametrize(
    "columns",
    [
        {"a": [0, 1], "b": [0, 1]},
        {"a": [0, 1] * 30, "b": [0, 1] * 30, "c": [1, 0] * 30},
        {"a": [0, 1] * 30, "b": [0, 1] * 30, "clusters": [0] * 60},
        {"a": [0, 1] * 30, "b": [0, 1] * 30, "survey_weight": [0, 1e-9, 1e9] * 20},
        {"a": [0, 1, 0, 1], "b": [0, 1, 1, 0], "frequency": [1e12, 1e12, 1, 0]},
        {"a": [0, 1, np.nan, np.nan], "b": [np.nan, np.nan, 0, 1], "c": [0, 1, 0, 1]},
    ],
)
def test_degenerate_cases_get_a_sound_report(columns, outcome):
    assert_sound(run(columns, outcome=outcome))


def test_variables_that_share_no_case_are_refused():
    with pytest.raises(Refusal, match="No two of these variables"):
        run({"a": [0, 1, np.nan, np.nan], "b": [np.nan, np.nan, 0, 1]})
