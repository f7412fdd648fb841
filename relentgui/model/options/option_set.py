"""The options of one analysis, read together."""

from collections.abc import Mapping
from typing import Any, ClassVar

from relentgui.errors import Refusal
from relentgui.model.options.base import AvailableData, Option, Stored

SET = object()
"""In `when`, stands for any value that is not empty, such as a second text that has been chosen."""


def _is_filled(stored: "Stored | None") -> bool:
    return bool(stored.strip() if isinstance(stored, str) else stored)


class OptionSet:
    """The options of one analysis.

    Subclass with one `Option` a class attribute. An instance holds the values that were read.

    `prefix` makes the slots under which a project stores them, and must never change.
    """

    prefix: ClassVar[str] = ""
    declared: ClassVar[tuple[Option[Any], ...]] = ()

    def __init_subclass__(cls, prefix: str) -> None:
        cls.prefix = prefix
        inherited = [option for base in cls.__bases__ if issubclass(base, OptionSet) for option in base.declared]
        own = [member for member in vars(cls).values() if isinstance(member, Option)]
        cls.declared = tuple(dict.fromkeys([*inherited, *own]))

    def __init__(self, stored: Mapping[str, Stored], available: AvailableData) -> None:
        """Read values stored by option name. A refusal names the option and carries it as its field."""
        shown = self.shown(stored, available)
        self._given = frozenset(option.name for option in shown if _is_filled(stored.get(option.name)))
        for option in self.declared:
            try:
                vars(self)[option.name] = option.read(stored.get(option.name) if option in shown else None, available)
            except Refusal as refusal:
                raise Refusal(f"{option.label}: {refusal}", option.name) from None

    def is_given(self, name: str) -> bool:
        """Whether the option has a value of the user's, and not its default."""
        return name in self._given

    @classmethod
    def shown(cls, stored: Mapping[str, Stored], available: AvailableData) -> list[Option[Any]]:
        """The options that matter, given the others and the data."""
        read: dict[str, object] = {}

        def has_one_of(name: str, values: tuple[object, ...]) -> bool:
            try:
                if name not in read:
                    read[name] = getattr(cls, name).read(stored.get(name), available)
            except Refusal:
                return False
            value = read[name]
            return value in values or (SET in values and bool(value))

        return [
            option
            for option in cls.declared
            if option.applies(available) and all(has_one_of(name, values) for name, values in option.when.items())
        ]

    @classmethod
    def slot(cls, option: Option[Any]) -> str:
        """The name under which a project stores this option."""
        return option.shared or f"{cls.prefix}.{option.name}"

    @classmethod
    def pick(cls, slots: Mapping[str, Stored]) -> dict[str, Stored]:
        """This set's values, by option name, out of all that a project stores for a dataset."""
        return {option.name: slots[cls.slot(option)] for option in cls.declared if cls.slot(option) in slots}
