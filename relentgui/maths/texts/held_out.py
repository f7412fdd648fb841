"""Known works, attributed as if they were new: the measure of an attribution's accuracy, and of its verdicts."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from relentgui.maths.arrays import Bools, Ints, Progress, no_progress
from relentgui.maths.texts.attribution import FEWEST_WORKS_FOR_SPREAD, Candidates, KnownPart, Scores, Tally

FOLDS = 10
_FEWEST_WANTED = 12
_PASSAGES_WANTED = 200
_MOST_PASSAGES = 2000

Fit: TypeAlias = Callable[[Sequence[KnownPart]], Candidates]


@dataclass(frozen=True, eq=False)
class Work:
    """A document of a known author, as its features in order."""

    author: int
    stream: Ints


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Passages scored by candidates who had not seen them.

    `is_new_work` says that no other part of the passage's work had been seen either.
    """

    authors: Ints
    is_new_work: Bools
    scores: Scores

    @property
    def closest(self) -> Ints:
        """The candidate that each passage goes to."""
        return np.asarray(self.scores.distances.argmin(axis=1))

    @property
    def accuracy(self) -> float | None:
        """The share of the passages of new works that go to their author, or None if there are none."""
        return float((self.closest == self.authors)[self.is_new_work].mean()) if self.is_new_work.any() else None

    @property
    def counted(self) -> Bools:
        """The passages of new works, or all the passages if there are none."""
        return self.is_new_work if self.is_new_work.any() else ~self.is_new_work

    def confusion(self) -> Ints:
        """The `counted` passages of each author (rows) by whom they go to (columns)."""
        size = self.scores.distances.shape[1]
        cells = (self.authors * size + self.closest)[self.counted]
        return np.bincount(cells, minlength=size * size).reshape(size, size)


def longest_passage(works: Sequence[Work]) -> int:
    """The longest passage of which the works give about a dozen. An author's only work must give two."""
    counts = Counter(work.author for work in works)
    from_each = math.ceil(_FEWEST_WANTED / len(works))
    lengths = [len(work.stream) // max(from_each, 1 if counts[work.author] > 1 else 2) for work in works]
    return max(1, int(np.median(lengths)))


class Split:
    """Works dealt into folds, for passages of one length.

    A work is in one fold, whole. An author's only work cannot be, so its consecutive parts are in different folds.
    """

    def __init__(self, works: Sequence[Work], passage: int) -> None:
        self.passage = passage
        self.parts: list[KnownPart] = []
        self._counts = Counter(work.author for work in works)
        self._folds: list[int] = []
        self._passages: list[list[Ints]] = []
        wanted = max(2, _PASSAGES_WANTED // len(works))
        step = math.ceil(2 * len(works) / _MOST_PASSAGES)
        for number, work in enumerate(sorted(works, key=lambda work: work.author)):
            is_only_work = self._counts[work.author] == 1
            part_count = min(FOLDS, max(2, len(work.stream) // passage), len(work.stream))
            if not is_only_work and len(works) > 2 * FEWEST_WORKS_FOR_SPREAD:
                part_count = 1
            can_be_held_out = number % step == 0 and not (is_only_work and part_count == 1)
            for place, stream in enumerate(np.array_split(work.stream, part_count)):
                self.parts.append(KnownPart(work.author, number, Tally.of(stream)))
                self._folds.append((number // step + place if is_only_work else number // step) % FOLDS)
                self._passages.append(passages_of(stream, passage, -(-wanted // part_count)) if can_be_held_out else [])

    def held_out(self, fit: Fit, progress: Progress = no_progress) -> HeldOut | None:
        """Score each fold's passages by candidates that are fitted to the other folds. None if there is no passage."""
        authors: list[int] = []
        scores = []
        for fold in range(FOLDS):
            progress(fold / FOLDS)
            held = [place for place, own in enumerate(self._folds) if own == fold and self._passages[place]]
            held_works = {self.parts[place].work for place in held}
            kept = [
                part
                for part, own in zip(self.parts, self._folds, strict=True)
                if own != fold or part.work not in held_works
            ]
            if held and len({part.author for part in kept}) == len(self._counts):
                scores.append(fit(kept).scores([Tally.of(each) for place in held for each in self._passages[place]]))
                authors += [self.parts[place].author for place in held for _ in self._passages[place]]
        if not scores:
            return None
        distances = np.concatenate([each.distances for each in scores])
        misfits = np.concatenate([each.misfits for each in scores])
        is_new_work = np.array([self._counts[author] > 1 for author in authors])
        return HeldOut(np.array(authors), is_new_work, Scores(distances, misfits))


def passages_of(stream: Ints, length: int, most: int) -> list[Ints]:
    """Up to `most` passages that do not overlap, evenly spaced. A text of over half the length is one passage."""
    count = min(most, len(stream) // length)
    if not count:
        return [stream] if 2 * len(stream) > length else []
    starts = np.arange(count) * (len(stream) // count)
    return [stream[start : start + length] for start in starts]
