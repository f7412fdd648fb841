"""Reference values are from Agresti, Categorical Data Analysis (2002), chapter 10, or worked by hand."""

import numpy as np
import pytest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.options import AvailableData
from relentgui.model.request import Request
from tests.support.paths import ROOT

VISION = ROOT / "resources" / "examples" / "vision-women.csv"


def test_the_migration_table_agrees_with_the_textbook(values):
    models = values("square-table", "example:us-migration")["models"]
    expected = {"symmetry": (243.6, 6), "quasi-symmetry": (3.0, 3), "quasi-independence": (69.5, 5)}
    for key, (g2, df) in expected.items():
        assert (models[key]["g2"], models[key]["df"]) == pytest.approx((g2, df), abs=0.06)
    assert models["marginal-homogeneity"]["g2"] == pytest.approx(240.8, abs=0.1)


def test_a_nested_test_is_the_difference_of_two_models(values):
    result = values("square-table", VISION, "--model", "symmetry", "--within", "quasi-symmetry")
    models = result["models"]
    assert result["g2"] == pytest.approx(models["symmetry"]["g2"] - models["quasi-symmetry"]["g2"])
    assert result["df"] == 3


def test_one_pair_is_mcnemars_exact_test_and_its_odds_are_push_over_pull(values, written):
    result = values("square-table", written("pair", ",a,b", "a,20,8", "b,2,30"))
    assert result["p"] == pytest.approx(2 * (1 + 10 + 45) / 1024)
    assert result["push"] == pytest.approx([np.sqrt(2), np.sqrt(0.5)])


def test_columns_are_paired_with_rows_by_label():
    axes = (Axis("from", ("a", "b", "c")), Axis("to", ("c", "a", "b")))
    table = Table(name="x", axes=axes, values=np.array([[30.0, 5, 20], [40, 20, 7], [9, 30, 40]]))
    assert Request(CATALOGUE["square-table"], AvailableData(table)).run().values["g2"] == 0
