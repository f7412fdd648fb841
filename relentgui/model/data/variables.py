"""One column of a file of cases: its distinct values, which of them each case has, and what they mean."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats, Ints, Numbers
from relentgui.model.data.category_order import natural_order
from relentgui.model.data.datasets import MOST_CATEGORIES
from relentgui.model.data.derivations import Derivation

MISSING_MARKS = frozenset(
    {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "."}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
)
"""The one rule for missing values: these, and the codes that a file or the user declares."""

BLANK_LABEL = "(blank)"
"""The label of the empty value, once the user counts it as a category."""

WORDS = np.dtypes.StringDType()

_MOST_KEYS_COMPARED = 8
"""Up to so many keys, comparing the whole array with each is quicker than looking up each word."""


class Kind(StrEnum):
    """How a variable's values are taken. The values are stored in projects."""

    CATEGORY = "category"
    ORDERED = "ordered"
    NUMBER = "number"
    TIME = "time"
    TEXT = "text"
    IDENTIFIER = "identifier"

    @property
    def is_categorical(self) -> bool:
        """Whether the values are categories, in order or not."""
        return self in (Kind.CATEGORY, Kind.ORDERED)


@dataclass(frozen=True, eq=False)
class Categories:
    """A variable as categories in order. `codes` gives each case's category, or −1 where it is missing."""

    keys: tuple[str, ...]
    labels: tuple[str, ...]
    codes: Ints


@dataclass(frozen=True, eq=False, kw_only=True)
class Variable:
    """A column of cases. Each distinct value is kept once, as a *level*: first the `numbers`, then the `words`.

    A level is known by its *key*, the value as text (see `number_key`). A filter, a recoding or an order names keys,
    so it keeps its meaning when labels change or the file is read again. The kind changes nothing that is stored.
    """

    name: str
    """The heading in the file. It identifies the variable, and never changes."""
    label: str = ""
    kind: Kind
    numbers: Floats
    """The values that are numbers, finite and ascending."""
    words: Numbers
    """The other values, as an array of `WORDS`. A blank cell is the word ""."""
    codes: Ints
    """The level of each case. A level that no case has is an answer that nobody chose."""
    missing: frozenset[str] = frozenset()
    """The keys that count as missing."""
    sentinels: frozenset[str] = frozenset()
    """Those of them, such as −999, that the reader only suspects, and that the user has yet to answer for."""
    value_labels: Mapping[str, str] = field(default_factory=dict)
    order: tuple[str, ...] = ()
    """Keys in the dictionary's order, or the user's. Other levels follow them, in their natural order."""
    times: Floats | None = None
    """For the kind TIME, the time of each level in `time_unit`s, with NaN where it is none."""
    time_unit: str = "step"
    derivation: Derivation | None = None
    """How it is made from other variables, if it is."""

    def __post_init__(self) -> None:
        for array in (self.numbers, self.words, self.codes):
            array.flags.writeable = False

    @property
    def title(self) -> str:
        """What sentences and axes call it."""
        return self.label or self.name

    @property
    def level_count(self) -> int:
        """How many distinct values it has, missing and unchosen ones included."""
        return len(self.numbers) + len(self.words)

    def key(self, level: int) -> str:
        """The value of a level, as text."""
        if level < len(self.numbers):
            return number_key(float(self.numbers[level]))
        return str(self.words[level - len(self.numbers)])

    def level_of(self, key: str) -> int | None:
        """The level that has this key, if one does."""
        number = key_as_number(key)
        if number is not None:
            place = int(np.searchsorted(self.numbers, number))
            if place < len(self.numbers) and self.numbers[place] == number:
                return place
        places = np.flatnonzero(self.words == key)
        return len(self.numbers) + int(places[0]) if len(places) else None

    def level_label(self, level: int) -> str:
        """What a level is called."""
        key = self.key(level)
        return self.value_labels.get(key) or key or BLANK_LABEL

    def levels_among(self, keys: Collection[str]) -> Bools:
        """For each level, whether its key is one of these."""
        numbers = [number for number in map(key_as_number, keys) if number is not None]
        wanted = set(keys)
        if len(wanted) <= _MOST_KEYS_COMPARED:
            among_words = np.zeros(len(self.words), dtype=bool)
            for key in wanted:
                among_words |= self.words == key
        else:
            among_words = np.fromiter((word in wanted for word in self.words), dtype=bool, count=len(self.words))
        return np.concatenate([np.isin(self.numbers, numbers), among_words])

    @cached_property
    def level_counts(self) -> Ints:
        """How many cases have each level."""
        return np.bincount(self.codes, minlength=self.level_count)

    @cached_property
    def missing_levels(self) -> Bools:
        """For each level, whether it counts as missing."""
        if not self.missing:
            return np.zeros(self.level_count, dtype=bool)
        return self.levels_among(self.missing)

    @property
    def missing_count(self) -> int:
        """How many cases are missing."""
        return int(self.level_counts[self.missing_levels].sum())

    def is_present(self) -> Bools:
        """For each case, whether it has a value."""
        return ~self.missing_levels[self.codes]

    @cached_property
    def ordered_levels(self) -> tuple[int, ...]:
        """The levels that are not missing: those of `order`, then numbers ascending, then words in natural order."""
        if self.level_count > MOST_CATEGORIES:
            raise Refusal(
                f"“{self.title}” has {self.level_count:,} different values, and a variable can have "
                f"{MOST_CATEGORIES:,} categories. Bin it, or choose another."
            )
        present = np.flatnonzero(~self.missing_levels).tolist()
        numbers = [level for level in present if level < len(self.numbers)]
        words = present[len(numbers) :]
        natural = numbers + [words[place] for place in natural_order([self.key(level) for level in words])]
        ranks = {key: rank for rank, key in enumerate(self.order)}
        return tuple(sorted(natural, key=lambda level: ranks.get(self.key(level), len(ranks))))

    def category_labels(self) -> dict[str, str]:
        """The label of each category by key, in order. Two values with one label stay two, each with its key."""
        labels = {self.key(level): self.level_label(level) for level in self.ordered_levels}
        uses = Counter(labels.values())
        return {key: label if uses[label] == 1 else f"{label} ({key})" for key, label in labels.items()}

    def categories(self) -> Categories:
        """Its values as categories, whatever its kind."""
        labels = self.category_labels()
        category_of_level = np.full(self.level_count, -1, dtype=np.int32)
        category_of_level[list(self.ordered_levels)] = np.arange(len(labels))
        return Categories(tuple(labels), tuple(labels.values()), category_of_level[self.codes])

    def as_numbers(self) -> Floats:
        """The number of each case, with NaN where it is missing. A value that is neither is refused by name."""
        values = np.concatenate([self.numbers, np.full(len(self.words), np.nan)])
        return self._values_of_cases(values, "a number")

    def as_times(self) -> Floats:
        """The time of each case, with NaN where it is missing. Without `times`, its numbers are its times."""
        if self.times is None:
            return self.as_numbers()
        return self._values_of_cases(self.times, "a time")

    def _values_of_cases(self, values: Floats, noun: str) -> Floats:
        unreadable = np.flatnonzero(np.isnan(values) & ~self.missing_levels & (self.level_counts > 0))
        if len(unreadable):
            value = self.key(int(unreadable[0])) or BLANK_LABEL
            raise Refusal(f"“{self.title}” holds “{value}”, which is not {noun}. Correct it, or mark it as missing.")
        return np.where(self.missing_levels, np.nan, values)[self.codes]

    def without_unused_levels(self) -> "Variable":
        """The variable less the values that no case has and no dictionary lists."""
        kept = (self.level_counts > 0) | self.levels_among(self.value_labels)
        new_levels = np.cumsum(kept) - 1
        return replace(
            self,
            numbers=self.numbers[kept[: len(self.numbers)]],
            words=self.words[kept[len(self.numbers) :]],
            codes=compact_codes(new_levels[self.codes], int(kept.sum())),
            times=None if self.times is None else self.times[kept],
        )


