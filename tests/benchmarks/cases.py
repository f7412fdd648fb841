"""Opening half a million cases of 40 variables, beside pandas, and choosing among them."""

import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.files.reading import read_file
from relentgui.model.options import AvailableData
from relentgui.model.request import Request
from tests.benchmarks.ratios import Ratio, seconds

_CASES = 500_000
_AT_ONCE = 2_000
_ANSWERS = (
    ("Yes", "No"),
    ("North", "South", "East", "West", "Islands"),
    ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree", ""),
    ("Never", "Sometimes", "Often", "Always", "NA"),
)
_NAMES = [
    "id",
    *(f"answer{number}" for number in range(18)),
    *(f"code{number}" for number in range(15)),
    *("age", "height", "mass", "score", "income", "factor"),
]


def write_survey(path: Path, cases: int = _CASES) -> None:
    """An identifier, 18 categories, 15 codes and 6 measurements."""
    rng = np.random.default_rng(1)
    with path.open("w") as file:
        file.write(",".join(_NAMES) + "\n")
        for start in range(0, cases, _AT_ONCE):
            columns = [[f"R{case:07}" for case in range(start, start + _AT_ONCE)]]
            columns += [rng.choice(_ANSWERS[number % 4], _AT_ONCE).tolist() for number in range(18)]
            numbers = [rng.integers(1, 3 + number % 8, _AT_ONCE) for number in range(15)]
            numbers.append(rng.integers(18, 90, _AT_ONCE))
            numbers.append(rng.normal(170, 10, _AT_ONCE).round(1))
            numbers.append(rng.normal(75, 12, _AT_ONCE).round(2))
            numbers.append(rng.normal(0, 1, _AT_ONCE).round(3))
            numbers.append(rng.lognormal(10, 0.6, _AT_ONCE).astype(int))
            numbers.append(rng.lognormal(0, 0.4, _AT_ONCE).round(5))
            columns += [list(map(str, each.tolist())) for each in numbers]
            file.writelines(",".join(row) + "\n" for row in zip(*columns, strict=True))


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "survey.csv")
        write_survey(path)
        yield from _measure_reading(path)
        yield _longest_pause(path)


def _peak_resident_bytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else 1024 * peak


def _processor_seconds(read: Callable[[Path], object], path: Path) -> float:
    start = time.process_time()
    read(path)
    return time.process_time() - start


def _measure_reading(path: Path) -> Iterator[Ratio]:
    before = _peak_resident_bytes()
    cases = read_file(path)
    growth = _peak_resident_bytes() - before
    size = path.stat().st_size
    assert (cases.case_count, len(cases.variables)) == (_CASES, len(_NAMES))
    yield Ratio("Peak memory of opening, over the file's size", growth / size, most=4, detail=f"{size / 1e6:.0f} MB")

    import pandas

    rounds = [(_processor_seconds(read_file, path), _processor_seconds(pandas.read_csv, path)) for _ in range(3)]
    opening, peer = np.min(rounds, axis=0)
    yield Ratio("Opening, over pandas.read_csv", opening / peer, most=3, detail=f"{opening:.1f} s and {peer:.1f} s")

    def test(**stored: object) -> None:
        Request(CATALOGUE["independence"], AvailableData(cases), stored).run()

    test(first="answer0", second="answer1")
    changes = {
        "variable": partial(test, first="answer2", second="code5"),
        "filter": partial(test, first="answer2", second="code5", where=[["age", ">=", "40"]]),
    }
    for name, change in changes.items():
        yield Ratio(f"A change of {name}, over opening", seconds(change, repeats=1) / opening, most=0.1)


def _longest_pause(path: Path) -> Ratio:
    from tests.benchmarks.novels import open_window
    from tests.benchmarks.pauses import longest_pause

    window = open_window(path.parent)
    small = path.with_name("small.csv")
    write_survey(small, _AT_ONCE)
    longest_pause(window, "getting ready", window.warm_up)
    longest_pause(window, "the first result of a run", lambda: window.opener.open_paths([small]))
    pause = longest_pause(window, "opening, showing and autosaving", lambda: window.opener.open_paths([path]))
    window.shut_down()
    return pause
