"""The stage of a presentation: one picture, a few numbers and controls, and the words of the step."""

from collections.abc import Callable

from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QSizePolicy, QStackedWidget, QWidget

from relentgui.errors import Refusal
from relentgui.gui.forms.form import Form
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.panes import Pane
from relentgui.gui.panes.lessons.givens_view import GivensView
from relentgui.gui.panes.lessons.guide import Guide
from relentgui.gui.panes.lessons.stage_result import StageResult
from relentgui.gui.panes.lessons.stage_tools import Sheet, StageTools, tool_button
from relentgui.gui.panes.lessons.step_view import StepButtons, StepView
from relentgui.gui.shell.pane_tabs import PaneTabs
from relentgui.gui.widgets import column, discard, label, panel, row, scrolling
from relentgui.gui.widgets.theme import appearance
from relentgui.model.analysis import HomePane
from relentgui.model.numbers import render
from relentgui.model.project.lesson import Step
from relentgui.model.project.lesson_text import Quoter
from relentgui.model.project.project import NO_DATASET
from relentgui.model.report.blocks import Report, Value
from relentgui.model.request import Request

_WORD_SCALES = (1.4, 1.25, 1.1, 1.0, 0.9)
"""The words take the first of these sizes at which they fit."""

_MARGIN = 24
_GAP = 28
_SIDE_SHARE = 0.37
_SIDE_SHARE_WHILE_ASKING = 0.5
_NOTHING = "There is nothing to present yet. Press F9, and open some data, a scene or a lesson."


