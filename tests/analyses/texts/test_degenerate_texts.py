import json

import numpy as np
import pytest

from relentgui.cli import printing
from relentgui.errors import Refusal
from relentgui.maths.sequences.grams import GramCounts
from relentgui.model.data.texts import Grams
from relentgui.model.report.blocks import Grid, walk
from tests.support.texts import run, text

DEGENERATE = {
    "one symbol": text("a"),
    "one kind": text("aaaaaa"),
    "two": text("ab"),
    "no repeat": text("abcdefgh"),
    "periodic": text("ab" * 50),
    "short records": text("a", "ab", "b", "ba", record_names=("w", "x", "y", "z")),
    "huge counts": Grams(
        name="g", symbols=("a", "b"), table=GramCounts(np.array([[0, 0], [0, 1], [1, 0]]), np.array([10**12] * 3))
    ),
    "a dead end": Grams(name="g", symbols=("a", "b"), table=GramCounts(np.array([[0, 1]]), np.array([1]))),
}


@pytest.mark.parametrize("name", DEGENERATE)
@pytest.mark.parametrize(
    ("analysis", "options"),
    [
        ("entropy-rate", {}),
        ("markov-order", {}),
        ("context-tree", {}),
        ("change-points", {}),
        ("transitions", {}),
        ("chain-fit", {}),
        ("lagged-information", {}),
        ("generate", {"order": 1, "length": 20}),
        ("generate", {"order": 0, "second": [text("abba")], "mixture": "multiplicative", "beta": 1000}),
        ("compare-texts", {"second": [text("abba")]}),
        ("compare-texts", {"second": [text("xyxy")], "order": 1}),
        ("attribute", {"candidate": [text("abbabaab" * 3), text("aa")]}),
    ],
)
def test_degenerate_texts_get_an_answer_or_a_refusal(name, analysis, options):
    try:
        report = run(analysis, DEGENERATE[name], **options)
    except Refusal as refusal:
        assert DEGENERATE[name].name in str(refusal)
        return
    json.dumps(printing.jsonable(report.values), allow_nan=False)
    assert "nan" not in printing.as_text(report, "bits").split()
    assert all(
        len(c.cells) == block.rows for block in walk(report.blocks) if isinstance(block, Grid) for c in block.columns
    )
