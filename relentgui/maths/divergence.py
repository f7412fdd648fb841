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
    seen = counts > 0
    if (fitted[seen] <= 0).any():
        return float("inf")
    n, e = counts[seen].astype(float), fitted[seen].astype(float)
    close = np.abs(n - e) < 0.5 * e
    log_ratio = np.log(n) - np.log(e)
    log_ratio[close] = np.log1p((n[close] - e[close]) / e[close])
    total = float((n * log_ratio - (n - e)).sum() + fitted[~seen].sum())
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
