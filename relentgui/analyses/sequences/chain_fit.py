"""Does a sequence follow a typed transition matrix? The test of equation (28)."""

import re
from dataclasses import dataclass, replace

import numpy as np

from relentgui.analyses.common import decision_blocks
from relentgui.analyses.common.significance import simulate_option
from relentgui.analyses.sequences.transition_counts import (
    requires_few_states,
    row_shares,
    transition_counts,
    transition_grid,
)
from relentgui.analyses.sequences.wording import symbol_labels
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information.divergence import deviance_residuals
from relentgui.maths.sequences.chain_fit import MOST_WALKED, chain_test, expected_counts
from relentgui.maths.sequences.grams import largest
from relentgui.maths.significance.calibration import Sampling
from relentgui.maths.significance.decision import Decision, decide
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.number_parsing import split_list
from relentgui.model.numbers import Unit
from relentgui.model.options import OptionSet, TextOption, Vectors, seed_option
from relentgui.model.report.blocks import Column, Formula, Grid, Note, Report
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Plot, Points, Scale, Tiles
from relentgui.model.selection import Sequences

_MOST_BARS = 12


class Options(OptionSet, prefix="chain-fit"):
    """The matrix, and the states that its rows stand for."""

    row = Vectors(
        "Rows of the transition matrix",
        free=True,
        distribution=True,
        blank="A row a line, such as 0.9, 0.1. Left blank: equal chances",
        help="For each state, the probabilities of the next. Each row is divided by its sum.",
        term="transition",
    )
    row_names = TextOption(
        "Order of the states", help="The state of each row, with commas between. Left blank: in alphabetical order."
    )
    simulate = simulate_option()
    seed = seed_option()


@dataclass(frozen=True, eq=False)
class ChainFit:
    """A sequence's `counts` (from, to) against a `matrix`, both in the order of `states`."""

    name: str
    states: tuple[str, ...]
    counts: Ints
    matrix: Floats
    expected: Floats
    residuals: Floats
    is_typed: bool
    decision: Decision

    def transition_names(self, cells: Ints) -> list[str]:
        """The name of the transition at each flat place."""
        size = len(self.states)
        return [f"{self.states[cell // size]} → {self.states[cell % size]}" for cell in cells.tolist()]


def compute(text: Symbolic, options: Options, context: Context) -> ChainFit:
    """Count the transitions in the order of the matrix, and test them."""
    symbols = symbol_labels(text)
    states = _states(symbols, options.row_names)
    size = len(states)
    matrix = np.array(options.row) if options.row else np.full((size, size), 1 / size)
    if matrix.shape != (size, size):
        raise Refusal(f"Give {size} rows of {size} numbers, for the states {', '.join(states)}.", "row")
    places = [states.index(symbol) for symbol in symbols]
    counts = np.zeros((size, size), dtype=np.int64)
    counts[np.ix_(places, places)] = transition_counts(text, context.progress)
    sampling = Sampling(np.random.default_rng(options.seed), context.progress, context.level)
    records = None
    if isinstance(text, Text) and counts.sum() <= MOST_WALKED:
        records = replace(text.records, codes=np.array(places)[text.codes])
    decision = decide(chain_test(counts, matrix, records), "counts", sampling, show_draws=options.simulate)
    expected = expected_counts(counts, matrix)
    residuals = deviance_residuals(counts, expected)
    return ChainFit(text.name, states, counts, matrix, expected, residuals, bool(options.row), decision)


def _alphabetical(symbol: str) -> str:
    """State 10 comes after state 9."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), symbol.casefold())


def _states(symbols: list[str], typed_names: str) -> tuple[str, ...]:
    spellings = {symbol.casefold(): symbol for symbol in symbols}
    names = [name if name in symbols else spellings.get(name.casefold(), name) for name in split_list(typed_names)]
    if not names:
        return tuple(sorted(symbols, key=_alphabetical))
    if len(set(names)) < len(names):
        raise Refusal("Name each state once.", "row_names")
    if missing := [symbol for symbol in symbols if symbol not in names]:
        raise Refusal(f"The sequence has the state “{missing[0]}” too. Name it here, and give it a row.", "row_names")
    return tuple(names)


def present(result: ChainFit) -> Report:
    """The verdict, and each transition beside its probability in the matrix."""
    decision = result.decision
    model = "the typed matrix" if result.is_typed else "a matrix of equal chances"
    kappa = Formula(
        r"\kappa=\sum_{j}f(j)\sum_{k}f(k|j)\log\frac{f(k|j)}{w_{jk}}",
        "Equation (28): K is κ, the relative entropy of each row from the matrix w, weighted by how often it is used.",
    )
    blocks = (
        decision_blocks.verdict(
            decision, rejected=f"{result.name} does not follow {model}", kept=f"{result.name} may follow {model}"
        ),
        decision_blocks.figures(decision),
        Note(f"The rows and columns are the states {', '.join(result.states)}, in that order.", is_scope=True),
        *decision_blocks.notes(decision),
        _plot(result),
        _grid(result),
        transition_grid("The matrix", result.states, result.matrix, Unit.SHARE),
        *decision_blocks.plots(decision),
        decision_blocks.working(decision, result.counts.astype(float), result.expected, kappa),
    )
    return Report(blocks, decision_blocks.values(decision) | {"states": result.states, "counts": result.counts})


def _furthest(result: ChainFit) -> Ints:
    """The flat places of the transitions that occur or could, the furthest from the matrix first."""
    cells = largest(np.abs(result.residuals).ravel(), result.counts.size)
    return cells[(result.counts + result.expected).ravel()[cells] > 0]


def _plot(result: ChainFit) -> Plot:
    furthest = _furthest(result)
    cells = np.sort(furthest[:_MOST_BARS])
    places = np.arange(len(cells))
    shares = row_shares(result.counts).ravel()[cells]
    marks = (
        Tiles(np.zeros(len(cells)), shares, places - 0.32, places + 0.32, label="Observed"),
        Points(result.matrix.ravel()[cells], places, "diamond", 12.0, ink=Ink.MODEL, label="The matrix"),
    )
    title = "Each transition" if len(cells) == len(furthest) else f"The {len(cells)} transitions that fit worst"
    x = Scale("Probability, given the first state", limits=(0, 1.02))
    y = Scale(categories=tuple(result.transition_names(cells)), downward=True)
    return Plot(title, x, y, marks, wide=True, tall=True)


def _grid(result: ChainFit) -> Grid:
    cells = _furthest(result)
    columns = (
        Column("Transition", result.transition_names(cells), term="transition"),
        Column("Residual", result.residuals.ravel()[cells], Unit.STATISTIC, "Their squares add up to 2nK."),
        Column("Count", result.counts.ravel()[cells], Unit.COUNT, term="observed"),
        Column("Expected", result.expected.ravel()[cells], term="fitted"),
        Column("Share", row_shares(result.counts).ravel()[cells], Unit.SHARE, "Given the first state."),
        Column("In the matrix", result.matrix.ravel()[cells], Unit.SHARE, term="model"),
    )
    return Grid("Transitions", columns)


ANALYSIS = Analysis(
    title="Test a transition matrix",
    summary="Does the sequence follow a chain that you type?",
    options=Options,
    compute=compute,
    present=present,
    takes=Symbolic,
    selection=Sequences,
    requirement=requires_few_states,
    quick=False,
    examples=("alofi-rain",),
)
