import numpy as np

from relentgui.maths import triangle


def test_dragging_the_model_changes_the_verdict_and_undoes_in_one_step(user):
    user.type_counts("14, 4, 2")
    assert "do not fit" in user.reads()
    pane = user.go("explore")
    steps = user.window.document.history.count()
    user.drag(pane.view.canvas, "model", *triangle.to_plane(np.array([0.65, 0.2, 0.15])))
    assert user.window.document.history.count() == steps + 1
    user.analyse("goodness-of-fit")
    assert "compatible" in user.reads()
    user.press("Ctrl+Z")
    user.wait()
    assert "do not fit" in user.reads()
