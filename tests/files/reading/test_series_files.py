"""Made-up series and sequences as people save them, from the file to the result. The figures were worked out apart."""

import json
from pathlib import Path

import pytest

from relentgui.cli.main import main

FOLDER = Path(__file__).parents[2] / "data" / "series"
FIRST_ORDER = ["--max-order", "1"]
MONTHS = "Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec"


@pytest.mark.parametrize(
    ("analysis", "file", "options", "expected"),
    [
        ("autoregression", "commented-series.txt", [], {"n": 96, "mean": 9.9978}),
        ("autoregression", "named-months.csv", [], {"n": 96, "mean": 9.9978}),
        ("autoregression", "year-by-month.csv", [], {"n": 96, "mean": 9.9978}),
        ("autoregression", "years-across.csv", [], {"n": 12, "mean": 34823.75}),
        ("autoregression", "flagged-values.tsv", [], {"n": 60}),
        ("autoregression", "total-in-a-label.csv", [], {"n": 30, "mean": 50.7333}),
        ("autoregression", "station.txt", ["--column", "tmax"], {"n": 60}),
        ("markov-order", "months-across.csv", FIRST_ORDER, {"g2": [441.5101]}),
        ("markov-order", "months-across.csv", [*FIRST_ORDER, "--use-columns", MONTHS], {"g2": [441.5101]}),
        ("markov-order", "padded-sequences.csv", FIRST_ORDER, {"g2": [9.3983]}),
        ("markov-order", "unknown-bases.fasta", FIRST_ORDER, {"g2": [11.30627]}),
        ("markov-order", "rows-out-of-order.csv", FIRST_ORDER, {"g2": [76.27766]}),
        ("describe", "tosses.txt", [], {"total": 90, "shape": [2]}),
        ("describe", "comments.fasta", [], {"total": 20, "shape": [4]}),
    ],
)
def test_a_file_gives_its_figures(capsys, analysis, file, options, expected):
    assert main(["run", analysis, str(FOLDER / file), *options, "--json"]) == 0
    values = json.loads(capsys.readouterr().out)["values"]
    for name, value in expected.items():
        assert values[name] == pytest.approx(value, rel=1e-4)


def test_a_gap_that_a_sentinel_leaves_is_explained(capsys):
    assert main(["run", "autoregression", str(FOLDER / "minus-999.csv")]) == 2
    assert "holds -999" in capsys.readouterr().err.replace("−", "-")
