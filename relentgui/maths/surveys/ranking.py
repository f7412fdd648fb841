"""The share of an outcome's entropy that each other variable explains by itself."""

from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Progress
from relentgui.maths.information.divergence import entropy
from relentgui.maths.information.estimates import information_estimate
from relentgui.maths.surveys.dependence import cluster_groups, dependence
from relentgui.maths.surveys.pairs import benjamini_hochberg
from relentgui.maths.surveys.sample import Coded, Sample, count_table
from relentgui.maths.surveys.stacks import Stack, ratio


@dataclass(frozen=True)
class Explanation:
    """What the variable at `place` says of the outcome: the share of its entropy, with an interval."""

    place: int
    share: float
    lower: float
    upper: float
    log10_adjusted_p: float
    is_related: bool


def rank_variables(sample: Sample, outcome: int, level: float, progress: Progress) -> tuple[Explanation, ...]:
    """Those that are related to the outcome and then the rest, each by falling share.

    The false discovery rate is that among the outcome's own pairs. A variable that is constant where the outcome is
    known is left out.
    """
    target = sample.variables[outcome]
    one_stratum = sample.crossed(())
    tests = {}
    for place, variable in enumerate(sample.variables):
        progress(place / len(sample.variables))
        if place != outcome and (test := dependence(sample, variable, target, one_stratum)).chance > 0:
            tests[place] = test
    adjusted = benjamini_hochberg(np.array([test.log10_p for test in tests.values()]))
    explanations = []
    for (place, test), log10_p in zip(tests.items(), adjusted.tolist(), strict=True):
        variables = (sample.variables[place], target)
        table = count_table(variables, sample.amounts)
        case_weight = max(test.case_weight, mean_case_weight(sample, variables, log_ratios(table), level))
        estimate = information_estimate(table[table.any(axis=1)][:, table.any(axis=0)] / case_weight, level)
        whole = entropy(table.sum(axis=0) / table.sum())
        is_related = bool(log10_p <= np.log10(level))
        lower = min(estimate.lower, test.corrected) if is_related else 0.0
        upper = min(max(estimate.upper, test.corrected), whole)
        shares = (test.corrected / whole, lower / whole, upper / whole)
        explanations.append(Explanation(place, *shares, log10_p, is_related=is_related))
    return tuple(sorted(explanations, key=lambda each: (not each.is_related, -round(each.share, 12))))


def log_ratios(table: Floats) -> Floats:
    """ln(observed/expected) in each cell of a two-way table, and 0 in an empty one. Its mean is the information."""
    expected = Stack(table[None, None]).expected[0, 0]
    return np.log(np.where(table > 0, ratio(table, expected), 1.0))


def mean_case_weight(sample: Sample, variables: tuple[Coded, ...], values: Floats, level: float) -> float:
    """How much weight counts as one independent case, for the mean of `values` over the cells of a table.

    With clusters it is raised so that a normal interval at this level becomes Student's.
    """
    table = count_table(variables, sample.amounts)
    departures = values - (table * values).sum() / table.sum()
    independent = float((table * departures**2).sum())
    if independent < 1e-12 or (sample.squares is None and sample.clusters is None):
        return 1.0
    squares = table if sample.squares is None else count_table(variables, sample.squares)
    variance = float((squares * departures**2).sum())
    if sample.clusters is not None:
        counts = count_table((cluster_groups(sample, table.size), *variables), sample.amounts).reshape(-1, table.size)
        df = max(1, int(counts.any(axis=1).sum()) - 1)
        student = float(scipy.special.stdtrit(df, level / 2) / scipy.special.ndtri(level / 2)) ** 2
        variance = max(variance, float(((counts @ departures.ravel()) ** 2).sum()) * (df + 1) / df * student)
    return variance / independent
