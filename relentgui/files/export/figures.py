"""A plot as a figure for print: its title, legend, axes and colour bar, laid out in points on white paper."""

import contextlib
import io
import itertools
import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D

from relentgui import __version__
from relentgui.files.export.figure_axes import MARGIN, AxesLayout
from relentgui.files.export.greyscale import turn_grey
from relentgui.files.export.lettering import Lettering, figures_can_draw, missing_font_notice, printable
from relentgui.files.export.marks import DASHES, PIXEL, TEXT_SIZE, MarkPainter, is_dense, symbol_style
from relentgui.files.formulas import MATPLOTLIB_LOCK
from relentgui.model.report.blocks import Block, plot_rows
from relentgui.model.report.palette import LIGHT, Ink
from relentgui.model.report.plots import (
    MOST_LEGEND_ENTRIES,
    Handle,
    Line,
    Mark,
    Plot,
    Points,
    Rule,
    Shading,
    legend_entries,
    line_width,
)

Size = tuple[float, float]

DOTS_AN_INCH = 300
_POINTS_AN_INCH = 72
_TITLE_SIZE = 9.5
_MOST_TITLE_LINES = 3
_MOST_COLOUR_BARS = 2
_COLOUR_BAR_ROOM = 62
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
    """The width and height of a figure in points. It is taller for a tall plot, and for many names down its side."""
    if plot.tall:
        height = 330
    elif width < 300:
        height = 210
    else:
        height = 260
    if plot.y.hidden:
        return width, height
    height_of_names = min(480, 70 + 8.5 * len(plot.y.named_ticks))
    return width, max(height, height_of_names)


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
    """Whether the plot is better kept as a picture than as a drawing."""
    return any(map(is_dense, plot.marks))


def render(plot: Plot, form: str, size: Size | None = None, *, is_grey: bool = False) -> bytes:
    """The bytes of a "png", "svg" or "pdf" file. The plot is drawn as given: convert it with `in_unit` first."""
    stream = io.BytesIO()
    metadata: dict[str, Any] = {
        "Software" if form == "png" else "Creator": f"relentgui {__version__}",
        "Title": printable(plot.title),
    }
    with drawn(plot, size or natural_size(plot)) as figure:
        if is_grey:
            turn_grey(figure)
        figure.savefig(stream, format=form, dpi=DOTS_AN_INCH, metadata=metadata)
    return stream.getvalue()


@contextlib.contextmanager
def drawn(plot: Plot, size: Size) -> Iterator[Figure]:
    """The figure, with matplotlib locked and set up, whatever the user's own settings, while it is in use."""
    with MATPLOTLIB_LOCK, matplotlib.rc_context():
        matplotlib.rcdefaults()
        lettering = Lettering.covering(plot.texts())
        # Journals ask for TrueType (42). The fonts of other scripts may not be that, and go in as outlines (3).
        matplotlib.rcParams.update({**_SETTINGS, "pdf.fonttype": 42 if len(lettering.families) == 1 else 3})
        yield _FigureLayout(size, lettering).draw(plot)


def font_notice(plots: Iterable[Plot]) -> str:
    """A message if the plots have text that no font draws, and otherwise nothing."""
    return missing_font_notice((text for plot in plots for text in plot.texts()), figures_can_draw)


class _FigureLayout:
    """Fills a figure from the top. Text is measured, so marks know their final size and matplotlib draws only once."""

    def __init__(self, size: Size, lettering: Lettering) -> None:
        self._lettering = lettering
        self._width, self._height = size
        self._top = self._height - 3
        inches = (self._width / _POINTS_AN_INCH, self._height / _POINTS_AN_INCH)
        self._figure = Figure(inches, dpi=_POINTS_AN_INCH, facecolor=LIGHT.paper)

    def draw(self, plot: Plot) -> Figure:
        entries = legend_entries(plot.marks)
        labelled = [entry for entry in entries.values() if not isinstance(entry, Shading)]
        shadings = [entry for entry in entries.values() if isinstance(entry, Shading)][:_MOST_COLOUR_BARS]
        self._add_title(plot.title)
        if labelled:
            self._add_legend(labelled[:MOST_LEGEND_ENTRIES])
        layout = AxesLayout(self._figure, self._lettering)
        right = self._width - 10 - _COLOUR_BAR_ROOM * len(shadings)
        axes = layout.add_plot_axes(plot, top=self._top - 7, right=right)
        MarkPainter(axes, self._lettering).paint(plot.marks)
        for index, shading in enumerate(shadings):
            layout.add_colour_bar(shading, left=right + 10 + _COLOUR_BAR_ROOM * index, beside=axes.bbox)
        return self._figure

    def _add_text(self, x: float, baseline: float, text: str, size: float, *, bold: bool = False) -> None:
        font = self._lettering.font(size, bold=bold)
        self._figure.text(x / self._width, baseline / self._height, printable(text), font=font, va="baseline")

    def _add_title(self, title: str) -> None:
        room = self._width - 2 * MARGIN
        lines: list[str] = []
        for word in title.split():
            if lines and self._lettering.width(f"{lines[-1]} {word}", _TITLE_SIZE, bold=True) <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        for line in lines[:_MOST_TITLE_LINES]:
            self._add_text(MARGIN, self._top - _TITLE_SIZE, line, _TITLE_SIZE, bold=True)
            self._top -= 1.3 * _TITLE_SIZE

    def _add_legend(self, marks: Sequence[Mark]) -> None:
        measure = self._lettering.measure(TEXT_SIZE)
        line_step = 1.45 * TEXT_SIZE
        x = MARGIN
        baseline = self._top - line_step
        for mark in marks:
            sample_width = 15 if isinstance(mark, Line | Rule) else 8
            text = measure.shortened(mark.label, self._width - sample_width - 12)
            entry_width = sample_width + 3 + measure.width(text)
            if x > MARGIN and x + entry_width > self._width - MARGIN:
                x = MARGIN
                baseline -= line_step
            self._add_sample(mark, x, baseline + 0.36 * TEXT_SIZE, sample_width)
            self._add_text(x + sample_width + 3, baseline, text, TEXT_SIZE)
            x += entry_width + 9
        self._top = baseline - 3

    def _add_sample(self, mark: Mark, x: float, y: float, width: float) -> None:
        colour = to_rgba(LIGHT[mark.ink], mark.opacity)
        in_points = Affine2D().scale(1 / _POINTS_AN_INCH) + self._figure.dpi_scale_trans
        sample: Line2D | Rectangle
        if isinstance(mark, Line | Rule):
            thickness = min(line_width(mark), 3) * PIXEL
            sample = Line2D([x, x + width], [y, y], linewidth=thickness, linestyle=DASHES[mark.dash], color=colour)
        elif isinstance(mark, Points | Handle):
            sample = Line2D([x + width / 2], [y], **symbol_style(mark.symbol, 10, colour))
        else:
            sample = Rectangle((x, y - 3.5), width, 7, color=colour, linewidth=0)
        sample.set_transform(in_points)
        self._figure.add_artist(sample)
