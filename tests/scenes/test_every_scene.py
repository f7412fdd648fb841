"""What every scene must do, in every view that it offers, whatever the table and wherever a handle goes."""

import numpy as np
import pytest

from relentgui.cli import printing
from relentgui.files.examples import examples
from relentgui.model.analysis import HomePane
from relentgui.model.numbers import render
from relentgui.model.project.project import Project
from relentgui.model.report.blocks import plot_grid
from relentgui.model.report.plots import Plot
from relentgui.scenes import scenes
from tests.support.scenes import TABLES, shown, variants

pytestmark = pytest.mark.usefixtures("few_draws")

SCENES_AND_TABLES = [
    pytest.param(scene, table, id=f"{scene.id}-{table}")
    for scene in scenes().values()
    for table in TABLES
    if scene.of_table or table == "no data"
]


@pytest.mark.parametrize("scene", [scene for scene in scenes().values() if not scene.of_table], ids=lambda s: s.id)
def test_one_that_is_not_of_the_table_shows_the_same_whatever_the_data(scene):
    alone = Project().request(scene.analysis).run()
    with_table = Project().adding(TABLES["pooled"]).request(scene.analysis).run()
    assert printing.jsonable(with_table.values) == printing.jsonable(alone.values)


@pytest.mark.parametrize(("scene", "table"), SCENES_AND_TABLES)
def test_it_draws_any_table_in_every_view_and_survives_drags_to_the_edges(scene, table):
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
    assert printing.jsonable(report.values).items() >= printing.jsonable(scene.show(request).report.values).items()
    assert printing.as_text(report, "bits").startswith(render(report.verdict.sentence, "bits"))
    assert all(plot_grid(block.in_unit("bits")).rows for block in report.blocks if isinstance(block, Plot))


@pytest.mark.parametrize("scene", scenes().values(), ids=scenes())
def test_the_window_paints_it_in_every_view(scene, user):
    for table in ("coin", "three", "2 x 2") if scene.of_table else ("no data",):
        start = Project().adding(TABLES[table]) if TABLES[table] else Project()
        for project in variants(scene, start.viewing(pane="explore", scene=scene.id)):
            user.window.document.reset(project)
            pane = user.window.pane("explore")
            is_stand_in = scene.of_table and bool(scene.analysis.unmet_requirement(TABLES[table]))
            assert pane.stage.warning.isVisible() == is_stand_in
            assert render(pane.shown_request().run().verdict.sentence) in user.reads(pane)
            image = pane.view.canvas.grab().toImage()
            assert np.frombuffer(image.constBits(), np.uint8).std() > 5
