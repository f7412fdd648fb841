"""What the analysis of the entropy rate computes."""

import math
from dataclasses import dataclass

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information.estimates import Estimate
from relentgui.maths.sequences.block_entropy import BlockEntropies
from relentgui.model.data.texts import Symbolic

MOST_STATES = 100
"""The most symbols for which there is a transition matrix."""


@dataclass(frozen=True, eq=False, kw_only=True)
class HeldOut:
    """Code lengths of unseen passages, at each order. `rate` is the shortest, or ln m if that is less."""

    lengths: Floats
    redundancies: Floats
    best_order: int
    rate: float
    redundancy: float
    estimate: Estimate

    @property
    def perplexity(self) -> float:
        """exp(rate): how many equally likely symbols would be as hard to predict."""
        return math.exp(self.rate)


@dataclass(frozen=True, eq=False, kw_only=True)
class CommonGrams:
    """The commonest of `distinct` different grams (k, r), with their shares of all windows and of their context."""

    grams: Ints
    counts: Ints
    shares: Floats
    shares_in_context: Floats
    distinct: int


@dataclass(frozen=True, eq=False, kw_only=True)
class FirstOrderChain:
    """A transition matrix and its entropy rate. Unless it is irreducible, frequencies stand in for `stationary`."""

    matrix: Floats
    stationary: Floats
    rate: float
    is_irreducible: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class EntropyRate:
    """A text's entropies by order. A preview has only the plug-in ones, and a large alphabet has no `chain`."""

    text: Symbolic
    blocks: BlockEntropies
    redundancies: Floats
    uniform_entropy: float
    r_max: float
    held_out: HeldOut | None = None
    common_grams: CommonGrams | None = None
    chain: FirstOrderChain | None = None
