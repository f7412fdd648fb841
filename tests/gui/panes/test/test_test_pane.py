"""The tests of tables, as a user drives them in the Test pane."""

import numpy as np
import pytest
import scipy.stats
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from relentgui.gui.results.grid_model import GridModel
from relentgui.gui.results.grid_panel import GridPanel
from relentgui.gui.results.parts import FormulaPart, VerdictPart
from relentgui.maths.flows import square_tables
from relentgui.model.report.blocks import matrix_grid
from tests.support.driver import LEFT
from tests.support.results import figures, marks, parts, plots, table, verdict, words


def select(user, box, text):
    """With the mouse alone."""
    user.click(box)
    place = box.view().visualRect(box.model().index(box.findText(text), 0)).center()
    QTest.mouseMove(box.view().viewport(), place)
    QTest.mouseClick(box.view().viewport(), LEFT, pos=place)
    assert box.currentText() == text
    user.wait()


def tick(user, terms, text):
    item = terms.list.findItems(text, Qt.MatchFlag.MatchExactly)[0]
    terms.list.scrollToItem(item)
    place = terms.list.visualItemRect(item)
    QTest.mouseClick(terms.list.viewport(), LEFT, pos=QPoint(place.left() + 10, place.center().y()))
    user.wait()


def ticked(terms):
    items = map(terms.list.item, range(terms.list.count()))
    return {item.text() for item in items if item.checkState() == Qt.CheckState.Checked}


def enter(user, grid, row, column, text):
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(grid.model().index(row, column)).center())
    for key in text:
        QTest.keyClick(QApplication.focusWidget(), key)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    QApplication.processEvents()
    user.wait()


def test_fourteen_heads_in_twenty_with_the_working(user):
    user.type_counts("heads 14\ntails 6")
    pane = user.analyse("goodness-of-fit")
    assert verdict(pane) == "The counts are compatible with equal shares (exact p = 0.115, level 0.05)."
    assert (figures(pane)["2nK"], figures(pane)["p, chi-square"]) == ("3.291", "0.0696")
    drawn = marks(pane, "If the model were true")
    assert drawn["Rejection region (exact)"].x.min() > drawn["2nK = 3.291"].x + 0.5
    assert not parts(pane, FormulaPart)
    user.turn_to("Show the working")
    steps = [part.picture for part in parts(pane, FormulaPart)]
    assert all(step.pixmap().width() > 20 for step in steps)
    user.qtbot.waitUntil(lambda: not steps[1].visibleRegion().isEmpty())
    assert "14 ln 14 / 10 + 6 ln 6 / 10" in steps[1].accessibleName()
    assert steps[-1].accessibleName() == "p = 0.115 > 0.05" and "21 possible outcomes" in user.reads(pane)


def test_too_few_tosses_have_no_rejection_region(user):
    user.type_counts("heads 4\ntails 0")
    pane = user.analyse("goodness-of-fit")
    assert "no outcome at all could be rejected" in user.reads(pane)
    assert not any("Rejection" in label for label in marks(pane, "If the model were true"))


def test_dice_counts_against_a_typed_rival_show_both_errors(user):
    user.type_counts("5 8 9 8 10 20")
    pane = user.pick_analysis("neyman-pearson")
    enter(user, pane.form.editors["alternative"].grid, 5, 0, "3")
    # The rival differs in the sixes alone, and 16 or more of them are rare enough.
    alpha = scipy.stats.binom.sf(15, 60, 1 / 6)
    beta = scipy.stats.binom.cdf(15, 60, 3 / 8)
    assert (figures(pane)["α"], figures(pane)["β"]) == (f"{alpha:.3g}", f"{beta:.3g}")
    assert verdict(pane).startswith("The data reject the model") and "“6” most" in words(pane)


