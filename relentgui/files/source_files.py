"""The files on disk that datasets were read from: whether they have changed, and never writing over one."""

import contextlib
import hashlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.files.reading.formats.sources import MOST_BYTES, files_of
from relentgui.model.data.provenance import Source, fingerprint_of


def example_keys(source: Source) -> list[str]:
    """The shipped examples whose file has the very bytes of this source."""
    names = [name for name, _ in source.files]
    return [
        key
        for key, example in examples().items()
        if names == [example.file] and Source(((example.file, example.content()),)).fingerprint == source.fingerprint
    ]


def with_content_at_hand(source: Source) -> Source | None:
    """The source with its bytes, if it still has them or they ship with the app."""
    if source.has_content:
        return source
    for key in example_keys(source):
        example = examples()[key]
        return replace(source, files=((example.file, example.content()),), absent_content="")
    return None


def is_on_disk(source: Source) -> bool:
    """Whether its files or folders are still where they were opened."""
    with contextlib.suppress(OSError, ValueError):
        return bool(source.paths) and all(path.is_file() or path.is_dir() for path in map(Path, source.paths))
    return False


class DiskFingerprints:
    """The fingerprints of sources as they now are on disk. A file is read again only once its time or size differs."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, ...], tuple[object, str]] = {}

    def of(self, source: Source) -> str:
        """The present fingerprint of a source's files, or "" if they cannot be read."""
        if not is_on_disk(source):
            return ""
        try:
            files = [path for _, path in files_of(map(Path, source.paths))]
            statuses = [file.stat() for file in files if file]
            if sum(status.st_size for status in statuses) > MOST_BYTES:
                return ""
            stamp = files, [(status.st_mtime_ns, status.st_size) for status in statuses]
            if source.paths not in self._known or self._known[source.paths][0] != stamp:
                self._known[source.paths] = stamp, fingerprint_of(map(_digest, files))
        except (OSError, Refusal):
            return ""
        return self._known[source.paths][1]


def _digest(file: Path | None) -> bytes:
    if file is None:
        return hashlib.sha256().digest()
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def has_a_source_name(path: Path, sources: Iterable[Source]) -> bool:
    """Whether a source has a file of this name, in any folder and any letter case."""
    return any(Path(name).name.casefold() == path.name.casefold() for source in sources for name, _ in source.files)


def refuse_replacing_a_source(path: Path, sources: Iterable[Source]) -> None:
    """Refuse to write a file that a dataset was read from, under any of its names, or after it has been moved."""
    for source in sources:
        with contextlib.suppress(OSError, ValueError):
            if path.is_file() and _is_file_of(path, source):
                raise Refusal(f"{path.name} is the file that your data was read from. Save under another name.")


def _is_file_of(path: Path, source: Source) -> bool:
    opened = [each for each in map(Path, source.paths) if each.exists()]
    if any(path.samefile(each) for each in opened):
        return True
    if not has_a_source_name(path, [source]):
        return False
    return (
        any(path.resolve().is_relative_to(each.resolve()) for each in opened)
        or fingerprint_of([_digest(path)]) == source.fingerprint
    )
