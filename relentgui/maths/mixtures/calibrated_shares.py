"""The sources' shares of a text, corrected for how held-out pure text of each source is taken for the others."""

from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats
from relentgui.maths.mixtures.held_out import FOLDS, Scores, shares_of_likelihood
from relentgui.maths.mixtures.stretches import SourceMixture, Stretches

STRAY_SHARE = 0.05
"""Names, numbers and quotations may make this much of any text look foreign."""

_NEIGHBOURS = 7
"""A stretch is judged foreign by the majority of this many in a row."""

_SHORTEST_JUDGED = 10
"""Shorter stretches say too little one by one, so the text is judged foreign whole or not at all."""

_LEAST_GAIN = 1 / 3
"""Of what a chain saves on its own held-out text, it saves about 0.4 on another genre, and 0.2 on a sister language."""

_LEAST_GAIN_WHOLE = 0.2
"""The same in stretches of a few symbols, where it saves about 0.3 on another genre, and 0.1 on another language."""

_SUBJECT_SHIFT = 0.02
_SHIFT_BY_CONFUSION = 0.5
"""Another subject moves the votes of a pure text: by the first share, plus the second of those that stray anyway.

The second is doubled for a text given as counts, whose few symbols in a row are the least like held-out stretches.
"""


@dataclass(frozen=True, eq=False)
class Shares:
    """Each source's share of the text (c,), with its interval. With the `foreign` share they add up to 1.

    `own_votes` (c,) is the share of its own held-out text that each source gets before the correction.
    """

    weights: Floats
    lower: Floats
    upper: Floats
    foreign: float
    own_votes: Floats


def foreign_stretches(text: Stretches, scores: Scores, fit: SourceMixture, *, has_memory: bool) -> Bools:
    """The stretches that are like none of the sources.

    Such a stretch costs more under its likeliest source than 99% of that source's held-out stretches do. A chain
    that `has_memory` must also do worse than the bare frequencies of the text's own symbols, which a mere change of
    subject does not bring about. All the other stretches that go to a source are foreign too, if on average its chain
    saves too little on them, as it does on a related language.
    """
    own_costs = [-logs[index] / scores.held_out_lengths[index] for index, logs in enumerate(scores.held_out)]
    if text.lengths.max() < _SHORTEST_JUDGED or text.begins is None:
        return np.full(len(text.lengths), _is_foreign_whole(text, own_costs, fit, has_memory=has_memory))
    costs = -scores.text.max(axis=0) / text.lengths
    likeliest = scores.text.argmax(axis=0)
    by_frequency = text.costs_by_frequency()
    limits = np.array([np.quantile(each, 0.99) for each in own_costs])[likeliest]
    if has_memory:
        limits = np.maximum(limits, by_frequency)
    is_foreign: Bools = scipy.ndimage.median_filter(costs - limits, _NEIGHBOURS, mode="mirror") > 0
    if not has_memory:
        return is_foreign
    for source in np.unique(likeliest[~is_foreign]):
        taken = (likeliest == source) & ~is_foreign
        cost = float(np.average(costs[taken], weights=text.lengths[taken]))
        baseline = float(np.average(by_frequency[taken], weights=text.lengths[taken]))
        saves_little = baseline - cost < _LEAST_GAIN * (baseline - own_costs[source].mean())
        if saves_little and cost > np.quantile(own_costs[source], 0.9):
            is_foreign |= taken
    return is_foreign


def _is_foreign_whole(text: Stretches, own_costs: list[Floats], fit: SourceMixture, *, has_memory: bool) -> bool:
    """Whether the best mixture codes the text much worse than its sources code their own held-out text."""
    weights = fit.mixture.weights
    own_cost = float(weights @ [each.mean() for each in own_costs])
    spread = float(weights @ [each.std() for each in own_costs])
    if not has_memory:
        return fit.code_length > own_cost + spread
    baseline = float(text.shares @ text.costs_by_frequency())
    saves_little = baseline - fit.code_length < _LEAST_GAIN_WHOLE * (baseline - own_cost)
    return saves_little and fit.code_length > own_cost + spread / 3


def calibrate(text: Stretches, scores: Scores, is_foreign: Bools, stretch_count: float, level: float) -> Shares:
    """The shares ρ whose mixture of the sources' held-out votes is the text's own vote, with intervals.

    An interval has the scatter of held-out passages as long as the text, that of the calibration itself, and an
    allowance for a change of subject. Together they cover 1 − level. The text has `stretch_count` stretches.
    """
    held_out = [shares_of_likelihood(logs) for logs in scores.held_out]
    pairs = zip(held_out, scores.held_out_lengths, strict=True)
    confusion = np.array([np.average(votes, axis=1, weights=lengths) for votes, lengths in pairs]).T
    own_votes = confusion.diagonal()
    known = np.where(is_foreign, 0.0, text.shares)
    if not known.any():
        nothing = np.zeros(len(held_out))
        return Shares(nothing, nothing, nothing + min(1.0, 3 / stretch_count), 1.0, own_votes)

    vote = scores.votes @ known / known.sum()
    # The last row holds the sum at 1.
    weights, _ = scipy.optimize.nnls(np.vstack([confusion, np.full(len(vote), 1e3)]), np.append(vote, 1e3))
    weights /= weights.sum()
    inverse = np.linalg.pinv(confusion, rcond=1e-9)
    variances = np.array([_variances(inverse @ votes, stretch_count * known.sum()) for votes in held_out])
    quantile = -scipy.special.stdtrit(2 * FOLDS - 1, level / 2 / (len(vote) - 1))
    by_confusion = 2 * _SHIFT_BY_CONFUSION if text.begins is None else _SHIFT_BY_CONFUSION
    shift = _SUBJECT_SHIFT + by_confusion * (weights @ (1 - own_votes))
    # A stretch at the edge of a foreign passage may belong on either side.
    straddling = (1 + np.count_nonzero(np.diff(is_foreign))) / stretch_count
    gains = np.ptp(inverse, axis=1)
    half_widths = np.hypot(quantile * np.sqrt(weights @ variances), shift * gains) + straddling / known.sum()
    foreign = float(text.shares[is_foreign].sum())
    return Shares(
        weights=known.sum() * weights,
        lower=known.sum() * np.clip(weights - half_widths, 0, 1),
        upper=np.minimum((1 - foreign) * (weights + half_widths) + min(foreign, STRAY_SHARE), 1),
        foreign=foreign,
        own_votes=own_votes,
    )


def _variances(estimates: Floats, stretch_count: float) -> Floats:
    """The variance of the mean of so many consecutive `estimates` (c, stretches), about the mean of all of them.

    It does not shrink for a text that is longer than the passages can be, since the effect of a subject may not.
    """
    available = estimates.shape[1]
    passages = max(2 * FOLDS, int(available / max(1.0, stretch_count)))
    means = np.array([part.mean(axis=1) for part in np.array_split(estimates, min(passages, available), axis=1)])
    variances: Floats = means.var(axis=0, ddof=1) * (1 + 1 / FOLDS)
    return variances
