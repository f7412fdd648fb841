"""The ways in which a dataset enters the project: files, web addresses, examples, typing and pasting."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMenu, QWidget

from relentgui.files.examples import Example
from relentgui.files.lessons import LESSON_SUFFIX
from relentgui.files.project_file import SUFFIX
from relentgui.files.reading import ImportResult, interpret, refusal_of
from relentgui.files.reading.formats.sources import DOCUMENT_SUFFIXES, load
from relentgui.files.reading.typed import typed_source
from relentgui.gui.shell.rereader import Rereader
from relentgui.gui.shell.typing_dialog import TypingDialog
from relentgui.gui.state.jobs import Task
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import add_action
from relentgui.maths.arrays import Progress, subprogress
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset, Source
from relentgui.model.data.provenance import with_public_addresses
from relentgui.model.data.variable_summaries import count_ahead

if TYPE_CHECKING:
    from relentgui.gui.panes.data.preview import Preview

_MOST_TYPED = 20_000
"""More pasted characters than this are read in the background, as a file is."""

_VARIABLES_ON_SHOW = 20
_MOST_TEXTS_APART = 5

Receiver = Callable[[Dataset], object]
"""What is done with a dataset once it has been read."""


class Opener(QObject):
    """The commands that read a dataset, in the background, and show the import preview if it raises a question.

    `path_chosen` gives each path that is opened. `project_chosen` gives one that is a project, and not data,
    and `lesson_chosen` a lesson file.
    """

    path_chosen = Signal(object)
    project_chosen = Signal(object)
    course_wanted = Signal()
    lesson_chosen = Signal(object)

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace = workspace
        self._window = window
        self._waiting_previews: list[Callable[[], None]] = []
        self.preview: Preview | None = None
        self.rereader = Rereader(workspace, window, self)

    def fill_menu(self, menu: QMenu) -> None:
        """Add the commands that open data."""
        add_action(menu, "&Open…", self.browse, "Ctrl+O")
        add_action(menu, "Open &documents as a corpus…", self._browse_documents)
        add_action(menu, "Open a &folder of texts…", self._browse_folder)
        add_action(menu, "Open a &web address…", self.ask_for_url, "Ctrl+U")
        add_action(menu, "&Type counts or a problem…", self.type_counts, "Ctrl+T")

    def browse(self) -> None:
        """Ask for files, and open each."""
        names, _ = QFileDialog.getOpenFileNames(self._window, "Open data or a project")
        self.open_paths(map(Path, names))

    def _browse_documents(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self._window, "Open documents as a corpus")
        if names:
            self._open_together(tuple(map(Path, names)))

    def _open_together(self, paths: tuple[Path, ...]) -> None:
        self._open(paths, f"{len(paths):,} files", lambda progress: load(paths), self.add)

    def open_source(self, source: Source, name: str, origin: str) -> None:
        """Read files that are already at hand, as a new dataset."""
        self._open(source.fingerprint, name, lambda progress: source, partial(self._add_as, name=name, origin=origin))

    def _browse_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, "Open a folder of texts"):
            self.open_paths([Path(name)])

    def open_paths(self, paths: Iterable[Path]) -> None:
        """Open each file as a dataset or a project, and each folder as a corpus. So are many documents at once."""
        paths = tuple(paths)
        if sum(path.suffix.lower() in DOCUMENT_SUFFIXES for path in paths) == len(paths) > _MOST_TEXTS_APART:
            self._open_together(paths)
            return
        for path in paths:
            self.path_chosen.emit(path)
            if path.suffix.lower() == SUFFIX:
                self.project_chosen.emit(path)
            elif path.suffix.lower() == LESSON_SUFFIX:
                self.lesson_chosen.emit(path)
            else:
                self._open(path, path.name, partial(_load, path), self.add)

    def ask_for_url(self, url: str = "") -> None:
        """Ask for a web address, starting from `url`, and open it."""
        dialog = QInputDialog(self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Open a web address")
        dialog.setLabelText("The address of a table or a text. It is fetched once, and kept in the project.")
        dialog.setTextValue(url)
        dialog.setOkButtonText("Fetch")
        dialog.textValueSelected.connect(self.open_url)
        dialog.open()

    def open_url(self, url: str, choices: Mapping[str, str] | None = None, name: str = "") -> None:
        """Fetch a dataset from a web address. This is only ever called at the user's request."""
        from relentgui.files.reading.formats.downloads import fetch

        address = with_public_addresses(url.strip().replace(" ", "%20"))
        receive = partial(self._add_as, name=name, origin=f"Fetched from {address}")
        self._open(url, name or address, partial(fetch, url, choices), receive)

    def open_example(self, example: Example) -> None:
        """Add a bundled example, with its options, and show it."""

        def add(dataset: Dataset) -> None:
            document = self._workspace.document
            project = example.added_to(document.project, dataset).viewing(**{"pane": "test", **example.view})
            document.edit(f"Open {example.title}", project)

        title = f"Opening {example.title}"
        self._workspace.jobs.submit(
            ("open", example.title), lambda task: example.read(task.progress), add, title=title, lane="files"
        )

    def type_counts(self, text: str = "") -> None:
        """Ask for counts, starting from `text`."""
        dialog = TypingDialog(self._window, text)
        dialog.entered.connect(self.add)
        dialog.previewed.connect(self._preview_typed)
        dialog.open()

    def _preview_typed(self, text: str, name: str) -> None:
        self.show_preview(typed_source(text), Dataset, partial(self._add_as, name=name))
        if self.preview:
            self.preview.rejected.connect(partial(self.type_counts, text))

    def receive(self, dropped: QMimeData) -> None:
        """Open what was dropped or pasted: files, a link, or the text of a table."""
        text = dropped.text()
        if paths := [Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()]:
            self.open_paths(paths)
        elif text.lower().startswith(("http://", "https://")) and len(text.split()) == 1:
            self.ask_for_url(text.strip())
        elif len(text) > _MOST_TYPED:
            self._open("paste", "what was pasted", lambda progress: typed_source(text), self.add)
        elif text:
            self.type_counts(text)

    def add(self, dataset: Dataset) -> None:
        """Select a new dataset and show what fits it. Explore and Generate stay on show.

        A survey opens on its map. Other cases are shown in the Data pane, where the user sees their variables.
        So is a corpus, whose metadata is only proposed.
        """
        document = self._workspace.document
        pane = document.project.view.get("pane", "data")
        if isinstance(dataset, Corpus):
            pane = "data"
        elif isinstance(dataset, Cases) and pane in ("data", "test", "report"):
            from relentgui.model.selection.whole_survey import WholeSurvey

            pane = "test" if WholeSurvey.suits(dataset) else "data"
        elif pane in ("data", "report"):
            pane = "test"
        document.add(dataset, pane=pane)

    def _add_as(self, dataset: Dataset, *, name: str, origin: str = "") -> None:
        self.add(replace(dataset, name=name or dataset.name, origin=origin))

    def _open(self, key: object, title: str, obtain: Callable[[Progress], Source], receive: Receiver) -> None:
        """Read a source in the background. One that raises doubts is previewed."""

        def arrived(result: ImportResult) -> None:
            if result.dataset and not result.needs_a_look:
                receive(result.dataset)
            elif _has_content(result):
                self.show_preview(result.source, Dataset, receive, result)
            else:
                self._workspace.banner_message.emit(refusal_of(result))

        def read(task: Task) -> ImportResult:
            source = obtain(subprogress(task.progress, 0, 2))
            result = interpret(source, Dataset, task.progress)
            if isinstance(result.dataset, Cases):
                _look_ahead(result.dataset)
            return result

        self._workspace.jobs.submit(("open", key), read, arrived, title=f"Opening {title}", lane="files")

    def show_preview(
        self,
        source: Source,
        kind: type[Dataset],
        receive: Receiver,
        result: ImportResult | None = None,
        caution: str = "",
    ) -> None:
        """Open the import preview. Files that are opened together are looked at one after another."""
        from relentgui.gui.panes.data.preview import Preview

        if self.preview:
            self._waiting_previews.append(partial(self.show_preview, source, kind, receive, result, caution))
            return
        self.preview = Preview(self._workspace, self._window, source, kind, caution)
        self.preview.read.connect(receive)
        self.preview.finished.connect(self._next_preview)
        if result:
            self.preview.show_findings(result)
        else:
            self.preview.read_again()
        self.preview.open()

    def _next_preview(self) -> None:
        self.preview = None
        if self._waiting_previews:
            self._waiting_previews.pop(0)()


def _has_content(result: ImportResult) -> bool:
    """Whether there is any text or cell for the preview to show."""
    return bool(result.excerpt.strip() or (result.sheet and result.sheet.codes.any()))


def _load(path: Path, progress: Progress) -> Source:
    return load([path])


def _look_ahead(cases: Cases) -> None:
    """Find on a worker what the panes first ask of new cases, which remember the answers."""
    from relentgui.analyses.catalogue import CATALOGUE

    count_ahead(cases.variables[:_VARIABLES_ON_SHOW])
    for analysis in CATALOGUE.values():
        analysis.unmet_requirement(cases)
