"""A two-way table without its diagonal, for correspondence analysis."""

from dataclasses import replace

import numpy as np

from relentgui.analyses.flows.flow_table import find_labels
from relentgui.analyses.tables.two_way import TwoWayTable
from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools
from relentgui.maths.flows.gravity import fit_gravity
from relentgui.maths.flows.gravity_design import Design
from relentgui.maths.flows.gravity_inference import conditional_test
from relentgui.maths.significance.calibration import Sampling
from relentgui.maths.significance.decision import Decision, Measure, decide
from relentgui.maths.tables import correspondence
from relentgui.model.analysis import Context
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.options import AvailableData


def _diagonal(rows: Axis, columns: Axis) -> Bools:
    """The cells whose row and column have the same label."""
    return find_labels(columns.labels, rows.labels) == np.arange(len(rows.labels))[:, None]


def has_diagonal(available: AvailableData) -> bool:
    """Whether the table has two variables that share some categories, and no excluded cell."""
    table = available.dataset
    if not isinstance(table, Table) or len(table.axes) != 2:
        return False
    return bool(table.included.all() and _diagonal(*table.axes).any())


def excludes_only_diagonal(table: Table) -> bool:
    """Whether the table's excluded cells are just its diagonal, as in many a table of moves."""
    return len(table.axes) == 2 and not table.included.all() and bool((table.included != _diagonal(*table.axes)).all())


def emptied(table: Table) -> Table:
    """The table of the counts, with 0 on the diagonal. Those of a survey are on its effective n."""
    return Table(name=table.name, axes=table.axes, values=np.where(_diagonal(*table.axes), 0.0, table.counts))


def neutralise(table: TwoWayTable, measure: Measure, context: Context, *, seed: int) -> tuple[TwoWayTable, Decision]:
    """The table with a diagonal that adds nothing to its dependence, and the test of independence off the diagonal."""
    diagonal = _diagonal(table.rows, table.columns)
    design = Design(np.where(diagonal, 0.0, 1.0), np.empty((0, *diagonal.shape)))
    fit = fit_gravity(table.counts, design, context.progress)
    if not fit.converged or fit.df == 0 or not fit.fitted[~diagonal].all():
        raise Refusal("Too few cells off the diagonal have counts for a map of them. Include the diagonal.", "diagonal")
    sampling = Sampling(np.random.default_rng(seed), context.progress, context.level)
    decision = decide(conditional_test(table.counts, design, fit), measure, sampling)
    return replace(table, counts=correspondence.with_neutral_cells(table.counts, diagonal, fit)), decision
