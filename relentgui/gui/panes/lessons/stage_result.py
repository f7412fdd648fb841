"""The result on the stage: its numbers, large, above its one picture."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QBoxLayout, QWidget

from relentgui.errors import Refusal
from relentgui.gui.panes.explore.action_bar import ActionBar
from relentgui.gui.results.parts import ValuesPart, is_dragging
from relentgui.gui.results.plots.view import PlotView
from relentgui.gui.results.report_view import ReportView
from relentgui.gui.state.result_cache import Result
from relentgui.gui.state.selections import resolve_soon
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import button, column, label, panel, row, scrolling
from relentgui.gui.widgets.theme import appearance
from relentgui.model.numbers import InformationUnit, render
from relentgui.model.report.blocks import Report, Value, Values, pictures_of
from relentgui.model.report.shape import shape_of
from relentgui.model.request import Request
from relentgui.scenes import scenes
from relentgui.scenes.scene import Action, Showing
from relentgui.scenes.views import Changes

_DEGREES_A_PIXEL = 0.5
_FRAME_MS = 250
_NUMBER_SCALES = (1.8, 1.5, 1.3)
_GAP_BETWEEN_NUMBERS = 32


class StageResult(QWidget):
    """A scene is drawn at once, and can be dragged and played. Any other result comes from a worker."""

    ready = Signal()
    """A selection that a scene was waiting for has been made."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._request: Request | None = None
        self._key = ""
        self._showing: Showing | None = None
        self._drawn: tuple[object, Result] | None = None
        self._shown: object = None
        self._figures: list[Value] = []
        self._are_figures_chosen = False
        self._play_gesture = object()
        self.message = label(role="warning")
        self.numbers = ValuesPart(workspace)
        self.picture = PlotView()
        self.picture.copy_button.hide()
        self.picture.more.hide()
        self.table = ReportView(workspace)
        self._table_area = scrolling(panel(column(self.table, None), "paper"), "Table")
        self.play = button("Play", self._play_or_pause)
        self.action_bar = ActionBar()
        self.action_bar.chosen.connect(self._act)
        self._player = QTimer(self, interval=_FRAME_MS)
        self._body = panel(column(self.numbers, self.picture, self._table_area, self.action_bar, row(self.play, None)))
        self.setLayout(column(self.message, self._body))
        self._player.timeout.connect(self._advance)
        self.picture.canvas.dragged.connect(self._drag)
        self.picture.canvas.swept.connect(self._turn)
        layout = self._body.layout()
        assert isinstance(layout, QBoxLayout)
        layout.setStretchFactor(self.picture, 1)
        layout.setStretchFactor(self._table_area, 1)

    def result_of(self, request: Request, key: str) -> Result | None:
        """The result of a request on the dataset `key`, or None while it is on its way."""
        if self._request is None or (request.analysis, key) != (self._request.analysis, self._key):
            self.stop()
            self._body.hide()
        self._request = request
        self._key = key
        scene = scenes().get(request.analysis.id)
        self._workspace.results.want("stage", [] if scene else [request])
        if scene is None:
            return self._workspace.results.get(request)
        if not resolve_soon(self._workspace.jobs, request, self.ready.emit):
            return None
        if self._drawn is None or self._drawn[0] != request.key:
            try:
                self._showing = scene.show(request)
                self._drawn = request.key, Result(self._showing.report)
            except Refusal as refusal:
                self._drawn = request.key, Result(refusal=Refusal(str(refusal), refusal.field))
        return self._drawn[1]

    def show_report(self, report: Report, numbers: Sequence[Value], picture: int) -> None:
        """Show one of a report's pictures or, if it has none, its main table. With no `numbers` it shows its own."""
        unit = self._workspace.document.project.unit
        shape = shape_of(report.blocks)
        self.show_message("\n".join(render(note.text, unit) for note in shape.warnings))
        self._body.show()
        self._figures = [figure.in_unit(unit) for figure in numbers or shape.figures]
        self._are_figures_chosen = bool(numbers)
        self.play.setVisible(bool(self._showing and self._showing.picture.frames))
        self.action_bar.show_actions(self._showing.picture.actions if self._showing else ())
        self.picture.canvas.sweeps = bool(self._showing and self._showing.turns)
        if self._shown == (report, picture, unit):
            return
        self._shown = (report, picture, unit)
        pictures = pictures_of(report)
        self.picture.setVisible(bool(pictures))
        self._table_area.setVisible(not pictures)
        if pictures:
            self.picture.show_plot(pictures[picture if picture < len(pictures) else 0], unit)
            self.picture.allow_zoom(allowed=self._showing is not None and self.picture.plot.isometric)
        else:
            self.table.show_blocks(shape.tables[:1] or shape.details, unit)

    def fit_numbers(self, room: int) -> None:
        """Show the numbers on one line of this width. Those that nobody chose are left out where they do not fit.

        Under a drag the same ones stay, at the same size, so that the picture does not move.
        """
        unit = self._workspace.document.project.unit
        if is_dragging() and self.numbers.texts:
            figures = [figure for figure in self._figures if figure.label in self.numbers.texts] or self._figures
        else:
            figures = self._figures if self._are_figures_chosen else _fitting(self._figures, room, unit)
            fitting = (scale for scale in _NUMBER_SCALES if _width(figures, scale, unit) <= room)
            points = appearance().font(next(fitting, _NUMBER_SCALES[-1])).pointSizeF()
            sheet = f"QLabel#figure {{ font-size: {points:.1f}pt; font-weight: 600; }}"
            if self.numbers.styleSheet() != sheet:
                self.numbers.setStyleSheet(sheet)
        self.numbers.show_blocks([Values(tuple(figures))], unit)
        self.numbers.setVisible(bool(figures))

    def show_message(self, text: str) -> None:
        """Show a line above the result, or none if it is empty."""
        self.message.setText(text)
        self.message.setVisible(bool(text))

    def show_wait(self) -> None:
        """Say that the result is on its way, unless an earlier one of the same analysis is still there."""
        self.show_message("Working…" if self._body.isHidden() else "")

    def show_refusal(self, text: str) -> None:
        """Say why there is no result, in place of the last one."""
        self.show_message(text)
        self._body.hide()

    def stop(self) -> None:
        """Stop playing and computing."""
        self._pause()
        self._request = None
        self._showing = None
        self._drawn = None
        self.picture.allow_zoom(allowed=False)
        self._shown = None
        self._workspace.results.want("stage")

    def _store(self, title: str, changes: Changes, gesture: object) -> None:
        assert self._request
        self._workspace.document.store(title, self._key, self._request.in_slots(changes), gesture)

    def _drag(self, handle: str, x: float, y: float) -> None:
        if self._showing:
            self._pause()
            self._store("Move a point", self._showing.drag(handle, x, y), self.picture.canvas.gesture)

    def _turn(self, right: float, down: float) -> None:
        if self._showing:
            changes = self._showing.turn(right * _DEGREES_A_PIXEL, down * _DEGREES_A_PIXEL)
            self._store("Turn the tetrahedron", changes, self.picture.canvas.gesture)

    def _act(self, action: Action) -> None:
        self._pause()
        self._store(action.label, action.changes, None)

    def _play_or_pause(self) -> None:
        if self._player.isActive():
            self._pause()
            return
        self._play_gesture = object()
        self.play.setText("Pause")
        self._player.start()
        self._advance()

    def _pause(self) -> None:
        self._player.stop()
        self.play.setText("Play")

    def _advance(self) -> None:
        if self._showing and self._showing.picture.frames:
            self._store("Play the scene", self._showing.step(), self._play_gesture)
        if self._showing is None or self._showing.ended:
            self._pause()


def _fitting(figures: Sequence[Value], room: int, unit: InformationUnit) -> list[Value]:
    kept = list(figures[:1])
    for figure in figures[1:]:
        if _width([*kept, figure], _NUMBER_SCALES[-1], unit) <= room:
            kept.append(figure)
    return kept


def _width(figures: Sequence[Value], scale: float, unit: InformationUnit) -> int:
    name_width = QFontMetrics(appearance().font()).horizontalAdvance
    number_width = QFontMetrics(appearance().font(scale, bold=True)).horizontalAdvance
    widths = [max(name_width(figure.label), number_width(render(figure.value, unit))) for figure in figures]
    return sum(widths) + _GAP_BETWEEN_NUMBERS * (len(widths) - 1)
