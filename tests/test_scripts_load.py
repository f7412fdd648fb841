"""Benchmarks and studies are run by hand, so this keeps their imports in step with the package."""

import importlib

import pytest

from tests.support.paths import ROOT

SCRIPTS = sorted(path for folder in ("benchmarks", "studies") for path in (ROOT / "tests" / folder).rglob("[a-z]*.py"))


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_imports_and_says_what_it_is(path):
    module = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    assert module.__doc__
