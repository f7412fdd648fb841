"""Options that hold one number."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

import numpy as np

from relentgui.errors import Refusal
from relentgui.model.number_parsing import parse_number
from relentgui.model.numbers import typed
from relentgui.model.options.base import AvailableData, Option, Stored, T, single_text


@dataclass(eq=False)
class Bounded(Option[T]):
    """A number from `least` to `most`. A default of None leaves it to the analysis, and the field reads `blank`.

    `slider` gives the range of a slider beside the field, which may be narrower than the bounds. While the field is
    blank, the slider rests at `rest`, or else at its start.
    """

    whole: ClassVar[bool] = False

    default: T
    least: float = -np.inf
    most: float = np.inf
    _: KW_ONLY
    slider: tuple[float, float] | None = None
    logarithmic: bool = False
    blank: str = "automatic"
    rest: float = -np.inf

    def default_for(self, available: AvailableData) -> T:
        """The value while nothing is stored. A subclass may suit it to the data."""
        return self.default

    def read(self, stored: "Stored | None", available: AvailableData) -> T:
        if stored is None or not single_text(stored):
            return self.default_for(available)
        text = single_text(stored)
        value = parse_number(text, whole=self.whole)
        if self.whole and value != round(value):
            raise Refusal(f"{text} is not a whole number.")
        if value < self.least:
            raise Refusal(f"{text} is too small: the least is {typed(self.least)}.")
        if value > self.most:
            raise Refusal(f"{text} is too large: the most is {typed(self.most)}.")
        number: Any = round(value) if self.whole else value
        return number

    def describe(self) -> str:
        return f"{self.help} Default: {self.blank if self.default is None else self.default}."


class RealOption(Bounded[T]):
    """A real number. Declare as `RealOption[float]`, or `RealOption[float | None]` when it may be left blank."""


class IntegerOption(Bounded[T]):
    """A whole number. Declare as `IntegerOption[int]`, or `IntegerOption[int | None]` when it may be left blank."""

    whole = True


def seed_option() -> IntegerOption[int]:
    """The seed of an analysis that draws at random."""
    return IntegerOption(
        "Seed", 1, 0, 2**32 - 1, help="The same seed gives the same random draws.", minor=True, term="seed"
    )
