"""The selected dataset: how it was read, its cells, cases or text, and its description."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QSplitter, QWidget

from relentgui.analyses.common import describe
from relentgui.files.export.offers import as_file, suffix_of
from relentgui.files.pins import every_analysis
from relentgui.files.reading import interpret
from relentgui.files.reading.import_result import Notice, counted
from relentgui.gui.export.saving import save_as
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.panes.data.cases.editor import CasesEditor
from relentgui.gui.panes.data.corpus_commands import CorpusCommands
from relentgui.gui.panes.data.corpus_view import CorpusView, overview_of
from relentgui.gui.panes.data.notices import NoticeList
from relentgui.gui.panes.data.table_editor import TableEditor
from relentgui.gui.results.result_view import ResultView
from relentgui.gui.shell.opener import Opener
from relentgui.gui.shell.rereader import kind_of
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Flow, button, column, label, named, panel, tip
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.data.open_questions import asking_notices
from relentgui.model.data.text_tables import gram_table
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.project.case_changes import with_edited_cases, with_edited_corpus

_EXCERPT_SYMBOLS = 3000
_EXCERPT_HEIGHT = 110
_HEAD_HEIGHT = 110
_MOST_TABLE_SHARE = 0.62
_MOST_NOTICES_UNASKED = 3
_MOST_BYTES_READ_UNASKED = 2**21
"""A dataset keeps its notices but not their remedies. A small file is read again to offer them."""


@guard_overrides
class DatasetView(QSplitter):
    """The page of the Data pane for a dataset. `side` holds the panel of its editor, if it has one."""

    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self.workspace = workspace
        self._opener = opener
        self._dataset: Dataset | None = None
        self._key = ""
        self.title = label(role="verdict")
        self.summary = label(role="muted")
        self.notices = NoticeList()
        self._panels: dict[QWidget, QWidget] = {}
        """The side panel of each editor that has been built."""
        self.corpus_commands = CorpusCommands(workspace, opener, self)
        self.excerpt = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "The start of the text")
        self.result = ResultView(workspace, blocks=describe.figures)
        self.buttons = self._make_buttons()
        self.describe = button("Description", self._arrange, "Show a summary of each variable in place of the rows.")
        self.describe.setCheckable(True)
        self.unfold = button("", self._fold, "What reading the file set aside.")
        self.unfold.setCheckable(True)
        self._lay_out()
        self.notices.chosen.connect(self._remedy)

    @cached_property
    def editor(self) -> TableEditor:
        """The editor of a table. Like the other two, it has many widgets, and is built when it is first needed."""
        editor = TableEditor(self.workspace)
        self._add_editor(editor, editor.panel)
        return editor

    @cached_property
    def cases(self) -> CasesEditor:
        """The editor of cases."""
        editor = CasesEditor(self._commit_cases)
        self._add_editor(editor, editor.side)
        return editor

    @cached_property
    def corpus(self) -> CorpusView:
        """The editor of a corpus."""
        editor = CorpusView(self.workspace, self._commit_corpus)
        editor.columns.toggled.connect(self._arrange)
        self._add_editor(editor, editor.metadata.side)
        return editor

    def _add_editor(self, editor: QWidget, side_panel: QWidget) -> None:
        self._editor_layout.addWidget(editor)
        self._panel_layout.addWidget(side_panel)
        self._panels[editor] = side_panel

    def _make_buttons(self) -> dict[str, QPushButton]:
        commands = (
            ("Import options…", self._preview, "See how the file was read, and change any choice or the alphabet."),
            ("Reload", self._reload, "Read the file again, with your edits and pins."),
            ("Replace file…", self._replace_file, "Read another file in its place, with your edits and pins."),
            ("Table of symbols", partial(self._tabulate, 1), "Count each symbol, as a new dataset."),
            ("Table of transitions", partial(self._tabulate, 2), "Count each pair of symbols, as a new dataset."),
            ("Duplicate", self._duplicate, "Make a copy, to shape it and keep this one."),
            ("Save as…", self._save, "Write the data as it now is, for other programs."),
        )
        return {text: button(text, action, help) for text, action, help in commands}

    def _lay_out(self) -> None:
        tools = Flow(6)
        for tool in (*self.buttons.values(), *self.corpus_commands.buttons, self.describe, self.unfold):
            tools.addWidget(tool)
        self._notes = panel(column(self.notices))
        head = column(self.title, self.summary, tools, self._notes)
        head.setContentsMargins(16, 12, 16, 4)
        self._editor_layout = column(self.excerpt)
        self._content = panel(self._editor_layout)
        self._content.setContentsMargins(16, 0, 16, 10)
        self._body = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        self._body.addWidget(self._content)
        self._body.addWidget(self.result)
        main = column(head, self._body)
        main.setStretch(1, 1)
        self._panel_layout = column()
        self.side: QWidget = panel(self._panel_layout)
        self._beside = panel(column(self.side))
        self.addWidget(panel(main, "paper"))
        self.addWidget(self._beside)
        self.setStretchFactor(0, 1)
        self.setSizes([900, 280])
        self.side.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._make_room_for_side()
        return False

    def _make_room_for_side(self) -> None:
        """The window hides `side` in a presentation, and the dataset decides whether it holds a panel."""
        has_panel = not all(each.isHidden() for each in self._panels.values())
        self._beside.setVisible(has_panel and self.side.isVisibleTo(self._beside))

    def refresh(self) -> None:
        """Show the project's selected dataset."""
        project = self.workspace.document.project
        dataset = project.dataset
        assert dataset
        if dataset is not self._dataset or project.selected != self._key:
            self._show(project.selected, dataset)
        else:
            self._show_description()

    def _show_description(self) -> None:
        if isinstance(self._dataset, Corpus):
            overview = self.workspace.document.project.request(overview_of(self._dataset))
            self.workspace.results.want("data", [overview])
            self.corpus.overview.show_request(overview)
            return
        if self.result.isHidden():
            self.workspace.results.want("data")
            return
        request = self.workspace.document.project.request(describe.ANALYSIS)
        self.workspace.results.want("data", [request])
        self.result.show_request(request)

    def _show(self, key: str, dataset: Dataset) -> None:
        if key != self._key:
            self.describe.setChecked(False)
        self._key = key
        self._dataset = dataset
        self.title.setText(dataset.name)
        self.summary.setText(describe.heading(dataset))
        self.buttons["Import options…"].setVisible(dataset.source is not None)
        self.buttons["Replace file…"].setVisible(dataset.source is not None)
        paths = dataset.source.paths if dataset.source else ()
        self.buttons["Reload"].setVisible(bool(paths))
        if paths:
            self.buttons["Reload"].setToolTip(tip(f"Read {paths[0]} again, with your edits and pins."))
        self.buttons["Table of symbols"].setVisible(isinstance(dataset, Symbolic))
        self.buttons["Table of transitions"].setVisible(isinstance(dataset, Symbolic))
        self.corpus_commands.show_dataset(key, dataset)
        if isinstance(dataset, Table):
            self.editor.show_table(key, dataset)
        elif isinstance(dataset, Cases):
            self.cases.show_cases(key, dataset)
        elif isinstance(dataset, Corpus):
            self.corpus.show_corpus(key, dataset)
        elif isinstance(dataset, Text):
            self.excerpt.setPlainText(_excerpt_of(dataset))
        self._arrange()
        self._show_notices(dataset)

    def _arrange(self) -> None:
        """Show the parts that the dataset has. Cases need all the room, so they take turns with their description."""
        is_table = isinstance(self._dataset, Table)
        is_cases = isinstance(self._dataset, Cases)
        is_text = isinstance(self._dataset, Text)
        is_corpus = isinstance(self._dataset, Corpus)
        shows_rows = is_cases and not self.describe.isChecked()
        self.describe.setVisible(is_cases)
        self.describe.setText("Description" if shows_rows else "Back to the rows")
        wanted = self._wanted_editor()
        has_panel = not is_corpus or self.corpus.columns.isChecked()
        for editor, side_panel in self._panels.items():
            editor.setVisible(editor is wanted)
            side_panel.setVisible(editor is wanted and has_panel)
        self.excerpt.setVisible(is_text)
        self._make_room_for_side()
        self._content.setVisible(is_table or is_text or is_corpus or shows_rows)
        self.result.setVisible(not (shows_rows or is_corpus))
        height = _EXCERPT_HEIGHT
        if is_table:
            height = min(self.editor.sizeHint().height() + 10, round(_MOST_TABLE_SHARE * self.height()))
        self._body.setSizes([height, max(1, self.height() - _HEAD_HEIGHT - height)])
        self._body.setStretchFactor(1, 1)
        self._show_description()

    def _wanted_editor(self) -> QWidget | None:
        if isinstance(self._dataset, Table):
            return self.editor
        if isinstance(self._dataset, Corpus):
            return self.corpus
        if isinstance(self._dataset, Cases) and not self.describe.isChecked():
            return self.cases
        return None

    def _notice_texts(self) -> list[str]:
        """The dataset's notices, less those that the editor of cases puts as questions."""
        assert self._dataset
        asked = asking_notices(self._dataset) if isinstance(self._dataset, Cases) else set()
        return [text for text in self._dataset.notices if text not in asked]

    def _show_notices(self, dataset: Dataset) -> None:
        jobs = self.workspace.jobs
        jobs.drop("remedies")
        texts = self._notice_texts()
        self.notices.show_notices([Notice(text) for text in texts])
        self.unfold.setText(counted(len(texts), "notice"))
        self.unfold.setVisible(len(texts) > _MOST_NOTICES_UNASKED)
        self._fold()
        source = dataset.source
        if source is None or not source.has_content or not texts or dataset.provenance.is_edited:
            return
        if sum(len(content) for _, content in source.files) <= _MOST_BYTES_READ_UNASKED:
            kind = kind_of(dataset)
            jobs.submit("remedies", lambda task: interpret(source, kind, task.progress).notices, self._offer_remedies)

    def _fold(self) -> None:
        self._notes.setVisible(self.unfold.isHidden() or self.unfold.isChecked())

    def _offer_remedies(self, notices: list[Notice]) -> None:
        by_text = {notice.text: replace(notice, doubt=False) for notice in notices}
        self.notices.show_notices([by_text.get(text, Notice(text)) for text in self._notice_texts()])

    def _remedy(self, choices: Mapping[str, str]) -> None:
        self._opener.rereader.read_again(self._key, choices)

    def _preview(self) -> None:
        self._opener.rereader.preview_again(self._key)

    def _reload(self) -> None:
        self._opener.rereader.reload(self._key)

    def _replace_file(self) -> None:
        self._opener.rereader.replace_file(self._key)

    def _commit_cases(self, title: str, cases: Cases) -> None:
        document = self.workspace.document
        document.edit(title, with_edited_cases(document.project, self._key, cases, every_analysis().values()))

    def _commit_corpus(self, title: str, corpus: Corpus) -> None:
        document = self.workspace.document
        document.edit(title, with_edited_corpus(document.project, self._key, corpus))

    def _tabulate(self, length: int) -> None:
        text = self._dataset
        assert isinstance(text, Symbolic)
        self.workspace.jobs.submit(
            "tabulate",
            lambda task: gram_table(text, length, task.progress),
            self.workspace.document.add,
            title=f"Counting {text.name}",
        )

    def _duplicate(self) -> None:
        document = self.workspace.document
        project = document.project
        assert project.dataset
        copied = project.adding(project.dataset)
        document.edit("Duplicate", copied.storing(copied.selected, project.slots.get(project.selected, {})))

    def _save(self) -> None:
        dataset = self._dataset
        assert dataset
        forms = {"csv": "CSV for a spreadsheet"} if suffix_of(dataset) == ".csv" else {"txt": "Plain text"}
        save_as(self, "the data", dataset.name, forms, lambda form, progress: as_file(dataset, progress))


def _excerpt_of(text: Text) -> str:
    start = text.render(text.codes[:_EXCERPT_SYMBOLS])
    return f"{start}…" if text.length > _EXCERPT_SYMBOLS else start
