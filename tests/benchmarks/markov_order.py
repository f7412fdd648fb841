"""The time of the Markov order of 100 MB, over that of its entropy rate. RELENTGUI_CORPORA holds emma.txt."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.model.options import AvailableData
from relentgui.model.request import Request
from tests.benchmarks.novels import hundred_megabytes
from tests.benchmarks.ratios import Ratio


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as name:
        text = hundred_megabytes(Path(name))
    seconds = []
    for analysis in ("markov-order", "entropy-rate"):
        start = time.process_time()
        Request(CATALOGUE[analysis], AvailableData(text)).run()
        seconds.append(time.process_time() - start)
    detail = f"{seconds[0]:.0f} s and {seconds[1]:.0f} s"
    yield Ratio("Markov order of 100 MB, over its entropy rate", seconds[0] / seconds[1], most=3, detail=detail)
