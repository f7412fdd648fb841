"""The Explore pane: one scene at a time, with its options beside it and points that can be dragged."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QSplitter, QTabBar

from relentgui.errors import Refusal
from relentgui.gui.forms.form import Form
from relentgui.gui.forms.selection_form import SelectionForm
from relentgui.gui.panes import Pane
from relentgui.gui.panes.explore.scene_view import SceneView
from relentgui.gui.results.plots.zoom import Zoom
from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.selections import resolve_soon
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import column, label, named, panel, scrolling, tip
from relentgui.model.numbers import render
from relentgui.model.options import AvailableData
from relentgui.model.project.project import Project
from relentgui.model.request import Request
from relentgui.scenes import Scene, scenes
from relentgui.scenes.scene import Action, Showing
from relentgui.scenes.views import Changes

_DEGREES_A_PIXEL = 0.5
_PLAYING_TIME_MS = 9000
_SHORTEST_FRAME_MS = 60
_LONGEST_FRAME_MS = 600
_MOVING = "Drag a point that has a halo, or click it and use the arrow keys. Space picks the next."
_MOVING_AND_ZOOMING = f"{_MOVING} The wheel zooms, and dragging the background then pans."
_MOVING_AND_TURNING = f"{_MOVING} Drag the background to turn the tetrahedron."


@dataclass(frozen=True)
class _PendingEdit:
    """A drag that is on show, but not yet in the document."""

    title: str
    changes: Changes
    gesture: object
    request: Request
    """What was on show before the drag, which knows the slots of the options."""


def chosen(project: Project) -> Scene:
    """The scene on show, which is the first until another is chosen."""
    return scenes().get(project.view.get("scene", "")) or next(iter(scenes().values()))


class ExplorePane(Pane):
    """The tabs of the scenes, above the options and the picture of the chosen one.

    Scenes are bounded in cost, so they are drawn on this thread and never lag behind the mouse.
    """

    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__(workspace)
        self.showing: Showing | None = None
        self._refusal: Refusal | None = None
        self._drawn: object = None
        self._subject: object = None
        self._play_gesture: object = None
        self._pending: _PendingEdit | None = None
        self._question: Request | None = None
        self.tabs = named(QTabBar(expanding=False, drawBase=False, usesScrollButtons=True), "Scenes")
        for place, scene in enumerate(scenes().values()):
            self.tabs.addTab(scene.title)
            self.tabs.setTabToolTip(place, tip(scene.summary))
        self.selection = SelectionForm(self.document)
        self.form = Form(self.document)
        self.stage = SceneView(workspace)
        self.view = self.stage.view
        self.hint = label(role="muted")
        side = scrolling(panel(column(self.selection, self.form, None, self.hint, margin=10)))
        side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.side_panels.append(side)
        split = QSplitter(handleWidth=1, childrenCollapsible=False)
        split.addWidget(side)
        split.addWidget(self.stage)
        split.setStretchFactor(1, 1)
        split.setSizes([255, 900])
        layout = column(self.tabs, split)
        layout.setSpacing(0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        # During a drag the picture follows every move, and the document and all else a few times a second.
        self._catch_up = QTimer(self, interval=120, singleShot=True)
        self._catch_up.timeout.connect(self._commit)
        self._player = QTimer(self)
        self._player.timeout.connect(self._advance)
        self.tabs.currentChanged.connect(self._choose)
        self.view.canvas.dragged.connect(self._drag)
        self.view.canvas.swept.connect(self._turn)
        self.view.canvas.released.connect(self._commit)
        self.stage.action_bar.chosen.connect(self._act)
        self.stage.play.clicked.connect(self._play_or_pause)
        self.stage.step.clicked.connect(self._step)
        self.stage.restart.clicked.connect(self._restart)
        workspace.results.changed.connect(self._show_verdict)

    def shown_request(self) -> Request:
        project = self.document.project
        return project.request(chosen(project).analysis)

    def refresh(self) -> None:
        self._pending = None
        is_ready = resolve_soon(self.workspace.jobs, self.shown_request(), self.refresh_if_shown)
        self.stage.setEnabled(is_ready)
        if is_ready:
            self._draw(self.document.project)
        else:
            self._pause()
        self._refresh_controls()

    def _draw(self, project: Project) -> None:
        scene = chosen(project)
        request = project.request(scene.analysis)
        subject = scene, request.available.dataset, request.selection_values
        if self._subject != subject:
            self._subject = subject
            self.view.canvas.set_zoom(Zoom())
            self._pause()
        state = scene, request.available.dataset, request.stored, project.level, project.unit, project.dataset
        if self._drawn != state:
            self._drawn = state
            self.showing, self._refusal = _usable(scene, request)
            self.stage.show_scene(self.showing, project.unit, self._warning(scene))
            self.view.canvas.sweeps = self.showing.turns

    def _warning(self, scene: Scene) -> str:
        dataset = self.document.project.dataset
        if self._refusal:
            return f"{self._refusal} Until then the picture uses the default."
        if dataset and scene.of_table and (requirement := scene.analysis.unmet_requirement(dataset)):
            return f"This is not {dataset.name}: the scene needs {requirement}."
        return ""

    def _hint(self) -> str:
        if self.view.canvas.sweeps:
            return _MOVING_AND_TURNING
        return _MOVING_AND_ZOOMING if self.view.canvas.zooms else _MOVING

    def _refresh_controls(self) -> None:
        project = self.document.project
        scene = chosen(project)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(scenes()).index(scene.id))
        request = self.shown_request()
        key = project.subject(scene.analysis)
        self.selection.show_request(request, key, self._refusal)
        if not scene.of_table:
            self.selection.hide()
        self.form.show_request(request, key, self._refusal)
        self.hint.setText(self._hint())
        self._question = self.showing.picture.question if self.showing else None
        self.workspace.results.want("explore", [self._question] if self._question else [])
        self._show_verdict()

    def _show_verdict(self) -> None:
        if not self.isVisible():
            return
        result = self.workspace.results.get(self._question) if self._question else None
        if self._question and result is None:
            self.stage.verdict.setEnabled(False)
            return
        if result is None or result.report is None:
            self.stage.show_verdict("")
            return
        text = render(result.report.verdict.sentence, self.document.project.unit)
        if self.showing and self.showing.stage.moved:
            text = f"For the moved f: {text}"
        elif self.showing and self.showing.stage.grouped:
            text = f"For the groups: {text}"
        self.stage.show_verdict(text)

    def stop_work(self) -> None:
        self._pause()
        self._commit()
        self.workspace.results.want("explore")

    def _choose(self, place: int) -> None:
        self.document.navigate(scene=list(scenes())[place])

    def _store(self, title: str, changes: Changes, gesture: object = None) -> None:
        project = self.document.project
        key = project.subject(chosen(project).analysis)
        self.document.store(title, key, self.shown_request().in_slots(changes), gesture)

    def _follow(self, title: str, changes: Changes) -> None:
        """Show a move of the mouse or an arrow key at once. `_commit` puts it in the document."""
        project = self.document.project
        canvas = self.view.canvas
        changes = {**(self._pending.changes if self._pending else {}), **changes}
        request = self._pending.request if self._pending else self.shown_request()
        self._pending = _PendingEdit(title, changes, canvas.gesture, request)
        if not canvas.is_held:
            self._commit()
            return
        self._draw(project.storing(project.subject(request.analysis), request.in_slots(changes)))
        if not self._catch_up.isActive():
            self._catch_up.start()

    def _commit(self) -> None:
        self._catch_up.stop()
        pending = self._pending
        self._pending = None
        self.stage.catch_up()
        if pending:
            self._store(pending.title, pending.changes, pending.gesture)

    def _drag(self, handle: str, x: float, y: float) -> None:
        assert self.showing
        self._pause()
        title = "Move the model" if handle.startswith("model") else "Move a point"
        self._follow(title, self.showing.drag(handle, x, y))

    def _turn(self, right: float, down: float) -> None:
        assert self.showing
        changes = self.showing.turn(right * _DEGREES_A_PIXEL, down * _DEGREES_A_PIXEL)
        self._follow("Turn the tetrahedron", changes)

    def _act(self, action: Action) -> None:
        self._pause()
        self._store(action.label, action.changes)

    def _play_or_pause(self) -> None:
        if self._player.isActive():
            self._pause()
        elif self.showing:
            self._play_gesture = object()
            self.stage.play.setText("Pause")
            frame_ms = _PLAYING_TIME_MS // len(self.showing.picture.frames)
            self._player.start(min(max(frame_ms, _SHORTEST_FRAME_MS), _LONGEST_FRAME_MS))
            self._advance()

    def _pause(self) -> None:
        if self._player.isActive():
            self._player.stop()
            self.stage.play.setText("Play")

    def _advance(self) -> None:
        assert self.showing
        self._store("Play the scene", self.showing.step(), self._play_gesture)
        if self.showing.ended:
            self._pause()

    def _step(self) -> None:
        assert self.showing
        self._pause()
        self._store("Step the scene", self.showing.step())

    def _restart(self) -> None:
        assert self.showing
        self._pause()
        self._store("Restart the scene", self.showing.step(restart=True))


def _usable(scene: Scene, request: Request) -> tuple[Showing, Refusal | None]:
    """The scene with any option that is at fault put back to its default, and the first such fault."""
    try:
        return scene.show(request), None
    except Refusal as refusal:
        if not request.stored and request.available.dataset is None:
            raise
        if not request.stored:
            return scene.show(replace(request, available=AvailableData())), Refusal(str(refusal), refusal.field)
        others = {name: value for name, value in request.stored.items() if name != refusal.field}
        fewer = replace(request, stored=others if refusal.field in request.stored else {})
        return _usable(scene, fewer)[0], Refusal(str(refusal), refusal.field)


PANE = ExplorePane
