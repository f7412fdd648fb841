"""What analyses of numeric columns share: the choice of columns, and the checks that the numbers must pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.series import gaussian
from relentgui.model.data.datasets import Series
from relentgui.model.numbers import format_number
from relentgui.model.options import AvailableData, Choice, MultiChoice
from relentgui.model.report.blocks import Note

FROM_DATA = {"source": ("data",)}
"""The `when` of an option that matters only if `source_option` is left on the dataset."""


def column_names(available: AvailableData) -> dict[str, str]:
    """The columns of a series, as the choices of an option."""
    if not isinstance(available.dataset, Series):
        return {}
    return {name: name for name in available.dataset.columns}


def has_columns(available: AvailableData) -> bool:
    """Whether there is more than one column to choose from."""
    return len(column_names(available)) > 1


def is_measurements(series: Series) -> bool:
    """Whether it has several columns and no times, which most often means cases in no particular order."""
    return series.times is None and len(series.columns) > 1


def source_option(key: str, label: str) -> Choice:
    """The choice between the dataset and something else, which is all there is without a dataset."""
    return Choice(
        "From",
        lambda available: {"data": "The data", key: label} if available.dataset else {key: label},
        help=f"What to work from: data or {key}.",
        applies=lambda available: available.dataset is not None,
    )


def is_from_data(options: Any) -> bool:
    """Whether `source_option` is left on the dataset."""
    return bool(options.source == "data")


def column_option(**settings: Any) -> Choice:
    """The choice of one column."""
    text = "The column to use, by its heading. The default is the first."
    return Choice("Column", column_names, help=text, shared="column", applies=has_columns, **settings)


def columns_option() -> MultiChoice:
    """The choice of several columns."""
    text = "The columns to use, by their headings. The default is all of them."
    return MultiChoice("Columns", column_names, help=text, shared="columns", applies=has_columns, when=FROM_DATA)


def require_variation(values: Floats, name: str, field: str | None = None) -> None:
    """Refuse values whose variance is 0, mere rounding, or beyond what floating point can hold."""
    low = float(values.min())
    high = float(values.max())
    if high - low <= 4 * np.finfo(float).eps * max(abs(low), abs(high)):
        raise Refusal(
            f"{name} is constant: every value is {format_number(low)}. With no variance it has no entropy to measure.",
            field,
        )
    if not 1e-100 < high - low < 1e100:
        raise Refusal(f"The range of {name} must lie between 10⁻¹⁰⁰ and 10¹⁰⁰. Express it in another unit.", field)


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows that have all of the chosen columns, (n, k), and their covariance, which divides by n."""

    names: tuple[str, ...]
    rows: Floats
    times: Floats | None
    covariance: Floats
    incomplete_rows: int

    @property
    def means(self) -> Floats:
        """The mean of each column."""
        return self.rows.mean(axis=0)


def sample_notes(sample: Sample) -> list[Note]:
    """A warning of the rows that were left out, if any were."""
    if not sample.incomplete_rows:
        return []
    return [Note(f"Rows left out because they have a gap: {sample.incomplete_rows:,}.", warning=True)]


def complete_rows(series: Series, names: Sequence[str], least: int, most: int) -> Sample:
    """The sample of these columns, of which there must be from `least` to `most`.

    Refuses a choice of columns whose covariance is singular, and names the column at fault.
    """
    if not least <= len(names) <= most:
        raise Refusal(f"Choose from {least} to {most} columns, not {len(names)}.", "columns")
    rows = series.values[:, [series.columns.index(name) for name in names]]
    is_complete = np.isfinite(rows).all(axis=1)
    rows = rows[is_complete]
    if len(rows) <= len(names):
        raise Refusal(f"This needs more complete rows than columns. There are {len(rows)} and {len(names)}.")
    for name, values in zip(names, rows.T, strict=True):
        require_variation(values, f"“{name}”", "columns" if len(names) > 1 else None)
    covariance = np.atleast_2d(np.cov(rows.T, bias=True))
    if dependent := gaussian.first_dependent(gaussian.correlation_of(covariance)):
        raise Refusal(
            f"“{names[dependent.index]}” is a linear combination of the columns before it, so their mutual information "
            "is infinite. Leave it out.",
            "columns",
        )
    times = None if series.times is None else series.times[is_complete]
    return Sample(tuple(names), rows, times, covariance, incomplete_rows=len(series.values) - len(rows))
