"""A pyqtgraph axis that shows a `Scale`."""

import html
import math
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics

from relentgui.gui.results.plots.kit import type_scale
from relentgui.gui.widgets.theme import appearance
from relentgui.model.numbers import format_number
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Scale

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Axis(pg.AxisItem):
    """It chooses its own ticks, so that labels never collide and long names are shortened to fit."""

    def __init__(self, side: str) -> None:
        self._shown_scale = Scale()
        self._texts: dict[float, str] = {}
        self._shown: object = None
        super().__init__(side, maxTickLength=4)
        self.enableAutoSIPrefix(False)
        self.setStyle(hideOverlappingLabels=False, textFillLimits=[(0, 10)], tickTextOffset=3)

    def show_scale(self, scale: Scale, extent: tuple[float, float]) -> None:
        look = appearance()
        if self._shown == (state := (scale, extent, look.palette, look.zoom)):
            return
        self._shown, self._shown_scale = state, scale
        self.setPen(QColor(look.palette[Ink.MUTED]))
        self.setTextPen(look.colour(Ink.TEXT if scale.named_ticks else Ink.MUTED))
        self.setTickFont(_font(0.88))
        self.label.setFont(_font(0.92))
        self.setLabel(html.escape(scale.label), color=look.palette[Ink.MUTED])
        self.showLabel(bool(scale.label))
        self.setVisible(not scale.hidden)
        metrics = QFontMetrics(_font(0.88))
        caption = (metrics.height() + 4) * bool(scale.label)
        if self.orientation == "bottom":
            self.setHeight(0 if scale.hidden else metrics.height() + 8 + caption)
        else:
            texts = [text for size in (120, 240, 480) for text in self._labelled(extent[0], extent[1], size).values()]
            self.setWidth(0 if scale.hidden else max(map(metrics.horizontalAdvance, ["0", *texts])) + 12 + caption)
        # pyqtgraph centres the label only when the axis is resized, so a longer one would run off its end.
        self.resizeEvent()

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        self._texts = self._labelled(min(low, high), max(low, high), size)
        return [(1.0, list(self._texts))]

    def tickStrings(self, values: list[float], scale: float, spacing: Any) -> list[str]:
        return [self._texts.get(value, "") for value in values]

    def _labelled(self, low: float, high: float, size: float) -> dict[float, str]:
        if not (high > low and size > 0):
            return {}
        metrics, level = QFontMetrics(_font(0.88)), self.orientation == "bottom"
        if self._shown_scale.named_ticks:
            return self._named_ticks(size / (high - low), metrics)
        room = metrics.horizontalAdvance(format_number(max(abs(low), abs(high)))[:12] + "000") if level else 0
        most = max(2.0, size / max(room, (3.6 if level else 2.0 + size / 500) * metrics.height()))
        if self._shown_scale.logarithmic and high - low >= 0.7:
            return _decades(low, high, most)
        if self._shown_scale.logarithmic:
            return {math.log10(v): text for v, text in _round_ticks(10**low, 10**high, most, False).items() if v > 0}
        return _round_ticks(low, high, most, self._shown_scale.whole)

    def _named_ticks(self, pixels_a_unit: float, metrics: QFontMetrics) -> dict[float, str]:
        """Names are shortened to their room. Where even a few letters would not fit, some are skipped."""
        level = self.orientation == "bottom"
        named = [
            (math.log10(at) if self._shown_scale.logarithmic else at, text)
            for at, text in self._shown_scale.named_ticks
        ]
        widest = max(metrics.horizontalAdvance(text) for _, text in named[:300])
        shortest = metrics.horizontalAdvance("Mmm…" if len(named) > 12 else "M…")
        least = min(widest, shortest) + 4 if level else 0.85 * metrics.height()
        kept: list[tuple[float, str]] = []
        for at, text in sorted(named):
            if not kept or (at - kept[-1][0]) * pixels_a_unit >= least:
                kept.append((at, text))
        gaps = np.diff([at for at, _ in kept], prepend=-np.inf, append=np.inf) * pixels_a_unit
        rooms = np.minimum(np.minimum(gaps[1:], gaps[:-1]) - 3 if level else np.inf, np.full(len(kept), _most_room()))
        elide = Qt.TextElideMode.ElideRight
        return {at: metrics.elidedText(text, elide, int(room)) for (at, text), room in zip(kept, rooms, strict=True)}


def _font(scale: float) -> QFont:
    return appearance().font(scale * type_scale(appearance()))


def _most_room() -> float:
    return appearance().scaled(130 * type_scale(appearance()))


def _round_ticks(low: float, high: float, most: float, whole: bool) -> dict[float, str]:
    rough = (high - low) / most
    power = 10.0 ** math.floor(math.log10(rough))
    step = max(next(m * power for m in (1, 2, 5, 10) if m * power >= rough), float(whole))
    values = [index * step for index in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    decimals = max(0, -math.floor(math.log10(step) + 1e-9))
    form = ".4g" if decimals > 5 or max(abs(low), abs(high)) >= 1e8 else f"{',' * (high >= 1e4)}.{decimals}f"
    return {value: format(value + 0.0, form).replace("-", "−") for value in values}


def _decades(low: float, high: float, most: float) -> dict[float, str]:
    stride = next((s for s in (1, 2, 5, 10, 20, 50) if s * most >= high - low), 100)
    multiples = (1, 2, 5) if 3.3 * (high - low) <= most or high - low < 1.3 else (1,)
    ticks = {}
    for power in range(math.floor(low / stride) * stride, math.ceil(high) + 1, stride):
        for multiple in multiples:
            if low <= (at := power + math.log10(multiple)) <= high:
                plain = -3 <= power <= 4 and stride == 1
                exponent = f"{multiple}·" * (multiple > 1) + "10" + str(power).translate(_SUPERSCRIPTS)
                ticks[at] = f"{multiple * 10.0**power:,g}" if plain or power == 0 else exponent
    return ticks
