"""The import preview: a file as it is being read, with every guess open to change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QDialog,
    QLayout,
    QPlainTextEdit,
    QProgressBar,
    QSizePolicy,
    QSplitter,
    QStackedWidget,
    QWidget,
)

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
from relentgui.gui.widgets import Answer, Flow, ask, button, column, label, named, panel, row, scrolling
from relentgui.gui.widgets.theme import appearance
from relentgui.model.data.datasets import Dataset, Source
from relentgui.model.data.texts import Symbolic
from relentgui.model.options import AvailableData
from relentgui.model.report.blocks import Block
from relentgui.model.request import Request

_EXCERPT = 4000
_HINT = "Double-click a cell to correct it. The file itself is never changed."
_TEXT_PAGE = 0
_SHEET_PAGE = 1


@dataclass(frozen=True)
class _Examined:
    findings: ImportResult
    figures: tuple[Block, ...] = ()


@guard_overrides
class Preview(QDialog):
    """The dialog. `read` gives the dataset once it is accepted, and `caution` says what accepting would replace."""

    read = Signal(object)

    def __init__(
        self, workspace: Workspace, parent: QWidget, source: Source, kind: type[Dataset], caution: str = ""
    ) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self._source = source
        self._kind = kind
        self._caution = caution
        self.choices = dict(source.choices)
        self.findings: ImportResult | None = None
        self._job = object()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        title = source.files[0][0] if len(source.files) == 1 else f"{len(source.files):,} files"
        self.setWindowTitle(f"Import {title}")
        self._typing = QTimer(self, singleShot=True, interval=350)
        self._typing.timeout.connect(self.read_again)
        self._lay_out()
        self.resize(parent.window().size() * 0.93)
        self.form.chosen.connect(self.choose)
        self.form.typed.connect(self._choose_soon)
        self.notices.chosen.connect(self.choose)
        self.sheet.cells.filled.connect(self._fill)
        self.sheet.selectionModel().selectionChanged.connect(self._offer_selection)
        # A new reading clears the selection, and the selection does not announce that.
        self.sheet.model().modelReset.connect(self._offer_selection)
        workspace.jobs.ticked.connect(self._show_progress)
        self._offer_selection()

    def _lay_out(self) -> None:
        self.form = ReadingForm()
        self.form.hide()
        side = scrolling(panel(column(self.form, None, margin=4)), "Choices")
        side.setFixedWidth(appearance().scaled(330))
        self.outcome = label("Reading…", "verdict")
        self.detail = label(role="muted")
        self.notices = NoticeList()
        self._pages = QStackedWidget()
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._pages.setMinimumHeight(140)
        self._pages.insertWidget(_TEXT_PAGE, self._text_page())
        self._pages.insertWidget(_SHEET_PAGE, self._sheet_page())
        main = column(self.outcome, self.detail, self.notices, self._pages)
        main.setStretch(3, 1)
        whole = column(row(side, scrolling(panel(main), "The file")), self._last_line(), margin=12)
        whole.setStretch(0, 1)
        self.setLayout(whole)

    def _text_page(self) -> QWidget:
        self.excerpt = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "The start of the file")
        self.frequencies = ReportView(self.workspace)
        self._figures = scrolling(panel(column(self.frequencies, None, margin=8), "paper"), "Frequencies")
        page = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        page.addWidget(self.excerpt)
        page.addWidget(self._figures)
        page.setSizes([150, 450])
        return page

    def _sheet_page(self) -> QWidget:
        self.sheet = SheetView()
        commands = (
            ("Read only the selection", self._read_selection, "Select the table with its header and labels."),
            ("Leave out rows", self._skip_rows, "Leave out the rows of the selected cells."),
            ("Leave out columns", self._skip_columns, "Leave out the columns of the selected cells."),
        )
        self.tools = {text: button(text, action, help) for text, action, help in commands}
        tools = Flow(6)
        for widget in (*self.tools.values(), *legend()):
            tools.addWidget(widget)
        layout = column(self.sheet, tools)
        layout.setStretch(0, 1)
        return panel(layout)

    def _last_line(self) -> QLayout:
        again = button("Guess again", self._start_over, "Forget every choice made here.")
        self._hint = label(self._caution, "muted")
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self.bar.setFixedSize(140, 10)
        self.open_button = button("OK", self.accept)
        self.open_button.setDefault(True)
        self.open_button.setEnabled(False)
        line = row(again, self._hint, self.bar, button("Cancel", self.reject), self.open_button)
        line.setStretch(1, 1)
        return line

    def reject(self) -> None:
        """Close without reading. Values that were typed into cells are not dropped without a question."""
        if self.choices.get("fill_cells") == self._source.choices.get("fill_cells"):
            super().reject()
            return
        discard = Answer("&Discard", partial(self.done, QDialog.DialogCode.Rejected))
        ask(self, "Discard the values that you typed?", "They have not been read into the project yet.", [discard])

    def choose(self, changes: Mapping[str, str]) -> None:
        """Change some choices, and read the file with them."""
        self._choose_soon(changes)
        self.read_again()

    def _choose_soon(self, changes: Mapping[str, str]) -> None:
        """The file is read once the typing pauses. Until then, the old reading cannot be accepted."""
        self.choices = revised(self.choices, changes)
        self.open_button.setEnabled(False)
        self.workspace.jobs.drop(self._job)
        self._typing.start()

    def read_again(self) -> None:
        """Read the file in the background, with the choices as they now are."""
        self._typing.stop()
        work = partial(_examine, replace(self._source, choices=self.choices), self._kind, self.findings)
        self.workspace.jobs.submit(self._job, work, self._show_examined, failed=self._fail)

    def _show_examined(self, examined: _Examined) -> None:
        self.show_findings(examined.findings, examined.figures)

    def show_findings(self, findings: ImportResult, figures: tuple[Block, ...] = ()) -> None:
        """Show one reading of the file. `figures` describe it, if it is a text."""
        self.findings = findings
        self.form.show_findings(findings, self.choices)
        self.form.show()
        self._hint.setText(self._caution)
        if findings.sheet:
            self.sheet.show_findings(findings)
            self._pages.setCurrentIndex(_SHEET_PAGE)
            self._hint.setText(self._caution or _HINT)
        elif findings.excerpt:
            self.excerpt.setPlainText(findings.excerpt[:_EXCERPT])
            self.frequencies.show_blocks(figures, self.workspace.document.project.unit)
            self._figures.setVisible(bool(figures))
            self._pages.setCurrentIndex(_TEXT_PAGE)
        notices = list(findings.notices)
        if isinstance(findings.refusal, Question):
            notices.insert(0, Notice(str(findings.refusal), findings.refusal.remedies, doubt=True))
        self.notices.show_notices(notices)
        self._conclude(findings.dataset)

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

    def _read_selection(self) -> None:
        rows = self.sheet.chosen_rows()
        columns = self.sheet.chosen_columns()
        self.choose({"cell_range": f"{address(rows[0], columns[0])}:{address(rows[-1], columns[-1])}"})
        self.sheet.clearSelection()

    def _skip_rows(self) -> None:
        self._extend("skip_rows", spans(self.sheet.chosen_rows()), ", ")
        self.sheet.clearSelection()

    def _skip_columns(self) -> None:
        self._extend("skip_columns", spans(self.sheet.chosen_columns(), letters), ", ")
        self.sheet.clearSelection()

    def _fill(self, row: int, column: int, text: str) -> None:
        self._extend("fill_cells", f"{address(row, column)}={text}", "; ")

    def _extend(self, name: str, more: str, separator: str) -> None:
        before = self.choices.get(name, "").strip()
        self.choose({name: f"{before}{separator}{more}" if before else more})

    def accept(self) -> None:
        if self.open_button.isEnabled() and self.findings and self.findings.dataset:
            self.read.emit(self.findings.dataset)
            super().accept()

    def done(self, result: int) -> None:
        self._typing.stop()
        self.workspace.jobs.drop(self._job)
        super().done(result)


def _examine(source: Source, kind: type[Dataset], earlier: ImportResult | None, task: Task) -> _Examined:
    findings = interpret(source, kind, task.progress, earlier)
    if isinstance(findings.dataset, Symbolic) and findings.sheet is None:
        report = Request(describe.ANALYSIS, AvailableData(findings.dataset)).run()
        return _Examined(findings, describe.figures(report.blocks))
    return _Examined(findings)
