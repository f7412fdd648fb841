"""The report of a channel's capacity."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common import known_laws
from relentgui.analyses.common.information_diagram import information_diagram
from relentgui.analyses.common.working import entropy_sum, information, log_ratio_sum
from relentgui.maths.arrays import Floats
from relentgui.maths.coding.capacity import Capacity, Rounds
from relentgui.maths.information.joint import JointEntropies
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Number, Unit, Words, nats, without_noise
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Section,
    Value,
    Values,
    Verdict,
    matrix_grid,
    working_section,
)
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Bars, Label, Line, Mark, Plot, Points, Rule, Scale

_MOST_IN_DIAGRAM = 8
_MOST_LABELLED_LINES = 12
_WIDEST_HIDDEN_GAP = 1e-5
_LONGEST_NAME = 18


@dataclass(frozen=True, eq=False, kw_only=True)
class ChannelResult:
    """A channel at its best law of the input, and the first `rounds` from equal shares."""

    table: Table
    channel: Floats
    capacity: Capacity
    outputs: Floats
    divergences: Floats
    entropies: JointEntropies
    rounds: Rounds

    @property
    def best_shares(self) -> Floats:
        """The best law, without the traces that the algorithm leaves on inputs that are not worth sending."""
        return self.capacity.inputs.round(6)


def present(result: ChannelResult) -> Report:
    """The channel's diagram, the best input, the rounds and the working."""
    inputs, outputs = result.table.axes
    capacity = result.capacity.lower
    even = float(result.rounds.information[0])
    figures = (
        Value("Capacity C", nats(capacity), term="channel_capacity"),
        Value("I with equal inputs", nats(even), term="mutual_information"),
        Value("Lost, H(X | Y)", nats(result.entropies.conditional(0, 1)), term="conditional_entropy"),
        Value("Noise, H(Y | X)", nats(result.entropies.conditional(1, 0)), term="conditional_entropy"),
    )
    blocks: tuple[Block, ...] = (
        Verdict(_sentence(result), ("Capacity ", nats(capacity))),
        Values(figures),
        *known_laws.scaling_notes(result.table, by_row=True),
        *_convergence_notes(result.capacity),
        _diagram(result) if max(result.channel.shape) <= _MOST_IN_DIAGRAM else _best_input_plot(result),
        _bounds_plot(result),
        information_diagram(("Input", "Output"), result.entropies),
        _inputs_grid(result),
        _rounds_grid(result.rounds),
        matrix_grid("The channel", "Input", inputs.labels, outputs.labels, result.channel),
        _working(result),
    )
    values = {
        "capacity": capacity,
        "capacity_upper": result.capacity.upper,
        "input": result.best_shares,
        "output": result.outputs,
        "uniform_information": even,
        "rows_given_columns": result.entropies.conditional(0, 1),
        "columns_given_rows": result.entropies.conditional(1, 0),
    }
    return Report(blocks, values)


def _sentence(result: ChannelResult) -> Words:
    shares = result.best_shares
    capacity = nats(result.capacity.lower)
    if without_noise(result.capacity.upper) == 0:
        return "This channel carries nothing: its output has the same law whatever the input."
    if np.allclose(shares, shares[0]):
        return ("This channel carries at most ", capacity, " a use, when its inputs are sent equally often.")
    commonest = int(shares.argmax())
    sent = f" a use, when “{result.table.axes[0].labels[commonest]}” is sent "
    return ("This channel carries at most ", capacity, sent, Number(shares[commonest], Unit.SHARE), " of the time.")


def _convergence_notes(capacity: Capacity) -> list[Note]:
    if capacity.upper - capacity.lower <= _WIDEST_HIDDEN_GAP:
        return []
    text = (
        "The rounds ended early. The capacity is between ",
        nats(capacity.lower),
        " and ",
        nats(capacity.upper),
        ".",
    )
    return [Note(text, warning=True)]


