"""Several texts over one alphabet, and a typed phrase as symbols."""

import string
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints
from relentgui.maths.sequences.grams import GramCounts, tally
from relentgui.maths.sequences.windows import spans
from relentgui.model.data.texts import Grams, Symbolic, Text

_LATIN27 = frozenset(string.ascii_lowercase + " ")
_JOINERS = frozenset("'-")
_LIGATURES = {"ß": "s", "œ": "e", "æ": "e", "ø": "o", "ł": "l", "đ": "d"}
_PROSE = ("letters", "latin27", "latin29")


def _alphabet(text: Symbolic) -> str:
    """Counts do not say how their text was read, so their symbols must."""
    if isinstance(text, Text) or text.separator:
        return text.alphabet
    symbols = set(text.symbols)
    if symbols <= _LATIN27 | _JOINERS:
        return "latin29" if symbols & _JOINERS else "latin27"
    if " " not in symbols:
        return "states"
    return "letters" if all(_is_letter(s) and s == s.lower() for s in symbols - {" "}) else "characters"


def _unit(text: Symbolic) -> str:
    if text.alphabet == "words":
        return "words"
    return "named states" if text.separator and any(len(s) > 1 for s in text.symbols) else "single characters"


def _is_letter(symbol: str) -> bool:
    return unicodedata.category(symbol[0])[0] in "LM"


def _plain(symbol: str) -> str:
    """A Latin letter without its accents. Other symbols stay as they are."""
    base = _LIGATURES.get(symbol) or unicodedata.normalize("NFD", symbol)[:1]
    return base if base in _LATIN27 and _is_letter(symbol) else symbol


def require_same_unit(texts: Sequence[Symbolic], field: str) -> None:
    """Refuse texts of which one is read as words or named states, and another is not."""
    first = texts[0]
    for other in texts[1:]:
        units = {_unit(first), _unit(other)}
        if len(units) > 1 and ("words" in units or first.separator != other.separator):
            raise Refusal(
                f"{first.name} is read as {_unit(first)} and {other.name} as {_unit(other)}. "
                "Read both with the same alphabet, in the Data pane.",
                field,
            )


def recoded(table: GramCounts, codes: Ints) -> GramCounts:
    """The counts when symbol i becomes `codes[i]`."""
    return table if (codes == np.arange(len(codes))).all() else tally(codes[table.grams], table.counts)


def shared_codes(alphabets: Sequence[Sequence[str]]) -> tuple[tuple[str, ...], list[Ints]]:
    """All the symbols, those of the first alphabet first, and for each alphabet the codes of its own among them."""
    place: dict[str, int] = {}
    codes = [[place.setdefault(symbol, len(place)) for symbol in symbols] for symbols in alphabets]
    return tuple(place), [np.array(each, dtype=np.min_scalar_type(len(place))) for each in codes]


def harmonised(texts: Sequence[Symbolic], field: str) -> tuple[list[Symbolic], str]:
    """The texts over one list of symbols, and a note of what that took.

    Accents that one text kept and another lost in reading would tell them apart, so then all lose them.
    """
    require_same_unit(texts, field)
    kinds = [_alphabet(text) for text in texts]
    prose = [text for text, kind in zip(texts, kinds, strict=True) if kind in _PROSE]
    if prose and "characters" in kinds:
        whole = texts[kinds.index("characters")]
        raise Refusal(
            f"{whole.name} is read with its capitals and punctuation, and {prose[0].name} without. "
            "Read both with the same alphabet, in the Data pane.",
            field,
        )
    alphabets = own = [text.symbols for text in texts]
    if len(set(kinds)) > 1 and set(kinds) <= set(_PROSE):
        alphabets = [tuple(" " if s in _JOINERS else _plain(s) for s in symbols) for symbols in own]
    symbols, codes = shared_codes(alphabets)
    folded = alphabets != own
    blank = symbols.index(" ") if folded and " " in symbols else None
    note = "The texts were read with different alphabets, so accents, hyphens and apostrophes are set aside in all."
    return [_translated(*pair, symbols, blank) for pair in zip(texts, codes, strict=True)], note if folded else ""


def _translated(text: Symbolic, codes: Ints, symbols: tuple[str, ...], blank: int | None) -> Symbolic:
    """With a `blank`, runs of it that the translation made are closed up."""
    if isinstance(text, Grams):
        table = recoded(text.table, codes)
        kept = ~((table.grams[:, 1:] == blank) & (table.grams[:, :-1] == blank)).any(axis=1)
        table = GramCounts(table.grams[kept], table.counts[kept]) if kept.any() else table
        return replace(text, symbols=symbols, table=table)
    assert isinstance(text, Text)
    translated = np.empty(text.length, dtype=codes.dtype)
    for span in spans(text.length):
        translated[span] = codes[text.codes[span]]
    if blank is None:
        return replace(text, symbols=symbols, codes=translated)
    doubled = np.flatnonzero((translated[1:] == blank) & (translated[:-1] == blank)) + 1
    doubled = np.setdiff1d(doubled, text.starts)
    starts = text.starts - np.searchsorted(doubled, text.starts)
    return replace(text, symbols=symbols, codes=np.delete(translated, doubled), starts=starts)


def records(text: Text) -> list[Ints]:
    """The codes of each record of a text."""
    return np.split(text.codes, text.starts[1:])


def from_records(like: Text, pieces: Sequence[Ints], name: str) -> Text:
    """A text with these records, and the alphabet of `like`."""
    starts = np.cumsum([0, *(len(piece) for piece in pieces[:-1])])
    return replace(like, name=name, codes=np.concatenate(pieces), starts=starts, record_names=(), source=None)


def has_words(text: Symbolic) -> bool:
    """Whether the text is words, or can be cut into them."""
    return isinstance(text, Text) and (text.alphabet == "words" or (not text.separator and " " in text.symbols))


def read_phrase(phrase: str, symbols: Collection[str], separator: str) -> list[str]:
    """Typed text as symbols, spelt as the alphabet spells them. What it has no symbol for stays as typed."""

    def known(piece: str) -> str | None:
        plain = "".join(map(_plain, piece.lower().replace("’", "'")))
        return next((form for form in (piece, piece.lower(), piece.upper(), plain) if form in symbols), None)

    phrase = unicodedata.normalize("NFC", phrase)
    if separator:
        return [known(word) or known(word.strip(string.punctuation + "“”‘’")) or word for word in phrase.split()]
    phrase_symbols: list[str] = []
    while phrase:
        # A symbol may be a letter with several marks.
        size = next((size for size in range(min(len(phrase), 8), 1, -1) if known(phrase[:size])), 1)
        piece = phrase[:size]
        phrase = phrase[size:]
        symbol = known(piece) or (piece if _is_letter(piece) or " " not in symbols else " ")
        if symbol != " " or phrase_symbols[-1:] != [" "]:
            phrase_symbols.append(symbol)
    return phrase_symbols
