"""The matplotlib renderer, judged by the pixels and the text that come out."""

import io
import warnings
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.image import imread

from relentgui.files.export.figures import drawn, render
from relentgui.model.report.palette import LIGHT, Ink
from relentgui.model.report.plots import (
    Area,
    Bars,
    Handle,
    Heat,
    Label,
    Line,
    Plot,
    Points,
    Rule,
    Scale,
    Shading,
    Tiles,
)
from tests.support.exports import AWKWARD, pdf_text

SQUARE = Scale(limits=(0, 1), hidden=True)
SIZE = 144, 144


def colour_at(marks, x, y, up=SQUARE):
    plot = Plot("", SQUARE, up, tuple(marks))
    with drawn(plot, SIZE) as figure:
        across, high = figure.axes[0].transData.transform((x, y)) * 300 / 72
    pixels = imread(io.BytesIO(render(plot, "png", SIZE)))
    return "#" + bytes(np.round(255 * pixels[-int(high) - 1, int(across), :3]).astype(np.uint8)).hex()


@pytest.mark.parametrize(
    "mark",
    [
        Line(np.array([0.0, 0.6]), np.array([0.7, 0.7])),
        Points(np.array([0.3, np.nan]), np.array([0.7, 0.2]), size=np.array([12, 9])),
        Bars(np.array([0.3]), np.array([0.9]), 0.2, 0.5),
        Area(np.array([0.1, 0.5, 0.3]), np.array([0.6, 0.6, 0.9])),
        Rule(x=0.3, dash="solid"),
        Rule(y=0.7, dash="solid"),
        Tiles(np.array([0.2]), np.array([0.4]), np.array([0.6]), np.array([0.8])),
        Label(0.3, 0.7, "█"),
        Handle(0.3, 0.7, "model"),
    ],
    ids=lambda mark: type(mark).__name__,
)
def test_a_mark_inks_its_own_place_and_no_other(mark):
    assert colour_at([mark], 0.3, 0.7) == LIGHT[Ink.DATA]
    assert colour_at([mark], 0.7, 0.3) == LIGHT.paper


@pytest.mark.parametrize("downward", [False, True])
def test_the_first_row_of_a_heat_map_lies_at_y_and_nan_is_clear(downward):
    heat = Heat(np.array([[0.0, np.nan], [1.0, 1.0]]), Shading(0, 1, diverging=True), 0, 1, 0, 1)
    up = Scale(limits=(0, 1), hidden=True, downward=downward)
    colours = [colour_at([heat], x, y, up) for x, y in ((0.25, 0.25), (0.75, 0.25), (0.25, 0.75))]
    assert colours == [LIGHT.diverging[0], LIGHT.paper, LIGHT.diverging[-1]]


def test_marks_are_drawn_in_order_and_nan_breaks_a_line():
    line = Line(np.array([0.1, 0.4, np.nan, 0.6, 0.9]), np.full(5, 0.5), ink=Ink.FIT)
    tile = Tiles(np.array([0.0]), np.array([0.3]), np.array([0.0]), np.array([1.0]), ink=Ink.MODEL)
    colours = [colour_at([line, tile], x, 0.5) for x in (0.2, 0.5, 0.8)]
    assert colours == [LIGHT[Ink.MODEL], LIGHT.paper, LIGHT[Ink.FIT]]


def test_bars_on_a_logarithmic_scale_stand_on_the_axis():
    up = Scale(limits=(1, 1000), logarithmic=True, hidden=True)
    assert colour_at([Bars(np.array([0.5]), np.array([100.0]))], 0.5, 1.5, up) == LIGHT[Ink.DATA]


@pytest.mark.parametrize("values", [[], [np.nan], [np.inf, 0], [1e-300, 1e300], [1e12, 1e12 + 1e-3], [-5, -5]])
@pytest.mark.parametrize("logarithmic", [False, True])
def test_degenerate_numbers_draw_without_a_warning(values, logarithmic):
    v = np.array(values, dtype=float)
    scale = Scale("x", logarithmic=logarithmic)
    marks = (
        Line(v, v),
        Points(v, v, names=("a",) * len(v)),
        Bars(v, v),
        Area(v, v),
        Tiles(v, v, v, v, v, Shading(0, 0, "s")),
    )
    with warnings.catch_warnings(action="error"):
        assert render(Plot("Degenerate", scale, scale, marks), "svg").startswith(b"<?xml")


def labelled(names):
    places = np.arange(len(names))
    marks = [Points(places[i : i + 1], places[i : i + 1], label=name) for i, name in enumerate(names)]
    return Plot(" ".join(names), Scale(names[0], categories=names), Scale(names[1], categories=names), tuple(marks))


def test_labels_stay_text_whatever_the_users_own_matplotlib_settings():
    plot = labelled((*AWKWARD, r"$\frac{$", "_hidden", "bell\a"))
    with matplotlib.rc_context({"text.usetex": True}):
        text = pdf_text(render(plot, "pdf"))
        drawing = ElementTree.fromstring(render(plot, "svg"))
    # In the title, the legend and on both axes.
    assert all(text.count(name) >= 4 for name in (*AWKWARD, r"$\frac{$", "_hidden"))
    assert not [element for element in drawing.iter() if element.tag.endswith("script")]


def test_hundreds_of_long_names_do_not_collide_or_leave_the_figure():
    names = tuple(f"A rather long name of category {number}" for number in range(300))
    plot = Plot("Many", Scale(categories=names), Scale(categories=names), (Points(np.array([0]), np.array([0])),))
    with drawn(plot, (420, 260)) as figure:
        figure.draw_without_rendering()
        axes = figure.axes[0]
        along, down = ([t.get_window_extent() for t in axis.get_ticklabels()] for axis in (axes.xaxis, axes.yaxis))
        assert all(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for box in down + along)
        assert len(down) > 10 and len(along) > 10 and min(np.diff(sorted(box.y0 for box in down))) > 6.5


def test_a_dense_cloud_makes_a_small_file():
    x, y = np.random.default_rng(1).normal(size=(2, 50_000))
    assert len(render(Plot("Cloud", Scale(), Scale(), (Points(x, y, size=2),)), "svg")) < 1_000_000
