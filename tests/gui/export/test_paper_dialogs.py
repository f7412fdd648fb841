"""The dialogs that prepare a figure, a table or a copy of the project, as a user drives them."""

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu

from relentgui.files.project_file import load_project
from relentgui.gui.export.figure_dialog import FigureDialog
from relentgui.gui.export.share_dialog import ShareDialog
from relentgui.gui.export.table_dialog import TableDialog
from relentgui.gui.results.grid_view import GridView
from relentgui.gui.results.plots.view import PlotView
from relentgui.model.project.project import Project
from tests.support.exports import save_in, study


@pytest.fixture
def pane(user):
    """The Report pane, with one crosstab pinned."""
    user.window.document.reset(Project().adding(study()).viewing(pane="test"))
    user.analyse("independence")
    user.press("Ctrl+D")
    pane = user.go("report")
    user.wait()
    return pane


def choose_for_a_paper(menu):
    next(action for action in menu.actions() if "For a paper" in action.text()).trigger()


def test_a_figure_is_previewed_and_saved_in_grey_at_its_size(user, pane, tmp_path):
    choose_for_a_paper(pane.findChild(PlotView).menu)
    dialog = user.window.findChild(FigureDialog)
    dialog.across.setText("400")
    dialog.grey.click()
    assert "from 5 to 40 cm" in dialog.fault.text() and not dialog.save.isEnabled()
    dialog.down.setText("5,08")
    user.type_in(dialog.across, "7.62")
    user.wait()
    assert dialog.preview.pixmap().toImage().allGray()
    user.click(dialog.save)
    save_in(user, tmp_path / "figure.png")
    picture = QImage(str(tmp_path / "figure.png"))
    assert (picture.width(), picture.height()) == pytest.approx((900, 600), abs=1) and picture.allGray()


def test_a_table_is_copied_under_its_caption(user, pane):
    view = pane.findChild(GridView)
    view.fill_menu(menu := QMenu(view))
    choose_for_a_paper(menu)
    dialog = user.window.findChild(TableDialog)
    user.type_in(dialog.caption, "Votes")
    user.click(dialog.copy_latex)
    user.wait()
    assert r"\caption{Votes}" in QApplication.clipboard().text()


def test_a_copy_lists_what_it_holds_before_it_is_saved(user, pane, tmp_path):
    user.click(pane.share)
    user.wait()
    dialog = user.window.findChild(ShareDialog)
    assert "counts alone" in user.reads(dialog)
    user.click(dialog.save)
    save_in(user, tmp_path / "copy")
    assert load_project(tmp_path / "copy.relent").dataset.kind == "table"
