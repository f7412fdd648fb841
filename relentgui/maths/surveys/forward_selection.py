"""Choosing the variables that each add to what the others say of an outcome, by conditional information."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from relentgui.maths.arrays import Progress, subprogress
from relentgui.maths.surveys.dependence import Dependence, dependence
from relentgui.maths.surveys.sample import Sample
from relentgui.maths.surveys.synergy import Synergy, pair_level

MOST_STEPS = 12
MOST_COMBINATIONS = 2_000
"""The search stops once the chosen variables occur in more combinations than this."""


@dataclass(frozen=True)
class ForwardSelection:
    """The chosen variables in order, and what each adds to those before it. `is_cut_short` if a limit ended it."""

    places: tuple[int, ...]
    additions: tuple[Dependence, ...]
    is_cut_short: bool


def select_forward(
    sample: Sample, outcome: int, synergies: Sequence[Synergy], level: float, progress: Progress
) -> ForwardSelection:
    """Add the variable that says most given those chosen, while any passes at the level shared among the candidates.

    When none does, a pair of `synergies` may. After each step, a variable that the others have made needless goes.
    """
    target = sample.variables[outcome]
    chosen: tuple[int, ...] = ()
    dropped: set[int] = set()
    is_cut_short = True
    for step in range(MOST_STEPS):
        if sample.crossed(chosen).size > MOST_COMBINATIONS:
            break
        step_progress = subprogress(progress, step, MOST_STEPS)
        free = [place for place in range(len(sample.variables)) if place not in (outcome, *chosen, *dropped)]
        singles = [(place,) for place in free]
        doubles = [(each.first, each.second) for each in synergies if each.first in free and each.second in free]
        added = _best(sample, outcome, chosen, singles, level / max(1, len(sample.variables) - 1), step_progress)
        added = added or _best(sample, outcome, chosen, doubles, pair_level(sample, level), step_progress)
        if not added:
            is_cut_short = False
            break
        kept = _still_needed(sample, outcome, (*chosen, *added), level)
        dropped |= {*chosen, *added} - set(kept)
        chosen = kept
    additions = [
        dependence(sample, sample.variables[place], target, sample.crossed(chosen[:step]))
        for step, place in enumerate(chosen)
    ]
    return ForwardSelection(chosen, tuple(additions), is_cut_short)


def _best(
    sample: Sample,
    outcome: int,
    chosen: tuple[int, ...],
    candidates: Sequence[tuple[int, ...]],
    level: float,
    progress: Progress,
) -> tuple[int, ...]:
    """Of the candidates that pass, the one that adds most over all its cases. Of equals, it is the first."""
    strata = sample.crossed(chosen)
    best: tuple[int, ...] = ()
    most = -math.inf
    for done, places in enumerate(candidates):
        progress(done / len(candidates))
        variable = sample.variables[places[0]] if len(places) == 1 else sample.crossed(places)
        test = dependence(sample, variable, sample.variables[outcome], strata)
        gain = (test.information - test.chance) * test.total
        if test.log10_p <= math.log10(level) and gain > most + 1e-9 * abs(gain):
            best = places
            most = gain
    return best


def _still_needed(sample: Sample, outcome: int, chosen: tuple[int, ...], level: float) -> tuple[int, ...]:
    """The chosen variables less, one at a time, the weakest of those that add nothing to all the others."""
    while len(chosen) > 1:
        rests = [tuple(other for other in chosen if other != place) for place in chosen]
        logs = [
            dependence(sample, sample.variables[place], sample.variables[outcome], sample.crossed(rest)).log10_p
            for place, rest in zip(chosen, rests, strict=True)
        ]
        if max(logs) <= math.log10(level / len(chosen)):
            break
        chosen = rests[logs.index(max(logs))]
    return chosen
