"""How far back a sequence remembers: the sequential tests of section 6.5.2, and any order s within r."""

import time
from dataclasses import dataclass, field

import numpy as np

from relentgui.analyses.common.decision_blocks import p_phrase
from relentgui.analyses.common.null_law import METHOD_NAMES
from relentgui.analyses.sequences.requirements import require_order, sampling_notes, simulated_p, varied
from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress, subprogress
from relentgui.maths.sequences import markov_order
from relentgui.maths.sequences.block_entropy import reliable_order
from relentgui.maths.sequences.grams import GramCounts, TooManyGrams
from relentgui.maths.sequences.markov_order import Criteria, OrderTest
from relentgui.maths.significance import chi_square
from relentgui.maths.significance.calibration import PValue
from relentgui.maths.significance.shuffling import permute
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.texts import Symbolic
from relentgui.model.numbers import Number, Unit, typed
from relentgui.model.options import IntegerOption, OptionSet, seed_option
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report, Section, Value, Values, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Line, Mark, Plot, Points, Rule, Scale

_SECONDS_BETWEEN_PREVIEWS = 0.4
_MOST_SCANNED = 5_000_000
"""A test takes about 150 bytes for each different gram, so the scan goes no further unasked."""


class Options(OptionSet, prefix="markov-order"):
    max_order = IntegerOption[int | None]("Highest order", None, 1, 12, help="Orders from 1 to this one are tried.")
    null_order = IntegerOption[int | None](
        "Also test s", None, 0, 11, blank="none", help="Also test this order s within the highest order r."
    )
    seed = seed_option()


@dataclass
class _Scan:
    """The tests of r − 1 within r, then that of s within the highest order if asked for, with their p's so far."""

    text: Symbolic
    level: float
    steps: list[OrderTest] = field(default_factory=list)
    nested: OrderTest | None = None
    criteria: Criteria | None = None
    cut_short: bool = False
    found: dict[OrderTest, PValue] = field(default_factory=dict)

    @property
    def strict_level(self) -> float:
        return self.level / len(self.steps)

    def rejects(self, test: OrderTest) -> bool:
        level = self.level if test is self.nested else self.strict_level
        return test in self.found and self.found[test].rejects(level)

    @property
    def order(self) -> int:
        return max((step.order for step in self.steps if self.rejects(step)), default=0)


def run(text: Symbolic, options: Options, context: Context) -> Report:
    symbols, scan = len(text.symbols), _Scan(text, context.level)
    least, most = (min(order, text.highest_default_order) for order in markov_order.scan_range(text.length, symbols))
    if options.max_order:
        require_order(text, options.max_order, "max_order")
        least = most = options.max_order
    if options.null_order is not None:
        require_order(text, options.null_order + 1, "null_order")
        if options.max_order and options.null_order >= most:
            raise Refusal(f"Order s must be below the highest order, which is {most}.", "null_order")
        least, most = max(least, options.null_order + 1), max(most, options.null_order + 1)
    rng = np.random.default_rng(options.seed)
    shown = 0.0

    def preview() -> None:
        nonlocal shown
        if time.monotonic() > shown + _SECONDS_BETWEEN_PREVIEWS:
            context.preview(_report(scan, final=False))
            shown = time.monotonic()

    for order in range(1, most + 1):
        progress = subprogress(context.progress, order - 1, 3 * most)
        if order <= max(1, options.max_order or 0, (options.null_order or 0) + 1):
            table = text.grams(order + 1, progress=progress)
        elif further := _if_few(text, order + 1, progress):
            table = further
        else:
            scan.cut_short = True
            break
        scan.steps.append(markov_order.measure(table, symbols, order - 1))
        if order >= least or text.length > 10**7:
            preview()
        if least <= order < most and not markov_order.stands_out(scan.steps[-1], rng, progress):
            break
    scan.criteria = markov_order.criteria(table, symbols)
    # The verdict hangs on the highest orders, so they come first.
    tests = [(step, scan.strict_level) for step in reversed(scan.steps)]
    if options.null_order is not None:
        scan.nested = markov_order.measure(table, symbols, options.null_order)
        tests.append((scan.nested, scan.level))
    for index, (test, level) in enumerate(tests):
        progress = subprogress(context.progress, len(tests) + 2 * index, 3 * len(tests))
        for found in permute(test.strata, level, rng, progress):
            scan.found[test] = found
            preview()
    return _report(scan, final=True)


