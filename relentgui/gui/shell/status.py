"""What the window says about itself: messages above the panes, and progress below them."""

import time

from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from relentgui.gui.state.jobs import Job, Jobs
from relentgui.gui.widgets import button, label, named, row

_QUIET_SECONDS = 0.25
"""A job shows only once it has lasted this long, so that quick ones do not flicker."""

_MOST_MESSAGES = 4


class Banner(QFrame):
    """The messages above the panes. They stay until they are dismissed, and never block the window."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("warning")
        self.text = label(selectable=True)
        self._messages: list[str] = []
        layout = row(self.text, button("Dismiss", self.dismiss))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def show_message(self, message: str) -> None:
        """Add a message below the latest few. One that is repeated moves to the end."""
        others = [old for old in self._messages if old != message]
        self._messages = [*others, message][-_MOST_MESSAGES:]
        self.text.setText("\n".join(self._messages))
        self.show()

    def withdraw(self, message: str) -> None:
        """Take away a message that no longer holds."""
        self._messages = [old for old in self._messages if old != message]
        self.text.setText("\n".join(self._messages))
        self.setVisible(bool(self._messages))

    def dismiss(self) -> None:
        """Forget the messages, and hide the banner."""
        self._messages = []
        self.hide()


class Activity(QWidget):
    """The title and progress of a long job in the status bar, and a button that cancels it."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.title = label(wrap=False)
        self.title.setMinimumWidth(1)
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self.bar.setFixedSize(160, 10)
        self.cancel = button("Cancel", jobs.cancel)
        self.setLayout(row(None, self.title, self.bar, self.cancel))
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.hide()
        jobs.ticked.connect(self._refresh)

    def _refresh(self) -> None:
        since = time.monotonic() - _QUIET_SECONDS
        lasting = [job for job in self._jobs.active.values() if job.title and job.submitted < since]
        self.setVisible(bool(lasting))
        if lasting:
            foremost = min(lasting, key=_display_order)
            self.cancel.setVisible(any(job.stoppable for job in lasting))
            self.title.setText(foremost.title[:60])
            self.bar.setValue(round(100 * foremost.task.share))


def _display_order(job: Job) -> tuple[bool, bool]:
    """A running job comes before a queued one, and then one that the user waits for."""
    return not job.task.started, job.lane == "back"
