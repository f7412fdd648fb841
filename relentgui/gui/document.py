"""The project in the window, and the one path by which it changes."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from relentgui.model.options import Stored
from relentgui.model.project import Project

MOST_UNDO_STEPS = 500


class Document(QObject):
    """`replaced` comes just before `changed` when another project takes the place of this one."""

    changed = Signal()
    replaced = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.project = Project()
        self.saved: Project | None = self.project
        """The project as it was last saved or opened, or None for recovered work."""
        self.history = QUndoStack(self)
        self.history.setUndoLimit(MOST_UNDO_STEPS)

    @property
    def is_modified(self) -> bool:
        return self.saved is None or not self.project.has_the_work_of(self.saved)

    def edit(self, title: str, project: Project, gesture: object = None) -> None:
        """Make `project` current, as one step of undo. Successive edits with the same `gesture` are one step."""
        self.history.push(_Edit(self, title, project, gesture))

    def store(self, title: str, key: str, changes: Mapping[str, "Stored | None"], gesture: object = None) -> None:
        """Edit slots of the dataset `key`, unless they already hold these values."""
        slots = self.project.slots.get(key, {})
        if any(slots.get(slot) != value for slot, value in changes.items()):
            self.edit(title, self.project.storing(key, changes), gesture)

    def navigate(self, **view: str) -> None:
        """Change what is on show. This is not a step of undo."""
        if any(self.project.view.get(name) != value for name, value in view.items()):
            self.show(self.project.viewing(**view))

    def reset(self, project: Project, saved: bool = True) -> None:
        """Start afresh on another project, with nothing to undo."""
        self.history.clear()
        self.project, self.saved = project, project if saved else None
        self.replaced.emit()
        self.changed.emit()

    def show(self, project: Project) -> None:
        self.project = project
        self.changed.emit()


class _Edit(QUndoCommand):
    def __init__(self, document: Document, title: str, after: Project, gesture: object) -> None:
        super().__init__(title.replace("&", "&&"))
        self._document, self._before, self._after, self._gesture = document, document.project, after, gesture
        self._done_once = False

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other._gesture is not self._gesture:
            return False
        self._after = other._after
        return True

    def redo(self) -> None:
        if self._done_once:
            self._restore(self._after)
        else:
            self._done_once = True
            self._document.show(self._after)

    def undo(self) -> None:
        self._restore(self._before)

    def _restore(self, project: Project) -> None:
        """Stay in the pane on show, but select the dataset that the step was made on, so that the change is seen."""
        now = self._document.project
        view = {**now.view, "dataset": project.selected}
        self._document.show(replace(project, view=view, issued=max(project.issued, now.issued)))
