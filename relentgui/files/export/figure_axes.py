"""The axes and colour bars of an exported figure. Lengths are in points, from the figure's lower left corner."""

from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.ticker import FixedFormatter, FixedLocator, NullLocator
from matplotlib.transforms import Bbox

from relentgui.files.export.lettering import Lettering, printable
from relentgui.files.export.marks import TEXT_SIZE, colour_map
from relentgui.model.report.palette import LIGHT, Ink
from relentgui.model.report.plots import Plot, Scale, Shading
from relentgui.model.report.ticks import AxisTicks, choose_ticks

Extent = tuple[float, float]

MARGIN = 4.0
_CAPTION_SIZE = 8.5
_TICK_DEPTH = 7.0
_USUAL_X_AXIS_DEPTH = 35.0
_COLOUR_BAR_WIDTH = 7.0
_NAME_SHARE = 0.33


class AxesLayout:
    """Adds axes to a figure, with margins that fit the measured text of their ticks."""

    def __init__(self, figure: Figure, lettering: Lettering) -> None:
        self._figure = figure
        self._lettering = lettering

    def add_plot_axes(self, plot: Plot, *, top: float, right: float) -> Axes:
        """Empty axes for the plot, which fill the figure up to `top` and `right`."""
        x_extent = _extent(plot, "x")
        y_extent = _extent(plot, "y")
        # Each margin depends on the length of the other axis, so the left one is first estimated.
        left = self._left_margin(plot.y, y_extent, top - _USUAL_X_AXIS_DEPTH)
        x_ticks = self._ticks(plot.x, x_extent, right - left, horizontal=True)
        x_depth = self._tick_depth(x_ticks, horizontal=True)
        bottom = MARGIN + x_depth + _caption_depth(plot.x, x_ticks)
        left = self._left_margin(plot.y, y_extent, top - bottom)
        measure = self._lettering.measure(TEXT_SIZE)
        left = max(left, x_ticks.overhang(plot.x.positions(x_extent), right - left, measure))
        area = Bbox.from_extents(left, bottom, right, top)
        if plot.isometric:
            unit_length = min(area.width / (x_extent[1] - x_extent[0]), area.height / (y_extent[1] - y_extent[0]))
            x_extent = _widened(x_extent, area.width / unit_length)
            y_extent = _widened(y_extent, area.height / unit_length)
            x_ticks = self._ticks(plot.x, x_extent, area.width, horizontal=True)
        y_ticks = self._ticks(plot.y, y_extent, area.height, horizontal=False)

        axes = self._add_axes(area)
        axes.set_xscale("log" if plot.x.logarithmic else "linear")
        axes.set_yscale("log" if plot.y.logarithmic else "linear")
        axes.set_xlim(x_extent)
        axes.set_ylim(y_extent[::-1] if plot.y.downward else y_extent)
        self._label_axis(axes.xaxis, plot.x, x_ticks, area.width)
        self._label_axis(axes.yaxis, plot.y, y_ticks, area.height)
        axes.spines["bottom"].set_visible(not plot.x.hidden)
        axes.spines["left"].set_visible(not plot.y.hidden)
        return axes

    def add_colour_bar(self, shading: Shading, *, left: float, beside: Bbox) -> None:
        axes = self._add_axes(Bbox.from_bounds(left, beside.y0, _COLOUR_BAR_WIDTH, beside.height))
        high = shading.high if shading.high > shading.low else shading.low + 1
        colours = colour_map(shading)(np.linspace(0, 1, 255)[:, None])
        axes.imshow(colours, origin="lower", extent=(0, 1, shading.low, high), aspect="auto")
        axes.spines[:].set_visible(True)
        axes.xaxis.set_visible(False)
        axes.yaxis.tick_right()
        axes.yaxis.set_label_position("right")
        scale = Scale(shading.label)
        ticks = self._ticks(scale, (shading.low, high), beside.height, horizontal=False)
        self._label_axis(axes.yaxis, scale, _with_clipped_ends(ticks, shading), beside.height)
        point = _COLOUR_BAR_WIDTH / beside.height
        if shading.is_clipped_below:
            _add_arrowhead(axes, 0, -point, colours[0, 0])
        if shading.is_clipped_above:
            _add_arrowhead(axes, 1, 1 + point, colours[-1, 0])

    def _add_axes(self, area: Bbox) -> Axes:
        return self._figure.add_axes(area.transformed(self._figure.transFigure.inverted()).bounds)

    def _ticks(self, scale: Scale, extent: Extent, length: float, *, horizontal: bool) -> AxisTicks:
        measure = self._lettering.measure(TEXT_SIZE)
        depth = _NAME_SHARE * (self._figure.bbox.height if horizontal else self._figure.bbox.width)
        return choose_ticks(scale, scale.positions(extent), length, measure, horizontal=horizontal, depth=depth)

    def _left_margin(self, scale: Scale, extent: Extent, height: float) -> float:
        ticks = self._ticks(scale, extent, height, horizontal=False)
        return MARGIN + self._tick_depth(ticks, horizontal=False) + _caption_depth(scale, ticks)

    def _tick_depth(self, ticks: AxisTicks, *, horizontal: bool) -> float:
        """The room that the ticks and their texts take beside the axis."""
        if not ticks.texts:
            return 0.0
        return _TICK_DEPTH + ticks.depth(self._lettering.measure(TEXT_SIZE), horizontal=horizontal)

    def _label_axis(self, axis: Axis, scale: Scale, ticks: AxisTicks, length: float) -> None:
        values = [10**position if scale.logarithmic else position for position in ticks.texts]
        axis.set_major_locator(FixedLocator(values))
        axis.set_major_formatter(FixedFormatter([printable(text) for text in ticks.texts.values()]))
        axis.set_minor_locator(NullLocator())
        axis.set_tick_params(
            length=2.5,
            width=0.6,
            pad=2.5,
            color=LIGHT[Ink.MUTED],
            labelcolor=LIGHT[Ink.TEXT],
            labelsize=TEXT_SIZE,
            labelfontfamily=list(self._lettering.families),
        )
        if ticks.degrees:
            for label in axis.get_majorticklabels():
                label.set(rotation=ticks.degrees, ha="right", va="center", rotation_mode="anchor")
        if not scale.hidden:
            caption = self._lettering.measure(_CAPTION_SIZE).shortened(ticks.caption(scale), length + 30)
            axis.set_label_text(printable(caption), font=self._lettering.font(_CAPTION_SIZE))
            axis.labelpad = 3


