"""Writing a file so that a failure, or a kill, leaves the old one whole."""

import contextlib
import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from relentgui.errors import Refusal

_WAITS_SECONDS = (0.02, 0.08, 0.2)
"""How long to wait, each time, for a virus scanner or an indexer on Windows to let go of a file."""


def write_atomically(path: Path, content: bytes) -> None:
    """Write the whole file, or leave the old one as it was."""
    with replacing(path) as file:
        file.write(content)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete and on disk. A failure is refused with its cause."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device is written to, never replaced. A folder fails here.
            with path.open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "The file is read-only")
        partial = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.part")
        try:
            with partial.open("xb") as file:
                if target.exists():
                    # Memory sticks and some shared drives have no permissions to set.
                    with contextlib.suppress(OSError):
                        shutil.copymode(target, partial)
                yield file
                file.flush()
                os.fsync(file.fileno())
            _put_in_place(partial, target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror or error}.") from None


def _put_in_place(complete: Path, target: Path) -> None:
    if sys.platform == "win32":
        _replace_unless_held(complete, target)
    else:
        complete.replace(target)


def _replace_unless_held(complete: Path, target: Path) -> None:
    """Windows does not replace a file that a program has open, and says only that access is denied."""
    for seconds in (0, *_WAITS_SECONDS):
        time.sleep(seconds)
        with contextlib.suppress(PermissionError):
            complete.replace(target)
            return
    raise OSError(errno.EACCES, "It seems to be open in another program. Close it there, or choose another name")
