"""What the analysis of transitions finds."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Ints
from relentgui.maths.information.divergence import deviance_residuals
from relentgui.maths.sequences.arrows import ArrowTest
from relentgui.maths.significance.calibration import PValue
from relentgui.model.data.texts import Text


@dataclass(frozen=True, eq=False)
class Group:
    """A group, its number of individuals, and the `counts` (from, to) of their transitions."""

    name: str
    individuals: int
    counts: Ints


@dataclass(frozen=True, eq=False)
class GroupPair:
    """The test that two groups share one chain. `differ` is None where they have too few individuals to tell.

    `level` is this pair's share of the level.
    """

    first: Group
    second: Group
    p_value: PValue
    differ: bool | None
    level: float

    @property
    def is_too_close(self) -> bool:
        """Whether other deals could well turn `differ`."""
        return self.differ is not None and self.p_value.is_too_close(self.level)


@dataclass(frozen=True, eq=False)
class Transitions:
    """A text's `counts` (from, to), their test against chance, and its groups if they were compared."""

    text: Text
    counts: Ints
    arrows: ArrowTest
    groups: tuple[Group, ...] = ()
    pairs: tuple[GroupPair, ...] = ()

    @property
    def is_commoner(self) -> Bools:
        """For each transition, whether it is more common than chance explains."""
        return self.arrows.is_unexplained & (self.arrows.observed > self.arrows.expected)

    @property
    def is_rarer(self) -> Bools:
        """For each transition, whether it is less common than chance explains."""
        return self.arrows.is_unexplained & (self.arrows.observed < self.arrows.expected)

    @property
    def by_surprise(self) -> Ints:
        """The flat places of the transitions that occur or could, the commoner and the rarer first, by distance."""
        arrows = self.arrows
        distances = np.abs(deviance_residuals(arrows.observed, np.maximum(arrows.expected, 1e-3))).ravel()
        order = np.lexsort((-distances, ~self.is_rarer.ravel(), ~self.is_commoner.ravel()))
        return order[(self.counts + arrows.expected).ravel()[order] > 0]

    @property
    def groups_differ(self) -> bool | None:
        """Whether some two groups differ, or None if no two could be told apart."""
        answers = [pair.differ for pair in self.pairs if pair.differ is not None]
        return any(answers) if answers else None
