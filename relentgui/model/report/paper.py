"""Words that speak of the window, such as “Drag the model”, and how they read on paper."""

from dataclasses import replace
from typing import Self

from relentgui.model.numbers import Words
from relentgui.model.report.plots import Plot


class ScreenText(str):
    """Text for the screen, with what stands for it on paper, which by default is nothing.

    Joining it to other text gives a plain string, so it must be the whole of a label or a piece of `Words`.
    """

    on_paper: str

    def __new__(cls, on_screen: str, on_paper: str = "") -> Self:
        text = super().__new__(cls, on_screen)
        text.on_paper = on_paper
        return text


def with_hint(fact: str, hint: str) -> ScreenText:
    """A statement, followed on screen alone by a sentence on what to do."""
    return ScreenText(f"{fact} {hint}", fact)


def text_on_paper(text: str) -> str:
    """A text as it is printed."""
    return text.on_paper if isinstance(text, ScreenText) else text


def words_on_paper(words: Words) -> Words:
    """Words as they are printed."""
    if isinstance(words, str):
        return text_on_paper(words)
    return tuple(text_on_paper(piece) if isinstance(piece, str) else piece for piece in words)


def plot_on_paper(plot: Plot) -> Plot:
    """A plot with its legend as it is printed."""
    return replace(plot, marks=tuple(replace(mark, label=text_on_paper(mark.label)) for mark in plot.marks))
