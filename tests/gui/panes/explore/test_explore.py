"""Points dragged in each scene, with the figures on screen checked against scipy or a formula worked by hand."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from scipy import optimize, stats

from relentgui.gui.widgets.theme import appearance
from relentgui.maths.information import triangle
from relentgui.model.data.datasets import one_way
from relentgui.model.number_parsing import parse_number
from relentgui.model.project.project import Project
from relentgui.scenes import scenes

LEFT = Qt.MouseButton.LeftButton
COUNTS = np.array([12, 5, 3])
F = COUNTS / 20
EVEN = np.full(3, 1 / 3)
K = stats.entropy


def to_plane(shares):
    return shares @ triangle.CORNERS


def explore(user, scene="divergence", counts=COUNTS, **slots):
    project = Project().adding(one_way("Counts", counts))
    slots = {name if name in ("model", "rival") else f"scene-{scene}.{name}": value for name, value in slots.items()}
    user.window.document.reset(project.storing(project.selected, slots).viewing(pane="explore"))
    pane = user.go("explore")
    QTest.mouseClick(pane.tabs, LEFT, pos=pane.tabs.tabRect(list(scenes()).index(f"scene-{scene}")).center())
    pane.stage.more.setChecked(True)
    user.wait()
    return pane


def drag(user, pane, handle, shares):
    user.drag(pane.view.canvas, handle, *to_plane(np.array(shares)))


def stored(user, slot):
    """A stored distribution, or several."""
    value = user.project.slots[user.project.selected][slot]
    rows = np.array([[float(text) for text in row.values()] for row in (value if isinstance(value, list) else [value])])
    return np.squeeze(rows / rows.sum(axis=1, keepdims=True))


def figure(pane, name):
    text = pane.stage.figures.texts[name].removesuffix(" nats").replace(" × 10", "e")
    return pytest.approx(parse_number(text.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))), rel=6e-3, abs=1e-6)


def test_dragging_the_model_changes_the_verdict_and_undoes_in_one_step(user):
    user.type_counts("14, 4, 2")
    pane = user.go("explore")
    user.wait()
    assert "do not fit" in user.reads(pane)
    steps = user.window.document.history.count()
    drag(user, pane, "model", [0.65, 0.2, 0.15])
    user.wait()
    assert user.window.document.history.count() == steps + 1
    g = stored(user, "model")
    assert g == pytest.approx([0.65, 0.2, 0.15], abs=0.005)
    test = stats.power_divergence([14, 4, 2], 20 * g, lambda_=0)
    assert K([14, 4, 2]) == figure(pane, "H(f)")
    assert K([14, 4, 2], g) == figure(pane, "K(f‖g)") and K(g, [14, 4, 2]) == figure(pane, "K(g‖f)")
    assert len(pane.stage.figures.texts) == 4
    user.click(pane.stage.more)
    assert test.statistic == figure(pane, "2nK")
    verdict = pane.stage.verdict.text()
    assert "compatible" in user.reads(pane)
    user.analyse("goodness-of-fit")
    assert verdict in user.reads()
    user.press("Ctrl+Z")
    user.wait()
    assert "do not fit" in user.reads()


def test_the_figures_and_the_verdict_follow_while_the_mouse_is_still_down(user):
    pane = explore(user)
    canvas = pane.view.canvas
    steps = user.window.document.history.count()
    start, end = (canvas.frame().point(*to_plane(shares)).toPoint() for shares in (EVEN, F))
    QTest.mousePress(canvas.viewport(), LEFT, pos=start)
    QTest.mouseMove(canvas.viewport(), end)
    assert float(pane.stage.figures.texts["2nK"]) < 0.01
    user.qtbot.waitUntil(lambda: "compatible" in user.reads(pane))
    QTest.mouseMove(canvas.viewport(), end + QPoint(0, 30))
    QTest.mouseRelease(canvas.viewport(), LEFT, pos=end + QPoint(0, 30))
    assert user.window.document.history.count() == steps + 1
    assert K(F, stored(user, "model")) == figure(pane, "K(f‖g)")


def test_a_point_reaches_an_edge_and_a_corner_exactly(user):
    pane = explore(user)
    drag(user, pane, "model", [-0.04, 0.52, 0.52])
    assert stored(user, "model")[0] == 0
    assert pane.stage.figures.texts["K(f‖g)"] == "∞" and "forbids “1”" in pane.stage.line.text()
    drag(user, pane, "model", [1.06, -0.03, -0.03])
    assert stored(user, "model").tolist() == [1, 0, 0]


def test_arrow_keys_and_typed_numbers_move_points(user):
    pane = explore(user)
    pane.view.canvas.setFocus()
    for _ in range(5):
        user.press("Up")
    g = stored(user, "model")
    assert g[0] > 0.38 and g[1] == pytest.approx(g[2], abs=1e-3)
    user.press("Space")
    user.press("Right")
    assert stored(user, "scene.data")[2] > F[2]
    entries = pane.form.editors["model"].grid.model()
    entries.setData(entries.index(0, 0), "1, 2, 1")
    handle = next(handle for handle in pane.view.canvas.handles if handle.name == "model")
    assert (handle.x, handle.y) == pytest.approx((0.375, 3**0.5 / 8))


def test_dragging_the_data_keeps_the_counts_and_n(user):
    pane = explore(user)
    drag(user, pane, "data", [0.1, 0.2, 0.7])
    assert user.project.dataset.counts.tolist() == [12, 5, 3]
    assert 40 * K(stored(user, "scene.data"), EVEN) == figure(pane, "2nK")
    user.click(pane.stage.keep)
    assert [table.counts.tolist() for table in user.project.datasets.values()] == [[12, 5, 3], [2, 4, 14]]


def test_a_mistyped_option_is_named_and_the_picture_stays(user):
    pane = explore(user, model="1,x,1")
    assert "“x” is not a number" in pane.form.errors["model"].text() and pane.stage.warning.isVisible()
    drag(user, pane, "model", [0.2, 0.4, 0.4])
    assert not pane.stage.warning.isVisible()


def test_with_no_data_the_points_still_move(user):
    pane = user.go("explore")
    assert "made-up counts" in user.reads(pane)
    drag(user, pane, "model", [0.2, 0.3, 0.5])
    assert K(F, stored(user, "scene.model")) == figure(pane, "K(f‖g)")


def test_the_segment_gives_the_coin_of_the_paper(user):
    pane = explore(user, counts=[10, 10])
    user.drag(pane.view.canvas, "model", 0.7, 0)
    assert pane.shown_request().run().values["k"] == pytest.approx(0.0872, abs=0.002)


def test_the_tetrahedron_turns_and_its_points_follow_the_mouse(user):
    pane = explore(user, counts=[9, 3, 3, 1])
    canvas = pane.view.canvas
    before = [(handle.x, handle.y) for handle in canvas.handles]
    QTest.mousePress(canvas.viewport(), LEFT, pos=QPoint(8, 8))
    for step in (20, 40, 60):
        QTest.mouseMove(canvas.viewport(), QPoint(8 + step, 18))
    QTest.mouseRelease(canvas.viewport(), LEFT, pos=QPoint(68, 18))
    assert user.project.slots[user.project.selected] == {"scene.turn": "55", "scene.tilt": "20"}
    assert user.window.document.history.count() == 1 and before != [(h.x, h.y) for h in canvas.handles]
    user.drag(canvas, "model", 0.06, -0.05)
    assert (canvas.handles[-1].x, canvas.handles[-1].y) == pytest.approx((0.06, -0.05), abs=0.005)
    assert K([9, 3, 3, 1], stored(user, "model")) == figure(pane, "K(f‖g)")


def test_a_bar_sets_its_share_and_the_others_keep_their_proportions(user):
    pane = explore(user, counts=[3, 1, 4, 1, 5], model="1,1,2,2,4")
    user.drag(pane.view.canvas, "model:0", 0, 0.37)
    assert stored(user, "model") == pytest.approx([0.37, 0.07, 0.14, 0.14, 0.28], abs=0.003)
    user.drag(pane.view.canvas, "model:1", 1, -0.01)
    assert stored(user, "model")[1] == 0


def test_the_triangle_of_groups_rescales_within_each_group(user):
    pane = explore(user, counts=[3, 1, 4, 1, 5], model="1,1,2,2,4")
    user.window.document.store("Group", user.project.selected, {"scene.view": "groups", "scene.groups": "a,b,a,c,c"})
    drag(user, pane, "model", [0.6, 0.1, 0.3])
    g = stored(user, "model")
    assert g == pytest.approx([0.2, 0.1, 0.4, 0.1, 0.2], abs=0.004)
    assert K([7, 1, 6], [g[0] + g[2], g[1], g[3] + g[4]]) == figure(pane, "K(f‖g)")
    assert K([3, 1, 4, 1, 5], g) == figure(pane, "K, ungrouped")


def types(n):
    return np.array([(a, b, n - a - b) for a in range(n + 1) for b in range(n + 1 - a)])


def test_sampling(user):
    pane = explore(user, "sampling")
    drag(user, pane, "model", [0.5, 0.2, 0.3])
    g = stored(user, "model")
    assert stats.multinomial.pmf(COUNTS, 20, g) == figure(pane, "P(type of f)")
    assert np.exp(-20 * K(F, g)) == figure(pane, "exp(−nK)")
    distances = K(types(20), g, axis=1)
    tails = (distances >= distances[:, None] - 1e-9) @ stats.multinomial.pmf(types(20), 20, g)
    size = tails[tails <= 0.05].max()
    assert pane.stage.figures.texts["Rejected, exact"] == f"{size:.1%}"
    user.click(pane.stage.step)
    assert pane.stage.figures.texts["n"] == "25"


def test_two_hypotheses(user):
    pane = explore(user, "two-hypotheses", model="6,3,1")
    drag(user, pane, "rival", [0.15, 0.25, 0.6])
    first = np.array([0.6, 0.3, 0.1])
    second = stored(user, "rival")
    least = optimize.minimize_scalar(lambda mu: np.log(first**mu @ second ** (1 - mu)), bounds=(0, 1))
    assert all(-least.fun == figure(pane, name) for name in ("Chernoff C", "α falls at rate", "β falls at rate"))
    drag(user, pane, "threshold", [0.45, 0.33, 0.22])
    tau = float(user.project.slots[user.project.selected]["scene-two-hypotheses.threshold"])
    assert tau == pytest.approx(np.array([0.45, 0.33, 0.22]) @ np.log(second / first), abs=0.02)
    assert K(nearest(first, np.log(second / first), tau), first) == figure(pane, "α falls at rate")
    rejected = types(20) @ np.log(second / first) >= 20 * tau
    assert stats.multinomial.pmf(types(20)[rejected], 20, first).sum() == figure(pane, "α at n = 20")
    assert stats.multinomial.pmf(types(20)[~rejected], 20, second).sum() == figure(pane, "β at n = 20")


def nearest(prior, feature, target):
    """The I-projection, by a general optimiser."""
    met = {"type": "eq", "fun": lambda f: [f.sum() - 1, f @ feature - target]}
    return optimize.minimize(
        lambda f: f @ np.log(f / prior), EVEN, bounds=[(1e-9, 1)] * 3, constraints=met, tol=1e-13
    ).x


def test_maximum_entropy(user):
    pane = explore(user, "maximum-entropy")
    drag(user, pane, "target", [0.2, 0.3, 0.5])
    drag(user, pane, "model", [0.6, 0.3, 0.1])
    drag(user, pane, "third", [0.1, 0.6, 0.3])
    g = stored(user, "model")
    f = stored(user, "scene-maximum-entropy.third")
    assert f @ [1, 2, 3] == pytest.approx(2.3, abs=0.01)
    best = nearest(g, np.arange(1, 4), f @ [1, 2, 3])
    assert K(best, g) == figure(pane, "K(f*‖g)") and K(f, best) == figure(pane, "K(f‖f*)")
    assert K(f, g) == figure(pane, "Their sum") and K(f, g) == figure(pane, "K(f‖g)")
    pane.form.editors["relation"].box.setCurrentIndex(1)
    drag(user, pane, "third", [0.1, 0.1, 0.8])
    f = stored(user, "scene-maximum-entropy.third")
    assert K(f, g) == figure(pane, "K(f‖g)") and K(f, best) + K(best, g) == figure(pane, "Their sum")
    assert K(f, g) > K(f, best) + K(best, g) + 0.1


def test_an_end_of_the_constraint_swings_it_about_the_other(user):
    pane = explore(user, "maximum-entropy", target="1.6")
    ends = [(handle.x, handle.y) for handle in pane.view.canvas.handles if handle.name.startswith("end")]
    on_the_right = int(ends[1][0] > ends[0][0])
    drag(user, pane, f"end{on_the_right}", [0.4, 0, 0.6])
    after = [(handle.x, handle.y) for handle in pane.view.canvas.handles if handle.name.startswith("end")]
    assert after[1 - on_the_right] == pytest.approx(ends[1 - on_the_right], abs=0.002)
    assert after[on_the_right] == pytest.approx(to_plane(np.array([0.4, 0, 0.6])), abs=0.01)


def test_maximum_likelihood(user):
    pane = explore(user, "maximum-likelihood")
    drag(user, pane, "model", [0.1, 0.3, 0.6])
    drag(user, pane, "data", [0.5, 0.1, 0.4])
    f = stored(user, "scene.data")
    g = stored(user, "model")
    assert g == pytest.approx(stats.binom.pmf(range(3), 2, 0.75), abs=0.005)
    best = stats.binom.pmf(range(3), 2, f[1] / 2 + f[2])
    assert best == pytest.approx(nearest(g, np.arange(3), f @ np.arange(3)), abs=1e-3)
    assert K(f, best) == figure(pane, "K(f‖fit)") and K(best, g) == figure(pane, "K(fit‖g)")
    assert K(f, g) == figure(pane, "Their sum")


def test_bayes(user):
    pane = explore(user, "bayes")
    drag(user, pane, "model", [0.1, 0.2, 0.7])
    assert stats.dirichlet.mean(6 * stored(user, "guess") + COUNTS)[0] == figure(pane, "Mean of 1")
    user.click(pane.stage.restart)
    assert stored(user, "guess")[2] == figure(pane, "Mean of 3")
    assert "model" not in user.project.slots[user.project.selected]
    pane = explore(user, "bayes", prior="hypotheses")
    drag(user, pane, "H2", [0.45, 0.4, 0.15])
    likelihoods = [stats.multinomial.pmf(COUNTS, 20, model) for model in stored(user, "hypotheses")]
    assert pane.stage.figures.texts["P(H2 | data)"] == f"{likelihoods[1] / sum(likelihoods):.1%}"


def test_alternating_minimisation_counts_genes(user):
    pane = explore(user, "alternating", steps="2")
    drag(user, pane, "start", [0.16, 0.48, 0.36])
    q = float(user.project.slots[user.project.selected]["scene-alternating.start"])
    assert q == pytest.approx(0.6, abs=0.005)
    carriers = 0.85 * 2 * q / (1 + q)
    fitted = stats.binom.pmf(range(3), 2, carriers / 2 + 0.15)
    assert K([0.85 - carriers, carriers, 0.15], fitted) == figure(pane, "K(f‖g)")


def test_play_runs_to_the_end_as_one_step_of_undo(user):
    pane = explore(user, "alternating", steps="22")
    user.click(pane.stage.play)
    user.qtbot.waitUntil(lambda: pane.stage.play.text() == "Play")
    assert pane.stage.figures.texts["Step"].startswith("24") and user.window.document.history.count() == 1
    assert pane.shown_request().run().values["model"][2] == pytest.approx(0.15, abs=1e-4)


def test_families(user):
    pane = explore(user, "families", family="coarse")
    drag(user, pane, "f", [0.3, 0.6, 0.1])
    f, g = stored(user, "scene-families.members_3")
    assert f[0] == pytest.approx(0.2, abs=1e-3)
    share = np.sqrt(f * g)[0] / np.sqrt(f * g).sum()
    assert K([share, 1 - share], [0.2, 0.8]) == figure(pane, "K, multiplicative")
    assert [pane.stage.figures.texts[kind] for kind in ("Additive", "Multiplicative")] == ["inside", "outside"]


@pytest.mark.parametrize("zoom", [1.5, 2.5])
def test_a_presentation_keeps_the_line_and_the_figures_in_sight(user, zoom):
    pane = explore(user, "two-hypotheses")
    user.window.side_panels.set_shown(False)
    appearance().change(zoom=zoom)
    user.wait()
    assert not any(panel.isVisible() for panel in pane.side_panels)
    for part in (pane.stage.line, pane.stage.figures):
        assert part.visibleRegion().boundingRect() == part.rect()
    assert pane.view.canvas.height() > 280


def test_both_errors_are_given_for_the_six_faces_of_a_die(user):
    counts = [5, 8, 9, 8, 10, 20]
    pane = explore(user, "two-hypotheses", counts, rival="1,1,1,1,1,2")
    user.window.document.store("View", user.project.selected, {"scene.view": "bars"})
    user.wait()
    # The rival is chosen from 14 sixes up: 14 ln 2 > 60 ln(7/6) > 13 ln 2.
    assert stats.binom.sf(13, 60, 1 / 6) == figure(pane, "α at n = 60")
    assert stats.binom.cdf(13, 60, 2 / 7) == figure(pane, "β at n = 60")
    user.window.document.store("Rival", user.project.selected, {"rival": "7,8,9,10,11,15"})
    user.wait()
    rival = np.array([7, 8, 9, 10, 11, 15]) / 60
    rng = np.random.default_rng(1)
    alpha = np.mean(rng.multinomial(60, [1 / 6] * 6, 200_000) @ np.log(6 * rival) >= 0)
    beta = np.mean(rng.multinomial(60, rival, 200_000) @ np.log(6 * rival) < 0)
    shown = [parse_number(pane.stage.figures.texts[f"Sampled {letter}, n = 60"]) for letter in "αβ"]
    assert shown == pytest.approx([alpha, beta], rel=0.1)


def test_errors_that_a_frame_cannot_sample_well_are_left_to_their_rates(user):
    shown = explore(user, "two-hypotheses", [4e11, 1e11, 3], rival="1,3,12").stage.figures.texts
    assert [name for name in shown if "α" in name] == ["α falls at rate"]
