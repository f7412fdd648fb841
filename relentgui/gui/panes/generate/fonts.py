"""What to say when the machine has no font for the script of a text."""

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtGui import QFontMetrics

from relentgui.gui.widgets.theme import appearance

_MOST_MISSING = 0.25
"""The share of a text's different characters that may be boxes before the text is withheld."""


@dataclass(frozen=True)
class FontNotice:
    """A `message`, which is empty if all can be drawn. One that `replaces_text` is shown in place of the text."""

    message: str = ""
    replaces_text: bool = False


def can_draw(character: str) -> bool:
    """Whether the window's font, or one that it falls back on, has the character."""
    return QFontMetrics(appearance().font()).inFontUcs4(ord(character))


def font_notice(symbols: Iterable[str]) -> FontNotice:
    """The notice for a text of these symbols."""
    characters = {character for character in set("".join(symbols)) if character.isprintable()}
    missing = {character for character in characters if not character.isascii() and not can_draw(character)}
    if not missing:
        return FontNotice()
    # This brings in matplotlib, which is slow to import.
    from relentgui.files.export.lettering import missing_font_notice, missing_scripts

    scripts = missing_scripts(missing, can_draw)
    if not scripts or len(missing) <= _MOST_MISSING * len(characters):
        return FontNotice(missing_font_notice(missing, can_draw))
    message = (
        f"No font was found for {', '.join(scripts)}, so the text cannot be shown. Install a font that has it, "
        "then start relentgui again. What is written can still be copied and saved."
    )
    return FontNotice(message, replaces_text=True)
