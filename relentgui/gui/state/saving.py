"""The window's project file: New, Open, Save and recent files. Nothing here drops unsaved work without asking."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from relentgui.errors import Refusal
from relentgui.files.project_file import SUFFIX, load_project, save_project
from relentgui.files.snapshots import Home
from relentgui.gui.state.autosave import Autosave, Claim
from relentgui.gui.state.jobs import Task
from relentgui.gui.state.preferences import note_recent, usual_folder
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Answer, ask, do_nothing
from relentgui.model.project.project import Project

Step = Callable[[], object]

_FILTER = f"relentgui projects (*{SUFFIX})"


class Projects(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._document, self._window = workspace, workspace.document, window
        self.home: Home | None = None
        self.autosave = Autosave(workspace, lambda: self.home)
        self._saves = 0
        self._after_saving: list[tuple[Step, Step]] = []
        self._document.changed.connect(self._show_title)
        self._show_title()

    @property
    def name(self) -> str:
        return self.home.path.stem if self.home else "Untitled"

    def is_all_saved(self) -> bool:
        """Whether nothing would be lost if the window closed now. A field that is being typed in is finished first."""
        self._finish_typing()
        return not (self._saves or self._document.is_modified)

    def confirm(self, then: Step, otherwise: Step = do_nothing) -> None:
        """Call `then` once the work in the window is saved or given up, and `otherwise` if it is neither."""
        again = partial(self.confirm, then, otherwise)
        if self.is_all_saved():
            then()
        elif self._saves:
            self._after_saving.append((again, otherwise))
        else:
            answers = [Answer("&Save", partial(self.save, again, otherwise), is_safe=True), Answer("&Don't save", then)]
            detail = "If you don't save them, they will be lost."
            ask(self._window, f"Save the changes to “{self.name}”?", detail, answers, otherwise)

    def new(self) -> None:
        self.confirm(lambda: self._switch(Project(), None))

    def open(self, path: Path) -> None:
        """The question about unsaved work comes after reading, so a file that is refused changes nothing."""

        def arrived(found: tuple[Project, Home]) -> None:
            self.confirm(lambda: self.open(path) if found[1].has_changed else self._switch(*found))

        work = partial(_load, path.absolute())
        self._workspace.jobs.submit("open project", work, arrived, title=f"Opening {path.name}", lane="files")

    def resume(self, project: Project, home: Home | None, claim: Claim) -> None:
        """Carry on with recovered work, which is still unsaved."""
        self._switch(project, home, saved=False)
        self.autosave.adopt(claim)
        self._workspace.status_message.emit("Your work is back. It has not been saved yet.")

    def save(self, then: Step = do_nothing, otherwise: Step = do_nothing) -> None:
        if self.home is None:
            self.save_as(then, otherwise)
        elif self.home.has_changed and not self._saves:
            detail = "Another window or program has written to it. Replacing it would lose those changes."
            self._ask_to_replace(self.home.path, "has changed since you opened it", detail, then, otherwise)
        else:
            self._write(self.home.path, then, otherwise)

    def save_as(self, then: Step = do_nothing, otherwise: Step = do_nothing) -> None:
        chosen, _ = QFileDialog.getSaveFileName(self._window, "Save the project", str(self._suggestion()), _FILTER)
        path = Path(chosen if chosen.lower().endswith(SUFFIX) else chosen + SUFFIX).absolute()
        if not chosen:
            otherwise()
        elif not chosen.lower().endswith(SUFFIX) and Home.at(path).stamp:
            self._ask_to_replace(path, "already exists", "Replacing it would lose what it holds.", then, otherwise)
        else:
            self._write(path, then, otherwise)

    def _ask_to_replace(self, path: Path, fact: str, detail: str, then: Step, otherwise: Step) -> None:
        answers = [
            Answer("&Save as…", partial(self.save_as, then, otherwise), is_safe=True),
            Answer("&Replace", partial(self._write, path, then, otherwise)),
        ]
        ask(self._window, f"{path.name} {fact}.", detail, answers, otherwise)

    def _suggestion(self) -> Path:
        if self.home:
            return self.home.path
        project = self._document.project
        name = project.title or (project.dataset.name if project.dataset else self.name)
        name = "".join(" " if mark in '/\\:*?"<>|\n' else mark for mark in name[:60]).strip(" .") or self.name
        return usual_folder() / (name + SUFFIX)

    def _write(self, path: Path, then: Step, otherwise: Step) -> None:
        self._finish_typing()
        project = self._document.project

        def done(home: Home) -> None:
            self.home, self._document.saved = home, project
            note_recent(path)
            self.autosave.update()
            self._show_title()
            self._workspace.status_message.emit(f"Saved {path}")
            ended(True)

        def failed(error: BaseException) -> None:
            if isinstance(error, Refusal):
                self._workspace.banner_message.emit(f"The project was not saved. {error}")
            ended(False)

        def ended(well: bool) -> None:
            self._saves -= 1
            waiting, self._after_saving = self._after_saving, []
            for success, failure in ((then, otherwise), *waiting):
                (success if well else failure)()

        self._saves += 1
        work, title = partial(_save, project, path), f"Saving {path.name}"
        self._workspace.jobs.submit(object(), work, done, title=title, lane="files", failed=failed, stoppable=False)

    def _switch(self, project: Project, home: Home | None, saved: bool = True) -> None:
        self.home = home
        self._document.reset(project, saved)
        self._workspace.results.forget()
        if home:
            note_recent(home.path)

    def _finish_typing(self) -> None:
        """A field that is still being typed in gives its text to the document when it loses the focus."""
        if (field := QApplication.focusWidget()) and not QApplication.activeModalWidget():
            field.clearFocus()
            if field.isVisible():
                field.setFocus()

    def _show_title(self) -> None:
        self._window.setWindowTitle(f"{self.name.replace('[*]', '[*][*]')}[*] – relentgui")
        self._window.setWindowModified(self._document.is_modified)


def _load(path: Path, task: Task) -> tuple[Project, Home]:
    home = Home.at(path)
    return load_project(path, task.progress), home


def _save(project: Project, path: Path, task: Task) -> Home:
    save_project(project, path, task.progress)
    return Home.at(path)
