import pytest
from scipy import stats

from relentgui.files.examples import examples
from relentgui.model.project.project import Project


def test_keys_count_throws_which_can_be_taken_back_undone_and_kept(user):
    user.window.document.reset(Project().viewing(pane="explore", scene="scene-tally"))
    pane = user.window.pane("explore")
    pane.view.canvas.setFocus()
    for key in ("6", "6", "1", "3", "5", "Backspace", "2", "Ctrl+Z"):
        user.press(key)
    assert pane.stage.figures.texts["Counts"] == "1, 0, 1, 0, 0, 2"
    assert pane.stage.figures.texts["K(f‖g)"] == f"{stats.entropy([1, 0, 1, 0, 0, 2], [1] * 6):.4g} nats"
    user.click(pane.stage.keep)
    assert user.project.dataset.counts.tolist() == [1, 0, 1, 0, 0, 2]
    assert pane.stage.figures.texts["Throws n"] == "4"


def test_simulated_dice_follow_the_model(values):
    found = values("scene-tally", "--source", "simulated", "--rolls", "6000", "--die-model", "1,1,1,1,0,4")
    assert found["data"] == pytest.approx([0.125, 0.125, 0.125, 0.125, 0, 0.5], abs=0.02)


def test_the_input_law_is_dragged_and_stepped_to_the_capacity(user):
    user.window.document.reset(
        examples()["z-channel"].added_to(Project()).viewing(pane="explore", scene="scene-channel")
    )
    pane = user.window.pane("explore")
    user.drag(pane.view.canvas, "start", 0.5, 0)
    assert pane.showing.picture.values["mutual_information"] == pytest.approx(0.21576, abs=3e-4)
    for _ in range(16):
        user.click(pane.stage.step)
    assert pane.stage.figures.texts["I(X; Y)"] == pane.stage.figures.texts["Capacity C"] == "0.2231 nats"