def _diagram(result: ChannelResult) -> Plot:
    """Inputs at the left and outputs at the right, joined by lines that are thicker the likelier they are."""
    left = np.linspace(1, 0, result.channel.shape[0])
    right = np.linspace(1, 0, result.channel.shape[1])
    possible = np.argwhere(result.channel).tolist()
    marks: list[Mark] = []
    for source, target in possible:
        probability = float(result.channel[source, target])
        heights = np.array([left[source], right[target]])
        marks.append(Line(np.array([0.0, 1.0]), heights, width=1 + 5 * probability, ink=SERIES[source]))
        if len(possible) <= _MOST_LABELLED_LINES:
            height = 0.78 * heights[0] + 0.22 * heights[1]
            anchor = (1.0, -0.2) if heights[1] >= heights[0] else (-0.1, -0.2)
            marks.append(Label(0.22, height, f"{probability:.3g}", anchor, bold=True, ink=SERIES[source]))
    inputs, outputs = result.table.axes
    marks += _ends(0.0, left, inputs.labels, result.best_shares)
    marks += _ends(1.0, right, outputs.labels, result.outputs)
    title = "From input to output, with the share of each at capacity"
    across = Scale(hidden=True, limits=(-0.5, 1.5))
    return Plot(title, across, Scale(hidden=True, limits=(-0.12, 1.18)), tuple(marks), wide=True)


def _ends(side: float, heights: Floats, labels: tuple[str, ...], shares: Floats) -> list[Mark]:
    marks: list[Mark] = [Points(np.full(len(heights), side), heights, size=14, ink=Ink.TEXT)]
    for height, label, share in zip(heights.tolist(), labels, shares.tolist(), strict=True):
        name = label if len(label) <= _LONGEST_NAME else f"{label[: _LONGEST_NAME - 1]}…"
        x = 1.04 if side else -0.04
        marks.append(Label(x, height, f"{name} ({share:.1%})", (1 - side, 0.5), bold=True, ink=Ink.TEXT))
    return marks


def _best_input_plot(result: ChannelResult) -> Plot:
    labels = result.table.axes[0].labels
    bars = Bars(np.arange(len(labels)), result.best_shares, ink=Ink.FIT)
    return Plot("The best law of the input", Scale("Input", categories=labels), Scale("Share"), (bars,), wide=True)


def _bounds_plot(result: ChannelResult) -> Plot:
    rounds = result.rounds
    times = np.arange(len(rounds.laws))
    marks = (
        Line(times, rounds.upper, "dotted", ink=Ink.MODEL, label="Upper bound"),
        Line(times, rounds.information, label="I(X; Y)"),
        Rule(y=result.capacity.lower, ink=Ink.FIT, label="Capacity"),
    )
    title = "Blahut and Arimoto’s rounds close in on the capacity"
    return Plot(title, Scale("Round", whole=True), Scale("Information", information=True), marks, wide=True)


def _inputs_grid(result: ChannelResult) -> Grid:
    text = "How far the input’s row is from the law of the output. It equals the capacity for each input in use."
    columns = (
        Column("Input", result.table.axes[0].labels),
        Column("Best share", result.best_shares, term="channel_capacity"),
        Column("K from the output", result.divergences, Unit.NATS, text, term="relative_entropy"),
    )
    return Grid("Inputs", columns)


def _rounds_grid(rounds: Rounds) -> Grid:
    columns = (
        Column("Round", np.arange(len(rounds.laws)), Unit.COUNT, "Round 0 has equal shares."),
        Column("I(X; Y)", rounds.information, Unit.NATS, term="mutual_information"),
        Column("Upper bound", rounds.upper, Unit.NATS, "The largest K of an input’s row from the law of the output."),
    )
    return Grid("Rounds", columns)


def _working(result: ChannelResult) -> Section:
    output = information(result.entropies.entropy(1))
    noise = information(result.entropies.conditional(1, 0))
    commonest = int(result.best_shares.argmax())
    terms = log_ratio_sum(result.channel[commonest], result.outputs)
    name = result.table.axes[0].labels[commonest]
    steps = (
        Formula(
            r"Q(x \mid y) = \dfrac{p(x)\,W(y \mid x)}{q(y)}, \qquad "
            r"p(x) \propto \base^{\sum_y W(y \mid x)\,\log Q(x \mid y)}",
            "Each round fits the guess Q to the law p of the input, and then p to Q. Both steps lower K(pW‖QW).",
        ),
        Formula(rf"H(Y) = {entropy_sum(result.outputs)} = {output}\ \unit", "At the best p, the output has the law q."),
        Formula(
            rf"C = H(Y) - H(Y \mid X) = {output} - {noise} = {information(result.capacity.lower)}\ \unit",
            "Take away the noise, which is the mean entropy of the rows.",
        ),
        Formula(
            rf"K(W(\cdot \mid x)\,\Vert\,q) = {terms} = {information(result.divergences[commonest])}\ \unit",
            f"No law does better, because no row is further than C from q. For “{name}”:",
        ),
    )
    return working_section(steps)