def test_simulate_draws_the_real_law_and_leaves_the_verdict(user):
    user.open_example("mendel")
    pane = user.analyse("goodness-of-fit")
    before = verdict(pane)
    assert "9,999 simulated tables" not in marks(pane, "If the model were true")
    QTest.keyClick(pane.form.editors["simulate"].box, Qt.Key.Key_Space)
    user.wait()
    bars = marks(pane, "If the model were true")["9,999 simulated tables"]
    assert np.average(bars.x, weights=bars.y) == pytest.approx(3, abs=0.15)
    assert verdict(pane) == before and float(figures(pane)["p, simulated"].split()[0]) == pytest.approx(0.924, abs=0.02)


def test_priors_are_edited_and_must_match_the_hypotheses(user):
    user.type_counts("heads 7\ntails 3")
    pane = user.analyse("bayes")
    assert verdict(pane).startswith("No hypotheses were given")
    pane.form.editors["model"].presets.menu().actions()[0].trigger()
    user.type_in(pane.form.editors["prior"].text, "9, 1")
    user.wait()
    weights = np.array([9, 1]) * scipy.stats.binom.pmf(7, 10, [0.5, 0.7])
    assert 10 ** table(pane, "Posterior")[1]["Posterior"] == pytest.approx(weights / weights.sum())
    user.click(pane.form.editors["model"].add)
    user.wait()
    assert pane.form.editors["model"].entries.headerData(2, Qt.Orientation.Horizontal) == "H3"
    assert pane.form.errors["prior"].isVisible() and "3 hypotheses" in pane.form.errors["prior"].text()


def test_a_dirichlet_prior_is_edited(user):
    user.type_counts("heads 7\ntails 3")
    pane = user.analyse("dirichlet")
    enter(user, pane.form.editors["alpha"].grid, 1, 0, "9")
    assert (figures(pane)["Shrinkage λ"], figures(pane)["Posterior mean of heads"]) == ("0.5", "0.4")


def test_ticking_terms_builds_a_model_and_reads_it_back(user):
    user.open_example("ucb-admissions")
    pane = user.analyse("loglinear")
    terms = pane.form.editors["model"]
    assert "Admit and Gender are independent given Dept" in terms.words.text() and figures(pane)["2nK"] == "21.736"
    tick(user, terms, "Admit × Gender")
    assert (figures(pane)["2nK"], figures(pane)["df"]) == ("20.204", "5")
    tick(user, terms, "Dept")
    assert ticked(terms) == {"Admit", "Gender", "Admit × Gender"}
    tick(user, terms, "Admit × Gender × Dept")
    assert len(ticked(terms)) == 7 and "nothing to test" in verdict(pane)


def test_a_nested_log_linear_test_and_a_pair_that_is_not_nested(user):
    user.open_example("ucb-admissions")
    pane = user.analyse("loglinear")
    larger = pane.form.editors["within"]
    select(user, larger.presets, "All 2-way terms")
    assert (figures(pane)["2nK"], figures(pane)["df"]) == ("1.531", "1")
    assert "The difference tested, 7.0%" in marks(pane, "K of the two models, in parts")
    assert "The larger model is itself rejected (p = 0.00114)" in user.reads(pane)
    tick(user, larger, "Admit × Dept")
    assert "not nested: the model has Admit × Dept" in pane.form.errors["within"].text()
    assert not parts(pane, VerdictPart)


@pytest.fixture
def flows(tmp_path):
    """A file like the census table of moves between 51 states: vast on the diagonal, and with some empty cells."""
    rng = np.random.default_rng(5)
    sizes = rng.lognormal(0, 1, 51)
    closeness = rng.lognormal(0, 0.7, (51, 51))
    counts = rng.poisson(800 * np.outer(sizes * rng.lognormal(0, 0.2, 51), sizes) * closeness * closeness.T)
    counts *= rng.random(counts.shape) > 0.05
    np.fill_diagonal(counts, 4e6 * sizes)
    names = [f"State {chr(65 + place // 26)}{chr(97 + place % 26)}" for place in range(51)]
    rows = [["origin", *names], *([name, *map(str, row)] for name, row in zip(names, counts, strict=True))]
    (path := tmp_path / "flows.csv").write_text("\n".join(map(",".join, rows)))
    return path, counts


