"""Colours, shared by the screen and by exports. Inks start from Okabe and Ito's colour-blind-safe set."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

import numpy as np

from relentgui.maths.arrays import Floats


class Ink(Enum):
    """What a mark stands for. Data, model and fit keep their colours everywhere."""

    DATA = "data"
    MODEL = "model"
    FIT = "fit"
    RIVAL = "rival"
    REJECT = "reject"
    EXTRA = "extra"
    TEXT = "text"
    MUTED = "muted"

    # These are only for categories that are named after them.
    YELLOW = "yellow"
    BROWN = "brown"
    HAZEL = "hazel"
    PURPLE = "purple"
    BLACK = "black"
    WHITE = "white"

    # Inks are the keys of caches in every frame, and an Enum's own hash is slow.
    __hash__ = object.__hash__


SERIES = (Ink.DATA, Ink.MODEL, Ink.FIT, Ink.RIVAL, Ink.EXTRA, Ink.REJECT, Ink.TEXT, Ink.MUTED)
"""The inks to cycle through for things with no role of their own."""


@dataclass(frozen=True, eq=False)
class Palette:
    """The colours of one theme. `sequential` and `diverging` are the stops of its two colour ramps.

    The diverging ramp runs from purple to lime, so that a residual is not taken for the data or the model.
    """

    paper: str
    panel: str
    rule: str
    selection: str
    inks: Mapping[Ink, str]
    sequential: tuple[str, ...]
    diverging: tuple[str, ...]

    def __getitem__(self, ink: Ink) -> str:
        return self.inks[ink]

    def text_on(self, ink: Ink) -> str:
        """The colour of text, or that of the paper, whichever is easier to read on this ink."""
        return max(self.paper, self[Ink.TEXT], key=lambda colour: abs(_brightness(colour) - _brightness(self[ink])))

    def ramp(self, *, diverging: bool, steps: int = 255) -> Floats:
        """(steps, 3) of red, green and blue from 0 to 255, for low to high values."""
        colours = self.diverging if diverging else self.sequential
        stops = np.array([list(bytes.fromhex(colour.removeprefix("#"))) for colour in colours])
        places = np.linspace(0, len(stops) - 1, steps)
        return np.stack([np.interp(places, np.arange(len(stops)), channel) for channel in stops.T], axis=1)


def _brightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return 0.299 * red + 0.587 * green + 0.114 * blue


def _inks(roles: tuple[str, ...], named: tuple[str, ...]) -> dict[Ink, str]:
    return dict(zip(Ink, (*roles, *named), strict=True))


LIGHT = Palette(
    paper="#ffffff",
    panel="#f3f5f8",
    rule="#d5dae2",
    selection="#dbe9f7",
    inks=_inks(
        ("#0069aa", "#cf7a00", "#00875f", "#b4508c", "#c23b14", "#3d9fd6", "#1b2330", "#626c7b"),
        ("#e0c020", "#7d4e24", "#9a8a45", "#7545b0", "#111111", "#d8d8d8"),
    ),
    sequential=("#fffdf5", "#f3ebd3", "#cfd9dd", "#a9b7d6", "#8f8fc4"),
    diverging=("#a277cf", "#d2bbe8", "#f1f2f4", "#cbe08f", "#86b22e"),
)
DARK = Palette(
    paper="#171b22",
    panel="#20252e",
    rule="#394150",
    selection="#283f58",
    inks=_inks(
        ("#5cb6f2", "#f2b03d", "#3ccf9f", "#e895c4", "#ff7066", "#b5a8ff", "#e7ebf1", "#9aa5b5"),
        ("#f2e25c", "#a8744a", "#b5a663", "#a97be8", "#4a4e57", "#ffffff"),
    ),
    sequential=("#1b202a", "#263046", "#384269", "#54558a", "#7a6aa8"),
    diverging=("#8a55c7", "#57407e", "#303641", "#465c2b", "#5f8a1c"),
)
