"""The Ising model: the law of most entropy on k spins ±1 with given means and pair moments.

p(s) ∝ exp(Σ h_i s_i + Σ J_ij s_i s_j). A law is an array of shape (2,) * k, in which place 0 of an axis is s = −1.
Sets of spins are bit masks, so one Walsh-Hadamard transform gives the moments of all sets, or all the energies.
"""

import itertools
from dataclasses import dataclass
from functools import cache, reduce

import numpy as np

from relentgui.maths import newton
from relentgui.maths.arrays import Bools, Floats, Ints, Progress, no_progress, subprogress
from relentgui.maths.information.divergence import relative_entropy
from relentgui.maths.newton import Iterate, Status

_MOST_STEPS = 200
_SHORTEST_STEP = 1e-12
_BITS_AT_ONCE = 4


@dataclass(frozen=True, eq=False)
class IsingFit:
    """The pairwise law of some data, beside the independent one.

    A parameter is ±∞ where an empty cell of a pair's table drives it there, and NaN where the data leave it open.
    `total` is K(data‖independence), of which the pairs explain K(fit‖independence) and leave K(data‖fit).
    """

    fitted: Floats
    independent: Floats
    fields: Floats
    couplings: Floats
    total: float
    unexplained: float
    converged: bool

    @property
    def explained(self) -> float:
        """K(fit‖independence)."""
        return max(0.0, self.total - self.unexplained)

    @property
    def share(self) -> float | None:
        """The share of the dependence that pairs explain. None where there is no dependence."""
        if self.total <= 1e-13:
            return None
        return min(1.0, max(0.0, 1 - self.unexplained / self.total))


@dataclass(frozen=True, eq=False)
class SpinMoments:
    """The `means` E s_i, (k,), and the mean `products` E s_i s_j, (k, k)."""

    means: Floats
    products: Floats


def pair_moments(law: Floats) -> SpinMoments:
    """The moments of a law that an Ising model matches."""
    moments = _transform(_flattened(law))
    singles = _single_masks(law.ndim)
    return SpinMoments(moments[singles], moments[singles[:, None] ^ singles])


def fit(observed: Floats, allowed: Bools, progress: Progress = no_progress) -> IsingFit:
    """The exact fit to a law, on the `allowed` states. It is 0 on the states that the moments rule out."""
    size = observed.ndim
    singles = _single_masks(size)
    terms = _terms(size)
    data = _flattened(observed)
    independent = _Likelihood(data, singles).maximise(np.flip(allowed).ravel(), progress)
    support, divergence_signs = _pair_support(observed, allowed)
    pairwise = _Likelihood(data, terms).maximise(np.flip(support).ravel(), progress)

    fitted = pairwise.state.law
    theta = np.where(_undetermined(fitted > 0, terms), np.nan, pairwise.state.theta)
    couplings = np.zeros((size, size))
    couplings[np.triu_indices(size, 1)] = theta[size:]
    is_infinite = (divergence_signs != 0) & np.isnan(couplings)
    couplings = np.where(is_infinite, np.copysign(np.inf, divergence_signs), couplings)
    return IsingFit(
        fitted=np.flip(fitted.reshape(observed.shape)),
        independent=np.flip(independent.state.law.reshape(observed.shape)),
        fields=theta[:size],
        couplings=couplings + couplings.T,
        total=relative_entropy(data, independent.state.law),
        unexplained=relative_entropy(data, fitted),
        converged=independent.converged and pairwise.converged,
    )


def independent_fit(observed: Floats, allowed: Bools) -> Floats:
    """The law of independent spins with the same means, on the `allowed` states."""
    if allowed.all():
        means = np.clip(pair_moments(observed).means, -1, 1)
        return reduce(np.multiply.outer, np.column_stack([1 - means, 1 + means]) / 2)
    likelihood = _Likelihood(_flattened(observed), _single_masks(observed.ndim))
    return np.flip(likelihood.maximise(np.flip(allowed).ravel(), no_progress).state.law.reshape(observed.shape))


def parameter_counts(allowed: Bools) -> tuple[int, int]:
    """How many fields, and how many further couplings, the `allowed` states can tell apart."""
    size = allowed.ndim
    covariance = _covariance(_flattened(allowed / allowed.sum()), _terms(size))
    fields = int(np.linalg.matrix_rank(covariance[:size, :size], tol=1e-10))
    return fields, int(np.linalg.matrix_rank(covariance, tol=1e-10)) - fields


def mean_sampled_share(
    law: Floats, allowed: Bools, size: int, draws: int, rng: np.random.Generator, progress: Progress = no_progress
) -> float | None:
    """The mean share that pairs explain in samples of `size` from a law. None if no sample shows any dependence.

    A sample has chance dependence of every order, so even one from a pairwise law shows a share below 1.
    """
    shares = []
    for draw in range(draws):
        sample = np.where(allowed, rng.multinomial(size, law.ravel()).reshape(allowed.shape), 0)
        share = fit(sample / sample.sum(), allowed, subprogress(progress, draw, draws)).share
        if share is not None:
            shares.append(share)
    return float(np.mean(shares)) if shares else None


