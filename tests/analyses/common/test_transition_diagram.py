import numpy as np
import pytest

from relentgui.analyses.common.transition_diagram import transition_diagram
from relentgui.model.report.plots import Label, Line


def test_each_possible_transition_runs_from_its_state_to_the_next_with_its_probability():
    matrix = np.array([[0.25, 0.75, 0], [0, 0, 1], [0.4, 0, 0.6]])
    marks = transition_diagram("Chain", ["a", "b", "c"], matrix).marks
    places = {mark.text: complex(mark.x, mark.y) for mark in marks if isinstance(mark, Label)}

    def nearest(x, y):
        return min("abc", key=lambda state: abs(places[state] - complex(x, y)))

    lines = [mark for mark in marks if isinstance(mark, Line)]
    arrows = [nearest(line.x[0], line.y[0]) + nearest(line.x[-1], line.y[-1]) for line in lines]
    assert arrows == ["aa", "ab", "bc", "ca", "cc"]
    assert set(places) - set("abc") == {"0.25", "0.75", "1.00", "0.40", "0.60"}


@pytest.mark.parametrize("states", [1, 2, 12])
def test_every_arrow_lies_within_the_plot(states):
    plot = transition_diagram("Chain", list(map(str, range(states))), np.full((states, states), 1 / states))
    for line in (mark for mark in plot.marks if isinstance(mark, Line)):
        assert np.abs(line.x).max() < plot.x.limits[1] and np.abs(line.y).max() < plot.y.limits[1]
