"""The buttons of the Data pane that make a corpus of other data, add to one, or read a text in other symbols."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.jobs import Task
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import add_action, button, literal
from relentgui.model.data.alphabets import has_words
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset
from relentgui.model.data.document_sheets import corpus_of_cases, prose_variables
from relentgui.model.data.texts import Text


class CorpusCommands:
    """Each button is on show only for a dataset that it can serve."""

    def __init__(self, workspace: Workspace, opener: Opener, parent: QWidget) -> None:
        self._workspace = workspace
        self._rereader = opener.rereader
        self._parent = parent
        self._key = ""
        self.as_corpus = button(
            "As a corpus", self._make_corpus, "Take the texts as documents, whose letters or words any analysis counts."
        )
        self.split = button("Split at headings", self._split, "Make a document of each chapter or other section.")
        self.add_sheet = button(
            "Add metadata…", self._add_sheet, "Add the columns of a sheet that has a row for each document, by name."
        )
        self.as_words = button(
            "As words", partial(self._read_as, "words"), "Take each word of the text as one symbol, in a new dataset."
        )
        self.as_letters = button(
            "As letters", partial(self._read_as, "letters"), "Take each letter as one symbol, in a new dataset."
        )
        self.buttons = (self.as_words, self.as_letters, self.as_corpus, self.split, self.add_sheet)

    def show_dataset(self, key: str, dataset: Dataset) -> None:
        """Offer what can be done with this dataset."""
        self._key = key
        source = dataset.source
        is_prose = isinstance(dataset, Text) and dataset.alphabet != "states" and source is not None
        is_of_files = isinstance(dataset, Corpus) and source is not None and not dataset.text_heading
        is_words = isinstance(dataset, Text) and dataset.alphabet == "words"
        self.as_words.setVisible(is_prose and not is_words and isinstance(dataset, Text) and has_words(dataset))
        self.as_letters.setVisible(is_prose and is_words)
        self.as_corpus.setVisible(is_prose or (isinstance(dataset, Cases) and bool(prose_variables(dataset))))
        self.split.setVisible((is_prose or is_of_files) and source is not None and source.choices.get("split") != "yes")
        self.add_sheet.setVisible(is_of_files and source is not None and bool(source.paths))

    def _read_as(self, alphabet: str) -> None:
        self._rereader.read_as_new(self._key, {"alphabet": alphabet})

    def _make_corpus(self) -> None:
        dataset = self._workspace.document.project.datasets[self._key]
        if not isinstance(dataset, Cases):
            self._rereader.read_as_new(self._key, {"layout": "corpus"})
            return
        variables = prose_variables(dataset)
        if len(variables) == 1:
            self._add_corpus_of(dataset, variables[0].name)
            return
        menu = QMenu(self._parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for variable in variables:
            add_action(menu, literal(variable.title), partial(self._add_corpus_of, dataset, variable.name))
        menu.popup(self.as_corpus.mapToGlobal(self.as_corpus.rect().bottomLeft()))

    def _add_corpus_of(self, cases: Cases, name: str) -> None:
        work = partial(_corpus_of, cases, name)
        self._workspace.jobs.submit("corpus", work, self._workspace.document.add, title=f"Reading {cases.name}")

    def _split(self) -> None:
        self._rereader.read_as_new(self._key, {"layout": "corpus", "split": "yes"})

    def _add_sheet(self) -> None:
        self._rereader.add_files(self._key, "Add a sheet of metadata")


def _corpus_of(cases: Cases, name: str, task: Task) -> Corpus:
    """It keeps the source of cases that are as they were read, so that it can be reloaded."""
    corpus = corpus_of_cases(cases, name)
    if cases.source is None or cases.steps:
        return replace(corpus, provenance=replace(corpus.provenance, is_edited=cases.provenance.is_edited))
    choices = {**cases.source.choices, "layout": "corpus", "text_column": name}
    return replace(corpus, source=replace(cases.source, choices=choices))
