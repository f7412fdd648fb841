"""Real surveys against R, rebuilt from their sums: Chile 1988 and CES 2011 (carData), and NHANES (survey)."""

import json

import numpy as np
import pytest

from relentgui.model.data.datasets import Axis
from relentgui.model.data.tabulation import tabulate
from tests.support.cases import cases_of
from tests.support.paths import ROOT
from tests.support.tables import report_of

SUMS = json.loads((ROOT / "tests" / "data" / "survey_sums.json").read_text(encoding="utf-8"))
AXES = (Axis("A", ("0", "1")), Axis("B", ("0", "1")))


def cases_from(counts, **labels):
    places = np.repeat(np.indices(np.shape(counts)).reshape(len(labels), -1), np.ravel(counts), axis=1)
    return cases_of(**{name: np.array(each)[place] for (name, each), place in zip(labels.items(), places, strict=True)})


def chile():
    in_santiago = np.array([[46, 153, 26, 148, 125], [23, 192, 44, 82, 121]])
    everywhere = np.array([[104, 363, 70, 362, 480], [83, 526, 98, 226, 388]])
    counts = [in_santiago, everywhere - in_santiago]
    return cases_from(counts, region=["SA", "other"], sex=["F", "M"], vote=["A", "N", "NA", "U", "Y"])


@pytest.mark.parametrize(("where", "n", "g2"), [([], 2532, 71.0097482982), (["region=SA"], 890, 28.2281256597)])
def test_the_vote_by_sex(where, n, g2):
    values = report_of("independence", chile(), first="sex", second="vote", where=where).values
    assert (values["n"], values["g2"]) == pytest.approx((n, g2))


def test_numeric_codes_and_an_unweighted_table():
    counts = [[2282, 250, 185], [3063, 387, 293], [1302, 104, 217], [412, 46, 50]]
    values = report_of("independence", cases_from(counts, race=list("1234"), high=["0", "1", "NA"])).values
    assert (values["n"], values["g2"]) == pytest.approx((7846, 17.0566575009))
    ces = cases_from([[1012, 232], [806, 181]], gender=["F", "M"], abortion=["No", "Yes"])
    assert report_of("independence", ces).values["g2"] == pytest.approx(0.035331800199)


def test_given_a_third_variable_is_loglin_and_mantelhaen_test():
    counts = [[[120, 65, 146, 87], [5, 6, 36, 91]], [[462, 230, 474, 234], [20, 14, 58, 183]]]
    cases = cases_from(counts, urban=["rural", "urban"], abortion=["No", "Yes"], importance=list("abcd"))
    values = report_of("independence", cases, first="urban", second="abortion", given="importance").values
    assert (values["g2"], values["df"], values["common_odds_ratio"]) == pytest.approx((11.9556602649, 4, 0.66978109361))


@pytest.mark.parametrize(("variable", "p"), [("gender", 0.54937873166), ("urban", 0.015959998851)])
def test_weights_are_svychisq(variable, p):
    # Two weights a cell give it the survey's own count, sum of weights and sum of squares, on which the test rests.
    n, total, squares = np.transpose(SUMS[variable])
    frequencies = np.array([n - n // 4, n // 4])
    deviations = np.sqrt((squares / n - (total / n) ** 2) * frequencies[::-1] / frequencies) * [[-1], [1]]
    weights = (total / n + deviations).ravel()
    table = tabulate("ces", AXES, np.tile(np.arange(4), 2), frequencies=frequencies.ravel(), survey_weights=weights)
    values = report_of("independence", table).values
    assert (values["n"], values["p"]) == pytest.approx((2231, p), rel=1e-4)


def test_clusters_are_svychisq():
    strata, clusters, cells, n, total = np.transpose(SUMS["nhanes"])
    design = {"strata": strata.astype(int), "clusters": clusters.astype(int), "survey_weights": total / n}
    values = report_of("independence", tabulate("nhanes", AXES, cells.astype(int), frequencies=n, **design)).values
    assert (values["n"], values["p"]) == pytest.approx((7846, 0.009875154818), rel=1e-4)
