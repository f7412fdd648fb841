import subprocess
import sys
from types import SimpleNamespace

import pytest

from relentgui.cli.copied_command import Command
from relentgui.files import shell_words


@pytest.fixture
def windows(monkeypatch):
    system = SimpleNamespace(platform="win32")
    monkeypatch.setattr(shell_words, "sys", system)
    return system


def test_a_windows_bundle_names_the_program_that_has_a_console(windows):
    command = Command(("run", "describe", "my one.csv"), ())
    assert command.line == 'relentgui run describe "my one.csv"'
    windows.frozen = True
    assert command.line == 'relentgui-cli run describe "my one.csv"'


def test_this_system_s_shell_gives_each_word_back():
    words = ["a b", "1,2", 'say "so"', "it's", "A & B", "ends\\", 'a\\"b', ""]
    line = " ".join(map(shell_words.shell_quoted, [sys.executable, "-c", "import sys; print(sys.argv[1:])", *words]))
    assert subprocess.check_output(line, shell=True, text=True).strip() == str(words)


def test_wildcards_are_expanded_on_windows(windows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("B.csv", "a.csv", "a.txt", "[a].txt"):
        (tmp_path / name).touch()
    names = ["*.csv", "[a].txt", "?.txt", "*.sav", "example:tea"]
    expanded = ["a.csv", "B.csv", "[a].txt", "a.txt", "*.sav", "example:tea"]
    assert shell_words.with_wildcards_expanded(names) == expanded
    windows.platform = "linux"
    assert shell_words.with_wildcards_expanded(names) == names


def test_a_command_takes_wildcards_on_windows(windows, values, tmp_path):
    (tmp_path / "coin.csv").write_text("side,count\nheads,14\ntails,6\n")
    assert values("goodness-of-fit", tmp_path / "*.csv")["n"] == 20
