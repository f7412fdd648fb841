"""The Ising model: the law of most entropy on k spins ±1 with given means and pair moments.

p(s) ∝ exp(Σ h_i s_i + Σ J_ij s_i s_j). A law is an array of shape (2,) * k, in which place 0 of an axis is s = −1.
Sets of spins are bit masks, so one Walsh-Hadamard transform gives the moments of all sets, or all the energies.
"""

import itertools
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Ints, Progress, no_progress
from relentgui.maths.information.divergence import relative_entropy

_MOST_STEPS = 200


@dataclass(frozen=True, eq=False)
class IsingFit:
    """A parameter is ±∞ where an empty cell of a pair's table drives it there, and NaN where the data leave it open.

    `total` is K(data‖independence), of which the pairs explain K(fit‖independence) and leave K(data‖fit).
    """

    fitted: Floats
    independent: Floats
    fields: Floats
    couplings: Floats
    total: float
    unexplained: float

    @property
    def share(self) -> float | None:
        """The share of the dependence that pairs explain. None where there is no dependence."""
        return min(1.0, max(0.0, 1 - self.unexplained / self.total)) if self.total > 1e-13 else None


def pair_moments(law: Floats) -> tuple[Floats, Floats]:
    """E s_i, (k,), and E s_i s_j, (k, k)."""
    moments, singles = _transform(np.flip(law).ravel()), _singles(law.ndim)
    return moments[singles], moments[singles[:, None] ^ singles]


def fit(observed: Floats, allowed: Bools, progress: Progress = no_progress) -> IsingFit:
    """The exact fit to a law, on the `allowed` states. It is 0 on the states that the moments rule out."""
    size, singles = observed.ndim, _singles(observed.ndim)
    pairs = list(itertools.combinations(range(size), 2))
    terms = np.array([*singles, *(singles[i] | singles[j] for i, j in pairs)])
    # Flipped, a set bit is s = −1, which is the sign of the transform.
    data, possible = np.flip(observed).ravel(), np.flip(allowed).ravel()
    independent = _project(data, singles, possible, progress)[0]
    seen, drift = observed > 0, np.zeros((size, size))
    support = allowed.copy()
    for i, j in pairs:
        cells = seen.any(axis=tuple(set(range(size)) - {i, j}), keepdims=True)
        support &= cells
        (a, b), (c, d) = cells.reshape(2, 2)
        drift[i, j] = int(a and d) - int(b and c)
    fitted, theta = _project(data, terms, np.flip(support).ravel(), progress)
    # A parameter is settled if no change of it can be offset by the others on the states that remain.
    spread, directions = np.linalg.eigh(_covariance(_transform((fitted > 0) / np.count_nonzero(fitted)), terms))
    theta[(directions[:, spread < 1e-10] ** 2).sum(axis=1) > 1e-8] = np.nan
    couplings = np.zeros((size, size))
    couplings[np.triu_indices(size, 1)] = theta[size:]
    couplings = np.where((drift != 0) & np.isnan(couplings), np.copysign(np.inf, drift), couplings)
    return IsingFit(
        np.flip(fitted.reshape(observed.shape)),
        np.flip(independent.reshape(observed.shape)),
        theta[:size],
        couplings + couplings.T,
        relative_entropy(data, independent),
        relative_entropy(data, fitted),
    )


def _singles(size: int) -> Ints:
    return 1 << np.arange(size)[::-1]


def _transform(values: Floats) -> Floats:
    """For each mask a, the sum over b of values[b] × (−1)^(the number of bits that a and b share)."""
    bits = len(values).bit_length() - 1
    for taken in (4,) * (bits // 4) + (bits % 4,):
        masks = np.arange(1 << taken)
        values = (1.0 - 2 * (np.bitwise_count(masks[:, None] & masks) % 2)) @ values.reshape(-1, 1 << taken).T
    return values.ravel()


def _covariance(moments: Floats, terms: Ints) -> Floats:
    return moments[terms[:, None] ^ terms] - np.outer(moments[terms], moments[terms])


def _project(data: Floats, terms: Ints, support: Bools, progress: Progress) -> tuple[Floats, Floats]:
    """Newton's method on the likelihood, for the law on `support` with the data's moments, and its parameters."""

    def energies(theta: Floats) -> Floats:
        spread = np.zeros(len(data))
        spread[terms] = theta
        return _transform(spread)

    def weigh(energy: Floats) -> tuple[Floats, float]:
        shifted = energy - energy[support].max()
        weights = np.exp(np.where(support, np.maximum(shifted, -600), -np.inf))
        return weights / weights.sum(), float(np.log(weights.sum()) - data @ shifted)

    tolerance = float(np.clip(1e-4 * data[data > 0].min(), 2e-15, 1e-11))
    theta, energy = np.zeros(len(terms)), np.zeros(len(data))
    law, loss = weigh(energy)
    for count in range(_MOST_STEPS):
        progress(count / (count + 8))
        gradient = _transform(data - law)[terms]
        spread, directions = np.linalg.eigh(_covariance(_transform(law), terms))
        kept = spread > 1e-15 * max(1.0, spread[-1])
        step = directions[:, kept] @ (gradient @ directions[:, kept] / spread[kept])
        change = energies(step)
        if np.abs(gradient).max() < tolerance:
            # On a boundary the moments have converged while some states still lose a factor e at each step.
            fading = support & (data == 0) & (change - law @ change < -0.5) & (law < 1e-8)
            if not fading.any():
                break
            support = support & ~fading
            theta, energy = np.zeros(len(terms)), np.zeros(len(data))
            law, loss = weigh(energy)
            continue
        length = 1.0
        while (tried := weigh(energy + length * change))[1] > loss + 1e-13 - 0.1 * length * float(gradient @ step):
            length /= 2
            if length < 1e-12:
                return law, theta
        theta, energy, (law, loss) = theta + length * step, energy + length * change, tried
    return law, theta
