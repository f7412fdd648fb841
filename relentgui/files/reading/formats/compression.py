"""Bytes that are packed with gzip, within the limit on what they unpack to."""

import gzip
import io
import zlib
from collections.abc import Iterable

from relentgui.errors import Refusal
from relentgui.files.reading.formats import sources

_GZIP = b"\x1f\x8b\x08"
_SUFFIX = ".gz"
_TAR = b"ustar"
_TAR_OFFSET = 257
_BLOCK = 1 << 20


def gunzip(content: bytes, most_bytes: int) -> bytes:
    """What gzip packed. It is refused if it is damaged, or as soon as it passes `most_bytes`."""
    unpacked = io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as stream:
            while block := stream.read(_BLOCK):
                unpacked.write(block)
                if unpacked.tell() > most_bytes:
                    raise sources.unpacks_too_large()
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise Refusal("It is damaged, or is not whole. Save or download it again.") from None
    return unpacked.getvalue()


def unpacked_name(name: str) -> str:
    """The name that a file has once it is unpacked: `votes.csv` for `votes.csv.gz`."""
    return name[: -len(_SUFFIX)] if name.lower().endswith(_SUFFIX) else name


def unpacked_files(files: Iterable[tuple[str, bytes]]) -> tuple[tuple[str, bytes], ...]:
    """The name and the bytes of each file, with gzip undone. Browsers may unpack a file and leave its name."""
    unpacked = []
    room = sources.MOST_BYTES
    for name, content in files:
        if content.startswith(_GZIP):
            content = gunzip(content, room)
            room -= len(content)
            if content.startswith(_TAR, _TAR_OFFSET):
                raise Refusal("It is a tar archive. Unpack it, and open the folder.")
        # A folder's files that are only to be named have no bytes.
        unpacked.append((unpacked_name(name) if content else name, content))
    return tuple(unpacked)
