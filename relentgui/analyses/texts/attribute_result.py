"""What an attribution computes."""

from collections.abc import Sequence
from dataclasses import dataclass

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.texts.attribution import Ranking
from relentgui.model.data.texts import Symbolic


@dataclass(frozen=True, eq=False, kw_only=True)
class ScoredText:
    """A text as it is scored.

    original: the text with its rarer words still spelt out.
    gram_indices: the gram of each window, or of each row of a table of counts.
    weights: how many times each of those counts.
    places: where each window begins. It is None for a table of counts.
    """

    text: Symbolic
    original: Symbolic
    gram_indices: Ints
    weights: Ints
    places: Ints | None


@dataclass(frozen=True, eq=False)
class WordEvidence:
    """Each common word's evidence for the best candidate, and its counts in the documents and the two candidates."""

    evidence: Floats
    document_counts: Ints
    best_counts: Ints
    rival_counts: Ints


@dataclass(frozen=True, eq=False)
class GramEvidence:
    """The documents' most decisive grams, as `rows` of all grams, with their evidence for the best candidate."""

    rows: Ints
    evidence: Floats
    counts: Floats


@dataclass(frozen=True, eq=False)
class Explanation:
    """Why some documents go to the candidate `best` rather than to `rival`."""

    documents: Sequence[ScoredText]
    best: int
    rival: int
    grams: GramEvidence
    words: WordEvidence | None


@dataclass(frozen=True, eq=False)
class RunningLeads:
    """The lead of a document's best candidate over each of its nearest rivals, after some numbers of windows."""

    windows_read: Ints
    by_rival: dict[int, Floats]


@dataclass(frozen=True, eq=False)
class DocumentEvidence:
    """What decides one document. Counts alone have no running leads."""

    explanation: Explanation
    running_leads: RunningLeads | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Attribution:
    """Documents ranked against candidates.

    grams: the grams (k, r + 1) of all the texts.
    thinned_size: the size to which each candidate was thinned, or None if they kept their sizes.
    overall: what decides for the candidate that most documents go to.
    by_document: what decides each of the first documents.
    passage: the length of a held-out passage, or None if there can be no held-out check.
    confusion: held-out passages by author (rows) and by whom they go to. A preview has none yet.
    assumed_in_question: the name of a text that was taken to be in question, though it looks like a candidate.
    alphabet_note: what was done, if anything, to give the texts one alphabet.
    """

    documents: Sequence[ScoredText]
    candidates: Sequence[ScoredText]
    grams: Ints
    by_words: bool
    thinned_size: int | None
    ranking: Ranking
    overall: Explanation
    by_document: Sequence[DocumentEvidence]
    passage: int | None
    confusion: Ints | None = None
    assumed_in_question: str | None
    alphabet_note: str

    @property
    def order(self) -> int:
        """The order of the candidates' chains."""
        return int(self.grams.shape[1]) - 1

    @property
    def names(self) -> list[str]:
        """The names of the candidates."""
        return [candidate.text.name for candidate in self.candidates]

    @property
    def accuracy(self) -> float | None:
        """The share of held-out passages that go to their author."""
        if self.confusion is None:
            return None
        return float(self.confusion.trace() / self.confusion.sum())
