"""A lesson: steps that each set up one result, with a text whose numbers are computed, and perhaps a question."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from relentgui.model.analysis import Analysis
from relentgui.model.data.datasets import Dataset
from relentgui.model.numbers import InformationUnit
from relentgui.model.options import Reference, Stored

USUAL_TOLERANCE = "1%"


@dataclass(frozen=True)
class Setting:
    """An analysis or a scene with its options, on one of the lesson's datasets or on none.

    Options that pick other datasets hold the lesson's names for them. With no `level`, the usual one holds.
    """

    analysis: Analysis
    data: str = ""
    options: Mapping[str, Stored] = field(default_factory=dict)
    level: float | None = None

    @property
    def references(self) -> dict[str, list[str]]:
        """For each option that picks other datasets, the lesson's names for them."""
        picking = [option.name for option in self.analysis.options.declared if isinstance(option, Reference)]
        given = {name: self.options.get(name, ()) for name in picking}
        return {name: [value] if isinstance(value, str) else list(map(str, value)) for name, value in given.items()}

    @property
    def data_names(self) -> list[str]:
        """The names of all the datasets that it uses, with its own last."""
        others = [name for names in self.references.values() for name in names]
        return [*others, self.data] if self.data else others


@dataclass(frozen=True)
class Question:
    """What a step asks before it shows its result. Its fields are stored in projects under these names.

    It takes one of its `choices`, of which `right` is the place, or else a number, or else it is only to think about.
    """

    ask: str
    choices: tuple[str, ...] = ()
    right: int | None = None
    answer: str | None = None
    """The right number, as it would be typed or as a live number such as `{k:nats}`."""
    tolerance: str = USUAL_TOLERANCE
    """How far off a number may be: an amount in the unit on show, or a percentage of the answer."""
    hint: str = ""
    solution: str = ""
    """The worked answer."""

    @property
    def takes_number(self) -> bool:
        """Whether it is answered with a number."""
        return self.answer is not None


@dataclass(frozen=True)
class StageNumber:
    """A number that the stage shows large. Its `text` is a live number. The fields are stored under these names."""

    label: str
    text: str


@dataclass(frozen=True)
class Step:
    """One step of a lesson.

    Its texts may hold formulas, and quote the named results of `shown`, and those of `also` under their names.
    """

    title: str
    shown: Setting
    text: str = ""
    attempt: str = ""
    """What to try."""
    erratum: str = ""
    """Where the source is wrong. It is shown only behind a link."""
    question: Question | None = None
    also: Mapping[str, Setting] = field(default_factory=dict)
    controls: tuple[str, ...] = ()
    """The options of `shown` that are offered where the pane's own form is hidden."""
    numbers: tuple[StageNumber, ...] = ()
    """With none, the stage shows the result's own first figures."""
    picture: int = 0
    """Which of the result's pictures the stage shows."""

    @property
    def settings(self) -> dict[str, Setting]:
        """The settings whose results the texts may quote. That of `shown` has the empty name."""
        return {**self.also, "": self.shown}


@dataclass(frozen=True, eq=False)
class Lesson:
    """A run of steps, with its own copy of their data, under the names that they use. `source` is its credit."""

    title: str
    source: str = ""
    data: Mapping[str, Dataset] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()
    varied: frozenset[str] = frozenset()
    """The names of the datasets that are drawn afresh for each student."""
    unit: InformationUnit | None = None
    """The unit of information that it starts in, if it has one."""
    course_name: str = ""
    """The name of its file, if it is a lesson of the shipped course."""
    is_edited: bool = False
    """It was written or changed in the window, so that the project has the only copy."""
