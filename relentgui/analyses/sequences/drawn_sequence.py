"""A sequence that was drawn from a known process: as a dataset, and as a plot."""

import numpy as np

from relentgui.maths.arrays import Ints
from relentgui.model.data.texts import Text
from relentgui.model.report.plots import Line, Plot, Scale


def drawn_text(codes: Ints, states: tuple[str, ...], *, name: str, origin: str) -> Text:
    """The sequence as a text, whose symbols are the states that occur in it."""
    occurs = np.bincount(codes, minlength=len(states)) > 0
    return Text(
        name=name,
        origin=origin,
        symbols=tuple(states[state] for state in np.flatnonzero(occurs)),
        codes=(np.cumsum(occurs) - 1).astype(np.int32)[codes],
        separator=" " if any(len(state) > 1 for state in states) else "",
        alphabet="states",
    )


def steps_plot(title: str, codes: Ints, states: tuple[str, ...]) -> Plot:
    """The state at each time, as a line of steps."""
    step_edges = np.repeat(np.arange(len(codes) + 1), 2)[1:-1]
    steps = Line(step_edges, np.repeat(codes, 2), width=1.5)
    return Plot(title, Scale("Time"), Scale("State", categories=states), (steps,), wide=True)
