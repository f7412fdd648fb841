"""How a scene is declared, and one showing of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from relentgui.errors import Refusal
from relentgui.maths.information import simplex
from relentgui.model.analysis import Analysis, Context, HomePane
from relentgui.model.data.datasets import Table, one_way
from relentgui.model.numbers import Words, typed
from relentgui.model.options import OptionSet
from relentgui.model.options.sample_size import SampleSizeOptions, sample_size_note
from relentgui.model.report.blocks import Block, Note, Offer, Report, Value, Values, Verdict
from relentgui.model.report.paper import with_hint
from relentgui.model.report.plots import Plot
from relentgui.model.request import Request
from relentgui.model.selection import OneOrTwoVariables, Selected, Selection
from relentgui.model.selection.wording import with_selection
from relentgui.scenes.cells import MOST_CELLS
from relentgui.scenes.state import SceneState
from relentgui.scenes.views import Changes, View
from relentgui.scenes.views.tetrahedron import Tetrahedron

_VALUES_OF_A_TEST = ("p", "log10_p", "p_method", "rejected", "choice", "none_fits")


@dataclass(eq=False)
class Readout:
    """The figures beside a picture and its named values, gathered as it is drawn."""

    figures: list[Value] = field(default_factory=list)
    values: dict[str, object] = field(default_factory=dict)


def _requirement(table: Table) -> str | None:
    if table.values.size < 2 or (table.excluded is not None and table.included.sum() < 2):
        return "two or more categories"
    return None if table.total else "at least one observation"


@dataclass(frozen=True, eq=False)
class Action:
    """A button of a scene, with the key that presses it and the changes that it makes."""

    label: str
    key: str
    changes: Changes


@dataclass(frozen=True, eq=False)
class Picture:
    """What a scene draws. `line` says what to look at, and `aside` is a small plot beside the view.

    `frames` are the values through which Play takes the scene's `played` option, and `frame` is the one on show.
    A scene decides nothing itself. Its `question` is for an analysis of the Test pane, whose verdict goes beside it.
    """

    line: Words
    view: View
    title: str
    figures: Sequence[Value]
    values: Mapping[str, object]
    aside: Plot | None = None
    notes: Sequence[str] = ()
    frames: Sequence[float] = ()
    frame: float = 0
    question: Request | None = None
    actions: Sequence[Action] = ()
    offer: Offer | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Scene:
    """The declaration of a scene. `played` names the option that Play moves.

    A scene that is not `of_table` draws the same whatever the data, and one that `takes` nothing also keeps its
    options apart from every dataset's. One that is not `of_cells` draws a simplex other than that of the table's cells.
    """

    title: str
    summary: str
    options: type[OptionSet]
    draw: Callable[[SceneState], Picture]
    played: str = ""
    of_table: bool = True
    of_cells: bool = True
    takes: type[Table] | None = Table
    selection: type[Selection] | None = OneOrTwoVariables
    requirement: Callable[[Table], str | None] = _requirement

    @property
    def id(self) -> str:
        """The name on the command line and in saved projects."""
        return self.options.prefix

    @cached_property
    def analysis(self) -> Analysis:
        """The scene as an analysis, for pins, lessons and the command line."""

        def compute(table: Table | None, options: OptionSet, context: Context) -> Showing:
            state = SceneState(table, options, context.level)
            picture = self.draw(state)
            return Showing(self, state, picture, answer=_answer(picture.question, context))

        return Analysis(
            title=self.title,
            summary=self.summary,
            options=self.options,
            compute=compute,
            present=lambda showing: showing.report,
            takes=self.takes,
            selection=self.selection,
            uses_data=lambda options: self.of_table,
            requirement=self.requirement,
            pane=HomePane.EXPLORE,
            standalone=True,
            quick=False,
            examples=("three-colours",),
        )

    def show(self, request: Request) -> "Showing":
        """The report that the request gives, with the means to move what is in it."""
        table = request.checked_dataset()
        assert table is None or isinstance(table, Table)
        options = request.read_options()
        if table is not None and isinstance(options, SampleSizeOptions):
            table = options.sized(table)
        state = SceneState(table, options, request.level)
        return Showing(self, state, self.draw(state), request.selected() if self.of_table else None)


def _answer(question: Request | None, context: Context) -> Report | None:
    """The report of a scene's question. A picture can show what no test takes, such as two equal hypotheses."""
    if question is None:
        return None
    try:
        return question.run(context.progress)
    except Refusal:
        return None


