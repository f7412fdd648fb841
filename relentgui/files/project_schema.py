"""A project as the JSON values of format 1, and back.

Arrays and the bytes of source files are not JSON: they go to a store, which gives the name of a member in return.
Reading checks every value, and raises ValueError or msgspec's ValidationError for one that a project cannot hold.
"""

import re
from collections.abc import Mapping
from typing import Any, Protocol

import msgspec

from relentgui.files import project_records as records
from relentgui.files.migrations import TYPED_FILE_NAME, with_plain_numbers, with_provenance
from relentgui.maths.arrays import Numbers
from relentgui.maths.sequences.grams import GramCounts
from relentgui.model.data.datasets import Axis, Dataset, Series, Source, Table
from relentgui.model.data.texts import Grams, Symbolic, Text
from relentgui.model.options import Stored
from relentgui.model.project.project import NO_DATASET, Pin, Project

Json = dict[str, Any]

_WHOLE = ("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")
_REAL = ("float32", "float64", *_WHOLE)
_DEEPEST_OPTION = 8


class Sink(Protocol):
    """Where arrays and source files go when a project is written."""

    def put(self, content: bytes | Numbers) -> str:
        """Keep the content, and give the name of its member."""


class Store(Protocol):
    """Where arrays and source files come from when a project is read."""

    def content(self, member: str) -> bytes:
        """The bytes of a member."""

    def array(self, member: str, dtype: str, shape: tuple[int, ...]) -> Numbers:
        """A member as an array."""


def _plain(stored: "Stored | Mapping[str, Stored]") -> object:
    if isinstance(stored, Mapping):
        return {name: _plain(value) for name, value in stored.items()}
    return stored if isinstance(stored, str) else [_plain(item) for item in stored]


def describe_state(project: Project) -> Json:
    """All of a project but its datasets, as JSON values."""
    entry = _state(project)
    if _state(with_plain_numbers(project)) != entry:
        entry["strict_numbers"] = True
    return entry


def _state(project: Project) -> Json:
    return {
        "title": project.title,
        "unit": project.unit,
        "level": project.level,
        "issued": project.issued,
        "view": dict(project.view),
        "slots": {key: _plain(slots) for key, slots in project.slots.items()},
        "pins": [
            {"analysis": pin.analysis, "dataset": pin.dataset, "options": _plain(pin.stored), "note": pin.note}
            for pin in project.pins
        ],
    }


def describe_dataset(dataset: Dataset, sink: Sink) -> Json:
    """A dataset as JSON values. Its arrays and source files go to the sink."""

    def array(values: Numbers | None) -> Json | None:
        if values is None:
            return None
        return {"member": sink.put(values), "type": values.dtype.name, "shape": values.shape}

    entry: Json = {
        "kind": dataset.kind,
        "name": dataset.name,
        "origin": dataset.credit,
        "notices": dataset.notices,
        "source": _describe_source(dataset.source, sink) if dataset.source else None,
    }
    if isinstance(dataset, Symbolic):
        entry |= {"alphabet": dataset.alphabet, "separator": dataset.separator, "symbols": dataset.symbols}
    match dataset:
        case Table():
            entry["axes"] = [{"name": axis.name, "labels": axis.labels} for axis in dataset.axes]
            entry |= {"values": array(dataset.values), "excluded": array(dataset.excluded)}
            entry["percentages"] = bool(dataset.percentages)
        case Series():
            entry |= {"columns": dataset.columns, "values": array(dataset.values)}
            entry |= {"times": array(dataset.times), "time_unit": dataset.time_unit}
        case Text():
            entry |= {"codes": array(dataset.codes), "starts": array(dataset.starts)}
            entry["record_names"] = dataset.record_names
        case Grams():
            entry |= {"grams": array(dataset.table.grams), "counts": array(dataset.table.counts)}
        case _:
            raise TypeError(f"The project file has no place for {type(dataset).__name__}.")
    return entry


def _describe_source(source: Source, sink: Sink) -> Json:
    files = [
        {"name": TYPED_FILE_NAME if source.is_typed else name, "member": sink.put(content)}
        for name, content in source.files
    ]
    return {"files": files, "choices": dict(source.choices)}


