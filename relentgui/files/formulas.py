"""Typeset formulas, from matplotlib's mathtext."""

import functools
import threading

import numpy as np

from relentgui.maths.arrays import Ints

MATPLOTLIB_LOCK = threading.RLock()
"""matplotlib keeps global state, so one thread uses it at a time."""


@functools.lru_cache(maxsize=128)
def typeset(tex: str, pixels: float) -> Ints:
    """How much ink each pixel holds, from 0 to 255, for type of that height."""
    with MATPLOTLIB_LOCK:
        from matplotlib.font_manager import FontProperties
        from matplotlib.mathtext import MathTextParser

        font = FontProperties(size=pixels, math_fontfamily="stix")
        return np.array(MathTextParser("agg").parse(f"${tex}$", 72, font).image, dtype=np.uint8)
