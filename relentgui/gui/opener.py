"""The ways in which a dataset enters the project: files, examples, typing and pasting."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from relentgui.files.examples import Example
from relentgui.files.reading import read_file
from relentgui.gui.jobs import Task
from relentgui.gui.typing_dialog import TypingDialog
from relentgui.gui.widgets import add_action
from relentgui.gui.workspace import Workspace
from relentgui.model.datasets import Dataset


class Opener(QObject):
    """`asked_for` gives each path that is opened. `project_chosen` gives one that is a project, and not data."""

    asked_for = Signal(object)
    project_chosen = Signal(object)

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window

    def fill_menu(self, menu: QMenu) -> None:
        add_action(menu, "&Open…", self.browse, "Ctrl+O")
        add_action(menu, "&Type counts…", self.type_counts, "Ctrl+T")

    def browse(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self._window, "Open data")
        self.open_paths(map(Path, names))

    def open_paths(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self.asked_for.emit(path)
            if path.suffix.lower() == ".relent":
                self.project_chosen.emit(path)
                continue
            work = partial(_read, path)
            self._workspace.jobs.submit(("open", path), work, self.add, title=f"Opening {path.name}", lane="files")

    def open_example(self, example: Example) -> None:
        def add(dataset: Dataset) -> None:
            document = self._workspace.document
            project = example.added_to(document.project, dataset).viewing(**{"pane": "test", **example.view})
            document.edit(f"Open {example.title}", project)

        title = f"Opening {example.title}"
        self._workspace.jobs.submit(
            ("open", example.title), lambda task: example.read(), add, title=title, lane="files"
        )

    def type_counts(self, text: str = "") -> None:
        dialog = TypingDialog(self._window, text)
        dialog.entered.connect(self.add)
        dialog.open()

    def receive(self, dropped: QMimeData) -> None:
        """Open what was dropped or pasted: files, or the text of a table."""
        if paths := [Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()]:
            self.open_paths(paths)
        elif dropped.hasText():
            self.type_counts(dropped.text())

    def add(self, dataset: Dataset) -> None:
        """Select a new dataset and show what fits it. Explore and Generate stay on show."""
        document = self._workspace.document
        project = document.project.adding(dataset)
        if project.view.get("pane", "data") == "data":
            project = project.viewing(pane="test")
        document.edit(f"Add {dataset.name}", project)


def _read(path: Path, task: Task) -> Dataset:
    return read_file(path, progress=task.progress)
