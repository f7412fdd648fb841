"""The map of a survey, beside `chow.liu` of R's bnlearn (conda-forge has it as r-bnlearn)."""

import itertools
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.analyses.surveys.coding import sample_of
from relentgui.maths.surveys.pairs import measure_pairs
from relentgui.maths.surveys.structure import chow_liu_tree
from relentgui.model.data.cases import Cases
from relentgui.model.options import AvailableData
from relentgui.model.request import Request
from tests.benchmarks.ratios import Ratio, seconds
from tests.support.surveys import survey_of

_R = """
arguments <- commandArgs(TRUE)
codes <- readBin(arguments[1], "integer", file.size(arguments[1]), size = 1)
cases <- as.data.frame(lapply(as.data.frame(matrix(codes, ncol = as.integer(arguments[2]))), factor))
least <- Inf
for (run in 1:7) least <- min(least, system.time(tree <- bnlearn::chow.liu(cases))[["elapsed"]])
cat(least, t(bnlearn::arcs(tree)))
"""


def _codes(variable_count: int, n: int) -> np.ndarray:
    """Variables of 2 to 6 categories. Each follows an earlier one in half of the cases."""
    rng = np.random.default_rng(15)
    codes = np.zeros((variable_count, n), dtype=np.uint8)
    for place in range(variable_count):
        size = 2 + place % 5
        codes[place] = rng.integers(size, size=n)
        if place:
            follows = rng.random(n) < 0.5
            codes[place, follows] = codes[rng.integers(place), follows] % size
    return codes


def _cases(codes: np.ndarray) -> Cases:
    return survey_of({f"V{place + 1}": row for place, row in enumerate(codes)})


def _request(cases: Cases, **stored: str) -> Request:
    """On a new dataset, so that no selection is found in the cache."""
    return Request(CATALOGUE["associations"], AvailableData(replace(cases)), stored)


def _pairs_and_tree(cases: Cases) -> None:
    pairs = measure_pairs(sample_of(_request(cases).checked_dataset()))
    chow_liu_tree(pairs, np.arange(len(cases.variables)))


def _bnlearn(codes: np.ndarray) -> tuple[float, set[frozenset[str]]]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "codes").write_bytes(codes.tobytes())
        taken, *ends = subprocess.check_output(["Rscript", "-e", _R, path, str(len(codes))], text=True).split()
    return float(taken), set(map(frozenset, zip(ends[::2], ends[1::2], strict=True)))


def _longest_pause(request: Request) -> tuple[float, float]:
    """The seconds of a run, and of its longest stretch with no chance to cancel."""
    times = [time.perf_counter()]
    request.run(lambda _: times.append(time.perf_counter()))
    times.append(time.perf_counter())
    return times[-1] - times[0], max(later - earlier for earlier, later in itertools.pairwise(times))


def measure() -> Iterator[Ratio]:
    codes = _codes(40, 2_000_000)
    small = _cases(codes[:, :200_000])
    theirs, tree = _bnlearn(codes[:, :200_000])
    assert set(map(frozenset, _request(small).run().values["tree"])) == tree
    ours = seconds(lambda: _pairs_and_tree(small), 7)
    detail = f"{ours:.3f} s, {theirs:.3f} s"
    yield Ratio("40 × 200,000: pairs, tests and tree, times faster than bnlearn", theirs / ours, 3, detail=detail)
    whole = seconds(lambda: _request(small).run(), 7)
    yield Ratio("The whole report, times faster than bnlearn", theirs / whole, detail=f"{whole:.3f} s")
    large = _cases(codes)
    tenfold = seconds(lambda: _pairs_and_tree(large), 5)
    yield Ratio("The cost of ten times the cases", tenfold / ours, most=12, detail=f"{tenfold:.3f} s")
    wide = _cases(_codes(300, 5_000))
    for title, stored in (("300 × 5,000", {}), ("The same with an outcome", {"outcome": "V4"})):
        taken, pause = _longest_pause(_request(wide, **stored))
        yield Ratio(f"{title}: longest wait to cancel, over the whole", pause / taken, detail=f"{taken:.2f} s")
