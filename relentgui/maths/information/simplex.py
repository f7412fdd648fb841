"""Geometry in the simplex: nearest points, convex regions, and the level sets of a divergence."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats, Ints

TINY = 1e-300
"""Stands for 0 under a logarithm, where a picture needs a very large number in place of an infinite one."""

_ALONG = (1 - np.cos(np.linspace(0, np.pi, 16))) / 2
"""Where a ray is sampled: closely near the centre, for small levels, and near the edge, where K is steep."""

_BEARINGS = np.radians(np.arange(-3, 360, 3) % 360) + 0.01
_COMPASS = np.stack([np.cos(_BEARINGS), np.sin(_BEARINGS)], axis=1)
"""Directions all round the plane, of which the last is the first again."""


def safe_log(values: Floats) -> Floats:
    """The natural logarithm, with `TINY` in place of 0."""
    return np.log(np.maximum(values, TINY))


def normalised(weights: Floats) -> Floats:
    """Weights divided by their sum, or equal shares if they are all 0."""
    total = weights.sum()
    return weights / total if total > 0 else np.full(weights.shape, 1 / weights.size)


def nearest_distribution(point: Floats) -> Floats:
    """The distribution at the least Euclidean distance from a vector (m,). Its zeros are exact."""
    ordered = np.sort(point)[::-1]
    shift = ((np.cumsum(ordered) - 1) / np.arange(1, len(point) + 1)).max()
    return normalised(np.maximum(point - shift, 0))


def nearest_with_mean(point: Floats, feature: Floats, target: float) -> Floats:
    """The nearest distribution among those that give `feature` the mean `target`, which must lie in its range."""
    feature_range = float(np.ptp(feature))
    if feature_range == 0:
        return point
    direction = (feature - target) / feature_range
    if abs(point @ direction) < 1e-14 and point.min() >= 0 and abs(point.sum() - 1) < 1e-14:
        return point

    @cache
    def excess(shift: float) -> float:
        return float(nearest_distribution(point + shift * direction) @ direction)

    low = -1.0
    while excess(low) > 0 and low > -1e9:
        low *= 4
    high = 1.0
    while excess(high) < 0 and high < 1e9:
        high *= 4
    if excess(low) > 0:
        shift = low
    elif excess(high) < 0:
        shift = high
    else:
        shift = scipy.optimize.brentq(excess, low, high, xtol=1e-15, maxiter=500)
    nearest = nearest_distribution(point + shift * direction)
    return np.where(nearest > 1e-12, nearest, 0.0)


def with_share(distribution: Floats, index: int, share: float) -> Floats:
    """One category set to `share`, and the others scaled to fill what is left."""
    share = min(max(share, 0.0), 1.0)
    return np.insert((1 - share) * normalised(np.delete(distribution, index)), index, share)


def group_totals(values: Floats, groups: Ints) -> Floats:
    """The sum of the values in each group, for groups numbered from 0."""
    return np.bincount(groups, values).astype(float)


def with_totals(distribution: Floats, groups: Ints, totals: Floats) -> Floats:
    """Equations (8) and (19): each group scaled to its total. A group with no mass shares its total equally."""
    group_mass = np.bincount(groups, distribution, len(totals))[groups]
    within = np.divide(distribution, group_mass, out=1 / np.bincount(groups)[groups], where=group_mass > 0)
    return within * totals[groups]


def whole_counts(distribution: Floats, n: int) -> Floats:
    """The counts that add up to n and lie nearest to n times the distribution."""
    wanted = distribution * n
    counts = np.floor(wanted)
    left = round(n - counts.sum())
    counts[np.argsort(counts - wanted, kind="stable")[: max(left, 0)]] += 1
    counts[counts.argmax()] += n - counts.sum()
    return counts


def section(vertices: Floats, normal: Floats) -> Floats:
    """Points (k, m) whose hull is the part of the hull of `vertices` where normal·f = 0."""
    heights = vertices @ normal
    above, below = np.nonzero((heights[:, None] > 0) & (heights < 0))
    share = (heights[above] / (heights[above] - heights[below]))[:, None]
    return np.concatenate([vertices[heights == 0], (1 - share) * vertices[above] + share * vertices[below]])


def clipped(vertices: Floats, normal: Floats) -> Floats:
    """Points (k, m) whose hull is the part of the hull of `vertices` where normal·f ≥ 0."""
    return np.concatenate([vertices[vertices @ normal > 0], section(vertices, normal)])


def outline(places: Floats) -> Ints:
    """The indices of the points (k, 2) on their convex hull, anticlockwise. It finds corners of 3° or more."""
    if not len(places):
        return np.empty(0, dtype=int)
    farthest = (_COMPASS @ places.T).argmax(axis=1)
    corners = farthest[1:][farthest[1:] != farthest[:-1]]
    return corners if len(corners) else farthest[:1]


@dataclass(frozen=True, eq=False)
class DivergenceFrom:
    """A convex function of a distribution p that is 0 at `centre` c.

    forward: K(p‖c). reverse: K(c‖p). chi-square: ½ Σ (p − c)²/c, which is χ²/2n.
    """

    kind: Literal["forward", "reverse", "chi-square"]
    centre: Floats

    def at(self, points: Floats) -> Floats:
        """Its values at points (..., m). Where it is infinite they are finite, and very large."""
        if self.kind == "chi-square":
            return (points - self.centre) ** 2 @ (0.5 / np.maximum(self.centre, 1e-30))
        log_ratio = safe_log(points) - safe_log(self.centre)
        if self.kind == "reverse":
            return np.maximum(log_ratio @ -self.centre, 0)
        return np.maximum((points * log_ratio) @ np.ones(len(self.centre)), 0)

    def crossings(self, directions: Floats, levels: Floats) -> tuple[Floats, Bools]:
        """Where rays (k, m) from the centre reach each level, as (levels, k, m), and whether they do so (levels, k).

        A ray that meets the edge first ends there. The square root of a divergence is nearly linear along a ray, so a
        few samples locate every level at once.
        """
        # The categories are the slowest axis in memory, as numpy is slow along a short one.
        steps = np.ascontiguousarray(directions.T)
        centre = self.centre[:, None]
        room = np.divide(centre, -steps, out=np.full(steps.shape, 1e30), where=steps < -1e-12).min(axis=0)
        spans = steps * np.where(room < 1e30, room, 0)
        samples = centre[:, None] + _ALONG[:, None] * spans[:, None]
        heights = np.sqrt(self.at(samples.transpose(1, 2, 0)))
        wanted = np.sqrt(levels)[:, None]
        passed = (heights[1:] < wanted[:, None]).sum(axis=1)
        step = np.minimum(passed, len(_ALONG) - 2)
        rays = np.arange(len(directions))
        low = heights[step, rays]
        high = heights[step + 1, rays]
        share = np.minimum(np.maximum(wanted - low, 0) / np.maximum(high - low, 1e-30), 1)
        along = _ALONG[step] + share * (_ALONG[step + 1] - _ALONG[step])
        return self.centre + along[..., None] * spans.T, passed < len(_ALONG) - 1
