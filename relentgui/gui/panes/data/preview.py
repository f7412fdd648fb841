"""The import preview: a file as it is being read, with every guess open to change."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QProgressBar, QSizePolicy, QSplitter, QStackedWidget, QWidget

from relentgui.analyses.common import describe
from relentgui.files.reading import ImportResult, interpret
from relentgui.files.reading.addresses import address, letters, spans
from relentgui.files.reading.import_result import Notice, Question
from relentgui.files.reading.options import revised
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.panes.data.notices import NoticeList
from relentgui.gui.panes.data.reading_form import ReadingForm
from relentgui.gui.panes.data.sheet_view import SheetView, legend
from relentgui.gui.results.report_view import ReportView
from relentgui.gui.state.jobs import Task
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Flow, button, column, label, named, panel, row, scrolling
from relentgui.gui.widgets.theme import appearance
from relentgui.model.analysis import Request
from relentgui.model.data.datasets import Dataset, Source
from relentgui.model.data.texts import Symbolic
from relentgui.model.options import AvailableData
from relentgui.model.report.blocks import Block

_EXCERPT = 4000
_HINT = "Double-click a cell to correct it. The file itself is never changed."


@guard_overrides
class Preview(QDialog):
    """`read` gives the dataset once it is accepted. `caution` says what accepting would replace."""

    read = Signal(object)

    def __init__(self, workspace: Workspace, parent: QWidget, source: Source, kind: type[Dataset], caution: str = ""):
        super().__init__(parent)
        self.workspace, self._source, self._kind = workspace, source, kind
        self.choices = dict(source.choices)
        self.findings: ImportResult | None = None
        self._job = object()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        files = source.files
        self.setWindowTitle(f"Import {files[0][0] if len(files) == 1 else f'{len(files):,} files'}")
        self._typing = QTimer(self, singleShot=True, interval=350)
        self._typing.timeout.connect(self.read_again)
        self._build(caution)
        self.resize(parent.window().size() * 0.93)
        self.form.chosen.connect(self.choose)
        self.notices.chosen.connect(self.choose)
        self.sheet.cells.filled.connect(self._fill)
        self.sheet.selectionModel().selectionChanged.connect(self._offer_selection)
        workspace.jobs.ticked.connect(self._show_progress)
        self._offer_selection()

    def _build(self, caution: str) -> None:
        self.form, self.notices, self.sheet = ReadingForm(), NoticeList(), SheetView()
        self.form.hide()
        self.tools = {
            text: button(text, partial(self._use_selection, name), help)
            for name, text, help in (
                ("cell_range", "Read only the selection", "Select the table with its header and labels."),
                ("skip_rows", "Leave out rows", "Leave out the rows of the selected cells."),
                ("skip_columns", "Leave out columns", "Leave out the columns of the selected cells."),
            )
        }
        tools = Flow(6)
        for widget in (*self.tools.values(), *legend()):
            tools.addWidget(widget)
        cells = column(self.sheet, tools)
        cells.setStretch(0, 1)
        self.excerpt = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "The start of the file")
        self.frequencies = ReportView(self.workspace)
        self._figures = scrolling(panel(column(self.frequencies, None, margin=8), "paper"), "Frequencies")
        text = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        text.addWidget(self.excerpt)
        text.addWidget(self._figures)
        text.setSizes([150, 450])
        self._pages = QStackedWidget()
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._pages.setMinimumHeight(140)
        self._pages.addWidget(text)
        self._pages.addWidget(panel(cells))
        self.outcome, self.detail = label("Reading…", "verdict"), label(role="muted")
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self.bar.setFixedSize(140, 10)
        self.open_button = button("OK", self.accept)
        self.open_button.setDefault(True)
        self.open_button.setEnabled(False)
        again = button("Guess again", self._start_over, "Forget every choice made here.")
        side = scrolling(panel(column(self.form, None, margin=4)), "Choices")
        side.setFixedWidth(appearance().scaled(330))
        main = column(self.outcome, self.detail, self.notices, self._pages)
        main.setStretch(3, 1)
        self._caution, self._hint = caution, label(caution, "muted")
        ending = row(again, self._hint, self.bar, button("Cancel", self.reject), self.open_button)
        ending.setStretch(1, 1)
        whole = column(row(side, main), ending, margin=12)
        whole.setStretch(0, 1)
        self.setLayout(whole)

    def choose(self, changes: Mapping[str, str], typing: bool = False) -> None:
        self.choices = revised(self.choices, changes)
        self.open_button.setEnabled(False)
        if typing:
            self.workspace.jobs.drop(self._job)
            self._typing.start()
        else:
            self.read_again()

    def read_again(self) -> None:
        self._typing.stop()
        work = partial(_examine, replace(self._source, choices=self.choices), self._kind, self.findings)
        self.workspace.jobs.submit(self._job, work, lambda found: self.show_findings(*found), failed=self._fail)

    def show_findings(self, findings: ImportResult, figures: tuple[Block, ...] = ()) -> None:
        self.findings, dataset, refusal = findings, findings.dataset, findings.refusal
        self.form.show_findings(findings, self.choices)
        self.form.show()
        if findings.sheet:
            self.sheet.show_findings(findings)
        elif findings.excerpt:
            self.excerpt.setPlainText(findings.excerpt[:_EXCERPT])
            self.frequencies.show_blocks(figures, self.workspace.document.project.unit)
            self._figures.setVisible(bool(figures))
        if findings.sheet or findings.excerpt:
            self._pages.setCurrentIndex(int(findings.sheet is not None))
        self._hint.setText(self._caution or _HINT * (findings.sheet is not None))
        asked = [Notice(str(refusal), refusal.remedies, doubt=True)] if isinstance(refusal, Question) else []
        self.notices.show_notices([*asked, *findings.notices])
        self._conclude(dataset)

    def _conclude(self, dataset: Dataset | None) -> None:
        self.outcome.setText(describe.heading(dataset) if dataset else "It cannot be read yet")
        self.detail.setText(describe.outline(dataset) if dataset else "")
        self.detail.setVisible(dataset is not None)
        self.open_button.setEnabled(dataset is not None)

    def _fail(self, error: BaseException) -> None:
        self.notices.show_notices([Notice(str(error), doubt=True)])
        self._conclude(None)

    def _show_progress(self) -> None:
        job = self.workspace.jobs.active.get(self._job)
        self.bar.setVisible(job is not None)
        self.bar.setValue(round(100 * job.task.share) if job else 0)

    def _start_over(self) -> None:
        self.choices = {}
        self.choose({})

    def _offer_selection(self) -> None:
        for tool in self.tools.values():
            tool.setEnabled(self.sheet.selectionModel().hasSelection())

    def _use_selection(self, name: str) -> None:
        rows, columns = self.sheet.selected()
        if name == "cell_range":
            self.choose({name: f"{address(rows[0], columns[0])}:{address(rows[-1], columns[-1])}"})
        else:
            self._extend(name, spans(rows) if name == "skip_rows" else spans(columns, letters), ", ")
        self.sheet.clearSelection()

    def _fill(self, row: int, column: int, text: str) -> None:
        self._extend("fill_cells", f"{address(row, column)}={text}", "; ")

    def _extend(self, name: str, more: str, separator: str) -> None:
        self.choose({name: separator.join(filter(None, [self.choices.get(name, "").strip(), more]))})

    def accept(self) -> None:
        if self.open_button.isEnabled() and self.findings and self.findings.dataset:
            self.read.emit(self.findings.dataset)
            super().accept()

    def done(self, result: int) -> None:
        self._typing.stop()
        self.workspace.jobs.drop(self._job)
        super().done(result)


def _examine(
    source: Source, kind: type[Dataset], earlier: ImportResult | None, task: Task
) -> tuple[ImportResult, tuple[Block, ...]]:
    findings = interpret(source, kind, task.progress, earlier)
    if isinstance(findings.dataset, Symbolic) and findings.sheet is None:
        return findings, describe.figures(Request(describe.ANALYSIS, AvailableData(findings.dataset)).run().blocks)
    return findings, ()
