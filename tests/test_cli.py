import subprocess
import sys

import pytest


def test_it_runs_without_importing_qt():
    script = (
        "import sys; from relentgui.cli import main; main(['list']);"
        "main(['run', 'goodness-of-fit', '--counts', '14,6']);"
        "sys.exit(any(name.startswith(('PySide6', 'pyqtgraph')) for name in sys.modules))"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert ended.returncode == 0 and "exact p = 0.115" in ended.stdout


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
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(refusal, arguments, cause):
    message = refusal(*arguments)
    assert cause in message and message.count("\n") == 1


def test_infinity_is_written_as_a_word(values):
    assert values("goodness-of-fit", "--counts", "3,1", "--model", "1,0")["g2"] == "inf"
