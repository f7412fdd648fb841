"""The arguments of `relentgui run`, and the request that they stand for."""

import argparse
import csv
import difflib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.files.reading import Reading, read_file
from relentgui.model.analysis import Analysis, Request
from relentgui.model.data.datasets import Axis, Dataset, Table
from relentgui.model.number_parsing import parse_numbers
from relentgui.model.numbers import InformationUnit
from relentgui.model.options import AvailableData, Option, Reference, Stored, Switch
from relentgui.model.project.project import LEVEL

EXAMPLE = "example:"
"""Put before the key of a shipped example, in place of a file."""

LABELS, VARIABLE = "--count-labels", "--count-variable"
_ANSWERS = ("yes", "no", "true", "false", "on", "off")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. `{self.prog} --help` lists the options.")


@dataclass(frozen=True)
class Output:
    """What is to be done with the result."""

    unit: InformationUnit
    json: bool
    report: Path | None
    save: Path | None
    offer: int


def reading_options(analysis: Analysis) -> list[Option[Any]]:
    """The choices of reading whose flags the analysis leaves free."""
    declared = analysis.options.declared
    reads = analysis.takes or any(isinstance(option, Reference) for option in declared)
    taken = {option.flag for option in declared if not _is_positional(option)} | {f"--{analysis.typed}"}
    return [option for option in Reading.declared if reads and option.flag not in taken]


def takes_typed_counts(analysis: Analysis) -> bool:
    return analysis.takes is not None and issubclass(Table, analysis.takes)


def _is_positional(option: Option[Any]) -> bool:
    return isinstance(option, Reference) and option.positional


def parse(analysis: Analysis, arguments: Sequence[str]) -> tuple[dict[str, Any], Output]:
    """What was given, by flag, without opening any file."""
    parser, flags = _parser(analysis)
    switches = {o.flag for o in (*analysis.options.declared, *reading_options(analysis)) if isinstance(o, Switch)}
    found, unknown = parser.parse_known_intermixed_args(_attach_values(arguments, switches))
    if unknown:
        flag = next((argument for argument in unknown if argument.startswith("-")), unknown[0]).partition("=")[0]
        near = difflib.get_close_matches(flag, flags, 1, 0.75)
        parser.error(f"{flag} is not an option of {analysis.id}" + (f"; the nearest is {near[0]}" if near else ""))
    given = vars(found)
    return given, Output(given["unit"], given["json"], given["report"], given["save"], given["offer"])


def _attach_values(arguments: Sequence[str], switches: set[str]) -> list[str]:
    """Write `--feature -1,0,1` as `--feature=-1,0,1`, or argparse takes the value for an option.

    A switch that stands alone means yes, and leaves a file after it to be a file.
    """
    joined: list[str] = []
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        negative = argument[:1] == "-" and argument[1:2] in tuple("0123456789.")
        if negative and joined and joined[-1].startswith("--") and "=" not in joined[-1]:
            joined[-1] += f"={argument}"
        else:
            joined.append(f"{argument}=yes" if argument in switches and following.lower() not in _ANSWERS else argument)
    return joined


