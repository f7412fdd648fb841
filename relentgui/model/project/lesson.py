"""A lesson: steps that set up the real panes, with text whose numbers are computed."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from relentgui.errors import Refusal
from relentgui.model.analysis import Analysis
from relentgui.model.data.datasets import Dataset, same_content
from relentgui.model.numbers import InformationUnit, Number, Unit, format_p, render
from relentgui.model.options import Reference, Stored
from relentgui.model.project.project import Project
from relentgui.model.report.blocks import Report

_QUOTATION = re.compile(r"\{([\w.-]+)(?::(\w+))?\}")
_UNITS = {
    "": Unit.PLAIN,
    "nats": Unit.NATS,
    "statistic": Unit.STATISTIC,
    "count": Unit.COUNT,
    "percent": Unit.SHARE,
    "log10p": Unit.LOG10_PROBABILITY,
}


@dataclass(frozen=True)
class Setting:
    """An analysis or a scene with its options, on one of the lesson's datasets or on none.

    Options that pick other datasets hold the lesson's names for them.
    """

    analysis: Analysis
    data: str = ""
    options: Mapping[str, Stored] = field(default_factory=dict)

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

    def applied(self, project: Project, keys: Mapping[str, str]) -> Project:
        """The project with these options, and the others at their defaults. `keys` identifies the lesson's data."""
        if self.data:
            project = project.viewing(dataset=keys[self.data])
        values = {**self.options, **{option: [keys[n] for n in names] for option, names in self.references.items()}}
        return project.setting(self.analysis, project.subject(self.analysis), values)


@dataclass(frozen=True)
class Step:
    """One step of a lesson.

    With a question to `ask`, the panes change only once it is answered. `right` indexes `choices`.

    The texts may quote the named results of `shown`, and those of `also` under their names.
    """

    title: str
    shown: Setting
    text: str
    attempt: str = ""
    erratum: str = ""
    ask: str = ""
    choices: tuple[str, ...] = ()
    right: int | None = None
    also: Mapping[str, Setting] = field(default_factory=dict)
    controls: tuple[str, ...] = ()
    """The options of `shown` that the panel offers, since a presentation hides the pane's own form."""

    @property
    def quoted(self) -> dict[str, Setting]:
        """The settings whose results the texts need. That of `shown` has the empty name."""
        texts = "\n".join((self.text, self.attempt, self.erratum, self.ask))
        heads = {match[1].partition(".")[0] for match in _QUOTATION.finditer(texts)}
        settings = dict(self.also)
        if heads - set(self.also):
            settings[""] = self.shown
        return settings

    def render(self, text: str, reports: Mapping[str, Report | None], unit: InformationUnit) -> str:
        """One of the step's texts with its numbers in place. A result that is not in yet reads as an ellipsis."""

        def quote(match: re.Match[str]) -> str:
            path = match[1].split(".")
            report = reports.get(path.pop(0) if path[0] in self.also else "")
            if report is None:
                return "…"
            try:
                value: object = {"verdict": render(report.verdict.sentence, unit), **report.values}
                for key in path:
                    value = _inside(value, key)
                return _written(value, match[2] or "", unit)
            except (LookupError, ValueError, TypeError):
                offered = ", ".join(report.values)
                raise Refusal(f"This step cannot quote {match[0]}. The result holds: verdict, {offered}.") from None

        # A p that is too small to write out brings its own sign.
        return _QUOTATION.sub(quote, text).replace("= < ", "< ")


def _inside(value: object, key: str) -> object:
    if isinstance(value, Mapping):
        return value[key]
    if isinstance(value, Sequence | np.ndarray):
        return value[int(key)]
    raise TypeError


def _written(value: object, form: str, unit: InformationUnit) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Sequence | np.ndarray):
        return ", ".join(_written(item, form, unit) for item in value)
    if not isinstance(value, int | float | np.number):
        raise TypeError
    if form == "p":
        return format_p(math.log10(value) if value else -math.inf)
    return render(Number(float(value), _UNITS[form]), unit)


@dataclass(frozen=True, eq=False)
class Lesson:
    """A course of steps, with their data.

    `source` credits what it teaches. `data` holds its datasets, under the names that its steps use.
    """

    title: str
    source: str
    data: Mapping[str, Dataset]
    steps: tuple[Step, ...]

    def with_data(self, project: Project, names: Sequence[str]) -> tuple[Project, dict[str, str]]:
        """The project with these datasets in it, and their identifiers.

        One that is there already is used again. One that the user has changed is left alone, and added afresh.
        """
        keys = {}
        for name in names:
            wanted = self.data[name]
            key = project.view.get(f"lesson:{wanted.name}", "")
            if not (key in project.datasets and same_content(project.datasets[key], wanted)):
                project = project.adding(wanted)
                key = project.selected
                project = project.viewing(**{f"lesson:{wanted.name}": key})
            keys[name] = key
        return project, keys

    def set_up(self, project: Project, setting: Setting) -> Project:
        """The project with a setting's data added, and its options in force."""
        return setting.applied(*self.with_data(project, setting.data_names))