def _with_clipped_ends(ticks: AxisTicks, shading: Shading) -> AxisTicks:
    """The ticks of a colour bar, with "≤" or "≥" in place of those near an end that values pass."""
    low_text, high_text = shading.end_texts()
    ends = {}
    if shading.is_clipped_below:
        ends[shading.low] = low_text
    if shading.is_clipped_above:
        ends[shading.high] = high_text
    near = 0.08 * (shading.high - shading.low)
    kept = {at: text for at, text in ticks.texts.items() if all(abs(at - end) > near for end in ends)}
    return AxisTicks(dict(sorted((kept | ends).items())))


def _add_arrowhead(axes: Axes, base: float, tip: float, colour: Any) -> None:
    corners = [(0, base), (1, base), (0.5, tip)]
    style: dict[str, Any] = {"facecolor": colour, "edgecolor": LIGHT[Ink.MUTED], "linewidth": 0.6, "clip_on": False}
    axes.add_artist(Polygon(corners, transform=axes.transAxes, **style))


def _caption_depth(scale: Scale, ticks: AxisTicks) -> float:
    if scale.hidden or not ticks.caption(scale):
        return 0
    return 1.2 * _CAPTION_SIZE + 4


def _extent(plot: Plot, axis: Literal["x", "y"]) -> Extent:
    """The range to show, widened where it is too narrow for floating point to divide."""
    low, high = sorted(map(float, plot.extent(axis)))
    least_length = 1e-9 * max(abs(low), abs(high)) or 1.0
    if high - low < least_length:
        return _widened((low, high), least_length)
    return low, high


def _widened(extent: Extent, length: float) -> Extent:
    middle = (extent[0] + extent[1]) / 2
    return middle - length / 2, middle + length / 2
