"""The bar that offers back the unsaved work of a window that did not close normally."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from relentgui.files.snapshots import Home
from relentgui.gui.state.autosave import Claim, Orphan
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import ask, button, label, row
from relentgui.model.project.project import Project

if TYPE_CHECKING:
    from relentgui.gui.state.saving import Projects


class RecoveryBar(QFrame):
    """Work is offered and not opened unasked, because what it holds may be what brought the app down."""

    def __init__(self, workspace: Workspace, projects: Projects) -> None:
        super().__init__()
        self._workspace, self._projects, self._autosave = workspace, projects, projects.autosave
        self._waiting: list[Orphan] = []
        self.setProperty("role", "warning")
        self.text = label()
        self.recover = button("Recover", self._recover)
        self.discard = button("Discard…", self._ask_to_discard)
        self.later = button("Later", self._next, "Keep it. File ▸ Recover unsaved work offers it again.")
        layout = row(self.text, self.recover, self.discard, self.later)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def offer(self) -> None:
        self._waiting = self._autosave.orphans()
        self._refresh()

    def offer_on_request(self) -> None:
        self.offer()
        if self._waiting:
            self.recover.setFocus()
        else:
            self._workspace.status_message.emit("There is no unsaved work to recover.")

    def _refresh(self) -> None:
        self.setVisible(bool(self._waiting))
        if self._waiting:
            orphan, more = self._waiting[0], len(self._waiting) - 1
            about = orphan.about if len(orphan.about) <= 80 else orphan.about[:79] + "…"
            when = datetime.fromtimestamp(orphan.written).strftime("%d %b %Y, %H:%M")
            self.text.setText(
                f"relentgui did not close normally, and kept your unsaved work{f' on {about}' if about else ''} "
                f"({when}).{f' {more} more to follow.' if more else ''}"
            )

    def _next(self) -> None:
        self._waiting = self._waiting[1:]
        self._refresh()

    def _claim(self) -> Claim | None:
        claim = self._autosave.claim(self._waiting[0].folder)
        self._next()
        if claim and claim.snapshot.exists:
            return claim
        if claim:
            claim.lock.unlock()
        self._workspace.banner_message.emit("Another window has already recovered or discarded that work.")
        return None

    def _recover(self) -> None:
        if not (claim := self._claim()):
            return

        def arrived(found: tuple[Project, Home | None]) -> None:
            self._projects.confirm(lambda: self._projects.resume(*found, claim), give_up)

        def give_up() -> None:
            claim.lock.unlock()
            self.offer()

        def failed(error: BaseException) -> None:
            self._workspace.banner_message.emit(f"The work could not be recovered. {error}")
            give_up()

        snapshot = claim.snapshot
        self._workspace.jobs.submit(
            snapshot.folder,
            lambda task: snapshot.read(task.progress),
            arrived,
            title="Recovering your work",
            lane="files",
            failed=failed,
            cancelled=give_up,
        )

    def _ask_to_discard(self) -> None:
        def discard() -> None:
            if claim := self._claim():
                self._autosave.discard(claim)

        ask(self, "Discard the unsaved work?", "It cannot be brought back afterwards.", {"&Discard": discard}, safe="")
