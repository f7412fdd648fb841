import itertools

import pytest

from relentgui.files.reading import interpret
from relentgui.files.reading.typed import counted_cases
from relentgui.model.data.cases import Cases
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


@pytest.fixture(scope="session")
def count_cases(read):
    """The count of each combination of categories, by their labels, in a file that must be read as cases."""

    def count_cases(*arguments, **choices):
        cases = read(*arguments, **choices)
        assert isinstance(cases, Cases)
        categorical = tuple(variable for variable in cases.variables if variable.kind.is_categorical)
        table = counted_cases(Cases(name="", variables=categorical))
        cells = itertools.product(*(axis.labels for axis in table.axes))
        return dict(zip(cells, table.counts.ravel().tolist(), strict=True))

    return count_cases
