"""How far back a sequence remembers: the sequential tests of section 6.5.2."""

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths import markov_order
from relentgui.maths.arrays import part
from relentgui.maths.calibration import Calibration
from relentgui.maths.markov_order import OrderStep
from relentgui.model.analysis import Analysis, Context
from relentgui.model.numbers import Number, Unit, format_p, typed
from relentgui.model.options import OptionSet, Whole, seed_option
from relentgui.model.plots import Line, Plot, Points, Scale
from relentgui.model.report import Column, Grid, Note, Report, Value, Values, Verdict
from relentgui.model.texts import Symbolic


class Options(OptionSet, prefix="markov-order"):
    max_order = Whole[int | None]("Highest order", None, 1, 12, help="Orders from 1 to this one are tried.")
    seed = seed_option()


def needs(text: Symbolic) -> str | None:
    return None if len(text.symbols) > 1 and text.longest_gram > 1 else "a sequence of two or more different symbols"


def run(text: Symbolic, options: Options, context: Context) -> Report:
    reliable = markov_order.reliable_order(text.length, len(text.symbols))
    most = options.max_order or min(max(3, int(reliable)), 6, text.longest_gram - 1)
    if most >= text.longest_gram:
        raise Refusal(f"{text.name} is too short for order {most}: the most is {text.longest_gram - 1}.", "max_order")
    tables = [text.grams(r + 2, progress=part(context.progress, r, 10 * most)) for r in range(most)]
    steps = [markov_order.measure(table, len(text.symbols)) for table in tables]
    rng = np.random.default_rng(options.seed)
    tests: list[Calibration] = []
    for index, (table, step) in enumerate(zip(tables, steps, strict=True)):
        context.preview(_report(text, steps, tests, context.level))
        tests.append(
            markov_order.permute(table, step.g2, context.level / most, rng, part(context.progress, index, most))
        )
    return _report(text, steps, tests, context.level)


def _report(text: Symbolic, steps: list[OrderStep], tests: list[Calibration], level: float) -> Report:
    rejected = [index for index, test in enumerate(tests) if test.rejects(level / len(steps))]
    order = max(rejected, default=-1) + 1
    if len(tests) < len(steps):
        verdict = Verdict("Shuffling the sequence to calibrate the tests…", "Calibrating…")
    elif order == 0:
        verdict = Verdict(
            f"No dependence on the past shows in {text.name}, up to order {len(steps)}.", "Order 0", "kept"
        )
    else:
        size = f"at least {order}" if order == len(steps) else str(order)
        verdict = Verdict(f"{text.name} behaves as a Markov chain of order {size}.", f"Order {size}")
    orders = np.array([step.order for step in steps])
    entropies = np.array([step.conditional_entropy for step in steps])
    ps = [("≤ " if test.is_bound else "") + format_p(test.log10_p) for test in tests]
    columns = (
        Column("Order r", [str(r) for r in orders]),
        Column("Entropy given r symbols", entropies, Unit.NATS),
        Column("2nK", np.array([step.g2 for step in steps]), Unit.STATISTIC),
        Column("Textbook df", np.array([float(step.df_nominal) for step in steps]), Unit.COUNT),
        Column("p, permutation", ps + ["…"] * (len(steps) - len(tests))),
    )
    figures = (
        Value("n", Number(text.length, Unit.COUNT)),
        Value("Symbols", Number(len(text.symbols), Unit.COUNT)),
        Value("Reliable order", Number(markov_order.reliable_order(text.length, len(text.symbols)))),
    )
    scales = Scale("Symbols known", whole=True), Scale("Entropy", information=True)
    blocks = (
        verdict,
        Values(figures),
        Plot("Uncertainty of the next symbol", *scales, (Line(orders, entropies), Points(orders, entropies))),
        Grid("Order r − 1 within order r", columns, tuple(rejected)),
        Note(f"The verdict is the largest r whose test rejects at level {typed(level)}/{len(steps)}."),
    )
    values = {"g2": [s.g2 for s in steps], "df_nominal": [s.df_nominal for s in steps], "p": [t.p for t in tests]}
    return Report(blocks, {"order": order, "p_method": "permutation", **values})


ANALYSIS = Analysis(
    title="Markov order",
    summary="How many past symbols does the next one depend on?",
    options=Options,
    run=run,
    takes=Symbolic,
    needs=needs,
    rank=300,
    examples=("alofi-rain",),
)