def _flattened(law: Floats) -> Floats:
    """Flipped, so that a set bit is s = −1, which is the sign of the transform."""
    return np.flip(law).ravel()


def _single_masks(size: int) -> Ints:
    return 1 << np.arange(size)[::-1]


def _terms(size: int) -> Ints:
    """The masks of the single spins, then of the pairs."""
    singles = _single_masks(size)
    return np.array([*singles, *(first | second for first, second in itertools.combinations(singles, 2))])


def _pair_support(observed: Floats, allowed: Bools) -> tuple[Bools, Floats]:
    """The states in no empty cell of a pair's table, and the sign in which such a cell drives each coupling."""
    size = observed.ndim
    seen = observed > 0
    support = allowed.copy()
    signs = np.zeros((size, size))
    for pair in itertools.combinations(range(size), 2):
        cells = seen.any(axis=tuple(set(range(size)) - set(pair)), keepdims=True)
        support &= cells
        table = cells.reshape(2, 2)
        agrees_both_ways = table[0, 0] and table[1, 1]
        differs_both_ways = table[0, 1] and table[1, 0]
        if agrees_both_ways != differs_both_ways:
            signs[pair] = 1 if agrees_both_ways else -1
    return support, signs


def _undetermined(support: Bools, terms: Ints) -> Bools:
    """The parameters whose change the others can offset on these states."""
    uniform = np.where(support, 1 / np.count_nonzero(support), 0.0)
    variances, directions = np.linalg.eigh(_covariance(uniform, terms))
    return (directions[:, variances < 1e-10] ** 2).sum(axis=1) > 1e-8


@cache
def _hadamard(bits: int) -> Floats:
    masks = np.arange(1 << bits)
    return np.where(np.bitwise_count(masks[:, None] & masks) % 2, -1.0, 1.0)


def _transform(values: Floats) -> Floats:
    """For each mask a, the sum over b of values[b] × (−1)^(the number of bits that a and b share)."""
    full_passes, last_bits = divmod(len(values).bit_length() - 1, _BITS_AT_ONCE)
    for bits in [_BITS_AT_ONCE] * full_passes + [last_bits]:
        values = _hadamard(bits) @ values.reshape(-1, 1 << bits).T
    return values.ravel()


def _covariance(law: Floats, terms: Ints) -> Floats:
    moments = _transform(law)
    return moments[terms[:, None] ^ terms] - np.outer(moments[terms], moments[terms])


@dataclass(frozen=True, eq=False)
class _Estimate:
    """`loss` is the mean negative log likelihood of the `law`, which lives on `support`."""

    theta: Floats
    energies: Floats
    support: Bools
    law: Floats
    loss: float


class _Likelihood:
    """The problem of finding the law with the data's moments on the given terms."""

    def __init__(self, data: Floats, terms: Ints) -> None:
        self.data = data
        self.terms = terms
        self.tolerance = float(np.clip(1e-4 * data[data > 0].min(), 2e-15, 1e-11))

    def maximise(self, support: Bools, progress: Progress) -> Iterate[_Estimate]:
        """The most likely law on `support`."""
        start = self._uniform(support)
        return newton.solve(self._step, start, max_steps=_MOST_STEPS, progress=progress, typical_steps=8)

    def _uniform(self, support: Bools) -> _Estimate:
        return self._estimate(np.zeros(len(self.terms)), np.zeros(len(self.data)), support)

    def _estimate(self, theta: Floats, energies: Floats, support: Bools) -> _Estimate:
        shifted = energies - energies[support].max()
        weights = np.exp(np.where(support, np.maximum(shifted, -600), -np.inf))
        loss = float(np.log(weights.sum()) - self.data @ shifted)
        return _Estimate(theta, energies, support, weights / weights.sum(), loss)

    def _energies(self, theta: Floats) -> Floats:
        coefficients = np.zeros(len(self.data))
        coefficients[self.terms] = theta
        return _transform(coefficients)

    def _step(self, estimate: _Estimate) -> Iterate[_Estimate]:
        law = estimate.law
        gradient = _transform(self.data - law)[self.terms]
        variances, axes = np.linalg.eigh(_covariance(law, self.terms))
        kept = variances > 1e-15 * max(1.0, variances[-1])
        direction = axes[:, kept] @ (gradient @ axes[:, kept] / variances[kept])
        change = self._energies(direction)
        if np.abs(gradient).max() < self.tolerance:
            # On a boundary the moments have converged while some states still lose a factor e at each step.
            fading = estimate.support & (self.data == 0) & (change - law @ change < -0.5) & (law < 1e-8)
            if fading.any():
                return Iterate(self._uniform(estimate.support & ~fading))
            return Iterate(estimate, Status.CONVERGED)

        @cache
        def moved(length: float) -> _Estimate:
            theta = estimate.theta + length * direction
            return self._estimate(theta, estimate.energies + length * change, estimate.support)

        def is_acceptable(length: float) -> bool:
            return moved(length).loss <= estimate.loss + 1e-13 - 0.1 * length * float(gradient @ direction)

        length = newton.backtrack(is_acceptable, shortest=_SHORTEST_STEP)
        if length < _SHORTEST_STEP:
            return Iterate(estimate, Status.FAILED)
        return Iterate(moved(length))
