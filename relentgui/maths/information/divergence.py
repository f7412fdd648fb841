"""Entropy, relative entropy and the two test statistics built on them (Bavaud 2009, section 2)."""

import numpy as np

from relentgui.maths.arrays import Floats, Numbers


def x_log_x(values: Numbers) -> Floats:
    """x ln x for each x ≥ 0, with 0 ln 0 = 0."""
    terms: Floats = values * np.log(np.where(values > 0, values, 1.0))
    return terms


def entropy(distribution: Numbers) -> float:
    """H(f) = −Σ f ln f over all cells."""
    return max(0.0, -float(x_log_x(distribution).sum()))


def relative_entropy_terms(observed: Numbers, model: Numbers) -> Floats:
    """f ln(f/g), cell by cell, with broadcasting: 0 where f = 0, and infinite where only g = 0."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(observed > 0, observed * (np.log(observed) - np.log(model)), 0.0)


def relative_entropy(observed: Numbers, model: Numbers) -> float:
    """K(f‖g) = Σ f ln(f/g) over all cells, for f observed and g the model."""
    return deviance(observed, model) / 2


def deviance(counts: Numbers, fitted: Numbers) -> float:
    """2nK = 2 Σ n ln(n/e), for counts n and fitted counts e. Infinite when a count falls where e = 0.

    Summed as n ln(n/e) − (n − e), whose terms are never negative, so that counts of 10¹² lose nothing to
    cancellation. What this leaves out, Σ(n − e), is added back unless it is mere rounding.
    """
    possible = fitted > 0
    if counts[~possible].any():
        return float("inf")
    n = np.asarray(counts, dtype=float)
    e = np.asarray(fitted, dtype=float)
    if not possible.all():
        n = n[possible]
        e = e[possible]
    with np.errstate(over="ignore"):
        gaps = n - e
        terms = np.log1p(np.maximum(gaps / e, 2**-53 - 1))
    # A ratio that overflows, or that 1 + x cannot hold, is taken as a difference of logarithms.
    far = (np.abs(terms) > 5) & (n > 0)
    if far.any():
        terms[far] = np.log(n[far]) - np.log(e[far])
    terms *= n
    terms -= gaps
    total = float(terms.sum())
    missing = float(counts.sum() - fitted.sum())
    if abs(missing) > 1e-9 * float(counts.sum()):
        total += missing
    return max(0.0, 2 * total)


def pearson(counts: Numbers, fitted: Numbers) -> float:
    """Σ (n − e)²/e, equation (5). Infinite when a count falls where e = 0."""
    possible = fitted > 0
    if (counts[~possible] > 0).any():
        return float("inf")
    with np.errstate(over="ignore"):
        return float(((counts[possible] - fitted[possible]) ** 2 / fitted[possible]).sum())


def pearson_residuals(counts: Numbers, fitted: Numbers) -> Floats:
    """(n − e)/√e, cell by cell: 0 where both are 0, and infinite where only e is."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(counts == fitted, 0.0, (counts - fitted) / np.sqrt(fitted))


def deviances(tables: Numbers, fitted: Numbers) -> Floats:
    """2nK of each of k tables (…, k) against its fit, which broadcasts and has the same total."""
    with np.errstate(divide="ignore", invalid="ignore"):
        gaps = tables - fitted
        # An empty cell takes the logarithm of 2⁻⁵³, not of 0, which its count of 0 then cancels.
        terms = np.log1p(np.maximum(gaps / np.maximum(fitted, 1e-290), 2**-53 - 1))
    terms *= tables
    terms -= gaps
    return np.maximum(2 * terms.reshape(-1, terms.shape[-1]).sum(axis=0), 0.0)


def deviance_residuals(counts: Numbers, fitted: Numbers) -> Floats:
    """±√(2(n ln(n/e) − n + e)), cell by cell. Their squares add up to 2nK when the totals agree."""
    squares = 2 * (relative_entropy_terms(counts, fitted) - counts + fitted)
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        excess = (counts - fitted) / fitted
        squares = np.where(np.abs(excess) < 1e-4, fitted * excess**2 * (1 - excess / 3), squares)
    return np.sign(counts - fitted) * np.sqrt(np.maximum(squares, 0.0))


def symmetrised(first: Floats, second: Floats) -> tuple[float, float]:
    """J = ½(K(f‖g) + K(g‖f)), and L = K(f‖h) + K(g‖h) with h = ½(f + g), which is always finite (section 2.4)."""
    middle = (first + second) / 2
    both_ways = relative_entropy(first, second) + relative_entropy(second, first)
    return both_ways / 2, relative_entropy(first, middle) + relative_entropy(second, middle)
