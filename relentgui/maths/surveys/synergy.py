"""Pairs of variables that say more of an outcome together than apart: I(Y; A, B) > I(Y; A) + I(Y; B)."""

import math
from dataclasses import dataclass, replace

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Progress, subprogress
from relentgui.maths.information.divergence import entropy
from relentgui.maths.surveys.dependence import MOST_CELLS, dependence
from relentgui.maths.surveys.pair_tables import pair_stacks
from relentgui.maths.surveys.ranking import log_ratios, mean_case_weight
from relentgui.maths.surveys.sample import Sample, count_table
from relentgui.maths.surveys.stacks import Stack

_MOST_TESTED = 20


@dataclass(frozen=True)
class Synergy:
    """Two variables, and the shares of the outcome's entropy that they explain, on the cases that have all three."""

    first: int
    second: int
    together: float
    apart: float

    @property
    def gain(self) -> float:
        """How much more they explain together."""
        return self.together - self.apart


def pair_level(sample: Sample, level: float) -> float:
    """The level shared among all pairs of the variables other than an outcome."""
    return level / max(1, math.comb(len(sample.variables) - 1, 2))


def find_synergies(sample: Sample, outcome: int, level: float, progress: Progress) -> tuple[Synergy, ...]:
    """The pairs whose gain is real, largest first. Every pair is screened, and the level is shared among them all."""
    scores = _screen(sample, outcome, subprogress(progress, 0, 2))
    best = np.argsort(-scores, axis=None, kind="stable")[:_MOST_TESTED]
    synergies = []
    for done, (first, second) in enumerate(zip(*np.unravel_index(best, scores.shape), strict=True)):
        progress((1 + done / len(best)) / 2)
        if scores[first, second] <= 0:
            break
        if synergy := _tested(sample, outcome, int(first), int(second), pair_level(sample, level)):
            synergies.append(synergy)
    return tuple(sorted(synergies, key=lambda synergy: -synergy.gain))


def _screen(sample: Sample, outcome: int, progress: Progress) -> Floats:
    """Each pair's gain in rough standard errors, above the diagonal. The gain is also I(A; B | Y) − I(A; B)."""
    target = sample.variables[outcome]
    parts = [(1, target.codes == category) for category in range(target.size)]
    parts.append((-1, target.is_present))
    gains, noise = np.zeros((2, len(sample.variables), len(sample.variables)))
    for done, (sign, rows) in enumerate(parts):
        for pairs in pair_stacks(replace(sample, clusters=None).only(rows), subprogress(progress, done, len(parts))):
            stack = Stack(pairs.tables[:, None])
            weights = stack.case_weight(None if pairs.squares is None else pairs.squares[:, None], stack.freedom)
            by_chance = stack.divided(weights).chance_g2 * weights
            gains[pairs.firsts, pairs.seconds] += sign * (stack.g2 - by_chance)
            noise[pairs.firsts, pairs.seconds] += by_chance
    gains[outcome] = 0
    gains[:, outcome] = 0
    scores = gains / np.sqrt(noise + 1)
    return np.triu(scores + scores.T)


def _tested(sample: Sample, outcome: int, first: int, second: int, level: float) -> Synergy | None:
    """The synergy, if each variable adds to the other, and the gain is too large for chance."""
    a = sample.variables[first]
    b = sample.variables[second]
    target = sample.variables[outcome]
    if a.size * b.size * target.size > MOST_CELLS:
        return None
    if any(dependence(sample, one, target, other).log10_p > math.log10(level) for one, other in ((a, b), (b, a))):
        return None
    table = count_table((a, b, target), sample.amounts)
    joint = table.reshape(-1, target.size)
    of_first = table.sum(axis=1)
    of_second = table.sum(axis=0)
    gains = log_ratios(joint).reshape(table.shape) - log_ratios(of_first)[:, None] - log_ratios(of_second)
    case_weight = mean_case_weight(sample, (a, b, target), gains, level)
    stacks = [Stack(each[None, None] / case_weight) for each in (joint, of_first, of_second)]
    together, *apart = (max(0.0, float((each.information - each.chance_information)[0])) for each in stacks)
    shares = table / table.sum()
    variance = float((shares * gains**2).sum() - (shares * gains).sum() ** 2) / float(stacks[0].n[0])
    if together - sum(apart) <= -float(scipy.special.ndtri(level)) * math.sqrt(max(variance, 0.0)):
        return None
    whole = entropy(shares.sum(axis=(0, 1)))
    return Synergy(first, second, together / whole, sum(apart) / whole)
