import numpy as np
import pytest
from scipy import stats

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.model.analysis import Request
from relentgui.model.data.datasets import Series
from relentgui.model.options import AvailableData
from relentgui.model.report.blocks import Note

A, B = np.random.default_rng(1).normal(size=(2, 50))


def run(analysis, columns=None, **stored):
    if columns is not None and not isinstance(columns, Series):
        columns = Series(name="x", columns=tuple("abcdefgh"[: len(columns)]), values=np.array(columns, dtype=float).T)
    return Request(CATALOGUE[analysis], AvailableData(columns), stored).run()


def test_the_irises_agree_with_r():
    found = run("gaussian", examples()["iris"].read()).values
    assert (found["entropy"], found["mutual_information"]) == pytest.approx((2.53276420082, 2.40735270042))


def test_three_laws_of_one_variance(values):
    found = values("gaussian", "--covariance", "4")
    laws = stats.norm(scale=2), stats.laplace(scale=2**0.5), stats.uniform(scale=48**0.5)
    assert [law.var() for law in laws] == pytest.approx([4] * 3)
    assert [found[key] for key in ("entropy", "entropy_laplace", "entropy_uniform")] == pytest.approx(
        [law.entropy() for law in laws]
    )


def test_a_matrix_may_be_typed_or_be_the_data():
    expected = stats.multivariate_normal(cov=[[4, 3], [3, 9]]).entropy(), -np.log(0.75) / 2
    for report in (run("gaussian", covariance=["4, 3", "3, 9"]), run("gaussian", [[4, 3], [3, 9]])):
        assert (report.values["entropy"], report.values["mutual_information"]) == pytest.approx(expected)


def test_rows_with_a_gap_are_left_out():
    holed = run("gaussian", [[np.nan, *A], [1, *B]])
    assert holed.values["entropy"] == pytest.approx(run("gaussian", [A, B]).values["entropy"])
    assert any(isinstance(block, Note) and "gap" in block.text for block in holed.blocks)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["1, 2"], "square"),
        (["1, 0.5", "0.4, 1"], "symmetric"),
        (["1, 2", "2, 1"], "not positive definite: no variable"),
        (["1, 1", "1, 1"], "X2 is a linear combination"),
        (["0"], "variance of X1"),
    ],
)
def test_a_matrix_that_is_no_covariance_is_refused(rows, cause):
    with pytest.raises(Refusal, match=cause):
        run("gaussian", covariance=rows)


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
        run(analysis, columns)


@pytest.mark.parametrize("seed", range(3))
def test_ica_recovers_known_sources(seed):
    rng = np.random.default_rng(seed)
    sources = np.stack([rng.random(2000), rng.laplace(size=2000), rng.exponential(size=2000), rng.normal(size=2000)])
    mixed = rng.normal(size=(4, 4)) @ sources * [[1], [1e3], [1e-3], [1]] + 7
    found = run("ica", mixed).values
    matches = np.abs(np.corrcoef(found["unmixing"] @ mixed, sources)[:4, 4:])
    assert matches.max(axis=0).min() > 0.98
    assert found["information_after"] < 0.05 < found["information_principal"]
    assert found["mixing"] @ found["unmixing"] == pytest.approx(np.eye(4), abs=1e-6)


def test_the_estimates_are_near_known_informations():
    rng = np.random.default_rng(1)
    u, v = rng.random((2, 4000))
    # The sum and the difference are triangular, and share 1 − ln 2.
    assert run("ica", [u + v, u - v]).values["information_before"] == pytest.approx(1 - np.log(2), abs=0.04)
    normal = rng.multivariate_normal([0, 0], [[1, 0.8], [0.8, 1]], 4000).T
    for columns in (normal, normal.round(1)):
        report = run("ica", columns)
        assert report.values["information_before"] == pytest.approx(-np.log(0.6), abs=0.05)
        assert any(isinstance(block, Note) and "normal ones" in block.text for block in report.blocks)


def test_two_signals_come_apart_at_the_angle_that_mixed_them(values):
    assert values("ica")["information"] > 0.3 and values("ica")["best_angle"] == 35
    assert values("ica", "--angle", "35")["information"] < 1e-6
