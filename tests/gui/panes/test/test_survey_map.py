"""From opening a survey to a crosstab, with the mouse alone."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from relentgui.files.examples import examples

pytestmark = pytest.mark.usefixtures("few_draws")


def click_target(user, pane, title):
    canvas = pane.result.report.picture.canvas
    cells = canvas.plot.targets[0]
    place = next(place for place in range(len(cells.x)) if cells.link_at(place).title == title)
    centre = canvas.frame().point((cells.x + cells.x_end)[place] / 2, (cells.y + cells.y_end)[place] / 2)
    QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=centre.toPoint())
    user.wait()


def test_a_survey_opens_on_its_map_with_its_questions_and_leads_to_a_crosstab(user, tmp_path):
    path = tmp_path / "election.csv"
    path.write_bytes(examples()["election-1996"].content().replace(b"Age", b"weight"))
    user.drop(path)
    user.wait()
    pane = user.window.shown_pane
    assert pane.shown_request().analysis.id == "associations"
    user.click(pane.questions.buttons["No"])
    user.wait()
    assert not pane.questions.isVisible()
    click_target(user, pane, "What goes with Vote")
    assert "Vote goes with Party" in user.reads()
    click_target(user, pane, "Crosstab of Vote by Income")
    assert pane.shown_request().checked_dataset().values.shape == (5, 2)
