import pytest
from PySide6.QtWidgets import QApplication

from relentgui.files.snapshots import Snapshot
from relentgui.gui.panes.data.dataset_view import DatasetView
from tests.support.results import verdict

pytestmark = pytest.mark.usefixtures("few_draws")

STORY = "\n\n".join(
    f"CHAPTER {number}\n\n" + f"I don't know why the {thing} was late, and nobody at the harbour would say. " * 30
    for number, thing in enumerate(("ferry", "pilot", "letter"), 1)
)


def data_view(user):
    pane = user.go("data")
    user.wait()
    return pane.findChild(DatasetView)


def test_a_cell_of_metadata_is_edited_beside_its_text_and_is_recovered(user, home):
    user.open_example("harbour-letters")
    view = data_view(user).corpus
    corpus = user.project.dataset
    author = list(corpus.metadata.by_name).index(corpus.roles.author)
    user.type_cell(view.metadata.rows, 1, author, "Stranger")
    user.wait()
    assert user.project.dataset.authors[1] == "Stranger"
    view.metadata.rows.setCurrentIndex(view.metadata.rows.model().index(2, 0))
    assert view.text.page.toPlainText().split() == corpus.documents[2].text.split()
    Snapshot(home / "autosave" / "work-0123").write(user.project, None)
    user.choose("Edit", "Undo")
    assert user.project.dataset.authors == corpus.authors
    user.window.recovery.offer()
    user.click(user.window.recovery.recover)
    user.wait()
    if QApplication.activeModalWidget():
        user.answer("Don't save")
        user.wait()
    recovered = user.project.dataset
    assert recovered.authors[1] == "Stranger"
    assert [each.text for each in recovered.documents] == [each.text for each in corpus.documents]


def test_one_text_is_taken_as_words_as_letters_and_by_chapters(user, tmp_path):
    (tmp_path / "story.txt").write_text(STORY)
    user.drop(tmp_path / "story.txt")
    user.wait()
    user.click(data_view(user).corpus_commands.as_words)
    user.wait()
    assert "don't" in user.project.dataset.symbols
    assert "occurs" in verdict(user.analyse("concordance"))
    user.click(data_view(user).corpus_commands.as_letters)
    user.wait()
    assert user.project.dataset.alphabet == "letters"
    user.click(data_view(user).corpus_commands.split)
    user.wait()
    assert len(user.project.dataset.documents) == 3
