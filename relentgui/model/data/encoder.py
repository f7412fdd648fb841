"""Text becomes codes. Only the distinct characters are examined, into a look-up table that numpy applies."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints
from relentgui.model.data.numbering import numbering
from relentgui.model.data.words import APOSTROPHES

MOST_SYMBOLS = 2_000_000

_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u065f\u0670\u1ab0-\u1aff\u1dc0-\u1dff]")
_INVISIBLE = re.compile("[\u00ad\u200c-\u200f\u2060\ufe00-\ufe0f\ufeff]")
_OUTER_APOSTROPHE = re.compile("'(?:(?![^ '])|(?<![^ ']'))")
"""One that does not stand between two letters, and so is no part of a word."""
_UNACCENTED = str.maketrans("øØłŁđĐħĦı", "oOlLdDhHi")
_LATIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "ß": "ss", "þ": "th", "ð": "d", "’": "'", "‘": "'", "ʼ": "'", "‐": "-", "‑": "-"}
)
_NEW = 2**31 - 1
"""In the table, a character that has not been met."""
_NEW_BYTE = 255


def smallest_type(symbols: int) -> np.dtype[np.unsignedinteger]:
    """The smallest type that holds the codes of so many symbols."""
    return np.min_scalar_type(max(symbols - 1, 0))


def spell(character: str, alphabet: str, keep_case: bool, keep_accents: bool) -> str:
    """The symbols that stand for one character: usually one, but none for an accent dropped and two for œ."""
    if alphabet == "sequence":
        return character.upper() if character.isalpha() or character in "*-" else ""
    if character == "\ufeff" or (alphabet != "characters" and _INVISIBLE.match(character)):
        return ""
    if alphabet == "words" and character in APOSTROPHES:
        return "'"
    latin = alphabet.startswith("latin")
    text = unicodedata.normalize("NFKC", character) if alphabet != "characters" and character.isalpha() else character
    if latin or not keep_case:
        text = text.replace("İ", "i").lower()
    if latin or not keep_accents:
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text))).translate(_UNACCENTED)
    if latin:
        return re.sub("[^a-z]" if alphabet == "latin27" else "[^a-z'-]", " ", text.translate(_LATIN))
    if alphabet == "characters":
        return text
    return "".join(each if unicodedata.category(each)[0] in "LM" else " " for each in text)


class Encoder:
    """Give it one record after another, each in chunks that end between words. Symbols are numbered as they appear."""

    def __init__(self, alphabet: str, keep_case: bool = False, keep_accents: bool = True) -> None:
        self._settings = alphabet, keep_case, keep_accents
        self._one_blank = alphabet not in ("characters", "sequence")
        self._letters = numbering()
        self._words = numbering() if alphabet == "words" else None
        self._table = np.full(128, _NEW, dtype=np.int32)
        self._bytes = bytearray([_NEW_BYTE]) * 256
        """The table again, for ASCII chunks while there are few symbols: `bytes.translate` is faster than numpy."""
        self._rewritten: dict[str, str] = {}
        self._parts: list[Ints] = []
        self.length = 0

    def add(self, chunks: Iterable[str]) -> int:
        """Encode a record, and give its length. It neither begins nor ends with the blank."""
        before = self.length
        owed = False
        for chunk in chunks:
            if self._one_blank and not self._letters:
                chunk = self._from_first_letter(chunk)
            codes = self._codes(chunk)
            if self._one_blank and len(codes) and (blank := self._letters.get(" ")) is not None:
                keep = codes != blank
                ends_blank = not keep[-1]
                keep[1:] |= keep[:-1].copy()
                owed |= bool(codes[0] == blank)
                codes = codes[keep]
                codes = codes[: len(codes) - (ends_blank and len(codes) > 0)]
                if len(codes) and owed and self.length > before and self._words is None:
                    self._keep(np.array([blank], dtype=smallest_type(len(self._letters))))
                owed = ends_blank
            self._keep(codes if self._words is None else self._as_words(codes))
        return self.length - before

    def finish(self) -> tuple[tuple[str, ...], Ints]:
        symbols = list(self._letters if self._words is None else self._words)
        blank = self._letters.get(" ") if self._words is None else None
        if blank is not None and not any((part == blank).any() for part in self._parts):
            del symbols[blank]
            self._parts = [part - (part > blank) for part in self._parts]
        codes = np.empty(self.length, dtype=smallest_type(len(symbols)))
        end = self.length
        while self._parts:
            part = self._parts.pop()
            codes[end - len(part) : end] = part
            end -= len(part)
        return tuple(symbols), codes

    def _keep(self, codes: Ints) -> None:
        self._parts.append(codes)
        self.length += len(codes)

    def _from_first_letter(self, chunk: str) -> str:
        """So that a blank which opens the text, and is dropped, is not the first symbol."""
        return chunk.lstrip("".join(each for each in set(chunk) if not spell(each, *self._settings).strip()))

    def _codes(self, chunk: str) -> Ints:
        if not chunk.isascii():
            chunk = unicodedata.normalize("NFC", chunk)
            # Σ has two small forms, and its place in the word decides.
            if "Σ" in chunk and not self._settings[1]:
                chunk = chunk.replace("İ", "i").lower()
        while True:
            for character, text in self._rewritten.items():
                chunk = chunk.replace(character, text)
            if chunk.isascii() and len(self._letters) < _NEW_BYTE:
                small = chunk.encode("ascii").translate(self._bytes)
                if _NEW_BYTE not in small:
                    return np.frombuffer(small, dtype=np.uint8)
            points = np.frombuffer(chunk.encode("utf-32-le", "surrogatepass"), dtype="<u4")
            if (lacking := int(points.max(initial=0)) + 1 - len(self._table)) > 0:
                self._table = np.pad(self._table, (0, lacking), constant_values=_NEW)
            codes = self._table.take(points)
            if codes.max(initial=0) < _NEW:
                return codes.astype(smallest_type(len(self._letters)))
            distinct, first = np.unique(points[codes == _NEW], return_index=True)
            self._learn(distinct[np.argsort(first)].tolist())

    def _learn(self, points: list[int]) -> None:
        for point in points:
            text = spell(chr(point), *self._settings)
            codes = [self._letters[symbol] for symbol in text]
            if len(codes) != 1:
                self._rewritten[chr(point)] = text
                continue
            self._table[point] = codes[0]
            if point < 128 and codes[0] < _NEW_BYTE:
                self._bytes[point] = codes[0]

    def _as_words(self, codes: Ints) -> Ints:
        assert self._words is not None
        points = np.array([ord(letter) for letter in self._letters], dtype="<u4")
        words = _OUTER_APOSTROPHE.sub(" ", points.take(codes).tobytes().decode("utf-32-le")).split()
        numbered = np.fromiter(map(self._words.__getitem__, words), np.uint32, len(words))
        if len(self._words) > MOST_SYMBOLS:
            raise Refusal(f"It has more than {MOST_SYMBOLS:,} different words, the most that an alphabet can hold.")
        return numbered.astype(smallest_type(len(self._words)))
