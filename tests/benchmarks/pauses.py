"""The longest pause of a window on show while it works on large files, in frames of 1/60 s."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication

from tests.benchmarks.novels import open_window
from tests.benchmarks.ratios import Ratio

_BYTES = 100_000_000
_CASES = 1_000_000


def _write_text(path: Path) -> None:
    """The words of the shipped English sample, in a random order."""
    from relentgui.files.examples import examples

    source = examples()["english-sample"].read().source
    assert source
    words = np.array(source.files[0][1].split(), dtype=object)
    rng = np.random.default_rng(1)
    with path.open("wb") as file:
        while file.tell() < _BYTES:
            file.write(b" ".join(rng.choice(words, 100_000)) + b"\n")


def _write_cases(path: Path) -> None:
    answers = np.random.default_rng(1).integers(0, (2, 12, 5), (_CASES, 3)).tolist()
    rows = (f"{case},{'fm'[sex]},region {region},party {vote}\n" for case, (sex, region, vote) in enumerate(answers))
    path.write_text("id,sex,region,vote\n" + "".join(rows))


def longest_pause(window, title: str, act: Callable[[], object], most: float = 3) -> Ratio:
    """The longest pause of the window from an action until its work, and the autosave, are done."""
    start = last = time.perf_counter()
    pauses: list[float] = []
    act()
    while window.workspace.jobs.active or not window.projects.autosave.is_idle or not pauses:
        QApplication.processEvents()
        time.sleep(0.001)
        pauses.append(60 * (time.perf_counter() - last))
        last = time.perf_counter()
    detail = f"{sum(each > 3 for each in pauses)} over three frames, in {last - start:.1f} s"
    return Ratio(f"Longest pause, {title}", max(pauses), most=most, detail=detail)


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        _write_text(Path(folder, "large.txt"))
        _write_cases(Path(folder, "cases.csv"))
        yield from _measure(Path(folder))


def _measure(folder: Path) -> Iterator[Ratio]:
    from relentgui.files.examples import examples
    from relentgui.files.snapshots import Home

    window = open_window(folder)
    projects = window.projects
    opener = window.opener

    pause = partial(longest_pause, window)
    pause("getting ready", window.warm_up)
    pause("the first result of a run", lambda: opener.open_example(examples()["english-sample"]))
    yield pause("a 100 MB text: open, scan, autosave", lambda: opener.open_paths([folder / "large.txt"]))
    projects.home = Home.at(folder / "large.relent")
    yield pause("saving that project", projects.save)
    yield pause("a million cases: open and test", lambda: opener.open_paths([folder / "cases.csv"]), np.inf)
    window.shut_down()
