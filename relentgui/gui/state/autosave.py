"""Keeps a copy of unsaved work, and finds the copies that windows left when they were killed.

Each window writes to a folder of its own and holds a lock beside it. A folder whose lock can be taken is an orphan.
A lock of another machine cannot be judged from here, so its folder is offered too, with that machine's name.
"""

import contextlib
import secrets
import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QSysInfo, QTimer

from relentgui.errors import Refusal
from relentgui.files.snapshots import Home, Snapshot
from relentgui.gui.state.jobs import Jobs
from relentgui.gui.state.preferences import autosave_folder
from relentgui.gui.state.qt_paths import path_for_qt
from relentgui.gui.state.workspace import Workspace

DELAY_MS = 500


@dataclass(frozen=True)
class Orphan:
    """Unsaved work that a window left behind: where it is, when it was written, and what it is about."""

    folder: Path
    written: float
    about: str
    machine: str = ""
    """The other machine that holds its lock, if one does."""


@dataclass(frozen=True)
class Claim:
    """A folder that no other window may touch."""

    snapshot: Snapshot
    lock: QLockFile


class Autosave(QObject):
    """Keeps one window's copy of unsaved work up to date.

    It has a worker of its own, so it never waits for an analysis or a file, and Cancel does not reach it.
    """

    def __init__(self, workspace: Workspace, home: Callable[[], Home | None]) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._document = workspace.document
        self._home = home
        self._root = autosave_folder()
        self._jobs = Jobs(self)
        self._own: Claim | None = None
        self._to_remove: list[Claim] = []
        self._has_reported_failure = False
        self._timer = QTimer(self, interval=DELAY_MS, singleShot=True)
        self._timer.timeout.connect(self._write)
        self._document.changed.connect(self.update)

    @property
    def is_idle(self) -> bool:
        """Whether no copy is due or being written."""
        return not (self._timer.isActive() or self._jobs.active)

    def update(self) -> None:
        """Plan a copy if there is unsaved work, and otherwise remove the one that there is."""
        if not self._document.is_modified:
            self._timer.stop()
            self.adopt(None)
        elif not self._timer.isActive():
            self._timer.start()

    def orphans(self) -> list[Orphan]:
        """The work that other windows left, newest first. Folders that never came to hold a project are removed."""
        orphans = []
        for folder in {path.with_suffix("") for path in self._root.glob("work-*")}:
            claim = self.claim(folder)
            if claim is None:
                machine = _other_machine(folder)
                if machine and Snapshot(folder).exists:
                    orphans.append(replace(_orphan_of(Snapshot(folder)), machine=machine))
                continue
            if claim.snapshot.exists:
                orphans.append(_orphan_of(claim.snapshot))
                claim.lock.unlock()
            else:
                self.discard(claim)
        return sorted(orphans, key=lambda orphan: orphan.written, reverse=True)

    def claim(self, folder: Path) -> Claim | None:
        """Take a folder for this window, unless another window holds it."""
        lock = _lock_of(folder)
        return Claim(Snapshot(folder), lock) if lock.tryLock(0) else None

    def claim_orphan(self, orphan: Orphan) -> Claim | None:
        """Take an orphan's folder. One of another machine is renamed, in case its window is still writing to it."""
        if not orphan.machine:
            return self.claim(orphan.folder)
        claim = self.claim(self._new_folder())
        if claim:
            with contextlib.suppress(OSError):
                orphan.folder.rename(claim.snapshot.folder)
                _lock_path(orphan.folder).unlink()
        return claim

    def _new_folder(self) -> Path:
        return self._root / f"work-{secrets.token_hex(8)}"

    def adopt(self, claim: Claim | None) -> None:
        """Go on in the folder of recovered work, so that it is never without a copy."""
        if self._own:
            self._jobs.drop("write")
            self.discard(self._own)
        self._own = claim

    def discard(self, claim: Claim) -> None:
        """Remove a folder in the background, and then give up its lock."""

        def release(_: None) -> None:
            self._to_remove.remove(claim)
            claim.lock.unlock()

        folder = claim.snapshot.folder
        self._to_remove.append(claim)
        self._jobs.submit(folder, lambda task: shutil.rmtree(folder, ignore_errors=True), release, lane="files")

    def shut_down(self, *, keep: bool) -> None:
        """Stop, and remove this window's copy or, with `keep`, write unsaved work out for the next start to offer."""
        self._document.changed.disconnect(self.update)
        self._timer.stop()
        self._jobs.shut_down()
        if keep and self._document.is_modified:
            with contextlib.suppress(Refusal):
                claim = self._own_claim()
                claim.snapshot.write(self._document.project, self._home())
                claim.lock.unlock()
        elif self._own:
            self._to_remove.append(self._own)
        for claim in self._to_remove:
            shutil.rmtree(claim.snapshot.folder, ignore_errors=True)
            claim.lock.unlock()
        self._own = None
        self._to_remove = []

    def _own_claim(self) -> Claim:
        if self._own is None:
            with contextlib.suppress(OSError):
                self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._own = self.claim(self._new_folder())
        if self._own is None:
            raise Refusal(f"Cannot write in {self._root}.")
        return self._own

    def _write(self) -> None:
        if "write" in self._jobs.active:
            # Starting again at each edit would never get a large dataset written.
            self._timer.start()
            return
        try:
            snapshot = self._own_claim().snapshot
        except Refusal as refusal:
            self._report_failure(refusal)
            return
        project = self._document.project
        home = self._home()
        self._jobs.submit(
            "write",
            lambda task: snapshot.write(project, home, task.progress),
            self._written,
            lane="files",
            failed=self._report_failure,
        )

    def _written(self, _: None) -> None:
        self._has_reported_failure = False

    def _report_failure(self, error: BaseException) -> None:
        if not self._has_reported_failure:
            self._has_reported_failure = True
            self._workspace.banner_message.emit(f"Autosave is not working, so save your work yourself. {error}")


def _lock_path(folder: Path) -> Path:
    return folder.with_suffix(".lock")


def _lock_of(folder: Path) -> QLockFile:
    lock = QLockFile(path_for_qt(_lock_path(folder)))
    # A lock is stale when its process has gone, and never through age alone.
    lock.setStaleLockTime(0)
    return lock


def _other_machine(folder: Path) -> str:
    """The name of the machine that holds a folder's lock, or "" if it is this one."""
    _process, machine, _program = _lock_of(folder).getLockInfo()
    return "" if machine.casefold() == QSysInfo.machineHostName().casefold() else machine


def _orphan_of(snapshot: Snapshot) -> Orphan:
    """A damaged copy is offered too, so that only the user discards it."""
    try:
        return Orphan(snapshot.folder, *snapshot.describe())
    except Refusal:
        return Orphan(snapshot.folder, snapshot.folder.stat().st_mtime, about="")
