"""Chains with the symbols that their codes stand for, and a text in the course of being written from them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from relentgui.analyses.sequences.requirements import require_order
from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Ints, Progress, no_progress, subprogress
from relentgui.maths.sequences.windows import fingerprints
from relentgui.maths.texts import generation
from relentgui.maths.texts.generation import Chains, Law
from relentgui.maths.texts.walks import MEMORY, Walk
from relentgui.model.data.alphabets import read_phrase, recoded, require_same_unit, shared_codes
from relentgui.model.data.texts import Symbolic, Text

TRAP_SIGN = "***"

MOST_KEPT = 100_000
"""A `GeneratedText` remembers this many of its last symbols."""

MOST_INDEXED = 30_000_000
"""The longest source in which copied passages are looked for."""

_WRITTEN = np.dtype([("symbol", object), ("surprise", np.float32), ("share", np.float32)])


@dataclass(frozen=True, eq=False)
class TextModel:
    """One or two texts at one order. `spelling` has the symbol of each code, and last the sign of a trap."""

    texts: tuple[Symbolic, ...]
    chains: Chains
    spelling: NDArray[np.object_]
    codes: dict[str, int]
    separator: str
    remark: str = ""

    def law(self, beta: float, weight: float, *, multiplicative: bool = False) -> Law:
        """The texts mixed with `weight` on the first, at the inverse temperature `beta`."""
        law = Law(self.chains, beta, weight if len(self.texts) > 1 else 1.0, multiplicative)
        if law.needs_both and not self.chains.overlap:
            raise Refusal(
                f"{self.texts[0].name} and {self.texts[1].name} have no {self.chains.order + 1}-gram in common, so "
                "their multiplicative mixture is empty. Lower the order, or mix additively.",
                "mixture",
            )
        return law

    def encode(self, symbols: Sequence[str]) -> list[int]:
        """The codes of these symbols. One that the texts lack gets a code that no gram has."""
        return [self.codes.get(symbol, -1) for symbol in symbols]

    def as_dataset(self, symbols: Sequence[str], name: str, origin: str) -> Text:
        """Written symbols as a dataset, in which each trap ends a record."""
        alphabet = tuple(symbol for symbol in dict.fromkeys(symbols) if symbol != TRAP_SIGN)
        code_of = {symbol: code for code, symbol in enumerate(alphabet)}
        codes = np.array([code_of.get(symbol, -1) for symbol in symbols], dtype=np.int32)
        kept = codes >= 0
        if not kept.any():
            raise Refusal("Nothing has been written yet.")
        starts = np.flatnonzero(np.append(True, ~kept[:-1])[kept])
        return Text(
            name=name,
            origin=origin,
            symbols=alphabet,
            codes=codes[kept],
            starts=starts,
            separator=self.separator,
            alphabet=self.texts[0].alphabet,
        )


def voice(texts: Sequence[Symbolic], order: int, progress: Progress = no_progress) -> TextModel:
    """The model of one or two texts at an order, over the symbols of both."""
    require_same_unit(texts, "second")
    symbols, codes = shared_codes([text.symbols for text in texts])
    both = f"{texts[0].name} and {texts[-1].name}"
    if len(texts) > 1 and len(symbols) == sum(len(text.symbols) for text in texts):
        raise Refusal(f"{both} have no symbol in common, so neither can lead into the other.", "second")
    tables = []
    for index, (text, shared_code) in enumerate(zip(texts, codes, strict=True)):
        require_order(text, order, "order")
        table = text.grams(order + 1, circular=True, progress=subprogress(progress, index, 4))
        tables.append(recoded(table, shared_code))
    chains = generation.chains(tables, subprogress(progress, 1, 2))
    remark = ""
    if not chains.share_a_context:
        remark = f"{both} share no context of {order} symbols, so the text stays with the one it starts in."
    spelling = np.array([*symbols, TRAP_SIGN], dtype=object)
    code_of = {symbol: code for code, symbol in enumerate(symbols)}
    return TextModel(tuple(texts), chains, spelling, code_of, texts[0].separator, remark)


class GeneratedText:
    """A walk with its last symbols. It goes on from them when the model or the law changes.

    `remark` says what became of a prompt that the texts do not contain.
    """

    def __init__(self, voice: TextModel, law: Law, seed: int, prompt: str = "") -> None:
        self.voice = voice
        self.prompt = read_phrase(prompt, voice.codes, voice.separator)[-MOST_KEPT:]
        self.walk = Walk(law, np.random.default_rng(seed), voice.encode(self.prompt[-MEMORY:]))
        self.remark = self._explain_prompt()
        self._log = np.zeros(2 * MOST_KEPT, dtype=_WRITTEN)
        self._size = len(self.prompt)
        self._log[: self._size] = [(symbol, np.nan, np.nan) for symbol in self.prompt]
        self.drawn = 0

    def _explain_prompt(self) -> str:
        context_length = min(len(self.prompt), self.voice.chains.order)
        matched = self.walk.matched
        if matched == context_length:
            return ""
        ending = self.voice.separator.join(self.prompt[-context_length:])
        names = [text.name for text in self.voice.texts]
        if self.walk.law.needs_both:
            cause = f"“{ending}” does not go on alike in {' and '.join(names)}"
        else:
            cause = f"“{ending}” never occurs in {' or '.join(names)}"
        if matched == 0:
            return f"{cause}, so the text starts afresh."
        known_ending = self.voice.separator.join(self.prompt[-matched:])
        return f"{cause}, so the text goes on from “{known_ending}”."

    def last(self, count: int = MOST_KEPT) -> NDArray[np.void]:
        """Records of `symbol`, `surprise` and `share`, as in a `Passage`."""
        return self._log[max(0, self._size - count) : self._size]

    @property
    def text(self) -> str:
        """The symbols that are remembered, joined."""
        return self.voice.separator.join(self.last()["symbol"])

    def follow(self, voice: TextModel, law: Law) -> None:
        """Go on from the last symbols under another model or law."""
        self.voice = voice
        self.walk.follow(law, voice.encode(self.last(MEMORY)["symbol"].tolist()))

    def write(self, count: int) -> None:
        """Draw `count` more symbols."""
        if self._size + count > len(self._log):
            self._log[:MOST_KEPT] = self.last()
            self._size = MOST_KEPT
        passage = self.walk.draw_passage(count)
        records = self._log[self._size : self._size + count]
        records["symbol"] = self.voice.spelling[passage.codes]
        records["surprise"] = passage.surprise
        records["share"] = passage.share
        self._size += count
        self.drawn += count


class SourceIndex:
    """Finds the passages of `length` symbols or more that stand word for word in the sources."""

    def __init__(self, texts: Sequence[Symbolic], progress: Progress = no_progress) -> None:
        self.length = 6 if texts[0].alphabet == "words" else 20
        self._indices: list[tuple[dict[str, int], Ints]] = []
        for text in texts:
            if not isinstance(text, Text):
                raise Refusal(f"{text.name} is only counts of grams, so copied passages cannot be marked.")
            if text.length > MOST_INDEXED:
                raise Refusal(f"Copied passages are marked for texts of up to {MOST_INDEXED:,} symbols.")
            hashes = fingerprints(text.codes, self.length, progress)
            hashes.sort()
            self._indices.append(({symbol: code for code, symbol in enumerate(text.symbols)}, hashes))

    def copied(self, symbols: Sequence[str]) -> Bools:
        """For each symbol, whether it lies in a copied passage."""
        begins = np.zeros(max(0, len(symbols) - self.length + 1), dtype=bool)
        if not len(begins):
            return np.zeros(len(symbols), dtype=bool)
        for code_of, source_hashes in self._indices:
            if len(source_hashes):
                hashes = fingerprints(np.array([code_of.get(symbol, len(code_of)) for symbol in symbols]), self.length)
                begins |= source_hashes.take(np.searchsorted(source_hashes, hashes), mode="clip") == hashes
        return np.convolve(begins, np.ones(self.length)) > 0
