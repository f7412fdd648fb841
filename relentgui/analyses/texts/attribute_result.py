"""What an attribution computes."""

from dataclasses import dataclass

from relentgui.analyses.texts.word_list import WordList
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.texts.held_out import HeldOut
from relentgui.maths.texts.verdicts import Outcome


@dataclass(frozen=True, eq=False, kw_only=True)
class Explanation:
    """Why some `documents` are closer to the candidate `best` than to `rival`.

    labels: the words or grams that weigh most.
    evidence: the part of each in the lead. It is negative where it speaks for the rival.
    rates: (3, labels), their uses in 1,000: in the documents, by the best and by the rival.
    running_lead: for one document, some numbers of windows read and the log likelihood ratio after each.
    """

    documents: tuple[str, ...]
    best: int
    rival: int
    labels: list[str]
    evidence: Floats
    rates: Floats
    running_lead: tuple[Ints, Floats] | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Attribution:
    """Documents in question against candidates. Its tables are (documents, candidates).

    distances: by the method that decides, which is cosine Delta if `by_delta`, and else cross-entropy.
    deltas: None where the evidence is every symbol.
    leads: the log likelihood ratio of each document's closest candidate to the likeliest other.
    work_counts: each candidate's number of documents.
    word_list: None where the evidence is every symbol.
    passage: the length of the passages that were `held_out`, which is None where none could be.
    assumed_in_question: the name of a text that is in question, though it looks like a candidate.
    unmatched: names that were given an author, and that no document has.
    alphabet_note: what was done, if anything, to give the texts one alphabet.
    """

    documents: list[str]
    lengths: Ints
    candidates: list[str]
    work_counts: Ints
    by_delta: bool
    distances: Floats
    deltas: Floats | None
    cross_entropies: Floats
    leads: Floats
    outcomes: list[Outcome]
    explanation: Explanation
    word_list: WordList | None
    order: int
    are_sizes_equal: bool
    passage: int
    held_out: HeldOut | None
    links_to_words: bool
    assumed_in_question: str | None
    unmatched: list[str]
    alphabet_note: str

    def ranked(self, rank: int) -> list[str]:
        """For each document, its closest candidate (rank 0) or its next (rank 1)."""
        return [self.candidates[each] for each in self.distances.argsort(axis=1, kind="stable")[:, rank]]

    def closest_by(self, table: Floats) -> list[str]:
        """For each document, the candidate with the least figure in a table."""
        return [self.candidates[each] for each in table.argmin(axis=1)]

    @property
    def named(self) -> list[str | None]:
        """For each document, its author if one can be named."""
        pairs = zip(self.ranked(0), self.outcomes, strict=True)
        return [name if outcome is Outcome.NAMED else None for name, outcome in pairs]

    @property
    def agreements(self) -> int | None:
        """For how many documents the two methods have the same closest candidate."""
        if self.deltas is None:
            return None
        return int((self.deltas.argmin(axis=1) == self.cross_entropies.argmin(axis=1)).sum())

    @property
    def accuracy(self) -> float | None:
        """The share of the passages of held-out documents that go to their author."""
        return self.held_out.accuracy if self.held_out else None

    @property
    def unit(self) -> str:
        """What lengths are counted in."""
        return "words" if self.word_list else "symbols"
