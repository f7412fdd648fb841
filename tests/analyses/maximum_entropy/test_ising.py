import numpy as np
import pytest
from scipy import stats

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.options import AvailableData
from relentgui.model.report.plots import Plot
from relentgui.model.request import Request


def run(counts, labels=("0", "1"), **fields):
    counts = np.array(counts, dtype=float)
    axes = tuple(Axis(f"v{i}", labels) for i in range(counts.ndim))
    return Request(CATALOGUE["ising"], AvailableData(Table(name="x", axes=axes, values=counts, **fields))).run().values


def test_the_exam_questions_agree_with_r():
    """loglin with the one-way margins, and with all the two-way margins."""
    result = Request(CATALOGUE["ising"], AvailableData(examples()["lsat"].read())).run().values
    assert (2000 * result["mutual_information"], 2000 * result["k"]) == pytest.approx((74.796271984, 16.484494159))


def test_pairs_explain_nothing_of_parity():
    result = run([[[9, 0], [0, 9]], [[0, 9], [9, 0]]])
    assert (result["share"], result["k"]) == pytest.approx((0, np.log(2)))


def test_empty_cells_make_parameters_infinite_or_open():
    assert run([[5, 0], [3, 4]])["couplings"][0][1] == np.inf
    assert run([[5, 3], [4, 0]])["couplings"][0][1] == -np.inf
    corners = run([[[0, 3], [4, 5]], [[6, 7], [8, 0]]])
    assert corners["couplings"][0][1] is None
    assert corners["k"] == pytest.approx(0, abs=1e-9)


def test_degenerate_tables(few_draws):
    assert run([[2, 4], [3, 6]])["share"] is None
    assert run([[1e12, 1], [1, 1e12]])["couplings"][0][1] == pytest.approx(np.log(1e24) / 4, rel=1e-3)
    assert run([[0.4, 0.1], [0.1, 0.4]])["couplings"][0][1] == pytest.approx(np.log(2))
    assert run([[8, 1], [1, 2]], ("yes", "no"))["fields"] == pytest.approx([np.log(4) / 4] * 2)
    excluded = np.arange(8).reshape(2, 2, 2) == 0
    assert run(np.ones((2, 2, 2)), excluded=excluded)["mutual_information"] == pytest.approx(0, abs=1e-12)
    for counts, cause in (
        ([[0, 0], [0, 0]], "Every count"),
        ([[1, 0], [0, 0]], "vary"),
        (np.ones((2,) * 17), "not 17"),
    ):
        with pytest.raises(Refusal, match=cause):
            run(counts)


@pytest.mark.parametrize(("counts", "label"), [([[8, 2], [2, 8]], "Agree, J > 0"), ([[2, 8], [8, 2]], "Differ, J < 0")])
def test_the_graph_names_the_sign_of_a_coupling(counts, label):
    axes = (Axis("a", ("0", "1")), Axis("b", ("0", "1")))
    table = Table(name="x", axes=axes, values=np.array(counts, dtype=float))
    report = Request(CATALOGUE["ising"], AvailableData(table)).run()
    graph = next(block for block in report.blocks if isinstance(block, Plot))
    assert graph.marks[0].label == label


def test_the_test_of_two_spins_is_the_g_test():
    counts = [[300, 260], [250, 290]]
    expected = stats.chi2_contingency(counts, correction=False, lambda_="log-likelihood").pvalue
    assert run(counts)["p"] == pytest.approx(expected)


def test_parity_is_dependence_that_is_not_in_pairs():
    result = run([[[9, 0], [0, 9]], [[0, 9], [9, 0]]])
    assert (result["rejected"], result["has_pairs"], result["explained_lower"]) == (True, False, 0)


def test_a_fit_that_does_not_converge_gives_no_verdict(monkeypatch):
    monkeypatch.setattr("relentgui.maths.maximum_entropy.ising._MOST_STEPS", 1)
    assert run([[80, 2], [5, 30]]) == {"converged": False}
