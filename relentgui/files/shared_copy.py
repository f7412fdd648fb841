"""A copy of a project for someone else: its pins, and the least data that gives the same results."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from relentgui.errors import Refusal
from relentgui.files.export.titles import title_of
from relentgui.files.least_data import Candidate, candidates, contents, is_same_table
from relentgui.files.pins import request_of
from relentgui.maths.arrays import Progress, no_progress, subprogress
from relentgui.model.data.datasets import Dataset
from relentgui.model.numbers import render
from relentgui.model.project.project import NO_DATASET, Pin, Project
from relentgui.model.report.blocks import Grid, Report, Values, walk
from relentgui.model.request import Request

_MOST_ROWS_COMPARED = 500


@dataclass(frozen=True)
class SharedCopy:
    """A project to hand on, and a sentence on each pin that it lacks."""

    project: Project
    left_out: tuple[str, ...]

    @property
    def holdings(self) -> list[str]:
        """A line on each dataset that it holds."""
        return [f"{dataset.name}: {contents(dataset)}" for dataset in self.project.datasets.values()]


def shared_copy(project: Project, progress: Progress = no_progress) -> SharedCopy:
    """The report alone. Each pin is computed again on less data, which is taken only if its numbers are the same."""
    builder = _Builder(replace(project, datasets={}, slots={}, lessons=(), pins=(), issued=0, view={}))
    left_out = []
    for place, pin in enumerate(project.pins):
        try:
            builder.add(pin, request_of(project, pin), subprogress(progress, place, len(project.pins)))
        except Refusal as refusal:
            left_out.append(f"Entry {place + 1} is left out, since it has no result. {refusal}")
    if not any(pin.analysis for pin in builder.project.pins):
        raise Refusal("There is no pinned result to share.")
    # A source names the user's own files and folders.
    datasets = {key: replace(dataset, source=None) for key, dataset in builder.project.datasets.items()}
    return SharedCopy(replace(builder.project, datasets=datasets).viewing(pane="report", pin="0"), tuple(left_out))


class _Builder:
    def __init__(self, empty: Project) -> None:
        self.project = empty

    def add(self, pin: Pin, request: Request | None, progress: Progress) -> None:
        if request is None:
            self.project = replace(self.project, pins=(*self.project.pins, pin))
            return
        wanted = list(_shown(request.run(subprogress(progress, 0, 2))))
        titled = replace(pin, title=pin.title or title_of(request))
        *reduced, whole = candidates(request)
        for candidate in reduced:
            trial = _with_pin(self.project, titled, request, candidate)
            if _gives(trial, wanted, subprogress(progress, 1, 2)):
                self.project = trial
                return
        self.project = _with_pin(self.project, titled, request, whole)


def _with_pin(project: Project, pin: Pin, request: Request, candidate: Candidate) -> Project:
    key = NO_DATASET
    if candidate.dataset is not None:
        project, key = _holding(project, candidate.dataset)
    stored = dict(candidate.stored)
    for name, others in request.references.items():
        keys = []
        for other in others:
            project, new_key = _holding(project, candidate.others[other])
            keys.append(new_key)
        stored[name] = keys
    return replace(project, pins=(*project.pins, replace(pin, dataset=key, stored=stored)))


def _holding(project: Project, dataset: Dataset) -> tuple[Project, str]:
    """The project with this dataset, which it may have already, and its identifier there."""
    for key, held in project.datasets.items():
        if held is dataset or is_same_table(held, dataset):
            return project, key
    project = project.adding(dataset)
    return project, project.selected


def _gives(project: Project, wanted: list[str], progress: Progress) -> bool:
    """Whether the last pin shows what is wanted."""
    try:
        request = request_of(project, project.pins[-1])
        return request is not None and list(_shown(request.run(progress))) == wanted
    except Refusal:
        return False


def _shown(report: Report) -> Iterator[str]:
    yield render(report.verdict.sentence)
    for block in walk(report.blocks):
        if isinstance(block, Values):
            yield from (render(item.value) for item in block.items)
        elif isinstance(block, Grid):
            rows = range(min(block.rows, _MOST_ROWS_COMPARED))
            yield from (column.text(row, "nats") for column in block.columns for row in rows)
