import ast
import re
from collections import Counter
from types import SimpleNamespace

import pytest
from PySide6.QtGui import QAction, QKeySequence

from relentgui.gui.widgets import key_name, keys
from tests.support.paths import ROOT

# From Apple's list of Mac keyboard shortcuts. In Qt's spelling, Ctrl is Command and Meta is Control.
KEPT_BY_MACOS = [
    *("Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Alt+M", "Ctrl+`", "Ctrl+Tab", "Ctrl+Space", "Ctrl+Alt+Space"),
    *("Ctrl+Alt+D", "Ctrl+Alt+Esc", "Ctrl+Shift+Q", "Ctrl+Shift+3", "Ctrl+Shift+4", "Ctrl+Shift+5", "Ctrl+?"),
    *("Ctrl+F1", "Ctrl+F2", "Ctrl+F3", "Ctrl+F5", "F11", "Meta+Up", "Meta+Down", "Meta+Left", "Meta+Right"),
]
COMBINATION = re.compile(r"\b(Ctrl|Alt|Shift)\+")


@pytest.fixture
def macos(monkeypatch):
    monkeypatch.setattr(keys, "sys", SimpleNamespace(platform="darwin"))


def test_on_macos_no_key_is_the_system_s_or_is_used_twice(macos, user):
    actions = user.window.findChildren(QAction)
    used = Counter(key.toString() for action in actions for key in action.shortcuts())
    assert used.keys() >= {"Ctrl+S", "Ctrl+K", *keys.ON_MACOS.values()}
    assert used.keys() & {QKeySequence(key).toString() for key in KEPT_BY_MACOS} == set()
    assert [key for key, count in used.items() if count > 1] == []


def test_a_key_is_named_by_its_stand_in(macos, qapp):
    assert key_name("Ctrl+F1") in ("Ctrl+/", "⌘/")


def sentences_of(path):
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    return [text for text in texts if isinstance(text, str) and len(text.split()) > 1]


def test_no_sentence_spells_a_key_by_itself():
    paths = [path for path in (ROOT / "relentgui/gui").rglob("*.py") if COMBINATION.search(path.read_text("utf-8"))]
    assert [text for path in paths for text in sentences_of(path) if COMBINATION.search(text)] == []
