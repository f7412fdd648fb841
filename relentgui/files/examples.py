"""The datasets that ship with the app. Each TOML file of `resources/examples` lists one group of them."""

import functools
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib.resources import files

from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset, Provenance, Series, Source, Table
from relentgui.model.data.texts import Symbolic
from relentgui.model.options import Stored
from relentgui.model.project.project import Project

_KINDS: dict[str, type[Dataset]] = {
    "table": Table,
    "text": Symbolic,
    "series": Series,
    "cases": Cases,
    "corpus": Corpus,
}
_FOLDER = files("relentgui.resources") / "examples"


@dataclass(frozen=True)
class Example:
    """A dataset that ships with the app.

    `choices` are those of reading. It opens with the options in `slots`, on the pane and analysis in `view`.

    `featured` puts it on the first screen.
    """

    group: str
    title: str
    about: str
    origin: str
    file: str
    kind: str = "table"
    featured: bool = False
    full_text_address: str | None = None
    choices: Mapping[str, str] = field(default_factory=dict)
    slots: Mapping[str, Stored] = field(default_factory=dict)
    view: Mapping[str, str] = field(default_factory=dict)

    def content(self) -> bytes:
        """The bytes of its file."""
        return (_FOLDER / self.file).read_bytes()

    def read(self, progress: Progress = no_progress) -> Dataset:
        """Its dataset, read afresh from its file."""
        from relentgui.files.reading import read_source

        source = Source(((self.file, self.content()),), self.choices)
        dataset = read_source(source, _KINDS[self.kind], progress)
        provenance = Provenance(full_text_address=self.full_text_address)
        return replace(dataset, name=self.title, origin=self.origin, provenance=provenance)

    def added_to(self, project: Project, dataset: Dataset | None = None) -> Project:
        """The project with this example selected. Pass `dataset` if it has been read already."""
        project = project.adding(dataset or self.read())
        return project.storing(project.selected, self.slots)


@functools.cache
def examples() -> dict[str, Example]:
    """Every example by its key, in the order of the menu."""
    lists = [tomllib.loads(file.read_text("utf-8")) for file in _FOLDER.iterdir() if file.name.endswith(".toml")]
    return {
        key: Example(listed["group"], **entry)
        for listed in sorted(lists, key=lambda listed: listed["rank"])
        for key, entry in listed["examples"].items()
    }
