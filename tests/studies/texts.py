"""How often the default settings give the right author.

    python -m tests.studies.texts FOLDER

FOLDER holds federalist/, with hamilton.txt, jay.txt, madison.txt and disputed-*.txt.
"""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.files.reading import read_file
from relentgui.model.analysis import Request
from relentgui.model.data.datasets import Dataset
from relentgui.model.data.texts import Text
from relentgui.model.options import AvailableData


def _values(analysis: str, dataset: Dataset, **stored: Any) -> Mapping[str, Any]:
    return Request(CATALOGUE[analysis], AvailableData(dataset), stored).run().values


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
    if len(arguments) != 1:
        sys.exit(__doc__)
    folder = Path(arguments[0])
    study_federalist(read_file(folder / "federalist", Text))


if __name__ == "__main__":
    main(sys.argv[1:])
