"""The variables and weights of a survey, as the arrays that the mathematics takes."""

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.surveys.sample import Coded, Sample
from relentgui.model.data.variables import Variable, compact_codes
from relentgui.model.selection.whole_survey import Survey


def sample_of(survey: Survey) -> Sample:
    """The subjects of a survey, on the rows that count for more than nothing."""
    weights = _amounts(survey, survey.roles.survey_weight)
    sample = Sample(
        variables=tuple(map(_coded, survey.subjects)),
        frequencies=_amounts(survey, survey.roles.frequency),
        weights=None if weights is None else weights / weights.max(),
        clusters=_clusters(survey),
    )
    return sample if sample.amounts is None or sample.amounts.all() else sample.only(sample.amounts > 0)


def _coded(variable: Variable) -> Coded:
    """Its categories that occur, in the order of its levels."""
    is_category = ~variable.missing_levels & (variable.level_counts > 0)
    size = int(is_category.sum())
    if is_category.all():
        return Coded(variable.codes, size)
    categories = np.where(is_category, np.cumsum(is_category) - 1, size)
    return Coded(compact_codes(categories, size + 1).take(variable.codes), size)


def _amounts(survey: Survey, name: str) -> Floats | None:
    return survey.variable(name).as_numbers() if name else None


def _clusters(survey: Survey) -> Ints | None:
    """The cluster of each row, from 0. One code in two strata stands for two clusters."""
    if not survey.roles.clusters:
        return None
    clusters = survey.variable(survey.roles.clusters)
    codes = clusters.codes.astype(np.int64)
    if survey.roles.strata:
        codes += survey.variable(survey.roles.strata).codes.astype(np.int64) * clusters.level_count
    return np.unique(codes, return_inverse=True)[1]
