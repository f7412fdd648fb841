"""Independent components: the linear map of the data with least mutual information (Bavaud 2009, section 5.2).

For y = Wx, I(y) = Σ H(y_i) − ln |det W| − H(x). So among rotations of whitened data, the one with the least sum of
entropies is the most independent. Variables are rows here: data are (k, n).
"""

import itertools
import math
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Progress, no_progress

MOST_ROWS = 20_000
"""Entropies are estimated from a sample of at most this many observations."""

_NEIGHBOUR_ROWS = 3000
_NEIGHBOURS = 5
_MOST_SWEEPS = 8


def entropies(samples: Floats) -> Floats:
    """The differential entropy of each row from the spacings of its sorted values, √n/2 places either side.

    This is Vasicek's estimate, with the digamma terms that make it unbiased for a uniform law.
    """
    count = samples.shape[-1]
    places = np.arange(count)
    window = max(1, round(math.sqrt(count) / 2))
    above = np.minimum(places + window, count - 1)
    below = np.maximum(places - window, 0)
    ordered = np.sort(samples, axis=-1)
    floor = 1e-9 * (ordered[..., -1:] - ordered[..., :1])
    spacings = np.maximum(ordered.take(above, -1) - ordered.take(below, -1), floor)
    digamma = scipy.special.digamma
    return np.log(spacings).mean(axis=-1) + digamma(count + 1) - digamma(above - below).mean()


def rotation(angle: float) -> Floats:
    """The matrix that turns the axes of two rows anticlockwise by an angle in radians."""
    return np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])


def entropy_by_angle(pair: Floats, angles: Floats) -> Floats:
    """H(y_1) + H(y_2) after each rotation of two rows."""
    return entropies(np.stack([rotation(angle) @ pair for angle in angles])).sum(axis=1)


def neighbour_information(samples: Floats) -> float:
    """Mutual information among the rows, by the first estimator of Kraskov, Stögbauer and Grassberger, at least 0."""
    size, count = samples.shape
    points = samples.T
    distances, _ = scipy.spatial.KDTree(points).query(points, [_NEIGHBOURS + 1], p=np.inf)
    radii = distances[:, 0] * (1 - 1e-9)
    digamma = scipy.special.digamma
    information = digamma(_NEIGHBOURS) + (size - 1) * digamma(count)
    for row in samples:
        ordered = np.sort(row)
        within = np.searchsorted(ordered, row + radii, "right") - np.searchsorted(ordered, row - radii, "left")
        information -= digamma(within).mean()
    return max(0.0, float(information))


@dataclass(frozen=True, eq=False)
class Components:
    """Maps from standardised data to components of variance 1, and estimates of the mutual information.

    `variances` are those of the principal components before scaling. `negentropies` are the independent components'
    K from the normal, which sampling alone can raise to `noise`.
    """

    principal: Floats
    variances: Floats
    unmixing: Floats
    negentropies: Floats
    noise: float
    information_before: float
    information_principal: float
    information_after: float

    @property
    def mixing(self) -> Floats:
        """The correlation of each variable (a row) with each independent component."""
        return np.linalg.inv(self.unmixing)

    @property
    def principal_loadings(self) -> Floats:
        """The correlation of each variable (a row) with each principal component."""
        return np.linalg.inv(self.principal)

    @property
    def principal_shares(self) -> Floats:
        """The share of the variance that each principal component carries."""
        return self.variances / len(self.variances)

    @property
    def independent_shares(self) -> Floats:
        """The share of the variance that each independent component carries."""
        return (self.mixing**2).sum(axis=0) / len(self.variances)

    @property
    def normal_count(self) -> int:
        """How many independent components cannot be told from normal ones."""
        return int(np.count_nonzero(self.negentropies < self.noise))


def standardised(rows: Floats) -> Floats:
    """Each row with mean 0 and variance 1."""
    return (rows - rows.mean(axis=1, keepdims=True)) / rows.std(axis=1, keepdims=True)


