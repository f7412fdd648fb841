"""Editors that are typed in: a text, or a number with its slider."""

import math
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QSlider

from relentgui.errors import Refusal
from relentgui.gui.forms.editor import Editor, Kind
from relentgui.gui.widgets import row
from relentgui.gui.widgets.theme import appearance
from relentgui.model.numbers import typed
from relentgui.model.options import (
    AvailableData,
    Bounded,
    Stored,
    TextOption,
)

_SLIDER_STEPS = 200


class LineEditor(Editor[Kind]):
    """A line of text. Each keystroke is an edit, and those up to Enter or a change of focus undo together."""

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
        """Show a text. One that is already there is left alone, so that the cursor stays where the user has it."""
        if self.line.text() != text:
            self.line.setText(text)
            self.line.setCursorPosition(0)


class TextEditor(LineEditor[TextOption]):
    """A line of free text."""

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        self.show_text(self.option.read(stored, available))


class NumberEditor(LineEditor[Bounded[Any]]):
    """A number that is typed, with a slider if the option declares a range for one."""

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
        if isinstance(stored, str):
            self.show_text(stored)
        elif option.default is None:
            self.show_text("")
        else:
            self.show_text(typed(option.default_for(available)))
        if not option.slider:
            return
        self.line.setFixedWidth(appearance().scaled(58 if option.default is not None else 84))
        with suppress(Refusal), QSignalBlocker(self.slider):
            value = option.read(stored, available)
            value = option.rest if value is None else value
            if self._value_at(self.slider.value()) != value:
                self.slider.setValue(self._position_of(value))

    def _position_of(self, value: float) -> int:
        assert self.option.slider
        least, most = self.option.slider
        within_range = min(max(value, least), most)
        low, high = map(self._on_slider_scale, self.option.slider)
        share = (self._on_slider_scale(within_range) - low) / (high - low)
        return round(share * self.slider.maximum())

    def _on_slider_scale(self, value: float) -> float:
        return math.log(value) if self.option.logarithmic else value

    def _value_at(self, position: int) -> float:
        assert self.option.slider
        low, high = map(self._on_slider_scale, self.option.slider)
        value = low + (high - low) * position / self.slider.maximum()
        value = math.exp(value) if self.option.logarithmic else round(value, 10)
        return round(value) if self.option.whole else float(f"{value:.3g}")

    def _slid(self, position: int) -> None:
        self.edited.emit(typed(self._value_at(position)))
