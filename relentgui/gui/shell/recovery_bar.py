"""The bar that offers back the unsaved work of a window that did not close normally."""

from datetime import datetime

from PySide6.QtWidgets import QFrame

from relentgui.files.snapshots import Home
from relentgui.gui.state.autosave import Claim, Orphan
from relentgui.gui.state.saving import Projects
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Answer, ask, button, label, row
from relentgui.model.project.project import Project

_LONGEST_SUBJECT = 80


class RecoveryBar(QFrame):
    """Offers each orphaned autosave in turn. None is opened unasked, because it may be what brought the app down."""

    def __init__(self, workspace: Workspace, projects: Projects) -> None:
        super().__init__()
        self._workspace = workspace
        self._projects = projects
        self._autosave = projects.autosave
        self._waiting: list[Orphan] = []
        self.setObjectName("warning")
        self.text = label()
        self.recover = button("Recover", self._recover)
        self.discard = button("Discard…", self._ask_to_discard)
        self.later = button("Later", self._offer_next, "Keep it. File ▸ Recover unsaved work offers it again.")
        layout = row(self.text, self.recover, self.discard, self.later)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def offer(self) -> None:
        """Look for unsaved work, and show the bar if there is any."""
        self._waiting = self._autosave.orphans()
        self._refresh()

    def offer_on_request(self) -> None:
        """Look for unsaved work, and say so if there is none."""
        self.offer()
        if self._waiting:
            self.recover.setFocus()
        else:
            self._workspace.status_message.emit("There is no unsaved work to recover.")

    def _refresh(self) -> None:
        self.setVisible(bool(self._waiting))
        if self._waiting:
            self.text.setText(_offer_text(self._waiting[0], others=len(self._waiting) - 1))

    def _offer_next(self) -> None:
        self._waiting = self._waiting[1:]
        self._refresh()

    def _claim(self) -> Claim | None:
        claim = self._autosave.claim_orphan(self._waiting[0])
        self._offer_next()
        if claim and claim.snapshot.exists:
            return claim
        if claim:
            claim.lock.unlock()
        self._workspace.banner_message.emit("Another window has already recovered or discarded that work.")
        return None

    def _recover(self) -> None:
        claim = self._claim()
        if claim is None:
            return

        def arrived(recovered: tuple[Project, Home | None]) -> None:
            project, home = recovered
            self._projects.confirm(lambda: self._projects.resume(project, home, claim), give_up)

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

        ask(self, "Discard the unsaved work?", "It cannot be brought back afterwards.", [Answer("&Discard", discard)])


def _offer_text(orphan: Orphan, others: int) -> str:
    when = datetime.fromtimestamp(orphan.written).strftime("%d %b %Y, %H:%M")
    subject = orphan.about
    if len(subject) > _LONGEST_SUBJECT:
        subject = subject[: _LONGEST_SUBJECT - 1] + "…"
    if orphan.machine:
        sentences = [f"There is unsaved work on {subject} ({when}) from {orphan.machine}, where it may still be open."]
    elif subject:
        sentences = [f"relentgui did not close normally, and kept your unsaved work on {subject} ({when})."]
    else:
        sentences = [f"relentgui did not close normally, and kept your unsaved work ({when})."]
    if others:
        sentences.append(f"{others} more to follow.")
    return " ".join(sentences)
