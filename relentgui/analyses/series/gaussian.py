"""The law of most entropy for a given covariance, and the information that its variables share."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relentgui.analyses.series.gaussian_report import GaussianLaw, SampleEvidence, present
from relentgui.analyses.series.numeric import (
    FROM_DATA,
    columns_option,
    complete_rows,
    is_from_data,
    is_measurements,
    source_option,
)
from relentgui.analyses.series.sharing import find_sharing
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.series import dependence, gaussian
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.datasets import Series
from relentgui.model.options import OptionSet, Vectors, seed_option
from relentgui.model.selection import SeveralNumbers

_MOST_VARIABLES = 200
_TYPED = {
    "Two variables": ["1, 0.8", "0.8, 1"],
    "One variable": ["1"],
    "A chain of three": ["1, 0.7, 0.49", "0.7, 1, 0.7", "0.49, 0.7, 1"],
}


class Options(OptionSet, prefix="gaussian"):
    """Where the covariance matrix comes from."""

    source = source_option("typed", "A typed matrix")
    covariance = Vectors(
        "Covariance matrix",
        lambda size: _TYPED["Two variables"],
        help="A row of the matrix.",
        free=True,
        presets={name: lambda size, rows=rows: rows for name, rows in _TYPED.items()},  # type: ignore[misc]
        when={"source": ("typed",)},
    )
    columns = columns_option()
    seed = replace(seed_option(), when=FROM_DATA)


def _checked(matrix: Floats, names: Sequence[str], field: str | None) -> Floats:
    """The matrix, made exactly symmetric. Refuses one that is no covariance matrix, and names the cause."""
    rows, columns = matrix.shape
    if rows != columns:
        raise Refusal(f"A covariance matrix is square, and this one is {rows} × {columns}. Give one row a line.", field)
    if rows > _MOST_VARIABLES:
        raise Refusal(f"The matrix has {rows} variables, and the most is {_MOST_VARIABLES}.", field)
    for name, variance in zip(names, np.diag(matrix), strict=True):
        if variance <= 0:
            raise Refusal(f"The matrix is not positive definite: the variance of {name} must be above 0.", field)
    if np.abs(matrix).max() > 1e100 or np.diag(matrix).min() < 1e-100:
        raise Refusal("Variances must lie between 10⁻¹⁰⁰ and 10¹⁰⁰. Express the variables in other units.", field)
    correlation = gaussian.correlation_of(matrix)
    uneven = np.abs(correlation - correlation.T) > 1e-9
    if uneven.any():
        i, j = np.argwhere(uneven)[0]
        raise Refusal(
            f"A covariance matrix is symmetric, but row {i + 1} has {matrix[i, j]:.10g} in column {j + 1}, and "
            f"row {j + 1} has {matrix[j, i]:.10g} in column {i + 1}.",
            field,
        )
    dependent = gaussian.first_dependent(np.clip(correlation, -2, 2))
    if dependent is None:
        return (matrix + matrix.T) / 2
    name = names[dependent.index]
    if dependent.unexplained < -1e-9:
        raise Refusal(
            f"The matrix is not positive definite: no variable can have the covariances that {name} has with those "
            "before it.",
            field,
        )
    raise Refusal(
        f"The matrix is not positive definite: {name} is a linear combination of the variables before it, so the "
        "entropy is −∞.",
        field,
    )


def _is_matrix(series: Series) -> bool:
    """A square, symmetric file. As observations its covariance would be singular, so nothing else can be meant."""
    rows, columns = series.values.shape
    return rows == columns and np.allclose(series.values, series.values.T, rtol=1e-9, atol=0)


def compute(series: Series | None, options: Options, context: Context) -> GaussianLaw:
    """The normal law with a typed covariance, that of a file that holds a matrix, or that of a sample."""
    if series is None or options.source == "typed":
        names = tuple(f"X{index + 1}" for index in range(len(options.covariance)))
        covariance = _checked(np.array(options.covariance), names, "covariance")
        return GaussianLaw(names, covariance, gaussian.normal(covariance))
    if _is_matrix(series) and options.columns:
        places = [series.columns.index(name) for name in options.columns]
        covariance = _checked(series.values[np.ix_(places, places)], options.columns, field=None)
        return GaussianLaw(options.columns, covariance, gaussian.normal(covariance), matrix_name=series.name)
    sample = complete_rows(series, options.columns, least=1, most=_MOST_VARIABLES)
    law = GaussianLaw(sample.names, sample.covariance, gaussian.normal(sample.covariance), sample=sample)
    if len(sample.names) == 1:
        return law
    sharing = find_sharing(sample, series.time_unit, dependence.correlation_test, options.seed, context)
    draws = sharing.draws
    estimate = dependence.information_estimate(draws.rows, draws.lost_df, context.level)
    evidence = SampleEvidence(
        sharing=sharing,
        chance=dependence.chance_information(len(draws.rows) - draws.lost_df, len(sample.names)),
        information=estimate if sharing.is_found else estimate.reaching_zero(),
    )
    return replace(law, evidence=evidence)


def _relevance(series: Series) -> Relevance:
    return Relevance.HIGH if is_measurements(series) else Relevance.ORDINARY


ANALYSIS = Analysis(
    title="Gaussian",
    summary="The law of most entropy for a covariance matrix, and the information that its variables share.",
    options=Options,
    compute=compute,
    present=present,
    takes=Series,
    selection=SeveralNumbers,
    relevance_to_cases=Relevance.HIGH,
    uses_data=is_from_data,
    standalone=True,
    relevance=_relevance,
    examples=("iris",),
)
