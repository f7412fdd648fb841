"""How long a job can go without noticing Cancel: the most processor time between two of its reports of progress."""

import contextlib
import importlib
import math
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial, reduce
from pathlib import Path

import numpy as np
import openpyxl
from PySide6.QtWidgets import QApplication

from relentgui.errors import Cancelled, Refusal
from relentgui.files.examples import examples
from relentgui.files.export.handout import as_handout
from relentgui.files.export.manuscript import compose, item_of
from relentgui.files.export.page import as_html
from relentgui.files.export.word import as_word
from relentgui.files.lessons import course, read_lesson
from relentgui.files.pins import every_analysis
from relentgui.files.project_file import load_project, save_project
from relentgui.files.reading import read_file
from relentgui.gui.export.pdf import as_pdf
from relentgui.model.analysis import HomePane
from relentgui.model.project.project import Project
from relentgui.model.request import Request
from tests.benchmarks.cases import write_survey
from tests.benchmarks.handout_size import ten_scenes
from tests.benchmarks.ratios import Ratio
from tests.support.example_results import example_project

_MOST_SECONDS = 0.5
_WATCHED_SECONDS = 1.0
"""A job is cancelled after this long, which keeps the benchmark short."""


def longest_gap(work: Callable[[Callable[[float], None]], object], watched: float = _WATCHED_SECONDS) -> float:
    """The most seconds from one report of progress to the next, or to the end."""
    times = [time.thread_time()]

    def progress(share: float) -> None:
        times.append(time.thread_time())
        if times[-1] - times[0] > watched:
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


def _jobs_of_files(folder: Path) -> dict[str, float]:
    """Reading large files and lessons, and writing and reading a project that holds them, each watched to its end."""
    write_survey(folder / "survey.csv")
    story = examples()["english-sample"].read().source.files[0][1]
    (folder / "text.txt").write_bytes(story * (20_000_000 // len(story)))
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in np.random.default_rng(1).integers(1, 6, (20_000, 20)).tolist():
        sheet.append(row)
    workbook.save(folder / "book.xlsx")
    datasets = []

    def read(name: str, progress: Callable[[float], None]) -> None:
        datasets.append(read_file(folder / name, progress=progress))

    gaps = {name: longest_gap(partial(read, name), math.inf) for name in ("survey.csv", "text.txt", "book.xlsx")}
    project = reduce(Project.adding, datasets, Project())
    gaps["saving"] = longest_gap(partial(save_project, project, folder / "all.relent"), math.inf)
    gaps["opening"] = longest_gap(partial(load_project, folder / "all.relent"), math.inf)
    gaps["lessons"] = max(longest_gap(partial(read_lesson, path), math.inf) for path in course())
    generator = every_analysis()["generate"]
    gaps["generating"] = longest_gap(Project().adding(datasets[1]).request(generator).run, math.inf)
    return gaps


def _jobs_of_exports(requests: list[Request]) -> dict[str, float]:
    """A report of these results in each form, and a handout, once the writers' libraries are loaded."""
    items = [item_of(request, request.run()) for request in requests]
    gaps = {}
    for form, write in {"PDF": as_pdf, "page": as_html, "Word": as_word}.items():
        write(compose("", items[:1], "nats"))
        gaps[form] = longest_gap(partial(write, compose("", items[1:], "nats")), math.inf)
    gaps["handout"] = longest_gap(partial(as_handout, ten_scenes(), "nats", ()), 5)
    return gaps


def _worst(title: str, gaps: dict[str, float]) -> Ratio:
    slowest = sorted(gaps, key=gaps.get, reverse=True)[:4]
    detail = ", ".join(f"{name} {gaps[name]:.2f}" for name in slowest)
    return Ratio(f"Seconds to notice Cancel, on {title}", max(gaps.values()), most=_MOST_SECONDS, detail=detail)


def measure() -> Iterator[Ratio]:
    for library in ("special", "linalg", "optimize", "stats"):
        importlib.import_module(f"scipy.{library}")
    analyses = [analysis for analysis in every_analysis().values() if analysis.pane is HomePane.TEST]
    gaps = {}
    requests = []
    for analysis in analyses:
        requests.append(example_project(analysis).request(analysis))
        gaps[analysis.id] = longest_gap(requests[-1].run)
    yield _worst("the examples", gaps)
    _application = QApplication(["relentgui", "-platform", "offscreen"])
    yield _worst("exports", _jobs_of_exports(requests))
    with tempfile.TemporaryDirectory() as folder:
        yield _worst("large files", _jobs_of_files(Path(folder)))
        for title, path in _large_files(Path(folder)).items():
            project = Project().adding(read_file(path))
            fitting = [each for each in analyses if each.takes and not each.unmet_requirement(project.dataset)]
            yield _worst(title, {each.id: longest_gap(project.request(each).run) for each in fitting})
