"""“Share a copy”: what the copy would hold, and saving it."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from relentgui.files.project_file import SUFFIX, save_project
from relentgui.files.shared_copy import SharedCopy, shared_copy
from relentgui.gui.export.saving import ask_where, workspace_of
from relentgui.gui.widgets import button, column, label, panel, row, scrolling
from relentgui.maths.arrays import Progress

_ABOUT = (
    "It has the report, with its notes, and only the data below. Each pin was computed again on less data, "
    "which was taken where its numbers are the same. Small counts can still identify people."
)


def share_a_copy(widget: QWidget) -> None:
    """Work out the copy on a worker, then show what it holds."""
    workspace = workspace_of(widget)
    project = workspace.document.project
    window = widget.window()
    workspace.jobs.submit(
        "share a copy",
        lambda task: shared_copy(project, task.progress),
        lambda copy: ShareDialog(window, copy).open(),
        title="Finding the data that the pins need",
        lane="files",
    )


class ShareDialog(QDialog):
    """The list of what a copy holds, shown before anything is written."""

    def __init__(self, parent: QWidget, copy: SharedCopy) -> None:
        super().__init__(parent)
        self.setWindowTitle("Share a copy")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window = parent
        self._project = copy.project
        lines = [label(line, selectable=True) for line in copy.holdings or ["No data at all."]]
        lines += [label(line, "warning") for line in copy.left_out]
        holdings = scrolling(panel(column(*lines, None, margin=10), "paper"), "What the copy holds")
        self.save = button("Save the copy…", self._save)
        buttons = row(None, self.save, button("Cancel", self.reject))
        self.setLayout(column(label("What the copy holds", "heading"), label(_ABOUT), holdings, buttons, margin=14))
        self.resize(620, 380)

    def _save(self) -> None:
        project = self._project
        self.accept()

        def write(path: Path, progress: Progress) -> None:
            save_project(project, path, progress)

        name = f"{project.title or 'Report'} (shared)"
        ask_where(self._window, "the copy", name, {SUFFIX[1:]: "relentgui project"}, write)
