"""Top-k and top-p, which cut the tail off the law of the next symbol."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats

_ROUNDING = 1e-12


@dataclass(frozen=True)
class Cuts:
    """Keep the `top_k` likeliest symbols, then the fewest of those that hold `top_p` of what is left.

    Of symbols that are equally likely, the earlier is kept.
    """

    top_k: int | None = None
    top_p: float = 1.0

    @property
    def are_set(self) -> bool:
        """Whether anything may be cut."""
        return self.top_k is not None or self.top_p < 1

    def kept_count(self, descending: Floats) -> int:
        """How many are kept of probabilities that are given from the largest down."""
        head = descending[: self.top_k]
        if self.top_p >= 1:
            return len(head)
        cumulative = head.cumsum()
        return int(cumulative.searchsorted((self.top_p - _ROUNDING) * cumulative[-1])) + 1

    def applied(self, probabilities: Floats) -> Floats:
        """The law with its tail at 0, and the rest scaled to sum to 1. One that is all 0 stays so."""
        if not self.are_set:
            return probabilities
        descending = np.sort(probabilities)[::-1]
        count = self.kept_count(descending)
        least = descending[count - 1]
        if least == 0:
            return probabilities
        above = np.flatnonzero(probabilities > least)
        kept = np.append(above, np.flatnonzero(probabilities == least)[: count - len(above)])
        law = np.zeros(len(probabilities))
        law[kept] = probabilities[kept] / descending[:count].sum()
        return law


NO_CUTS = Cuts()
