"""What every kind of option shares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar, overload

from relentgui.errors import Refusal
from relentgui.model.data.datasets import Dataset, Table

Stored: TypeAlias = "str | Sequence[Stored] | Mapping[str, str]"
"""Text, several values, or one text a category, keyed by label so that reordering the data cannot misalign it."""

T = TypeVar("T")


@dataclass(frozen=True)
class AvailableData:
    """What options may depend on: the dataset in hand, if any, and the others by identifier.

    `variable_names` are those of the variables behind the axes of a table that was selected from cases.
    """

    dataset: Dataset | None = None
    others: Mapping[str, Dataset] = field(default_factory=dict)
    variable_names: tuple[str, ...] = ()

    @property
    def categories(self) -> tuple[str, ...] | None:
        """The label of each cell of the table in hand, or None if there is no table."""
        return self.dataset.cell_labels if isinstance(self.dataset, Table) else None


@dataclass(eq=False)
class Option(Generic[T]):
    """One setting of an analysis: its label, its help, and how its stored text is read.

    `shared` names a slot that several analyses and scenes have in common, such as "model".

    `when` hides the option unless each named option has one of the given values, and `applies` unless it suits
    the data. A hidden option has its default. A `minor` one is seldom changed, and comes last in its form.
    `term` is the key of its entry in the glossary. Without `has_field`, a form leaves it to another option's editor.
    """

    repeats: ClassVar[bool] = False

    label: str
    _: KW_ONLY
    help: str
    shared: str | None = None
    when: Mapping[str, tuple[object, ...]] = field(default_factory=dict)
    applies: Callable[[AvailableData], bool] = field(default_factory=lambda: lambda available: True)
    minor: bool = False
    has_field: bool = True
    term: str = ""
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
        """Its name on the command line."""
        return "--" + self.name.strip("_").replace("_", "-")

    @property
    def speaks_of_categories(self) -> bool:
        """Whether its value makes sense only for one table, and so is stored apart for each choice of variables."""
        return False

    def read(self, stored: "Stored | None", available: AvailableData) -> T:
        """The value that an analysis sees, or a refusal. None stands for the default."""
        raise NotImplementedError

    def arguments(self, stored: Stored, available: AvailableData) -> list[str]:
        """The stored value as the command line takes it, one text for each use of the flag."""
        return [single_text(stored)]

    def describe(self) -> str:
        """Its help on the command line."""
        return self.help


def single_text(stored: Stored) -> str:
    """The text of an option that takes one value."""
    if not isinstance(stored, str):
        raise Refusal("This takes one value.")
    return stored.strip()


def as_sequence(stored: Stored) -> Sequence[Stored]:
    """The values of an option that repeats, even if only one was stored."""
    return [stored] if isinstance(stored, str | Mapping) else stored
