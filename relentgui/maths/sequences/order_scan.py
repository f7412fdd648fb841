"""The scan for the order of a chain: r − 1 within r for r = 1, 2, …, each by permutation (Bavaud 2009, 6.5.2)."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from relentgui.maths.arrays import Floats, Progress, no_progress, subprogress
from relentgui.maths.sequences import markov_order
from relentgui.maths.sequences.block_entropy import reliable_order
from relentgui.maths.sequences.grams import GramCounts, TooManyGrams
from relentgui.maths.sequences.markov_order import Criteria, OrderTest
from relentgui.maths.sequences.order_nulls import OrderNull
from relentgui.maths.significance.calibration import PValue
from relentgui.maths.significance.shuffling import Shuffler, Strata, permute

MOST_SCANNED = 5_000_000
"""A test takes about 150 bytes for each different gram, so the scan goes no further unasked."""

GramCounter = Callable[[int, Progress], GramCounts]
"""Gives the counts of the grams of a length."""


@dataclass(frozen=True, kw_only=True)
class ScanPlan:
    """Which orders a scan tries.

    required: orders up to this are tried, however many grams they have.
    least: orders up to this are tried, unless their grams are too many.
    most: the scan goes on as far as this while its last test stands out.
    null_order: an order s to test within the highest order as well.
    """

    required: int = 1
    least: int
    most: int
    null_order: int | None = None

    def with_null_order(self, null_order: int) -> "ScanPlan":
        """This plan with a test of `null_order`, and going at least one order past it."""
        above = null_order + 1
        return ScanPlan(
            required=max(self.required, above),
            least=max(self.least, above),
            most=max(self.most, above),
            null_order=null_order,
        )


def default_plan(n: int, symbols: int, highest_order: int) -> ScanPlan:
    """A scan that always goes to r_max, and at most to where contexts outnumber windows."""
    reliable = reliable_order(n, symbols)
    least = min(max(3, int(reliable)), 6, highest_order)
    most = min(max(3, int(2 * reliable) + 1), 8, highest_order)
    return ScanPlan(least=least, most=most)


@dataclass(frozen=True, eq=False)
class OrderScan:
    """A scan as far as it has gone.

    steps: the tests of r − 1 within r, from r = 1.
    nested: the test of the plan's null order within the highest order.
    p_values: the p of each test that has one so far.
    is_cut_short: the next order had too many grams.
    """

    level: float
    steps: tuple[OrderTest, ...] = ()
    nested: OrderTest | None = None
    criteria: Criteria | None = None
    p_values: Mapping[OrderTest, PValue] = field(default_factory=dict)
    is_cut_short: bool = False

    @property
    def tests(self) -> tuple[OrderTest, ...]:
        """The steps, and then the nested test if there is one."""
        return self.steps if self.nested is None else (*self.steps, self.nested)

    @property
    def corrected_level(self) -> float:
        """The level of each step: Bonferroni's correction for trying several orders."""
        return self.level / len(self.steps)

    def level_of(self, test: OrderTest) -> float:
        """The level at which a test is made. The nested test is a question of its own, so it is not corrected."""
        return self.level if test is self.nested else self.corrected_level

    def rejects(self, test: OrderTest) -> bool:
        """Whether a test has a p, and rejects its lower order."""
        return test in self.p_values and self.p_values[test].rejects(self.level_of(test))

    @property
    def order(self) -> int:
        """The largest r whose step rejects r − 1, or 0."""
        return max((step.order for step in self.steps if self.rejects(step)), default=0)

    def is_too_close(self, test: OrderTest) -> bool:
        """Whether other shuffles could well put a test's p on the other side of its level."""
        return test in self.p_values and self.p_values[test].is_too_close(self.level_of(test))

    @property
    def doubtful_step(self) -> OrderTest | None:
        """The highest step that is too close to call, if the order hangs on it."""
        doubtful = [step for step in self.steps if step.order >= self.order and self.is_too_close(step)]
        return doubtful[-1] if doubtful else None

    @property
    def settled_order(self) -> int:
        """The largest r whose step rejects r − 1 and is not too close to call, or 0."""
        return max((step.order for step in self.steps if self.rejects(step) and not self.is_too_close(step)), default=0)

    @property
    def is_lower_bound(self) -> bool:
        """Whether the last step rejects, so that the order may be higher still."""
        return self.order == len(self.steps)

    def chance_limits(self) -> Floats:
        """For each step, the K that its shuffles exceed with the corrected level. NaN where none are kept."""
        limits = np.full(len(self.steps), np.nan)
        for index, step in enumerate(self.steps):
            p_value = self.p_values.get(step)
            if p_value is not None and p_value.null is not None:
                limits[index] = np.quantile(p_value.null, 1 - self.corrected_level) / (2 * step.shuffler.windows)
        return limits


