"""Options that hold one entry for each category of a table."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.model.number_parsing import parse_each, split_list
from relentgui.model.options.base import AvailableData, Option, Stored, T, as_sequence, single_text


@dataclass(eq=False)
class PerCategory(Option[T]):
    """One entry for each category of the table in hand. With no table, or when `free`, a list of any length.

    `default` gives the entries, as typed, from the number of categories (None where there are none).
    Where it `repeats`, a `fixed` one always has as many vectors.
    `presets` are named alternatives of the same form. `blank` says what an empty list means, and `heading` goes
    before the number of each of several vectors.
    """

    default: Callable[[int | None], "Stored | None"] = field(default_factory=lambda: lambda size: None)
    _: KW_ONLY
    free: bool = False
    fixed: bool = False
    blank: str = ""
    heading: str = ""
    presets: Mapping[str, Callable[[int | None], Stored]] = field(default_factory=dict)

    @property
    def speaks_of_categories(self) -> bool:
        return not self.free

    def categories(self, available: AvailableData) -> tuple[str, ...] | None:
        """The labels that the entries belong to, or None if the list may have any length."""
        return None if self.free else available.categories

    def or_default(self, stored: "Stored | None", available: AvailableData) -> "Stored | None":
        """What is stored, or the default if that is empty."""
        categories = self.categories(available)
        return stored or self.default(None if categories is None else len(categories))

    def entries(self, stored: Stored, available: AvailableData) -> list[str]:
        """One row of entries as typed, in the order of the categories."""
        categories = self.categories(available)
        if isinstance(stored, Mapping):
            if categories is None:
                return list(stored.values())
            if missing := [label for label in categories if not stored.get(label, "").strip()]:
                raise Refusal(f"Give a value for “{missing[0]}”.")
            return [stored[label] for label in categories]
        items = split_list(single_text(stored))
        if categories is not None and len(items) != len(categories):
            raise Refusal(f"There are {len(categories)} categories, and this gives {len(items)} values.")
        return items

    def arguments(self, stored: Stored, available: AvailableData) -> list[str]:
        rows = [self.entries(row, available) for row in as_sequence(stored)]
        return [(";" if any("," in entry for entry in row) else ",").join(row) for row in rows]


@dataclass(eq=False)
class Numeric(PerCategory[T]):
    """An option with one number a category.

    With `distribution`, entries may not be negative and are divided by their sum.
    """

    _: KW_ONLY
    distribution: bool = False

    def numbers(self, stored: Stored, available: AvailableData) -> Floats:
        """One row of entries as numbers."""
        values = np.array(parse_each(self.entries(stored, available)))
        if not len(values):
            raise Refusal("Type some numbers, separated by commas.")
        if not self.distribution:
            return values
        if (values < 0).any():
            raise Refusal("A probability cannot be negative.")
        if not values.any():
            raise Refusal("At least one probability must be above 0.")
        scaled: Floats = values / values.max()
        return scaled / scaled.sum()


class Vector(Numeric[Floats | None]):
    """One number a category. None when there is neither an entry nor a default."""

    def read(self, stored: "Stored | None", available: AvailableData) -> Floats | None:
        stored = self.or_default(stored, available)
        return None if stored is None else self.numbers(stored, available)


class Vectors(Numeric[tuple[Floats, ...]]):
    """Several vectors of one length: rival models, features, or the rows of a matrix."""

    repeats = True

    def read(self, stored: "Stored | None", available: AvailableData) -> tuple[Floats, ...]:
        rows = tuple(self.numbers(row, available) for row in as_sequence(self.or_default(stored, available) or ()))
        if len({len(row) for row in rows}) > 1:
            raise Refusal(f"Each needs as many values as the others, not {', '.join(str(len(r)) for r in rows)}.")
        return rows


class Grouping(PerCategory[tuple[str, ...] | None]):
    """The name of each category's group."""

    def read(self, stored: "Stored | None", available: AvailableData) -> tuple[str, ...] | None:
        stored = self.or_default(stored, available)
        return None if stored is None else tuple(entry.strip() for entry in self.entries(stored, available))
