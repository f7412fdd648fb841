"""Work on background threads.

Workers never touch Qt. They leave messages in a queue, which a timer empties on the GUI thread, and the callbacks
stay on that thread throughout. So no widget is called, or freed, by a worker.
"""

import queue
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from relentgui.errors import Cancelled, Refusal

T = TypeVar("T")

Lane = Literal["front", "back", "files", "save", "live"]
"""front: the result on show. back: results nobody waits for. files: reading, downloads and exports. save: the project,
which must never wait behind a download. live: the generator."""

_THREADS: dict[Lane, int] = {"front": 2, "back": 1, "files": 1, "save": 1, "live": 1}

_FRAME_SECONDS = 1 / 60
_SHUT_DOWN_SECONDS = 3
"""How long closing waits for workers that do not report progress, and so cannot be stopped."""


@dataclass(frozen=True)
class _Message:
    """What a worker leaves for the GUI thread."""

    task: "Task"
    kind: Literal["done", "preview", "error"]
    value: Any


class Task:
    """A job as its worker sees it."""

    def __init__(self, key: Hashable, outbox: queue.SimpleQueue[_Message]) -> None:
        self.key = key
        self.share = 0.0
        self.started = False
        self.stopped = False
        self._outbox = outbox

    def progress(self, share: float) -> None:
        """Report the share of the work that is done. It raises `Cancelled` once the job is no longer wanted."""
        if self.stopped:
            raise Cancelled
        self.share = share

    def preview(self, value: object) -> None:
        """Publish a provisional result."""
        self.progress(self.share)
        self._outbox.put(_Message(self, "preview", value))

    def perform(self, work: Callable[["Task"], object]) -> None:
        """Do the work on this thread, and leave its result or its error for the GUI thread."""
        self.started = True
        try:
            self.progress(0.0)
            self._outbox.put(_Message(self, "done", work(self)))
        except Cancelled:
            pass
        except MemoryError:
            self._outbox.put(_Message(self, "error", Refusal("There is not enough free memory for this.")))
        except BaseException as error:
            self._outbox.put(_Message(self, "error", error))


@dataclass(frozen=True)
class Job:
    """A job as the GUI thread sees it. Its fields are the arguments of `Jobs.submit`."""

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
    """The worker threads and their jobs. Only the newest job of a key may publish a result, an error or progress."""

    ticked = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.active: dict[Hashable, Job] = {}
        self._outbox: queue.SimpleQueue[_Message] = queue.SimpleQueue()
        self._lanes: dict[Lane, queue.SimpleQueue[Callable[[], None] | None]] = {}
        self._threads: list[threading.Thread] = []
        self._timer = QTimer(self, interval=5)
        self._timer.timeout.connect(self._deliver_all)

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
            self._start_lane(lane)
        task = Task(key, self._outbox)
        self.active[key] = Job(
            task=task,
            title=title,
            lane=lane,
            submitted=time.monotonic(),
            done=done,
            failed=failed,
            preview=preview,
            cancelled=cancelled,
            stoppable=stoppable,
        )
        self._lanes[lane].put(partial(task.perform, work))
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
        """Drop every job, and end the workers."""
        for key in list(self.active):
            self.drop(key)
        self._timer.stop()
        for lane, inbox in self._lanes.items():
            for _ in range(_THREADS[lane]):
                inbox.put(None)
        deadline = time.monotonic() + _SHUT_DOWN_SECONDS
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))
        self._lanes = {}
        self._threads = []

    def _start_lane(self, lane: Lane) -> None:
        self._lanes[lane] = queue.SimpleQueue()
        for _ in range(_THREADS[lane]):
            thread = threading.Thread(target=_serve, args=(self._lanes[lane],), name=lane, daemon=True)
            thread.start()
            self._threads.append(thread)

    def _deliver_all(self) -> None:
        """Deliver what has arrived. After a frame the rest waits for the next tick, so that the window can paint.

        With no job left there is no next tick, so all the stale messages go at once.
        """
        deadline = time.monotonic() + _FRAME_SECONDS
        while not self._outbox.empty() and (time.monotonic() < deadline or not self.active):
            self._deliver(self._outbox.get())
        self.ticked.emit()
        if not self.active:
            self._timer.stop()

    def _deliver(self, message: _Message) -> None:
        job = self.active.get(message.task.key)
        if job is None or job.task is not message.task:
            return
        if message.kind == "preview":
            if job.preview:
                job.preview(message.value)
            return
        del self.active[job.task.key]
        if message.kind == "done":
            job.done(message.value)
        else:
            self._fail(job, message.value)

    def _fail(self, job: Job, error: BaseException) -> None:
        if job.failed:
            job.failed(error)
        elif isinstance(error, Refusal):
            self.refused.emit(str(error))
        if not isinstance(error, Refusal):
            raise error


def _serve(inbox: queue.SimpleQueue[Callable[[], None] | None]) -> None:
    while perform := inbox.get():
        perform()
        # An idle worker must not keep the last job's data alive.
        del perform
