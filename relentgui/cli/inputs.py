"""The request that the arguments of `relentgui run` stand for, with its data read."""

import csv
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from relentgui.cli.arguments import EXAMPLE, LABELS, VARIABLE, reading_options
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.files.reading import read_file
from relentgui.model.analysis import Analysis
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import UNNAMED_CATEGORIES, UNNAMED_COLUMNS, UNNAMED_ROWS, Axis, Dataset, Table
from relentgui.model.number_parsing import parse_numbers
from relentgui.model.options import AvailableData, Reference, Stored
from relentgui.model.project.project import LEVEL
from relentgui.model.request import Request


def read_argument(argument: str, kind: type[Dataset], choices: Mapping[str, str]) -> Dataset:
    """A file, or a shipped example, which has choices of its own."""
    key = argument.removeprefix(EXAMPLE)
    if key == argument or Path(argument).exists():
        return read_file(Path(argument), kind, choices)
    if key not in examples():
        raise Refusal(f"There is no example called “{key}”. `relentgui list examples` gives them all.")
    example = examples()[key]
    return replace(example, choices={**example.choices, **choices}).read()


def paths_in(analysis: Analysis, given: Mapping[str, Any]) -> list[Path]:
    """The files that the arguments name as data."""
    names = list(given["files"])
    for option in analysis.options.declared:
        if isinstance(option, Reference):
            names += _as_list(given.get(option.flag))
    return [Path(name) for name in names]


def _as_list(value: str | list[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else list(value or [])


def request_for(analysis: Analysis, given: Mapping[str, Any]) -> Request:
    """Read the files, and refuse what would be silently ignored."""
    choices = {
        option.name: given[option.flag] for option in reading_options(analysis) if given[option.flag] is not None
    }
    unused_files: list[str] = list(given["files"])
    if _selects_documents(given):
        choices.setdefault("layout", "corpus")
    dataset = _main_dataset(analysis, given, unused_files, choices)
    stored: dict[str, Stored] = {}
    others: dict[str, Dataset] = {}
    for option in analysis.every_option:
        if isinstance(option, Reference):
            paths = _take_files(option, unused_files) if option.positional else _as_list(given[option.flag])
            datasets = {f"{option.name}{place}": _read_other(option, path, choices) for place, path in enumerate(paths)}
            stored[option.name] = list(datasets)
            others |= datasets
        elif given[option.flag] is not None:
            stored[option.name] = given[option.flag]
    if unused_files:
        raise Refusal(f"{analysis.id} has no use for the further file {unused_files[0]}.")
    available = AvailableData(dataset, others)
    try:
        level = LEVEL.read(given["level"], available)
    except Refusal as refusal:
        raise Refusal(f"--level: {refusal}") from None
    request = Request(analysis, available, stored, level)
    try:
        request.checked_dataset()
    except Refusal:
        # Running it refuses again, after the notices of reading that may explain why.
        return request
    _refuse_unselected_cases(request)
    _refuse_idle_options(request)
    return request


def _selects_documents(given: Mapping[str, Any]) -> bool:
    """Whether the flags are those that only a corpus can serve."""
    is_collection = any(Path(name).is_dir() or name.lower().endswith(".zip") for name in given["files"][:1])
    return bool(given.get("--tokens") or (is_collection and (given.get("--where") or given.get("--group"))))


def _main_dataset(
    analysis: Analysis, given: Mapping[str, Any], unused_files: list[str], choices: Mapping[str, str]
) -> Dataset | None:
    """The typed table, or the first file, which is then taken off the list."""
    if given.get("typed"):
        return _typed_table(given["typed"], given[LABELS] or [], given[VARIABLE] or [])
    if given.get(LABELS) or given.get(VARIABLE):
        raise Refusal(f"{LABELS} and {VARIABLE} name the counts of --{analysis.typed}, and there are none.")
    if analysis.takes is None:
        return None
    if unused_files:
        name = unused_files.pop(0)
        # Left to itself, the reader makes a corpus of prose, and a text of bases or states.
        may_be_corpus = analysis.also_takes is Corpus and (Path(name).is_dir() or name.lower().endswith(".zip"))
        return read_argument(name, Dataset if may_be_corpus else analysis.takes, choices)
    if analysis.runs_alone:
        return None
    raise Refusal(f"{analysis.id} needs a file that holds {getattr(analysis.takes, 'noun', 'some data')}.")


def _take_files(option: Reference[Any, Any], unused_files: list[str]) -> list[str]:
    """Take the files of a positional option off the list."""
    taken = unused_files[:] if option.repeats else unused_files[:1]
    del unused_files[: len(taken)]
    return taken


def _read_other(option: Reference[Any, Any], path: str, choices: Mapping[str, str]) -> Dataset:
    dataset = read_argument(path, option.kind, choices)
    if not isinstance(dataset, (option.kind, Cases, Corpus)):
        raise Refusal(f"{option.label} needs {option.kind.noun}, and {path} is {dataset.noun}.")
    return dataset


def _refuse_unselected_cases(request: Request) -> None:
    for other in request.resolved().others.values():
        if isinstance(other, Cases):
            raise Refusal(
                f"{other.name} is {other.noun}, and which of its variables to use is not clear. "
                "Give them the names of those chosen in the first file, or keep only them with --use-columns."
            )


def _refuse_idle_options(request: Request) -> None:
    in_effect = {option.name for option in request.shown_options()} | set(request.selection_values)
    for option in request.analysis.every_option:
        if request.stored.get(option.name) and option.name not in in_effect:
            # A fault in another option may be what hides this one, and is then the better message.
            request.read_options()
            raise Refusal(f"{option.flag} has no effect with this data and these other options.")


def _typed_table(rows: Sequence[str], labels: Sequence[str], variables: Sequence[str]) -> Table:
    numbers = [parse_numbers(row) for row in rows]
    lengths = [len(row) for row in numbers]
    if len(set(lengths)) > 1 or not lengths[0]:
        raise Refusal(f"Each row of counts needs the same number of them, not {', '.join(map(str, lengths))}.")
    values = np.array(numbers if len(numbers) > 1 else numbers[0], dtype=float)
    names = [tuple(next(csv.reader([text]), [])) for text in labels]
    names = names or [tuple(str(place + 1) for place in range(size)) for size in values.shape]
    shape = tuple(map(len, names))
    if math.prod(shape) != values.size or (values.ndim > 1 and shape != values.shape):
        raise Refusal(f"{LABELS} names {' × '.join(map(str, shape))} categories, for {values.size} counts.")
    variables = variables or usual_variables(len(shape))
    if len(set(variables)) != len(shape) or len(variables) != len(shape):
        raise Refusal(f"Give {VARIABLE} {len(shape)} times, each with a name of its own.")
    return Table(name="Typed counts", axes=tuple(map(Axis, variables, names)), values=values.reshape(shape))


def usual_variables(count: int) -> list[str]:
    """The names that the variables of a typed table get if none are given."""
    if count == 1:
        return [UNNAMED_CATEGORIES]
    if count == 2:
        return [UNNAMED_ROWS, UNNAMED_COLUMNS]
    return [f"Variable {place + 1}" for place in range(count)]