def _parser(analysis: Analysis) -> tuple[Parser, list[str]]:
    """The parser, and its flags."""
    command = f"relentgui run {analysis.id}"
    parser = Parser(command, f"{command} [FILE...] [--OPTION VALUE]...", analysis.summary, allow_abbrev=False)
    parser.add_argument("files", nargs="*", metavar="FILE", help=f"Data files, or {EXAMPLE}KEY for a shipped example.")
    flags: list[str] = []

    def add(group: Any, flag: str, text: str, **settings: Any) -> None:
        flags.append(flag)
        group.add_argument(flag, help=text.replace("%", "%%"), **settings)

    own = [option for option in analysis.options.declared if not _is_positional(option)]
    for title, options in (("analysis", own), ("reading files", reading_options(analysis))):
        group = parser.add_argument_group(title)
        for option in options:
            text = option.describe() + " May be repeated." * option.repeats
            metavar = "FILE" if isinstance(option, Reference) else "VALUE"
            add(
                group,
                option.flag,
                text,
                dest=option.flag,
                action="append" if option.repeats else "store",
                metavar=metavar,
            )
    if takes_typed_counts(analysis):
        group = parser.add_argument_group("typing a table, in place of a file")
        text = "The counts. Repeat it for each row of a two-way table."
        add(group, f"--{analysis.typed}", text, dest="typed", action="append", metavar="N,N,...")
        text = "The names of the categories. Repeat it for each variable; the last one changes fastest."
        add(group, LABELS, text, dest=LABELS, action="append", metavar="A,B,...")
        add(group, VARIABLE, "The name of each variable in turn.", dest=VARIABLE, action="append", metavar="NAME")
    group = parser.add_argument_group("result")
    add(group, "--level", LEVEL.describe(), metavar="VALUE")
    add(group, "--unit", "For text and reports. JSON is always in nats.", choices=["nats", "bits"], default="nats")
    add(group, "--json", "Print one object, whose `values` holds named results.", action="store_true")
    add(group, "--report", "Also write the whole result, with its working.", type=Path, metavar="OUT.html|OUT.pdf")
    add(group, "--save", "Also write the dataset that the result offers.", type=Path, metavar="FILE")
    add(group, "--offer", "Which dataset to save, if it offers several. Default: 1.", type=int, default=1, metavar="N")
    return parser, flags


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
    named = [given.get(option.flag) or [] for option in analysis.options.declared if isinstance(option, Reference)]
    return [Path(name) for names in (given["files"], *named) for name in ([names] if isinstance(names, str) else names)]


def request_for(analysis: Analysis, given: Mapping[str, Any]) -> Request:
    """Read the files, and refuse what would be silently ignored."""
    choices = {o.name: given[o.flag] for o in reading_options(analysis) if given[o.flag] is not None}
    files: list[str] = list(given["files"])
    dataset: Dataset | None = None
    if given.get("typed"):
        dataset = _typed_table(given["typed"], given[LABELS] or [], given[VARIABLE] or [])
    elif given.get(LABELS) or given.get(VARIABLE):
        raise Refusal(f"{LABELS} and {VARIABLE} name the counts of --{analysis.typed}, and there are none.")
    elif files and analysis.takes:
        dataset = read_argument(files.pop(0), analysis.takes, choices)
    elif not analysis.runs_alone:
        raise Refusal(f"{analysis.id} needs a file that holds {getattr(analysis.takes, 'noun', 'some data')}.")
    stored: dict[str, Stored] = {}
    others: dict[str, Dataset] = {}
    for option in analysis.options.declared:
        value = None if _is_positional(option) else given[option.flag]
        if isinstance(option, Reference):
            paths = [value] if isinstance(value, str) else list(value or [])
            while option.positional and files and (option.repeats or not paths):
                paths.append(files.pop(0))
            stored[option.name] = keys = [f"{option.name}{place}" for place in range(len(paths))]
            for key, path in zip(keys, paths, strict=True):
                others[key] = other = read_argument(path, option.kind, choices)
                if not isinstance(other, option.kind):
                    raise Refusal(f"{option.label} needs {option.kind.noun}, and {path} is {other.noun}.")
        elif value is not None:
            stored[option.name] = value
    if files:
        raise Refusal(f"{analysis.id} has no use for the further file {files[0]}.")
    available = AvailableData(dataset, others)
    if not (dataset and analysis.unmet_requirement(dataset)):
        shown = analysis.options.shown(stored, available)
        if idle := [o.flag for o in analysis.options.declared if stored.get(o.name) and o not in shown]:
            analysis.options(stored, available)
            raise Refusal(f"{idle[0]} has no effect with this data and these other options.")
    try:
        return Request(analysis, available, stored, LEVEL.read(given["level"], available))
    except Refusal as refusal:
        raise Refusal(f"--level: {refusal}") from None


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
    return {1: ["Category"], 2: ["Row", "Column"]}.get(count, [f"Variable {place + 1}" for place in range(count)])
