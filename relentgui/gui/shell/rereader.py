"""Reading a dataset again, with other choices, from its changed file or from another. Its edits are made again."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog, QWidget

from relentgui.files.reading import interpret
from relentgui.files.reading.formats.sources import load
from relentgui.files.reading.options import revised
from relentgui.files.source_files import is_on_disk, with_content_at_hand
from relentgui.gui.state.jobs import Task
from relentgui.gui.state.preferences import usual_folder
from relentgui.gui.state.workspace import Workspace
from relentgui.model.data.datasets import Dataset, Source
from relentgui.model.data.replaying import Replay, replayed
from relentgui.model.data.texts import Symbolic

if TYPE_CHECKING:
    from relentgui.gui.shell.opener import Opener

_CHOICES_BY_PLACE = ("cell_range", "skip_rows", "fill_cells")
_MOST_FAILURES_NAMED = 5

Datasets = Mapping[str, Dataset]
"""Datasets by identifier."""


def kind_of(dataset: Dataset) -> type[Dataset]:
    """What to ask of a dataset's source so as to get it again."""
    return Symbolic if isinstance(dataset, Symbolic) else type(dataset)


class Rereader:
    """The commands that put a new reading in the place of a dataset, each as one step of undo."""

    def __init__(self, workspace: Workspace, window: QWidget, opener: Opener) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._window = window
        self._opener = opener

    def read_again(self, key: str, changes: Mapping[str, str]) -> None:
        """Read a dataset's source with other choices. The preview opens only if they raise a question."""
        old = self._document.project.datasets[key]

        def read(source: Source) -> None:
            source = replace(source, choices=revised(source.choices, changes))
            self._read({key: old}, source, f"Read {old.name} again", accept_doubts=True)

        self._with_content(old, read)

    def read_as_new(self, key: str, changes: Mapping[str, str]) -> None:
        """Read a dataset's source with other choices, as a further dataset. The old one keeps its pins."""
        old = self._document.project.datasets[key]

        def read(source: Source) -> None:
            choices = revised(source.choices, changes)
            self._opener.open_source(replace(source, choices=choices, is_from_format_1=False), old.name, old.origin)

        self._with_content(old, read)

    def add_files(self, key: str, title: str) -> None:
        """Ask for further files, and read a dataset again with those beside its own."""
        old = self._document.project.datasets[key]
        assert old.source
        paths = [Path(path) for path in old.source.paths]
        names, _ = QFileDialog.getOpenFileNames(self._window, title, str(paths[0].parent))
        if names:
            added = [path for path in map(Path, names) if path not in paths and path.parent not in paths]
            self._load(old, paths + added, partial(self._read, {key: old}, title=title))

    def preview_again(self, key: str) -> None:
        """Open the import preview on the source of a dataset."""
        old = self._document.project.datasets[key]
        self._with_content(old, partial(self._preview, {key: old}, title=f"Read {old.name} again"))

    def reload(self, key: str) -> None:
        """Read a dataset's file as it now is. The copies and slices that were made of the dataset follow."""
        old = self._document.project.datasets[key]
        self._from_disk(old, partial(self._read, self._copies(old), title=f"Reload {old.name}"))

    def replace_file(self, key: str) -> None:
        """Ask for another file, and read it in the place of a dataset's own."""
        old = self._document.project.datasets[key]
        read = partial(self._read, self._copies(old), title=f"Replace the file of {old.name}")
        self._ask_for_file(old, f"Replace the file of {old.name}", read)

    def _copies(self, old: Dataset) -> Datasets:
        def identity(dataset: Dataset) -> object:
            source = dataset.source
            return source and (dataset.kind, source.paths, source.fingerprint, source.choices)

        datasets = self._document.project.datasets
        return {key: dataset for key, dataset in datasets.items() if identity(dataset) == identity(old)}

    def _with_content(self, old: Dataset, then: Callable[[Source], object]) -> None:
        assert old.source
        if source := with_content_at_hand(old.source):
            then(source)
        else:
            self._from_disk(old, then)

    def _from_disk(self, old: Dataset, then: Callable[[Source], object]) -> None:
        assert old.source
        if is_on_disk(old.source):
            self._load(old, [Path(path) for path in old.source.paths], then)
        else:
            self._ask_for_file(old, f"Find the file that {old.name} was read from", then)

    def _ask_for_file(self, old: Dataset, title: str, then: Callable[[Source], object]) -> None:
        assert old.source
        folder = Path(old.source.paths[0]).parent if old.source.paths else usual_folder()
        if old.source.folder:
            names = list(filter(None, [QFileDialog.getExistingDirectory(self._window, title, str(folder))]))
        else:
            names, _ = QFileDialog.getOpenFileNames(self._window, title, str(folder))
        if names:
            self._load(old, [Path(name) for name in names], then)

    def _load(self, old: Dataset, paths: list[Path], then: Callable[[Source], object]) -> None:
        work = partial(_load, paths, old)
        self._workspace.jobs.submit(("reload", old), work, then, title=f"Opening {paths[0].name}", lane="files")

    def _read(self, olds: Datasets, source: Source, title: str, *, accept_doubts: bool = False) -> None:
        """The preview opens where the old choices may not mean what they did."""
        old = next(iter(olds.values()))
        if _reason_to_look(old, source):
            self._preview(olds, source, title)
            return

        def arrived(fresh: Dataset | None) -> None:
            if fresh is None:
                self._preview(olds, source, title)
            else:
                self._replay(olds, title, fresh)

        work = partial(_read_without_question, old, source, accept_doubts=accept_doubts)
        self._workspace.jobs.submit(("reload", old), work, arrived, title=f"Reading {old.name}", lane="files")

    def _preview(self, olds: Datasets, source: Source, title: str) -> None:
        old = next(iter(olds.values()))
        cautions = [_reason_to_look(old, source)]
        if old.provenance.has_unrecorded_edits:
            cautions.append("Your edits will be replaced. Undo brings them back.")
        receive = partial(self._replay, olds, title)
        self._opener.show_preview(source, kind_of(old), receive, caution=" ".join(cautions).strip())

    def _replay(self, olds: Datasets, title: str, fresh: Dataset) -> None:
        done = partial(self._put_in_place, olds, title)
        self._workspace.jobs.submit(("replay", *olds), partial(_replay, olds, fresh), done, title=title, lane="files")

    def _put_in_place(self, olds: Datasets, title: str, replays: Mapping[str, Replay]) -> None:
        from relentgui.files.pins import every_analysis
        from relentgui.model.project.data_changes import with_new_reading

        project = self._document.project
        if any(project.datasets.get(key) is not old for key, old in olds.items()):
            self._workspace.banner_message.emit("The data was edited while its file was being read. Try again.")
            return
        for key, replay in replays.items():
            project = with_new_reading(project, key, replay.dataset, every_analysis().values())
        self._document.edit(title, project)
        failures = [failure for replay in replays.values() for failure in replay.failures]
        if failures:
            self._workspace.banner_message.emit(_failure_message(list(dict.fromkeys(failures))))
        else:
            self._workspace.status_message.emit("The file was read again, and any edits were made again.")


