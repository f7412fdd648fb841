"""Text with its accents taken off, for sorting and matching."""

import unicodedata


def without_accents(text: str) -> str:
    """The text in its compatibility decomposition, less the combining marks."""
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(character for character in decomposed if not unicodedata.combining(character))
