"""Options that choose among keys, say yes or no, or hold free text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from relentgui.errors import Refusal
from relentgui.model.data.datasets import Table, free_name
from relentgui.model.options.base import AvailableData, Option, Stored, single_text

SWITCH_ANSWERS = ("yes", "no", "true", "false", "on", "off")
_YES = ("yes", "true", "on")


@dataclass(eq=False)
class Choice(Option[str]):
    """One key of `choices`, a mapping to labels that may depend on the data. The default is the one at `default`."""

    choices: Mapping[str, str] | Callable[[AvailableData], Mapping[str, str]]
    default: int = 0

    @property
    def speaks_of_categories(self) -> bool:
        return callable(self.choices)

    def offered(self, available: AvailableData) -> Mapping[str, str]:
        """The label of each key that can be chosen with this data."""
        return self.choices(available) if callable(self.choices) else self.choices

    def read(self, stored: "Stored | None", available: AvailableData) -> str:
        keys = list(self.offered(available))
        if stored is None:
            return keys[min(self.default, len(keys) - 1)] if keys else ""
        return _match(single_text(stored), keys)

    def describe(self) -> str:
        return self.help if callable(self.choices) else f"{self.help} One of: {', '.join(self.choices)}."


def _match(text: str, keys: Sequence[str]) -> str:
    if text in keys:
        return text
    for key in keys:
        if key.casefold() == text.casefold():
            return key
    raise Refusal(f"“{text}” is not one of: {', '.join(keys[:20])}.")


def axis_names(available: AvailableData) -> dict[str, str]:
    """The choices of a `Choice` that picks an axis of the table."""
    return {axis.name: axis.name for axis in available.dataset.axes} if isinstance(available.dataset, Table) else {}


def axis_names_or_none(available: AvailableData) -> dict[str, str]:
    """The choices of a `Choice` that may pick an axis, and starts on none. That key is no axis's name."""
    names = axis_names(available)
    return {free_name("none", names): "None", **names}


@dataclass(eq=False)
class MultiChoice(Option[tuple[str, ...]]):
    """Any keys of `choices`, comma-separated on the command line. Without a `default`, all are ticked."""

    choices: Mapping[str, str] | Callable[[AvailableData], Mapping[str, str]]
    default: tuple[str, ...] | None = None

    @property
    def speaks_of_categories(self) -> bool:
        return callable(self.choices)

    def offered(self, available: AvailableData) -> Mapping[str, str]:
        """The label of each key that can be ticked with this data."""
        return self.choices(available) if callable(self.choices) else self.choices

    def read(self, stored: "Stored | None", available: AvailableData) -> tuple[str, ...]:
        keys = list(self.offered(available))
        if stored is None:
            return tuple(keys) if self.default is None else self.default
        items = [item for item in stored.split(",") if item.strip()] if isinstance(stored, str) else stored
        ticked = {_match(single_text(item), keys) for item in items}
        return tuple(key for key in keys if key in ticked)

    def arguments(self, stored: Stored, available: AvailableData) -> list[str]:
        return [",".join(self.read(stored, available))]

    def describe(self) -> str:
        return self.help if callable(self.choices) else f"{self.help} Any of: {', '.join(self.choices)}."


@dataclass(eq=False)
class Switch(Option[bool]):
    """Yes or no."""

    default: bool = False

    def read(self, stored: "Stored | None", available: AvailableData) -> bool:
        if stored is None:
            return self.default
        return _match(single_text(stored), SWITCH_ANSWERS) in _YES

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
