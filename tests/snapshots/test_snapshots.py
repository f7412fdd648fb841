"""Each file `ANALYSIS/CASE.txt` here starts with a command, and holds all that its report shows.

To add a case, write a file with its first line alone. `--update-snapshots` fills it in, and rewrites those that differ.
"""

import difflib
import shlex
from pathlib import Path

import pytest

from relentgui.cli import arguments, inputs
from relentgui.files.pins import every_analysis, find_analysis
from tests.snapshots.transcript import same_line, transcript
from tests.support.paper import paper_faults
from tests.support.wording import wording_faults

FOLDER = Path(__file__).parent
ROOT = FOLDER.parents[1]
SNAPSHOTS = sorted(FOLDER.glob("*/*.txt"))


def request_of(command):
    _program, _run, identifier, *words = shlex.split(command)
    analysis = find_analysis(identifier)
    given, _output = arguments.parse(analysis, words)
    return inputs.request_for(analysis, given)


@pytest.mark.parametrize("path", SNAPSHOTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_report_shows_what_its_snapshot_holds(path, request, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, *stored = path.read_text("utf-8").removesuffix("\n").split("\n")
    asked = request_of(command)
    report = asked.run()
    assert paper_faults(asked, report) == []
    assert wording_faults(report) == []
    shown = transcript(report)
    if len(stored) == len(shown) and all(map(same_line, stored, shown)):
        return
    if request.config.getoption("--update-snapshots"):
        path.write_text("\n".join([command, *shown, ""]), "utf-8", newline="\n")
        pytest.skip("The snapshot was rewritten. Read its diff.")
    changes = difflib.unified_diff(stored, shown, "stored", "shown", n=0, lineterm="")
    pytest.fail("\n".join(changes), pytrace=False)


def test_every_analysis_and_scene_has_a_snapshot():
    assert {path.parent.name for path in SNAPSHOTS} == set(every_analysis())


@pytest.mark.parametrize(
    ("first", "second", "agree"),
    [
        ("K: 0.123456", "K: 0.123457", True),
        ("K: 0.123456", "K: 0.123458", False),
        ("p = 0.115", "p = 0.116", False),
        ("p = 4.8e-27", "p = 4.8e-28", False),
        ("df: 9", "df: 8", False),
        ("K: 0.123456 nats", "K: 0.123456 bits", False),
    ],
)
def test_only_the_last_digit_of_a_long_decimal_may_differ(first, second, agree):
    assert same_line(first, second) == agree
