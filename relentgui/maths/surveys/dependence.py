"""The information of two variables given a third, and its test, which allows for survey weights and clusters."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.significance.chi_square import log10_tail
from relentgui.maths.significance.rao_scott import log10_f_tail
from relentgui.maths.surveys import sparse_tail
from relentgui.maths.surveys.sample import Coded, Sample, count_table
from relentgui.maths.surveys.stacks import Stack, ratio

MOST_CELLS = 200_000
"""The largest table of two variables and their strata that is tested."""

_MOST_POOLED_CELLS = 150
_MOST_CLUSTER_GROUPS = 200
_MOST_CLUSTER_CELLS = 2_000_000


@dataclass(frozen=True)
class Dependence:
    """The sample's own information, its mean under independence, and the p of independence.

    `total` is the weight of the cases that have the variables, and `case_weight` how much of it counts as one
    independent case.
    """

    information: float = 0.0
    chance: float = 0.0
    log10_p: float = 0.0
    total: float = 0.0
    case_weight: float = 1.0

    @property
    def corrected(self) -> float:
        """The information less what chance gives, and at least 0."""
        return max(0.0, self.information - self.chance)


def dependence(sample: Sample, first: Coded, second: Coded, strata: Coded) -> Dependence:
    """How `first` and `second` go together within the strata, on the rows that have all three.

    With several strata the level is shared between two tests: one of any relation in any stratum, and one, with far
    fewer degrees of freedom, of a relation that the strata have in common.
    """
    variables = (strata, first, second)
    if not 0 < strata.size * first.size * second.size <= MOST_CELLS:
        return Dependence()
    stack = Stack(count_table(variables, sample.amounts)[None])
    if not stack.df[0]:
        return Dependence(total=float(stack.n[0]))
    squares = None if sample.squares is None else count_table(variables, sample.squares)[None]
    separate = _ClusterTest()
    common = _ClusterTest()
    if sample.clusters is not None:
        separate, common = _cluster_tests(sample, variables, stack)
    usual_weight = np.maximum(stack.case_weight(squares, stack.freedom), separate.case_weight)
    telling_weight = np.maximum(stack.case_weight(squares, stack.deviances), separate.null_case_weight)
    log10_p = max(float(sparse_tail.log10_p(stack.divided(telling_weight))[0]), separate.log10_p)
    if strata.size > 1 and first.size * second.size <= _MOST_POOLED_CELLS:
        common_weight = max(float(telling_weight[0]), common.null_case_weight)
        of_common = max(_common_relation_log10_p(stack, common_weight), common.log10_p)
        log10_p = min(0.0, math.log10(2) + min(log10_p, of_common))
    return Dependence(
        information=float(stack.information[0]),
        chance=float(stack.divided(usual_weight).chance_information[0]),
        log10_p=log10_p,
        total=float(stack.n[0]),
        case_weight=float(usual_weight[0]),
    )


def _common_relation_log10_p(stack: Stack, case_weight: float) -> float:
    """The generalised Cochran-Mantel-Haenszel test of one table (Landis, Heyman and Koch 1978).

    Like Pearson's statistic it overstates a rare cell, so it is cut by the ratio of the pooled deviance to Pearson's.
    """
    sizes = stack.sizes[0, :, 0, 0]
    scales = sizes**2 / np.maximum(sizes - case_weight, sizes / 2 + 1e-300)
    of_rows = _multinomial_covariances(stack.row_shares[0, :, :, 0]) * scales[:, None, None]
    of_columns = _multinomial_covariances(stack.column_shares[0, :, 0])
    observed = stack.counts[0].sum(axis=0).ravel()
    expected = stack.expected[0].sum(axis=0).ravel()
    covariance = np.einsum("sik,sjl->ijkl", of_rows, of_columns, optimize=True).reshape(len(observed), -1)
    variances, directions = np.linalg.eigh(covariance)
    is_free = variances > 1e-9 * variances.max()
    departures = observed - expected
    statistic = float(((departures @ directions[:, is_free]) ** 2 / variances[is_free]).sum()) / case_weight
    pearson = float(ratio(departures**2, expected).sum())
    if pearson < 1e-9:
        return 0.0
    seen = observed > 0
    deviance = 2 * float(observed[seen] @ np.log(observed[seen] / expected[seen]))
    return log10_tail(statistic * min(1.0, deviance / pearson), int(is_free.sum()))


def _multinomial_covariances(shares: Floats) -> Floats:
    """diag(p) − p p′ for each row p of `shares`."""
    return shares[:, :, None] * (np.eye(shares.shape[1]) - shares[:, None, :])


@dataclass(frozen=True)
class _ClusterTest:
    """A test from the spread between clusters. The defaults stand for a sample with none, and bar nothing."""

    log10_p: float = -math.inf
    case_weight: float = 0.0
    null_case_weight: float = 0.0
    """The same from the spread around 0, which stays large when a few clusters happen to agree."""


def cluster_groups(sample: Sample, cell_count: int) -> Coded:
    """The clusters, dealt into fewer groups if they are many. Groups of whole clusters are independent too."""
    assert sample.clusters is not None
    most = min(_MOST_CLUSTER_GROUPS, _MOST_CLUSTER_CELLS // cell_count)
    return Coded(sample.clusters % most, min(most, int(sample.clusters.max()) + 1))


def _cluster_tests(sample: Sample, variables: tuple[Coded, ...], stack: Stack) -> tuple[_ClusterTest, _ClusterTest]:
    """The tests of separate relations and of a common one, from what each cluster adds to observed − expected."""
    counts = count_table((cluster_groups(sample, stack.counts.size), *variables), sample.amounts)
    scores = counts[counts.any(axis=(1, 2, 3))]
    scores -= scores.sum(axis=3, keepdims=True) * stack.column_shares
    scores -= scores.sum(axis=2, keepdims=True) * stack.row_shares
    expected = stack.expected[0]
    variances = expected * stack.freedom[0]
    common = _second_order_test(scores.sum(axis=1), expected.sum(axis=0), variances.sum(axis=0))
    return (_second_order_test(scores, expected, variances) if len(expected) > 1 else common), common


def _second_order_test(scores: Floats, expected: Floats, variances: Floats) -> _ClusterTest:
    """Rao and Scott's second-order F of Pearson's statistic. `variances` are those of independent cases."""
    count = len(scores)
    if count < 2:
        return _ClusterTest(0.0)
    standardised = ratio(scores, np.sqrt(expected)).reshape(count, -1)
    pearson = float((standardised.sum(axis=0) ** 2).sum())
    independent = float(ratio(variances, expected).sum())
    of_cells = ratio((scores**2).sum(axis=0), variances).ravel()
    of_telling_cells = float(of_cells @ standardised.sum(axis=0) ** 2) / (pearson or 1.0)
    null_case_weight = max(float(np.vdot(standardised, standardised)) / independent, of_telling_cells)
    standardised -= standardised.mean(axis=0)
    products = standardised.T @ standardised if standardised.shape[1] < count else standardised @ standardised.T
    spread = float(np.trace(products))
    if spread <= 1e-12 * pearson:
        return _ClusterTest(null_case_weight=null_case_weight)
    df = spread**2 / float(np.vdot(products, products))
    trace = spread * count / (count - 1)
    return _ClusterTest(log10_f_tail(pearson / trace, df, df * (count - 1)), trace / independent, null_case_weight)