def _reason_to_look(old: Dataset, source: Source) -> str:
    assert old.source
    if old.source.is_from_format_1:
        return "An earlier release read this file, perhaps in another way. Check the result."
    names_places = any(name in source.choices for name in _CHOICES_BY_PLACE)
    if names_places and source.fingerprint != old.source.fingerprint:
        return "The file has changed. Check that the range, the rows left out and the cells filled in still fit."
    return ""


def _load(paths: list[Path], old: Dataset, task: Task) -> Source:
    assert old.source
    return load(paths, old.source.choices)


def _read_without_question(old: Dataset, source: Source, task: Task, *, accept_doubts: bool) -> Dataset | None:
    """A doubt that the old reading raised too has been answered."""
    result = interpret(source, kind_of(old), task.progress)
    if accept_doubts or result.dataset is None:
        return result.dataset
    has_new_doubt = any(notice.doubt and notice.text not in old.notices for notice in result.notices)
    return result.dataset if isinstance(result.dataset, kind_of(old)) and not has_new_doubt else None


def _replay(olds: Datasets, fresh: Dataset, task: Task) -> dict[str, Replay]:
    if fresh.source:
        fresh = replace(fresh, source=replace(fresh.source, is_from_format_1=False))
    return {key: replayed(_with_credit_for(fresh, old), fresh, task.progress) for key, old in olds.items()}


def _with_credit_for(fresh: Dataset, old: Dataset) -> Dataset:
    """The credit of an example or of a download does not pass to another file."""
    assert old.source
    assert fresh.source
    is_same_file = old.source.paths == fresh.source.paths or old.source.fingerprint == fresh.source.fingerprint
    if is_same_file:
        return old
    return replace(old, origin="", provenance=replace(old.provenance, full_text_address=None))


def _failure_message(failures: list[str]) -> str:
    lines = failures[:_MOST_FAILURES_NAMED]
    if len(failures) > len(lines):
        lines.append(f"Further edits that were not made again: {len(failures) - len(lines):,}.")
    return "\n".join([*lines, "Undo brings back the data as it was."])
