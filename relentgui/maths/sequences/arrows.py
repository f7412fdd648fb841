"""Which transitions are more or less common than chance makes them.

Chance shuffles each individual's symbols, so that differences between individuals are not taken for memory. Where
no state ever follows itself, as in bouts, the shuffles make no repeats. Each transition is judged against the most
extreme one in each shuffle, so the level holds for all of them together.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.maths.sequences import windows
from relentgui.maths.sequences.laid_out import LaidOut
from relentgui.maths.sequences.rearrangement import WithoutRepeats
from relentgui.maths.sequences.records import Records
from relentgui.maths.significance.calibration import PValue, Sampling, from_draws

MOST_SYMBOLS = 100_000
MOST_BOUTS = 10_000

_MOST_DRAWS = 999
_BATCH_COST = 4_000_000
_LEAST_SPREAD = 0.25
"""The root of a count varies by about ½. A floor keeps a transition that is hardly ever drawn from leading."""


@dataclass(frozen=True, eq=False)
class ArrowTest:
    """The `observed` and `expected` counts (from, to) in what was tested, which may be a sample.

    `p_values`, row by row, allow for the number of transitions.
    """

    observed: Ints
    expected: Floats
    p_values: tuple[PValue, ...]
    level: float
    never_repeats: bool

    @property
    def overall(self) -> PValue:
        """The p of the hypothesis that chance explains every transition."""
        return min(self.p_values, key=lambda each: each.log10_p)

    @property
    def is_too_close(self) -> bool:
        """Whether other shuffles could well put the overall p on the other side of the level."""
        return self.overall.is_too_close(self.level)

    @property
    def is_unexplained(self) -> Bools:
        """For each transition, whether chance does not explain its count."""
        return np.array([each.rejects(self.level) for each in self.p_values]).reshape(self.observed.shape)


def judge_arrows(records: Records, states: int, sampling: Sampling, *, never_repeats: bool) -> ArrowTest:
    """Compare the counts of transitions with those of shuffles."""
    sample = records.at_most(MOST_BOUTS if never_repeats else MOST_SYMBOLS, sampling.rng)
    arrange = _without_repeats if never_repeats else _within_individuals
    cells, draw = arrange(sample, states, sampling.rng)
    cost = (20 if never_repeats else 5) * len(cells) + states**2
    tables = [_tally(cells[None, :], states)]
    for span in windows.spans(sampling.draws(cost, _MOST_DRAWS), sampling.progress, max(1, _BATCH_COST // cost)):
        tables.append(_tally(draw(span.stop - span.start), states))
    counts = np.concatenate(tables)
    roots = np.sqrt(counts + 3 / 8)
    # The data count among the shuffles here, which is what makes the test exact.
    scores = np.abs(roots - roots.mean(axis=0)) / np.maximum(roots.std(axis=0), _LEAST_SPREAD)
    extremes = scores[1:].max(axis=1)
    return ArrowTest(
        observed=counts[0].reshape(states, states),
        expected=counts[1:].mean(axis=0).reshape(states, states),
        p_values=tuple(from_draws(score, extremes, "permutation") for score in scores[0].tolist()),
        level=sampling.level,
        never_repeats=never_repeats,
    )


def _tally(cells: Ints, states: int) -> Ints:
    return np.array([np.bincount(row, minlength=states**2) for row in cells])


def _within_individuals(records: Records, states: int, rng: np.random.Generator) -> tuple[Ints, Callable[[int], Ints]]:
    laid_out = LaidOut(records)
    firsts = laid_out.pairs_apart(1)

    def cells(codes: Ints) -> Ints:
        return codes[..., firsts] * states + codes[..., firsts + 1]

    return cells(laid_out.codes), lambda count: cells(laid_out.shuffled(count, rng))


def _without_repeats(records: Records, states: int, rng: np.random.Generator) -> tuple[Ints, Callable[[int], Ints]]:
    pairs = records.grams_by_individual(2)
    bouts = WithoutRepeats(pairs, pairs.total, rng)
    # Its cells number only the states that occur.
    sources = np.unique(pairs.grams[:, 1]).astype(np.int64)
    cell_of = (sources[:, None] * states + np.arange(int(pairs.grams[:, 2].max()) + 1)).ravel()
    return cell_of[bouts.observed], lambda count: cell_of[bouts.draw(count, rng)]
