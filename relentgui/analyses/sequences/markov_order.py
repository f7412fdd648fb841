"""How far back a sequence remembers: the sequential tests of section 6.5.2, and any order s within r."""

import time
from dataclasses import replace

import numpy as np

from relentgui.analyses.sequences.markov_order_report import MarkovOrder, present
from relentgui.analyses.sequences.requirements import require_order, requires_variety
from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress, subprogress
from relentgui.maths.sequences.block_entropy import reliable_order
from relentgui.maths.sequences.grams import GramCounts
from relentgui.maths.sequences.heterogeneity import heterogeneity_p
from relentgui.maths.sequences.order_nulls import OrderNull
from relentgui.maths.sequences.order_scan import OrderScan, ScanPlan, default_plan, scan_orders
from relentgui.maths.significance.calibration import PValue
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.options import IntegerOption, OptionSet, Switch, seed_option
from relentgui.model.selection import Sequences

_SECONDS_BETWEEN_PREVIEWS = 0.4
_SLOW_LENGTH = 10**7
"""A longer text is previewed from its first order on."""


class Options(OptionSet, prefix="markov-order"):
    """The orders to test, and the seed of the shuffles."""

    max_order = IntegerOption[int | None]("Highest order", None, 1, 12, help="Orders from 1 to this one are tried.")
    null_order = IntegerOption[int | None](
        "Also test s", None, 0, 11, blank="none", help="Also test this order s within the highest order r."
    )
    pool_records = Switch(
        "One chain for all records",
        help="Assume that the records do not differ, and shuffle across them. Otherwise each is shuffled apart.",
        applies=lambda available: isinstance(available.dataset, Text) and len(available.dataset.starts) > 1,
    )
    seed = seed_option()


def compute(text: Symbolic, options: Options, context: Context) -> MarkovOrder:
    """Scan the orders, with a preview now and then."""
    plan = _plan(text, options)
    symbols = len(text.symbols)
    r_max = reliable_order(text.length, symbols)
    rng = np.random.default_rng(options.seed)
    pairs = text.grams(2, progress=subprogress(context.progress, 0, 100))
    records = text.records if isinstance(text, Text) and not options.pool_records else None
    null = OrderNull.of(pairs, records, rng)

    def count_grams(length: int, progress: Progress) -> GramCounts:
        return pairs if length == 2 else text.grams(length, progress=progress)

    next_preview = 0.0
    for scan in scan_orders(count_grams, symbols, plan, null, context.level, rng, context.progress):
        result = MarkovOrder(text, scan, null, r_max, is_final=False)
        is_worth_showing = len(scan.steps) >= plan.least or bool(scan.p_values) or text.length > _SLOW_LENGTH
        if is_worth_showing and time.monotonic() > next_preview:
            context.preview(result)
            next_preview = time.monotonic() + _SECONDS_BETWEEN_PREVIEWS
    return replace(result, is_final=True, heterogeneity=_heterogeneity(result.scan, null))


def _heterogeneity(scan: OrderScan, null: OrderNull) -> PValue | None:
    """Memory beyond the order tested would pass for differences among the records, so the order must be known."""
    order = max(scan.order, 1) if null.never_repeats else scan.order
    if null.records is None or scan.is_lower_bound or null.records.sizes.max() <= order:
        return None
    return heterogeneity_p(null.records, order)


def _plan(text: Symbolic, options: Options) -> ScanPlan:
    highest = options.max_order
    if highest is None:
        plan = default_plan(text.length, len(text.symbols), text.highest_default_order)
    else:
        require_order(text, highest, "max_order")
        plan = ScanPlan(required=highest, least=highest, most=highest)
    if options.null_order is None:
        return plan
    require_order(text, options.null_order + 1, "null_order")
    if highest is not None and options.null_order >= highest:
        raise Refusal(f"Order s must be below the highest order, which is {highest}.", "null_order")
    return plan.with_null_order(options.null_order)


ANALYSIS = Analysis(
    title="Markov order",
    summary="How many past symbols does the next one depend on?",
    options=Options,
    compute=compute,
    present=present,
    takes=Symbolic,
    selection=Sequences,
    relevance_to_cases=Relevance.HIGH,
    requirement=requires_variety,
    examples=("alofi-rain",),
)