def scan_orders(
    count_grams: GramCounter,
    symbols: int,
    plan: ScanPlan,
    null: OrderNull,
    level: float,
    rng: np.random.Generator,
    progress: Progress = no_progress,
) -> Iterator[OrderScan]:
    """The scan after each order is measured, and after each batch of shuffles. The last one is complete."""

    def measure(table: GramCounts, lower: int) -> OrderTest:
        test = markov_order.measure(table, symbols, lower)
        return replace(test, shuffler=null.shuffler(test, table, rng))

    scan = OrderScan(level)
    for order in range(1, plan.most + 1):
        step_progress = subprogress(progress, order - 1, 3 * plan.most)
        if order <= plan.required:
            table = count_grams(order + 1, step_progress)
        elif next_table := _count_if_few(count_grams, order + 1, step_progress):
            table = next_table
        else:
            scan = replace(scan, is_cut_short=True)
            break
        step = measure(table, order - 1)
        scan = replace(scan, steps=(*scan.steps, step))
        yield scan
        if plan.least <= order < plan.most and not _stands_out(step, rng, step_progress):
            break
    scan = replace(scan, criteria=markov_order.criteria(table, symbols))
    if plan.null_order is not None:
        scan = replace(scan, nested=measure(table, plan.null_order))
    yield from _calibrate(scan, rng, progress)


def _count_if_few(count_grams: GramCounter, length: int, progress: Progress) -> GramCounts | None:
    try:
        table = count_grams(length, progress)
    except TooManyGrams:
        return None
    return table if len(table.counts) <= MOST_SCANNED else None


def _stands_out(test: OrderTest, rng: np.random.Generator, progress: Progress) -> bool:
    """Whether the statistic is 3 standard deviations above a few shuffles, so that the scan should go on."""
    shuffler = test.shuffler
    if not shuffler.can_vary:
        return False
    if isinstance(shuffler, Strata) and not shuffler.can_shuffle:
        return shuffler.g2 > shuffler.df + 3 * math.sqrt(2 * shuffler.df)
    part = shuffler.small_part(rng)
    if part and _exceeds_shuffles(part, 10, rng, progress):
        return True
    return _exceeds_shuffles(shuffler.sample(rng), 3, rng, progress)


def _exceeds_shuffles(shuffler: Shuffler, deviations: int, rng: np.random.Generator, progress: Progress) -> bool:
    null = shuffler.draw(min(200, max(8, 2_000_000 // max(1, shuffler.cost))), rng, progress)
    return bool(shuffler.g2 > null.mean() + deviations * null.std() + 1e-6)


def _calibrate(scan: OrderScan, rng: np.random.Generator, progress: Progress) -> Iterator[OrderScan]:
    # The verdict hangs on the highest orders, so they come first.
    tests = list(reversed(scan.steps))
    if scan.nested is not None:
        tests.append(scan.nested)
    for index, test in enumerate(tests):
        test_progress = subprogress(progress, len(tests) + 2 * index, 3 * len(tests))
        for p_value in permute(test.shuffler, scan.level_of(test), rng, test_progress):
            scan = replace(scan, p_values={**scan.p_values, test: p_value})
            yield scan
