"""What any report must be, whatever the data: no NaN in its values, its words, its formulas or its axes."""

import json
import math
import re

import numpy as np

from relentgui.files import plain
from relentgui.model.numbers import Number, spell
from relentgui.model.plots import Plot
from relentgui.model.report import Formula, Values, walk


def assert_sound(report):
    json.dumps(plain.jsonable(report.values), allow_nan=False)
    assert not re.search(r"\bnan\b", plain.as_text(report, "bits") + spell(report.verdict.brief))
    assert " – " not in f" {spell(report.verdict.sentence)} "
    for block in walk(report.blocks):
        if isinstance(block, Values):
            assert not any(isinstance(item.value, Number) and math.isnan(item.value.value) for item in block.items)
        elif isinstance(block, Formula):
            assert "–" not in block.tex
        elif isinstance(block, Plot):
            assert np.isfinite([block.extent("x"), block.extent("y")]).all()
