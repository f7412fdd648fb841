"""The words of a text in its original spelling, and where each of them stands.

A word is a run of letters and their marks. An apostrophe between two letters belongs to it, so `don't` is one word.
A hyphen or a digit parts words. A word is counted in lower case, with its accents.
"""

import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Ints
from relentgui.model.data.numbering import numbering

NO_BLANKS_NOTICE = (
    "Some of this text is in a script with no blanks between words, so each “word” is a whole phrase. "
    "Count letters instead, or put blanks between the words first."
)

_CHUNK = 1 << 17
_BLANK = re.compile(r"[\s。，、]")
_INVISIBLE = "\u00ad\u200c\u200d\u2060"
APOSTROPHES = "'’ʼ"
_RESPELT = str.maketrans("’ʼ", "''", _INVISIBLE)
_OTHER, _LETTER, _JOINER = range(3)
_UNSPACED_SCRIPTS = re.compile("[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
"""Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese."""
_SAMPLE = 5000


@dataclass(frozen=True, eq=False)
class Words:
    """The words of one text in order: word i is `vocabulary[codes[i]]`.

    `counts` says how often each word of the vocabulary is used, and `capitals` how often with a capital.
    """

    vocabulary: tuple[str, ...]
    codes: Ints
    counts: Ints
    capitals: Ints


def tokenise(text: str) -> Words:
    """The words of a text. The vocabulary is in the order of first appearance."""
    spellings = numbering()
    parts = [np.zeros(0, dtype=np.int32)]
    for _, points in _chunks(text):
        blanked = np.where(_is_in_a_word(points), points, np.uint32(ord(" ")))
        words = blanked.tobytes().decode("utf-32-le").split()
        parts.append(np.fromiter(map(spellings.__getitem__, words), np.int32, len(words)))
    places: dict[str, int] = {}
    # Interned, so that the documents of a corpus share one copy of each word.
    recoding = [places.setdefault(sys.intern(counted_form(word)), len(places)) for word in spellings]
    word_of = np.array(recoding, dtype=np.min_scalar_type(len(places)))
    spelt = np.concatenate(parts)
    uses = np.bincount(spelt)
    has_capital = np.array([spelling[0].isupper() for spelling in spellings], dtype=bool)
    counts = np.bincount(word_of, uses).astype(np.int32)
    capitals = np.bincount(word_of[has_capital], uses[has_capital], len(places)).astype(np.int32)
    return Words(tuple(places), word_of[spelt], counts, capitals)


def word_spans(text: str) -> Ints:
    """(words, 2): word i of `tokenise` is spelt `text[start:end]`."""
    parts = [np.zeros(0, dtype=np.int64)]
    for offset, points in _chunks(text):
        parts.append(offset + np.flatnonzero(np.diff(_is_in_a_word(points), prepend=False, append=False)))
    return np.concatenate(parts).reshape(-1, 2)


def counted_form(word: str) -> str:
    """A word as it is counted: in lower case, with a plain apostrophe and one spelling of each accent."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFKC", word).replace("İ", "i").lower().translate(_RESPELT)


def lacks_blanks(text: str) -> bool:
    """Whether the text is mostly in a script that puts no blanks between its words."""
    middle = max(0, (len(text) - _SAMPLE) // 2)
    sample = text[middle : middle + _SAMPLE]
    return 2 * len(_UNSPACED_SCRIPTS.findall(sample)) > sum(map(str.isalpha, sample))


def text_chunks(text: str) -> Iterator[str]:
    """The text in pieces that end between words, and are short enough not to hold up the window."""
    start = 0
    while start < len(text):
        blank = _BLANK.search(text, start + _CHUNK)
        end = blank.end() if blank else len(text)
        yield text[start:end]
        start = end


def _chunks(text: str) -> Iterator[tuple[int, Ints]]:
    """The offset and the code points of each piece."""
    offset = 0
    for chunk in text_chunks(text):
        yield offset, np.frombuffer(chunk.encode("utf-32-le", "surrogatepass"), dtype="<u4")
        offset += len(chunk)


def _class_of(character: str) -> int:
    if character in APOSTROPHES + _INVISIBLE:
        return _JOINER
    return _LETTER if unicodedata.category(character)[0] in "LM" else _OTHER


_ASCII_CLASSES = np.array([_class_of(chr(point)) for point in range(128)], dtype=np.uint8)


def _is_in_a_word(points: Ints) -> Bools:
    table = np.zeros(max(128, int(points.max()) + 1), dtype=np.uint8)
    table[:128] = _ASCII_CLASSES
    others = np.unique(points[points > 127]).tolist()
    table[others] = [_class_of(chr(point)) for point in others]
    classes = table.take(points)
    is_letter: Bools = classes == _LETTER
    is_letter[1:-1] |= (classes[1:-1] == _JOINER) & is_letter[:-2] & is_letter[2:]
    return is_letter
