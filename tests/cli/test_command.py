"""A copied command is run, and must give the values that the window showed."""

import json
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.cli import printing
from relentgui.cli.copied_command import command_for
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.files.export.particulars import particulars
from relentgui.files.pins import find_analysis
from relentgui.files.reading import read_file, read_typed
from relentgui.model.data.datasets import Axis, Table, one_way
from relentgui.model.options import AvailableData
from relentgui.model.project.project import Project
from relentgui.model.request import Request
from tests.support.exports import AWKWARD


def request_for(analysis, *datasets, level=0.05, **slots):
    project = Project(level=level)
    for dataset in datasets:
        project = project.adding(dataset)
    analysis = find_analysis(analysis)
    slots = {analysis.options.slot(getattr(analysis.options, name)): value for name, value in slots.items()}
    return project.storing(project.selected, slots).request(analysis)


def shown(request):
    return json.loads(printing.as_json(request, request.run()))


@pytest.fixture
def repeated(command, tmp_path, monkeypatch):
    """Check that the command for a request gives its values, and give the command."""
    monkeypatch.chdir(tmp_path)

    def check(request):
        copied = command_for(request)
        status, output, errors = command(*copied.arguments, "--json")
        assert status == 0, errors
        assert json.loads(output)["values"] == shown(request)["values"]
        return copied

    return check


@pytest.mark.skipif(not shutil.which("sh"), reason="It needs a POSIX shell.")
def test_a_shell_runs_it_whatever_the_labels(tmp_path):
    labels = ("-a", *AWKWARD, 'it\'s, "so"', "`true`")
    table = one_way("Odd", np.arange(9.0) ** 2, labels, "A & B")
    model = dict(zip(reversed(labels), ["0,5", "1/3", "2", "1", "1", "1", "1", "1", "0.25"], strict=True))
    request = request_for("goodness-of-fit", table, level=0.01, model=model, seed="5")
    line = command_for(request, "bits").line.replace("relentgui", f"{shlex.quote(sys.executable)} -m relentgui", 1)
    ended = subprocess.run(["sh", "-c", line], capture_output=True, cwd=tmp_path, encoding="utf-8")
    assert ended.stdout == printing.as_text(request.run(), "bits") + "\n"


def test_it_is_short_for_what_is_usual(repeated):
    # PowerShell takes a bare comma for a list.
    counts = '"14,6"' if sys.platform == "win32" else "14,6"
    assert repeated(request_for("goodness-of-fit", one_way("Coin", [14, 6]))).line == (
        f"relentgui run goodness-of-fit --counts {counts}"
    )
    assert repeated(request_for("independence", examples()["hair-eye"].read())).line == (
        "relentgui run independence example:hair-eye"
    )


def test_files_are_named_with_the_choices_of_their_reading(repeated, tmp_path):
    (tmp_path / "my one.txt").write_text("The cat sat on the mat. The dog sat on the cat. " * 20)
    (tmp_path / "two.txt").write_text("A dog ran to the mat, and the cat ran too. " * 20)
    texts = [read_file(tmp_path / name, choices={"alphabet": "words"}) for name in ("two.txt", "my one.txt")]
    copied = repeated(request_for("generate", *texts, second="d1", order="1", weight="0.3", length="50"))
    assert copied.arguments[2:4] == copied.files == ("my one.txt", "two.txt") and "words" in copied.arguments
    with pytest.raises(Refusal, match="choices"):
        command_for(request_for("generate", read_file(tmp_path / "two.txt"), texts[1], second="d1"))


@pytest.mark.parametrize("shape", [(3, 4), (2, 3, 2), (1, 3)])
def test_a_table_that_no_file_holds_is_typed_in(repeated, shape):
    axes = tuple(Axis(f"Axis {n}", tuple(f"a,{i}" for i in range(size))) for n, size in enumerate(shape))
    repeated(request_for("describe", Table(name="T", axes=axes, values=np.arange(np.prod(shape)).reshape(shape) / 3)))


def test_an_edited_table_is_not_taken_for_its_file(repeated):
    table = examples()["hair-eye"].read()
    copied = repeated(request_for("independence", replace(table, values=table.values + np.eye(4))))
    assert "example:hair-eye" not in copied.arguments and not copied.files


def test_edited_data_that_cannot_be_typed_is_refused_plainly():
    text = examples()["alofi-rain"].read()
    with pytest.raises(Refusal, match="no file holds it"):
        command_for(request_for("markov-order", replace(text, codes=text.codes[::-1].copy())))


def test_typed_counts_are_never_said_to_come_from_a_file():
    request = Request(CATALOGUE["goodness-of-fit"], AvailableData(read_typed("heads 14, tails 6")))
    assert command_for(request).arguments[2:4] == ("--counts", "14,6")
    assert "Read from" not in str(list(particulars(request)))
