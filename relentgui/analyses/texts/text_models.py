"""Chains with the symbols that their codes stand for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from relentgui.analyses.sequences.requirements import require_order
from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints, Progress, no_progress, subprogress
from relentgui.maths.sequences.context_tree import ContextTree, default_depth, fit_tree
from relentgui.maths.sequences.grams import GramCounts
from relentgui.maths.texts import generation
from relentgui.maths.texts.backoff import BackoffModel, SmoothedLaw
from relentgui.maths.texts.cuts import NO_CUTS, Cuts
from relentgui.maths.texts.generation import Chains, Law
from relentgui.maths.texts.walks import MEMORY
from relentgui.model.data.alphabets import read_phrase, recoded, require_same_unit, shared_codes
from relentgui.model.data.spelling import written_words
from relentgui.model.data.texts import Grams, Symbolic, Text

TRAP_SIGN = "***"

_MOST_SYMBOLS_OF_A_TREE = 500
_MOST_GRAMS_OF_A_TREE = 10_000_000
_LEAST_SHARED = 0.5


@dataclass(frozen=True)
class ModelRecipe:
    """All that counting depends on. With no `order`, a context tree chooses how far back to look."""

    texts: tuple[Symbolic, ...]
    order: int | None
    backs_off: bool = False
    keeps_spelling: bool = False

    def counted_texts(self) -> tuple[Symbolic, ...]:
        """The texts, with capitals and punctuation if those are wanted and all the texts have them."""
        written = [text for text in self.texts if isinstance(text, Text) and text.spelling]
        if self.keeps_spelling and len(written) == len(self.texts):
            return tuple(text.as_written() for text in written)
        return self.texts


@dataclass(frozen=True, eq=False)
class TextModel:
    """One or two texts as raw `chains`, or else as `backoffs`.

    `spelling` has the symbol of each code, and last the sign of a trap.
    """

    texts: tuple[Symbolic, ...]
    spelling: NDArray[np.object_]
    codes: dict[str, int]
    chains: Chains | None = None
    backoffs: tuple[BackoffModel, ...] = ()
    remark: str = ""

    @property
    def separator(self) -> str:
        """What stands between two symbols."""
        return self.texts[0].separator

    def law(
        self, beta: float, weight: float, *, multiplicative: bool = False, smoothing: float = 0.0, cuts: Cuts = NO_CUTS
    ) -> Law | SmoothedLaw:
        """The texts mixed with `weight` on the first, at the inverse temperature `beta`."""
        weight = weight if len(self.texts) > 1 else 1.0
        if self.chains is None:
            return SmoothedLaw(self.backoffs, len(self.codes), smoothing, beta, weight, multiplicative, cuts)
        law = Law(self.chains, beta, weight, multiplicative, cuts)
        if law.needs_both and not self.chains.overlap:
            raise Refusal(
                f"{self.texts[0].name} and {self.texts[1].name} have no {self.chains.order + 1}-gram in common, so "
                "their multiplicative mixture is empty. Lower the order, or mix additively.",
                "mixture",
            )
        return law

    def read(self, phrase: str) -> list[str]:
        """Typed text as symbols, spelt as the texts spell them."""
        if self.texts[0].alphabet == "words":
            phrase = " ".join(written_words(phrase))
        return read_phrase(phrase, self.codes, self.separator)

    def encode(self, symbols: Sequence[str]) -> list[int]:
        """The codes of these symbols. One that the texts lack gets a code that no gram has."""
        return [self.codes.get(symbol, len(self.codes)) for symbol in symbols]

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


def text_model(recipe: ModelRecipe, progress: Progress = no_progress) -> TextModel:
    """The model of one or two texts, over the symbols of both."""
    require_same_unit(recipe.texts, "second")
    texts = recipe.counted_texts()
    symbols, codes = shared_codes([text.symbols for text in texts])
    both = f"{texts[0].name} and {texts[-1].name}"
    if len(texts) > 1 and len(symbols) == sum(len(text.symbols) for text in texts):
        raise Refusal(f"{both} have no symbol in common, so neither can lead into the other.", "second")
    spelling = np.array([*symbols, TRAP_SIGN], dtype=object)
    code_of = {symbol: code for code, symbol in enumerate(symbols)}
    counted = [
        _counted(text, shared_code, len(symbols), recipe.order, subprogress(progress, index, 4))
        for index, (text, shared_code) in enumerate(zip(texts, codes, strict=True))
    ]
    if recipe.backs_off or recipe.order is None:
        backoffs = tuple(BackoffModel(table, tree, subprogress(progress, 1, 2)) for table, tree in counted)
        return TextModel(texts, spelling, code_of, backoffs=backoffs)
    chains = generation.chains([table for table, _ in counted], subprogress(progress, 1, 2))
    remark = ""
    if not chains.share_a_context:
        remark = f"{both} share no context of {recipe.order} symbols, so the text stays with the one it starts in."
    return TextModel(texts, spelling, code_of, chains, remark=remark)


def _counted(
    text: Symbolic, shared_code: Ints, symbols: int, order: int | None, progress: Progress
) -> tuple[GramCounts, ContextTree | None]:
    """The grams of a text in the shared codes, with its context tree if there is no order."""
    tree = None
    if order is None:
        tree = _context_tree(text, shared_code, symbols, progress)
        order = int(tree.depths.max())
    require_order(text, order, "order")
    return recoded(text.grams(order + 1, circular=True, progress=progress), shared_code), tree


def _context_tree(text: Symbolic, shared_code: Ints, symbols: int, progress: Progress) -> ContextTree:
    if not 2 <= symbols <= _MOST_SYMBOLS_OF_A_TREE or text.longest_gram < 2:
        raise Refusal(f"A context tree needs a sequence of 2 to {_MOST_SYMBOLS_OF_A_TREE} different symbols.", "model")
    if isinstance(text, Text):
        codes = text.codes
        starts = text.starts
        depth = default_depth(np.diff(starts, append=text.length), symbols)
    else:
        assert isinstance(text, Grams)
        if text.length > _MOST_GRAMS_OF_A_TREE:
            raise Refusal(f"A context tree is fitted to counts of up to {_MOST_GRAMS_OF_A_TREE:,} grams.", "model")
        # Each gram is a record, of which only the last symbol is predicted.
        depth = min(text.longest_gram - 1, default_depth(np.array([text.length]), symbols), MEMORY)
        table = text.grams(depth + 1)
        codes = np.repeat(table.grams, table.counts, axis=0).ravel()
        starts = np.arange(0, len(codes), depth + 1)
    return fit_tree(shared_code[codes], starts, symbols, min(depth, MEMORY), progress=progress).tree


def can_mix(first: Symbolic, second: Symbolic, order: int) -> bool:
    """Whether two texts serve this order, count the same kind of symbol, and are mostly written in the same ones."""
    try:
        require_same_unit((first, second), "second")
    except Refusal:
        return False
    is_shared = min(_share_written_in(first, second), _share_written_in(second, first)) >= _LEAST_SHARED
    return is_shared and second.longest_gram > order


def _share_written_in(text: Symbolic, other: Symbolic) -> float:
    """The share of a text, blanks apart, that is in symbols of the other."""
    table = text.grams(1)
    symbols = np.array(text.symbols, dtype=object)[table.grams[:, 0]]
    known = set(other.symbols)
    counts = np.where(symbols == " ", 0, table.counts)
    return float(counts[[symbol in known for symbol in symbols]].sum() / max(1, counts.sum()))
