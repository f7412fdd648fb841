"""Words of a command line, as the shell of this system writes and reads them."""

import glob
import re
import shlex
import sys
from collections.abc import Iterable


def program_name() -> str:
    """The program that runs a command. In a Windows bundle, `relentgui` has no console to print to."""
    is_bundle = getattr(sys, "frozen", False)
    return "relentgui-cli" if is_bundle and sys.platform == "win32" else "relentgui"


def shell_quoted(word: str) -> str:
    """The word, in quotation marks if the shell would otherwise change it."""
    return _quoted_for_windows(word) if sys.platform == "win32" else shlex.quote(word)


def _quoted_for_windows(word: str) -> str:
    if re.fullmatch(r"[\w.:=/-]+", word):
        return word
    # A backslash is special only before a quotation mark.
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'


def with_wildcards_expanded(names: Iterable[str]) -> list[str]:
    """File names, with `*` and `?` expanded on Windows, whose shells leave that to the program."""
    return [match for name in names for match in _matches(name)] if sys.platform == "win32" else list(names)


def _matches(name: str) -> list[str]:
    """Brackets are ordinary letters there. A name that matches nothing is kept, to be refused by name."""
    return sorted(glob.glob(name.replace("[", "[[]")), key=str.casefold) or [name]
