import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from relentgui.files.reading.import_result import Role
from tests.support.paths import ROOT

pytestmark = pytest.mark.usefixtures("few_draws")

PUBLISHED = "Pets, 2020\n\nRegion;Cats;Dogs;Total\nNorth;12;5;17\nSouth;3;9;12\nTotal;15;14;29\n\nSource: none\n"
SUPPRESSED = "Region,Cats,Dogs\nNorth,12,<5\nSouth,3,9\nWest,1,2\n"


@pytest.fixture
def opened(user, tmp_path):
    """Drop a file, and give the preview if one opens."""

    def opened(content, name="pets.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        user.drop(tmp_path / name)
        user.wait()
        return user.window.opener.preview

    return opened


def reopen(user):
    user.click(user.go("data").view.buttons["Import options…"])
    user.wait()
    return user.window.opener.preview


def choose(user, preview, name, text):
    box = preview.form.editors[name].box
    assert box.isVisible()
    box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchContains))
    user.wait()


def accept(user, preview):
    user.click(preview.open_button)
    user.activate()
    user.wait()
    return user.project.dataset


def test_a_clean_file_opens_at_once_and_one_click_keeps_its_totals(user, opened):
    assert opened(PUBLISHED) is None
    assert user.project.dataset.total == 29
    view = user.go("data").view
    user.wait()
    user.click(view.notices.buttons["Keep them"])
    user.wait()
    assert (user.project.dataset.values.shape, len(user.project.datasets)) == ((3, 3), 1)
    user.press("Ctrl+Z")
    assert user.project.dataset.total == 29


def test_the_preview_colours_the_sheet_and_shows_each_guess(user, opened):
    opened(PUBLISHED)
    preview = reopen(user)
    roles = [preview.findings.role(*cell) for cell in ((0, 0), (2, 1), (3, 0), (3, 1), (5, 1))]
    assert roles == [Role.IGNORED, Role.HEADER, Role.LABEL, Role.VALUE, Role.TOTAL]
    cells = preview.sheet.cells
    tints = {
        cells.index(*cell).data(Qt.ItemDataRole.BackgroundRole).rgba() for cell in ((0, 0), (2, 1), (3, 0), (3, 1))
    }
    assert len(tints) == 4
    assert "2 × 2 table, n = 29" in user.reads(preview)
    assert preview.form.editors["separator"].box.currentText() == "Semicolon"
    assert preview.form.editors["cell_range"].line.placeholderText() == "A3:D6"


def test_a_suppressed_count_is_asked_about_and_filled_in_on_the_sheet(user, opened):
    preview = opened(SUPPRESSED)
    assert not user.project.datasets
    assert "(C2) is “<5”" in user.reads(preview)
    assert not preview.open_button.isEnabled()
    user.type_cell(preview.sheet, 1, 2, "4")
    user.wait()
    assert accept(user, preview).values.tolist() == [[12, 4], [3, 9], [1, 2]]


def test_a_question_is_answered_by_a_button(user, opened):
    preview = opened("Town;People\nA;12.400\nB;3.100\n")
    user.click(preview.notices.buttons["12.400 is 12400"])
    user.wait()
    assert accept(user, preview).total == 15500


def test_selected_rows_are_left_out_and_guessing_again_brings_them_back(user, opened):
    preview = opened(SUPPRESSED)
    preview.sheet.selectRow(1)
    user.click(preview.tools["Leave out rows"])
    user.wait()
    assert "n = 15" in user.reads(preview)
    user.click(next(b for b in preview.findChildren(type(preview.open_button)) if b.text() == "Guess again"))
    user.wait()
    assert not preview.open_button.isEnabled()


def test_the_tools_of_a_selection_go_with_it_when_the_file_is_read_anew(user, opened):
    preview = opened(SUPPRESSED)
    preview.sheet.selectRow(1)
    preview.choose({"separator": "semicolon"})
    user.wait()
    assert not any(tool.isEnabled() for tool in preview.tools.values())


def test_a_mistyped_range_is_named_and_never_opens_the_old_reading(user, opened, qtbot):
    opened(PUBLISHED)
    preview = reopen(user)
    user.type_in(preview.form.editors["cell_range"].line, "A3:")
    assert not preview.open_button.isEnabled()
    qtbot.waitUntil(lambda: "is not a range" in user.reads(preview))
    user.type_in(preview.form.editors["cell_range"].line, "A3:B5")
    qtbot.waitUntil(preview.open_button.isEnabled)
    assert accept(user, preview).values.tolist() == [12, 3]