@guard_overrides
class Stage(QFrame):
    """Shows the step of the open lesson or, with none, the result that the panes have on show."""

    def __init__(self, guide: Guide, tabs: PaneTabs, show_window: Callable[[], object], leave: Callable[[], object]):
        super().__init__()
        self._guide = guide
        self._tabs = tabs
        self._document = guide.workspace.document
        self._generator: Pane | None = None
        self._offered: object = None
        self._fitted: object = None
        self.setObjectName("paper")
        self.title = label(role="heading")
        self.subtitle = label(role="muted")
        parts = column(self.title, self.subtitle, self._build_body())
        parts.setStretch(2, 1)
        scene = panel(parts)
        self.sheet = Sheet(scene)
        layout = column(scene, self._build_foot(show_window, leave))
        layout.setContentsMargins(_MARGIN, 14, _MARGIN, 8)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        guide.changed.connect(self.refresh)
        guide.entered.connect(self._start_step)
        guide.workspace.banner_message.connect(self.notice.setText)
        self.result.ready.connect(self.refresh)
        self.all_controls.toggled.connect(self.refresh)
        appearance().changed.connect(self.refresh)

    def _build_body(self) -> QWidget:
        self.result = StageResult(self._guide.workspace)
        self.givens = GivensView(self._guide)
        self._main = QStackedWidget()
        self._main.addWidget(self.result)
        self._main.addWidget(self.givens)
        self.words = StepView(self._guide)
        self.form = Form(self._document)
        self._side_layout = column(self.words, self.form, None)
        self._side_layout.setSpacing(14)
        self.side = scrolling(panel(self._side_layout, "paper"), "The step")
        body = row(self._main, self.side)
        body.setSpacing(_GAP)
        body.setStretch(0, 1)
        frame = panel(body)
        frame.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        return frame

    def _build_foot(self, show_window: Callable[[], object], leave: Callable[[], object]) -> QWidget:
        self.tools = StageTools(self.sheet)
        self.all_controls = tool_button("Options", "O", stays_down=True)
        self.full_window = tool_button("Full window (F9)")
        self.full_window.clicked.connect(lambda: show_window())
        self.leave = tool_button("Leave (Esc)")
        self.leave.clicked.connect(lambda: leave())
        self.notice = label(role="error")
        self.buttons = StepButtons(self._guide)
        foot = row(self.tools, self.all_controls, self.full_window, self.leave, self.notice, self.buttons)
        foot.setStretchFactor(self.notice, 1)
        self._foot = panel(foot)
        return self._foot

    def refresh(self) -> None:
        """Show the project as it is now."""
        if not self.isVisible():
            return
        step = self._guide.step
        self.words.refresh()
        self.buttons.setVisible(step is not None)
        self.buttons.refresh()
        if step and self._guide.is_asking:
            self._show_question(step)
        else:
            self._show_result(self._tabs.shown_pane.shown_request(), step)
        self.subtitle.setVisible(bool(self.subtitle.text()))
        self.side.setVisible(step is not None or not self.form.isHidden())
        self._fit()

    def _show_question(self, step: Step) -> None:
        self.result.stop()
        self.title.setText(step.title)
        self.subtitle.clear()
        self.form.hide()
        self.givens.refresh()
        self._main.setCurrentWidget(self.givens)

    def _show_result(self, request: Request | None, step: Step | None) -> None:
        self.title.setText(step.title if step else "")
        self.subtitle.clear()
        if request is None:
            self._main.setCurrentWidget(self.result)
            self.result.show_refusal(_NOTHING)
            self.form.hide()
            return
        dataset = request.available.dataset
        if step is None:
            self.title.setText(request.analysis.title)
            self.subtitle.setText(f"{request.analysis.title}: {dataset.name}" if dataset else request.analysis.title)
        key = next((key for key, each in self._document.project.datasets.items() if each is dataset), NO_DATASET)
        own_step = step if step and step.shown.analysis is request.analysis else None
        refusal = None
        if request.analysis.pane is HomePane.GENERATE:
            self._show_generator()
        else:
            refusal = self._show_report(request, key, own_step)
        self._show_controls(request, key, own_step, refusal)

    def _show_report(self, request: Request, key: str, step: Step | None) -> Refusal | None:
        self._main.setCurrentWidget(self.result)
        result = self.result.result_of(request, key)
        if result is None:
            self.result.show_wait()
            return None
        if result.report is None:
            self.result.show_refusal(str(result.refusal or "Cancelled."))
            return result.refusal
        if self._guide.step is None:
            self._show_sentence(result.report)
        self.result.show_report(result.report, self._chosen_numbers(result.report, step), step.picture if step else 0)
        return None

    def _show_sentence(self, report: Report) -> None:
        self.title.setText(render(report.verdict.sentence, self._document.project.unit))

    def _chosen_numbers(self, report: Report, step: Step | None) -> list[Value]:
        """Unlike those of the text, these follow the controls."""
        quoter = Quoter({**self._guide.quoter.reports, "": report}, self._document.project.unit)
        return [Value(number.label, quoter.plain(number.text)) for number in step.numbers] if step else []

    def _show_generator(self) -> None:
        """Its picture is the text as it is written, so the stage has a pane of its own for it."""
        self.result.stop()
        if self._generator is None:
            self._generator = self._tabs.build_pane(HomePane.GENERATE.value)
            for side_panel in self._generator.side_panels:
                side_panel.hide()
            self._main.addWidget(self._generator)
        self._main.setCurrentWidget(self._generator)

    def _show_controls(self, request: Request, key: str, step: Step | None, refusal: Refusal | None) -> None:
        names = {option.name for option in request.analysis.options.declared}
        offered = set(step.controls) if step else set()
        if self.all_controls.isChecked():
            offered = names
        if self._offered != (names, offered):
            self._offered = (names, offered)
            discard(self.form)
            self.form = Form(self._document, names - offered)
            self._side_layout.insertWidget(1, self.form)
        self.form.setVisible(bool(offered))
        if offered:
            self.form.show_request(request, key, refusal)

    def _fit(self) -> None:
        """Size the type. That of the words is sought again only when they, or their room, have changed."""
        is_asking = self._guide.is_asking
        self.side.setFixedWidth(round(self.width() * (_SIDE_SHARE_WHILE_ASKING if is_asking else _SIDE_SHARE)))
        _set_sheet(self.title, _type_size(1.9 if self._guide.step else 1.4))
        _set_sheet(self._foot, _type_size(1.1 / appearance().zoom))
        side_width = 0 if self.side.isHidden() else self.side.width() + _GAP
        self.result.fit_numbers(self.width() - 2 * _MARGIN - side_width)
        texts = [each.accessibleName() for each in self.words.findChildren(QLabel) if each.isVisible()]
        state = (texts, self._offered, self.form.isHidden(), self.size(), appearance().zoom)
        if state == self._fitted or self.side.isHidden():
            return
        self._fitted = state
        self._activate_layouts()
        for scale in _WORD_SCALES:
            _set_sheet(self.words, _type_size(scale))
            self._activate_layouts()
            if self._side_layout.totalHeightForWidth(self.side.width()) <= self.side.height():
                return

    def _activate_layouts(self) -> None:
        for layout in self.side.findChildren(QLayout):
            layout.invalidate()
        for widget in (self, self.sheet.parentWidget(), self.side.parentWidget()):
            if widget and (own := widget.layout()):
                own.activate()

    def _start_step(self) -> None:
        self.sheet.erase()
        self.notice.clear()
        self.side.verticalScrollBar().setValue(0)
        if self.isVisible():
            self.take_focus()

    def take_focus(self) -> None:
        """Give the keys to the answer or to the picture, so that the arrows change no setting by accident."""
        takers = (self.words.question.number, self.result.picture.canvas, self.buttons.next, self)
        next((widget for widget in takers if widget.isVisible()), self).setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.notice.clear()
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.result.stop()
        self.sheet.erase()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.isVisible():
            self._fit()


def _points(scale: float) -> float:
    return round(appearance().font(scale).pointSizeF(), 1)


def _type_size(scale: float) -> str:
    return f"QWidget {{ font-size: {_points(scale)}pt; }}"


def _set_sheet(widget: QWidget, sheet: str) -> None:
    """The theme sets type through a style sheet, which only another can override."""
    if widget.styleSheet() != sheet:
        widget.setStyleSheet(sheet)
