"""Cases as a CSV file: a row a case, with the labels on show, and a blank for each missing value."""

import csv
import io

import numpy as np

from relentgui.files.spreadsheet_text import inert
from relentgui.maths.arrays import Ints, Progress
from relentgui.model.data.cases import Cases
from relentgui.model.data.variables import Variable

_CELLS_AT_ONCE = 20_000


def cases_as_csv(cases: Cases, progress: Progress) -> bytes:
    """UTF-8, with the signature that Excel needs to read it as such."""
    columns = [_Column(variable) for variable in cases.variables]
    parts = [_lines([[inert(variable.name) for variable in cases.variables]]).encode("utf-8-sig")]
    rows_at_once = max(1, _CELLS_AT_ONCE // len(columns))
    for top in range(0, cases.case_count, rows_at_once):
        progress(top / cases.case_count)
        cells = [column.texts(slice(top, top + rows_at_once)) for column in columns]
        parts.append(_lines([list(row) for row in zip(*cells, strict=True)]).encode())
    return b"".join(parts)


def _lines(rows: list[list[str]]) -> str:
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue()


class _Column:
    """The cells of a variable. Numbers stay numbers, even if some have labels."""

    def __init__(self, variable: Variable) -> None:
        self._variable = variable
        self._labels: dict[str, str] = {}
        if variable.value_labels and variable.kind.is_categorical:
            categories = variable.categories()
            self._labels = dict(zip(categories.keys, categories.labels, strict=True))

    def texts(self, rows: slice) -> list[str]:
        codes: Ints = self._variable.codes[rows]
        levels, places = np.unique(codes, return_inverse=True)
        texts = [self._text(level) for level in levels.tolist()]
        return [texts[place] for place in places.tolist()]

    def _text(self, level: int) -> str:
        variable = self._variable
        if variable.missing_levels[level]:
            return ""
        key = variable.key(level)
        if key in self._labels:
            return inert(self._labels[key])
        return key if level < len(variable.numbers) else inert(key)
