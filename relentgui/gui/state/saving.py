"""The window's project file: New, Open, Save and recent files. Nothing here drops unsaved work without asking."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from relentgui.errors import Refusal
from relentgui.files.project_file import SUFFIX, load_project, save_project
from relentgui.files.snapshots import Home
from relentgui.files.source_files import refuse_replacing_a_source
from relentgui.gui.state.autosave import Autosave, Claim
from relentgui.gui.state.jobs import Task
from relentgui.gui.state.preferences import note_recent, usual_folder
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Answer, ask, do_nothing
from relentgui.model.data.datasets import Dataset
from relentgui.model.data.privacy import as_shown
from relentgui.model.project.project import Project

Step = Callable[[], object]

_FILTER = f"relentgui projects (*{SUFFIX})"
_FORBIDDEN_IN_NAMES = '/\\:*?"<>|\n'


@dataclass(frozen=True)
class _Continuation:
    """What to do once a save has succeeded, and what if it has not."""

    then: Step
    otherwise: Step


@dataclass(frozen=True)
class _LoadedProject:
    project: Project
    home: Home


class Projects(QObject):
    """The commands that replace or save the window's project. `home` is its file, once it has one."""

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace = workspace
        self._document = workspace.document
        self._window = window
        self.home: Home | None = None
        self.autosave = Autosave(workspace, lambda: self.home)
        self._saves_running = 0
        self._after_saving: list[_Continuation] = []
        self._failure_messages: list[str] = []
        self._home_holds_more = False
        """Its file is of format 1, and holds source files that saving would leave out."""
        self._document.changed.connect(self._show_title)
        self._show_title()

    @property
    def name(self) -> str:
        """The project's name in the title bar and in questions."""
        return self.home.path.stem if self.home else "Untitled"

    def is_all_saved(self) -> bool:
        """Whether nothing would be lost if the window closed now. A field that is being typed in is finished first."""
        self._finish_typing()
        if self._saves_running or self._document.is_modified:
            return False
        return self.home is None or self.home.is_intact

    def confirm(self, then: Step, otherwise: Step = do_nothing) -> None:
        """Call `then` once the work in the window is saved or given up, and `otherwise` if it is neither."""
        again = partial(self.confirm, then, otherwise)
        if self.is_all_saved():
            then()
        elif self._saves_running:
            self._after_saving.append(_Continuation(again, otherwise))
        else:
            answers = [Answer("&Save", partial(self.save, again, otherwise), is_safe=True), Answer("&Don't save", then)]
            if self._document.is_modified:
                question = f"Save the changes to “{self.name}”?"
                detail = "If you don't save them, they will be lost."
            else:
                question = f"Save “{self.name}” again?"
                detail = "Its file has since been changed, damaged or removed. This window may hold the only good copy."
            ask(self._window, question, detail, answers, otherwise)

    def new(self) -> None:
        """Start an empty project."""
        self.confirm(lambda: self._switch(Project(), None))

    def open(self, path: Path) -> None:
        """Open a project file. The question about unsaved work comes after reading, so a refusal changes nothing."""

        def arrived(loaded: _LoadedProject) -> None:
            self.confirm(partial(switch_to, loaded))

        def switch_to(loaded: _LoadedProject) -> None:
            # The answer may have been to save over this very file.
            if loaded.home.has_changed:
                self.open(path)
            else:
                self._switch(loaded.project, loaded.home)

        work = partial(_load, path.absolute())
        self._workspace.jobs.submit("open project", work, arrived, title=f"Opening {path.name}", lane="files")

    def resume(self, project: Project, home: Home | None, claim: Claim) -> None:
        """Carry on with recovered work, which is still unsaved."""
        self._switch(project, home, saved=False)
        self.autosave.adopt(claim)
        self._workspace.status_message.emit("Your work is back. It has not been saved yet.")

    def save(self, then: Step = do_nothing, otherwise: Step = do_nothing) -> None:
        """Save to the project's file, and call `then`. Call `otherwise` if it fails or is cancelled."""
        if self.home is None:
            self.save_as(then, otherwise)
        elif self.home.has_changed and not self._saves_running:
            detail = "Another window or program has written to it. Replacing it would lose those changes."
            question = f"{self.home.path.name} has changed since you opened it."
            self._ask_to_replace(self.home.path, question, detail, then, otherwise)
        elif self._home_holds_more:
            question = f"{self.home.path.name} holds the files that its data was read from."
            detail = "A project now keeps only what the Data pane shows. Replacing it would lose the rest."
            self._ask_to_replace(self.home.path, question, detail, then, otherwise)
        else:
            self._write(self.home.path, then, otherwise)

    def save_as(self, then: Step = do_nothing, otherwise: Step = do_nothing) -> None:
        """Save to a file that the user names, and call `then`. Call `otherwise` if it fails or is cancelled."""
        chosen, _ = QFileDialog.getSaveFileName(self._window, "Save the project", str(self._suggested_path()), _FILTER)
        if not chosen:
            otherwise()
        elif chosen.lower().endswith(SUFFIX):
            self._write(Path(chosen).absolute(), then, otherwise)
        else:
            # The dialog has not asked about replacing the file whose name has the suffix.
            path = Path(chosen + SUFFIX).absolute()
            if Home.at(path).stamp:
                detail = "Replacing it would lose what it holds."
                self._ask_to_replace(path, f"{path.name} already exists.", detail, then, otherwise)
            else:
                self._write(path, then, otherwise)

    def _ask_to_replace(self, path: Path, question: str, detail: str, then: Step, otherwise: Step) -> None:
        answers = [
            Answer("&Save as…", partial(self.save_as, then, otherwise), is_safe=True),
            Answer("&Replace", partial(self._write, path, then, otherwise)),
        ]
        ask(self._window, question, detail, answers, otherwise)

    def _suggested_path(self) -> Path:
        if self.home:
            return self.home.path
        project = self._document.project
        name = project.title or (project.dataset.name if project.dataset else self.name)
        allowed = "".join(" " if character in _FORBIDDEN_IN_NAMES else character for character in name[:60])
        stem = allowed.strip(" .") or self.name
        return usual_folder() / (stem + SUFFIX)

    def _write(self, path: Path, then: Step, otherwise: Step) -> None:
        self._finish_typing()
        project = self._document.project

        def done(home: Home) -> None:
            self.home = home
            self._home_holds_more = False
            self._document.saved = project
            while self._failure_messages:
                self._workspace.banner_withdrawn.emit(self._failure_messages.pop())
            note_recent(path)
            self.autosave.update()
            self._show_title()
            self._workspace.status_message.emit(f"Saved {path}")
            for continuation in end_save():
                continuation.then()

        def failed(error: BaseException) -> None:
            if isinstance(error, Refusal):
                message = f"The project was not saved. {error}"
                self._failure_messages.append(message)
                self._workspace.banner_message.emit(message)
            for continuation in end_save():
                continuation.otherwise()

        def end_save() -> list[_Continuation]:
            self._saves_running -= 1
            waiting = [_Continuation(then, otherwise), *self._after_saving]
            self._after_saving = []
            return waiting

        self._saves_running += 1
        self._workspace.jobs.submit(
            object(),
            partial(_save, project, path),
            done,
            title=f"Saving {path.name}",
            lane="save",
            failed=failed,
            stoppable=False,
        )

    def _switch(self, project: Project, home: Home | None, *, saved: bool = True) -> None:
        self.home = home
        self._home_holds_more = any(map(_holds_unseen_file, project.datasets.values()))
        self._document.reset(project, saved=saved)
        self._workspace.results.forget()
        if home:
            note_recent(home.path)

    def _finish_typing(self) -> None:
        """A field that is still being typed in gives its text to the document when it loses the focus."""
        field = QApplication.focusWidget()
        if field and not QApplication.activeModalWidget():
            field.clearFocus()
            if field.isVisible():
                field.setFocus()

    def _show_title(self) -> None:
        self._window.setWindowTitle(f"{self.name.replace('[*]', '[*][*]')}[*] – relentgui")
        self._window.setWindowModified(self._document.is_modified)


def _holds_unseen_file(dataset: Dataset) -> bool:
    """Whether a dataset of format 1 came with the bytes of a file, which the present format does not keep."""
    source = dataset.source
    if source is None or source.is_typed or not (source.is_from_format_1 and source.has_content):
        return False
    stored = as_shown(dataset).source
    return stored is None or not stored.has_content


def _load(path: Path, task: Task) -> _LoadedProject:
    home = Home.at(path)
    return _LoadedProject(load_project(path, task.progress), home)


def _save(project: Project, path: Path, task: Task) -> Home:
    refuse_replacing_a_source(path, project.sources)
    save_project(project, path, task.progress)
    return Home.at(path)