def test_flows_go_from_a_file_to_four_models_and_a_nested_test_with_no_typing(user, flows):
    path, counts = flows
    user.drop(path)
    user.wait()
    pane = user.go("test")
    user.wait()
    view, models = table(pane, "The four models")
    assert list(models["Model"]) == ["Symmetry", "Quasi-symmetry", "Marginal homogeneity", "Quasi-independence"]
    assert models["2nK"][0] == pytest.approx(2 * scipy.special.rel_entr(counts, (counts + counts.T) / 2).sum())
    assert np.isfinite([models[heading] for heading in ("K", "df", "p", "AIC", "BIC")]).all()
    select(user, pane.form.editors["within"].box, "Quasi-symmetry")
    assert verdict(pane).startswith("Given quasi-symmetry, the counts depart from symmetry")
    assert (figures(pane)["2nK"], figures(pane)["df"]) == (f"{models['2nK'][0] - models['2nK'][1]:,.2f}", "50")
    assert view.cells.grid.marked == (0, 1)
    select(user, pane.form.editors["model"].box, "Marginal homogeneity")
    assert "not nested" in pane.form.errors["within"].text()


def test_a_fit_that_does_not_converge_gives_no_verdict(user, monkeypatch):
    solve = square_tables.bradley_terry
    monkeypatch.setattr(square_tables, "bradley_terry", lambda flows, progress: solve(flows, progress, steps=1))
    user.open_example("us-migration")
    pane = user.analyse("square-table")
    assert verdict(pane) == "The fit of quasi-symmetry did not converge, so there is no verdict." and not figures(pane)
    select(user, pane.form.editors["model"].box, "Symmetry")
    assert table(pane, "The four models")[1]["Model"][1] == "Quasi-symmetry (did not converge)"


def test_the_work_of_showing_a_wide_table_does_not_grow_as_the_square_of_its_columns(qtbot, monkeypatch):
    asked = []
    header = GridModel.headerData
    monkeypatch.setattr(GridModel, "headerData", lambda *given: asked.append(1) or header(*given))
    qtbot.addWidget(panel := GridPanel())
    panel.show()
    labels = [f"Zone {place}" for place in range(300)]
    panel.show_grid(matrix_grid("Observed", "From", labels, labels, np.eye(300)), "nats")
    assert 0 < len(asked) < 50 * len(labels)


def test_the_search_ranks_every_model_with_its_criterion_first(user):
    user.open_example("ucb-admissions")
    pane = user.analyse("loglinear")
    select(user, pane.form.editors["search"].box, "Rank models by BIC")
    models = table(pane, "Models, ranked by BIC")[1]
    assert list(models)[:2] == ["Model", "BIC"] and len(models["Model"]) == 9 and (np.diff(models["BIC"]) > 0).all()
    assert models["Model"][0] == "Admit:Dept, Gender:Dept"
    assert models["BIC"][0] == pytest.approx(21.7355 - 6 * np.log(4526), abs=1e-3)


def test_the_rows_of_a_square_table_can_be_its_destinations(user):
    user.type_counts(",a,b,c\na,0,90,80\nb,10,0,50\nc,20,40,0")
    pane = user.analyse("square-table")
    assert list(table(pane, "Push and pull")[1]["Net"]) == [-140, 70, 70]
    select(user, pane.form.editors["rows"].box, "Destinations")
    assert list(table(pane, "Push and pull")[1]["Net"]) == [140, -70, -70]
    assert "are taken as destinations" in words(pane)


def test_of_many_places_those_of_most_pull_and_most_push_are_drawn(user):
    places = range(1, 21)
    lines = [f"p{j}," + ",".join(str(100 * k * (j != k)) for k in places) for j in places]
    user.type_counts("\n".join(["," + ",".join(f"p{k}" for k in places), *lines]))
    pane = user.analyse("square-table")
    plot = next(plot for title, plot in plots(pane).items() if title.startswith("Pull"))
    assert plot.x.categories == tuple(f"p{k}" for k in (20, 19, 18, 17, 4, 3, 2, 1))
