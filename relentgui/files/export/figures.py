"""A plot as a figure for print: its title, legend, axes and colour bar, laid out in points on white paper."""

import contextlib
import io
import itertools
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import FixedFormatter, FixedLocator, NullLocator

from relentgui import __version__
from relentgui.files.export.lettering import Lettering, printable
from relentgui.files.export.marks import DASHES, PIXEL, TYPE, Drawing, colour_map, is_dense, symbol_style
from relentgui.files.export.ticks import SLANT, AxisTicks, choose_ticks
from relentgui.files.formulas import MATPLOTLIB_LOCK
from relentgui.model.report.blocks import Block, plot_rows
from relentgui.model.report.palette import LIGHT, Ink
from relentgui.model.report.plots import Handle, Heat, Line, Mark, Plot, Points, Rule, Scale, Shading, Tiles

Size = tuple[float, float]

DOTS_AN_INCH = 300
_HEADING, _CAPTION = 9.5, 8.5
_MOST_ENTRIES = 16
_SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,
    "text.color": LIGHT[Ink.TEXT],
    "text.hinting": "no_hinting",
    "axes.edgecolor": LIGHT[Ink.MUTED],
    "axes.labelcolor": LIGHT[Ink.TEXT],
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "svg.hashsalt": "relentgui",
    "agg.path.chunksize": 5000,
}

# Fonts are the machine's own, and what matplotlib and fontTools think of them is no news to a user.
for _name in ("matplotlib.font_manager", "fontTools"):
    logging.getLogger(_name).setLevel(logging.ERROR)


def natural_size(plot: Plot, width: float = 420) -> Size:
    """In points. A figure is taller for a tall plot, and for many names down its side."""
    height = 330 if plot.tall else 210 if width < 300 else 260
    return width, max(height, min(480, 70 + 8.5 * len(plot.y.named_ticks)) * (not plot.y.hidden))


@dataclass(frozen=True)
class Row:
    """Plots side by side, each of this size."""

    plots: tuple[Plot, ...]
    size: Size


def in_rows(blocks: Sequence[Block], width: float) -> Iterator[Block | Row]:
    """The blocks, with the plots gathered into rows of that width, as they are on screen."""
    for kind, run in itertools.groupby(blocks, type):
        if kind is not Plot:
            yield from run
            continue
        plots = [block for block in run if isinstance(block, Plot)]
        for places in plot_rows(plots):
            row = tuple(plots[place] for place in places)
            yield Row(row, max(natural_size(plot, width / len(row)) for plot in row))


def has_dense_marks(plot: Plot) -> bool:
    return any(map(is_dense, plot.marks))


def render(plot: Plot, form: str, size: Size | None = None) -> bytes:
    """The bytes of a "png", "svg" or "pdf" file. The plot is drawn as given: convert it with `in_unit` first."""
    stream = io.BytesIO()
    metadata: dict[str, Any] = {
        "Software" if form == "png" else "Creator": f"relentgui {__version__}",
        "Title": printable(plot.title),
    }
    with drawn(plot, size or natural_size(plot)) as figure:
        figure.savefig(stream, format=form, dpi=DOTS_AN_INCH, metadata=metadata)
    return stream.getvalue()


@contextlib.contextmanager
def drawn(plot: Plot, size: Size) -> Iterator[Figure]:
    """The figure, with matplotlib locked and set up, whatever the user's own settings, while it is in use."""
    with MATPLOTLIB_LOCK, matplotlib.rc_context():
        lettering = Lettering.covering(_texts(plot))
        matplotlib.rcdefaults()
        # Journals ask for TrueType (42). The fonts of other scripts may not be that, and go in as outlines (3).
        matplotlib.rcParams.update({**_SETTINGS, "pdf.fonttype": 42 if len(lettering.families) == 1 else 3})
        yield _Sheet(plot, size, lettering).figure


