"""Whether a document's closest candidate may be named. Every limit comes from held-out passages of the known works."""

from enum import StrEnum

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.texts.attribution import Scores
from relentgui.maths.texts.held_out import HeldOut

MANY_CANDIDATES = 6
FEWEST_PASSAGES = 8


class Outcome(StrEnum):
    """What can be said of a document."""

    NAMED = "named"
    TOO_CLOSE = "too close to call"
    NONE = "none of these"


def standings(distances: Floats) -> Floats:
    """For each text, by how many standard deviations of the other candidates the closest is nearer than their mean."""
    ordered = np.sort(distances, axis=1)
    others = ordered[:, 1:]
    standing: Floats = (others.mean(axis=1) - ordered[:, 0]) / np.maximum(others.std(axis=1), 1e-12)
    return standing


def leads(distances: Floats, candidates: Ints) -> Floats:
    """For each text, by how much its given candidate is nearer than any other. It is negative if another is nearer."""
    lead: Floats = _without(distances, candidates).min(axis=1) - _of(distances, candidates)
    return lead


def _of(table: Floats, columns: Ints) -> Floats:
    return table[np.arange(len(table)), columns]


def _without(table: Floats, columns: Ints) -> Floats:
    others: Floats = table[np.arange(table.shape[1]) != columns[:, None]].reshape(len(table), -1)
    return others


def _centile(values: Floats, centile: float) -> float:
    """At the place centile × (n + 1), so that a new value falls below it with that chance, even if n is small."""
    return float(np.percentile(values, centile, method="weibull"))


def outcome_of(whole: Scores, passages: Scores, held_out: HeldOut | None) -> Outcome:
    """The verdict on a document, from its scores as one `whole` and as `passages` as long as those held out."""
    if held_out is None or len(held_out.authors) < FEWEST_PASSAGES:
        return Outcome.TOO_CLOSE
    best = int(whole.distances[0].argmin())
    own_misfits = _of(held_out.scores.misfits, held_out.authors)
    stranger_misfits = _without(held_out.scores.misfits, held_out.authors).min(axis=1)
    misfit = float(passages.misfits[:, best].mean())
    if misfit > max(_centile(own_misfits, 99), _centile(stranger_misfits, 95)):
        return Outcome.NONE
    if whole.distances.shape[1] >= MANY_CANDIDATES:
        return _among_many(whole.distances, held_out)
    distances = passages.distances.mean(axis=0, keepdims=True)
    own_distances = _of(held_out.scores.distances, held_out.authors)
    usual_misfit = min(_centile(own_misfits, 75), _centile(stranger_misfits, 50))
    is_like_own = distances[0, best] <= _centile(own_distances, 50) and misfit <= usual_misfit
    # Languages lie so far apart that a text may be plainly of one, though it is unlike the known text in it.
    are_far_apart = stranger_misfits.min() - own_misfits.max() > 3 * np.ptp(own_misfits)
    next_misfit = np.delete(passages.misfits.mean(axis=0), best).min()
    is_unlike_strangers = are_far_apart and misfit < stranger_misfits.min() < next_misfit
    if leads(distances, np.array([best]))[0] > _least_lead(held_out) and (is_like_own or is_unlike_strangers):
        return Outcome.NAMED
    if held_out.is_new_work.all() and misfit > _centile(own_misfits, 95):
        return Outcome.NONE
    return Outcome.TOO_CLOSE


def _among_many(distances: Floats, held_out: HeldOut) -> Outcome:
    """The closest must stand out as it seldom does when a passage's real author is taken off the list."""
    (standing,) = standings(distances)
    known = held_out.scores.distances
    if standing > np.percentile(standings(_without(known, held_out.authors)), 90):
        ordered = np.sort(distances[0])
        return Outcome.NAMED if ordered[1] - ordered[0] > ordered[1:].std() / 2 else Outcome.TOO_CLOSE
    is_right = held_out.counted & (held_out.closest == held_out.authors)
    if held_out.is_new_work.any() and is_right.any() and standing < _centile(standings(known[is_right]), 2.5):
        return Outcome.NONE
    return Outcome.TOO_CLOSE


def _least_lead(held_out: HeldOut) -> float:
    """The lead that a wrong candidate takes in only one held-out passage in forty."""
    return max(0.0, _centile(-leads(held_out.scores.distances, held_out.authors), 97.5))
