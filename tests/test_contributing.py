"""The analysis that CONTRIBUTING.md builds must work as it is printed."""

import math
import re
import sys
import types

import pytest
import scipy.stats

from relentgui.analyses.catalogue import CATALOGUE
from tests.support.paths import ROOT


def test_the_guides_analysis_runs_and_gives_pielous_evenness(monkeypatch, values):
    guide = (ROOT / "CONTRIBUTING.md").read_text("utf-8")
    for path, code in re.findall(r"`(relentgui/\S+)\.py`:\n\n```python\n(.*?)```", guide, re.DOTALL):
        module = types.ModuleType(path.replace("/", "."))
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(code, vars(module))
    monkeypatch.setitem(CATALOGUE, "evenness", module.ANALYSIS)
    shown = values("evenness", "--counts", "315,101,108,32")
    assert shown["evenness"] == pytest.approx(scipy.stats.entropy([315, 101, 108, 32]) / math.log(4))
