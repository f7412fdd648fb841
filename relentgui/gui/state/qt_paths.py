"""File names between Qt, which takes them as UTF-8 on every Unix, and Python, which follows the locale."""

import os
from pathlib import Path


def path_from_qt(name: str) -> Path:
    """The path under which Python finds the file that Qt calls by this name."""
    return Path(os.fsdecode(name.encode("utf-8")))


def path_for_qt(path: Path) -> str:
    """The name under which Qt finds this file."""
    return os.fsencode(path).decode("utf-8", errors="replace")
