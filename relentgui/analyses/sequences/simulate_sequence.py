"""A sequence from a known chain, as a new dataset on which to try the tests (section 6.5.2)."""

import string
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.sequences.drawn_sequence import drawn_text, steps_plot
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, Progress
from relentgui.maths.information.divergence import entropy
from relentgui.maths.sequences import chains, simulation
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.texts import Text
from relentgui.model.number_parsing import split_list
from relentgui.model.numbers import Number, Unit, nats, typed
from relentgui.model.options import Choice, IntegerOption, OptionSet, RealOption, TextOption, Vectors, seed_option
from relentgui.model.report.blocks import Column, Grid, Note, Offer, Report, Value, Values, Verdict
from relentgui.model.report.plots import Plot

_MOST_PLOTTED = 150
_TWO_STATES = ("a", "b")
_EVEN_LAW = np.array([0.5, 0.5])


class Options(OptionSet, prefix="simulate-sequence"):
    """The process, and how much to draw from it."""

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
        "Lag", 3, 1, 12, help="How far back the copied symbol lies.", when={"process": ("lagged",)}, term="lag"
    )
    copying = RealOption[float](
        "Copies with", 0.665, 0, 1, slider=(0, 1), help="The probability of a copy.", when={"process": ("lagged",)}
    )
    length = IntegerOption[int]("Length", 1024, 2, 10_000_000, help="How many symbols to draw.")
    seed = seed_option()


@dataclass(frozen=True, eq=False, kw_only=True)
class Draw:
    """The codes that a process gave, with what is known of the process. Its law and rate are None where unknown."""

    codes: Ints
    states: tuple[str, ...]
    stationary: Floats | None
    entropy_rate: float | None
    title: str
    process: str
    remark: str


@dataclass(frozen=True, eq=False)
class SimulatedSequence:
    """A draw, the count of each state in it, and the dataset that it makes."""

    draw: Draw
    counts: Ints
    text: Text


def compute(dataset: None, options: Options, context: Context) -> SimulatedSequence:
    """Draw from the chosen process."""
    rng = np.random.default_rng(options.seed)
    if options.process == "matrix":
        draw = _draw_from_matrix(options, rng, context.progress)
    elif options.process == "lagged":
        draw = _draw_lagged(options, rng)
    else:
        draw = _draw_moving_average(options, rng)
    counts = np.bincount(draw.codes, minlength=len(draw.states))
    origin = f"Simulated from {draw.process}, with seed {options.seed}."
    text = drawn_text(draw.codes, draw.states, name=draw.title, origin=origin)
    return SimulatedSequence(draw, counts, text)


def _state_names(typed_names: str, count: int) -> tuple[str, ...]:
    names = tuple(split_list(typed_names))
    if not names and count <= len(string.ascii_lowercase):
        return tuple(string.ascii_lowercase[:count])
    if not names:
        return tuple(str(number + 1) for number in range(count))
    if len(names) != count or len(set(names) - {""}) != count:
        raise Refusal(f"Give {count} different names, one for each row.", "states")
    return names


def _draw_from_matrix(options: Options, rng: np.random.Generator, progress: Progress) -> Draw:
    matrix = np.array(options.row)
    rows, columns = matrix.shape
    if rows != columns:
        raise Refusal(f"Each row has {columns} values, so there must be {columns} rows, not {rows}.", "row")
    states = _state_names(options.states, rows)
    law = None
    rate = None
    if chains.is_irreducible(matrix):
        law = chains.stationary(matrix)
        rate = chains.entropy_rate(matrix, law)
        remark = "It starts from the stationary law."
    else:
        remark = f"Not every state leads to every other. The sequence starts in {states[0]}."
    return Draw(
        codes=simulation.simulate(matrix, options.length, rng, progress),
        states=states,
        stationary=law,
        entropy_rate=rate,
        title="Simulated chain",
        process="a first-order Markov chain",
        remark=remark,
    )


def _draw_lagged(options: Options, rng: np.random.Generator) -> Draw:
    return Draw(
        codes=simulation.simulate_lagged(options.lag, options.copying, options.length, rng),
        states=_TWO_STATES,
        stationary=_EVEN_LAW,
        entropy_rate=entropy(np.array([options.copying, 1 - options.copying])),
        title=f"Lag-{options.lag} chain",
        process=f"a chain that copies X(t − {options.lag}) with probability {typed(options.copying)}",
        remark=(
            "Nearer symbols say nothing about the next, so a scan that stops at its first acceptance misses the order."
        ),
    )


def _draw_moving_average(options: Options, rng: np.random.Generator) -> Draw:
    return Draw(
        codes=simulation.simulate_moving_average(4, options.length, rng),
        states=_TWO_STATES,
        stationary=_EVEN_LAW,
        entropy_rate=None,
        title="Moving average",
        process="a moving average of four uniform draws, cut at ½",
        remark="The paper gives this as a chain of order 3. It has no finite order, and most dependence is at lag 1.",
    )


def present(result: SimulatedSequence) -> Report:
    """The start of the sequence, its counts, and an offer to use it as a dataset."""
    draw = result.draw
    length = len(draw.codes)
    values: dict[str, object] = {"text": result.text.render(result.text.codes), "counts": result.counts}
    figures = [Value("n", Number(length, Unit.COUNT), term="sample_size")]
    columns = [
        Column("State", draw.states),
        Column("Count", result.counts, Unit.COUNT),
        Column("Share", result.counts / length, Unit.SHARE, term="data"),
    ]
    if draw.stationary is not None:
        columns.append(Column("Stationary π", draw.stationary, Unit.SHARE))
        values["stationary"] = draw.stationary
    if draw.entropy_rate is not None:
        figures.append(Value("True entropy rate", nats(draw.entropy_rate)))
        values["entropy_rate"] = draw.entropy_rate
    blocks = (
        Verdict(f"{length:,} symbols from {draw.process}.", f"{draw.title}, n = {length:,}"),
        Offer("Use as a dataset", result.text),
        Values(tuple(figures)),
        _opening_plot(draw),
        Grid("States", tuple(columns)),
        Note(draw.remark),
    )
    return Report(blocks, values)


def _opening_plot(draw: Draw) -> Plot:
    codes = draw.codes[:_MOST_PLOTTED]
    return steps_plot(f"The first {len(codes)} symbols", codes, draw.states)


ANALYSIS = Analysis(
    title="Simulate a sequence",
    summary="Draw a sequence from a known chain, to try the tests on.",
    options=Options,
    compute=compute,
    present=present,
    takes=None,
    quick=False,
)
