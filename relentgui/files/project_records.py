"""The records of `project.json` and of an autosave. Every name here is part of format 1, and must never change."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from relentgui.model.project.project import LEVEL


class ArrayRecord(Struct):
    """An array: the member that holds it, numpy's name for its type, and its shape."""

    member: str
    type: str
    shape: tuple[int, ...]


class FileRecord(Struct):
    """A source file: its name, and the member that holds its bytes."""

    name: str
    member: str


class SourceRecord(Struct):
    """The files that a dataset was read from, and the choices made in reading them."""

    files: tuple[FileRecord, ...]
    choices: dict[str, str]


class AxisRecord(Struct):
    """A variable of a table."""

    name: str
    labels: tuple[str, ...]


class DatasetRecord(Struct, tag_field="kind"):
    """What every kind of dataset has."""

    name: str
    origin: str
    notices: tuple[str, ...]
    source: SourceRecord | None


class TableRecord(DatasetRecord, tag="table"):
    """A table of counts."""

    axes: Annotated[tuple[AxisRecord, ...], Meta(min_length=1)]
    values: ArrayRecord
    excluded: ArrayRecord | None
    percentages: bool


class SeriesRecord(DatasetRecord, tag="series"):
    """Numeric columns."""

    columns: tuple[str, ...]
    values: ArrayRecord
    times: ArrayRecord | None
    time_unit: str


class SymbolicRecord(DatasetRecord):
    """What a text and its r-gram counts share."""

    alphabet: str
    separator: str
    symbols: tuple[str, ...]


class TextRecord(SymbolicRecord, tag="text"):
    """A text, or sequences of states."""

    codes: ArrayRecord
    starts: ArrayRecord
    record_names: tuple[str, ...]


class GramsRecord(SymbolicRecord, tag="grams"):
    """The r-gram counts of a text."""

    grams: ArrayRecord
    counts: ArrayRecord


class Contents(Struct):
    """The datasets of a project file, by identifier."""

    datasets: dict[str, TableRecord | SeriesRecord | TextRecord | GramsRecord]


class PinRecord(Struct):
    """An entry of the report."""

    analysis: str
    dataset: str
    options: dict[str, Any]
    note: str


class StateRecord(Struct):
    """All of a project but its datasets."""

    title: str
    unit: Literal["nats", "bits"]
    level: Annotated[float, Meta(ge=LEVEL.least, le=LEVEL.most)]
    issued: int
    view: dict[str, str]
    slots: dict[str, dict[str, Any]]
    pins: tuple[PinRecord, ...]
    strict_numbers: bool = False
    """Its options were typed under the rule that refuses an ambiguous number, and need no migration."""


class AutosaveRecord(Struct):
    """What an autosave adds: the file of each dataset, the project's own file and stamp, and a few words on it."""

    parts: dict[str, str]
    home: tuple[str, str] | None
    about: str
