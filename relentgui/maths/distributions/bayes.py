"""Bayesian selection among simple hypotheses, and Dirichlet priors: section 3.5 of Bavaud (2009)."""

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
        logs = np.log(prior) - np.where(sizes > 0, sizes * (divergence - divergence[prior > 0].min()), 0.0)
    logs = np.where(prior > 0, logs, -np.inf)
    return logs - scipy.special.logsumexp(logs, axis=-1, keepdims=True)


def _others(parameters: Floats) -> Floats:
    """The sum of the other parameters, without the cancellation of a total less one."""
    sums = np.cumsum(parameters), np.cumsum(parameters[::-1])[::-1]
    return np.append(0, sums[0][:-1]) + np.append(sums[1][1:], 0)


def quantile(parameters: Floats, share: float) -> Floats:
    """That quantile of each category's probability under a Dirichlet law, whose margins are beta laws."""
    own, others, total = parameters, _others(parameters), parameters.sum()
    normal = own / total + scipy.special.ndtri(share) * np.sqrt(own * others / total**3)
    # betaincinv loses its accuracy at sizes where the normal law has long been as good.
    vast = np.minimum(own, others) > 1e10
    return np.where(vast, normal, scipy.special.betaincinv(np.where(vast, 1, own), np.where(vast, 1, others), share))


def density(parameters: Floats, category: int, places: Floats) -> Floats:
    """The density of one category's probability, at places strictly between 0 and 1."""
    own, others = parameters[category], _others(parameters)[category]
    if min(own, others) > 1e8:
        variance = own * others / (own + others) ** 3
        return np.exp(-((places - own / (own + others)) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
    logs = (own - 1) * np.log(places) + (others - 1) * np.log1p(-places) - scipy.special.betaln(own, others)
    return np.exp(np.minimum(logs, 700))
