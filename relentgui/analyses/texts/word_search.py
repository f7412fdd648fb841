"""Finding what the user typed in the documents of a corpus."""

import fnmatch
import re

import numpy as np

from relentgui.maths.arrays import Bools, Ints
from relentgui.model.data.corpus import Corpus, CorpusWords
from relentgui.model.data.words import counted_form, tokenise


def find_words(words: CorpusWords, search: str) -> list[Ints] | None:
    """For each document, the first and the last word of each match (matches, 2).

    It is None for a search that is not of words alone, such as a year or a dash.
    """
    phrases = [_patterns(phrase) for phrase in search.split("|") if phrase.strip()]
    if not phrases or not all(phrases) or any(map(str.isdigit, search)):
        return None
    tests = [[_is_matched(words, pattern) for pattern in phrase] for phrase in phrases]
    return [np.unique(np.concatenate([_matches(codes, test) for test in tests]), axis=0) for codes in words.codes]


def _patterns(phrase: str) -> list[str]:
    patterns: list[str] = []
    for piece in phrase.split():
        if "*" in piece:
            patterns.append(counted_form(piece))
        else:
            typed = tokenise(piece)
            patterns += [typed.vocabulary[code] for code in typed.codes]
    return patterns


def _is_matched(words: CorpusWords, pattern: str) -> Bools:
    """For each word of the vocabulary, whether the pattern stands for it."""
    matched = fnmatch.filter(words.vocabulary, pattern) if "*" in pattern else [pattern]
    is_matched = np.zeros(len(words.vocabulary), dtype=bool)
    is_matched[[words.code_of[word] for word in matched if word in words.code_of]] = True
    return is_matched


def _matches(codes: Ints, phrase: list[Bools]) -> Ints:
    starts = np.flatnonzero(phrase[0][codes[: max(0, len(codes) - len(phrase) + 1)]])
    for offset, is_matched in enumerate(phrase[1:], 1):
        starts = starts[is_matched[codes[starts + offset]]]
    return np.column_stack([starts, starts + len(phrase) - 1])


def find_spelling(corpus: Corpus, search: str) -> list[Ints]:
    """For each document, where each run of these very characters starts and ends (matches, 2), in any letter case."""
    alternatives = [each.strip() for each in search.split("|") if each.strip()] or [search]
    pattern = re.compile("|".join(map(re.escape, alternatives)), re.IGNORECASE)
    spans = ([match.span() for match in pattern.finditer(document.text)] for document in corpus.documents)
    return [np.array(each, dtype=np.int64).reshape(-1, 2) for each in spans]
