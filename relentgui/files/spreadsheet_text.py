"""Text that a spreadsheet would take for a formula: shielding it in a CSV file, and reading it back."""

import re

_FORMULA = re.compile(r"\s*(?![-+]\d+(\.\d+)?$)[-+=@]\s*\S")
"""What a spreadsheet would compute. A lone sign, or a signed number, is left alone."""


def inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unshielded(cell: str) -> str:
    """The text of a cell, less the apostrophe that `inert` put before it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
