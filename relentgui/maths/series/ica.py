"""Independent components: the linear map of the data with least mutual information (Bavaud 2009, section 5.2).

For y = Wx, I(y) = Σ H(y_i) − ln |det W| − H(x). So among rotations of whitened data, the one with the least sum of
entropies is the most independent. Variables are rows here: data are (k, n).
"""

import itertools
import math
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Progress, no_progress, subprogress
from relentgui.maths.information.estimates import Estimate

MOST_ROWS = 20_000
"""Entropies are estimated from a sample of at most this many observations."""

_NEIGHBOUR_ROWS = 3000
_NEIGHBOURS = 5
_MOST_SWEEPS = 8
_BLOCKS = 10
_SHUFFLES = 5
_SHAPE_ERROR = 0.25
"""About √n times the bias of an entropy from spacings, which depends on the shape of the law."""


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
    K from the normal, which sampling alone can raise to `noise`. They `are_columns` if no mixture does better.
    """

    principal: Floats
    variances: Floats
    unmixing: Floats
    negentropies: Floats
    noise: float
    information_before: float
    information_principal: float
    information_after: float
    are_columns: bool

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


def _principal(standard: Floats) -> tuple[Floats, Floats]:
    """The map to principal components of variance 1, and their variances before scaling, largest first."""
    variances, axes = np.linalg.eigh(standard @ standard.T / standard.shape[1])
    variances = np.maximum(variances, 1e-13)
    return _signed((axes / np.sqrt(variances)).T[::-1], standard), variances[::-1]


def _unmixing(sample: Floats, principal: Floats, progress: Progress) -> Floats:
    """The rotation of the principal components with the least sum of entropies, as a map from the sample."""
    white = principal @ sample
    starts = (np.eye(len(white)), _fast_ica(white, progress))
    best_start = min(starts, key=lambda start: entropies(start @ white).sum())
    return _refine(white, best_start, progress) @ principal


def removed_information(sample: Floats, unmixing: Floats) -> float:
    """I(x) − I(Wx), which takes only entropies of one variable: Σ H(x_i) − Σ H(y_i) + ln |det W|."""
    return float(entropies(sample).sum() - entropies(unmixing @ sample).sum() + np.linalg.slogdet(unmixing)[1])


def separate(
    standard: Floats, rng: np.random.Generator, progress: Progress = no_progress, *, is_dependent: bool = True
) -> Components:
    """Components of rows with mean 0, variance 1 and a positive definite correlation, the least normal first.

    Rows that are not known to be dependent, or that no rotation improves on, are their own components.
    """
    principal, variances = _principal(standard)
    sample = _untied(standard[:, rng.permutation(standard.shape[1])[:MOST_ROWS]], rng)
    unmixing = _unmixing(sample, principal, progress) if is_dependent else np.eye(len(sample))
    are_columns = not is_dependent or removed_information(sample, unmixing) <= 0
    if are_columns:
        unmixing = np.eye(len(sample))
    independent = unmixing @ sample
    normal = rng.standard_normal((40, sample.shape[1]))
    baseline = entropies(normal / normal.std(axis=1, keepdims=True))
    negentropies = np.maximum(0.0, baseline.mean() - entropies(independent / independent.std(axis=1, keepdims=True)))
    order = np.argsort(-negentropies, kind="stable")
    # The neighbour estimate is good near independence alone. The other two differ from it by one-variable entropies.
    after = neighbour_information(independent[:, :_NEIGHBOUR_ROWS])
    before = after + removed_information(sample, unmixing)
    return Components(
        principal=principal,
        variances=variances,
        unmixing=_signed(unmixing[order], standard),
        negentropies=negentropies[order],
        noise=(4 + len(sample) / 2) * float(baseline.std()),
        information_before=before,
        information_principal=max(0.0, before - removed_information(sample, principal)),
        information_after=after,
        are_columns=are_columns,
    )


@dataclass(frozen=True)
class Removal:
    """The information that unmixing removes in the population, and what it seems to remove from independent rows."""

    estimate: Estimate
    chance: float


def removal(rows: Floats, level: float, rng: np.random.Generator, progress: Progress = no_progress) -> Removal:
    """What unmixing removes from independent observations (k, n).

    A fit flatters its own sample by as much as it falls short on new data, and a fit to half falls twice as short.
    So the corrected value lies a third of the way to that of the halves, each unmixed by the other's fit.
    """
    sample = _untied(rows[:, rng.permutation(rows.shape[1])[:MOST_ROWS]], rng)
    if not np.ptp(sample, axis=1).all():
        return Removal(Estimate(0.0, 0.0, 0.0, 0.0, level), 0.0)
    sample = standardised(sample)
    shuffles = _SHUFFLES if sample.size * len(sample) < 20_000 else 1

    def fitted(part: Floats, stage: int) -> Floats:
        return _unmixing(part, _principal(part)[0], subprogress(progress, stage, 3 + shuffles))

    unmixing = fitted(sample, 0)
    plug_in = removed_information(sample, unmixing)
    first, second = np.array_split(sample, 2, axis=1)
    held_out = (removed_information(first, fitted(second, 1)) + removed_information(second, fitted(first, 2))) / 2
    correction = max(0.0, plug_in - held_out) / 3
    blocks = np.arange(sample.shape[1]) % _BLOCKS
    jackknife = np.array([removed_information(sample[:, blocks != block], unmixing) for block in range(_BLOCKS)])
    error = math.sqrt((_BLOCKS - 1) * jackknife.var() + correction**2 + _SHAPE_ERROR**2 * len(sample) / len(blocks))
    half_width = float(scipy.special.stdtrit(_BLOCKS - 1, 1 - level / 2)) * error
    corrected = max(0.0, plug_in - correction)
    estimate = Estimate(max(0.0, plug_in), corrected, max(0.0, corrected - half_width), corrected + half_width, level)
    shuffled = (rng.permuted(sample, axis=1) for _ in range(shuffles))
    chance = [removed_information(part, fitted(part, 3 + index)) for index, part in enumerate(shuffled)]
    return Removal(estimate, float(np.maximum(0.0, chance).mean()))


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
