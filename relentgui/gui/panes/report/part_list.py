"""The list in which the parts of a pinned result are ticked for the report, and their captions are edited."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from relentgui.gui.widgets import named, set_item_count, tip
from relentgui.model.numbers import InformationUnit
from relentgui.model.project.project import Pin
from relentgui.model.report.parts import Part
from relentgui.model.units import text_in


class PartList(QListWidget):
    """It changes nothing itself: `ticked` and `captioned` give the key of a part, and the list follows the pin."""

    ticked = Signal(str, bool)
    captioned = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        named(self, "Parts in the report")
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._parts: Sequence[Part] = ()
        self._texts: list[str] = []
        self.itemChanged.connect(self._tell)

    def show_parts(self, parts: Sequence[Part], pin: Pin, unit: InformationUnit) -> None:
        """Show the parts of a pin's result. Rows are reused, so that the focus stays where it is."""
        self._parts = parts
        self._texts = [_text(part, pin.captions.get(part.key) or text_in(part.title, unit)) for part in parts]
        self.blockSignals(True)
        set_item_count(self, len(parts))
        for place, part in enumerate(parts):
            item = self.item(place)
            flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable
            item.setFlags(flags | Qt.ItemFlag.ItemIsEditable if part.takes_caption else flags)
            item.setText(self._texts[place])
            item.setToolTip(tip("Double-click to change its caption." if part.takes_caption else ""))
            item.setCheckState(Qt.CheckState.Checked if part.key in pin.parts else Qt.CheckState.Unchecked)
        self.blockSignals(False)

    def _tell(self, item: QListWidgetItem) -> None:
        place = self.row(item)
        part = self._parts[place]
        if item.text() == self._texts[place]:
            self.ticked.emit(part.key, item.checkState() == Qt.CheckState.Checked)
        else:
            self.captioned.emit(part.key, item.text().removeprefix(_text(part, "").strip()).strip())


def _text(part: Part, title: str) -> str:
    return f"{part.kind}: {title}" if part.kind else title
