"""A series as the Office for National Statistics lays it out. The numbers are made up."""

import pytest

from relentgui.files.reading.interpreting import interpret
from relentgui.model.data.datasets import Dataset, Series, Source

DESCRIPTION = [
    ("Title", "Output"),
    ("CDID", "ABCD"),
    ("Source dataset ID", "PN2"),
    ("PreUnit", "£"),
    ("Unit", "m"),
    ("Release date", "15-02-2024"),
    ("Next release", "28 March 2024"),
    ("Important notes", ""),
]
MONTHS = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"]
YEARS = range(2000, 2020)
LABELS = {
    "year": [str(year) for year in YEARS],
    "quarter": [f"{year} Q{quarter}" for year in YEARS for quarter in range(1, 5)],
    "month": [f"{year} {month}" for year in YEARS for month in MONTHS],
}


def numbers(unit):
    return [5000 + place**2 % 97 for place in range(len(LABELS[unit]))]


def read(units, kind, choices=None):
    rows = DESCRIPTION + [row for unit in units for row in zip(LABELS[unit], numbers(unit), strict=True)]
    content = "".join(f'"{label}","{value}"\n' for label, value in rows).encode()
    return interpret(Source((("series.csv", content),), choices or {}), kind)


@pytest.mark.parametrize("kind", [Dataset, Series])
@pytest.mark.parametrize("units", [("year", "quarter", "month"), ("year", "quarter"), ("year",), ("month",)])
def test_each_answer_gives_one_whole_series(units, kind):
    question = read(units, kind).refusal
    for unit in units:
        series = read(units, kind, question.remedies[f"Read the {unit}s"]).dataset
        assert series.time_unit == unit
        assert series.columns == ("Output",)
        assert series.values.ravel().tolist() == numbers(unit)


def test_the_question_names_the_cause():
    assert "mixes years and quarters" in str(read(("year", "quarter"), Dataset).refusal)
