"""The arguments of `relentgui run`."""

import argparse
import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from relentgui.errors import Refusal
from relentgui.files.reading import Reading
from relentgui.model.analysis import Analysis
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import InformationUnit
from relentgui.model.options import SWITCH_ANSWERS, Option, Reference, Switch
from relentgui.model.project.project import LEVEL

EXAMPLE = "example:"
"""Put before the key of a shipped example, in place of a file."""

LABELS = "--count-labels"
VARIABLE = "--count-variable"


class Parser(argparse.ArgumentParser):
    """A parser that refuses bad arguments, and keeps a list of its flags."""

    def __init__(self, command: str, summary: str) -> None:
        super().__init__(command, f"{command} [FILE...] [--OPTION VALUE]...", summary, allow_abbrev=False)
        self.flags: list[str] = []

    def add_flag(self, group: argparse._ArgumentGroup, flag: str, text: str, **settings: Any) -> None:
        """Add a flag to a group, with `text` as its help."""
        self.flags.append(flag)
        group.add_argument(flag, help=text.replace("%", "%%"), **settings)

    def error(self, message: str) -> NoReturn:
        """Refuse, where argparse would exit."""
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
    taken = {option.flag for option in declared if not is_positional(option)} | {f"--{analysis.typed}"}
    return [option for option in Reading.declared if reads and option.flag not in taken]


def selection_options(analysis: Analysis) -> list[Option[Any]]:
    """The options of the selection whose flags the analysis does not itself declare."""
    return [option for option in analysis.every_option if option not in analysis.options.declared]


def takes_typed_counts(analysis: Analysis) -> bool:
    """Whether a table can be typed into the command, in place of a file."""
    return analysis.takes is not None and issubclass(Table, analysis.takes)


def is_positional(option: Option[Any]) -> bool:
    """Whether the option takes the files after the first, and so has no flag."""
    return isinstance(option, Reference) and option.positional


def parse(analysis: Analysis, arguments: Sequence[str]) -> tuple[dict[str, Any], Output]:
    """What was given, by flag, without opening any file."""
    parser = _parser(analysis)
    options = (*analysis.options.declared, *reading_options(analysis))
    switches = {option.flag for option in options if isinstance(option, Switch)}
    parsed, unknown = parser.parse_known_intermixed_args(_attach_values(arguments, switches))
    if unknown:
        flag = next((argument for argument in unknown if argument.startswith("-")), unknown[0]).partition("=")[0]
        nearest = difflib.get_close_matches(flag, parser.flags, n=1, cutoff=0.75)
        if nearest:
            parser.error(f"{flag} is not an option of {analysis.id}; the nearest is {nearest[0]}")
        parser.error(f"{flag} is not an option of {analysis.id}")
    output = Output(unit=parsed.unit, json=parsed.json, report=parsed.report, save=parsed.save, offer=parsed.offer)
    return vars(parsed), output


def _attach_values(arguments: Sequence[str], switches: set[str]) -> list[str]:
    """Write `--feature -1,0,1` as `--feature=-1,0,1`, or argparse takes the value for an option.

    A switch that stands alone means yes, and leaves a file after it to be a file.
    """
    joined: list[str] = []
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        follows_flag = bool(joined) and joined[-1].startswith("--") and "=" not in joined[-1]
        if follows_flag and re.match(r"-[0-9.]", argument):
            joined[-1] += f"={argument}"
        elif argument in switches and following.lower() not in SWITCH_ANSWERS:
            joined.append(f"{argument}=yes")
        else:
            joined.append(argument)
    return joined


def _parser(analysis: Analysis) -> Parser:
    parser = Parser(f"relentgui run {analysis.id}", analysis.summary)
    parser.add_argument("files", nargs="*", metavar="FILE", help=f"Data files, or {EXAMPLE}KEY for a shipped example.")
    _add_options(parser, "analysis", [option for option in analysis.options.declared if not is_positional(option)])
    _add_options(parser, "choosing variables and cases", selection_options(analysis))
    _add_options(parser, "reading files", reading_options(analysis))
    if takes_typed_counts(analysis):
        _add_typed_table(parser, analysis)
    _add_output(parser)
    return parser


def _add_options(parser: Parser, title: str, options: Sequence[Option[Any]]) -> None:
    group = parser.add_argument_group(title)
    for option in options:
        text = f"{option.describe()} May be repeated." if option.repeats else option.describe()
        action = "append" if option.repeats else "store"
        metavar = "FILE" if isinstance(option, Reference) else "VALUE"
        parser.add_flag(group, option.flag, text, dest=option.flag, action=action, metavar=metavar)


def _add_typed_table(parser: Parser, analysis: Analysis) -> None:
    group = parser.add_argument_group("typing a table, in place of a file")
    text = "The counts. Repeat it for each row of a two-way table."
    parser.add_flag(group, f"--{analysis.typed}", text, dest="typed", action="append", metavar="N,N,...")
    text = "The names of the categories. Repeat it for each variable; the last one changes fastest."
    parser.add_flag(group, LABELS, text, dest=LABELS, action="append", metavar="A,B,...")
    parser.add_flag(
        group, VARIABLE, "The name of each variable in turn.", dest=VARIABLE, action="append", metavar="NAME"
    )


def _add_output(parser: Parser) -> None:
    group = parser.add_argument_group("result")
    parser.add_flag(group, "--level", LEVEL.describe(), metavar="VALUE")
    parser.add_flag(
        group, "--unit", "For text and reports. JSON is always in nats.", choices=["nats", "bits"], default="nats"
    )
    parser.add_flag(group, "--json", "Print one object, whose `values` holds named results.", action="store_true")
    parser.add_flag(
        group,
        "--report",
        "Also write the whole result, with its working.",
        type=Path,
        metavar="OUT.html|OUT.pdf|OUT.docx",
    )
    parser.add_flag(group, "--save", "Also write the dataset that the result offers.", type=Path, metavar="FILE")
    parser.add_flag(
        group, "--offer", "Which dataset to save, if it offers several. Default: 1.", type=int, default=1, metavar="N"
    )