def number_key(number: float) -> str:
    """The key of a number: the shortest text that reads back as it, and 2 for 2.0."""
    return repr(number + 0.0).removesuffix(".0")


def key_as_number(key: str) -> float | None:
    """The number that has exactly this key. “007” is the key of no number, so that it stays as it was written."""
    try:
        number = float(key)
    except ValueError:
        return None
    return number if np.isfinite(number) and number_key(number) == key else None


def compact_codes(codes: Ints, level_count: int) -> Ints:
    """The codes in the smallest type that holds them."""
    return codes.astype(np.min_scalar_type(max(level_count - 1, 0)))


def variable_from_levels(name: str, kind: Kind, keys: Sequence[str], codes: Ints) -> Variable:
    """A variable whose case i has the value `keys[codes[i]]`. Equal keys are one level."""
    as_numbers = {key: key_as_number(key) for key in keys}
    numeric = sorted((number, key) for key, number in as_numbers.items() if number is not None)
    words = sorted(key for key, number in as_numbers.items() if number is None)
    level_keys = [key for _, key in numeric] + words
    levels = {key: level for level, key in enumerate(level_keys)}
    new_levels = np.array([levels[key] for key in keys], dtype=np.int64)
    return Variable(
        name=name,
        kind=kind,
        numbers=np.array([number for number, _ in numeric], dtype=float),
        words=np.array(words, dtype=WORDS),
        codes=compact_codes(new_levels[codes], len(levels)),
        missing=MISSING_MARKS.intersection(words),
    )


def variable_from_keys(name: str, kind: Kind, keys: Sequence[str]) -> Variable:
    """A variable from the value of each case, as text."""
    return variable_from_levels(name, kind, keys, np.arange(len(keys)))


def variable_from_numbers(name: str, values: Floats, kind: Kind = Kind.NUMBER) -> Variable:
    """A variable from the number of each case. What is not finite is blank."""
    is_number = np.isfinite(values)
    numbers, levels = np.unique(values[is_number] + 0.0, return_inverse=True)
    codes = np.full(len(values), len(numbers))
    codes[is_number] = levels
    words = [] if is_number.all() else [""]
    return Variable(
        name=name,
        kind=kind,
        numbers=numbers,
        words=np.array(words, dtype=WORDS),
        codes=compact_codes(codes, len(numbers) + len(words)),
        missing=frozenset(words),
    )
