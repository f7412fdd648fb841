"""The entropy of a joint law, in the parts that its variables have alone and in common."""

import itertools
from dataclasses import dataclass

from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import entropy


@dataclass(frozen=True)
class JointEntropies:
    """The entropy of every set of the variables of a table, by their sorted axes."""

    variable_count: int
    of_sets: dict[tuple[int, ...], float]

    def entropy(self, *axes: int) -> float:
        """The joint entropy of these variables."""
        return self.of_sets[tuple(sorted(axes))]

    def conditional(self, axis: int, *given: int) -> float:
        """H(X | Y) = H(X, Y) − H(Y)."""
        return max(0.0, self.entropy(axis, *given) - self.entropy(*given))

    def shared_only_by(self, *axes: int) -> float:
        """The region of the information diagram that lies in these variables and in no other.

        It is a conditional entropy for one, and a mutual information given the rest for two. For three it is
        I(X; Y) − I(X; Y | Z), the only one that can be negative.
        """
        others = [axis for axis in range(self.variable_count) if axis not in axes]
        amount = 0.0
        for size in range(len(axes) + 1):
            for subset in itertools.combinations(axes, size):
                amount -= (-1) ** size * self.entropy(*subset, *others)
        return amount if len(axes) > 2 else max(0.0, amount)


def joint_entropies(counts: Floats) -> JointEntropies:
    """The entropies of a table of a few variables, which may hold counts or proportions."""
    shares = counts / counts.sum()
    axes = range(shares.ndim)
    of_sets: dict[tuple[int, ...], float] = {(): 0.0}
    for size in range(1, shares.ndim + 1):
        for kept in itertools.combinations(axes, size):
            of_sets[kept] = entropy(shares.sum(axis=tuple(axis for axis in axes if axis not in kept)))
    return JointEntropies(shares.ndim, of_sets)
