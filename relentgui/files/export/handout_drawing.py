"""A plot as pieces of SVG. The frames of a handout share most of their pieces, and each is stored once."""

import base64
import html
import io
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_hex
from matplotlib.image import imsave
from matplotlib.path import Path

from relentgui.files.export import figures
from relentgui.files.formulas import STEPS
from relentgui.model.report.plots import Handle, Plot

_WIDTH = 300
"""Points. On a phone each is a little over a pixel, so that the figure's small type can still be read."""

_PIXELS_A_POINT = 2
_IMAGE_SETTINGS = {"quality": 70, "method": 0}


@dataclass(frozen=True)
class Drawing:
    """The pieces, in order, of one `svg` element. `handles` are placed in percent of it, from its upper left."""

    pieces: list[str]
    handles: dict[str, tuple[float, float]]
    x_limits: tuple[float, float]
    y_limits: tuple[float, float]


def draw(plot: Plot) -> Drawing:
    """The plot as it is given: convert it with `in_unit` first."""
    width, height = figures.natural_size(plot, _WIDTH)
    renderer = _Renderer((width, height))
    with figures.drawn(plot, (width, height)) as figure:
        if figures.has_dense_marks(plot):
            stream = io.BytesIO()
            figure.savefig(stream, format="webp", dpi=72 * _PIXELS_A_POINT, pil_kwargs=dict(_IMAGE_SETTINGS))
            renderer.pieces.append(_image(stream.getvalue(), 0, 0, width, height))
        else:
            figure.draw(renderer)
        axes = figure.axes[0]
        handles = {}
        for mark in plot.marks:
            if isinstance(mark, Handle) and np.isfinite([mark.x, mark.y]).all():
                x, y = axes.transData.transform((mark.x, mark.y)).tolist()
                handles[mark.name] = (round(100 * x / width, 1), round(100 - 100 * y / height, 1))
        renderer.clip_to(None)
        opening = f'<svg viewBox="0 0 {width:g} {height:g}" role="img" aria-label="{html.escape(plot.title)}">'
        return Drawing([opening, *renderer.pieces, "</svg>"], handles, axes.get_xlim(), axes.get_ylim())


def _image(webp: bytes, x: float, y: float, width: float, height: float) -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f'<image {place} href="data:image/webp;base64,{base64.b64encode(webp).decode()}"/>'


def _path_data(path: Path, transform: Any, height: float, decimals: int) -> str:
    steps = []
    for values, code in path.iter_segments(transform):
        points = [] if code == Path.CLOSEPOLY else values.reshape(-1, 2).tolist()
        steps.append(STEPS[code] + " ".join(f"{x:.{decimals}f} {height - y:.{decimals}f}" for x, y in points))
    return "".join(steps)


def _paint(gc: Any, face: Any) -> str:
    fill = "none" if face is None else to_hex(face, keep_alpha=True)
    if gc.get_linewidth() <= 0:
        return f'fill="{fill}"'
    paint = f'fill="{fill}" stroke="{to_hex(gc.get_rgb(), keep_alpha=True)}" stroke-width="{gc.get_linewidth():.2g}"'
    if dashes := gc.get_dashes()[1]:
        paint += ' stroke-dasharray="' + " ".join(f"{length:.1f}" for length in dashes) + '"'
    return paint


class _Renderer(RendererBase):
    """The few methods on which matplotlib builds all its drawing. Its y runs upward, and SVG's downward."""

    def __init__(self, size: figures.Size) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._size = size
        self._height = size[1]
        self._clipped_to: tuple[float, ...] | None = None

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> figures.Size:
        return self._size

    def get_image_magnification(self) -> float:
        return _PIXELS_A_POINT

    def draw_path(self, gc: Any, path: Path, transform: Any, rgbFace: Any = None) -> None:
        self._add(gc, f'<path {_paint(gc, rgbFace)} d="{_path_data(path, transform, self._height, 1)}"/>')

    def draw_markers(
        self, gc: Any, marker_path: Path, marker_trans: Any, path: Path, trans: Any, rgbFace: Any = None
    ) -> None:
        shape = _path_data(marker_path, marker_trans, 0, 2)
        places = trans.transform(path.vertices)
        markers = "".join(
            f'<path transform="translate({x:.1f} {self._height - y:.1f})" d="{shape}"/>'
            for x, y in places[np.isfinite(places).all(axis=1)].tolist()
        )
        self._add(gc, f"<g {_paint(gc, rgbFace)}>{markers}</g>")

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        stream = io.BytesIO()
        imsave(stream, np.ascontiguousarray(im[::-1]), format="webp", pil_kwargs=dict(_IMAGE_SETTINGS))
        height = im.shape[0] / _PIXELS_A_POINT
        width = im.shape[1] / _PIXELS_A_POINT
        self._add(gc, _image(stream.getvalue(), x, self._height - y - height, width, height))

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, ismath: Any = False, mtext: Any = None
    ) -> None:
        # The reader's font is not the one that was measured, so the text is fitted to the room that it was given.
        room = self.get_text_width_height_descent(s, prop, ismath=False)[0]
        place = f'transform="translate({x:.1f} {self._height - y:.1f}) rotate({-angle:g})"'
        font = f'font-size="{prop.get_size_in_points():g}" font-weight="{prop.get_weight()}"'
        fitting = f'textLength="{room:.1f}" lengthAdjust="spacingAndGlyphs"' if len(s) > 2 else ""
        colour = to_hex(gc.get_rgb(), keep_alpha=True)
        self._add(gc, f'<text {place} {font} {fitting} fill="{colour}">{html.escape(s)}</text>')

    def clip_to(self, bounds: tuple[float, ...] | None) -> None:
        """An inner `svg` clips what it holds, and unlike a clip path it needs no name that is unique in the page."""
        if bounds == self._clipped_to:
            return
        if self._clipped_to:
            self.pieces.append("</svg>")
        if bounds:
            x, bottom, width, height = (round(value, 1) for value in bounds)
            y = round(self._height - bottom - height, 1)
            box = f"{x} {y} {width} {height}"
            self.pieces.append(f'<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{box}">')
        self._clipped_to = bounds

    def _add(self, gc: Any, piece: str) -> None:
        box = gc.get_clip_rectangle()
        self.clip_to(None if box is None else tuple(map(float, box.bounds)))
        self.pieces.append(piece)
