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


def main(arguments: list[str]) -> None:
    if len(arguments) != 1:
        sys.exit(__doc__)
    folder = Path(arguments[0])
    study_federalist(read_file(folder / "federalist", Text))


if __name__ == "__main__":
    main(sys.argv[1:])
