"""What keeps a picture from misleading, whichever way it is drawn."""

import numpy as np

from relentgui.model.report.blocks import plot_grid
from relentgui.model.report.names import cell_type_scales
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Bars, Heat, Plot, Points, Scale, Shading, legend_entries

ONE = np.ones(1)


def inks_of(*labels):
    marks = tuple(Bars(ONE, ONE, ink=ink, label=label) for ink, label in zip(SERIES, labels, strict=False))
    return [mark.ink for mark in Plot("", Scale(), Scale(), marks).in_unit("nats").marks]


def test_a_colour_bar_says_which_of_its_ends_are_passed():
    heat = Heat(np.array([[98.5, np.nan, -3]]), Shading(-37.6, 37.6, "Residual"), 0, 1, 0, 1)
    assert legend_entries([heat])["Residual"].end_texts() == ("−37.6", "≥ 37.6")


def test_equal_cells_are_all_written_in_or_none_is():
    sizes = np.array([[18.0, 12], [24, 12]])
    assert cell_type_scales(sizes, np.full((2, 2), 18.0)).tolist() == [0.75, 0.75]
    assert cell_type_scales(sizes, np.full((2, 2), 16.0)).tolist() == [0, 0]


def test_a_category_has_the_colour_that_it_is_named_after():
    assert inks_of("Other", "Red", "Blue", "black") == [Ink.TEXT, Ink.REJECT, Ink.DATA, Ink.BLACK]
    assert inks_of("Black", "White", "Red Sox fans") == list(SERIES[:3])


def test_points_with_colours_for_names_are_neutral():
    points = Points(ONE, ONE, names=("Red",), ink=Ink.MODEL)
    assert Plot("", Scale(), Scale(), (points,)).in_unit("nats").marks[0].ink is Ink.TEXT


def test_the_numbers_of_a_plot_name_its_categories():
    states = Scale(categories=("Dry", "Wet"))
    heat = Heat(np.array([[0.9, 0.1], [0.4, 0.6]]), Shading(0, 1), -0.5, 1.5, -0.5, 1.5)
    _, across, down, values = plot_grid(Plot("Transitions", states, states, (heat,))).columns
    assert (down.cells[2], across.cells[2], values.cells[2]) == ("Wet", "Dry", 0.4)
