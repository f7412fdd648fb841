"""Asking where to save, and writing there off the GUI thread."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from relentgui.files.source_files import has_a_source_name, refuse_replacing_a_source
from relentgui.files.writing import write_atomically
from relentgui.gui.state.jobs import Task
from relentgui.gui.state.preferences import usual_folder
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Answer, ask, do_nothing
from relentgui.maths.arrays import Progress

Maker = Callable[[str, Progress], bytes]
"""Gives the content for a file's extension, on a worker. It must hold no Qt object."""

Writer = Callable[[Path, Progress], None]
"""Writes a file, on a worker. It must hold no Qt object."""

_FOLDER = "export folder"
_FORBIDDEN_IN_NAMES = re.compile(r'[\\/:*?"<>|\x00-\x1f]')
_LONGEST_NAME = 70


def workspace_of(widget: QObject) -> Workspace:
    """The workspace of the window that a widget, or its dialog, belongs to."""
    while not isinstance(workspace := getattr(widget, "workspace", None), Workspace):
        parent = widget.parent()
        assert parent is not None
        widget = parent
    return workspace


def save_as(
    widget: QWidget,
    what: str,
    name: str,
    forms: Mapping[str, str],
    make: Maker,
    saved: Callable[[], object] = do_nothing,
) -> None:
    """Ask for a file, and write there what `make` gives for its form."""

    def write(path: Path, progress: Progress) -> None:
        content = make(path.suffix[1:].lower(), progress)
        progress(1.0)
        write_atomically(path, content)

    ask_where(widget, what, name, forms, write, saved)


def ask_where(
    widget: QWidget,
    what: str,
    name: str,
    forms: Mapping[str, str],
    writer: Writer,
    saved: Callable[[], object] = do_nothing,
) -> None:
    """Ask for a file in one of `forms`, which names each extension. A typed extension wins over the chosen form."""
    workspace = workspace_of(widget)
    filters = {f"{title} (*.{form})": form for form, title in forms.items()}
    dialog = QFileDialog(widget.window(), f"Save {what}", workspace.property(_FOLDER) or str(usual_folder()))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    first_form = next(iter(forms))
    dialog.setDefaultSuffix(first_form)
    proposal = f"{file_name(name)}.{first_form}"
    if has_a_source_name(Path(proposal), workspace.document.project.sources):
        proposal = f"{file_name(name)} (copy).{first_form}"
    dialog.selectFile(proposal)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))

    def write(chosen: str) -> None:
        path = Path(chosen)
        workspace.setProperty(_FOLDER, str(path.parent))
        if path.suffix[1:].lower() in forms:
            _write(workspace, path, writer, saved)
            return
        # The dot was part of the name, as in “level 0.05”, so the dialog has asked about another file.
        path = path.with_name(f"{path.name}.{filters[dialog.selectedNameFilter()]}")
        replace = partial(_write, workspace, path, writer, saved)
        if path.exists():
            ask(widget.window(), f"{path.name} already exists.", "Replace it?", [Answer("Replace", replace)])
        else:
            replace()

    dialog.fileSelected.connect(write)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def file_name(title: str) -> str:
    """A name that every system allows."""
    words = _FORBIDDEN_IN_NAMES.sub(" ", title).split()
    return " ".join(words)[:_LONGEST_NAME].strip(". ") or "relentgui"


def starting_with(first: str, forms: Mapping[str, str]) -> dict[str, str]:
    """The same forms, with the one that the dialog should propose at their head."""
    return {first: forms[first], **forms}


def _write(workspace: Workspace, path: Path, writer: Writer, saved: Callable[[], object]) -> None:
    sources = workspace.document.project.sources

    def work(task: Task) -> None:
        refuse_replacing_a_source(path, sources)
        writer(path, task.progress)

    def done(_: None) -> None:
        workspace.status_message.emit(f"Saved {path}")
        saved()

    workspace.jobs.submit(("export", path), work, done, title=f"Saving {path.name}", lane="files")
