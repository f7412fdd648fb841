"""The user's notes: paragraphs of plain text, with formulas between dollars as in a lesson."""

from relentgui.files.formulas import outline
from relentgui.model.project.lesson_text import FORMULA, Math, Prose


def pieces_of(note: str) -> list[Prose | Math]:
    """A note as runs of words and formulas. `\\$` is a dollar sign."""
    runs = enumerate(FORMULA.split(note))
    return [Math(run) if place % 2 else Prose(run.replace(r"\$", "$")) for place, run in runs if run]


def paragraphs_of(note: str) -> list[list[str | Math]]:
    """Each paragraph as it is printed. A formula that cannot be typeset is printed as it was typed."""
    return [list(map(_printed, pieces_of(paragraph))) for paragraph in note.strip().split("\n\n") if paragraph]


def _printed(piece: Prose | Math) -> str | Math:
    if isinstance(piece, Prose):
        return piece.text
    try:
        outline(piece.tex, 10)
    except (ValueError, IndexError, RecursionError):
        return f"${piece.tex}$"
    return piece
