"""Where the checkout is, and how a system says that a file is missing."""

from pathlib import Path

ROOT = Path(__file__).parents[2]

NO_SUCH_FILE = "(No such file|cannot find the file|File not found)"
"""A pattern for how Unix, Windows and Wine say it."""
