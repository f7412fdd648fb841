"""What the numbers of a table are, where the user has said so."""

from enum import StrEnum

import numpy as np

from relentgui.maths.arrays import Floats

_ROUNDING = 0.0011
"""How far from 1 probabilities may add up, which lets three times 0.333 pass."""


class Meaning(StrEnum):
    """The kinds of numbers that a table can hold. The values are stored in projects."""

    COUNTS = "counts"
    DISTRIBUTION = "distribution"
    JOINT = "joint"
    TRANSITIONS = "transitions"
    CHANNEL = "channel"

    @property
    def is_by_row(self) -> bool:
        """Whether each row is a distribution of its own."""
        return self in (Meaning.TRANSITIONS, Meaning.CHANNEL)

    def fits(self, shape: tuple[int, ...]) -> bool:
        """Whether a table of this shape can hold such numbers."""
        match self:
            case Meaning.DISTRIBUTION:
                return len(shape) == 1
            case Meaning.JOINT:
                return len(shape) > 1
            case Meaning.TRANSITIONS:
                return len(shape) == 2 and shape[0] == shape[1]
            case Meaning.CHANNEL:
                return len(shape) == 2
        return True


MEANING_NOUNS = {
    Meaning.COUNTS: "counts",
    Meaning.DISTRIBUTION: "distribution",
    Meaning.JOINT: "joint law",
    Meaning.TRANSITIONS: "transition matrix",
    Meaning.CHANNEL: "channel",
}


def are_one(sums: Floats | float) -> bool:
    """Whether each of these sums of probabilities is 1, but for rounding."""
    return bool((np.abs(np.asarray(sums) - 1) <= _ROUNDING).all())


def look_like_probabilities(values: Floats) -> bool:
    """Whether no value is above 1, and some are fractions."""
    return bool(values.max(initial=0) <= 1 and (values % 1).any())


def wrong_sum(values: Floats, row_labels: tuple[str, ...], *, by_row: bool) -> str:
    """A sentence that names the first sum of probabilities that is not 1, or nothing if all are."""
    if not by_row:
        total = float(values.sum())
        return "" if are_one(total) else f"These probabilities add up to {total:.6g}, and not to 1."
    for label, total in zip(row_labels, values.sum(axis=1).tolist(), strict=True):
        if not are_one(total):
            return f"The probabilities of row “{label}” add up to {total:.6g}, and not to 1."
    return ""
