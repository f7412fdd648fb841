import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support.authors import write_papers
from tests.support.results import table, verdict

pytestmark = pytest.mark.usefixtures("few_draws")


def click_row(view, row):
    index = view.model().index(row, 0)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())


def give(user, editor, name, part):
    (item,) = editor.list.findItems(name, Qt.MatchFlag.MatchExactly)
    click_row(editor.list, editor.list.indexOfTopLevelItem(item))
    user.type_in(editor.part.lineEdit(), part)
    QTest.keyClick(editor.part, Qt.Key.Key_Return)
    user.wait()


def test_a_corpus_is_mapped_and_attributed_and_a_word_leads_to_its_lines(user):
    user.open_example("harbour-letters")
    user.go("test")
    user.wait()
    assert "the one most like it" in user.reads()
    pane = user.analyse("attribute")
    assert table(pane, "Verdicts")[1]["By Delta"] == ["Clerk", "Pilot"]
    give(user, pane.form.editors["document"], "Aunt 2", "In question")
    give(user, pane.form.editors["document"], "Unsigned 2", "Left out")
    assert table(pane, "Verdicts")[1]["By Delta"] == ["Aunt", "Clerk"]
    view, cells = table(pane, "Deciding words")
    click_row(view, 0)
    user.wait()
    assert verdict(pane).startswith(f"“{cells['Word'][0]}” occurs")


def test_texts_that_are_open_apart_are_in_the_one_list(user, tmp_path):
    write_papers(tmp_path)
    user.drop(*sorted(tmp_path.iterdir()))
    user.wait()
    pane = user.analyse("attribute")
    assert table(pane, "Verdicts")[1]["By Delta"] == ["short", "short", "long"]
    give(user, pane.form.editors["document"], "disputed-3", "Third")
    assert table(pane, "Verdicts")[1]["Document"] == ["disputed-1", "disputed-2"]
    assert "Third" in user.reads()
