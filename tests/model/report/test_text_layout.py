"""Where names and labels go, in a font whose every character is 6 wide and 12 high."""

import itertools

import numpy as np

from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Label
from relentgui.model.report.text_layout import Box, NamedPoint, TextLayout


def layout_of(*places):
    layout = TextLayout(Box(0, 0, 200, 100), lambda text, bold: (6 * len(text), 12))
    for x, y in places:
        layout.add_point(NamedPoint(x, y, 5, "Name", Ink.DATA))
    return layout


def test_a_name_stands_to_the_right_unless_that_is_outside_the_plot():
    boxes = [placed.box for placed in layout_of((50, 50), (195, 50)).arrange()]
    assert boxes == [Box(55, 44, 79, 56), Box(166, 44, 190, 56)]


def test_a_name_keeps_off_a_line():
    layout = layout_of((50, 50))
    layout.avoid_line(np.array([50.0, 150.0]), np.array([50.0, 50.0]))
    assert layout.arrange()[0].box.right == 45


def test_names_in_a_crowd_are_left_out_and_do_not_overlap():
    boxes = [placed.box for placed in layout_of(*[(100, 50)] * 30).arrange()]
    assert 2 < len(boxes) < 30
    for one, other in itertools.combinations(boxes, 2):
        assert abs(one.left - other.left) >= 24 or abs(one.top - other.top) >= 9


def test_a_label_is_moved_inside_the_plot_unless_its_anchor_is_outside():
    layout = layout_of()
    layout.add_label(Label(0, 0, "Edge"), 200, 0)
    layout.add_label(Label(0, 0, "Beyond"), 300, 50)
    layout.add_label(Label(0, 0, "Nowhere"), np.nan, 50)
    assert [(placed.text, placed.box) for placed in layout.arrange()] == [("Edge", Box(176, 0, 200, 12))]


def test_a_name_that_stands_away_from_its_point_has_a_line_to_it():
    placed = layout_of(*[(100, 50)] * 8).arrange()
    assert len(placed) == 8
    assert placed[0].leader is None
    assert placed[-1].leader[0] == (100, 50)


def test_the_number_of_a_level_curve_gives_way_to_a_point():
    layout = layout_of((50, 50))
    layout.add_label(Label(0, 0, "0.1", gives_way=True), 50, 50)
    layout.add_label(Label(0, 0, "0.2", gives_way=True), 150, 50)
    assert [placed.text for placed in layout.arrange()] == ["Name", "0.2"]


def test_a_name_keeps_its_earlier_side_until_that_is_taken():
    at_the_edge = layout_of((195, 50)).arrange()
    assert layout_of((100, 50)).arrange()[0].box.left > 100
    assert layout_of((100, 50)).arrange(at_the_edge)[0].box.right < 100
    assert layout_of((5, 50)).arrange(at_the_edge)[0].box.left > 5
