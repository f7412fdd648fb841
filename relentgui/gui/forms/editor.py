"""What every field of a form is."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import claims_undo
from relentgui.model.options import AvailableData, Option, Stored

MOST_ROWS_SHOWN = 30
"""A list in a form takes the room of all its rows, so that it does not scroll inside the form, up to this many."""

Kind = TypeVar("Kind", bound=Option[Any])


@guard_overrides
class Editor(QWidget, Generic[Kind]):
    """The widget of one option. It shows a stored value, and emits a new one through `edited`.

    The edits of one `gesture`, such as a drag, undo together.
    """

    edited = Signal(object)
    edited_together = Signal(object)
    """New values of several options, by name. It is for an editor that also stands for some of its `siblings`."""
    beside_label: ClassVar[bool] = True
    """Whether it is small enough to stand beside a short label."""

    def __init__(self, option: Kind) -> None:
        super().__init__()
        self.option = option
        self.gesture: object = None
        self.siblings: Mapping[str, Stored] = {}
        """What is stored for all the options of its form."""
        self.build()

    def build(self) -> None:
        """Make the fields."""
        raise NotImplementedError

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        """Show what is stored for the option, where None means its default. This emits nothing."""
        raise NotImplementedError

    def new_gesture(self) -> None:
        """Make the edits from now on a step of undo of their own."""
        self.gesture = object()

    def adopt(self, field: QWidget) -> None:
        """Name a field after the option, and leave Undo and the mouse wheel to the window."""
        field.setAccessibleName(self.option.label)
        field.setAccessibleDescription(self.option.help)
        field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        field.installEventFilter(self)
        if not self.focusProxy():
            self.setFocusProxy(field)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        return claims_undo(event)


def fit_list(view: QListWidget, rows: int) -> None:
    """Make a list just high enough for this many rows."""
    row_height = max(view.sizeHintForRow(0), view.fontMetrics().height())
    view.setFixedHeight(row_height * rows + 6)


def check_state(*, ticked: bool) -> Qt.CheckState:
    """The state of an item that is ticked or not."""
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
