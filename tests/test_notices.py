import runpy

import pytest

from relentgui.files.examples import examples
from tests.support.paths import ROOT


@pytest.fixture
def notices():
    return runpy.run_path(str(ROOT / "packaging/bundle/notices.py"))


def test_the_notices_of_any_system_have_qt_s_licence_and_every_example_s_terms(notices):
    text = notices["notices"]([])
    assert "GNU LESSER GENERAL PUBLIC LICENSE\n                       Version 3" in text
    assert "GNU GENERAL PUBLIC LICENSE\n                       Version 3" in text
    for example in examples().values():
        assert f"({example.file})\n  Source: {example.origin}\n  Terms: " in text


def test_the_licence_of_conda_s_python_is_found(notices, tmp_path, monkeypatch):
    (tmp_path / "LICENSE_PYTHON.txt").write_text("The terms")
    monkeypatch.setattr("sys.base_prefix", str(tmp_path))
    monkeypatch.setattr("sysconfig.get_path", lambda name: str(tmp_path / "Lib"))
    assert notices["_python"]()[1] == "The terms"
