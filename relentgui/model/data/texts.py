"""Datasets of symbols: a text, or its r-gram counts alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints, Progress, no_progress
from relentgui.maths.sequences import block_entropy
from relentgui.maths.sequences.block_entropy import BlockEntropies
from relentgui.maths.sequences.grams import GramCounts, count_grams
from relentgui.maths.sequences.records import Records
from relentgui.model.data.datasets import Dataset
from relentgui.model.data.spelling import Spelling

_LONG = 10_000_000


def visible(symbol: str) -> str:
    """A symbol or an r-gram with its blanks and line ends made visible."""
    return symbol.replace(" ", "␣").replace("\n", "↵").replace("\t", "⇥")


@dataclass(frozen=True, eq=False, kw_only=True)
class Symbolic(Dataset):
    """What text analyses take: anything that has r-gram counts. `separator` joins symbols for display."""

    noun = "a text or a sequence of states"

    symbols: tuple[str, ...]
    separator: str = ""
    alphabet: str = "letters"

    @property
    def length(self) -> int:
        """The number of symbols in the text."""
        raise NotImplementedError

    @property
    def longest_gram(self) -> int:
        """The length of the longest gram that can be counted."""
        raise NotImplementedError

    @property
    def highest_default_order(self) -> int:
        """The furthest that an analysis goes unasked."""
        return self.longest_gram - 1

    def grams(self, length: int, *, circular: bool = False, progress: Progress = no_progress) -> GramCounts:
        """The counts of the grams of this length."""
        raise NotImplementedError

    def block_entropies(self, longest: int, progress: Progress = no_progress) -> BlockEntropies:
        """The entropies of the grams of each length up to `longest`."""
        return block_entropy.of_counts(self.grams(longest, progress=progress), longest)

    def render(self, codes: Sequence[int] | Ints) -> str:
        """Codes as the text that they stand for."""
        return self.separator.join(self.symbols[code] for code in codes)


@dataclass(frozen=True, eq=False, kw_only=True)
class Text(Symbolic):
    """Records of symbols, end to end in `codes`. Record i begins at `starts[i]`."""

    kind = "text"
    noun = "a text"

    codes: Ints
    starts: Ints = field(default_factory=lambda: np.zeros(1, dtype=np.int64))
    record_names: tuple[str, ...] = ()
    record_groups: tuple[str, ...] = ()
    """The group of each record, where a selection of cases has given them."""
    spelling: Spelling | None = None
    """How a text of words was written. A text that is made from it with other codes has none."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.spelling and self.spelling.codes is not self.codes:
            object.__setattr__(self, "spelling", None)

    def as_written(self) -> "Text":
        """A text of words with their capitals and punctuation, if those are known."""
        if self.spelling is None:
            return self
        symbols, codes, starts = self.spelling.words
        return replace(self, symbols=symbols, codes=codes, starts=starts)

    @property
    def individuals(self) -> Ints:
        """For each record, its individual, numbered from 0 as they first come. Records of one name are one's pieces."""
        if not self.record_names:
            return np.arange(len(self.starts))
        numbers: dict[str, int] = {}
        return np.array([numbers.setdefault(name, len(numbers)) for name in self.record_names])

    @property
    def records(self) -> Records:
        """Its records with their individuals, as the mathematics takes them."""
        return Records.end_to_end(self.codes, self.starts, self.individuals)

    @property
    def groups(self) -> tuple[str, ...]:
        """The different groups of its records, as they first come."""
        return tuple(dict.fromkeys(self.record_groups))

    @property
    def length(self) -> int:
        return len(self.codes)

    @property
    def longest_gram(self) -> int:
        return int(np.diff(self.starts, append=len(self.codes)).max())

    @property
    def highest_default_order(self) -> int:
        """Windows that do not pack into 64 bits take five times the memory, so a long text keeps to those that do."""
        if self.length <= _LONG:
            return self.longest_gram - 1
        return min(self.longest_gram, 64 // len(self.symbols).bit_length()) - 1

    def grams(self, length: int, *, circular: bool = False, progress: Progress = no_progress) -> GramCounts:
        return count_grams(self.codes, self.starts, length, circular=circular, progress=progress)

    def block_entropies(self, longest: int, progress: Progress = no_progress) -> BlockEntropies:
        return block_entropy.of_codes(self.codes, self.starts, longest, progress)

    @property
    def summary(self) -> str:
        records = f" in {len(self.starts):,} records" if len(self.starts) > 1 else ""
        return f"{self.length:,} symbols of {len(self.symbols):,}{records}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Grams(Symbolic):
    """The r-gram counts of a text that is not itself here. They serve for grams up to their own length."""

    kind = "grams"
    noun = "r-gram counts"

    table: GramCounts

    @property
    def length(self) -> int:
        return self.table.total

    @property
    def longest_gram(self) -> int:
        return self.table.length

    def grams(self, length: int, *, circular: bool = False, progress: Progress = no_progress) -> GramCounts:
        if length > self.table.length:
            raise Refusal(f"{self.name} holds counts of {self.table.length}-grams, and this needs {length}-grams.")
        return self.table.shortened(length)

    @property
    def summary(self) -> str:
        return f"{self.table.length}-grams of {self.length:,} symbols"
