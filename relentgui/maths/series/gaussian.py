"""The normal law, which has most entropy for its covariance, beside other laws of the same variance."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats

NORMAL_ENTROPY = math.log(2 * math.pi * math.e) / 2
SHORTFALLS = {"laplace": NORMAL_ENTROPY - 1 - math.log(2) / 2, "uniform": NORMAL_ENTROPY - math.log(12) / 2}
"""The normal's entropy less that of a law with the same variance, which is also K(law‖normal)."""

_LEAST_UNEXPLAINED = 1e-12


def densities(standard: Floats) -> dict[str, Floats]:
    """The three laws with mean 0 and variance 1."""
    return {
        "normal": np.exp(-(standard**2) / 2) / math.sqrt(2 * math.pi),
        "laplace": np.exp(-math.sqrt(2) * np.abs(standard)) / math.sqrt(2),
        "uniform": (np.abs(standard) <= math.sqrt(3)) / math.sqrt(12),
    }


def correlation_of(covariance: Floats) -> Floats:
    deviations = np.sqrt(np.diag(covariance))
    return covariance / deviations / deviations[:, None]


def first_dependent(correlation: Floats) -> tuple[int, float] | None:
    """The first variable that those before it leave no variance, and the share left. None if positive definite."""
    left = correlation.copy()
    for index in range(len(left)):
        if left[index, index] <= _LEAST_UNEXPLAINED:
            return index, float(left[index, index])
        left -= np.outer(left[index], left[index]) / left[index, index]
    return None


@dataclass(frozen=True, eq=False)
class Normal:
    """`information` is Σ H(X_i) − H(X), `pairwise` is I(X_i; X_j), and `with_rest` is I(X_i; all the others)."""

    correlation: Floats
    partial_correlation: Floats
    entropies: Floats
    entropy: float
    information: float
    pairwise: Floats
    with_rest: Floats


def normal(covariance: Floats) -> Normal:
    """H = ½ ln det(2πe Σ) and I = −½ ln det R, for Σ positive definite. The diagonal of `pairwise` is 0."""
    correlation = correlation_of(covariance)
    precision, identity = np.linalg.inv(correlation), np.eye(len(covariance))
    entropies = NORMAL_ENTROPY + np.log(np.diag(covariance)) / 2
    information = max(0.0, -float(np.linalg.slogdet(correlation)[1]) / 2)
    return Normal(
        correlation,
        2 * identity - correlation_of(precision),
        entropies,
        float(entropies.sum()) - information,
        information,
        np.abs(np.log1p(-((correlation * (1 - identity)) ** 2))) / 2,
        np.maximum(0.0, np.log(np.diag(precision)) / 2),
    )
