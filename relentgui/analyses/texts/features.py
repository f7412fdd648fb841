"""The documents of an attribution, counted in the features that are its evidence: listed words, or grams."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.sequences.requirements import require_order
from relentgui.analyses.sequences.wording import gram_labels
from relentgui.analyses.texts.authorship import IN_QUESTION, Listed, symbolic_of
from relentgui.analyses.texts.word_list import WordList, WordListOptions, choose_words
from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints, Progress
from relentgui.maths.sequences.grams import unite, window_places, windows_at
from relentgui.maths.texts.attribution import FEWEST_WORKS_FOR_SPREAD, Tally
from relentgui.model.data.alphabets import harmonised, has_words
from relentgui.model.data.corpus import Corpus, CorpusWords, Document, over_one_vocabulary
from relentgui.model.data.corpus_texts import text_of, written_out
from relentgui.model.data.document_names import corpus_of
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.data.words import lacks_blanks

MOST_SYMBOLS = 30_000_000
OTHER_WORD = "·"
"""Stands for any word that is not in the list."""

_USUAL_WORDS = 3000
_WORDS_OF_FEW_WORKS = 300
"""A few works cannot say how much a rare word varies, and such words then favour the longest."""

_LEAST_KNOWN_WORDS = 300
_LEAST_WORDS_IN_QUESTION = 50
_LEAST_COVERAGE = 0.25
_NO_APOSTROPHES = str.maketrans("'’ʼ", "   ")


@dataclass(frozen=True, eq=False)
class Features:
    """Documents as `grams` (k, r + 1) of the symbols of `alphabet`. Counts alone have a tally, and no stream."""

    alphabet: Symbolic
    grams: Ints
    tallies: list[Tally]
    streams: list[Ints | None]

    def labels(self, rows: Ints) -> list[str]:
        """How these features are written."""
        return gram_labels(self.alphabet, self.grams[rows])


@dataclass(frozen=True, eq=False)
class ListedWords:
    """Documents as the words of a list, with `OTHER_WORD` last. `are_enough` says that words can serve as evidence."""

    word_list: WordList
    texts: list[Text]
    are_enough: bool

    def features(self) -> Features:
        """Each word as a feature."""
        grams = np.arange(len(self.texts[0].symbols))[:, None]
        tallies = [Tally.of(text.codes) for text in self.texts]
        return Features(self.texts[0], grams, tallies, [text.codes for text in self.texts])


def first_without_words(documents: Sequence[Listed]) -> Listed | None:
    """A document that cannot be cut into words, if there is one."""
    for each in documents:
        if isinstance(each.dataset, Corpus):
            if not len(_document(each).words.codes) or lacks_blanks(_document(each).text):
                return each
        elif not has_words(each.dataset):
            return each
    return None


def _document(listed: Listed) -> Document:
    assert isinstance(listed.dataset, Corpus)
    assert listed.row is not None
    return listed.dataset.documents[listed.row]


def _words_of(documents: Sequence[Listed], progress: Progress) -> CorpusWords:
    """An apostrophe that one text lost in reading would tell it from the others, so then all lose it."""
    symbolic = symbolic_of(documents)
    texts = [text for text in symbolic if isinstance(text, Text)]
    if len({text.alphabet for text in texts}) > 1:
        texts = [text for text in harmonised(texts, "document")[0] if isinstance(text, Text)]
    loses_apostrophes = any(text.alphabet in ("letters", "latin27") for text in texts)
    spelt_out = (" ".join(written_out(text)) for text in texts)
    words = []
    for place, (listed, text) in enumerate(zip(documents, symbolic, strict=True)):
        progress(place / len(documents))
        document = _document(listed) if text is None else Document(listed.name, next(spelt_out))
        if loses_apostrophes and text is None:
            document = Document(listed.name, document.text.translate(_NO_APOSTROPHES))
        if not len(document.words.codes):
            raise Refusal(f"{listed.name} has no words. Leave it out.", "document")
        words.append(document.words)
    return over_one_vocabulary(words)


def listed_words(documents: Sequence[Listed], options: WordListOptions, progress: Progress) -> ListedWords:
    """The documents as the words that the known ones use most."""
    words = _words_of(documents, progress)
    rows: dict[str, list[int]] = {}
    for row, each in enumerate(documents):
        rows.setdefault(each.author, []).append(row)
    in_question = rows.pop(IN_QUESTION)
    has_many_works = len(documents) - len(in_question) >= FEWEST_WORKS_FOR_SPREAD
    most = _USUAL_WORDS if has_many_works else _WORDS_OF_FEW_WORKS
    word_list = choose_words(words, list(rows.values()), options, most)
    listed_code = np.full(len(words.vocabulary), len(word_list.codes), dtype=np.uint16)
    listed_code[word_list.codes] = np.arange(len(word_list.codes), dtype=np.uint16)
    symbols = (*word_list.words, OTHER_WORD)
    texts = [
        Text(name=each.name, symbols=symbols, codes=listed_code[codes], separator=" ", alphabet="words")
        for each, codes in zip(documents, words.codes, strict=True)
    ]
    lengths = np.array([text.length for text in texts])
    known_lengths = [lengths[own].sum() for own in rows.values()]
    are_enough = (
        np.median(known_lengths) >= _LEAST_KNOWN_WORDS
        and np.median(lengths[in_question]) >= _LEAST_WORDS_IN_QUESTION
        and word_list.uses.sum() >= _LEAST_COVERAGE * sum(known_lengths)
    )
    return ListedWords(word_list, texts, bool(are_enough))


def as_symbols(documents: Sequence[Listed]) -> tuple[list[Symbolic], str]:
    """The documents over one alphabet, and a note of what that took. Those of a corpus are read as letters."""
    texts = []
    for listed, text in zip(documents, symbolic_of(documents), strict=True):
        if not (len(_document(listed).words.codes) if text is None else text.length):
            raise Refusal(f"{listed.name} has no letters or symbols. Leave it out.", "document")
        texts.append(text_of(corpus_of([_document(listed)], listed.name), "letters") if text is None else text)
    return harmonised(texts, "document")


def gram_features(texts: Sequence[Symbolic], order: int, progress: Progress) -> Features:
    """The grams of texts that have one alphabet."""
    if sum(text.length for text in texts if isinstance(text, Text)) > MOST_SYMBOLS:
        raise Refusal(f"Chains take up to {MOST_SYMBOLS:,} symbols in all. Use common words, or fewer documents.")
    rows = []
    for text in texts:
        require_order(text, order, "order")
        if isinstance(text, Text):
            rows.append(windows_at(text.codes, window_places(text.starts, text.length, order + 1), order + 1))
        else:
            rows.append(text.grams(order + 1).grams)
    grams, indices = unite(rows, progress)
    streams = [own if isinstance(text, Text) else None for text, own in zip(texts, indices, strict=True)]
    tallies = [
        Tally.of(own) if isinstance(text, Text) else Tally(own, text.grams(order + 1).counts)
        for text, own in zip(texts, indices, strict=True)
    ]
    return Features(texts[0], grams, tallies, streams)
