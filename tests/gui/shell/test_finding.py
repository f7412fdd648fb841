"""Finding an analysis: the list, the search box, the calculators, the welcome page and the manual."""

import pytest

from relentgui.files.examples import examples
from relentgui.files.search import search
from relentgui.gui.shell.help import GlossaryDialog
from relentgui.gui.shell.manual_window import ManualWindow
from relentgui.gui.widgets import KEY
from relentgui.gui.widgets.item_views import HEADING


@pytest.mark.parametrize(
    ("typed", "example", "first"),
    [
        ("chi-square", "hair-eye", "independence"),
        ("Chi square", "mendel", "goodness-of-fit"),
        ("G-test", "hair-eye", "independence"),
        ("mcnemar", "vision", "square-table"),
        ("KL divergence", "mendel", "compare"),
        ("crosstab", "mendel", "independence"),
        ("no such thing", "mendel", None),
    ],
)
def test_everyday_names_find_the_analysis_that_fits(typed, example, first):
    matches = search(typed, examples()[example].read())
    assert (matches[0].target.id if matches else None) == first


def test_the_list_has_only_what_fits_under_its_questions(user):
    user.open_example("hair-eye")
    pane = user.go("test")
    user.click(pane.chooser)
    user.wait()
    items = [pane.analyses.item(row) for row in range(pane.analyses.count())]
    assert items[0].data(HEADING) == "What goes with what?"
    assert {"boltzmann", "ising-lattice", "goodness-of-fit"}.isdisjoint(item.data(KEY) for item in items)
    user.pick(pane.analyses, "correspondence")
    assert not pane.analyses.isVisible()
    assert pane.shown_request().analysis.id == "correspondence"
    user.choose("Calculators", "Boltzmann")
    assert pane.shown_request().analysis.id == "boltzmann"


def test_the_search_box_opens_analyses_examples_and_terms(user):
    user.search("mcnemar").field.returnPressed.emit()
    user.wait()
    assert user.window.shown_pane.shown_request().analysis.id == "square-table"
    user.search("mendel").field.returnPressed.emit()
    user.wait()
    assert user.project.dataset.total == 556
    user.search("significance level").field.returnPressed.emit()
    assert user.window.findChild(GlossaryDialog).name.text() == "Significance level"


def test_the_manual_opens_at_the_analysis_on_show(user):
    user.choose("Calculators", "Sanov")
    user.choose("Help", "Manual")
    page = user.window.findChild(ManualWindow).page
    assert page.cursorForPosition(page.viewport().rect().topLeft()).block().text().endswith("sanov")


def test_the_welcome_page_leads_to_recent_work_and_the_course(user, tmp_path):
    path = tmp_path / "die.csv"
    path.write_text("face,count\n1,5\n2,8\n")
    user.drop(path)
    user.wait()
    user.press("Ctrl+Z")
    welcome = user.go("data").welcome
    (link,) = [each for each in welcome.recent.findChildren(type(welcome.course)) if each.text() == "die.csv"]
    link.click()
    user.wait()
    assert user.project.dataset.total == 13
    welcome.course.click()
    user.wait()
    assert user.window.lessons.panel.isVisible()
