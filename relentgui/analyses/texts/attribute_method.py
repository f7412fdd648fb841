"""One method of attribution applied to counted documents: its scores, its verdicts and its reasons."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.texts.attribute_result import Explanation
from relentgui.analyses.texts.features import OTHER_WORD, Features
from relentgui.maths.arrays import Floats, Ints, Progress, subprogress
from relentgui.maths.sequences.grams import largest
from relentgui.maths.texts import verdicts
from relentgui.maths.texts.attribution import Candidates, KnownPart, Scores, Tally, rates_of, table_of
from relentgui.maths.texts.held_out import Fit, HeldOut, Split, Work, longest_passage, passages_of

_MOST_DEALT = 3_000_000
_MOST_PASSAGES_A_DOCUMENT = 8
_MOST_LISTED = 60
_LENGTH_STEP = 2.0


@dataclass(frozen=True, eq=False)
class Sides:
    """The rows of the documents in question, and of the known ones, with the number of the author of each of those."""

    in_question: list[int]
    known: list[int]
    authors: list[int]

    def whole_works(self, features: Features) -> list[KnownPart]:
        """Each known document as one part."""
        pairs = zip(self.known, self.authors, strict=True)
        return [KnownPart(author, row, features.tallies[row]) for row, author in pairs]

    def questioned(self, features: Features) -> list[Tally]:
        """The documents in question."""
        return [features.tallies[row] for row in self.in_question]


class Trial:
    """The documents in question under one method, which `fit` gives."""

    def __init__(self, features: Features, sides: Sides, fit: Fit, rng: np.random.Generator) -> None:
        self._features = features
        self._sides = sides
        self._fit = fit
        self._streams = [_stream(*pair, rng) for pair in zip(features.streams, features.tallies, strict=True)]
        self._works = [Work(author, self._streams[row]) for row, author in zip(sides.known, sides.authors, strict=True)]
        self._lengths = np.array([len(self._streams[row]) for row in sides.in_question])
        self._longest = longest_passage(self._works)
        self.split = Split(self._works, min(int(np.median(self._lengths)), self._longest))

    def judge(self, candidates: Candidates, progress: Progress) -> tuple[list[verdicts.Outcome], HeldOut | None]:
        """The verdicts, and the check at the median length. Each document is judged by passages of about its length."""
        usual = self.split.passage
        steps = np.round(np.log(np.minimum(self._lengths, self._longest) / usual) / np.log(_LENGTH_STEP))
        passages = np.clip(usual * _LENGTH_STEP**steps, 1, self._longest).astype(int).tolist()
        lengths = sorted({usual, *passages})
        checks = {}
        for place, length in enumerate(lengths):
            split = self.split if length == usual else Split(self._works, length)
            checks[length] = split.held_out(self._fit, subprogress(progress, place, len(lengths)))
        outcomes = []
        for row, length in zip(self._sides.in_question, passages, strict=True):
            progress(1.0)
            whole = candidates.scores([self._features.tallies[row]])
            outcomes.append(verdicts.outcome_of(whole, self._in_passages(candidates, row, length), checks[length]))
        return outcomes, checks[usual]

    def _in_passages(self, candidates: Candidates, row: int, length: int) -> Scores:
        stream = self._streams[row]
        passages = passages_of(stream, length, _MOST_PASSAGES_A_DOCUMENT) or [stream]
        return candidates.scores([Tally.of(passage) for passage in passages])


def _stream(stream: Ints | None, tally: Tally, rng: np.random.Generator) -> Ints:
    """Counts alone have no order, so they are dealt at random."""
    if stream is not None:
        return stream
    counts = tally.counts
    if tally.length > _MOST_DEALT:
        counts = rng.multinomial(_MOST_DEALT, counts / tally.length)
    return rng.permutation(np.repeat(tally.features, counts))


def explain(
    features: Features, sides: Sides, candidates: Candidates, distances: Floats, chosen: Sequence[int], names: list[str]
) -> Explanation:
    """What decides for the candidate that most of the `chosen` documents go to, against the most frequent next one."""
    ranking = distances[list(chosen)].argsort(axis=1, kind="stable")
    best = int(np.bincount(ranking[:, 0]).argmax())
    is_won = ranking[:, 0] == best
    rival = int(np.bincount(ranking[is_won, 1]).argmax())
    won = np.array(chosen)[is_won].tolist()
    tallies = [features.tallies[sides.in_question[place]] for place in won]
    evidence = sum((candidates.evidence(tally, best, rival) for tally in tallies), np.zeros(len(features.grams)))
    rows = largest(np.abs(evidence).round(12), min(_MOST_LISTED, len(evidence)))
    rows = rows[[label != OTHER_WORD for label in features.labels(rows)]]
    works = sides.whole_works(features)
    groups = [tallies, *([work.tally for work in works if work.author == author] for author in (best, rival))]
    counts = np.concatenate([table_of(group, len(evidence), [0] * len(group)) for group in groups])
    return Explanation(
        documents=tuple(names[place] for place in won),
        best=best,
        rival=rival,
        labels=features.labels(rows),
        evidence=evidence[rows],
        rates=1000 * rates_of(counts)[:, rows],
        running_lead=None,
    )
