"""A project as JSON values, and back. Every name here is part of the file format, and must never change.

Arrays and the bytes of source files are not JSON: they go to a store, which gives the name of a member in return.
Reading checks every value, and raises ValueError or TypeError for one that a project cannot hold.
"""

import re
from collections.abc import Mapping
from typing import Any, Protocol, TypeVar

from relentgui.maths.arrays import Numbers
from relentgui.maths.sequences.grams import GramCounts
from relentgui.model.data.datasets import Axis, Dataset, Series, Source, Table
from relentgui.model.data.texts import Grams, Symbolic, Text
from relentgui.model.options import Stored
from relentgui.model.project.project import LEVEL, NO_DATASET, Pin, Project

T = TypeVar("T")
Json = dict[str, Any]

_WHOLE = ("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")
_REAL = ("float32", "float64", *_WHOLE)


class Sink(Protocol):
    def put(self, content: bytes | Numbers) -> str: ...


class Store(Protocol):
    def content(self, member: str) -> bytes: ...
    def array(self, member: str, dtype: str, shape: tuple[int, ...]) -> Numbers: ...


def describe_state(project: Project) -> Json:
    """All but the datasets."""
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


def _plain(stored: "Stored | Mapping[str, Stored]") -> object:
    if isinstance(stored, Mapping):
        return {name: _plain(value) for name, value in stored.items()}
    return stored if isinstance(stored, str) else [_plain(item) for item in stored]


def describe_dataset(dataset: Dataset, sink: Sink) -> Json:
    def array(values: Numbers | None) -> Json | None:
        if values is None:
            return None
        return {"member": sink.put(values), "type": values.dtype.name, "shape": values.shape}

    source = dataset.source and {
        "files": [{"name": name, "member": sink.put(content)} for name, content in dataset.source.files],
        "choices": dict(dataset.source.choices),
    }
    entry: Json = {"kind": dataset.kind, "name": dataset.name, "origin": dataset.origin}
    entry |= {"notices": dataset.notices, "source": source}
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


def restore_state(entry: Json, datasets: Mapping[str, Dataset]) -> Project:
    pins = tuple(
        Pin(_text(pin, "analysis"), _text(pin, "dataset"), _options(pin["options"]), _text(pin, "note"))
        for pin in checked(entry["pins"], list)
    )
    _require(NO_DATASET not in datasets, "a dataset has no identifier")
    _require(all(pin.dataset in (NO_DATASET, *datasets) for pin in pins), "a pin has lost its dataset")
    _require(entry["unit"] in ("nats", "bits"), "the unit is unknown")
    _require(LEVEL.least <= checked(entry["level"], float) <= LEVEL.most, "the level is out of range")
    in_use = [int(key[1:]) for key in datasets if re.fullmatch(r"d[0-9]+", key)]
    return Project(
        datasets=datasets,
        slots={key: _options(slots) for key, slots in checked(entry["slots"], dict).items()},
        unit=entry["unit"],
        level=entry["level"],
        view=_named_texts(entry["view"]),
        title=_text(entry, "title"),
        pins=pins,
        issued=max(checked(entry["issued"], int), 0, *in_use),
    )


def restore_dataset(entry: Json, store: Store) -> Dataset:
    def array(name: str, types: tuple[str, ...], dimensions: int) -> Numbers:
        found = entry[name]
        shape = tuple(checked(size, int) for size in checked(found["shape"], list))
        _require(found["type"] in types and len(shape) == dimensions, f"“{name}” is the wrong kind of array")
        return store.array(_text(found, "member"), found["type"], shape)

    common: Json = {"name": _text(entry, "name"), "origin": _text(entry, "origin"), "notices": _texts(entry, "notices")}
    if (source := entry["source"]) is not None:
        files = tuple((_text(f, "name"), store.content(_text(f, "member"))) for f in checked(source["files"], list))
        common["source"] = Source(files, _named_texts(source["choices"]))
    kind = _text(entry, "kind")
    if kind == "table":
        axes = tuple(Axis(_text(axis, "name"), _texts(axis, "labels")) for axis in checked(entry["axes"], list))
        values = array("values", _REAL, len(axes))
        excluded = None if entry["excluded"] is None else array("excluded", ("bool",), len(axes))
        _require(bool(axes) and (excluded is None or excluded.shape == values.shape), "a table has the wrong shape")
        shares = checked(entry["percentages"], bool)
        return Table(**common, axes=axes, values=values, excluded=excluded, percentages=shares)
    if kind == "series":
        columns, values = _texts(entry, "columns"), array("values", _REAL, 2)
        times = None if entry["times"] is None else array("times", _REAL, 1)
        fits = len(columns) == values.shape[1] and (times is None or len(times) == len(values))
        _require(fits, "a series has the wrong shape")
        return Series(**common, columns=columns, values=values, times=times, time_unit=_text(entry, "time_unit"))
    _require(kind in ("text", "grams"), f"“{kind[:40]}” is not a kind of dataset")
    symbols = _texts(entry, "symbols")
    common |= {"symbols": symbols, "separator": _text(entry, "separator"), "alphabet": _text(entry, "alphabet")}
    codes = array("codes", _WHOLE, 1) if kind == "text" else array("grams", _WHOLE, 2)
    _require(not codes.size or 0 <= codes.min() <= codes.max() < len(symbols), "a symbol is not in the alphabet")
    if kind == "grams":
        counts = array("counts", _WHOLE, 1)
        _require(len(counts) == len(codes) and counts.min(initial=0) >= 0, "the counts do not match the grams")
        return Grams(**common, table=GramCounts(codes, counts))
    starts = array("starts", _WHOLE, 1)
    ordered = len(starts) and starts[0] == 0 and starts[-1] <= len(codes) and (starts[1:] >= starts[:-1]).all()
    _require(bool(ordered), "the records of a text are out of order")
    return Text(**common, codes=codes, starts=starts, record_names=_texts(entry, "record_names"))


def checked(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise ValueError("a value is of the wrong type")
    return value


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _text(entry: Json, name: str) -> str:
    return checked(entry[name], str)


def _texts(entry: Json, name: str) -> tuple[str, ...]:
    return tuple(checked(item, str) for item in checked(entry[name], list))


def _named_texts(value: object) -> dict[str, str]:
    return {name: checked(item, str) for name, item in checked(value, dict).items()}


def _options(value: object) -> dict[str, Stored]:
    return {name: _stored(item) for name, item in checked(value, dict).items()}


def _stored(value: object, depth: int = 0) -> Stored:
    if isinstance(value, list):
        _require(depth < 8, "an option is nested too deeply")
        return [_stored(item, depth + 1) for item in value]
    return value if isinstance(value, str) else _named_texts(value)
