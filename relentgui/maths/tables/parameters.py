"""The parameters of a fitted log-linear model, with the first category of each variable as the baseline."""

import itertools
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Progress, no_progress
from relentgui.maths.tables import hierarchy, loglinear
from relentgui.maths.tables.design import design_matrix
from relentgui.maths.tables.hierarchy import Model, Term
from relentgui.maths.tables.sample import Sample

MOST_PARAMETERS = 500
MOST_ENTRIES = 20_000_000
"""The most cells × parameters."""


@dataclass(frozen=True)
class Parameter:
    """A term, and one category of each of its variables."""

    term: Term
    categories: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Estimates:
    """Parameters with their standard errors, Wald's intervals and p. NaN marks one that empty cells leave unknown."""

    parameters: list[Parameter]
    values: Floats
    errors: Floats
    lower: Floats
    upper: Floats
    p_values: Floats


def _listed(terms: list[Term], shape: tuple[int, ...]) -> list[Parameter]:
    return [
        Parameter(term, categories)
        for term in terms
        for categories in itertools.product(*(range(1, shape[axis]) for axis in term))
    ]


def is_affordable(model: Model, shape: tuple[int, ...]) -> bool:
    """Whether the model is small enough for its parameters to be listed."""
    count = hierarchy.parameters(model, shape)
    return count <= MOST_PARAMETERS and count * np.prod(shape, dtype=float) <= MOST_ENTRIES


def estimates(
    sample: Sample, model: Model, fitted: Floats, level: float, progress: Progress = no_progress
) -> Estimates:
    """The parameters of a fit, as R's `glm` gives them for the Poisson family."""
    support = fitted > 0
    parameters = _listed(hierarchy.terms_of(model), fitted.shape)
    matrix = design_matrix(model, support).toarray()
    return _solved(sample, parameters, matrix, np.log(fitted[support]), fitted, level, progress)


def logit_model(axes: int, outcome: int) -> Model:
    """The model that is the logistic regression of one variable on the main effects of the others."""
    others = [axis for axis in range(axes) if axis != outcome]
    return hierarchy.model_of([others, *([outcome, axis] for axis in others)])


def outcome_terms(axes: int, outcome: int) -> Model:
    """The terms of `logit_model` that hold the outcome."""
    return hierarchy.model_of([outcome, axis] for axis in range(axes) if axis != outcome)


def log_odds_ratios(
    sample: Sample, included: Bools, outcome: int, level: float, progress: Progress = no_progress
) -> Estimates | None:
    """The terms that join the outcome to each other variable in `logit_model`. None if its fit does not converge."""
    shape = sample.counts.shape
    fit = loglinear.fit(sample.counts, logit_model(len(shape), outcome), included, progress)
    if not fit.converged:
        return None
    support = fit.fitted > 0
    model = outcome_terms(len(shape), outcome)
    parameters = _listed(hierarchy.terms_of(model), shape)
    columns = np.zeros((*shape, len(parameters) + 1))
    columns[support] = np.column_stack([design_matrix(model, support).toarray(), np.log(fit.fitted[support])])
    # Centring within each cell of the other variables removes their term, which may have very many parameters.
    totals = fit.fitted.sum(axis=outcome, keepdims=True)
    conditional = fit.fitted / np.where(totals > 0, totals, 1.0)
    columns -= (conditional[..., None] * columns).sum(axis=outcome, keepdims=True)
    used = [place for place, parameter in enumerate(parameters) if outcome in parameter.term]
    centred = columns[support]
    solved = _solved(
        sample, [parameters[place] for place in used], centred[:, used], centred[:, -1], fit.fitted, level, progress
    )
    kept = [place for place, parameter in enumerate(solved.parameters) if len(parameter.term) == 2]
    numbers = (solved.values, solved.errors, solved.lower, solved.upper, solved.p_values)
    return Estimates([solved.parameters[place] for place in kept], *(each[kept] for each in numbers))


def _solved(
    sample: Sample,
    parameters: list[Parameter],
    matrix: Floats,
    logarithms: Floats,
    fitted: Floats,
    level: float,
    progress: Progress,
) -> Estimates:
    """Solve `matrix` × parameters = `logarithms`, over the cells with a positive fit."""
    support = fitted > 0
    sizes, directions = np.linalg.eigh(matrix.T @ matrix)
    progress(0.3)
    is_identified = sizes > 1e-9 * max(1.0, float(sizes.max(initial=0)))
    is_unknown = (directions[:, ~is_identified] ** 2).sum(axis=1) > 1e-9
    basis = directions[:, is_identified]
    reduced = matrix @ basis
    progress(0.6)
    values = basis @ (reduced.T @ logarithms / sizes[is_identified])
    information = reduced.T @ (reduced * (fitted[support] / sample.n)[:, None])
    progress(0.9)
    covariance = basis @ np.linalg.pinv(information, rcond=1e-15, hermitian=True) @ basis.T
    if sample.design is None:
        errors = np.sqrt(np.maximum(covariance.diagonal(), 0)) / np.sqrt(sample.n)
    else:
        gradients = np.zeros((len(parameters), *fitted.shape))
        gradients[:, support] = covariance @ matrix.T
        errors = sample.errors(gradients)
    values[is_unknown] = np.nan
    errors[is_unknown] = np.nan
    reach = sample.quantile(level) * errors
    return Estimates(parameters, values, errors, values - reach, values + reach, sample.p_values(values, errors))
