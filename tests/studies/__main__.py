"""Run the study of some analyses, or of all. It exits with 1 if a target is missed. See harness.py."""

import argparse
import time

from tests.studies import harness, records


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tests.studies", description=__doc__)
    parser.add_argument("analyses", nargs="*", metavar="ANALYSIS")
    parser.add_argument("--only", default="", metavar="WORD", help="run the entries whose names hold this")
    parser.add_argument("--scale", type=float, default=1.0, help="multiply the number of trials")
    parser.add_argument("--record", action="store_true", help="keep the figures in tests/studies/results")
    parser.add_argument("--manual", action="store_true", help="only rewrite docs/test-size.md from the kept figures")
    arguments = parser.parse_args()
    for analysis in arguments.analyses:
        if analysis not in harness.studied():
            parser.error(f"{analysis} has no module in tests/studies/entries")
    return arguments


def _study(analysis: str, entry: harness.Entry, scale: float) -> records.Record:
    started = time.process_time()
    trials = max(1, round(entry.trials * scale))
    record = records.Record(harness.count_hits(entry, trials), trials)
    seconds = time.process_time() - started
    mark = "ok" if entry.is_met_by(record.share) else "MISSED"
    print(f"{mark:6} {record.share:6.1%} of {trials:<5} {seconds:4.0f} s  {analysis}, {entry.kind}: {entry.name}")
    return record


def main() -> int:
    arguments = _arguments()
    if arguments.manual:
        records.MANUAL.write_text(records.manual(), encoding="utf-8")
        return 0
    status = 0
    for analysis in arguments.analyses or harness.studied():
        for entry in harness.entries_of(analysis):
            if arguments.only.lower() not in entry.name.lower():
                continue
            record = _study(analysis, entry, arguments.scale)
            if arguments.record:
                records.write(analysis, {entry.name: record})
            if not entry.is_met_by(record.share):
                status = 1
    return status


if __name__ == "__main__":
    raise SystemExit(main())
