"""The recorded figures of the study, a file for each analysis, and the table that the manual makes of them."""

import json
from dataclasses import asdict, dataclass

from relentgui.analyses.catalogue import CATALOGUE
from tests.studies import harness
from tests.support.paths import ROOT

MANUAL = ROOT / "docs" / "test-size.md"
_RESULTS_HEADING = "## Results\n"
_COLUMNS = {"null": "False findings", "effect": "Power", "coverage": "Coverage"}


@dataclass(frozen=True)
class Record:
    """How many trials of an entry answered True."""

    hits: int
    trials: int

    @property
    def share(self) -> float:
        return self.hits / self.trials


def _path(analysis: str):
    return harness.FOLDER / "results" / f"{analysis}.json"


def read(analysis: str) -> dict[str, Record]:
    """The records of an analysis, by the name of their entry."""
    if not _path(analysis).exists():
        return {}
    stored = json.loads(_path(analysis).read_text(encoding="utf-8"))
    return {name: Record(**fields) for name, fields in stored.items()}


def write(analysis: str, new: dict[str, Record]) -> None:
    """Add these records to those of the analysis, and drop any whose entry is gone."""
    known = read(analysis) | new
    names = [entry.name for entry in harness.entries_of(analysis) if entry.name in known]
    lines = [f"  {json.dumps(name, ensure_ascii=False)}: {json.dumps(asdict(known[name]))}" for name in names]
    _path(analysis).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def _table(analysis: str) -> list[str]:
    recorded = read(analysis)
    lines = [f"| Data | Trials | {' | '.join(_COLUMNS.values())} |", "|---|--:|--:|--:|--:|"]
    for entry in harness.entries_of(analysis):
        record = recorded[entry.name]
        shares = [f"{record.share:.1%}" if kind == entry.kind else "" for kind in _COLUMNS]
        lines.append(f"| {entry.name} | {record.trials:,} | {' | '.join(shares)} |")
    return lines


def _shares(kind: str) -> list[float]:
    return [
        read(analysis)[entry.name].share
        for analysis in harness.studied()
        for entry in harness.entries_of(analysis)
        if entry.kind == kind
    ]


def manual() -> str:
    """The page of the manual, with its last section made anew from the records."""
    introduction = MANUAL.read_text(encoding="utf-8").partition(_RESULTS_HEADING)[0]
    nulls = _shares("null")
    coverages = _shares("coverage")
    lines = [
        f"The largest share of false findings, over {len(nulls)} kinds of data, is {max(nulls):.1%}. "
        f"The least coverage, over {len(coverages)}, is {min(coverages):.1%}."
    ]
    for analysis in harness.studied():
        lines += ["", f"### {CATALOGUE[analysis].title} ({analysis})"]
        if reason := harness.reason_for_no_finding(analysis):
            lines += ["", reason]
        if harness.entries_of(analysis):
            lines += ["", *_table(analysis)]
    return introduction + _RESULTS_HEADING + "\n" + "\n".join(lines) + "\n"
