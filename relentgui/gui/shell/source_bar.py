"""The bar that offers to reload the selected dataset once its file has changed on disk."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QTimer
from PySide6.QtWidgets import QFrame

from relentgui.files.source_files import DiskFingerprints
from relentgui.gui.shell.rereader import Rereader
from relentgui.gui.state.jobs import Task
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import button, label, row
from relentgui.model.data.datasets import Source

_SETTLING_MS = 400
"""A program that saves a file touches it several times."""

_JOB = "check the source"


class SourceBar(QFrame):
    """Watches the file of the selected dataset. Nothing is reloaded unasked."""

    def __init__(self, workspace: Workspace, rereader: Rereader) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = workspace.document
        self._source: Source | None = None
        self._on_disk = DiskFingerprints()
        self._offered = ""
        self._declined: set[tuple[str, str]] = set()
        self.setObjectName("warning")
        self.text = label()
        self.reload = button(
            "Reload",
            lambda: rereader.reload(self._document.project.selected),
            "Read the file again. Your edits are made again, and every pin is kept.",
        )
        self.replace = button(
            "Replace with another file…", lambda: rereader.replace_file(self._document.project.selected)
        )
        self.keep = button("Keep as it is", self._decline, "Reload, in the Data pane, reads the file at any time.")
        layout = row(self.text, self.reload, self.replace, self.keep)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._settling.timeout.connect(self._check)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(lambda: self._settling.start())
        self._watcher.directoryChanged.connect(lambda: self._settling.start())
        self._document.changed.connect(self._follow_selection)

    def stop(self) -> None:
        """Stop watching, because the window is closing."""
        self._settling.stop()
        self._watch([])

    def _follow_selection(self) -> None:
        dataset = self._document.project.dataset
        source = dataset.source if dataset else None
        if source is not self._source:
            self._source = source
            self.hide()
            self._check()

    def _check(self) -> None:
        source = self._source
        self._workspace.jobs.drop(_JOB)
        if source is None or not source.paths or _is_on_a_server(source):
            self._watch([])
            return
        # A file that is saved by replacement, or is missing for now, is noticed through its folder.
        self._watch([*source.paths, str(Path(source.paths[0]).parent)])
        work = partial(_new_fingerprint, self._on_disk, source)
        self._workspace.jobs.submit(_JOB, work, partial(self._offer, source), lane="files")

    def _watch(self, paths: list[str]) -> None:
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if paths:
            self._watcher.addPaths(paths)

    def _offer(self, source: Source, fingerprint: str) -> None:
        self._offered = fingerprint
        self.text.setText(f"{Path(source.paths[0]).name} has changed since it was read.")
        self.setVisible(bool(fingerprint) and (self._document.project.selected, fingerprint) not in self._declined)

    def _decline(self) -> None:
        self._declined.add((self._document.project.selected, self._offered))
        self.hide()


def _is_on_a_server(source: Source) -> bool:
    """A project from someone else must not make this machine contact a server unasked."""
    return any(path.replace("\\", "/").startswith("//") for path in source.paths)


def _new_fingerprint(on_disk: DiskFingerprints, source: Source, task: Task) -> str:
    fingerprint = on_disk.of(source)
    return "" if fingerprint == source.fingerprint else fingerprint
