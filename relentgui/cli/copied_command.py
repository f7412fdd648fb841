"""The command line that repeats a result. Each dataset is read again as the command would read it, to be sure."""

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from relentgui.cli import arguments, inputs
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.files.export.tables import exact
from relentgui.files.pins import datasets_of
from relentgui.files.reading import read_source
from relentgui.files.reading.formats.sources import load
from relentgui.files.shell_words import program_name, shell_quoted
from relentgui.files.source_files import example_keys, is_on_disk
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset, Source, Table, same_content
from relentgui.model.numbers import InformationUnit, Unit, typed
from relentgui.model.options import Option, PerCategory, Reference
from relentgui.model.options.features import numbered
from relentgui.model.project.project import LEVEL
from relentgui.model.request import Request

MOST_TYPED_CELLS = 400


@dataclass(frozen=True)
class Command:
    """A command line that repeats a result. `files` are those that must be in the folder where it is run."""

    arguments: tuple[str, ...]
    files: tuple[str, ...]

    @property
    def line(self) -> str:
        """The command, quoted for the shell of this system."""
        return " ".join([program_name(), *map(shell_quoted, self.arguments)])

    @property
    def advice(self) -> str:
        """Where to run it, if that matters."""
        return f"Run it in the folder that holds {', '.join(self.files[:3])}." if self.files else ""


def command_for(request: Request, unit: InformationUnit = "nats", progress: Progress = no_progress) -> Command:
    """The command that repeats a request.

    It is refused where an option is at fault, or where no file holds the data as it now is.
    """
    analysis = request.analysis
    available = request.available
    # Reading the options refuses one that is at fault.
    request.read_options()
    finder = _Finder(request, progress)
    data_words = finder.first(available.dataset, analysis.takes) if available.dataset and analysis.takes else []
    flags = _selection_flags(request)
    for option in request.shown_options():
        if isinstance(option, Reference):
            texts = [finder.name(available.others[key], option.kind) for key in request.references[option.name]]
        else:
            texts = _option_texts(option, request)
        if arguments.is_positional(option):
            data_words += texts
        else:
            flags += [word for text in texts for word in _flag(option.flag, text)]
    flags += finder.flags()
    if request.level != LEVEL.default:
        flags += ["--level", typed(request.level)]
    if unit != "nats":
        flags += ["--unit", unit]
    return Command(("run", analysis.id, *data_words, *flags), tuple(finder.files))


def _selection_flags(request: Request) -> list[str]:
    """The variables are always named. A role that is empty is left unsaid, unless the command would fill it."""
    selection = request.analysis.selection
    dataset = request.available.dataset
    named = {name: stored for name, stored in request.selection_values.items() if stored}
    defaults = selection.explicit(named, dataset) if selection else {}
    flags = []
    for option in request.analysis.selectors(dataset):
        stored = request.selection_values.get(option.name)
        if stored:
            flags += [word for text in option.arguments(stored, request.available) for word in _flag(option.flag, text)]
        elif defaults.get(option.name):
            flags += _flag(option.flag, "")
    return flags


def _option_texts(option: Option[Any], request: Request) -> list[str]:
    """One text for each use of the option's flag. An option at its default has none."""
    stored = request.stored.get(option.name)
    if stored is None:
        return []
    if not isinstance(option, PerCategory):
        return option.arguments(stored, request.resolved())
    texts = option.arguments(stored, request.resolved()) if stored else []
    # Among entries with blanks in them, such as the names of groups, only a semicolon is sure to part them.
    return [text.replace(",", ";") if " " in text and ";" not in text else text for text in texts]


def _flag(flag: str, text: str) -> list[str]:
    return [f"{flag}={text}"] if text.startswith("-") or not text else [flag, text]