@dataclass(frozen=True, eq=False)
class Showing:
    """A scene as it is drawn for one table and one set of options, with the means to move what is in it.

    A pin or a command waits for the `answer` to the picture's question. The pane asks for it in the background.
    """

    scene: Scene
    stage: SceneState
    picture: Picture
    selected: Selected | None = None
    answer: Report | None = None

    @cached_property
    def report(self) -> Report:
        """The picture as the blocks of a report."""
        picture = self.picture
        blocks: list[Block] = [
            Verdict(picture.line, self.scene.title),
            Values(tuple(picture.figures)),
            picture.view.plot(picture.title),
        ]
        if picture.aside:
            blocks.append(picture.aside)
        values = dict(picture.values)
        if self.answer is not None:
            blocks.insert(2, Note(self.answer.verdict.sentence, is_scope=True))
            values |= {name: self.answer.values[name] for name in _VALUES_OF_A_TEST if name in self.answer.values}
        blocks += [Note(text) for text in picture.notes]
        if picture.offer:
            blocks.append(picture.offer)
        if self.scene.of_table and self.scene.of_cells:
            blocks += _about_the_data(self.stage)
        report = Report(tuple(blocks), values)
        return report if self.selected is None else with_selection(report, self.selected)

    def drag(self, handle: str, x: float, y: float) -> Changes:
        """The changes that put a handle at (x, y), or as near to it as it can go."""
        return self.picture.view.drag(handle, x, y)

    @property
    def turns(self) -> bool:
        """Whether dragging the background turns the view."""
        return isinstance(self.picture.view, Tetrahedron)

    def turn(self, right: float, down: float) -> Changes:
        """The changes that turn a tetrahedron by so many degrees."""
        angles = vars(self.stage.options)
        turn = (angles["turn"] + right + 180) % 360 - 180
        tilt = min(max(angles["tilt"] + down, -90), 90)
        return self.stage.change("turn", typed(round(turn, 1))) | self.stage.change("tilt", typed(round(tilt, 1)))

    @property
    def ended(self) -> bool:
        """Whether there is no later frame to play."""
        return not self.picture.frames or self.picture.frame >= self.picture.frames[-1]

    def step(self, *, restart: bool = False) -> Changes:
        """The changes that show the next frame. After the last comes the first."""
        frames = self.picture.frames
        later = [frame for frame in frames if frame > self.picture.frame]
        wanted = later[0] if later and not restart else frames[0]
        return self.stage.change(self.scene.played, str(wanted))


def _about_the_data(state: SceneState) -> list[Block]:
    table = state.table
    blocks: list[Block] = []
    if table is None:
        blocks.append(
            Note(with_hint("These are made-up counts: 12, 5 and 3.", "Open or type a table to see your own."))
        )
    elif not state.cells.whole:
        blocks.append(Note(f"The table has over {MOST_CELLS:,} cells, so they are pooled into three groups."))
    elif state.grouped:
        blocks.append(Note("The figures are those of the groups."))
    if table is not None and (note := sample_size_note(table)):
        blocks.append(note)
    if state.moved:
        counts = state.data if state.n is None else simplex.whole_counts(state.data, max(1, round(state.n)))
        name = f"{table.name}, moved" if table else "Moved counts"
        blocks.append(Offer("Add the moved f as a table", one_way(name, counts, state.labels)))
    return blocks
