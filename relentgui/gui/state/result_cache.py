"""The results of analyses: each is computed once, and only while something on screen wants it."""

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from relentgui.errors import Refusal
from relentgui.gui.state.jobs import Job, Jobs, Lane, Task
from relentgui.model.report.blocks import Report
from relentgui.model.request import Request

_MOST_KEPT = 48


@dataclass(frozen=True)
class Result:
    """A report, which may be a preview, or the reason why there is none."""

    report: Report | None = None
    refusal: Refusal | None = None
    final: bool = True
    cancelled: bool = False


class ResultCache(QObject):
    """The latest results by request, and the jobs that compute those which are wanted."""

    changed = Signal()

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._jobs = jobs
        self._results: OrderedDict[Hashable, Result] = OrderedDict()
        self._wanted: dict[str, set[Hashable]] = {}

    def get(self, request: Request) -> Result | None:
        """The result of a request, or None while nothing has arrived."""
        return self._results.get(request.key)

    def want(self, owner: str, front: Sequence[Request] = (), back: Sequence[Request] = ()) -> None:
        """Replace what `owner` waits for. Work that nobody waits for any more is stopped."""
        before = self._wanted.get(owner, set())
        self._wanted[owner] = {request.key for request in (*front, *back)}
        for key in before.difference(*self._wanted.values()):
            self._jobs.drop(key)
            result = self._results.get(key)
            if result and (result.cancelled or not result.final):
                del self._results[key]
        for request in front:
            self._start(request, "front")
        for request in back:
            self._start(request, "back")

    def retry(self, request: Request) -> None:
        """Compute a request again, after it was cancelled or refused."""
        self._results.pop(request.key, None)
        self._start(request, "front")
        self.changed.emit()

    def forget(self) -> None:
        """Drop the results that nothing waits for. Their keys keep a closed project's datasets in memory."""
        self._trim(0)

    def _start(self, request: Request, lane: Lane) -> None:
        key = request.key
        result = self._results.get(key)
        if result and result.final:
            self._results.move_to_end(key)
            return
        job = self._jobs.active.get(key)
        if job and not _can_be_promoted(job, lane):
            return
        self._jobs.submit(
            key,
            partial(_run, request, lane),
            lambda report: self._keep(key, Result(report)),
            title=request.analysis.title,
            lane=lane,
            failed=lambda error: self._keep(key, Result(refusal=_as_refusal(error))),
            preview=lambda report: self._keep(key, Result(report, final=False)),
            cancelled=lambda: self._keep(key, Result(cancelled=True)),
        )

    def _keep(self, key: Hashable, result: Result) -> None:
        self._results[key] = result
        self._results.move_to_end(key)
        self._trim(_MOST_KEPT)
        self.changed.emit()

    def _trim(self, most: int) -> None:
        """Keep what is wanted, and the `most` newest of the other results."""
        wanted = {key for keys in self._wanted.values() for key in keys}
        idle = [key for key in self._results if key not in wanted]
        excess = max(0, len(idle) - most)
        for key in idle[:excess]:
            del self._results[key]


def _can_be_promoted(job: Job, lane: Lane) -> bool:
    """Whether a job that is still queued would start sooner in `lane`."""
    return not job.task.started and job.lane == "back" and lane == "front"


def _run(request: Request, lane: Lane, task: Task) -> Report:
    return request.run(task.progress, task.preview, is_watched=lane == "front")


def _as_refusal(error: BaseException) -> Refusal:
    """A fresh exception, because a raised one keeps the arrays of its traceback alive."""
    if isinstance(error, Refusal):
        return Refusal(str(error), error.field)
    return Refusal(f"This could not be computed, through a fault in relentgui: {error!r}")
