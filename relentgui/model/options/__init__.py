"""Option kinds. One declaration gives the form field, the command-line flag and the saved state.

What is stored is what the user typed, so that a mistake survives to be corrected. `Option.read` turns it into the
value that an analysis sees, or refuses. None is never stored: it stands for the default.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar, overload

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.number_parsing import parse_number, split_list
from relentgui.model.numbers import typed

Stored: TypeAlias = "str | Sequence[Stored] | Mapping[str, str]"
"""Text, several values, or one text a category, keyed by label so that reordering the data cannot misalign it."""

T = TypeVar("T")
D = TypeVar("D", bound=Dataset)


@dataclass(frozen=True)
class AvailableData:
    """What options may depend on: the dataset in hand, if any, and the others by identifier."""

    dataset: Dataset | None = None
    others: Mapping[str, Dataset] = field(default_factory=dict)

    @property
    def categories(self) -> tuple[str, ...] | None:
        return self.dataset.cell_labels if isinstance(self.dataset, Table) else None


@dataclass(eq=False)
class Option(Generic[T]):
    """`shared` names a slot that several analyses and scenes have in common, such as "model".

    `when` hides the option unless each named option has one of the given values, and `applies` unless it suits
    the data. A hidden option has its default. A `minor` one is seldom changed, and comes last in its form.
    """

    repeats: ClassVar[bool] = False

    label: str
    _: KW_ONLY
    help: str
    shared: str | None = None
    when: Mapping[str, tuple[object, ...]] = field(default_factory=dict)
    applies: Callable[[AvailableData], bool] = field(default_factory=lambda: lambda available: True)
    minor: bool = False
    name: str = field(init=False, default="")

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> T: ...
    def __get__(self, instance: object, owner: type) -> Any:
        # An OptionSet holds each value in its own __dict__, which hides this descriptor.
        return self

    @property
    def flag(self) -> str:
        return "--" + self.name.strip("_").replace("_", "-")

    def read(self, stored: "Stored | None", available: AvailableData) -> T:
        raise NotImplementedError

    def arguments(self, stored: Stored, available: AvailableData) -> list[str]:
        """The stored value as the command line takes it, one text for each use of the flag."""
        return [_text(stored)]

    def describe(self) -> str:
        return self.help


def _text(stored: Stored) -> str:
    if not isinstance(stored, str):
        raise Refusal("This takes one value.")
    return stored.strip()


def _several(stored: Stored) -> Sequence[Stored]:
    return [stored] if isinstance(stored, str | Mapping) else stored


@dataclass(eq=False)
class Choice(Option[str]):
    """One key of `choices`, a mapping to labels that may depend on the data. The default is the one at `default`."""

    choices: Mapping[str, str] | Callable[[AvailableData], Mapping[str, str]]
    default: int = 0

    def offered(self, available: AvailableData) -> Mapping[str, str]:
        return self.choices(available) if callable(self.choices) else self.choices

    def read(self, stored: "Stored | None", available: AvailableData) -> str:
        keys = list(self.offered(available))
        if stored is None:
            return keys[min(self.default, len(keys) - 1)] if keys else ""
        return _match(_text(stored), keys)

    def describe(self) -> str:
        return self.help if callable(self.choices) else f"{self.help} One of: {', '.join(self.choices)}."


def _match(text: str, keys: Sequence[str]) -> str:
    found = [key for key in keys if key == text] or [key for key in keys if key.casefold() == text.casefold()]
    if not found:
        raise Refusal(f"“{text}” is not one of: {', '.join(keys[:20])}.")
    return found[0]


def axis_names(available: AvailableData) -> dict[str, str]:
    """The choices of a `Choice` that picks an axis of the table."""
    return {axis.name: axis.name for axis in available.dataset.axes} if isinstance(available.dataset, Table) else {}


@dataclass(eq=False)
class MultiChoice(Option[tuple[str, ...]]):
    """Any keys of `choices`, comma-separated on the command line. Without a `default`, all are ticked."""

    choices: Mapping[str, str] | Callable[[AvailableData], Mapping[str, str]]
    default: tuple[str, ...] | None = None

    def offered(self, available: AvailableData) -> Mapping[str, str]:
        return self.choices(available) if callable(self.choices) else self.choices

    def read(self, stored: "Stored | None", available: AvailableData) -> tuple[str, ...]:
        keys = list(self.offered(available))
        if stored is None:
            return tuple(keys) if self.default is None else self.default
        items = [item for item in stored.split(",") if item.strip()] if isinstance(stored, str) else stored
        ticked = {_match(_text(item), keys) for item in items}
        return tuple(key for key in keys if key in ticked)

    def arguments(self, stored: Stored, available: AvailableData) -> list[str]:
        return [",".join(self.read(stored, available))]

    def describe(self) -> str:
        return self.help if callable(self.choices) else f"{self.help} Any of: {', '.join(self.choices)}."


@dataclass(eq=False)
class Switch(Option[bool]):
    default: bool = False

    def read(self, stored: "Stored | None", available: AvailableData) -> bool:
        if stored is None:
            return self.default
        return _match(_text(stored), ["yes", "no", "true", "false", "on", "off"]) in ("yes", "true", "on")

    def describe(self) -> str:
        return f"{self.help} yes or no (default: {'yes' if self.default else 'no'})."


@dataclass(eq=False)
class TextOption(Option[str]):
    """Free text."""

    default: str = ""

    def read(self, stored: "Stored | None", available: AvailableData) -> str:
        return stored if isinstance(stored, str) else self.default

    def arguments(self, stored: Stored, available: AvailableData) -> list[str]:
        return [self.read(stored, available)]


@dataclass(eq=False)
class Bounded(Option[T]):
    """A number from `least` to `most`. A default of None leaves it to the analysis, and the field reads `blank`.

    `slider` gives the range of a slider beside the field, which may be narrower than the bounds. While the field is
    blank, the slider rests at `rest`, or else at its start.
    """

    whole: ClassVar[bool] = False

    default: T
    least: float = -np.inf
    most: float = np.inf
    _: KW_ONLY
    slider: tuple[float, float] | None = None
    logarithmic: bool = False
    blank: str = "automatic"
    rest: float = -np.inf

    def read(self, stored: "Stored | None", available: AvailableData) -> T:
        if stored is None or not _text(stored):
            return self.default
        text = _text(stored)
        value = parse_number(text.replace(",", "") if self.whole and len(text.rpartition(",")[2]) == 3 else text)
        if self.whole and value != round(value):
            raise Refusal(f"{text} is not a whole number.")
        if value < self.least:
            raise Refusal(f"{text} is too small: the least is {typed(self.least)}.")
        if value > self.most:
            raise Refusal(f"{text} is too large: the most is {typed(self.most)}.")
        number: Any = round(value) if self.whole else value
        return number

    def describe(self) -> str:
        return f"{self.help} Default: {self.blank if self.default is None else self.default}."


class RealOption(Bounded[T]):
    """Declare as `Real[float]`, or `Real[float | None]` when it may be left blank."""


class IntegerOption(Bounded[T]):
    """Declare as `Whole[int]`, or `Whole[int | None]` when it may be left blank."""

    whole = True


def seed_option() -> IntegerOption[int]:
    return IntegerOption("Seed", 1, 0, 2**32 - 1, help="The same seed gives the same random draws.", minor=True)


@dataclass(eq=False)
class PerCategory(Option[T]):
    """One entry for each category of the table in hand. With no table, or when `free`, a list of any length.

    `default` gives the entries, as typed, from the number of categories (None where there are none).
    `presets` are named alternatives of the same form. Where it `repeats`, a `fixed` one always has as many vectors.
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

    def categories(self, available: AvailableData) -> tuple[str, ...] | None:
        return None if self.free else available.categories

    def or_default(self, stored: "Stored | None", available: AvailableData) -> "Stored | None":
        categories = self.categories(available)
        return stored or self.default(None if categories is None else len(categories))

    def entries(self, stored: Stored, available: AvailableData) -> list[str]:
        """One row of entries as typed, in the order of the categories."""
        categories = self.categories(available)
        if isinstance(stored, Mapping):
            if categories is None:
                return list(stored.values())
            if lacking := [label for label in categories if not stored.get(label, "").strip()]:
                raise Refusal(f"Give a value for “{lacking[0]}”.")
            return [stored[label] for label in categories]
        items = split_list(_text(stored))
        if categories is not None and len(items) != len(categories):
            raise Refusal(f"There are {len(categories)} categories, and this gives {len(items)} values.")
        return items

    def arguments(self, stored: Stored, available: AvailableData) -> list[str]:
        rows = [self.entries(row, available) for row in _several(stored)]
        return [(";" if any("," in entry for entry in row) else ",").join(row) for row in rows]


