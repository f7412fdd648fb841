"""The `.relent` file: a zip archive of `project.json`, and one member for each array, list of words and document."""

import contextlib
import json
import math
import struct
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np

from relentgui import __version__
from relentgui.errors import Refusal
from relentgui.files import project_schema as schema
from relentgui.files.project_lessons import stored_datasets
from relentgui.files.writing import replacing
from relentgui.maths.arrays import Numbers, Progress, no_progress
from relentgui.model.data.privacy import as_shown
from relentgui.model.project.project import Project

SUFFIX = ".relent"
FORMAT = "relentgui project"
VERSION = 2

MOST_BYTES = 2 * 2**30
"""For the file, and for its members together once unpacked."""

MOST_DESCRIPTION_BYTES = 64 * 2**20

_DESCRIPTION = "project.json"
_CHUNK = 1 << 20
_FAULTS = (
    ValueError, TypeError, LookupError, EOFError, OverflowError, RuntimeError,
    zipfile.BadZipFile, zlib.error, struct.error, msgspec.ValidationError,
)  # fmt: skip


def save_project(project: Project, path: Path, progress: Progress = no_progress, *, compressed: bool = True) -> None:
    """Write what the project shows, atomically. What `load_project` would refuse for its size is refused here."""
    sink = _Sink()
    stored = stored_datasets(project)
    datasets = {key: schema.describe_dataset(as_shown(dataset), sink) for key, dataset in stored.items()}
    members = {_DESCRIPTION: memoryview(encode({**schema.describe_state(project), "datasets": datasets}))}
    members |= sink.members
    total = sum(map(len, members.values()))
    done = 0
    _check_size(path, len(members[_DESCRIPTION]), total)
    method = zipfile.ZIP_DEFLATED if compressed else zipfile.ZIP_STORED
    with replacing(path) as file, zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        for name, content in members.items():
            with archive.open(name, "w") as member:
                for start in range(0, len(content), _CHUNK):
                    progress(done / total)
                    done += member.write(content[start : start + _CHUNK])


def load_project(path: Path, progress: Progress = no_progress) -> Project:
    """Read a project file. One that is damaged, too large or from a newer release is refused with the cause."""
    with refusing_damage(path):
        _check_size(path, 0, path.stat().st_size)
        with path.open("rb") as file:
            signature = file.read(2)
            if not signature:
                raise Refusal(f"{path.name} is empty.")
            if signature != b"PK":
                raise Refusal(f"{path.name} is not a relentgui project.")
            with zipfile.ZipFile(file) as archive:
                return _read_archive(archive, path, progress)


def _read_archive(archive: zipfile.ZipFile, path: Path, progress: Progress) -> Project:
    if _DESCRIPTION not in archive.namelist():
        raise Refusal(f"{path.name} is damaged, or is not a relentgui project.")
    total = sum(member.file_size for member in archive.infolist())
    _check_size(path, archive.getinfo(_DESCRIPTION).file_size, total)
    store = _Store(archive, total, progress)
    entry = decode(store.content(_DESCRIPTION), path)
    try:
        datasets = schema.restore_datasets(entry, store)
    except Refusal as refusal:
        raise ValueError(str(refusal).rstrip(".")) from None
    return schema.restore_state(entry, datasets)


def encode(entry: schema.Json) -> bytes:
    """JSON under the format's heading. It is made in pieces, because one call for a large alphabet holds the GIL."""
    heading = {"format": FORMAT, "version": VERSION, "written_by": f"relentgui {__version__}"}
    pieces = json.JSONEncoder(ensure_ascii=False, indent=1).iterencode(heading | entry)
    # A file name that is not valid Unicode leaves a lone surrogate, whose backslash form is also JSON's.
    return "".join(pieces).encode("utf-8", "backslashreplace")


