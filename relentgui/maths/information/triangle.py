"""The simplex of three categories as a triangle in the plane, and functions over its pixels."""

import functools
import math

import numpy as np

from relentgui.maths.arrays import Bools, Floats
from relentgui.maths.information.divergence import entropy
from relentgui.maths.information.simplex import DivergenceFrom, safe_log

HEIGHT = math.sqrt(3) / 2
CORNERS = np.array([[0.5, HEIGHT], [0.0, 0.0], [1.0, 0.0]])
_CORNER_SHARES = np.eye(3)

_ANGLES = {
    kind: np.linspace(0, 2 * np.pi, rays, endpoint=False)
    for kind, rays in (("forward", 72), ("chi-square", 120), ("reverse", 144))
}
"""K(c‖·) needs the most rays, because its curves turn sharply in the corners."""


def pixel_points(width: int) -> Floats:
    """The distribution at each pixel (rows, width, 3), bottom row first, and NaN outside the triangle."""
    terms = _terms("forward", width)
    return np.where(np.isnan(terms[0]), np.nan, terms[1:]).T.reshape(-1, width, 3).astype(float)


@functools.lru_cache(maxsize=4)
def _terms(kind: str, width: int) -> Floats:
    """(4, pixels). Rows of which a divergence is a weighted sum, so a frame takes no logarithm. NaN lies outside."""
    rows = round(width * HEIGHT)
    x, top = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(rows) + 0.5) / rows)
    shares = np.stack([top, 1 - x - top / 2, x - top / 2]).reshape(3, -1)
    one = np.where((shares >= 0).all(axis=0), 1.0, np.nan)
    shares = np.maximum(shares, 0.25 / width)
    shares /= shares.sum(axis=0)
    if kind == "forward":
        terms = [one * (shares * np.log(shares)).sum(axis=0), *shares]
    elif kind == "reverse":
        terms = [one, *np.log(shares)]
    else:
        terms = [one, *shares**2]
    return np.array(terms, dtype=np.float32)


def _summed(kind: str, first: float, weights: Floats, width: int) -> Floats:
    return (np.array([first, *weights], dtype=np.float32) @ _terms(kind, width)).reshape(-1, width)


def field(divergence: DivergenceFrom, width: int) -> Floats:
    """The divergence at each pixel, bottom row first, and NaN outside the triangle."""
    if divergence.kind == "forward":
        return _summed(divergence.kind, 1, -safe_log(divergence.centre), width)
    if divergence.kind == "reverse":
        return _summed(divergence.kind, -entropy(divergence.centre) - 1e-9, -divergence.centre, width)
    return _summed(divergence.kind, -0.5, 0.5 / np.maximum(divergence.centre, 1e-30), width)


def power_field(powers: Floats, width: int) -> Floats:
    """Π p^power at each pixel, as a share of its highest value."""
    logs = _summed("reverse", 1, powers * min(1.0, 1e5 / max(float(powers.sum()), 1.0)), width)
    logs -= np.fmax.reduce(logs, axis=None)
    return np.exp(logs.clip(-30, 0, out=logs), out=logs)


def level_curves(divergence: DivergenceFrom, levels: Floats) -> tuple[Floats, Bools]:
    """The closed outlines (levels, k, 3) of the sets under each level, and which points are not cut off by an edge.

    Rays are spread evenly in the metric of the divergence at its centre, so a thin oval stays smooth.
    """
    roots = np.sqrt((divergence.centre + 0.01) / 1.03)
    a, b, c = roots.tolist()
    basis = np.array([[b, -a, 0], [a * c, b * c, -a * a - b * b]]) / math.hypot(a, b)
    across, along = basis @ ((_CORNER_SHARES - divergence.centre) / roots).T
    angles = np.sort(np.concatenate([_ANGLES[divergence.kind], np.arctan2(along, across) % (2 * np.pi)]))
    angles = np.concatenate([angles, angles[:1]])
    return divergence.crossings(np.array([np.cos(angles), np.sin(angles)]).T @ (basis * roots), levels)
