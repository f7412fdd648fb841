import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.cli.arguments import parse
from relentgui.model.options import OptionSet, Switch
from relentgui.model.request import Request
from tests.support.paths import ROOT


def test_it_runs_without_importing_qt(tmp_path):
    script = (
        "import sys; from relentgui.cli.main import main; main(['list']);"
        "main(['run', 'goodness-of-fit', '--counts', '14,6', '--report', 'out.html']);"
        "sys.exit(any(name.startswith(('PySide6', 'pyqtgraph')) for name in sys.modules))"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert (tmp_path / "out.html").exists() and ended.returncode == 0 and "exact p = 0.115" in ended.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["anova"], "no analysis called"),
        (["goodness-of-fit"], "needs a file"),
        (["goodness-of-fit", "missing.csv"], "missing.csv"),
        (["goodness-of-fit", "--counts", "1,x"], "“x” is not a number"),
        (["goodness-of-fit", "--counts", "1,-2"], "negative"),
        (["goodness-of-fit", "--counts", "1,2", "--model", "1,2,3"], "2 categories"),
        (["goodness-of-fit", "--counts", "1,2", "--level", "5"], "too large"),
        (["goodness-of-fit", "--counts", "1,2", "--colour", "red"], "--colour"),
        (["goodness-of-fit", "--counts", "1,2", "--modle", "1,1"], "the nearest is --model"),
        (["describe"], "needs a file"),
        (["independance"], "The nearest is independence"),
        (["independence", "example:nothing"], "no example called"),
        (["independence", "--counts", "1,2", "--counts", "3"], "not 2, 1"),
        (["goodness-of-fit", "--counts", "1,2", "--count-labels", "a,b,c"], "3 categories, for 2 counts"),
        (["goodness-of-fit", "--counts", "1,2", "--report", "out.odt"], ".docx, .html or .pdf"),
        (["goodness-of-fit", "--counts", "1,2", "--report", "nowhere/out.pdf"], "no folder"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(refusal, arguments, cause):
    message = refusal(*arguments)
    assert cause in message and message.count("\n") == 1


def test_infinity_is_written_as_a_word(values):
    assert values("goodness-of-fit", "--counts", "3,1", "--model", "1,0")["g2"] == "inf"


def test_rows_of_counts_are_a_two_way_table(values):
    assert values("independence", "--counts", "3,1", "--counts", "1,3")["pearson"] == pytest.approx(2)


def test_generate_prints_its_text_and_nothing_else(command, values):
    arguments = "generate", "example:alofi-rain", "--length", "30"
    assert command("run", *arguments)[1] == values(*arguments)["text"] + "\n"


def test_a_switch_does_not_swallow_the_file_after_it():
    class Options(OptionSet, prefix="switched"):
        loud = Switch("Loud", help="A switch.")

    analysis = replace(CATALOGUE["independence"], options=Options)
    for words, answer in (
        (["--loud", "a.csv"], "yes"),
        (["--loud", "no", "a.csv"], "no"),
        (["a.csv", "--loud"], "yes"),
    ):
        given = parse(analysis, words)[0]
        assert (given["--loud"], given["files"]) == (answer, ["a.csv"])


def test_the_data_is_never_written_over(refusal, tmp_path):
    (path := tmp_path / "counts.csv").write_text("side,count\nheads,14\ntails,6\n")
    assert "being read" in refusal("goodness-of-fit", path, "--save", path)
    assert "heads,14" in path.read_text()


def test_a_closed_pipe_ends_it_quietly():
    read, write = os.pipe()
    os.close(read)
    ended = subprocess.run([sys.executable, "-m", "relentgui", "--help"], stdout=write, stderr=subprocess.PIPE)
    os.close(write)
    assert (ended.returncode, ended.stderr) == (141, b"")


def test_running_out_of_memory_is_a_refusal(refusal, monkeypatch):
    monkeypatch.setattr(Request, "run", lambda request: bytearray(2**62))
    assert "not enough free memory" in refusal("goodness-of-fit", "--counts", "14,6")


def test_ctrl_c_ends_it_quietly(command, monkeypatch):
    monkeypatch.setattr(Request, "run", lambda request: signal.raise_signal(signal.SIGINT))
    # A shell starts its background jobs with this signal ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert command("run", "goodness-of-fit", "--counts", "14,6") == (130, "", "")
    finally:
        signal.signal(signal.SIGINT, inherited)


def test_the_manuals_examples_run(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/command-line.md").read_text("utf-8")
    lines = page.partition("```sh\n")[2].partition("```")[0].splitlines()
    assert [command(*line.split()[1:])[0] for line in lines] == [0] * 6
