"""What every scene must do, in every view that it offers, whatever the table and wherever a handle goes."""

import itertools
import json
import math

import numpy as np
import pytest

from relentgui.cli import printing
from relentgui.files.examples import examples
from relentgui.maths.information.family_table import FAMILIES
from relentgui.model.analysis import HomePane
from relentgui.model.data.datasets import Axis, Table, one_way
from relentgui.model.numbers import Number, render
from relentgui.model.options import Choice
from relentgui.model.project.project import Project
from relentgui.model.report.blocks import plot_grid
from relentgui.model.report.plots import Handle, Label, Plot
from relentgui.scenes import scenes


def two_way(values, **more):
    values = np.array(values, dtype=float)
    axes = tuple(Axis(name, tuple(map(str, range(size)))) for name, size in zip("xy", values.shape, strict=True))
    return Table(name="Two-way", axes=axes, values=values, **more)


TABLES = {
    "no data": None,
    "coin": one_way("Coin", [14, 6]),
    "three": one_way("Three", [12, 5, 3]),
    "2 x 2": two_way([[3, 1], [0, 4]]),
    "die": one_way("Die", [3, 0, 4, 1, 5, 9]),
    "one observation": one_way("One", [0, 1, 0]),
    "huge n": one_way("Huge", [4e14, 1e14, 3]),
    "proportions": one_way("Shares", [0.5, 0.3, 0.2]),
    "weights": one_way("Weights", [0.25, 0.1]),
    "excluded": two_way([[3, 1], [2, 4]], excluded=np.eye(2, dtype=bool) & [True, False]),
    "pooled": two_way(np.arange(300 * 300).reshape(300, 300) % 7),
    "one category": one_way("Lone", [5]),
    "all zeros": one_way("Empty", [0, 0, 0]),
}


def variants(scene, project):
    """The project in each view, with each choice of each other menu in turn."""
    key = project.subject(scene.analysis)
    menus = {
        option.name: [(scene.options.slot(option), choice) for choice in option.offered(project.available(key))]
        for option in scene.options.declared
        if isinstance(option, Choice)
    }
    views = menus.pop("view")
    for view, other in itertools.product(views, list(itertools.chain(*menus.values())) or views[:1]):
        yield project.storing(key, dict([other, view]))


def shown(scene, project):
    showing = scene.show(project.request(scene.analysis))
    report = showing.report
    assert render(report.verdict.sentence).endswith(".")
    assert "NaN" not in json.dumps(report.values, default=lambda array: array.tolist())
    figures = showing.picture.figures
    assert figures and not any(isinstance(f.value, Number) and math.isnan(f.value.value) for f in figures)
    plot = next(block for block in report.blocks if isinstance(block, Plot))
    handles = [mark for mark in plot.marks if isinstance(mark, Handle)]
    assert handles and all(math.isfinite(handle.x + handle.y) for handle in handles)
    return showing, handles


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("scene", scenes().values(), ids=scenes())
def test_it_draws_any_table_in_every_view_and_survives_drags_to_the_edges(scene, table):
    if not scene.of_table and table not in ("no data", "pooled"):
        return
    rng = np.random.default_rng(1)
    for project in variants(scene, Project().adding(TABLES[table]) if TABLES[table] else Project()):
        showing, handles = shown(scene, project)
        for _ in range(3):
            handle = handles[rng.integers(len(handles))]
            changes = showing.drag(handle.name, *rng.uniform(-0.7, 1.4, 2))
            project = project.storing(project.subject(scene.analysis), changes)
            showing, handles = shown(scene, project)


@pytest.mark.parametrize("scene", scenes().values(), ids=scenes())
def test_its_request_gives_an_ordinary_report(scene):
    assert scene.id.startswith("scene-") and scene.analysis.pane is HomePane.EXPLORE and scene.summary.endswith(".")
    assert all(option.label and option.help for option in scene.options.declared)
    request = examples()["three-colours"].added_to(Project()).request(scene.analysis)
    report = request.run()
    assert printing.jsonable(report.values) == printing.jsonable(scene.show(request).report.values)
    assert printing.as_text(report, "bits").startswith(render(report.verdict.sentence, "bits"))
    assert all(plot_grid(block.in_unit("bits")).rows for block in report.blocks if isinstance(block, Plot))


