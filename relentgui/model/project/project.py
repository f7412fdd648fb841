"""The project: everything that undo and saving see. Each method returns a new one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from relentgui.model.analysis import Analysis
from relentgui.model.data.datasets import Dataset, Source, free_name
from relentgui.model.numbers import InformationUnit
from relentgui.model.options import AvailableData, RealOption, Stored
from relentgui.model.project.lesson import Lesson
from relentgui.model.report.parts import USUAL_PARTS
from relentgui.model.report.table_style import AS_ON_SCREEN, TableStyle
from relentgui.model.request import Request

NO_DATASET = ""
"""The identifier under which options are kept for work that uses no dataset."""

LEVEL = RealOption[float](
    "Level", 0.05, 1e-4, 0.5, help="The significance level of every test.", term="significance_level"
)


@dataclass(frozen=True)
class Pin:
    """An entry of the report: an analysis or a scene, by identifier, or with none a note alone.

    It keeps the options as they were when it was pinned, by option name, and follows corrections to its dataset.
    """

    analysis: str = ""
    dataset: str = NO_DATASET
    stored: Mapping[str, Stored] = field(default_factory=dict)
    note: str = ""
    lost_variables: tuple[str, ...] = ()
    """The variables that it was made on, if its dataset no longer has them."""
    orders: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each variable of cases that has since been reordered, the keys of its categories as they then stood."""
    title: str = ""
    """The user's own. With none, it is named after its analysis and variables."""
    parts: frozenset[str] = USUAL_PARTS
    """The keys of the parts of its result that are printed."""
    captions: Mapping[str, str] = field(default_factory=dict)
    """The user's titles for its pictures and tables, by the same keys."""


@dataclass(frozen=True, eq=False)
class Project:
    """The datasets, their options, the pins, the lessons and what is on show.

    `slots` holds the stored options of each dataset, by slot name.

    `view` holds what is on show ("dataset", "pane", "analysis", …). It is saved, but changing it is not an edit.
    """

    datasets: Mapping[str, Dataset] = field(default_factory=dict)
    slots: Mapping[str, Mapping[str, Stored]] = field(default_factory=dict)
    unit: InformationUnit = "nats"
    level: float = LEVEL.default
    view: Mapping[str, str] = field(default_factory=dict)
    title: str = ""
    author: str = ""
    date: str = ""
    """The report's date as the user typed it. With none, it is the day of the export."""
    table_style: TableStyle = AS_ON_SCREEN
    pins: tuple[Pin, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    issued: int = 0
    """How many dataset identifiers have been given out. None is used twice."""

    @property
    def selected(self) -> str:
        """The identifier of the dataset on show."""
        key = self.view.get("dataset", NO_DATASET)
        return key if key in self.datasets else next(reversed(list(self.datasets)), NO_DATASET)

    @property
    def dataset(self) -> Dataset | None:
        """The dataset on show, if any."""
        return self.datasets.get(self.selected)

    @property
    def lesson(self) -> Lesson | None:
        """The lesson that is open, if any."""
        by_place = {str(place): lesson for place, lesson in enumerate(self.lessons)}
        return by_place.get(self.view.get("lesson", ""))

    def has_the_work_of(self, other: "Project") -> bool:
        """The two differ at most in what is on show."""

        def work(project: Project) -> tuple[object, ...]:
            slots = {key: slots for key, slots in project.slots.items() if slots}
            report = project.title, project.author, project.date, project.table_style, project.pins
            return list(project.datasets.items()), slots, project.unit, project.level, report

        return work(self) == work(other) and self.lessons == other.lessons

    def viewing(self, **view: str) -> "Project":
        """The project with these entries of its view changed."""
        return replace(self, view={**self.view, **view})

    def adding(self, dataset: Dataset) -> "Project":
        """Add and select a dataset, numbering its name if that is taken."""
        name = free_name(dataset.name, {other.name for other in self.datasets.values()})
        key = f"d{self.issued + 1}"
        datasets = {**self.datasets, key: dataset if name == dataset.name else replace(dataset, name=name)}
        return replace(self, datasets=datasets, issued=self.issued + 1).viewing(dataset=key)

    def replacing(self, key: str, dataset: Dataset) -> "Project":
        """Put a dataset in the place of another. If its categories differ, use `option_remapping.with_dataset`."""
        return replace(self, datasets={**self.datasets, key: dataset})

    def removing(self, key: str) -> "Project":
        """Take out a dataset, with its options and its pins."""
        datasets = {other: dataset for other, dataset in self.datasets.items() if other != key}
        slots = {other: slots for other, slots in self.slots.items() if other != key}
        return replace(self, datasets=datasets, slots=slots, pins=tuple(p for p in self.pins if p.dataset != key))

    def pins_using(self, key: str) -> list[Pin]:
        """The pins of a dataset, and those of others that compare with it."""

        def refers(pin: Pin) -> bool:
            return any(isinstance(stored, list | tuple) and key in stored for stored in pin.stored.values())

        return [pin for pin in self.pins if pin.dataset == key or refers(pin)]

    @property
    def sources(self) -> list[Source]:
        """What the datasets were read from."""
        return [dataset.source for dataset in self.datasets.values() if dataset.source]

    def storing(self, key: str, changes: Mapping[str, "Stored | None"]) -> "Project":
        """Change slots of a dataset. None puts one back to its default."""
        merged = {**self.slots.get(key, {}), **changes}
        return replace(self, slots={**self.slots, key: {s: value for s, value in merged.items() if value is not None}})

    def available(self, key: str) -> AvailableData:
        """What options may depend on when this dataset is in hand."""
        return AvailableData(self.datasets.get(key), {other: d for other, d in self.datasets.items() if other != key})

    def subject(self, analysis: Analysis) -> str:
        """The dataset that an analysis works on: the selected one, or none if it does not fit and is not needed.

        A lesson's step that was written with no data says so in the view, until other data are selected.
        """
        if self.view.get("without_data") == f"{analysis.id} {self.selected}":
            return NO_DATASET
        return NO_DATASET if analysis.runs_alone and analysis.unmet_requirement(self.dataset) else self.selected

    def request(
        self, analysis: Analysis, key: str | None = None, *, selection: Mapping[str, Stored] | None = None
    ) -> Request:
        """The request for an analysis of a dataset, by default its subject, with the stored options.

        With the `selection` of another analysis, it looks at the same cases as that one, and not at its own.
        """
        key = self.subject(analysis) if key is None else key
        available = self.available(key)
        kept = self.slots.get(key, {})

        def picked(slots: Mapping[str, str]) -> dict[str, Stored]:
            return {name: kept[slot] for name, slot in slots.items() if slot in kept}

        # The slots of the other options depend on what those of the selection hold.
        names = [option.name for option in analysis.selectors(available.dataset)]
        values = picked(analysis.slots(available.dataset, {})) if selection is None else selection
        chosen = {name: values[name] for name in names if name in values}
        slots = {name: slot for name, slot in analysis.slots(available.dataset, chosen).items() if name not in names}
        return Request(analysis, available, chosen | picked(slots), self.level)

    def setting(self, analysis: Analysis, key: str, values: Mapping[str, Stored]) -> "Project":
        """Give an analysis of a dataset these values, by option name, and put its other options at their defaults."""
        slots = analysis.slots(self.datasets.get(key), values)
        return self.storing(key, {slot: values.get(name) for name, slot in slots.items()})
