import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from relentgui.analyses.catalogue import CATALOGUE
from tests.support.driver import LEFT

pytestmark = pytest.mark.usefixtures("few_draws")


def editor_of(user):
    editor = user.go("data").view.editor
    user.wait()
    return editor


def click_names(names, *rows):
    for place, row in enumerate(rows):
        keys = Qt.KeyboardModifier.ControlModifier if place else Qt.KeyboardModifier.NoModifier
        QTest.mouseClick(names.viewport(), LEFT, keys, names.visualRect(names.items.index(row)).center())


def shown(editor, row):
    cells = editor.grid.cells
    return [cells.index(row, column).data() for column in range(cells.columnCount())]


def test_a_count_is_corrected_tested_and_undone(user):
    user.type_counts("5 8 9 8 10 20")
    editor = editor_of(user)
    user.type_cell(editor.grid, 5, 0, "10")
    assert shown(editor, 6)[0] == "50"
    user.press("Ctrl+Z")
    assert "11.757" in user.reads(user.analyse("goodness-of-fit"))


@pytest.mark.parametrize(("text", "cause"), [("-3", "cannot be negative"), ("many", "is not a number")])
def test_a_wrong_count_is_refused_beside_the_grid(user, text, cause):
    user.type_counts("5 8 9")
    before = user.project.dataset
    editor = editor_of(user)
    user.type_cell(editor.grid, 0, 0, text)
    assert cause in editor.error.text()
    assert user.project.dataset is before


def test_enter_runs_down_each_column_and_stays_on_a_refused_count(user):
    user.type_counts("1 2\n3 4")
    grid = editor_of(user).grid
    for row, text, then in ((0, "5", (1, 0)), (1, "-3", (1, 0)), (1, "6", (0, 1))):
        user.type_cell(grid, row, 0, text)
        assert (grid.currentIndex().row(), grid.currentIndex().column()) == then


def test_margins_and_every_edit_of_shape_with_undo(user):
    user.open_example("hair-eye")
    first = user.project.dataset
    editor = editor_of(user)
    panel = editor.panel
    assert shown(editor, 4) == ["220", "215", "93", "64", "592"]
    click_names(panel.categories, 0, 1)
    user.click(panel.buttons["Merge"])
    assert shown(editor, 0)[-1] == "394"
    user.click(panel.buttons["Down"])
    assert user.project.dataset.axes[0].labels == ("Red", "Black + Brown", "Blond")
    user.click(panel.buttons["Drop"])
    assert user.project.dataset.total == 198
    user.click(panel.buttons["Add"])
    user.finish_typing(panel.categories, "<b>R&D")
    assert editor.grid.cells.headerData(2, Qt.Orientation.Vertical) == "<b>R&D"
    user.click(panel.buttons["Transpose"])
    assert shown(editor, 4) == ["71", "127", "0", "198"]
    click_names(panel.variables, 1)
    click_names(panel.categories, 1)
    user.click(panel.buttons["Slice"])
    assert user.project.dataset.values.tolist() == [7, 94, 10, 16]
    assert user.project.dataset.credit.endswith("Edited in relentgui.")
    for _ in range(7):
        user.press("Ctrl+Z")
    assert user.project.dataset is first


def test_a_many_way_table_is_shown_flat_and_summed_over(user):
    user.open_example("titanic")
    editor = editor_of(user)
    assert (editor.grid.cells.rowCount(), shown(editor, 16)[-1]) == (17, "2,201")
    user.click(editor.panel.buttons["Sum over"])
    assert (len(user.project.dataset.axes), user.project.dataset.total) == (3, 2201)


def test_a_square_table_stays_square_with_its_diagonal_excluded(user):
    user.open_example("us-migration")
    editor = editor_of(user)
    values = user.project.dataset.values
    user.click(editor.diagonal)
    assert user.project.dataset.total == values.sum() - values.trace()
    header = editor.grid.horizontalHeader()
    QTest.mouseDClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(1) + 20, 8))
    user.finish_typing(editor.panel.categories, "Heartland")
    user.click(editor.panel.buttons["Add"])
    user.finish_typing(editor.panel.categories, "Abroad")
    table = user.project.dataset
    assert table.axes[0].labels == table.axes[1].labels
    assert (table.axes[0].labels[1::3], table.excluded.trace()) == (("Heartland", "Abroad"), 5)
    user.click(editor.diagonal)
    assert user.project.dataset.total == values.sum()


def test_a_merged_table_is_tested_against_the_merged_model(user):
    user.open_example("mendel")
    panel = editor_of(user).panel
    click_names(panel.categories, 1, 2)
    user.click(panel.buttons["Merge"])
    model = user.project.request(CATALOGUE["goodness-of-fit"])
    assert model.analysis.options(model.stored, model.available).model * 16 == pytest.approx([9, 6, 1])


def test_numbers_paste_into_the_grid_and_cells_copy_out(user):
    user.type_counts("1 2\n3 4\n5 6")
    editor = editor_of(user)
    editor.grid.setFocus()
    editor.grid.setCurrentIndex(editor.grid.cells.index(1, 0))
    QApplication.clipboard().setText("1,200\t40\r\n50\t60\r\n")
    user.press("Ctrl+V")
    assert user.project.dataset.values.tolist() == [[1, 2], [1200, 40], [50, 60]]
    user.click(editor.exclude)
    user.click(editor.copy)
    user.wait()
    assert QApplication.clipboard().text().splitlines() == ["Row\t1\t2", "1\t1\t2", "2\t\t40", "3\t50\t60"]
