"""Text that a spreadsheet would take for a formula: shielding it in a CSV file, and reading it back."""

import codecs
import re

_FORMULA = re.compile(r"'*\s*(?![-+]\d+(\.\d+)?$)[-+=@]\s*\S")
"""What a spreadsheet would compute, or what looks shielded already. A lone sign, or a signed number, is left alone."""


def inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unshielded(words: list[str], content: bytes) -> list[str]:
    """The distinct cells of a file, less the apostrophes of `inert`, if the file is signed as ours are."""
    if not content.startswith(codecs.BOM_UTF8) or b"'" not in content:
        return words
    shielded = {word for word in words if word.startswith("'") and _FORMULA.match(word, 1)}
    # Cells that differ in the file must not become one.
    bare = set(words) - shielded if shielded else set()
    return [word[1:] if word in shielded and word[1:] not in bare else word for word in words]
