"""What any report must be, whatever the data: no NaN in its values, its words, its formulas or its axes."""

import json
import math
import re

import numpy as np

from relentgui.cli import printing
from relentgui.model.numbers import Number, render
from relentgui.model.report.blocks import Formula, Values, walk
from relentgui.model.report.plots import Plot


def assert_sound(report):
    json.dumps(printing.jsonable(report.values), allow_nan=False)
    assert not re.search(r"\bnan\b", printing.as_text(report, "bits") + render(report.verdict.brief))
    assert " – " not in f" {render(report.verdict.sentence)} "
    for block in walk(report.blocks):
        if isinstance(block, Values):
            assert not any(isinstance(item.value, Number) and math.isnan(item.value.value) for item in block.items)
        elif isinstance(block, Formula):
            assert "–" not in block.tex
        elif isinstance(block, Plot):
            assert np.isfinite([block.extent("x"), block.extent("y")]).all()