def separate(standard: Floats, rng: np.random.Generator, progress: Progress = no_progress) -> Components:
    """Components of rows with mean 0, variance 1 and a positive definite correlation, the least normal first."""
    variances, axes = np.linalg.eigh(standard @ standard.T / standard.shape[1])
    principal = _signed((axes / np.sqrt(variances)).T[::-1], standard)
    sample = _untied(standard[:, rng.permutation(standard.shape[1])[:MOST_ROWS]], rng)
    white = principal @ sample
    starts = (np.eye(len(white)), _fast_ica(white, progress))
    best_start = min(starts, key=lambda start: entropies(start @ white).sum())
    turn = _refine(white, best_start, progress)
    independent = turn @ white
    normal = rng.standard_normal((40, white.shape[1]))
    baseline = entropies(normal / normal.std(axis=1, keepdims=True))
    negentropies = np.maximum(0.0, baseline.mean() - entropies(independent / independent.std(axis=1, keepdims=True)))
    order = np.argsort(-negentropies, kind="stable")
    # The neighbour estimate is good near independence alone. The other two differ from it by one-variable entropies.
    after = neighbour_information(independent[:, :_NEIGHBOUR_ROWS])
    joint = float(entropies(independent).sum()) - after
    before = float(entropies(sample).sum() - np.log(variances).sum() / 2) - joint
    return Components(
        principal=principal,
        variances=variances[::-1],
        unmixing=_signed((turn @ principal)[order], standard),
        negentropies=negentropies[order],
        noise=(4 + len(white) / 2) * float(baseline.std()),
        information_before=max(0.0, before),
        information_principal=float(entropies(white).sum()) - joint,
        information_after=after,
    )


def _signed(unmixing: Floats, standard: Floats) -> Floats:
    """Each component rises with the variable that it is most correlated with."""
    loadings = unmixing @ (standard @ standard.T)
    strongest = np.abs(loadings).argmax(axis=1, keepdims=True)
    return unmixing * np.sign(np.take_along_axis(loadings, strongest, axis=1))


def _untied(sample: Floats, rng: np.random.Generator) -> Floats:
    """Rounded values are spread over their rounding interval, or ties would have an entropy of −∞."""
    jittered = sample.copy()
    for row in jittered:
        steps = np.diff(np.sort(row))
        if not steps.all():
            row += steps[steps > 0].min(initial=1.0) * (rng.random(len(row)) - 0.5)
    return jittered


def _fast_ica(white: Floats, progress: Progress) -> Floats:
    """Hyvärinen's symmetric fixed-point iteration with ln cosh. It is a start, and need not converge."""
    turn = np.eye(len(white))
    for _ in range(100):
        progress(0.0)
        slopes = np.tanh(turn @ white)
        left, _, right = np.linalg.svd(slopes @ white.T - (1 - slopes**2).sum(axis=1)[:, None] * turn)
        before = turn
        turn = left @ right
        if np.abs((turn * before).sum(axis=1)).min() > 1 - 1e-9:
            break
    return turn


def _refine(white: Floats, start: Floats, progress: Progress) -> Floats:
    """Turn each pair of components to its least entropy, until no turn gains more than the estimate's noise."""
    turn = start.copy()
    current = start @ white
    pairs = list(itertools.combinations(range(len(white)), 2))
    waiting = set(pairs)
    noise = 0.1 / math.sqrt(white.shape[1])
    for sweep in range(_MOST_SWEEPS):
        for index, pair in enumerate(pairs):
            if pair not in waiting:
                continue
            progress(1 - 0.5**sweep * (1 - index / len(pairs) / 2))
            waiting.remove(pair)
            rows = list(pair)
            angle, gain = _best_angle(current[rows])
            if gain > noise:
                turn[rows] = rotation(angle) @ turn[rows]
                current[rows] = rotation(angle) @ current[rows]
                waiting |= {other for other in pairs if other != pair and set(other) & set(pair)}
    return turn


def _best_angle(pair: Floats) -> tuple[float, float]:
    """The rotation of two rows with the least entropy, from ever finer grids, and the entropy that it saves."""
    angles = np.radians(np.arange(0, 90, 5))
    sums = entropy_by_angle(pair, angles)
    unturned = sums[0]
    for half_width in np.radians([3.0, 0.6]):
        angles = angles[sums.argmin()] + np.linspace(-half_width, half_width, 7)
        sums = entropy_by_angle(pair, angles)
    return float(angles[sums.argmin()]), float(unturned - sums.min())
