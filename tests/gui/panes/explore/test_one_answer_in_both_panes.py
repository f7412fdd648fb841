"""What Explore and Test say of the same counts."""

import numpy as np

from tests.gui.panes.explore.test_explore import explore


def test_fourteen_heads_in_twenty_have_one_verdict_in_explore_and_in_test(user):
    pane = explore(user, "two-hypotheses", [14, 6])
    assert not pane.stage.verdict.isVisible()
    assert "This rival is an example" in user.reads(pane)
    user.drag(pane.view.canvas, "rival", 0.72, 0)
    user.wait()
    verdict = pane.stage.verdict.text()
    assert verdict.startswith("The data do not reject the model")
    user.analyse("neyman-pearson")
    assert verdict in user.reads()


def test_a_typed_distribution_opens_on_its_entropy(user):
    user.type_counts("0.5, 0.25, 0.25")
    user.go("test")
    user.wait()
    assert f"The entropy of this distribution is {1.5 * np.log(2):.3g} nats" in user.reads()
