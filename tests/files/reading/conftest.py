import pytest

from relentgui.files.reading import interpret
from relentgui.model.data.datasets import Dataset, Source


@pytest.fixture(scope="session")
def look():
    """The findings on a file with this content."""

    def look(content, kind=Dataset, file="sample.csv", **choices):
        content = content.encode() if isinstance(content, str) else content
        return interpret(Source(((file, content),), choices), kind)

    return look


@pytest.fixture(scope="session")
def read(look):
    """The dataset of a file that must be read."""

    def read(*arguments, **choices):
        findings = look(*arguments, **choices)
        assert findings.dataset, findings.refusal
        return findings.dataset

    return read