class _Finder:
    """Finds a file or an example for each dataset. One set of reading choices must serve all the files."""

    def __init__(self, request: Request, progress: Progress) -> None:
        self._analysis = request.analysis
        self._progress = progress
        self._options = {option.name: option for option in arguments.reading_options(request.analysis)}
        self._choices: dict[str, str] = {}
        self.files: dict[str, str] = {}
        """The fingerprint of each file, by name."""
        for dataset in datasets_of(request):
            if dataset.source:
                self._choices = self._choices_to_give(dataset, dataset.source) | self._choices

    def _choices_to_give(self, dataset: Dataset, source: Source) -> dict[str, str]:
        """The choices of reading that have a flag, and that the dataset's example does not make by itself."""
        built_in = next((examples()[key].choices for key in _examples_like(dataset)), {})
        choices = {**source.choices, "layout": "corpus"} if isinstance(dataset, Corpus) else source.choices
        return {name: text for name, text in choices.items() if name in self._options and built_in.get(name) != text}

    def flags(self) -> list[str]:
        return [word for name, text in self._choices.items() for word in _flag(self._options[name].flag, text)]

    def first(self, dataset: Dataset, kind: type[Dataset]) -> list[str]:
        """A small table that no file holds is typed into the command."""
        try:
            return [self.name(dataset, kind)]
        except Refusal:
            if not (isinstance(dataset, Table) and arguments.takes_typed_counts(self._analysis) and _is_plain(dataset)):
                raise
            return list(_typed(dataset, f"--{self._analysis.typed}"))

    def name(self, dataset: Dataset, kind: type[Dataset]) -> str:
        source = dataset.source
        for key in _examples_like(dataset):
            if same_content(dataset, inputs.read_argument(arguments.EXAMPLE + key, kind, self._choices)):
                return arguments.EXAMPLE + key
        cause = "was typed, edited or derived in relentgui, and no file holds it as it is now"
        is_folder = bool(source and source.folder and len(source.paths) == 1)
        if source and len(source.files) > 1 and not is_folder:
            cause = "was joined from several files"
        elif source and not source.is_typed and not any(_examples_like(dataset)):
            name = source.folder or source.files[0][0]
            if self.files.get(name, source.fingerprint) != source.fingerprint:
                cause = f"and another dataset come from two different files that are both called {name}"
            elif self._reads_back(dataset, kind, self._choices):
                self.files[name] = source.fingerprint
                return f"./{name}" if name.startswith("-") else name
            elif self._reads_back(dataset, type(dataset), source.choices):
                cause = "was read with choices that this command cannot give it"
        raise Refusal(
            f"No command can repeat this result: “{dataset.name}” {cause}. "
            "Pin the result and save the project, and `relentgui report PROJECT OUT.pdf` repeats it."
        )

    def _reads_back(self, dataset: Dataset, kind: type[Dataset], choices: Mapping[str, str]) -> bool:
        source = dataset.source
        assert source
        try:
            if not source.has_content and is_on_disk(source):
                source = load([Path(path) for path in source.paths])
            return same_content(dataset, read_source(replace(source, choices=choices), kind, self._progress))
        except Refusal:
            return False


def _examples_like(dataset: Dataset) -> list[str]:
    """The keys of the examples that it was read from: those whose file has the very same bytes."""
    return example_keys(dataset.source) if dataset.source and dataset.origin else []


def _is_plain(table: Table) -> bool:
    return table.values.size <= MOST_TYPED_CELLS and bool(table.included.all()) and not table.percentages


def _typed(table: Table, flag: str) -> Iterator[str]:
    has_rows = table.values.ndim == 2 and len(table.values) > 1
    for row in table.values if has_rows else [table.values.ravel()]:
        yield flag
        yield ",".join(exact(count, Unit.COUNT, "nats") for count in row.tolist())
    is_numbered = all(axis.labels == numbered(len(axis.labels)) for axis in table.axes)
    counts_give_shape = has_rows or len(table.axes) == 1
    if not (is_numbered and counts_give_shape):
        for axis in table.axes:
            line = io.StringIO()
            csv.writer(line).writerow(axis.labels)
            yield from _flag(arguments.LABELS, line.getvalue().removesuffix("\r\n"))
    if [axis.name for axis in table.axes] != inputs.usual_variables(len(table.axes)):
        for axis in table.axes:
            yield from _flag(arguments.VARIABLE, axis.name)
