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


SERIES = (Ink.DATA, Ink.MODEL, Ink.FIT, Ink.RIVAL, Ink.EXTRA, Ink.REJECT, Ink.TEXT, Ink.MUTED)
"""The inks to cycle through for things with no role of their own."""


@dataclass(frozen=True, eq=False)
class Palette:
    """The colours of one theme. `sequential` and `diverging` are the stops of its two colour ramps."""

    paper: str
    panel: str
    rule: str
    selection: str
    inks: Mapping[Ink, str]
    sequential: tuple[str, ...]
    diverging: tuple[str, ...]

    def __getitem__(self, ink: Ink) -> str:
        return self.inks[ink]

    def ramp(self, *, diverging: bool, steps: int = 255) -> Floats:
        """(steps, 3) of red, green and blue from 0 to 255, for low to high values."""
        colours = self.diverging if diverging else self.sequential
        stops = np.array([list(bytes.fromhex(colour.removeprefix("#"))) for colour in colours])
        places = np.linspace(0, len(stops) - 1, steps)
        return np.stack([np.interp(places, np.arange(len(stops)), channel) for channel in stops.T], axis=1)


def _inks(*colours: str) -> dict[Ink, str]:
    return dict(zip(Ink, colours, strict=True))


LIGHT = Palette(
    paper="#ffffff",
    panel="#f3f5f8",
    rule="#d5dae2",
    selection="#dbe9f7",
    inks=_inks("#0069aa", "#cf7a00", "#00875f", "#b4508c", "#c23b14", "#3d9fd6", "#1b2330", "#626c7b"),
    sequential=("#fffdf5", "#f3ebd3", "#cfd9dd", "#a9b7d6", "#8f8fc4"),
    diverging=("#d9663d", "#f2b79b", "#f1f2f4", "#9fc8e6", "#3f8fc7"),
)
DARK = Palette(
    paper="#171b22",
    panel="#20252e",
    rule="#394150",
    selection="#283f58",
    inks=_inks("#5cb6f2", "#f2b03d", "#3ccf9f", "#e895c4", "#ff8360", "#b5a8ff", "#e7ebf1", "#9aa5b5"),
    sequential=("#1b202a", "#263046", "#384269", "#54558a", "#7a6aa8"),
    diverging=("#c95c34", "#77412f", "#303641", "#295577", "#2f8acb"),
)