@dataclass(eq=False)
class Numeric(PerCategory[T]):
    """With `distribution`, entries may not be negative and are divided by their sum."""

    _: KW_ONLY
    distribution: bool = False

    def numbers(self, stored: Stored, available: AvailableData) -> Floats:
        values = np.array([parse_number(entry) for entry in self.entries(stored, available)])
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
        rows = tuple(self.numbers(row, available) for row in _several(self.or_default(stored, available) or ()))
        if len({len(row) for row in rows}) > 1:
            raise Refusal(f"Each needs as many values as the others, not {', '.join(str(len(r)) for r in rows)}.")
        return rows


class Grouping(PerCategory[tuple[str, ...] | None]):
    """The name of each category's group."""

    def read(self, stored: "Stored | None", available: AvailableData) -> tuple[str, ...] | None:
        stored = self.or_default(stored, available)
        return None if stored is None else tuple(entry.strip() for entry in self.entries(stored, available))


def uniform(size: int | None) -> str:
    """The default of a model: equal shares, over two categories where there is no table."""
    return ",".join(["1"] * (size or 2))


def model_option(label: str = "Model", **settings: Any) -> Vector:
    """The model of a table. Every analysis and scene that declares it shows the same one."""
    text = "One probability a category. They are divided by their sum, so 9,3,3,1 will do."
    return Vector(label, uniform, **{"help": text, "shared": "model", "distribution": True, **settings})


