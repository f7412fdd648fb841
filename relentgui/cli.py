"""The command line: the window, or an analysis run without Qt."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from relentgui import __version__
from relentgui.analyses import catalogue
from relentgui.errors import Refusal
from relentgui.model.analysis import Analysis, Request
from relentgui.model.datasets import Dataset, Table, one_way
from relentgui.model.numbers import parse_numbers
from relentgui.model.options import Option, Reference, Scope, Stored, Switch
from relentgui.model.project import LEVEL

USAGE = """\
relentgui [FILE...]            open the window, on data files or a project
relentgui list                 the analyses
relentgui run ANALYSIS [FILE...] [--OPTION VALUE]... [--json]
                               run one; `relentgui run ANALYSIS --help` gives its options
relentgui --version"""


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    try:
        match arguments:
            case ["--help" | "-h", *_]:
                print(USAGE)
            case ["--version"]:
                print(f"relentgui {__version__}")
            case ["list"]:
                print("\n".join(f"{key:<17} {analysis.summary}" for key, analysis in catalogue().items()))
            case ["run", *rest]:
                _run(rest)
            case [unknown, *_] if unknown.startswith("-"):
                raise Refusal(f"{unknown} is not an option. `relentgui --help` lists the commands.")
            case _:
                from relentgui.gui.application import launch

                return launch([Path(argument) for argument in arguments])
    except Refusal as refusal:
        print(f"relentgui: {refusal}", file=sys.stderr)
        return 2
    return 0


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. `{self.prog} --help` lists the options.")


def _run(arguments: list[str]) -> None:
    from relentgui.files import plain

    if not arguments or arguments[0] not in catalogue():
        asked = f"There is no analysis called “{arguments[0]}”." if arguments else "Name an analysis."
        raise Refusal(f"{asked} `relentgui list` gives them all.")
    analysis = catalogue()[arguments[0]]
    parser, reading = _parser(analysis)
    given = vars(parser.parse_intermixed_args(_attach_values(arguments[1:])))
    request = _request(analysis, given, {o.name: given[o.flag] for o in reading if given[o.flag] is not None})
    report = request.run()
    if given["json"]:
        print(plain.as_json(request, report))
        return
    for dataset in (request.scope.dataset, *request.scope.others.values()):
        for notice in dataset.notices if dataset else ():
            print(f"relentgui: note: {notice}", file=sys.stderr)
    print(plain.as_text(report, given["unit"]))


def _attach_values(arguments: list[str]) -> list[str]:
    """Write `--feature -1,0,1` as `--feature=-1,0,1`, or argparse takes the value for an option."""
    joined: list[str] = []
    for argument in arguments:
        negative = argument[:1] == "-" and argument[1:2] in tuple("0123456789.")
        if negative and joined and joined[-1].startswith("--") and "=" not in joined[-1]:
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _parser(analysis: Analysis) -> tuple[_Parser, list[Option[Any]]]:
    """The parser, and those choices of reading whose flags the analysis leaves free."""
    from relentgui.files.reading import Reading

    parser = _Parser(f"relentgui run {analysis.id}", description=analysis.summary, allow_abbrev=False)
    parser.add_argument("files", nargs="*", metavar="FILE")
    own = [o for o in analysis.options.declared if not (isinstance(o, Reference) and o.positional)]
    reading = [o for o in Reading.declared if analysis.takes and o.flag not in {other.flag for other in own}]
    for title, options in (("analysis", own), ("reading files", reading)):
        group = parser.add_argument_group(title)
        for option in options:
            settings: dict[str, Any] = {"nargs": "?", "const": "yes"} if isinstance(option, Switch) else {}
            text = (option.describe() + " May be repeated." * option.repeats).replace("%", "%%")
            metavar = "FILE" if isinstance(option, Reference) else "VALUE"
            action = "append" if option.repeats else "store"
            group.add_argument(option.flag, dest=option.flag, action=action, metavar=metavar, help=text, **settings)
    if analysis.takes and issubclass(Table, analysis.takes):
        parser.add_argument(f"--{analysis.typed}", dest="typed", metavar="N,N,...", help="Counts, in place of a file.")
    parser.add_argument("--level", help=LEVEL.describe())
    parser.add_argument("--unit", choices=["nats", "bits"], default="nats", help="For text. JSON is always in nats.")
    parser.add_argument("--json", action="store_true", help="Print one object, whose `values` holds named results.")
    return parser, reading


def _request(analysis: Analysis, given: dict[str, Any], choices: dict[str, str]) -> Request:
    from relentgui.files.reading import read_file

    files: list[str] = given["files"]
    dataset: Dataset | None = None
    if given.get("typed") is not None:
        dataset = one_way("Typed counts", parse_numbers(given["typed"]))
    elif files and analysis.takes:
        dataset = read_file(Path(files.pop(0)), analysis.takes, choices)
    elif not analysis.runs_alone:
        raise Refusal(f"{analysis.id} needs a file that holds {analysis.lacks(None)}.")
    stored: dict[str, Stored] = {}
    others: dict[str, Dataset] = {}
    for option in analysis.options.declared:
        value = given.get(option.flag)
        if isinstance(option, Reference):
            paths = [value] if isinstance(value, str) else value or []
            while option.positional and files and (option.repeats or not paths):
                paths.append(files.pop(0))
            found = {f"{option.name}{i}": read_file(Path(path), option.kind, choices) for i, path in enumerate(paths)}
            others |= found
            stored[option.name] = list(found)
        elif value is not None:
            stored[option.name] = value
    if files:
        raise Refusal(f"{analysis.id} has no use for the further file {files[0]}.")
    scope = Scope(dataset, others)
    if not (dataset and analysis.lacks(dataset)):
        shown = analysis.options.shown(stored, scope)
        if idle := [o.flag for o in analysis.options.declared if stored.get(o.name) and o not in shown]:
            analysis.options(stored, scope)
            raise Refusal(f"{idle[0]} has no effect with this data and these other options.")
    try:
        return Request(analysis, scope, stored, LEVEL.read(given["level"], scope))
    except Refusal as refusal:
        raise Refusal(f"--level: {refusal}") from None
