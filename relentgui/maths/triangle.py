"""The simplex of three categories as a triangle in the plane, and K over it."""

import functools
import math

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.divergence import relative_entropy_terms, x_log_x

HEIGHT = math.sqrt(3) / 2
CORNERS = np.array([[0.5, HEIGHT], [0.0, 0.0], [1.0, 0.0]])


def to_plane(distributions: Floats) -> Floats:
    """(..., 3) to (..., 2)."""
    return distributions @ CORNERS


def _barycentric(x: Floats, y: Floats) -> Floats:
    top = y / HEIGHT
    return np.stack([top, 1 - x - top / 2, x - top / 2], axis=-1)


def nearest_distribution(x: float, y: float) -> Floats:
    """The distribution at a point. Outside the triangle it is the nearest one, with exact zeros."""
    shares = _barycentric(np.array(x), np.array(y))
    ordered = np.sort(shares)[::-1]
    shift = ((np.cumsum(ordered) - 1) / np.arange(1, 4)).max()
    nearest: Floats = np.maximum(shares - shift, 0)
    return nearest


@functools.lru_cache(maxsize=2)
def _pixels(width: int) -> tuple[Floats, Floats]:
    rows = round(width * HEIGHT)
    x, y = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(rows) + 0.5) / rows * HEIGHT)
    shares = _barycentric(x, y)
    negentropy = np.where((shares >= 0).all(axis=-1), x_log_x(shares).sum(axis=-1), np.nan)
    return shares.astype(np.float32), negentropy.astype(np.float32)


def divergence_field(model: Floats, width: int) -> Floats:
    """K(f‖model) for the f at each pixel, bottom row first, and NaN outside the triangle."""
    shares, negentropy = _pixels(width)
    field: Floats = negentropy - shares @ np.log(np.maximum(model, 1e-300)).astype(np.float32)
    return field


def level_curves(model: Floats, levels: Floats, rays: int = 240) -> Floats:
    """Points (levels, rays + 1, 2) where K(f‖model) equals each level, and NaN where the edge comes first.

    K is convex and rises along each ray from the model, so bisection finds its one crossing.
    """
    angles = np.linspace(0, 2 * np.pi, rays + 1)
    directions = _barycentric(np.cos(angles), np.sin(angles)) - _barycentric(np.array(0.0), np.array(0.0))
    with np.errstate(divide="ignore", invalid="ignore"):
        edge = np.where(directions < -1e-12, -model / directions, np.inf).min(axis=1)

    def along(distance: Floats) -> Floats:
        return np.maximum(model + distance[..., None] * directions, 0)

    def above(distance: Floats) -> np.typing.NDArray[np.bool_]:
        return np.greater(relative_entropy_terms(along(distance), model).sum(axis=-1), levels[:, None])

    high = np.tile(edge, (len(levels), 1))
    low, crossed = np.zeros_like(high), above(high)
    for _ in range(14):
        middle = (low + high) / 2
        beyond = above(middle)
        low, high = np.where(beyond, low, middle), np.where(beyond, middle, high)
    return np.where(crossed[..., None], to_plane(along(high)), np.nan)
