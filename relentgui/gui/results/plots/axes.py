"""A pyqtgraph axis that shows a `Scale`."""

import html
from typing import Any

import pyqtgraph as pg
from PySide6.QtGui import QColor, QFont, QFontMetrics

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.results.plots.kit import type_scale
from relentgui.gui.widgets.theme import appearance
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Scale
from relentgui.model.report.ticks import TextMeasure, choose_ticks

_TICK_SIZE = 0.88
_CAPTION_SIZE = 0.92
_TRIAL_HEIGHTS = (120, 240, 480)
"""An upright axis is given its width before it knows its height, so it makes room for the ticks of each of these."""


@guard_overrides
class Axis(pg.AxisItem):
    """An axis whose labels never collide. Long names are shortened to fit."""

    def __init__(self, side: str) -> None:
        self._shown_scale = Scale()
        self._texts: dict[float, str] = {}
        self._shown: object = None
        super().__init__(side, maxTickLength=4)
        self.enableAutoSIPrefix(False)
        self.setStyle(hideOverlappingLabels=False, textFillLimits=[(0, 10)], tickTextOffset=3)

    def show_scale(self, scale: Scale, extent: tuple[float, float]) -> None:
        look = appearance()
        state = (scale, extent, look.palette, look.zoom)
        if self._shown == state:
            return
        self._shown = state
        self._shown_scale = scale
        self.setPen(QColor(look.palette[Ink.MUTED]))
        self.setTextPen(look.colour(Ink.TEXT if scale.named_ticks else Ink.MUTED))
        self.setTickFont(_font(_TICK_SIZE))
        self.label.setFont(_font(_CAPTION_SIZE))
        self.setLabel(html.escape(scale.label), color=look.palette[Ink.MUTED])
        self.showLabel(bool(scale.label))
        self.setVisible(not scale.hidden)
        depth = 0 if scale.hidden else self._depth(extent)
        if self._is_horizontal:
            self.setHeight(depth)
        else:
            self.setWidth(depth)
        # pyqtgraph centres the label only when the axis is resized, so a longer one would run off its end.
        self.resizeEvent()

    def paint(self, *arguments: Any) -> None:
        """Overridden only to be guarded, because pyqtgraph asks for the ticks while it paints."""
        super().paint(*arguments)

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        self._texts = self._tick_texts((low, high), size)
        return [(1.0, list(self._texts))]

    def tickStrings(self, values: list[float], scale: float, spacing: Any) -> list[str]:
        return [self._texts.get(value, "") for value in values]

    @property
    def _is_horizontal(self) -> bool:
        return self.orientation == "bottom"

    def _depth(self, extent: tuple[float, float]) -> float:
        """The pixels that the ticks, their texts and the caption take beside the plot."""
        measure = _tick_measure()
        caption = measure.line_height + 4 if self._shown_scale.label else 0
        if self._is_horizontal:
            return measure.line_height + 8 + caption
        texts = {text for height in _TRIAL_HEIGHTS for text in self._tick_texts(extent, height).values()}
        return max(map(measure.width, ["0", *texts])) + 12 + caption

    def _tick_texts(self, extent: tuple[float, float], length: float) -> dict[float, str]:
        return choose_ticks(self._shown_scale, extent, length, _tick_measure(), horizontal=self._is_horizontal).texts


def _font(scale: float) -> QFont:
    return appearance().font(scale * type_scale(appearance()))


def _tick_measure() -> TextMeasure:
    metrics = QFontMetrics(_font(_TICK_SIZE))
    return TextMeasure(metrics.horizontalAdvance, metrics.height())