def _if_few(text: Symbolic, length: int, progress: Progress) -> GramCounts | None:
    try:
        table = text.grams(length, progress=progress)
    except TooManyGrams:
        return None
    return table if len(table.counts) <= _MOST_SCANNED else None


def _verdict(scan: _Scan, final: bool) -> Verdict:
    name, order, tried = scan.text.name, scan.order, len(scan.steps)
    if not final:
        so_far = f" So far the order is {'at least ' * (order == tried)}{order}." if order else ""
        return Verdict(f"Shuffling the sequence to calibrate the tests.{so_far}", "Calibrating…")
    if order == 0:
        return Verdict(f"No dependence on the past shows in {name}, up to order {tried}.", "Order 0", "kept")
    step = scan.steps[order - 1]
    size, found = f"at least {order}" if order == tried else str(order), scan.found[step]
    start = f"{name} behaves as a Markov chain of order {size}"
    p = f"{METHOD_NAMES[found.method]} {p_phrase(found)}"
    citation = (
        f"{start}: order {order - 1} within order {order}, G²(N = {step.windows:,}) = {step.strata.g2:,.2f}, {p}."
    )
    return Verdict(f"{start} ({p} against order {order - 1}).", f"Order {size}", "neutral", citation)


def _log10_p(test: OrderTest) -> float:
    return chi_square.log10_tail(test.strata.g2, min(test.df_nominal, 10**30))


def _grids(scan: _Scan) -> list[Block]:
    tests = scan.steps + ([scan.nested] if scan.nested else [])
    names = Column("Test", [f"{test.lower} within {test.order}" for test in tests])
    g2 = Column("2nK", np.array([test.strata.g2 for test in tests]), Unit.STATISTIC)
    found = [scan.found.get(test) for test in tests]
    shuffled = (
        names,
        Column("h given r", np.array([test.conditional_entropy for test in tests]), Unit.NATS),
        g2,
        Column("p, permutation", [simulated_p(each) if each else "…" for each in found], figures=True),
        Column("Shuffles", np.array([each.draws if each else 0 for each in found]), Unit.COUNT),
        Column("df", np.array([float(test.df_nominal) for test in tests]), Unit.COUNT),
        Column("p, equation (30)", np.array([_log10_p(test) for test in tests]), Unit.LOG10_P),
    )
    printed = (
        names,
        Column("Windows n", np.array([test.windows for test in tests]), Unit.COUNT),
        g2,
        Column("df", shuffled[5].cells, Unit.COUNT),
        Column("Threshold", np.array([chi_square.threshold(scan.level, t.df_nominal) for t in tests]), Unit.STATISTIC),
        Column("df of the cells seen", np.array([test.strata.df for test in tests]), Unit.COUNT),
    )
    marked = tuple(index for index, test in enumerate(tests) if scan.rejects(test))
    rule = (
        f"The verdict is the largest r whose permutation test rejects r − 1 within r, at level "
        f"{typed(scan.level)}/{len(scan.steps)}. Equation (30) gives every possible transition a df, "
        "so on sparse counts it misses dependence that is there."
    )
    working = (
        Formula(r"2n\,[h_{s+1}-h_{r+1}] \geq \chi^2_{1-\alpha}[(m-1)(m^r-m^s)]", "Equation (30) rejects s within r."),
        Grid(f"Equation (30) at level {typed(scan.level)}", printed),
        Note(
            "The permutation test takes the windows of r + 1 symbols. Among those that share the s latest of context, "
            "it shuffles the final symbol. Shuffling stops when more could hardly change the verdict."
        ),
    )
    blocks: list[Block] = [Grid("Order s within order r", shuffled, marked), Note(rule)]
    if any(each and each.method == "chi-square" for each in found):
        blocks.append(
            Note("Some counts are too large to shuffle. Their p is chi-square on the df of the cells seen.", True)
        )
    blocks += sampling_notes(test.strata for test in tests)
    if criteria := scan.criteria:
        columns = (
            Column("Order", [str(order) for order in range(len(criteria.aic))]),
            Column("Parameters", criteria.parameters, Unit.COUNT),
            Column("−2 ln L", criteria.deviance, Unit.STATISTIC),
            Column("AIC above the least", criteria.aic - criteria.aic.min(), Unit.STATISTIC),
            Column("BIC above the least", criteria.bic - criteria.bic.min(), Unit.STATISTIC),
        )
        chosen = tuple({int(criteria.aic.argmin()), int(criteria.bic.argmin())})
        blocks.append(Grid("Information criteria", columns, chosen))
    return [*blocks, Section("Show the working", working)]


