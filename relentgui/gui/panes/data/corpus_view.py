"""A corpus in the Data pane: its documents and their metadata, beside their overview or the text of one."""

from collections.abc import Callable, Sequence
from functools import partial

import msgspec
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QComboBox, QSplitter, QTabWidget, QWidget

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.analyses.common import describe
from relentgui.gui.panes.data.cases.editor import CasesEditor
from relentgui.gui.panes.data.document_text import DocumentText
from relentgui.gui.results.result_view import ResultView
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Flow, button, column, label, named, panel, row
from relentgui.model.analysis import Analysis
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.corpus_edits import with_metadata
from relentgui.model.report.blocks import Block, Note, Values
from relentgui.model.report.plots import Plot

_ROLES = {
    "author": ("Authors are in", "The column that names the author of each document."),
    "in_question": ("In question", "The column that says “yes” for each document whose author is to be found."),
}


def overview_of(corpus: Corpus) -> Analysis:
    """The analysis whose picture shows the corpus as a whole."""
    fitting = (each for each in CATALOGUE.values() if each.is_overview and not each.unmet_requirement(corpus))
    return next(fitting, describe.ANALYSIS)


def _picture(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """The first plot of a result, with its figures and warnings."""
    plots = [block for block in blocks if isinstance(block, Plot)]
    figures = [block for block in blocks if isinstance(block, Values)]
    return (*plots[:1], *figures[:1], *(block for block in blocks if isinstance(block, Note) and block.warning))


class CorpusView(QWidget):
    """The documents of a corpus. `commit` is given the title of each edit and the corpus after it.

    The widget that holds it places `metadata.side`, and shows that while `columns` is checked.
    """

    def __init__(self, workspace: Workspace, commit: Callable[[str, Corpus], object]) -> None:
        super().__init__()
        self._commit = commit
        self._corpus: Corpus | None = None
        self._key = ""
        self.metadata = CasesEditor(self._commit_metadata)
        self.metadata.rows.setAccessibleName("Documents")
        self.overview = ResultView(workspace, blocks=_picture)
        self.text = DocumentText()
        self.tabs = named(QTabWidget(documentMode=True), "The overview, or the chosen document")
        self.tabs.addTab(self.overview, "Overview")
        self.tabs.addTab(self.text, "Text")
        self.columns = button("Edit columns", self._show_tools, "Rename, recode, bin or drop columns of the metadata.")
        self.columns.setCheckable(True)
        self.roles = {role: named(QComboBox(), title, help) for role, (title, help) in _ROLES.items()}
        self._lay_out()
        self._show_tools()
        for role, box in self.roles.items():
            box.activated.connect(partial(self._choose_role, role))
        self.metadata.rows.selectionModel().currentRowChanged.connect(self._follow_cursor)
        self.metadata.rows.clicked.connect(self._bring_text_forward)

    def _lay_out(self) -> None:
        tools = Flow(10)
        for role, box in self.roles.items():
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(10)
            tools.addWidget(panel(row(label(_ROLES[role][0], wrap=False), box)))
        tools.addWidget(self.columns)
        for part in (self.metadata.variables, self.metadata.roles, self.metadata.buttons["Roles…"]):
            part.hide()
        documents = column(tools, self.metadata)
        documents.setStretch(1, 1)
        documents.setContentsMargins(0, 0, 8, 0)
        body = QSplitter(handleWidth=1, childrenCollapsible=False)
        body.addWidget(panel(documents))
        body.addWidget(self.tabs)
        body.setSizes([1000, 1000])
        self.setLayout(column(body))

    def _show_tools(self) -> None:
        for title in ("Bin…", "Recode…", "Combine…"):
            self.metadata.buttons[title].setVisible(self.columns.isChecked())

    def show_corpus(self, key: str, corpus: Corpus) -> None:
        """Show this corpus. Under the same `key` as before, the chosen document stays."""
        if key != self._key:
            self.tabs.setCurrentWidget(self.overview)
        self._key = key
        self._corpus = corpus
        self.metadata.show_cases(key, corpus.metadata)
        self.tabs.setTabText(0, overview_of(corpus).title)
        for role, box in self.roles.items():
            box.clear()
            box.addItem("None", "")
            for variable in corpus.metadata.variables:
                box.addItem(variable.title, variable.name)
            box.setCurrentIndex(box.findData(getattr(corpus.roles, role)))
        self._follow_cursor(self.metadata.rows.currentIndex())

    def _follow_cursor(self, index: QModelIndex) -> None:
        assert self._corpus
        place = min(max(index.row(), 0), len(self._corpus.documents) - 1)
        self.text.show_document(self._corpus.names[place], self._corpus.documents[place])

    def _bring_text_forward(self) -> None:
        self.tabs.setCurrentWidget(self.text)

    def _commit_metadata(self, title: str, metadata: Cases) -> None:
        assert self._corpus
        self._commit(title, with_metadata(self._corpus, metadata))

    def _choose_role(self, role: str, place: int) -> None:
        assert self._corpus
        roles = msgspec.structs.replace(self._corpus.roles, **{role: self.roles[role].itemData(place)})
        if roles != self._corpus.roles:
            self._commit("Change roles", with_metadata(self._corpus, self._corpus.metadata, roles))
