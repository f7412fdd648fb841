"""Typeset formulas, from matplotlib's mathtext."""

import functools
import io
import threading
from dataclasses import dataclass
from typing import Any

import numpy as np

from relentgui.maths.arrays import Floats, Ints

MATPLOTLIB_LOCK = threading.RLock()
"""matplotlib keeps global state, so one thread uses it at a time."""

STEPS: dict[Any, str] = {1: "M", 2: "L", 3: "Q", 4: "C", 79: "Z"}
"""The codes of matplotlib's paths, as the letters of SVG's."""


@functools.lru_cache(maxsize=128)
def typeset(tex: str, pixels: float) -> Ints:
    """How much ink each pixel holds, from 0 to 255, for type of that height."""
    with MATPLOTLIB_LOCK:
        from matplotlib.font_manager import FontProperties
        from matplotlib.mathtext import MathTextParser

        font = FontProperties(size=pixels, math_fontfamily="stix")
        return np.array(MathTextParser("agg").parse(f"${tex}$", 72, font).image, dtype=np.uint8)


@dataclass(frozen=True)
class Outline:
    """The shapes of a formula, in points from its upper left corner. Each step is M, L, Q, C or Z, as in SVG."""

    width: float
    height: float
    steps: tuple[tuple[str, Floats], ...]
    baseline: float
    """How far down the line of text runs."""

    @property
    def path_data(self) -> str:
        """The shapes as the `d` of an SVG path."""
        return "".join(step + " ".join(f"{value:.2f}" for value in points) for step, points in self.steps)

    @property
    def depth(self) -> float:
        """How far it reaches below the line of text."""
        return self.height - self.baseline

    def png(self, dots_an_inch: int) -> bytes:
        """A picture of it, in black on nothing."""
        with MATPLOTLIB_LOCK:
            from matplotlib.figure import Figure
            from matplotlib.patches import PathPatch
            from matplotlib.path import Path

            code_of = {step: code for code, step in STEPS.items()}
            runs = [points.reshape(-1, 2) if len(points) else np.zeros((1, 2)) for _, points in self.steps]
            codes = [code_of[step] for (step, _), run in zip(self.steps, runs, strict=True) for _ in run]
            path = Path((0, 1) + np.concatenate(runs) / (self.width, -self.height), codes)
            figure = Figure((self.width / 72, self.height / 72))
            figure.add_artist(PathPatch(path, color="black", linewidth=0, transform=figure.transFigure))
            stream = io.BytesIO()
            figure.savefig(stream, format="png", dpi=dots_an_inch, transparent=True)
            return stream.getvalue()

    def svg(self) -> bytes:
        width = f"{self.width:.2f}"
        height = f"{self.height:.2f}"
        size = f'width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><path d="{self.path_data}"/></svg>'.encode()


@functools.lru_cache(maxsize=128)
def outline(tex: str, points: float) -> Outline:
    """A formula for print, in type of that size."""
    with MATPLOTLIB_LOCK:
        from matplotlib.font_manager import FontProperties
        from matplotlib.path import Path
        from matplotlib.textpath import text_to_path

        vertices, codes = text_to_path.get_text_path(FontProperties(math_fontfamily="stix"), f"${tex}$", ismath=True)
        places = np.array(vertices, dtype=float) * (1, -1) * points / text_to_path.FONT_SCALE
        inked = places[np.array(codes) != Path.CLOSEPOLY]
        path = Path(places - inked.min(axis=0) + 1, codes)
        steps = []
        for values, code in path.iter_segments(simplify=False):
            coordinates = np.empty(0) if code == Path.CLOSEPOLY else np.array(values)
            steps.append((STEPS[code], coordinates))
        width, height = np.ptp(inked, axis=0) + 2
        return Outline(width, height, tuple(steps), baseline=1 - inked[:, 1].min())


@dataclass(frozen=True, eq=False)
class InlineFormula:
    """The ink of a formula that stands in a line of text, and how many rows of it lie below the baseline."""

    ink: Ints
    depth: float


@functools.lru_cache(maxsize=256)
def typeset_inline(tex: str, pixels: float) -> InlineFormula | None:
    """A formula that a user typed, or None if it is not TeX that can be set."""
    with MATPLOTLIB_LOCK:
        from matplotlib.font_manager import FontProperties
        from matplotlib.mathtext import MathTextParser

        try:
            raster = MathTextParser("agg").parse(f"${tex}$", 72, FontProperties(size=pixels, math_fontfamily="stix"))
        except (ValueError, RuntimeError):
            return None
        ink = np.array(raster.image, dtype=np.uint8)
        return InlineFormula(ink, raster.depth) if ink.size else None
