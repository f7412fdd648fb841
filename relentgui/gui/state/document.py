"""The project in the window, and the one path by which it changes."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import literal
from relentgui.model.data.datasets import Dataset
from relentgui.model.options import Stored
from relentgui.model.project.project import Project

MOST_UNDO_STEPS = 500


class Document(QObject):
    """The current project and its undo history.

    `replaced` comes just before `changed` when another project takes the place of this one.
    """

    changed = Signal()
    replaced = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.project = Project()
        self.saved: Project | None = self.project
        """The project as it was last saved or opened, or None for recovered work."""
        self.history = QUndoStack(self)
        self.history.setUndoLimit(MOST_UNDO_STEPS)
        self._last_edit: _Edit | None = None
        """The step that a gesture may still extend. Undo and Redo end it."""

    @property
    def is_modified(self) -> bool:
        """Whether the project holds work that has not been saved."""
        return self.saved is None or not self.project.has_the_work_of(self.saved)

    def edit(self, title: str, project: Project, gesture: object = None) -> None:
        """Make `project` current, as one step of undo. Successive edits with the same `gesture` are one step."""
        # QUndoStack can merge commands itself, but PySide6 6.12 never frees a merged one, nor the data that it holds.
        if gesture is not None and self._last_edit and self._last_edit.gesture is gesture:
            self._last_edit.after = project
            self.show(project)
        else:
            self._last_edit = _Edit(self, title, project, gesture)
            self.history.push(self._last_edit)

    def add(self, dataset: Dataset, **view: str) -> None:
        """Add and select a dataset, as one step of undo."""
        self.edit(f"Add {dataset.name}", self.project.adding(dataset).viewing(**view))

    def store(self, title: str, key: str, changes: Mapping[str, "Stored | None"], gesture: object = None) -> None:
        """Edit slots of the dataset `key`, unless they already hold these values."""
        slots = self.project.slots.get(key, {})
        if any(slots.get(slot) != value for slot, value in changes.items()):
            self.edit(title, self.project.storing(key, changes), gesture)

    def navigate(self, **view: str) -> None:
        """Change what is on show. This is not a step of undo."""
        if any(self.project.view.get(name) != value for name, value in view.items()):
            self.show(self.project.viewing(**view))

    def reset(self, project: Project, *, saved: bool = True) -> None:
        """Start afresh on another project, with nothing to undo."""
        self._last_edit = None
        self.history.clear()
        self.project = project
        self.saved = project if saved else None
        self.replaced.emit()
        self.changed.emit()

    def show(self, project: Project) -> None:
        """Make `project` current, with no step of undo."""
        self.project = project
        self.changed.emit()

    def restore(self, project: Project) -> None:
        """Go back to a project of the history.

        The pane on show stays, but the dataset that the step was made on is selected, so that the change is seen.
        """
        self._last_edit = None
        view = {**self.project.view, "dataset": project.selected}
        self.show(replace(project, view=view, issued=max(project.issued, self.project.issued)))


@guard_overrides
class _Edit(QUndoCommand):
    def __init__(self, document: Document, title: str, after: Project, gesture: object) -> None:
        super().__init__(literal(title))
        self._document = document
        self._before = document.project
        self.after = after
        self.gesture = gesture
        self._done_once = False

    def redo(self) -> None:
        if self._done_once:
            self._document.restore(self.after)
        else:
            self._done_once = True
            self._document.show(self.after)

    def undo(self) -> None:
        self._document.restore(self._before)
