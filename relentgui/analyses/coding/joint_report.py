"""The report of a joint law of two or three variables."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common import known_laws
from relentgui.analyses.common.information_diagram import information_diagram, information_grid
from relentgui.analyses.common.variable_names import both_variables, variable_name
from relentgui.analyses.common.working import entropy_sum, information
from relentgui.maths.arrays import Floats
from relentgui.maths.information.joint import JointEntropies
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Words, nats, without_noise
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Report,
    Value,
    Values,
    Verdict,
    matrix_grid,
    working_section,
)

_LETTERS = "XYZ"
_MOST_COLUMNS = 100


@dataclass(frozen=True, eq=False)
class JointResult:
    """A joint law, the law of each of its variables, and the entropy of every set of them."""

    table: Table
    shares: Floats
    margins: tuple[Floats, ...]
    entropies: JointEntropies

    @property
    def joint_entropy(self) -> float:
        """The entropy of all the variables together."""
        return self.entropies.entropy(*range(len(self.margins)))

    @property
    def mutual_information(self) -> float:
        """What the first two variables share."""
        return without_noise(max(0.0, self.entropies.entropy(0) - self.entropies.conditional(0, 1)))


def present(result: JointResult) -> Report:
    """The diagram, its amounts, the margins and the working."""
    names = [axis.name for axis in result.table.axes]
    entropies = result.entropies
    together = ", ".join(_LETTERS[: len(names)])
    figures = (
        Value("I(X; Y)", nats(result.mutual_information), term="mutual_information"),
        Value(f"H({together})", nats(result.joint_entropy), term="entropy"),
        Value("H(X | Y)", nats(entropies.conditional(0, 1)), term="conditional_entropy"),
        Value("H(Y | X)", nats(entropies.conditional(1, 0)), term="conditional_entropy"),
    )
    blocks: tuple[Block, ...] = (
        Verdict(_sentence(result), ("I(X; Y) = ", nats(result.mutual_information))),
        Values(figures),
        *known_laws.scaling_notes(result.table, by_row=False),
        information_diagram(names, entropies, digits=4),
        information_grid(names, entropies),
        *_law_grids(result),
        working_section((*_entropy_steps(result), *_difference_steps(result))),
    )
    values = {
        "mutual_information": result.mutual_information,
        "joint_entropy": result.joint_entropy,
        "row_entropy": entropies.entropy(0),
        "column_entropy": entropies.entropy(1),
        "rows_given_columns": entropies.conditional(0, 1),
        "columns_given_rows": entropies.conditional(1, 0),
    }
    return Report(blocks, values)


def _sentence(result: JointResult) -> Words:
    first, second, *_ = result.table.axes
    both = both_variables(first, second, opening=True)
    if result.mutual_information == 0:
        return f"{both} are independent under this law: they share no information."
    amount = nats(result.mutual_information)
    return (f"{both} share ", amount, " of information, out of a joint entropy of ", nats(result.joint_entropy), ".")


def _law_grids(result: JointResult) -> list[Grid]:
    axes = result.table.axes
    if len(axes) == 2 and len(axes[1].labels) <= _MOST_COLUMNS:
        rows, columns = axes
        with_rows = np.column_stack([result.shares, result.margins[0]])
        cells = np.vstack([with_rows, np.append(result.margins[1], 1.0)])
        return [
            matrix_grid("The law and its margins", rows.name, (*rows.labels, "All"), (*columns.labels, "All"), cells)
        ]
    return [
        Grid(f"The law of {variable_name(axis)}", (Column(axis.name, axis.labels), Column("Probability", margin)))
        for axis, margin in zip(axes, result.margins, strict=True)
    ]


def _entropy_steps(result: JointResult) -> list[Formula]:
    steps = []
    for place, axis in enumerate(result.table.axes):
        letter = _LETTERS[place]
        amount = information(result.entropies.entropy(place))
        caption = f"{letter} stands for {variable_name(axis)}. Add up the law over the rest, and take the entropy."
        steps.append(Formula(rf"H({letter}) = {entropy_sum(result.margins[place])} = {amount}\ \unit", caption))
    together = ", ".join(_LETTERS[: len(result.margins)])
    whole = rf"H({together}) = {entropy_sum(result.shares)} = {information(result.joint_entropy)}\ \unit"
    return [*steps, Formula(whole, "The joint entropy goes over every cell.")]


def _difference_steps(result: JointResult) -> list[Formula]:
    entropies = result.entropies
    x = information(entropies.entropy(0))
    y = information(entropies.entropy(1))
    both = information(entropies.entropy(0, 1))
    return [
        Formula(
            rf"H(X \mid Y) = H(X, Y) - H(Y) = {both} - {y} = {information(entropies.conditional(0, 1))}\ \unit",
            "The chain rule gives what is left of X once Y is known.",
        ),
        Formula(
            rf"H(Y \mid X) = H(X, Y) - H(X) = {both} - {x} = {information(entropies.conditional(1, 0))}\ \unit",
            "It gives what is left of Y in the same way.",
        ),
        Formula(
            rf"I(X; Y) = H(X) + H(Y) - H(X, Y) = {x} + {y} - {both} = {information(result.mutual_information)}\ \unit",
            "What they share is counted twice in H(X) + H(Y).",
        ),
    ]
