"""Categories that are named after a colour, such as red hair, are never drawn in another."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from relentgui.model.report.palette import SERIES, Ink

if TYPE_CHECKING:
    from relentgui.model.report.plots import Mark

_HUES = {
    "red": Ink.REJECT,
    "orange": Ink.MODEL,
    "green": Ink.FIT,
    "blue": Ink.DATA,
    "pink": Ink.RIVAL,
    "yellow": Ink.YELLOW,
    "blond": Ink.YELLOW,
    "blonde": Ink.YELLOW,
    "brown": Ink.BROWN,
    "hazel": Ink.HAZEL,
    "purple": Ink.PURPLE,
    "violet": Ink.PURPLE,
}
_COLOURS = _HUES | {"black": Ink.BLACK, "white": Ink.WHITE, "grey": Ink.MUTED, "gray": Ink.MUTED}
"""Black and white count as colours only beside a hue. Alone they more often name people."""

_NEUTRAL = (Ink.TEXT, Ink.MUTED)
_COLOUR_WORD = re.compile(r"(?:(?:light|dark|pale) )?(\w+)(?:, .*)?")


def with_true_colours(marks: Sequence["Mark"]) -> list["Mark"]:
    """The marks, each in the colour that its label names. Points with colours among their names become neutral."""
    inks = _inks_by_label(marks)
    recoloured = []
    neutral_count = 0
    for mark in marks:
        if mark.label in inks:
            mark = replace(mark, ink=inks[mark.label])
        elif hasattr(mark, "symbol") and any(_word(name) in _HUES for name in getattr(mark, "names", ())[:200]):
            mark = replace(mark, ink=_NEUTRAL[neutral_count % len(_NEUTRAL)])
            neutral_count += 1
        recoloured.append(mark)
    return recoloured


def _word(label: str) -> str:
    match = _COLOUR_WORD.fullmatch(label.strip().casefold())
    return match[1] if match else ""


def _inks_by_label(marks: Sequence["Mark"]) -> dict[str, Ink]:
    """The new inks. A label whose ink is wanted for a colour's name takes one that is free."""
    given = {mark.label: mark.ink for mark in marks if mark.label}
    if not any(_word(label) in _HUES for label in given):
        return {}
    inks: dict[str, Ink] = {}
    for label in given:
        if _word(label) in _COLOURS:
            ink = _COLOURS[_word(label)]
            inks[label] = Ink.MUTED if ink in inks.values() else ink
    kept = {ink for label, ink in given.items() if label not in inks}
    taken = set(inks.values())
    free = [ink for ink in (*_NEUTRAL, *SERIES[:-2], Ink.PURPLE, Ink.BROWN) if ink not in taken | kept]
    displaced = [label for label, ink in given.items() if label not in inks and ink in taken]
    return inks | dict(zip(displaced, free, strict=False))
