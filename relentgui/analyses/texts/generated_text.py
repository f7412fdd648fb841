"""A text in the course of being written from a model, and the passages that it copies from its sources."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from relentgui.analyses.texts.text_models import TextModel
from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Ints, Progress, no_progress
from relentgui.maths.sequences.windows import fingerprints
from relentgui.maths.texts.backoff import SmoothedLaw
from relentgui.maths.texts.generation import Law
from relentgui.maths.texts.smoothed_walks import start_walk
from relentgui.maths.texts.walks import MEMORY, Walk
from relentgui.model.data.texts import Symbolic, Text

MOST_KEPT = 100_000
"""A `GeneratedText` remembers this many of its last symbols."""

MOST_INDEXED = 30_000_000
"""The longest source in which copied passages are looked for."""

_WRITTEN = np.dtype([("symbol", object), ("surprise", np.float32), ("share", np.float32)])


class GeneratedText:
    """A walk with its last symbols. It goes on from them when the model or the law changes.

    `remark` says what became of a prompt that the texts do not contain.
    `drawn` counts the symbols that were added after the prompt, and `erased` those that were taken back.
    """

    def __init__(self, model: TextModel, law: Law | SmoothedLaw, seed: int, prompt: str = "") -> None:
        self.model = model
        self.prompt = model.read(prompt)[-MOST_KEPT:]
        self._rng = np.random.default_rng(seed)
        self._log = np.zeros(2 * MOST_KEPT, dtype=_WRITTEN)
        self._size = len(self.prompt)
        self._log[: self._size] = [(symbol, np.nan, np.nan) for symbol in self.prompt]
        self.walk = start_walk(law, self._rng, self._history())
        self.remark = self._explain_prompt(self.walk) if isinstance(self.walk, Walk) else ""
        self.drawn = 0
        self.erased = 0

    def _explain_prompt(self, walk: Walk) -> str:
        context_length = min(len(self.prompt), walk.law.chains.order)
        if walk.matched == context_length:
            return ""
        ending = self.model.separator.join(self.prompt[-context_length:])
        names = [text.name for text in self.model.texts]
        if walk.law.needs_both:
            cause = f"“{ending}” does not go on alike in {' and '.join(names)}"
        else:
            cause = f"“{ending}” never occurs in {' or '.join(names)}"
        if walk.matched == 0:
            return f"{cause}, so the text starts afresh."
        known_ending = self.model.separator.join(self.prompt[-walk.matched :])
        return f"{cause}, so the text goes on from “{known_ending}”."

    def _history(self) -> list[int]:
        return self.model.encode(self.last(MEMORY)["symbol"].tolist())

    def last(self, count: int = MOST_KEPT) -> NDArray[np.void]:
        """Records of `symbol`, `surprise` and `share`, as in a `Passage`."""
        return self._log[max(0, self._size - count) : self._size]

    @property
    def text(self) -> str:
        """The symbols that are remembered, joined."""
        return self.model.separator.join(self.last()["symbol"])

    def follow(self, model: TextModel, law: Law | SmoothedLaw) -> None:
        """Go on from the last symbols under another model or law."""
        self.model = model
        if isinstance(self.walk, Walk) and isinstance(law, Law):
            self.walk.follow(law, self._history())
        else:
            self.walk = start_walk(law, self._rng, self._history())

    def write(self, count: int) -> None:
        """Draw `count` more symbols."""
        passage = self.walk.draw_passage(count)
        records = self._new_records(count)
        records["symbol"] = self.model.spelling[passage.codes]
        records["surprise"] = passage.surprise
        records["share"] = passage.share

    def choose(self, symbol: str) -> None:
        """Add a symbol that was chosen, and not drawn."""
        self._new_records(1)[0] = (symbol, np.nan, np.nan)
        self.walk = start_walk(self.walk.law, self._rng, self._history())

    @property
    def can_step_back(self) -> bool:
        """Whether the last symbol comes after the prompt, and is remembered."""
        return self.drawn > self.erased and self._size > 0

    def step_back(self) -> None:
        """Take back the last symbol. The next one is drawn anew."""
        if self.can_step_back:
            self._size -= 1
            self.erased += 1
            self.walk = start_walk(self.walk.law, self._rng, self._history())

    def _new_records(self, count: int) -> NDArray[np.void]:
        if self._size + count > len(self._log):
            self._log[:MOST_KEPT] = self.last()
            self._size = MOST_KEPT
        self._size += count
        self.drawn += count
        return self._log[self._size - count : self._size]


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