def restore_state(entry: Json, datasets: Mapping[str, Dataset]) -> Project:
    """The project that `describe_state` described, with these datasets."""
    state = msgspec.convert(entry, records.StateRecord)
    pins = tuple(Pin(pin.analysis, pin.dataset, _options(pin.options), pin.note) for pin in state.pins)
    _require(NO_DATASET not in datasets, "a dataset has no identifier")
    _require(all(pin.dataset in (NO_DATASET, *datasets) for pin in pins), "a pin has lost its dataset")
    numbers_in_use = [int(key[1:]) for key in datasets if re.fullmatch(r"d[0-9]+", key)]
    project = Project(
        datasets=datasets,
        slots={key: _options(slots) for key, slots in state.slots.items()},
        unit=state.unit,
        level=state.level,
        view=state.view,
        title=state.title,
        pins=pins,
        issued=max(state.issued, 0, *numbers_in_use),
    )
    return project if state.strict_numbers else with_plain_numbers(project)


def restore_datasets(entry: Json, store: Store) -> dict[str, Dataset]:
    """The datasets of a project file, by identifier."""
    contents = msgspec.convert(entry, records.Contents)
    return {key: with_provenance(_dataset(record, store)) for key, record in contents.datasets.items()}


def _dataset(record: records.DatasetRecord, store: Store) -> Dataset:
    common: Json = {"name": record.name, "origin": record.origin, "notices": record.notices}
    if record.source is not None:
        files = tuple((file.name, store.content(file.member)) for file in record.source.files)
        is_typed = bool(files) and files[0][0] == TYPED_FILE_NAME
        common["source"] = Source(files, record.source.choices, is_typed=is_typed)
    if isinstance(record, records.SymbolicRecord):
        common |= {"symbols": record.symbols, "separator": record.separator, "alphabet": record.alphabet}
    match record:
        case records.TableRecord():
            return _table(record, store, common)
        case records.SeriesRecord():
            return _series(record, store, common)
        case records.TextRecord():
            return _text(record, store, common)
        case records.GramsRecord():
            return _grams(record, store, common)
    raise TypeError(type(record).__name__)


def _table(record: records.TableRecord, store: Store, common: Json) -> Table:
    axes = tuple(Axis(axis.name, axis.labels) for axis in record.axes)
    values = _array(record.values, store, _REAL, len(axes))
    excluded = None
    if record.excluded is not None:
        excluded = _array(record.excluded, store, ("bool",), len(axes))
        _require(excluded.shape == values.shape, "a table has the wrong shape")
    return Table(**common, axes=axes, values=values, excluded=excluded, percentages=record.percentages)


def _series(record: records.SeriesRecord, store: Store, common: Json) -> Series:
    values = _array(record.values, store, _REAL, 2)
    _require(len(record.columns) == values.shape[1], "a series has the wrong shape")
    times = None
    if record.times is not None:
        times = _array(record.times, store, _REAL, 1)
        _require(len(times) == len(values), "a series has the wrong shape")
    return Series(**common, columns=record.columns, values=values, times=times, time_unit=record.time_unit)


def _text(record: records.TextRecord, store: Store, common: Json) -> Text:
    codes = _array(record.codes, store, _WHOLE, 1)
    _require_in_alphabet(codes, record.symbols)
    starts = _array(record.starts, store, _WHOLE, 1)
    is_ordered = len(starts) and starts[0] == 0 and starts[-1] <= len(codes) and (starts[1:] >= starts[:-1]).all()
    _require(bool(is_ordered), "the records of a text are out of order")
    return Text(**common, codes=codes, starts=starts, record_names=record.record_names)


def _grams(record: records.GramsRecord, store: Store, common: Json) -> Grams:
    grams = _array(record.grams, store, _WHOLE, 2)
    _require_in_alphabet(grams, record.symbols)
    counts = _array(record.counts, store, _WHOLE, 1)
    _require(len(counts) == len(grams) and counts.min(initial=0) >= 0, "the counts do not match the grams")
    return Grams(**common, table=GramCounts(grams, counts))


def _array(record: records.ArrayRecord, store: Store, types: tuple[str, ...], dimensions: int) -> Numbers:
    _require(record.type in types and len(record.shape) == dimensions, f"“{record.member}” is the wrong kind of array")
    return store.array(record.member, record.type, record.shape)


def _require_in_alphabet(codes: Numbers, symbols: tuple[str, ...]) -> None:
    _require(not codes.size or 0 <= codes.min() <= codes.max() < len(symbols), "a symbol is not in the alphabet")


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _options(values: Json) -> dict[str, Stored]:
    return {name: _stored(value) for name, value in values.items()}


def _stored(value: object, depth: int = 0) -> Stored:
    """msgspec cannot check a recursive alias, so lists are walked here."""
    if isinstance(value, list):
        _require(depth < _DEEPEST_OPTION, "an option is nested too deeply")
        return [_stored(item, depth + 1) for item in value]
    stored: Stored = msgspec.convert(value, str | dict[str, str])
    return stored
