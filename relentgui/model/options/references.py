"""Options that pick other datasets."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Generic, TypeVar

from relentgui.model.data.datasets import Dataset
from relentgui.model.options.base import AvailableData, Option, Stored, T, as_sequence, single_text

D = TypeVar("D", bound=Dataset)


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
        """The datasets of the right kind, by identifier."""
        return {key: other for key, other in available.others.items() if isinstance(other, self.kind)}

    def chosen(self, stored: "Stored | None", available: AvailableData) -> list[str]:
        """The identifiers in use. A dataset that has been removed is no longer chosen."""
        offered = self.offered(available)
        if stored is None:
            suitable = [key for key, other in offered.items() if self.automatic and self.accepts(other, available)]
            return suitable if self.repeats else suitable[:1]
        return [key for key in map(single_text, as_sequence(stored)) if key in offered]


class OtherDataset(Reference[D | None, D]):
    """One other dataset, or None."""

    def read(self, stored: "Stored | None", available: AvailableData) -> D | None:
        return next((self.offered(available)[key] for key in self.chosen(stored, available)), None)


class OtherDatasets(Reference[tuple[D, ...], D]):
    """Any number of other datasets."""

    repeats = True

    def read(self, stored: "Stored | None", available: AvailableData) -> tuple[D, ...]:
        return tuple(self.offered(available)[key] for key in self.chosen(stored, available))
