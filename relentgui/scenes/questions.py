"""The question that a scene puts to an analysis of the Test pane, so that both give one answer."""

from collections.abc import Mapping

import numpy as np

from relentgui.analyses.distributions import goodness_of_fit
from relentgui.maths.arrays import Floats
from relentgui.maths.information import simplex
from relentgui.model.analysis import Analysis
from relentgui.model.data.datasets import UNNAMED_CATEGORIES, Axis, Table
from relentgui.model.options import AvailableData, Stored
from relentgui.model.request import Request
from relentgui.scenes.cells import exact_entries
from relentgui.scenes.state import SceneState


def ask(state: SceneState, analysis: Analysis, stored: Mapping[str, Stored]) -> Request | None:
    """The request of an analysis of one variable on the counts on show, or None if they have no sample size."""
    if state.n is None:
        return None
    table = _table_on_show(state, (Axis(UNNAMED_CATEGORIES, state.labels),))
    return Request(analysis, AvailableData(table), stored, state.level)


def ask_of_two_way(state: SceneState, analysis: Analysis) -> Request | None:
    """The request of an analysis of the two-way table on show. Until it is moved it keeps its survey design."""
    table = state.table
    if table is None or (state.moved and state.n is None):
        return None
    if state.moved:
        table = _table_on_show(state, table.axes)
    return Request(analysis, AvailableData(table), {}, state.level)


def ask_fit(state: SceneState, model: Floats) -> Request | None:
    """The request of goodness of fit to one model."""
    return ask(state, goodness_of_fit.ANALYSIS, {"model": exact_entries(state.labels, model)})


def _table_on_show(state: SceneState, axes: tuple[Axis, ...]) -> Table:
    """The counts, or once f is moved the whole counts that are nearest to it."""
    assert state.n is not None
    counts = simplex.whole_counts(state.data, max(1, round(state.n))) if state.moved else state.counts
    shape = [len(axis.labels) for axis in axes]
    return Table(name="The data", axes=axes, values=np.reshape(counts, shape), are_frequencies=True)
