"""A simulated verdict does not hang on its seed, and a model has one p wherever it is shown."""

from unittest import mock

import numpy as np
import pytest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.maths.significance.calibration import Sampling, from_draws, rounded
from relentgui.model.numbers import render
from relentgui.model.options import AvailableData
from relentgui.model.report.blocks import Grid, walk
from relentgui.model.request import Request
from tests.studies.samples import draw_table, draw_weighted, uneven
from tests.support.tables import report_of, table_of


def simulate(true_p, seed, most=199):
    rng = np.random.default_rng(seed)
    return Sampling(rng).run(1 - true_p, rng.random, cost=1, most=most)


def test_draws_go_on_only_near_the_level():
    assert simulate(0.5, seed=1).draws == 199
    assert simulate(0.0001, seed=1).draws == 199
    assert simulate(0.05, seed=1).draws == 1_999
    assert simulate(0.05, seed=1).is_too_close(0.05)


def test_a_called_verdict_is_seldom_on_the_wrong_side():
    p_values = [simulate(0.06, seed) for seed in range(300)]
    wrong = [each.rejects(0.05) and not each.is_too_close(0.05) for each in p_values]
    assert np.mean(wrong) <= 0.01


def test_drawing_on_keeps_the_size():
    """Under the model the true p is uniform, and one above 0.2 is never rejected."""
    true_ps = np.linspace(0, 0.2, 1_000)
    size = 0.2 * np.mean([simulate(true_p, seed).rejects(0.05) for seed, true_p in enumerate(true_ps)])
    assert size == pytest.approx(0.05, abs=0.002)


def test_a_p_that_is_exact_or_has_no_hit_is_never_too_close():
    assert not from_draws(1.0, np.zeros(39)).is_too_close(0.05)
    assert not report_of("goodness-of-fit", table_of([15, 5])).values.get("too_close")


def test_the_verdict_says_when_it_is_too_close():
    table = table_of([[4, 1, 1], [1, 3, 1], [1, 1, 4]])
    level = report_of("independence", table).values["p"]
    with mock.patch.object(Sampling, "draws_if_close", return_value=9_999):
        report = Request(CATALOGUE["independence"], AvailableData(table), level=level).run()
    assert report.values["too_close"]
    assert report.verdict.outcome == "neutral"
    assert render(report.verdict.sentence).startswith("The test is too close to call: after 9,999 draws")


def test_rounding_keeps_the_total_and_the_zeros():
    assert rounded(np.array([[0.4, 0.0, 0.4], [0.4, 2.0, 0.8]])).tolist() == [[0, 0, 1], [0, 2, 1]]


def listed_p(report, title):
    grid = next(block for block in walk(report.blocks) if isinstance(block, Grid) and block.title.startswith(title))
    columns = {column.heading: column.cells for column in grid.columns}
    return dict(zip(columns["Model"], columns["p"], strict=True))


@pytest.mark.parametrize("draw", [draw_table, draw_weighted])
def test_a_search_lists_the_p_that_a_model_gets_when_chosen(draw):
    table = draw(np.random.default_rng(1), uneven(3, 2, 3), 40)
    listed = listed_p(report_of("loglinear", table, search="bic"), "Models")
    second = list(listed)[1]
    chosen = report_of("loglinear", table, model=second).values
    assert chosen["p_method"] == "monte-carlo"
    assert listed[second] == chosen["log10_p"]


@pytest.mark.parametrize("counts", [[[7, 2], [3, 8]], [[4, 1, 0], [1, 3, 2], [0, 1, 4]]])
def test_independence_has_one_p_as_a_test_and_as_a_log_linear_model(counts):
    table = table_of(counts)
    assert report_of("loglinear", table).values["p"] == report_of("independence", table).values["p"]
