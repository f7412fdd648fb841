"""Documents in their original spelling, with a table of metadata that has a row for each."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import msgspec
import numpy as np

from relentgui.maths.arrays import Bools, Ints, Progress, no_progress
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Dataset
from relentgui.model.data.words import Words, lacks_blanks, tokenise, word_spans

YES = "yes"
NO = "no"
_AFFIRMATIVE = (YES, "y", "true", "1", "x")


@dataclass(frozen=True, eq=False)
class Document:
    """One work. It keeps its words once they are counted, whichever corpus it is in."""

    name: str
    text: str

    @cached_property
    def words(self) -> Words:
        """Its words, in order."""
        return tokenise(self.text)

    def word_spans(self) -> Ints:
        """(words, 2): where each of `words` starts and ends in `text`. They are found anew at each call."""
        return word_spans(self.text)


class CorpusRoles(msgspec.Struct, frozen=True):
    """The columns of the metadata, by name, that play these parts. "" stands for none."""

    name: str = ""
    """What each document is called on show."""
    author: str = ""
    in_question: str = ""
    """It says “yes” for each document whose author is to be found."""


@dataclass(frozen=True, eq=False)
class CorpusWords:
    """The words of every document over one vocabulary, which has the commonest word first."""

    vocabulary: tuple[str, ...]
    totals: Ints
    """How often each word occurs in all the documents."""
    codes: tuple[Ints, ...]
    """For each document, its words in order."""
    tallies: tuple[tuple[Ints, Ints], ...]
    """For each document, its different words and how often it uses each."""
    capitals: Ints
    """How often each word has a capital."""

    @cached_property
    def code_of(self) -> dict[str, int]:
        """The place of each word in the vocabulary."""
        return {word: code for code, word in enumerate(self.vocabulary)}

    def counts(self, words: Ints) -> Ints:
        """(documents, words): how often each document has each of the words with these codes."""
        column_of = np.full(len(self.vocabulary), len(words))
        column_of[words] = np.arange(len(words))
        # The last column takes all the other words.
        table = np.zeros((len(self.codes), len(words) + 1), dtype=np.int64)
        for row, (used, counts) in zip(table, self.tallies, strict=True):
            row[column_of[used]] = counts
        return table[:, :-1]


@dataclass(frozen=True, eq=False, kw_only=True)
class Corpus(Dataset):
    """Documents, with a row of `metadata` for each. An analysis chooses whether to count their letters or words."""

    kind = "corpus"
    noun = "a corpus of documents"

    documents: tuple[Document, ...]
    metadata: Cases
    roles: CorpusRoles = field(default_factory=CorpusRoles)
    text_heading: str = ""
    """The heading of the column of a sheet that its documents came from, if they did."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.metadata.case_count != len(self.documents):
            raise ValueError("A corpus needs one row of metadata for each document.")

    def column(self, name: str) -> tuple[str, ...]:
        """Each document's label in a column of the metadata. It is "" where it is missing, or the column is."""
        variable = self.metadata.by_name.get(name)
        if variable is None:
            return ("",) * len(self.documents)
        is_missing = variable.missing_levels
        return tuple("" if is_missing[level] else variable.level_label(level) for level in variable.codes.tolist())

    @cached_property
    def names(self) -> tuple[str, ...]:
        """What each document is called on show."""
        given = self.column(self.roles.name)
        return tuple(name or document.name for name, document in zip(given, self.documents, strict=True))

    @cached_property
    def authors(self) -> tuple[str, ...]:
        """The author of each document, or "" where none is given. One that is in question may have one too."""
        return self.column(self.roles.author)

    @cached_property
    def in_question(self) -> Bools:
        """For each document, whether its author is to be found."""
        return np.array([answer.casefold() in _AFFIRMATIVE for answer in self.column(self.roles.in_question)])

    @cached_property
    def character_count(self) -> int:
        """The length of all the documents together."""
        return sum(len(document.text) for document in self.documents)

    @cached_property
    def lacks_blanks(self) -> bool:
        """Whether some document is in a script with no blanks between words, so that its “words” are phrases."""
        return any(lacks_blanks(document.text) for document in self.documents)

    def words(self, progress: Progress = no_progress) -> CorpusWords:
        """The words of all the documents. Only the first call takes time."""
        self.count_words(progress)
        return self._words

    def count_words(self, progress: Progress) -> None:
        """Have each document find its words, which it then keeps."""
        for place, document in enumerate(self.documents):
            progress(place / len(self.documents))
            _ = document.words

    @cached_property
    def _words(self) -> CorpusWords:
        return over_one_vocabulary([document.words for document in self.documents])

    def subset(self, rows: Sequence[int] | Ints) -> "Corpus":
        """The corpus of the documents in these rows."""
        chosen = np.asarray(rows, dtype=np.intp)
        variables = tuple(replace(variable, codes=variable.codes[chosen]) for variable in self.metadata.variables)
        documents = tuple(self.documents[row] for row in chosen.tolist())
        return replace(self, documents=documents, metadata=replace(self.metadata, variables=variables), source=None)

    @property
    def summary(self) -> str:
        documents = "1 document" if len(self.documents) == 1 else f"{len(self.documents):,} documents"
        return f"{documents}, {self.character_count:,} characters"


def over_one_vocabulary(texts: Sequence[Words]) -> CorpusWords:
    """The words of several texts, with one code for each word in all of them."""
    places: dict[str, int] = {}
    recodings = [
        np.array([places.setdefault(word, len(places)) for word in words.vocabulary], dtype=np.int32) for words in texts
    ]
    totals = np.zeros(len(places), dtype=np.int64)
    capitals = np.zeros(len(places), dtype=np.int64)
    for words, recoding in zip(texts, recodings, strict=True):
        totals[recoding] += words.counts
        capitals[recoding] += words.capitals
    order = np.argsort(-totals, kind="stable")
    ranks = np.argsort(order).astype(np.int32)
    spellings = list(places)
    return CorpusWords(
        vocabulary=tuple(spellings[place] for place in order.tolist()),
        totals=totals[order],
        codes=tuple(ranks[recoding][words.codes] for words, recoding in zip(texts, recodings, strict=True)),
        tallies=tuple((ranks[recoding], words.counts) for words, recoding in zip(texts, recodings, strict=True)),
        capitals=capitals[order],
    )