def _texts(plot: Plot) -> Iterator[str]:
    yield plot.title
    for scale in (plot.x, plot.y):
        yield from (scale.label, *(text for _, text in scale.named_ticks))
    for mark in plot.marks:
        yield from (mark.label, getattr(mark, "text", ""), *getattr(mark, "names", ()))
        yield shading.label if (shading := _shading(mark)) else ""


def _shading(mark: Mark) -> Shading | None:
    return mark.shading if isinstance(mark, Heat | Tiles) and mark.shading and mark.shading.label else None


class _Sheet:
    """Laid out from measured text, so that the marks know their final size and matplotlib draws only once."""

    def __init__(self, plot: Plot, size: Size, lettering: Lettering) -> None:
        self._plot, self._lettering = plot, lettering
        self._width, self._height = size
        self.figure = Figure((self._width / 72, self._height / 72), dpi=72, facecolor=LIGHT.paper)
        top = self._legend(self._title(self._height - 3)) - 7
        shadings = list({s.label: s for mark in plot.marks if (s := _shading(mark))}.values())[:2]
        right = self._width - 10 - 52 * len(shadings)
        axes = self._axes(top, right)
        drawing = Drawing(axes, lettering)
        for mark in plot.marks:
            drawing.draw(mark)
        for place, shading in enumerate(shadings):
            self._colour_bar(shading, axes.bbox.x1 + 10 + 52 * place, axes.bbox.y0, axes.bbox.y1)

    def _text(self, x: float, y: float, text: str, size: float, bold: bool = False) -> None:
        font = self._lettering.font(size, bold)
        self.figure.text(x / self._width, y / self._height, printable(text), font=font, va="baseline")

    def _title(self, top: float) -> float:
        """It is wrapped to the width. Gives the height at which the next thing may start."""
        lines: list[str] = []
        for word in self._plot.title.split():
            if lines and self._lettering.width(f"{lines[-1]} {word}", _HEADING, True) <= self._width - 8:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        for line in lines[:3]:
            self._text(4, top - _HEADING, line, _HEADING, True)
            top -= 1.3 * _HEADING
        return top

    def _legend(self, top: float) -> float:
        entries: dict[str, Mark] = {}
        for mark in self._plot.marks:
            if mark.label and not _shading(mark):
                entries.setdefault(mark.label, mark)
        x, step = 4.0, 1.45 * TYPE
        for label, mark in list(entries.items())[:_MOST_ENTRIES]:
            sample = 15 if isinstance(mark, Line | Rule) else 8
            text = self._lettering.shortened(label, TYPE, self._width - sample - 12)
            length = sample + 3 + self._lettering.width(text, TYPE)
            if x > 4 and x + length > self._width - 4:
                x, top = 4.0, top - step
            self._sample(mark, x, top - step + 0.36 * TYPE, sample)
            self._text(x + sample + 3, top - step, text, TYPE)
            x += length + 9
        return top - (step + 3) * bool(entries)

    def _sample(self, mark: Mark, x: float, y: float, length: float) -> None:
        colour, inches = to_rgba(LIGHT[mark.ink], mark.opacity), self.figure.dpi_scale_trans
        if isinstance(mark, Line | Rule):
            width = min(getattr(mark, "width", 1.8), 3) * PIXEL
            xs, ys = [x / 72, (x + length) / 72], [y / 72] * 2
            self.figure.add_artist(Line2D(xs, ys, lw=width, ls=DASHES[mark.dash], color=colour, transform=inches))
        elif isinstance(mark, Points | Handle):
            style = symbol_style(mark.symbol, 10, colour)
            self.figure.add_artist(Line2D([(x + length / 2) / 72], [y / 72], transform=inches, **style))
        else:
            corner = x / 72, (y - 3.5) / 72
            self.figure.add_artist(Rectangle(corner, length / 72, 7 / 72, color=colour, lw=0, transform=inches))

    def _axes(self, top: float, right: float) -> Axes:
        plot, lettering = self._plot, self._lettering
        across, up = _extent(plot, "x"), _extent(plot, "y")
        side = choose_ticks(plot.y, up, top - 35, False, lettering)
        left = 4 + side.depth + _caption_depth(plot.y)
        foot = choose_ticks(plot.x, across, right - left, True, lettering)
        bottom = 4 + foot.depth + _caption_depth(plot.x)
        side = choose_ticks(plot.y, up, top - bottom, False, lettering)
        left = max(4 + side.depth + _caption_depth(plot.y), 0.8 * foot.depth * foot.slanted)
        if plot.isometric:
            dots = min((right - left) / (across[1] - across[0]), (top - bottom) / (up[1] - up[0]))
            across, up = _widened(across, (right - left) / dots), _widened(up, (top - bottom) / dots)
            foot = choose_ticks(plot.x, across, right - left, True, lettering)
            side = choose_ticks(plot.y, up, top - bottom, False, lettering)
        axes = self._add_axes(left, bottom, right, top)
        axes.set_xscale("log" if plot.x.logarithmic else "linear")
        axes.set_yscale("log" if plot.y.logarithmic else "linear")
        axes.set(xlim=across, ylim=up[::-1] if plot.y.downward else up)
        self._dress(axes.xaxis, plot.x, foot, right - left)
        self._dress(axes.yaxis, plot.y, side, top - bottom)
        axes.spines["bottom"].set_visible(not plot.x.hidden)
        axes.spines["left"].set_visible(not plot.y.hidden)
        return axes

    def _add_axes(self, left: float, bottom: float, right: float, top: float) -> Axes:
        width, height = self._width, self._height
        return self.figure.add_axes((left / width, bottom / height, (right - left) / width, (top - bottom) / height))

    def _dress(self, axis: Any, scale: Scale, ticks: AxisTicks, length: float) -> None:
        axis.set_major_locator(FixedLocator(list(ticks.texts)))
        axis.set_major_formatter(FixedFormatter([printable(text) for text in ticks.texts.values()]))
        axis.set_minor_locator(NullLocator())
        axis.set_tick_params(
            length=2.5,
            width=0.6,
            pad=2.5,
            color=LIGHT[Ink.MUTED],
            labelcolor=LIGHT[Ink.TEXT],
            labelsize=TYPE,
            labelfontfamily=list(self._lettering.families),
        )
        for label in axis.get_majorticklabels() if ticks.slanted else ():
            label.set(rotation=SLANT, ha="right", rotation_mode="anchor")
        if not scale.hidden:
            caption = self._lettering.shortened(scale.label, _CAPTION, length + 30)
            axis.set_label_text(printable(caption), font=self._lettering.font(_CAPTION))
            axis.labelpad = 3

    def _colour_bar(self, shading: Shading, left: float, bottom: float, top: float) -> None:
        axes, scale = self._add_axes(left, bottom, left + 7, top), Scale(shading.label)
        extent = shading.low, shading.high if shading.high > shading.low else shading.low + 1
        colours = colour_map(shading)(np.linspace(0, 1, 255)[:, None])
        axes.imshow(colours, origin="lower", extent=(0, 1, *extent), aspect="auto")
        axes.spines[:].set_visible(True)
        axes.xaxis.set_visible(False)
        axes.yaxis.tick_right()
        axes.yaxis.set_label_position("right")
        self._dress(axes.yaxis, scale, choose_ticks(scale, extent, top - bottom, False, self._lettering), top - bottom)


def _caption_depth(scale: Scale) -> float:
    return 1.2 * _CAPTION + 4 if scale.label and not scale.hidden else 0


def _extent(plot: Plot, axis: Any) -> tuple[float, float]:
    """The range to show, widened where it is too narrow for floating point to divide."""
    low, high = sorted(map(float, plot.extent(axis)))
    least = 1e-9 * max(abs(low), abs(high)) or 1.0
    return (low, high) if high - low >= least else _widened((low, high), least)


def _widened(extent: tuple[float, float], length: float) -> tuple[float, float]:
    middle = (extent[0] + extent[1]) / 2
    return middle - length / 2, middle + length / 2