def test_the_variables_of_a_case_file_are_ticked(user, opened):
    opened("sex,vote,town\n" + "f,yes,A\nf,no,B\nm,no,A\nm,no,B\n" * 5)
    preview = reopen(user)
    preview.form.editors["use_columns"].list.item(2).setCheckState(Qt.CheckState.Unchecked)
    user.wait()
    assert "20 cases, 2 variables" in user.reads(preview)
    assert list(accept(user, preview).by_name) == ["sex", "vote"]


def test_a_case_file_with_a_sentinel_opens_at_once_and_is_asked_about_in_the_data_pane(user, opened):
    rows = "".join(f"{'fm'[age % 2]},{age}\n" for age in range(20, 60))
    assert opened(f"sex,age\n{rows}f,-999\nm,33\n") is None
    view = user.window.pane("data").view
    assert user.reads(view).count("far from") == 1
    assert user.project.dataset.variable("age").missing_count == 1
    user.click(view.cases.questions.buttons["It is a real value"])
    assert "far from" not in user.reads(view)
    assert user.project.dataset.variable("age").as_numbers().min() == -999


def test_a_sheet_is_chosen_and_files_wait_their_turn(user, opened):
    first = opened((ROOT / "tests" / "data/formats/pets.xlsx").read_bytes(), "pets.xlsx")
    assert opened(SUPPRESSED) is first
    choose(user, first, "sheet", "Coins")
    user.click(first.open_button)
    assert user.project.dataset.values.tolist() == [14, 6]
    assert "“<5”" in user.reads(user.window.opener.preview)
    QTest.keyClick(user.window.opener.preview, Qt.Key.Key_Escape)
    assert (user.window.opener.preview, len(user.project.datasets)) == (None, 1)


def test_a_text_changes_its_alphabet_and_becomes_a_table(user, opened):
    opened("Été, été. Et l’été est là, et il est chaud.", "summer.txt")
    preview = reopen(user)
    assert preview.frequencies.isVisible()
    choose(user, preview, "alphabet", "Words")
    assert accept(user, preview).symbols[:2] == ("été", "et")
    user.click(user.go("data").view.buttons["Table of symbols"])
    user.wait()
    assert dict(zip(user.project.dataset.cell_labels, user.project.dataset.values, strict=True))["est"] == 2


def test_a_pasted_range_with_a_blank_goes_on_to_the_preview(user):
    QApplication.clipboard().setText("\tCats\tDogs\nNorth\t12\t\nSouth\t3\t9\n")
    user.press("Ctrl+V")
    user.click(QApplication.activeModalWidget().more)
    user.wait()
    preview = user.window.opener.preview
    user.click(preview.notices.buttons["Exclude the cell"])
    user.wait()
    assert accept(user, preview).excluded.tolist() == [[False, True], [False, False]]


def test_a_pasted_link_is_fetched_only_when_asked(user, serve):
    url, asked = serve({"/coin.csv": (200, {}, b"side,count\nheads,14\ntails,6\n")})
    QApplication.clipboard().setText(f"{url}/coin.csv")
    user.press("Ctrl+V")
    user.wait()
    assert not asked
    QTest.keyClick(QApplication.activeModalWidget(), Qt.Key.Key_Return)
    user.wait()
    assert (user.project.dataset.total, user.project.dataset.origin) == (20, f"Fetched from {url}/coin.csv")


def test_a_weight_beside_each_cell_is_asked_about_and_one_click_makes_it_the_counts(user, opened):
    preview = opened("g,v,weight\na,x,3\na,y,4\nb,x,5\nb,y,9\n")
    assert not preview.open_button.isEnabled()
    (answer,) = (button for button in preview.notices.findChildren(QPushButton) if "holds the counts" in button.text())
    user.click(answer)
    user.wait()
    assert accept(user, preview).total == 21


def test_one_click_reads_a_stray_quotation_mark_as_text(user, opened):
    rows = "Day,Yes,fine\nEvening,No,fine\n" * 4
    preview = opened(f'class,cooks,note\n{rows}Day,No,"loved it\n{rows}Day,No,pan of 12"\n')
    user.click(preview.notices.buttons["Read it as plain text"])
    user.wait()
    assert accept(user, preview).case_count == 18
