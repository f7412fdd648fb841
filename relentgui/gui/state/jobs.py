"""Work on background threads.

Workers never touch Qt. They leave messages in a queue, which a timer empties on the GUI thread, and the callbacks
stay on that thread throughout. So no widget is called, or freed, by a worker.
"""

import queue
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from relentgui.errors import Cancelled, Refusal

T = TypeVar("T")

Lane = Literal["front", "back", "files", "live"]
"""front: the result on show. back: results nobody waits for. files: reading and writing. live: the generator."""

_THREADS: dict[Lane, int] = {"front": 2, "back": 1, "files": 1, "live": 1}
_Message = tuple["Task", Literal["done", "preview", "error"], Any]


class Task:
    """A job as its worker sees it."""

    def __init__(self, key: Hashable, outbox: "queue.SimpleQueue[_Message]") -> None:
        self.key = key
        self.share = 0.0
        self.started = False
        self.stopped = False
        self._outbox = outbox

    def progress(self, share: float) -> None:
        if self.stopped:
            raise Cancelled
        self.share = share

    def preview(self, value: object) -> None:
        self.progress(self.share)
        self._outbox.put((self, "preview", value))

    def perform(self, work: Callable[["Task"], object]) -> None:
        self.started = True
        try:
            self.progress(0.0)
            self._outbox.put((self, "done", work(self)))
        except Cancelled:
            pass
        except MemoryError:
            self._outbox.put((self, "error", Refusal("There is not enough free memory for this.")))
        except BaseException as error:
            self._outbox.put((self, "error", error))


@dataclass(frozen=True)
class Job:
    task: Task
    title: str
    lane: Lane
    submitted: float
    done: Callable[[Any], object]
    failed: Callable[[BaseException], object] | None
    preview: Callable[[Any], object] | None
    cancelled: Callable[[], object] | None
    stoppable: bool


class Jobs(QObject):
    """Only the newest job of a key may publish a result, an error or progress."""

    ticked = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.active: dict[Hashable, Job] = {}
        self._outbox: queue.SimpleQueue[_Message] = queue.SimpleQueue()
        self._lanes: dict[Lane, queue.SimpleQueue[tuple[Task, Callable[[Task], object]] | None]] = {}
        self._threads: list[threading.Thread] = []
        self._timer = QTimer(self, interval=5)
        self._timer.timeout.connect(self._deliver)

    def submit(
        self,
        key: Hashable,
        work: Callable[[Task], T],
        done: Callable[[T], object],
        *,
        title: str = "",
        lane: Lane = "front",
        failed: Callable[[BaseException], object] | None = None,
        preview: Callable[[Any], object] | None = None,
        cancelled: Callable[[], object] | None = None,
        stoppable: bool = True,
    ) -> None:
        """Run `work` on a worker, and the callbacks on the GUI thread. `work` must hold no Qt object.

        A job with a `title` shows in the status bar, where it can be cancelled if it is `stoppable`. Without `failed`,
        a refusal is shown as a message. Any other exception also reaches the hook for unexpected errors.
        """
        self.drop(key)
        if lane not in self._lanes:
            self._lanes[lane] = queue.SimpleQueue()
            for _ in range(_THREADS[lane]):
                self._threads.append(threading.Thread(target=_serve, args=(self._lanes[lane],), name=lane, daemon=True))
                self._threads[-1].start()
        task = Task(key, self._outbox)
        self.active[key] = Job(task, title, lane, time.monotonic(), done, failed, preview, cancelled, stoppable)
        self._lanes[lane].put((task, work))
        if not self._timer.isActive():
            self._timer.start()

    def drop(self, key: Hashable) -> None:
        """Stop a job that is no longer wanted. None of its callbacks is called."""
        if job := self.active.pop(key, None):
            job.task.stopped = True

    def cancel(self) -> None:
        """Stop the jobs that show in the status bar, at the user's request."""
        stopped = [job for job in self.active.values() if job.title and job.stoppable]
        for job in stopped:
            self.drop(job.task.key)
        for job in stopped:
            if job.cancelled:
                job.cancelled()

    def shut_down(self) -> None:
        for key in list(self.active):
            self.drop(key)
        self._timer.stop()
        for lane, inbox in self._lanes.items():
            for _ in range(_THREADS[lane]):
                inbox.put(None)
        deadline = time.monotonic() + 3
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))
        self._lanes, self._threads = {}, []

    def _deliver(self) -> None:
        while not self._outbox.empty():
            task, kind, value = self._outbox.get()
            job = self.active.get(task.key)
            if job is None or job.task is not task:
                continue
            if kind == "preview":
                if job.preview:
                    job.preview(value)
                continue
            del self.active[task.key]
            if kind == "done":
                job.done(value)
            else:
                self._fail(job, value)
        self.ticked.emit()
        if not self.active:
            self._timer.stop()

    def _fail(self, job: Job, error: BaseException) -> None:
        if job.failed:
            job.failed(error)
        elif isinstance(error, Refusal):
            self.refused.emit(str(error))
        if not isinstance(error, Refusal):
            raise error


def _serve(inbox: "queue.SimpleQueue[tuple[Task, Callable[[Task], object]] | None]") -> None:
    while item := inbox.get():
        item[0].perform(item[1])
        # An idle worker must not keep the last job's data alive.
        del item
