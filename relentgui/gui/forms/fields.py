"""Editors of single values: choices, switches, numbers, phrases and other datasets."""

import math
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListWidget, QListWidgetItem, QSizePolicy, QSlider

from relentgui.errors import Refusal
from relentgui.gui.forms.editor import Editor, Kind
from relentgui.gui.widgets import KEY, literal, row
from relentgui.gui.widgets.theme import appearance
from relentgui.model.numbers import typed
from relentgui.model.options import (
    AvailableData,
    Bounded,
    Choice,
    MultiChoice,
    OtherDataset,
    OtherDatasets,
    Stored,
    Switch,
    TextOption,
)

_SLIDER_STEPS = 200


class _Menu(Editor[Kind]):
    def build(self) -> None:
        self.box = QComboBox()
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
                self.box.view().setMinimumWidth(min(self.box.view().sizeHintForColumn(0) + 24, 600))
            self.box.setCurrentIndex(self.box.findData(current))

    def _chosen(self) -> None:
        self.edited.emit(self.box.currentData())


class ChoiceEditor(_Menu[Choice]):
    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        current = ""
        with suppress(Refusal):
            current = self.option.read(stored, available)
        self.offer(self.option.offered(available), current)


class DatasetEditor(_Menu[OtherDataset[Any]]):
    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        offered = {key: dataset.name for key, dataset in self.option.offered(available).items()}
        nothing = "None" if offered else "No other is open"
        self.offer({"": nothing, **offered}, next(iter(self.option.chosen(stored, available)), ""))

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
                item.setCheckState(Qt.CheckState.Checked if item.data(KEY) in ticked else Qt.CheckState.Unchecked)
        line = max(self.list.sizeHintForRow(0), self.fontMetrics().height())
        self.list.setFixedHeight(line * max(1, min(len(offered), 8)) + 6)
        if is_new and (first := next((item for item in self._items() if item.data(KEY) in ticked), None)):
            self.list.scrollToItem(first, QListWidget.ScrollHint.PositionAtCenter)

    def _items(self) -> list[QListWidgetItem]:
        return [self.list.item(place) for place in range(self.list.count())]

    def _ticked(self) -> None:
        self.edited.emit([item.data(KEY) for item in self._items() if item.checkState() == Qt.CheckState.Checked])


class TicksEditor(_TickList[MultiChoice]):
    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        try:
            ticked: Collection[Any] = self.option.read(stored, available)
        except Refusal:
            ticked = stored or ()
        self.offer(self.option.offered(available), ticked)


class DatasetsEditor(_TickList[OtherDatasets[Any]]):
    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        offered = {key: dataset.name for key, dataset in self.option.offered(available).items()}
        self.offer(offered, self.option.chosen(stored, available))


class SwitchEditor(Editor[Switch]):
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


class LineEditor(Editor[Kind]):
    """Each keystroke is an edit, and those up to Enter or a change of focus undo together."""

    def build(self) -> None:
        self.line = QLineEdit()
        self.adopt(self.line)
        self._layout = row(self.line)
        self.setLayout(self._layout)
        self.new_gesture()
        self.line.textEdited.connect(self._typed)
        self.line.editingFinished.connect(self.new_gesture)

    def _typed(self, text: str) -> None:
        self.edited.emit(text)

    def show_text(self, text: str) -> None:
        if self.line.text() != text:
            self.line.setText(text)
            self.line.setCursorPosition(0)


class PhraseEditor(LineEditor[TextOption]):
    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        self.show_text(self.option.read(stored, available))


class NumberEditor(LineEditor[Bounded[Any]]):
    def build(self) -> None:
        super().build()
        option = self.option
        self.line.setPlaceholderText(option.blank if option.default is None else typed(option.default))
        self.slider = QSlider(Qt.Orientation.Horizontal, self)
        self.slider.setVisible(option.slider is not None)
        if option.slider:
            low, high = option.slider
            self.slider.setMaximum(round(high - low) if option.whole and not option.logarithmic else _SLIDER_STEPS)
            self.slider.setPageStep(max(1, self.slider.maximum() // 10))
            self.adopt(self.slider)
            self._layout.insertWidget(0, self.slider, 1)
            self.slider.valueChanged.connect(self._slid)
            self.slider.sliderPressed.connect(self.new_gesture)
            self.slider.sliderReleased.connect(self.new_gesture)

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        option = self.option
        self.show_text(stored if isinstance(stored, str) else "" if option.default is None else typed(option.default))
        if not option.slider:
            return
        self.line.setFixedWidth(appearance().scaled(58 if option.default is not None else 84))
        with suppress(Refusal), QSignalBlocker(self.slider):
            value = option.read(stored, available)
            value = option.rest if value is None else value
            if self._value_at(self.slider.value()) != value:
                low, high = map(self._warp, option.slider)
                share = (self._warp(min(max(value, option.slider[0]), option.slider[1])) - low) / (high - low)
                self.slider.setValue(round(share * self.slider.maximum()))

    def _warp(self, value: float) -> float:
        return math.log(value) if self.option.logarithmic else value

    def _value_at(self, position: int) -> float:
        assert self.option.slider
        low, high = map(self._warp, self.option.slider)
        value = low + (high - low) * position / self.slider.maximum()
        value = math.exp(value) if self.option.logarithmic else round(value, 10)
        return round(value) if self.option.whole else float(f"{value:.3g}")

    def _slid(self, position: int) -> None:
        self.edited.emit(typed(self._value_at(position)))


EDITS = {
    Choice: ChoiceEditor,
    MultiChoice: TicksEditor,
    Switch: SwitchEditor,
    TextOption: PhraseEditor,
    Bounded: NumberEditor,
    OtherDataset: DatasetEditor,
    OtherDatasets: DatasetsEditor,
}
