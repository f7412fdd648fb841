"""Independent components, on mixtures whose sources are known."""

import dataclasses

import numpy as np
import pytest
from scipy import linalg

from relentgui.model.numbers import render
from tests.support.series import example, measurements, notes, offered, run, table


@pytest.mark.parametrize("seed", range(3))
def test_ica_recovers_known_sources(few_draws, seed):
    rng = np.random.default_rng(seed)
    sources = np.stack([rng.random(2000), rng.laplace(size=2000), rng.exponential(size=2000), rng.normal(size=2000)])
    mixed = rng.normal(size=(4, 4)) @ sources * [[1], [1e3], [1e-3], [1]] + 7
    result = run("ica", measurements(mixed)).values
    matches = np.abs(np.corrcoef(result["unmixing"] @ mixed, sources)[:4, 4:])
    assert matches.max(axis=0).min() > 0.98
    assert result["information_after"] < 0.05 < result["information_principal"]
    assert result["mixing"] @ result["unmixing"] == pytest.approx(np.eye(4), abs=1e-6)


def test_the_estimates_are_near_known_informations(few_draws):
    rng = np.random.default_rng(1)
    u, v = rng.random((2, 4000))
    # The sum and the difference are triangular, and share 1 − ln 2.
    assert run("ica", measurements([u + v, u - v])).values["information_before"] == pytest.approx(
        1 - np.log(2), abs=0.04
    )
    normal = rng.multivariate_normal([0, 0], [[1, 0.8], [0.8, 1]], 4000).T
    for columns in (normal, normal.round(1)):
        report = run("ica", measurements(columns))
        assert report.values["information_before"] == pytest.approx(-np.log(0.6), abs=0.05)
        assert "The last 2 components cannot be told from normal ones" in notes(report)


def test_two_signals_come_apart_at_the_angle_that_mixed_them(values):
    assert values("ica")["information"] > 0.3 and values("ica")["best_angle"] == 35
    assert values("ica", "--angle", "35")["information"] < 1e-6


def test_the_tables_describe_the_components_that_are_offered():
    iris = example("iris")
    report = run("ica", iris)
    components = offered(report)[0].values
    correlations = np.corrcoef(iris.values.T, components.T)[:4, 4:]
    assert table(report, "Correlations with ICs")["IC 2"] == pytest.approx(correlations[:, 1])
    centred = iris.values - iris.values.mean(axis=0)
    assert centred @ table(report, "Unmixing weights")["IC 2"] == pytest.approx(components[:, 1])
    summary = table(report, "Components")
    assert summary["IC: share of variance"] == pytest.approx((correlations**2).mean(axis=0))
    assert summary["PC: share of variance"] == pytest.approx(linalg.eigvalsh(np.corrcoef(iris.values.T))[::-1] / 4)


def test_a_quarter_turn_more_leaves_the_signals_apart():
    assert render(run("ica", angle="125").verdict.sentence).endswith("are apart.")
    assert render(run("ica", angle="80").verdict.sentence).endswith("come apart.")


def test_a_column_of_few_values_is_warned_of():
    fine, other = np.random.default_rng(1).random((2, 60))
    assert "fewer than ten" in notes(run("ica", measurements([fine + np.round(4 * other), np.round(4 * other)])))
    assert "fewer than ten" not in notes(run("ica", measurements([fine, other])))


def test_the_components_keep_the_times_of_the_complete_rows():
    columns = np.random.default_rng(1).random((2, 40))
    columns[0, 3] = np.nan
    years = 1900.0 + np.arange(40)
    dataset = dataclasses.replace(measurements(columns), times=years, time_unit="year")
    assert offered(run("ica", dataset))[0].times == pytest.approx(np.delete(years, 3))


def test_independent_columns_are_their_own_components():
    report = run("ica", measurements(np.random.default_rng(1).random((3, 80))))
    assert report.verdict.brief == "Nothing to separate"
    assert report.values["information_after"] == pytest.approx(report.values["information_before"])
    assert np.count_nonzero(report.values["unmixing"]) == 3
