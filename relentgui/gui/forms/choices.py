"""Editors that choose among what is offered: choices, switches and other datasets."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QSizePolicy

from relentgui.errors import Refusal
from relentgui.gui.forms.editor import MOST_ROWS_SHOWN, Editor, Kind, check_state, fit_list
from relentgui.gui.forms.pickers import RoomyBox
from relentgui.gui.widgets import KEY, literal, row
from relentgui.model.options import (
    AvailableData,
    Choice,
    MultiChoice,
    OtherDataset,
    OtherDatasets,
    Stored,
    Switch,
)


class _DropDown(Editor[Kind]):
    def build(self) -> None:
        self.box = RoomyBox()
        self.box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.box.setMinimumWidth(90)
        self._offered: list[tuple[str, str]] = []
        self.adopt(self.box)
        self.setLayout(row(self.box))
        self.box.currentIndexChanged.connect(self._chosen)

    def offer(self, offered: Mapping[str, str], current: str) -> None:
        with QSignalBlocker(self.box):
            if self._offered != list(offered.items()):
                self._offered = list(offered.items())
                self.box.clear()
                for key, text in self._offered:
                    self.box.addItem(text, key)
            self.box.setCurrentIndex(self.box.findData(current))

    def _chosen(self) -> None:
        self.edited.emit(self.box.currentData())


class ChoiceEditor(_DropDown[Choice]):
    """A drop-down list of a choice's values."""

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        current = ""
        with suppress(Refusal):
            current = self.option.read(stored, available)
        self.offer(self.option.offered(available), current)


class DatasetEditor(_DropDown[OtherDataset[Any]]):
    """A drop-down list of the other datasets that suit the option."""

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        offered = {key: dataset.name for key, dataset in self.option.offered(available).items()}
        none_text = "None" if offered else "No other is open"
        chosen = next(iter(self.option.chosen(stored, available)), "")
        self.offer({"": none_text, **offered}, chosen)

    def _chosen(self) -> None:
        self.edited.emit([self.box.currentData()] if self.box.currentData() else [])


class _TickList(Editor[Kind]):
    beside_label = False

    def build(self) -> None:
        self.list = QListWidget()
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._offered: list[tuple[str, str]] = []
        self.adopt(self.list)
        self.setLayout(row(self.list))
        self.list.itemChanged.connect(self._ticked)

    def offer(self, offered: Mapping[str, str], ticked: Collection[str]) -> None:
        is_new = self._offered != list(offered.items())
        with QSignalBlocker(self.list):
            if is_new:
                self._offered = list(offered.items())
                self.list.clear()
                for key, text in self._offered:
                    QListWidgetItem(text, self.list).setData(KEY, key)
            for item in self._items():
                item.setCheckState(check_state(ticked=item.data(KEY) in ticked))
        fit_list(self.list, rows=max(1, min(len(offered), MOST_ROWS_SHOWN)))
        ticked_items = self._ticked_items()
        if is_new and ticked_items:
            self.list.scrollToItem(ticked_items[0], QListWidget.ScrollHint.PositionAtCenter)

    def _ticked_items(self) -> list[QListWidgetItem]:
        return [item for item in self._items() if item.checkState() == Qt.CheckState.Checked]

    def _items(self) -> list[QListWidgetItem]:
        return [self.list.item(place) for place in range(self.list.count())]

    def _ticked(self) -> None:
        self.edited.emit([item.data(KEY) for item in self._ticked_items()])


class MultiChoiceEditor(_TickList[MultiChoice]):
    """A list in which any of the values are ticked."""

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        try:
            ticked: Collection[Any] = self.option.read(stored, available)
        except Refusal:
            ticked = stored or ()
        self.offer(self.option.offered(available), ticked)


class DatasetsEditor(_TickList[OtherDatasets[Any]]):
    """A list in which any of the other datasets are ticked."""

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        offered = {key: dataset.name for key, dataset in self.option.offered(available).items()}
        self.offer(offered, self.option.chosen(stored, available))


class SwitchEditor(Editor[Switch]):
    """A check box, which carries the option's label itself."""

    beside_label = False

    def build(self) -> None:
        self.box = QCheckBox(literal(self.option.label))
        self.adopt(self.box)
        self.setLayout(row(self.box))
        self.box.clicked.connect(self._clicked)

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        with suppress(Refusal):
            self.box.setChecked(self.option.read(stored, available))

    def _clicked(self) -> None:
        self.edited.emit("yes" if self.box.isChecked() else "no")
