"""The datasets that ship with the app. Each TOML file of `resources/examples` lists one group of them."""

import functools
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib.resources import files

from relentgui.model.data.datasets import Dataset, Series, Source, Table
from relentgui.model.data.texts import Symbolic
from relentgui.model.options import Stored
from relentgui.model.project.project import Project

_KINDS: dict[str, type[Dataset]] = {"table": Table, "text": Symbolic, "series": Series}
_FOLDER = files("relentgui.resources") / "examples"


@dataclass(frozen=True)
class Example:
    """`choices` are those of reading. It opens with the options in `slots`, on the pane and analysis in `view`.

    `featured` puts it on the first screen.
    """

    group: str
    title: str
    about: str
    origin: str
    file: str
    kind: str = "table"
    featured: bool = False
    choices: Mapping[str, str] = field(default_factory=dict)
    slots: Mapping[str, Stored] = field(default_factory=dict)
    view: Mapping[str, str] = field(default_factory=dict)

    def read(self) -> Dataset:
        from relentgui.files.reading import read_source

        source = Source(((self.file, (_FOLDER / self.file).read_bytes()),), self.choices)
        return replace(read_source(source, _KINDS[self.kind]), name=self.title, origin=self.origin)

    def added_to(self, project: Project, dataset: Dataset | None = None) -> Project:
        """The project with this example selected. Pass `dataset` if it has been read already."""
        project = project.adding(dataset or self.read())
        return project.storing(project.selected, self.slots)


@functools.cache
def examples() -> dict[str, Example]:
    lists = [tomllib.loads(file.read_text("utf-8")) for file in _FOLDER.iterdir() if file.name.endswith(".toml")]
    return {
        key: Example(listed["group"], **entry)
        for listed in sorted(lists, key=lambda listed: listed["rank"])
        for key, entry in listed["examples"].items()
    }
