"""How long a job can go without noticing Cancel: the most processor time between two of its reports of progress."""

import contextlib
import importlib
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from relentgui.errors import Cancelled, Refusal
from relentgui.files.examples import examples
from relentgui.files.pins import every_analysis
from relentgui.files.reading import read_file
from relentgui.model.analysis import HomePane
from relentgui.model.project.project import Project
from tests.benchmarks.ratios import Ratio

_MOST_SECONDS = 0.5
_WATCHED_SECONDS = 1.0
"""A job is cancelled after this long, which keeps the benchmark short."""


def longest_gap(work: Callable[[Callable[[float], None]], object]) -> float:
    """The most seconds from one report of progress to the next, or to the end."""
    times = [time.thread_time()]

    def progress(share: float) -> None:
        times.append(time.thread_time())
        if times[-1] - times[0] > _WATCHED_SECONDS:
            raise Cancelled

    with contextlib.suppress(Cancelled, Refusal):
        work(progress)
    return float(np.diff([*times, time.thread_time()]).max())


def _large_files(folder: Path) -> dict[str, Path]:
    rng = np.random.default_rng(1)
    places = [f"place {number}" for number in range(150)]
    rows = [",".join([place, *map(str, rng.poisson(20, len(places)))]) for place in places]
    contents = {
        "square.csv": "\n".join([",".join(["from", *places]), *rows]),
        "bases.fasta": ">one\n" + "".join(rng.choice(list("ACGT"), 2_000_000)),
        "series.csv": "x,y\n" + "\n".join(f"{x:.4f},{y:.4f}" for x, y in rng.laplace(size=(100_000, 2))),
    }
    for name, text in contents.items():
        (folder / name).write_text(text)
    return {
        "a table of 150 × 150": folder / "square.csv",
        "two million bases": folder / "bases.fasta",
        "100,000 pairs of numbers": folder / "series.csv",
    }


def _worst(title: str, gaps: dict[str, float]) -> Ratio:
    slowest = sorted(gaps, key=gaps.get, reverse=True)[:4]
    detail = ", ".join(f"{name} {gaps[name]:.2f}" for name in slowest)
    return Ratio(f"Seconds to notice Cancel, on {title}", max(gaps.values()), most=_MOST_SECONDS, detail=detail)


def measure() -> Iterator[Ratio]:
    for library in ("special", "linalg", "optimize", "stats"):
        importlib.import_module(f"scipy.{library}")
    analyses = [analysis for analysis in every_analysis().values() if analysis.pane is HomePane.TEST]
    gaps = {}
    for analysis in analyses:
        project = Project()
        for key in (*analysis.examples[1:], *analysis.examples[:1]):
            project = examples()[key].added_to(project)
        gaps[analysis.id] = longest_gap(project.request(analysis).run)
    yield _worst("the examples", gaps)
    with tempfile.TemporaryDirectory() as folder:
        for title, path in _large_files(Path(folder)).items():
            project = Project().adding(read_file(path))
            fitting = [each for each in analyses if each.takes and not each.unmet_requirement(project.dataset)]
            yield _worst(title, {each.id: longest_gap(project.request(each).run) for each in fitting})
