"""The user's notes: paragraphs of plain text, with formulas between dollars as in a lesson."""

from dataclasses import dataclass

from relentgui.files.formulas import Outline, outline
from relentgui.model.project.lesson_text import FORMULA, Math, Prose


@dataclass(frozen=True)
class SetFormula:
    """A formula within a text, with its shapes."""

    tex: str
    shape: Outline


Run = str | SetFormula


def pieces_of(note: str) -> list[Prose | Math]:
    """A note as runs of words and formulas. `\\$` is a dollar sign."""
    runs = enumerate(FORMULA.split(note))
    return [Math(run) if place % 2 else Prose(run.replace(r"\$", "$")) for place, run in runs if run]


def paragraphs_of(note: str, points: float) -> list[list[Run]]:
    """Each paragraph as it is printed, with its formulas in type of this size."""
    return [
        [set_formula(piece.tex, points) if isinstance(piece, Math) else piece.text for piece in pieces_of(paragraph)]
        for paragraph in note.strip().split("\n\n")
        if paragraph
    ]


def set_formula(tex: str, points: float) -> Run:
    """A formula with its shapes or, if it cannot be typeset, as it was typed."""
    try:
        return SetFormula(tex, outline(tex, points))
    except (ValueError, IndexError, RuntimeError):
        return f"${tex}$"
