"""A Markov chain whose transition matrix is known: its stationary law, its entropy rate and a sequence from it."""

import numpy as np

from relentgui.analyses.common import known_laws
from relentgui.analyses.sequences.chain_report import ChainResult, present
from relentgui.analyses.sequences.drawn_sequence import drawn_text
from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import entropy
from relentgui.maths.sequences import chains, simulation
from relentgui.maths.sequences.long_run import laws_in_time, long_run
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.datasets import Table
from relentgui.model.data.meanings import Meaning
from relentgui.model.options import AvailableData, Choice, IntegerOption, OptionSet, seed_option

_STEPS_FOLLOWED = 20


def _states(available: AvailableData) -> dict[str, str]:
    table = available.dataset
    return {label: label for label in table.axes[0].labels} if isinstance(table, Table) else {}


class Options(OptionSet, prefix="chain"):
    """Where the chain starts, and how much to draw from it."""

    rescale = known_laws.rescale_option(by_row=True)
    start = Choice("Start in", _states, help="The first state of the sequence that is drawn.")
    length = IntegerOption[int]("Length", 1000, 2, 10_000_000, help="How many states to draw.")
    seed = seed_option()


def _requirement(table: Table) -> str | None:
    if len(table.axes) != 2 or not Meaning.TRANSITIONS.fits(table.values.shape):
        return "a square matrix, with a row and a column for each state"
    rows, columns = (set(axis.labels) for axis in table.axes)
    if rows != columns and not rows.isdisjoint(columns):
        return "the same states in its rows and its columns"
    return known_laws.rows_requirement(table)


def _in_order_of_rows(matrix: Floats, table: Table) -> Floats:
    """Columns are matched to rows by their labels. Where the two share no label, they are matched by place."""
    rows, columns = (axis.labels for axis in table.axes)
    return matrix[:, [columns.index(label) for label in rows]] if set(rows) == set(columns) else matrix


def compute(table: Table, options: Options, context: Context) -> ChainResult:
    """Find the long run from the chosen state, and draw a sequence that starts there."""
    matrix = _in_order_of_rows(known_laws.row_laws(table, rescale=options.rescale), table)
    states = table.axes[0].labels
    start = states.index(options.start)
    future = long_run(matrix, start)
    rng = np.random.default_rng(options.seed)
    codes = simulation.simulate(matrix, options.length, rng, context.progress, start=start)
    origin = f"Simulated from the transition matrix of {table.name}, with seed {options.seed}."
    return ChainResult(
        table=table,
        matrix=matrix,
        start=start,
        long_run=future,
        entropy_rate=chains.entropy_rate(matrix, future.law),
        stationary_entropy=entropy(future.law),
        row_entropies=np.array([entropy(row) for row in matrix]),
        laws_in_time=laws_in_time(matrix, start, _STEPS_FOLLOWED),
        codes=codes,
        drawn_shares=np.bincount(codes, minlength=len(states)) / len(codes),
        text=drawn_text(codes, states, name=f"Drawn from {table.name}", origin=origin),
    )


ANALYSIS = Analysis(
    title="Markov chain",
    summary="A transition matrix’s diagram, stationary law and entropy rate, and a sequence drawn from it.",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    requirement=_requirement,
    relevance=known_laws.first_for(Meaning.TRANSITIONS),
    examples=("weather-chain",),
)
