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
from relentgui.maths.texts.generation import MEMORY, Chains, Law, Walk
from relentgui.model.data.alphabets import read_phrase, recoded, require_same_unit, shared_codes
from relentgui.model.data.texts import Symbolic, Text

TRAP_SIGN = "***"

MOST_KEPT = 100_000
"""A performance remembers this many of its last symbols."""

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

    def law(self, beta: float, weight: float, multiplicative: bool) -> Law:
        law = Law(self.chains, beta, weight if len(self.texts) > 1 else 1.0, multiplicative)
        if law.needs_both and not self.chains.overlap:
            raise Refusal(
                f"{self.texts[0].name} and {self.texts[1].name} have no {self.chains.order + 1}-gram in common, so "
                "their multiplicative mixture is empty. Lower the order, or mix additively.",
                "mixture",
            )
        return law

    def encode(self, symbols: Sequence[str]) -> list[int]:
        """A symbol that the texts lack gets a code that no gram has."""
        return [self.codes.get(symbol, -1) for symbol in symbols]

    def as_dataset(self, symbols: Sequence[str], name: str, origin: str) -> Text:
        """Each trap ends a record."""
        place: dict[str, int] = {}
        codes = np.array([-1 if s == TRAP_SIGN else place.setdefault(s, len(place)) for s in symbols], dtype=np.int32)
        kept = codes >= 0
        if not kept.any():
            raise Refusal("Nothing has been written yet.")
        starts = np.flatnonzero(np.append(True, ~kept[:-1])[kept])
        return Text(
            name=name,
            origin=origin,
            symbols=tuple(place),
            codes=codes[kept],
            starts=starts,
            separator=self.separator,
            alphabet=self.texts[0].alphabet,
        )


def voice(texts: Sequence[Symbolic], order: int, progress: Progress = no_progress) -> TextModel:
    require_same_unit(texts, "second")
    symbols, codes = shared_codes([text.symbols for text in texts])
    both = f"{texts[0].name} and {texts[-1].name}"
    if len(texts) > 1 and len(symbols) == sum(len(text.symbols) for text in texts):
        raise Refusal(f"{both} have no symbol in common, so neither can lead into the other.", "second")
    tables = []
    for index, (text, own) in enumerate(zip(texts, codes, strict=True)):
        require_order(text, order, "order")
        tables.append(recoded(text.grams(order + 1, circular=True, progress=subprogress(progress, index, 4)), own))
    chains = generation.chains(tables, subprogress(progress, 1, 2))
    meet = (np.add.reduceat(chains.conditionals, chains.matrix.offsets[:-1], axis=1) > 0).all(axis=0).any()
    remark = "" if meet else f"{both} share no context of {order} symbols, so the text stays with the one it starts in."
    spelling = np.array([*symbols, TRAP_SIGN], dtype=object)
    place = {symbol: code for code, symbol in enumerate(symbols)}
    return TextModel(tuple(texts), chains, spelling, place, texts[0].separator, remark)


class GeneratedText:
    """A walk with its last symbols. It goes on from them when the voice or the law changes.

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
        wanted, matched = min(len(self.prompt), self.voice.chains.order), self.walk.matched
        if matched == wanted:
            return ""
        ending, kept = (self.voice.separator.join(self.prompt[len(self.prompt) - size :]) for size in (wanted, matched))
        names = [text.name for text in self.voice.texts]
        where = (
            f"does not go on alike in {' and '.join(names)}"
            if self.walk.law.needs_both
            else "never occurs in " + " or ".join(names)
        )
        return f"“{ending}” {where}, so the text " + (f"goes on from “{kept}”." if matched else "starts afresh.")

    def last(self, count: int = MOST_KEPT) -> NDArray[np.void]:
        """Records of `symbol`, `surprise` and `share`, as in a `Passage`."""
        return self._log[max(0, self._size - count) : self._size]

    @property
    def text(self) -> str:
        return self.voice.separator.join(self.last()["symbol"])

    def follow(self, voice: TextModel, law: Law) -> None:
        self.voice = voice
        self.walk.follow(law, voice.encode(self.last(MEMORY)["symbol"].tolist()))

    def write(self, count: int) -> None:
        if self._size + count > len(self._log):
            self._log[:MOST_KEPT], self._size = self.last(), MOST_KEPT
        passage, fresh = self.walk.draw_passage(count), self._log[self._size : self._size + count]
        fresh["symbol"], fresh["surprise"], fresh["share"] = (
            self.voice.spelling[passage.codes],
            passage.surprise,
            passage.share,
        )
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
            prints = fingerprints(text.codes, self.length, progress)
            prints.sort()
            self._indices.append(({symbol: code for code, symbol in enumerate(text.symbols)}, prints))

    def copied(self, symbols: Sequence[str]) -> Bools:
        begins = np.zeros(max(0, len(symbols) - self.length + 1), dtype=bool)
        if not len(begins):
            return np.zeros(len(symbols), dtype=bool)
        for place, prints in self._indices:
            if len(prints):
                own = fingerprints(np.array([place.get(symbol, len(place)) for symbol in symbols]), self.length)
                begins |= prints.take(np.searchsorted(prints, own), mode="clip") == own
        return np.convolve(begins, np.ones(self.length)) > 0
