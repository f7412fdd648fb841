"""Texts reduced to their common words, which say more of the author and less of the subject."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress
from relentgui.maths.sequences.grams import largest
from relentgui.model.data.alphabets import as_words, shared_codes
from relentgui.model.data.texts import Text

OTHER_WORD = "·"
"""Stands for any word that is not among the common ones."""

_COMMON_WORDS = 200
_COMMON_WORDS_A_CANDIDATE = 50
_LEAST_KNOWN_WORDS = 3000
_LEAST_UNKNOWN_WORDS = 200
_LEAST_COVERAGE = 0.25


@dataclass(frozen=True, eq=False)
class CommonWords:
    """The documents and then the candidates as words: `reduced` has `OTHER_WORD` for the rarer ones."""

    reduced: list[Text]
    spelt_out: list[Text]
    are_enough: bool


def common_words(texts: Sequence[Text], documents: int, progress: Progress) -> CommonWords:
    """Reduce texts to the words that the candidates use most. The first `documents` texts are those in question."""
    spelt_out = [as_words(text, progress) for text in texts]
    for text in spelt_out:
        if not text.length:
            raise Refusal(f"{text.name} has no words.")
    vocabulary, recodings = shared_codes([text.symbols for text in spelt_out])
    word_codes = [recoding[text.codes] for text, recoding in zip(spelt_out, recodings, strict=True)]
    known_codes = word_codes[documents:]
    shares = np.mean([np.bincount(codes, minlength=len(vocabulary)) / len(codes) for codes in known_codes], axis=0)
    common = largest(shares, max(_COMMON_WORDS, _COMMON_WORDS_A_CANDIDATE * len(known_codes)))

    reduced_code = np.full(len(vocabulary), len(common), dtype=np.int32)
    reduced_code[common] = np.arange(len(common))
    symbols = (*(vocabulary[code] for code in common), OTHER_WORD)
    reduced = [
        replace(text, symbols=symbols, codes=reduced_code[codes])
        for text, codes in zip(spelt_out, word_codes, strict=True)
    ]
    are_enough = (
        min(len(codes) for codes in known_codes) >= _LEAST_KNOWN_WORDS
        and np.median([len(codes) for codes in word_codes[:documents]]) >= _LEAST_UNKNOWN_WORDS
        and shares[common].sum() >= _LEAST_COVERAGE
    )
    return CommonWords(reduced, spelt_out, bool(are_enough))
