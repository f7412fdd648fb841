"""The selected dataset: how it was read, its cells or its text, and its description."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QSplitter, QWidget

from relentgui.analyses.common import describe
from relentgui.files.export.offers import as_file, suffix_of
from relentgui.files.reading import interpret
from relentgui.files.reading.import_result import Notice
from relentgui.gui.export.saving import save_as
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.panes.data.notices import NoticeList
from relentgui.gui.panes.data.table_editor import TableEditor
from relentgui.gui.results.result_view import ResultView
from relentgui.gui.shell.opener import Opener, kind_of
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Flow, button, column, label, named, panel
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.data.text_tables import gram_table
from relentgui.model.data.texts import Symbolic, Text

_EXCERPT = 3000
_MOST_NOTICES_UNASKED = 3
_MOST_BYTES_READ_UNASKED = 2**21
"""A dataset keeps its notices but not their remedies. A small file is read again to offer them."""


@guard_overrides
class DatasetView(QSplitter):
    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self.workspace, self._opener = workspace, opener
        self._dataset: Dataset | None = None
        self.title, self.summary = label(role="verdict"), label(role="muted")
        self.notices, self.editor = NoticeList(), TableEditor(workspace)
        self.excerpt = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "The start of the text")
        self.result = ResultView(workspace, blocks=describe.figures)
        self.buttons = {
            text: button(text, action, help)
            for text, action, help in (
                ("Import options…", self._preview, "See how the file was read, and change any choice or the alphabet."),
                ("Table of symbols", partial(self._tabulate, 1), "Count each symbol, as a new dataset."),
                ("Table of transitions", partial(self._tabulate, 2), "Count each pair of symbols, as a new dataset."),
                ("Duplicate", self._duplicate, "Make a copy, to shape it and keep this one."),
                ("Save as…", self._save, "Write the data as it now is, for other programs."),
            )
        }
        self.unfold = button("", self._fold, "What reading the file set aside.")
        self.unfold.setCheckable(True)
        tools = Flow(6)
        for each in (*self.buttons.values(), self.unfold):
            tools.addWidget(each)
        self._body = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        self._content = panel(column(self.editor, self.excerpt))
        self._content.setContentsMargins(16, 0, 16, 10)
        self._body.addWidget(self._content)
        self._body.addWidget(self.result)
        self._notes = panel(column(self.notices))
        head = column(self.title, self.summary, tools, self._notes)
        head.setContentsMargins(16, 12, 16, 4)
        main = column(head, self._body)
        main.setStretch(1, 1)
        self.side: QWidget = self.editor.panel
        self._beside = panel(column(self.side))
        self.addWidget(panel(main, "paper"))
        self.addWidget(self._beside)
        self.setStretchFactor(0, 1)
        self.setSizes([900, 250])
        self.notices.chosen.connect(self._remedy)

    def refresh(self) -> None:
        project = self.workspace.document.project
        dataset = project.dataset
        assert dataset
        request = project.request(describe.ANALYSIS)
        self.workspace.results.want("data", [request])
        self.result.show_request(request)
        if dataset is not self._dataset:
            self._dataset = dataset
            self._show(project.selected, dataset)

    def _show(self, key: str, dataset: Dataset) -> None:
        self.title.setText(dataset.name)
        self.summary.setText(describe.heading(dataset))
        self.buttons["Import options…"].setVisible(dataset.source is not None)
        for text in ("Table of symbols", "Table of transitions"):
            self.buttons[text].setVisible(isinstance(dataset, Symbolic))
        for widget in (self.editor, self._beside):
            widget.setVisible(isinstance(dataset, Table))
        self.excerpt.setVisible(isinstance(dataset, Text))
        self._content.setVisible(isinstance(dataset, Table | Text))
        height = 110
        if isinstance(dataset, Table):
            self.editor.show_table(key, dataset)
            height = min(self.editor.sizeHint().height() + 10, round(0.62 * self.height()))
        elif isinstance(dataset, Text):
            self.excerpt.setPlainText(dataset.render(dataset.codes[:_EXCERPT]) + "…" * (dataset.length > _EXCERPT))
        self._body.setSizes([height, max(1, self.height() - 110 - height)])
        self._body.setStretchFactor(1, 1)
        self._show_notices(dataset)

    def _show_notices(self, dataset: Dataset) -> None:
        jobs, source, kind = self.workspace.jobs, dataset.source, kind_of(dataset)
        jobs.drop("remedies")
        self.notices.show_notices([Notice(text) for text in dataset.notices])
        self.unfold.setText(f"{len(dataset.notices)} notices")
        self.unfold.setVisible(len(dataset.notices) > _MOST_NOTICES_UNASKED)
        self._fold()
        small = source and sum(len(content) for _, content in source.files) <= _MOST_BYTES_READ_UNASKED
        if source and small and dataset.notices and not dataset.provenance.is_edited:
            jobs.submit("remedies", lambda task: interpret(source, kind, task.progress).notices, self._offer_remedies)

    def _fold(self) -> None:
        self._notes.setVisible(self.unfold.isHidden() or self.unfold.isChecked())

    def _offer_remedies(self, notices: list[Notice]) -> None:
        if self._dataset and tuple(notice.text for notice in notices) == self._dataset.notices:
            self.notices.show_notices([replace(notice, doubt=False) for notice in notices])

    def _remedy(self, choices: Mapping[str, str]) -> None:
        self._opener.read_again(self.workspace.document.project.selected, choices)

    def _preview(self) -> None:
        self._opener.preview_again(self.workspace.document.project.selected)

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
