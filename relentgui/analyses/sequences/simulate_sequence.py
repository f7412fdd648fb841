"""A sequence from a known chain, as a new dataset on which to try the tests (section 6.5.2)."""

import string

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import entropy, x_log_x
from relentgui.maths.sequences import chains
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.texts import Text
from relentgui.model.number_parsing import split_list
from relentgui.model.numbers import Number, Unit, nats, typed
from relentgui.model.options import Choice, IntegerOption, OptionSet, RealOption, TextOption, Vectors, seed_option
from relentgui.model.report.blocks import Column, Grid, Note, Offer, Report, Value, Values, Verdict
from relentgui.model.report.plots import Line, Plot, Scale

_SHOWN = 150


class Options(OptionSet, prefix="simulate-sequence"):
    process = Choice(
        "Process",
        {"matrix": "Transition matrix", "lagged": "Lag-3 chain", "moving-average": "Moving average"},
        help="A first-order chain, a chain that copies an earlier symbol, or the paper’s thresholded moving average.",
    )
    row = Vectors(
        "Rows of the transition matrix",
        lambda size: ["0.9, 0.1", "0.3, 0.7"],
        free=True,
        distribution=True,
        help="For each state, the probabilities of the next. Each row is divided by its sum.",
        when={"process": ("matrix",)},
    )
    states = TextOption(
        "States", help="Names, with commas between. Left blank: a, b, c…", when={"process": ("matrix",)}
    )
    lag = IntegerOption[int](
        "Lag", 3, 1, 12, help="How far back the copied symbol lies.", when={"process": ("lagged",)}
    )
    copying = RealOption[float](
        "Copies with", 0.665, 0, 1, slider=(0, 1), help="The probability of a copy.", when={"process": ("lagged",)}
    )
    length = IntegerOption[int]("Length", 1024, 2, 10_000_000, help="How many symbols to draw.")
    seed = seed_option()


def _matrix(options: Options) -> tuple[Floats, tuple[str, ...]]:
    matrix = np.array(options.row)
    rows, columns = matrix.shape
    if rows != columns:
        raise Refusal(f"Each row has {columns} values, so there must be {columns} rows, not {rows}.", "row")
    plain = string.ascii_lowercase[:rows] if rows <= 26 else [str(number + 1) for number in range(rows)]
    names = tuple(split_list(options.states) or plain)
    if len(names) != rows or len(set(names) - {""}) != rows:
        raise Refusal(f"Give {rows} different names, one for each row.", "states")
    return matrix, names


def run(dataset: None, options: Options, context: Context) -> Report:
    rng, length = np.random.default_rng(options.seed), options.length
    names: tuple[str, ...] = ("a", "b")
    law: Floats | None = np.array([0.5, 0.5])
    rate: float | None = None
    if options.process == "matrix":
        matrix, names = _matrix(options)
        codes, title = chains.simulate(matrix, length, rng, context.progress), "Simulated chain"
        source, remark = "a first-order Markov chain", "It starts from the stationary law."
        if chains.is_irreducible(matrix):
            law = chains.stationary(matrix)
            rate = max(0.0, -float(law @ x_log_x(matrix).sum(axis=1)))
        else:
            law, remark = None, f"Not every state leads to every other. The sequence starts in {names[0]}."
    elif options.process == "lagged":
        codes, title = chains.simulate_lagged(options.lag, options.copying, length, rng), f"Lag-{options.lag} chain"
        source = f"a chain that copies X(t − {options.lag}) with probability {typed(options.copying)}"
        rate = entropy(np.array([options.copying, 1 - options.copying]))
        remark = (
            "Nearer symbols say nothing about the next, so a scan that stops at its first acceptance misses the order."
        )
    else:
        codes, title = chains.simulate_moving_average(4, length, rng), "Moving average"
        source = "a moving average of four uniform draws, cut at ½"
        remark = "The paper gives this as a chain of order 3. It has no finite order, and most dependence is at lag 1."
    counts = np.bincount(codes, minlength=len(names))
    seen = counts > 0
    text = Text(
        name=title,
        origin=f"Simulated from {source}, with seed {options.seed}.",
        symbols=tuple(name for name, occurs in zip(names, seen, strict=True) if occurs),
        codes=(np.cumsum(seen) - 1).astype(np.int32)[codes],
        separator=" " if any(len(name) > 1 for name in names) else "",
        alphabet="states",
    )
    figures = [Value("n", Number(length, Unit.COUNT))] + (
        [] if rate is None else [Value("True entropy rate", nats(rate))]
    )
    columns = [
        Column("State", names),
        Column("Count", counts, Unit.COUNT),
        Column("Share", counts / length, Unit.SHARE),
    ]
    start = codes[:_SHOWN]
    steps = Line(np.repeat(np.arange(len(start) + 1), 2)[1:-1], np.repeat(start, 2), width=1.5)
    blocks = (
        Verdict(f"{length:,} symbols from {source}.", f"{title}, n = {length:,}"),
        Offer("Use as a dataset", text),
        Values(tuple(figures)),
        Plot(f"The first {len(start)} symbols", Scale("Time"), Scale("State", categories=names), (steps,), wide=True),
        Grid("States", (*columns, *([] if law is None else [Column("Stationary π", law, Unit.SHARE)]))),
        Note(remark),
    )
    values = {"text": text.render(text.codes), "counts": counts, "stationary": law, "entropy_rate": rate}
    return Report(blocks, {name: value for name, value in values.items() if value is not None})


ANALYSIS = Analysis(
    title="Simulate a sequence",
    summary="Draw a sequence from a known chain, to try the tests on.",
    options=Options,
    compute=run,
    present=unsplit,
    takes=None,
    quick=False,
)
