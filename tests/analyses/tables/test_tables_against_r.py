"""Random tables of five awkward kinds, against base R. tests/data/random_tables.R made the cases."""

import json

import numpy as np
import pytest

from tests.support.paths import ROOT
from tests.support.tables import report_of, table_of

pytestmark = pytest.mark.usefixtures("few_draws")

CASES = [json.loads(line) for line in (ROOT / "tests" / "data/random_tables.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    "case", CASES, ids=lambda case: " ".join([case["kind"], case["analysis"], *case["options"].values()])
)
def test_agrees_with_r(case):
    cells = np.array(case["cells"], dtype=float).reshape(case["shape"], order="F")
    named = report_of(case["analysis"], table_of(np.nan_to_num(cells), np.isnan(cells)), **case["options"]).values
    assert {name: named[name] for name in case["expect"]} == pytest.approx(case["expect"], rel=1e-7, abs=1e-6)
