"""How often the default settings give the right order and the right author.

    python -m tests.studies.texts FOLDER [RUNS]

FOLDER holds udhr-english.txt and federalist/, with hamilton.txt, jay.txt, madison.txt and disputed-*.txt.
"""

import sys
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.analyses.texts.text_models import voice
from relentgui.files.reading import read_file
from relentgui.maths.sequences import simulation
from relentgui.maths.texts.walks import Walk
from relentgui.model.analysis import Request
from relentgui.model.data.datasets import Dataset
from relentgui.model.data.texts import Text
from relentgui.model.options import AvailableData


def _values(analysis: str, dataset: Dataset, **stored: Any) -> Mapping[str, Any]:
    return Request(CATALOGUE[analysis], AvailableData(dataset), stored).run().values


def study_orders(english: Text, runs: int) -> None:
    print("Chain: runs in which the true order is found by the scan, by equation (30), by AIC and by BIC")
    voices = [voice([english], order) for order in range(3)]
    for order in range(4):
        right: Counter[str] = Counter()
        for seed in range(runs):
            rng = np.random.default_rng([order, seed])
            if order < 3:
                text = replace(english, codes=Walk(voices[order].law(1, 1), rng).draw(8000))
            else:
                text = Text(name="Lag 3", symbols=("a", "b"), codes=simulation.simulate_lagged(3, 0.665, 1024, rng))
            found = _values("markov-order", text)
            printed = np.flatnonzero(10 ** np.array(found["log10_p_chi2"]) <= 0.05 / len(found["p"])) + 1
            answers = found["order"], printed.max(initial=0), found["aic_order"], found["bic_order"]
            right.update({way: int(a == order) for way, a in zip(("scan", "(30)", "AIC", "BIC"), answers, strict=True)})
        print(f"  {f'English, order {order}' if order < 3 else 'Lag 3'}, of {runs}: {dict(right)}", flush=True)


def study_federalist(papers: Dataset) -> None:
    print("Settings: disputed papers that go to Madison, and held-out passages that go to their author")
    for stored in (
        *({"seed": str(seed)} for seed in range(1, 4)),
        {"known": "hamilton,madison"},
        {"equalise": "no"},
        {"evidence": "symbols"},
        {"evidence": "symbols", "equalise": "no"},
    ):
        found = _values("attribute", papers, **stored)
        disputed = [best for name, best in zip(found["documents"], found["best"], strict=True) if "disputed" in name]
        passages = f"{found['confusion'].trace()} of {found['confusion'].sum()} ({found['accuracy']:.1%})"
        print(f"  {stored}: {disputed.count('madison')} of {len(disputed)}, {passages}", flush=True)


def main(arguments: list[str]) -> None:
    if not 1 <= len(arguments) <= 2:
        sys.exit(__doc__)
    folder = Path(arguments[0])
    study_federalist(read_file(folder / "federalist", Text))
    english = read_file(folder / "udhr-english.txt", Text, {"alphabet": "latin27"})
    assert isinstance(english, Text)
    study_orders(english, int(arguments[1]) if arguments[1:] else 200)


if __name__ == "__main__":
    main(sys.argv[1:])