def decode(content: bytes, path: Path) -> schema.Json:
    """The JSON that `encode` wrote, once its heading shows a format that this release reads."""
    # msgspec's own decoder refuses the lone surrogates that `encode` may write.
    entry = json.loads(content)
    if not isinstance(entry, dict) or entry.get("format") != FORMAT:
        raise Refusal(f"{path.name} is not a relentgui project.")
    if msgspec.convert(entry["version"], int) > VERSION:
        raise Refusal(
            f"{path.name} was saved by a newer relentgui, in format {entry['version']}. This is relentgui "
            f"{__version__}, which reads format {VERSION}. Update it to open the file."
        )
    return entry


@contextlib.contextmanager
def refusing_damage(path: Path) -> Iterator[None]:
    """Turn a failure to read this file into a refusal that names it."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot open {path}: {error.strerror or error}.") from None
    except MemoryError:
        raise Refusal(f"There is not enough free memory to open {path.name}.") from None
    except _FAULTS as error:
        names_its_cause = type(error) in (ValueError, msgspec.ValidationError)
        cause = str(error) if names_its_cause else "part of it is missing or has been altered"
        raise Refusal(f"{path.name} is damaged: {cause}. The file has been left as it is.") from None


def _check_size(path: Path, description: int, total: int) -> None:
    if total >= MOST_BYTES:
        raise Refusal(f"{path.name} is too large: a project holds less than {MOST_BYTES >> 30} GB of data.")
    if description > MOST_DESCRIPTION_BYTES:
        most = MOST_DESCRIPTION_BYTES >> 20
        raise Refusal(f"{path.name} is too large: a project holds at most {most} MB of labels, options and notes.")


class _Sink:
    """Datasets that share an array or a source file share its member."""

    def __init__(self) -> None:
        self.members: dict[str, memoryview] = {}
        self._names: dict[int, str] = {}
        self._kept: list[bytes | Numbers] = []
        """An id is only unique while its object lives."""

    def put(self, content: bytes | Numbers, folder: str) -> str:
        if id(content) in self._names:
            return self._names[id(content)]
        self._kept.append(content)
        name = f"{folder}/{len(self.members) + 1}"
        if isinstance(content, bytes):
            self.members[name] = memoryview(content)
        else:
            packed = np.ascontiguousarray(content, content.dtype.newbyteorder("<"))
            self.members[name] = packed.reshape(-1).view(np.uint8).data
        self._names[id(content)] = name
        return name


class _Store:
    """Each member is unpacked once, and never past its declared size, so their sum bounds the memory."""

    def __init__(self, archive: zipfile.ZipFile, total: int, progress: Progress) -> None:
        self._archive = archive
        self._total = total
        self._progress = progress
        self._done = 0
        self._contents: dict[str, bytes] = {}
        self._arrays: dict[str, Numbers] = {}

    def content(self, member: str) -> bytes:
        if member not in self._contents:
            self._contents[member] = b"".join(self._chunks(member))
        return self._contents[member]

    def array(self, member: str, dtype: str, shape: tuple[int, ...]) -> Numbers:
        # Made from its name, the type counts as the machine's own, and only those can be read through a memoryview.
        kind = np.dtype(np.dtype(dtype).newbyteorder("<").str)
        size = self._archive.getinfo(member).file_size
        if min(shape, default=0) < 0 or math.prod(shape) * kind.itemsize != size:
            raise ValueError("an array is not of its stated size")
        if member not in self._arrays:
            raw = np.empty(size, np.uint8)
            filled = 0
            for chunk in self._chunks(member):
                raw[filled : filled + len(chunk)] = np.frombuffer(chunk, np.uint8)
                filled += len(chunk)
            if filled < size:
                raise EOFError
            self._arrays[member] = raw
        return self._arrays[member].view(kind).astype(dtype, copy=False).reshape(shape)

    def _chunks(self, member: str) -> Iterator[bytes]:
        listed = self._archive.getinfo(member)
        if listed.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or listed.header_offset < 0:
            raise zipfile.BadZipFile
        with self._archive.open(listed) as file:
            while chunk := file.read(_CHUNK):
                self._done += len(chunk)
                if self._done > self._total:
                    raise ValueError("a member is used both as an array and as a file")
                self._progress(self._done / self._total)
                yield chunk
