"""The parts of a project that are not JSON: arrays, long lists of words, and the bytes of documents.

They go to a sink, which gives the name of a member in return, and come back from a store.
"""

import json
from typing import Protocol

import msgspec
import numpy as np

from relentgui.files.project_records import ArrayRecord
from relentgui.maths.arrays import Numbers
from relentgui.model.data.variables import WORDS

WHOLE = ("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")
REAL = ("float32", "float64", *WHOLE)

_WORDS_A_LINE = 10_000
"""One call for all the words of a large file would hold the GIL."""


class Sink(Protocol):
    """Where arrays and bytes go when a project is written."""

    def put(self, content: bytes | Numbers, folder: str) -> str:
        """Keep the content in a folder of the archive, and give the name of its member."""


class Store(Protocol):
    """Where arrays and bytes come from when a project is read."""

    def content(self, member: str) -> bytes:
        """The bytes of a member."""

    def array(self, member: str, dtype: str, shape: tuple[int, ...]) -> Numbers:
        """A member as an array."""


def put_array(values: Numbers, sink: Sink) -> ArrayRecord:
    """Store an array, and give its record."""
    return ArrayRecord(sink.put(values, "arrays"), values.dtype.name, values.shape)


def put_optional_array(values: Numbers | None, sink: Sink) -> ArrayRecord | None:
    """Store an array, if there is one."""
    return None if values is None else put_array(values, sink)


def get_array(record: ArrayRecord, store: Store, types: tuple[str, ...], dimensions: int) -> Numbers:
    """The array of a record, which must be of one of these types."""
    require(record.type in types and len(record.shape) == dimensions, f"“{record.member}” is the wrong kind of array")
    return store.array(record.member, record.type, record.shape)


def put_words(words: Numbers, sink: Sink) -> str:
    """Store words as lines of JSON lists, and give the name of their member."""
    starts = range(0, len(words), _WORDS_A_LINE)
    lines = [msgspec.json.encode(words[start : start + _WORDS_A_LINE].tolist()) for start in starts]
    return sink.put(b"\n".join(lines), "words")


def get_words(member: str, store: Store) -> Numbers:
    """The words of a member."""
    lines = store.content(member).splitlines()
    parts = [np.array(msgspec.convert(json.loads(line), list[str]), dtype=WORDS) for line in lines]
    return np.concatenate([np.array([], dtype=WORDS), *parts])


def require(holds: bool, fault: str) -> None:
    """Raise ValueError with the fault, which the message about a damaged file then names."""
    if not holds:
        raise ValueError(fault)
