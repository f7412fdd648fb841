"""How close texts are to each of several candidates: by cosine Delta, or by cross-entropy (Bavaud 2009, section 6.4).

A text is counted in features, which are the words of a list or the grams of one `Smoother`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.sequences.smoothing import Smoother
from relentgui.maths.texts.delta import ZScores

THINNINGS = 8
"""How many times a text is thinned to the size of a smaller one."""

FEWEST_WORKS_FOR_SPREAD = 10
"""With fewer known works than this, the spread of a word's rate is measured between the parts of each author."""

_MISFIT_WORDS = 100
_NEARLY_EQUAL = 0.95
_OWN_SHARE = 0.9


@dataclass(frozen=True, eq=False)
class Tally:
    """The different features of a text, and how often it has each."""

    features: Ints
    counts: Ints

    @classmethod
    def of(cls, stream: Ints) -> "Tally":
        """The tally of features that are given one by one."""
        counts = np.bincount(stream)
        features = np.flatnonzero(counts)
        return cls(features, counts[features])

    @property
    def length(self) -> int:
        """The number of features, with their repeats."""
        return int(self.counts.sum())


@dataclass(frozen=True, eq=False)
class KnownPart:
    """All or part of a work, with the numbers of that work and of its author."""

    author: int
    work: int
    tally: Tally


def table_of(tallies: Sequence[Tally], size: int, rows: Sequence[int] | Ints | None = None) -> Floats:
    """The counts (rows, size), where each tally is added to its row. Without `rows`, each has its own."""
    rows = range(len(tallies)) if rows is None else rows
    table = np.zeros((max(rows) + 1, size))
    for row, tally in zip(rows, tallies, strict=True):
        table[row, tally.features] += tally.counts
    return table


def rates_of(counts: Floats) -> Floats:
    """Each row divided by its sum."""
    rates: Floats = counts / counts.sum(axis=1, keepdims=True)
    return rates


@dataclass(frozen=True, eq=False)
class Scores:
    """Texts against candidates (texts, candidates).

    `distances` rank the candidates. `misfits`, in nats a feature, do not depend on who the other candidates are.
    """

    distances: Floats
    misfits: Floats


class Candidates(Protocol):
    """What a method has learnt of the candidates."""

    def scores(self, texts: Sequence[Tally]) -> Scores:
        """How far each text is from each candidate."""

    def evidence(self, text: Tally, best: int, rival: int) -> Floats:
        """Each feature's part in the lead of one candidate over another."""


class DeltaCandidates:
    """Each candidate is the mean of the rates in their works. The last of the `size` features is any unlisted word."""

    def __init__(self, parts: Sequence[KnownPart], size: int) -> None:
        self._size = size
        tallies = [part.tally for part in parts]
        _, first_parts, work_of = np.unique([part.work for part in parts], return_index=True, return_inverse=True)
        works = rates_of(table_of(tallies, size, work_of))
        authors = np.array([parts[place].author for place in first_parts])
        own_works = [authors == author for author in range(authors.max() + 1)]
        commonest = _commonest(works)
        known = np.array([commonest[own].mean(axis=0) for own in own_works])
        # A tenth of the common rate, so that a word which one candidate never uses is not infinitely surprising.
        self._common_logs = np.log(0.9 * known + 0.1 * known.mean(axis=0) + 1e-6)
        damped = _damped(works)
        profiles = np.array([damped[own].mean(axis=0) for own in own_works])
        spread = damped
        if len(works) < FEWEST_WORKS_FOR_SPREAD:
            # The gaps between so few authors would be most of a telling word's spread, and would hide it.
            spread = _damped(rates_of(table_of(tallies, size))) - _OWN_SHARE * profiles[authors[work_of]]
        self._z_scores = ZScores.of(damped.mean(axis=0), spread)
        self._directions = self._z_scores.directions(profiles)

    def scores(self, texts: Sequence[Tally]) -> Scores:
        """The distance is cosine Delta. The misfit is K on the commonest words, with all others as one."""
        rates = rates_of(table_of(texts, self._size))
        distances = 1 - self._z_scores.directions(_damped(rates)) @ self._directions.T
        observed = _commonest(rates)
        own_logs = np.log(np.where(observed > 0, observed, 1))
        return Scores(distances, (observed * own_logs).sum(axis=1, keepdims=True) - observed @ self._common_logs.T)

    def evidence(self, text: Tally, best: int, rival: int) -> Floats:
        """The terms add up to the rival's Delta less the best's."""
        (direction,) = self._z_scores.directions(_damped(rates_of(table_of([text], self._size))))
        return np.append(direction * (self._directions[best] - self._directions[rival]), 0)


def _damped(rates: Floats) -> Floats:
    """The listed words' rates to the power ¾, so that a word which one subject repeats weighs a little less."""
    roots = np.sqrt(rates[:, :-1])
    damped: Floats = roots * np.sqrt(roots)
    return damped


def _commonest(rates: Floats) -> Floats:
    kept = min(_MISFIT_WORDS, rates.shape[1] - 1)
    return np.column_stack([rates[:, :kept], rates[:, kept:].sum(axis=1)])


class ChainCandidates:
    """Each candidate is a smoothed Markov chain. `logs` (candidates, grams) holds its ln p of every gram.

    A larger text would win by having seen more. So each is thinned at random to the size of the smallest,
    `thinnings` times over, and the logarithms are averaged. With no thinnings they keep their sizes.
    """

    def __init__(
        self,
        parts: Sequence[KnownPart],
        smoother: Smoother,
        thinnings: int,
        rng: np.random.Generator,
        progress: Progress = no_progress,
    ) -> None:
        known = table_of([part.tally for part in parts], smoother.size, [part.author for part in parts])
        sizes = known.sum(axis=1)
        grams = np.arange(smoother.size)
        self.logs: Floats = np.zeros(known.shape)
        for author, counts in enumerate(known):
            progress(author / len(known))
            share = sizes.min() / sizes[author]
            if not thinnings or share > _NEARLY_EQUAL:
                self.logs[author] = smoother.log_probabilities(counts, grams)
                continue
            for _ in range(thinnings):
                thinned = rng.binomial(counts.astype(np.int64), share)
                self.logs[author] += smoother.log_probabilities(thinned, grams) / thinnings

    def scores(self, texts: Sequence[Tally]) -> Scores:
        """The distance and the misfit are both the cross-entropy."""
        cross_entropies = np.array([-(self.logs[:, text.features] @ text.counts) / text.length for text in texts])
        return Scores(cross_entropies, cross_entropies)

    def evidence(self, text: Tally, best: int, rival: int) -> Floats:
        """The terms add up to the log likelihood ratio."""
        terms: Floats = table_of([text], self.logs.shape[1])[0] * (self.logs[best] - self.logs[rival])
        return terms

    def running_lead(self, stream: Ints, best: int, rival: int) -> Floats:
        """The log likelihood ratio after 0, 1, 2, … features."""
        return np.append(0, np.cumsum((self.logs[best] - self.logs[rival])[stream]))
