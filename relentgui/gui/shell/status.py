"""What the window says about itself: messages above the panes, and progress below them."""

import time

from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from relentgui.gui.state.jobs import Jobs
from relentgui.gui.widgets import button, label, named, row

_QUIET_SECONDS = 0.25
"""A job shows only once it has lasted this long, so that quick ones do not flicker."""

_MOST_MESSAGES = 4


class Banner(QFrame):
    """Messages stay until they are dismissed, and never block the window."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "warning")
        self.text = label(selectable=True)
        self._messages: list[str] = []
        layout = row(self.text, button("Dismiss", self.dismiss))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def tell(self, message: str) -> None:
        self._messages = [*(old for old in self._messages if old != message), message][-_MOST_MESSAGES:]
        self.text.setText("\n".join(self._messages))
        self.show()

    def dismiss(self) -> None:
        self._messages = []
        self.hide()


class Activity(QWidget):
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
            job = min(lasting, key=lambda job: (not job.task.started, job.lane == "back"))
            self.cancel.setVisible(any(job.stoppable for job in lasting))
            self.title.setText(job.title[:60])
            self.bar.setValue(round(100 * job.task.share))
