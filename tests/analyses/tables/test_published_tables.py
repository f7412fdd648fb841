"""Published tables through the command line, against R 4.2 with vcd, gnm and ca. Each case names its call as `source`.

resources/examples/tables.toml credits the counts. sparse_flows.csv and corner_zeros.csv are synthetic, and the second
has the pattern of zeros of Haberman (1974).
"""

import json

import pytest

from tests.support.paths import ROOT

CASES = [json.loads(line) for line in (ROOT / "tests/data/published_tables.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_agrees_with_r(case, values, monkeypatch):
    monkeypatch.chdir(ROOT)
    named = values(*case["run"])
    for name, wanted in case["expect"].items():
        centre, margin = (wanted["near"], wanted["by"]) if isinstance(wanted, dict) else (wanted, 1e-7)
        assert named[name] == pytest.approx(centre, rel=1e-6, abs=margin), name
