"""Bayesian selection among simple hypotheses: section 3.5 of Bavaud (2009)."""

import numpy as np
import scipy

from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import relative_entropy


def divergences(counts: Floats, hypotheses: Floats) -> Floats:
    """K(f‖g) for each of the hypotheses (q, m)."""
    return np.array([relative_entropy(counts / counts.sum(), model) for model in hypotheses])


def log_posterior(divergence: Floats, prior: Floats, n: float | Floats) -> Floats:
    """ln P(g|data) ∝ P(g) exp(−nK), equation (15), which is exact: (q,) for one n, and (k, q) for k of them.

    Some hypothesis must have a positive prior and a finite K. With n = 0 it is the prior.
    """
    sizes = np.asarray(n, dtype=float)[..., None]
    with np.errstate(divide="ignore", invalid="ignore"):
        gaps = divergence - divergence[prior > 0].min()
        logs = np.log(prior) - np.where(sizes > 0, sizes * gaps, 0.0)
    logs = np.where(prior > 0, logs, -np.inf)
    return logs - scipy.special.logsumexp(logs, axis=-1, keepdims=True)


def deciding_size(divergence: Floats, prior: Floats) -> float:
    """The n, at least 10, from which the closest hypothesis leads each that is further by a factor of e¹⁰."""
    possible = np.isfinite(divergence) & (prior > 0)
    gaps = divergence[possible] - divergence[prior > 0].min()
    return float(10 / gaps[gaps > 1e-14].min(initial=1.0))