def _plots(scan: _Scan) -> list[Block]:
    orders = np.array([step.order for step in scan.steps])
    gains = np.array([step.strata.g2 / (2 * step.windows) for step in scan.steps])
    nulls = [scan.found[step].null if step in scan.found else None for step in scan.steps]
    chance = [
        np.nan if null is None else np.quantile(null, 1 - scan.strict_level) / (2 * step.windows)
        for step, null in zip(scan.steps, nulls, strict=True)
    ]
    marks: list[Mark] = [
        Bars(orders, gains, 0.6, label="Observed"),
        Points(orders, np.array(chance), "diamond", 11.0, ink=Ink.MODEL, label="Most that chance gives"),
    ]
    plots: list[Block] = [
        Plot("What the r-th symbol back adds", Scale("r", whole=True), Scale("K", information=True), tuple(marks))
    ]
    if scan.criteria:
        orders = np.append(0, orders)
        entropies = scan.criteria.deviance / (2 * scan.steps[-1].windows)
        reliable = reliable_order(scan.text.length, len(scan.text.symbols))
        marks = [Line(orders, entropies), Points(orders, entropies), Rule(x=reliable, ink=Ink.MUTED, label="r_max")]
        scales = Scale("Order r", whole=True), Scale("Entropy", information=True)
        plots.append(Plot("Uncertainty of the next symbol", *scales, tuple(marks)))
    return plots


def _report(scan: _Scan, final: bool) -> Report:
    text, steps = scan.text, scan.steps
    reliable = reliable_order(text.length, len(text.symbols))
    figures = [
        Value("n", Number(text.length, Unit.COUNT)),
        Value("Symbols m", Number(len(text.symbols), Unit.COUNT)),
        Value(
            "r_max", Number(reliable), "½ ln n / ln m. Above it there are too few data to estimate every transition."
        ),
    ]
    values: dict[str, object] = {"r_max": reliable}
    if scan.criteria:
        aic, bic = int(scan.criteria.aic.argmin()), int(scan.criteria.bic.argmin())
        figures += [
            Value("Order by AIC", Number(aic, Unit.COUNT)),
            Value("Order by BIC", Number(bic, Unit.COUNT), "On sparse counts BIC tends to choose too low an order."),
        ]
        values |= {"aic": scan.criteria.aic, "bic": scan.criteria.bic, "aic_order": aic, "bic_order": bic}
    notes: list[Block] = []
    if scan.cut_short:
        why = f"the text has more than {_MOST_SCANNED:,} different {len(steps) + 2}-grams"
        notes.append(Note(f"The scan ends at order {len(steps)}, because {why}."))
    if final:
        values |= {
            "order": scan.order,
            "at_least": scan.order == len(steps),
            "g2": [step.strata.g2 for step in steps],
            "df": [step.strata.df for step in steps],
            "df_nominal": [step.df_nominal for step in steps],
            "log10_p_chi2": [_log10_p(step) for step in steps],
            "p": [scan.found[step].p for step in steps],
            "draws": [scan.found[step].draws for step in steps],
            "p_method": "chi-square" if any(f.method == "chi-square" for f in scan.found.values()) else "permutation",
        }
        if nested := scan.nested:
            found = scan.found[nested]
            values |= {"nested_g2": nested.strata.g2, "nested_df_nominal": nested.df_nominal, "nested_p": found.p}
            outcome = "rejected" if scan.rejects(nested) else "not rejected"
            notes.append(Note(f"Order {nested.lower} is {outcome} within order {nested.order} ({p_phrase(found)})."))
    return Report((_verdict(scan, final), Values(tuple(figures)), *notes, *_plots(scan), *_grids(scan)), values)


ANALYSIS = Analysis(
    title="Markov order",
    summary="How many past symbols does the next one depend on?",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Symbolic,
    requirement=varied,
    examples=("alofi-rain",),
)