@pytest.mark.parametrize("scene", scenes().values(), ids=scenes())
def test_the_window_paints_it_in_every_view(scene, user):
    for table in ("coin", "three", "2 x 2") if scene.of_table else ("no data",):
        start = Project().adding(TABLES[table]) if TABLES[table] else Project()
        for project in variants(scene, start.viewing(pane="explore", scene=scene.id)):
            user.window.document.reset(project)
            pane = user.window.pane("explore")
            assert not pane.stage.warning.isVisible()
            assert render(pane.shown_request().run().verdict.sentence) in user.reads(pane)
            image = pane.view.canvas.grab().toImage()
            assert np.frombuffer(image.constBits(), np.uint8).std() > 5


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_opens_on_members_whose_mixtures_leave_it_when_table_1_says_they_can(family, values):
    found = values("scene-families", "--family", family)
    assert (found["k_additive"] > 0.005, found["k_multiplicative"] > 0.005) == (
        not FAMILIES[family].convex,
        not FAMILIES[family].exponential,
    )


@pytest.mark.parametrize("counts", [[14, 6], [12, 5, 3], [3, 1, 1, 3]])
def test_samples_that_would_hide_behind_the_model_are_magnified(counts):
    scene = scenes()["scene-sampling"]
    small, large = (Project().adding(one_way("Counts", np.array(counts) * times)) for times in (1, 10_000))
    assert shown(scene, small)[0].picture.aside.title != "Close-up"
    showing, handles = shown(scene, large)
    low, high = showing.picture.aside.x.limits
    assert low < handles[-1].x < high < low + 0.03


def test_the_feature_starts_on_labels_that_are_numbers():
    project = Project().adding(one_way("Kicks", [109, 65, 26], ("0", "1", "4")))
    assert shown(scenes()["scene-maximum-entropy"], project)[0].report.values["target"] == pytest.approx(169 / 200)


def test_alternating_minimisation_on_two_categories_ends_on_the_nearest_ends():
    found = shown(scenes()["scene-alternating"], Project().adding(TABLES["coin"]))[0].report.values
    assert found["k"] == pytest.approx(0.7 * math.log(0.7 / 0.45) + 0.3 * math.log(0.3 / 0.55))


@pytest.mark.parametrize(("relation", "equal"), [("equal", True), ("at-most", False)])
def test_the_pythagorean_sum_opens_as_an_equality_on_a_line_and_not_in_a_half_plane(relation, equal, values):
    found = values("scene-maximum-entropy", "--relation", relation)
    excess = found["k_third_prior"] - found["k_third_projection"] - found["k"]
    assert abs(excess) < 1e-9 if equal else excess > 0.05


@pytest.mark.parametrize("table", ["three", "2 x 2"])
def test_a_level_curve_is_labelled_with_its_level(table):
    project = Project().adding(TABLES[table])
    project = project.storing(project.selected, {"scene-divergence.field": "entropy"})
    marks = shown(scenes()["scene-divergence"], project)[0].picture.view.marks
    levels = [mark for mark in marks if isinstance(mark, Label)]
    assert levels and [float(mark.text) for mark in levels] == pytest.approx([mark.nats for mark in levels])


def test_the_numbers_of_level_curves_do_not_pile_up_when_the_model_is_near_an_edge():
    project = Project().adding(TABLES["three"])
    marks = shown(scenes()["scene-divergence"], project.storing(project.selected, {"model": "1,0.001,1"}))[
        0
    ].picture.view.marks
    places = [(mark.x, mark.y) for mark in marks if isinstance(mark, Label)]
    assert min(itertools.starmap(math.dist, itertools.combinations(places, 2))) > 0.05
