"""The one way in for data: files become a dataset.

In `formats`, bytes become a sheet of cells or the codes of a text. In `layouts`, the table is found on the sheet, named
rules say what it is, and one reader a layout makes the dataset. All of them record what they did in an `ImportResult`,
which the import preview shows.
"""

from collections.abc import Mapping
from pathlib import Path

from relentgui.errors import Refusal
from relentgui.files.reading.formats.sources import load
from relentgui.files.reading.import_result import ImportResult, Question
from relentgui.files.reading.interpreting import interpret, name_of
from relentgui.files.reading.options import Reading
from relentgui.files.reading.typed import interpret_typed
from relentgui.files.shell_words import shell_quoted
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.data.datasets import Dataset, Source, Table
from relentgui.model.data.texts import Symbolic

__all__ = ["ImportResult", "Reading", "interpret", "read_file", "read_source", "read_typed", "refusal_of"]


def read_file(
    path: Path,
    kind: type[Dataset] = Dataset,
    choices: Mapping[str, str] | None = None,
    progress: Progress = no_progress,
) -> Dataset:
    """Read a file as `kind`, or as what it looks like when any dataset will do. A folder is then one text."""
    if kind is Dataset and path.is_dir():
        kind = Symbolic
    return read_source(load([path], choices), kind, progress)


def read_source(source: Source, kind: type[Dataset] = Dataset, progress: Progress = no_progress) -> Dataset:
    """The dataset of some files' bytes, or a refusal with the flags that would answer it."""
    findings = interpret(source, kind, progress)
    if findings.dataset is None:
        assert findings.refusal
        raise Refusal(f"{refusal_of(findings)} {_flags_that_answer(findings.refusal)}".rstrip())
    return findings.dataset


def _flags_that_answer(refusal: Refusal) -> str:
    """What the preview offers as buttons, for the command line."""
    if isinstance(refusal, Question) and refusal.remedies:
        answers = [f"{answer}: {_as_flags(choices)}" for answer, choices in refusal.remedies.items()]
        return f"({'; '.join(answers)}.)"
    return f"(See {getattr(Reading, refusal.field).flag}.)" if refusal.field else ""


def _as_flags(choices: Mapping[str, str]) -> str:
    return " ".join(f"{getattr(Reading, name).flag} {shell_quoted(value)}" for name, value in choices.items())


def refusal_of(findings: ImportResult) -> str:
    """Why there is no dataset, with the name of the file."""
    files = findings.source.files
    return f"{files[0][0] if len(files) == 1 else name_of(findings.source)}: {findings.refusal}"


def read_typed(text: str, name: str = "Typed counts", choices: Mapping[str, str] | None = None) -> Table:
    """Counts as they are typed or pasted: a list of numbers, one label and count a line, or a table."""
    findings = interpret_typed(text, name, choices)
    if not isinstance(findings.dataset, Table):
        raise Refusal(str(findings.refusal))
    return findings.dataset
