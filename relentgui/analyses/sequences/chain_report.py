"""The report of a Markov chain whose transition matrix is known."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common import known_laws
from relentgui.analyses.common.transition_diagram import MOST_STATES, transition_diagram
from relentgui.analyses.common.working import TERMS_SHOWN, entropy_sum, information, tex, tex_sum
from relentgui.analyses.sequences.drawn_sequence import steps_plot
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.sequences.long_run import LongRun
from relentgui.model.data.datasets import Table
from relentgui.model.data.texts import Text
from relentgui.model.numbers import Number, Unit, Words, nats
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Offer,
    Report,
    Section,
    Value,
    Values,
    Verdict,
    matrix_grid,
    working_section,
)
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Bars, Line, Plot, Scale

_MOST_PLOTTED = 150
_MOST_QUOTED = 60
_MOST_IN_A_FIGURE = 4


@dataclass(frozen=True, eq=False, kw_only=True)
class ChainResult:
    """A chain, its long run from the state `start`, and the `codes` of one sequence from there."""

    table: Table
    matrix: Floats
    start: int
    long_run: LongRun
    entropy_rate: float
    stationary_entropy: float
    row_entropies: Floats
    laws_in_time: Floats
    codes: Ints
    drawn_shares: Floats
    text: Text

    @property
    def states(self) -> tuple[str, ...]:
        """The names of the states."""
        return self.table.axes[0].labels


def present(result: ChainResult) -> Report:
    """The diagram, the long run, the sequence and the working."""
    opening = result.text.render(result.text.codes[:_MOST_QUOTED])
    blocks: tuple[Block, ...] = (
        Verdict(_sentence(result), ("Entropy rate ", nats(result.entropy_rate))),
        _figures(result),
        *known_laws.scaling_notes(result.table, by_row=True),
        *_structure_notes(result),
        _picture(result),
        _sequence_plot(result),
        Note(f"The sequence begins: {opening}"),
        _settling_plot(result),
        _states_grid(result),
        matrix_grid("Transition matrix", "From", result.states, result.states, result.matrix),
        Offer("Use the drawn sequence as a dataset", result.text),
        _working(result),
    )
    values = {
        "states": result.states,
        "stationary": result.long_run.law,
        "entropy_rate": result.entropy_rate,
        "stationary_entropy": result.stationary_entropy,
        "row_entropies": result.row_entropies,
        "closed_classes": len(result.long_run.closed_classes),
        "period": result.long_run.period,
        "text": result.text.render(result.text.codes),
    }
    return Report(blocks, values)


def _sentence(result: ChainResult) -> Words:
    law = result.long_run.law
    rate = nats(result.entropy_rate)
    if len(result.long_run.closed_classes) > 1:
        return ("The long run depends on where the chain is trapped. On average each step then brings ", rate, ".")
    if np.allclose(law, law[0]):
        return ("In the long run the chain spends equal time in each state, and each step brings ", rate, ".")
    commonest = int(law.argmax())
    share = Number(float(law[commonest]), Unit.SHARE)
    place = f" of its time in “{result.states[commonest]}”, and each step brings "
    return ("In the long run the chain spends ", share, place, rate, ".")


def _figures(result: ChainResult) -> Values:
    law = result.long_run.law
    forgetful = "The entropy of the stationary law: what a step would bring if the last state were not known."
    figures = [Value("Entropy rate h", nats(result.entropy_rate), term="entropy_rate")]
    if len(law) <= _MOST_IN_A_FIGURE:
        shares = ", ".join(f"{share:.4g}" for share in law)
        figures.append(Value("Stationary law π", shares, term="stationary_law"))
    figures.append(Value("H(π)", nats(result.stationary_entropy), forgetful, term="entropy"))
    return Values(tuple(figures))


def _structure_notes(result: ChainResult) -> list[Note]:
    future = result.long_run
    if len(future.closed_classes) > 1:
        text = (
            f"The chain has {len(future.closed_classes)} sets of states that it never leaves, so it has many "
            f"stationary laws. These figures are means over the runs that start in “{result.states[result.start]}”."
        )
        return [Note(text, warning=True)]
    if future.period > 1:
        text = f"The chain has period {future.period}: π gives its shares of time, but its law never settles on π."
        return [Note(text, is_scope=True)]
    return []


def _picture(result: ChainResult) -> Plot:
    if len(result.states) <= MOST_STATES:
        return transition_diagram("Transitions", result.states, result.matrix)
    bars = Bars(np.arange(len(result.states)), result.long_run.law, ink=Ink.FIT)
    return Plot("Stationary law", Scale("State", categories=result.states), Scale("π"), (bars,), wide=True)


def _sequence_plot(result: ChainResult) -> Plot:
    codes = result.codes[:_MOST_PLOTTED]
    return steps_plot(f"The first {len(codes)} states of a sequence drawn from it", codes, result.states)


def _settling_plot(result: ChainResult) -> Plot:
    times = np.arange(len(result.laws_in_time))
    commonest = np.sort(np.argsort(-result.long_run.law, kind="stable")[: len(SERIES)])
    lines = tuple(
        Line(times, result.laws_in_time[:, state], ink=ink, label=result.states[state])
        for state, ink in zip(commonest, SERIES, strict=False)
    )
    title = f"The chance of each state, after a start in “{result.states[result.start]}”"
    return Plot(title, Scale("Time", whole=True), Scale("Probability"), lines, wide=True)


def _states_grid(result: ChainResult) -> Grid:
    columns = (
        Column("State", result.states),
        Column("Stationary π", result.long_run.law, term="stationary_law"),
        Column("Entropy of its row", result.row_entropies, Unit.NATS, term="conditional_entropy"),
        Column("Share of the sequence", result.drawn_shares, Unit.SHARE, term="data"),
    )
    return Grid("States", columns)


def _working(result: ChainResult) -> Section:
    law = result.long_run.law
    first = result.states[0]
    shown = range(min(len(law), TERMS_SHOWN))
    inflow = tex_sum([rf"{tex(law[row])} \times {tex(result.matrix[row, 0])}" for row in shown], len(law))
    weighted = [rf"{tex(law[row])} \times {information(result.row_entropies[row])}" for row in shown]
    steps = (
        Formula(
            rf"\pi_1 = \sum_j \pi_j\,W_{{j1}} = {inflow} = {tex(law[0])}",
            f"One step leaves the stationary law as it is: π = πW, with shares that add up to 1. For “{first}”:",
        ),
        Formula(
            rf"H_1 = {entropy_sum(result.matrix[0])} = {information(result.row_entropies[0])}\ \unit",
            f"Each row has an entropy: that of the next state. After “{first}”:",
        ),
        Formula(
            rf"h = \sum_j \pi_j H_j = {tex_sum(weighted, len(law))} = {information(result.entropy_rate)}\ \unit",
            "The entropy rate is their mean under π.",
        ),
    )
    return working_section(steps)
