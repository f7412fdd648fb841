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
    """The correlation matrix of a covariance matrix whose variances are above 0."""
    deviations = np.sqrt(np.diag(covariance))
    return covariance / deviations / deviations[:, None]


@dataclass(frozen=True)
class Dependence:
    """A variable that those before it leave no variance. A negative `unexplained` share is one that no data give."""

    index: int
    unexplained: float


def first_dependent(correlation: Floats) -> Dependence | None:
    """The first variable that those before it leave no variance, or None if the matrix is positive definite."""
    residual = correlation.copy()
    for index in range(len(residual)):
        unexplained = float(residual[index, index])
        if unexplained <= _LEAST_UNEXPLAINED:
            return Dependence(index, unexplained)
        residual -= np.outer(residual[index], residual[index]) / unexplained
    return None


def ellipse(correlation: Floats, outside: float) -> Floats:
    """Points (2, k) round the ellipse that leaves out this share of a normal pair with means 0 and variances 1."""
    angles = np.linspace(0, 2 * math.pi, 91)
    circle = math.sqrt(-2 * math.log(outside)) * np.stack([np.cos(angles), np.sin(angles)])
    return np.linalg.cholesky(correlation) @ circle


@dataclass(frozen=True, eq=False)
class Normal:
    """The entropies and informations of a multivariate normal law.

    `information` is Σ H(X_i) − H(X), `pairwise` is I(X_i; X_j), and `with_rest` is I(X_i; all the others).
    """

    correlation: Floats
    partial_correlation: Floats
    entropies: Floats
    entropy: float
    information: float
    pairwise: Floats
    with_rest: Floats

    def entropy_as(self, law: str) -> float:
        """The entropy of a linear mixture of variables of a law of `SHORTFALLS`, with the same covariance."""
        return self.entropy - len(self.entropies) * SHORTFALLS[law]


def normal(covariance: Floats) -> Normal:
    """H = ½ ln det(2πe Σ) and I = −½ ln det R, for Σ positive definite. The diagonal of `pairwise` is 0."""
    correlation = correlation_of(covariance)
    precision = np.linalg.inv(correlation)
    identity = np.eye(len(covariance))
    entropies = NORMAL_ENTROPY + np.log(np.diag(covariance)) / 2
    information = max(0.0, -float(np.linalg.slogdet(correlation)[1]) / 2)
    off_diagonal = correlation * (1 - identity)
    return Normal(
        correlation=correlation,
        partial_correlation=2 * identity - correlation_of(precision),
        entropies=entropies,
        entropy=float(entropies.sum()) - information,
        information=information,
        pairwise=np.abs(np.log1p(-(off_diagonal**2))) / 2,
        with_rest=np.maximum(0.0, np.log(np.diag(precision)) / 2),
    )