def loaded(size: int | None) -> str:
    """The default of a rival: a coin of 7 to 3, or a die whose last face is twice as likely as each other one."""
    return "7,3" if size in (None, 2) else ",".join(["1"] * ((size or 1) - 1) + ["2"])


def _distant(size: int | None) -> str:
    """On a triangle or a tetrahedron, a rival far enough from equal shares for the paths between them to part."""
    return {3: "1,3,12", 4: "1,2,4,12"}.get(size or 0) or loaded(size)


def rival_option(label: str = "Rival", **settings: Any) -> Vector:
    """A second model, shared as the first is."""
    text = "The model to tell apart from the first: one probability a category, divided by their sum."
    return Vector(label, _distant, **{"help": text, "shared": "rival", "distribution": True, **settings})


def hypotheses_option(label: str = "Hypotheses", **settings: Any) -> Vectors:
    """The simple hypotheses of Bayesian selection, shared as the model is."""
    text = "Each hypothesis gives one probability a category. They are divided by their sum."
    settings = {"help": text, "shared": "hypotheses", "heading": "H", "distribution": True, **settings}
    return Vectors(label, lambda size: [uniform(size), loaded(size)], **settings)


@dataclass(eq=False)
class Reference(Option[T], Generic[T, D]):
    """Other datasets, stored by identifier and given as files on the command line.

    A `positional` one takes the files after the first. An `automatic` one starts on what `accepts` lets through.
    """

    kind: type[D]
    _: KW_ONLY
    positional: bool = False
    automatic: bool = False
    accepts: Callable[[D, AvailableData], bool] = field(default_factory=lambda: lambda dataset, available: True)

    def offered(self, available: AvailableData) -> dict[str, D]:
        return {key: other for key, other in available.others.items() if isinstance(other, self.kind)}

    def chosen(self, stored: "Stored | None", available: AvailableData) -> list[str]:
        """The identifiers in use. A dataset that has been removed is no longer chosen."""
        offered = self.offered(available)
        if stored is None:
            suitable = [key for key, other in offered.items() if self.automatic and self.accepts(other, available)]
            return suitable if self.repeats else suitable[:1]
        return [key for key in map(_text, _several(stored)) if key in offered]


class OtherDataset(Reference[D | None, D]):
    def read(self, stored: "Stored | None", available: AvailableData) -> D | None:
        return next((self.offered(available)[key] for key in self.chosen(stored, available)), None)


class OtherDatasets(Reference[tuple[D, ...], D]):
    repeats = True

    def read(self, stored: "Stored | None", available: AvailableData) -> tuple[D, ...]:
        return tuple(self.offered(available)[key] for key in self.chosen(stored, available))


class OptionSet:
    """Subclass with one `Option` a class attribute. An instance holds the values that were read.

    `prefix` makes the slots under which a project stores them, and must never change.
    """

    prefix: ClassVar[str] = ""
    declared: ClassVar[tuple[Option[Any], ...]] = ()

    def __init_subclass__(cls, prefix: str) -> None:
        cls.prefix = prefix
        cls.declared = (*cls.declared, *(member for member in vars(cls).values() if isinstance(member, Option)))

    def __init__(self, stored: Mapping[str, Stored], available: AvailableData) -> None:
        """Read values stored by option name. A refusal names the option and carries it as its field."""
        shown = self.shown(stored, available)
        for option in self.declared:
            try:
                vars(self)[option.name] = option.read(stored.get(option.name) if option in shown else None, available)
            except Refusal as refusal:
                raise Refusal(f"{option.label}: {refusal}", option.name) from None

    @classmethod
    def shown(cls, stored: Mapping[str, Stored], available: AvailableData) -> list[Option[Any]]:
        """The options that matter, given the others and the data."""

        def holds(name: str, values: tuple[object, ...]) -> bool:
            try:
                value = getattr(cls, name).read(stored.get(name), available)
            except Refusal:
                return False
            return value in values or (SET in values and bool(value))

        return [o for o in cls.declared if o.applies(available) and all(holds(*pair) for pair in o.when.items())]

    @classmethod
    def slot(cls, option: Option[Any]) -> str:
        return option.shared or f"{cls.prefix}.{option.name}"

    @classmethod
    def pick(cls, slots: Mapping[str, Stored]) -> dict[str, Stored]:
        """This set's values, by option name, out of all that a project stores for a dataset."""
        return {option.name: slots[cls.slot(option)] for option in cls.declared if cls.slot(option) in slots}


SET = object()
"""In `when`, stands for any value that is not empty, such as a second text that has been chosen."""
