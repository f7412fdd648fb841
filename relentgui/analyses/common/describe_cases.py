"""What a file of cases holds: a line for each variable, and the counts of the categorical ones."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress
from relentgui.model.data.cases import Cases
from relentgui.model.data.variable_summaries import KIND_TITLES, distinct_count, measured_values
from relentgui.model.data.variables import Kind, Variable
from relentgui.model.numbers import Number, Unit
from relentgui.model.report.blocks import Block, Column, Grid, Value, Values

_MOST_COUNTED_VARIABLES = 50
_MOST_COUNTED_LEVELS = 200


@dataclass(frozen=True, eq=False)
class NumberSummary:
    """The figures of a variable of the kind Number, over the rows that have a number. NaN where too few do."""

    name: str
    mean: float = np.nan
    standard_deviation: float = np.nan
    least: float = np.nan
    most: float = np.nan


@dataclass(frozen=True, eq=False)
class CategoryCounts:
    """How many rows have each category of a variable, and their shares of the rows that have any."""

    name: str
    title: str
    labels: tuple[str, ...]
    counts: Ints
    shares: Floats


@dataclass(frozen=True, eq=False)
class CasesSummary:
    """The description of cases. It counts rows, whatever their weights."""

    dataset: Cases
    complete_cases: int
    missing: Ints
    distinct: Ints
    numbers: tuple[NumberSummary, ...]
    categories: tuple[CategoryCounts, ...]


def summarise_cases(cases: Cases, progress: Progress) -> CasesSummary:
    """Count what each variable holds."""
    is_complete = np.ones(cases.case_count, dtype=bool)
    for done, variable in enumerate(cases.variables):
        progress(done / len(cases.variables))
        if variable.missing_count:
            is_complete &= variable.is_present()
    counted = [
        each for each in cases.variables if each.kind.is_categorical and each.level_count <= _MOST_COUNTED_LEVELS
    ]
    return CasesSummary(
        dataset=cases,
        complete_cases=int(is_complete.sum()),
        missing=np.array([variable.missing_count for variable in cases.variables]),
        distinct=np.array([distinct_count(variable) for variable in cases.variables]),
        numbers=tuple(_summarise_number(variable) for variable in cases.variables if variable.kind is Kind.NUMBER),
        categories=tuple(map(_count_categories, counted[:_MOST_COUNTED_VARIABLES])),
    )


def _summarise_number(variable: Variable) -> NumberSummary:
    values, counts = measured_values(variable)
    if not len(values):
        return NumberSummary(variable.name)
    mean = float(np.average(values, weights=counts))
    degrees = counts.sum() - 1
    variance = counts @ (values - mean) ** 2 / degrees if degrees else np.nan
    return NumberSummary(variable.name, mean, float(np.sqrt(variance)), float(values.min()), float(values.max()))


def _count_categories(variable: Variable) -> CategoryCounts:
    counts = variable.level_counts[list(variable.ordered_levels)]
    shares = counts / max(counts.sum(), 1)
    return CategoryCounts(variable.name, variable.title, variable.categories().labels, counts, shares)


def cases_blocks(summary: CasesSummary) -> list[Block]:
    """The figures and tables of the description."""
    cases = summary.dataset
    figures = (
        Value("Cases", Number(cases.case_count, Unit.COUNT), "The number of rows. No weight is applied here."),
        Value("Variables", Number(len(cases.variables), Unit.COUNT), "The number of columns."),
        Value("Complete cases", Number(summary.complete_cases, Unit.COUNT), "The rows with no missing value."),
    )
    blocks: list[Block] = [Values(figures), _variables_grid(summary)]
    if summary.numbers:
        blocks.append(_numbers_grid(summary.numbers))
    return blocks + [_counts_grid(counts) for counts in summary.categories]


def cases_values(summary: CasesSummary) -> dict[str, object]:
    """The named values of the description."""
    cases = summary.dataset
    return {
        "shape": [cases.case_count, len(cases.variables)],
        "total": cases.case_count,
        "variables": list(cases.by_name),
        "kinds": [variable.kind.value for variable in cases.variables],
        "missing": summary.missing,
        "distinct": summary.distinct,
        "complete_cases": summary.complete_cases,
    }


def _variables_grid(summary: CasesSummary) -> Grid:
    variables = summary.dataset.variables
    columns = [Column("Variable", [variable.name for variable in variables])]
    if any(variable.label for variable in variables):
        columns.append(Column("Label", [variable.label for variable in variables]))
    columns += [
        Column("Kind", [KIND_TITLES[variable.kind] for variable in variables]),
        Column("Different values", summary.distinct, Unit.COUNT, "Missing values are not counted."),
        Column("Missing", summary.missing, Unit.COUNT, "The rows that have no value."),
    ]
    return Grid("Variables", tuple(columns))


def _numbers_grid(numbers: tuple[NumberSummary, ...]) -> Grid:
    deviations = np.array([each.standard_deviation for each in numbers])
    columns = (
        Column("Variable", [each.name for each in numbers]),
        Column("Mean", np.array([each.mean for each in numbers]), help="No weight is applied."),
        Column("Standard deviation", deviations, help="It divides by n − 1, as R’s sd does."),
        Column("Least", np.array([each.least for each in numbers])),
        Column("Most", np.array([each.most for each in numbers])),
    )
    return Grid("Numbers", columns)


def _counts_grid(counts: CategoryCounts) -> Grid:
    columns = (
        Column(counts.title, counts.labels),
        Column("Rows", counts.counts, Unit.COUNT, "No weight is applied."),
        Column("Share", counts.shares, Unit.SHARE, "Of the rows that are not missing."),
    )
    return Grid(counts.name, columns)
