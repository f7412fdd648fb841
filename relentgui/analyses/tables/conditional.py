"""Two variables given a third: the conditional test, the odds ratio of each level, and the common one."""

import numpy as np

from relentgui.analyses.common.significance import run_test
from relentgui.analyses.tables.independence_result import ConditionalResult
from relentgui.analyses.tables.two_way import TwoWayTable
from relentgui.errors import Refusal
from relentgui.maths.information.joint import joint_entropies
from relentgui.maths.significance.calibration import Fit, Sampling, SignificanceTest, by_chi_square
from relentgui.maths.significance.decision import Decision, Measure, decide, decide_by_design
from relentgui.maths.tables import effects, loglinear, loglinear_tests, stratified
from relentgui.maths.tables.differences import Contrast, leading_contrast
from relentgui.maths.tables.hierarchy import Model
from relentgui.maths.tables.sample import Effect, Sample
from relentgui.model.analysis import Context
from relentgui.model.data.datasets import Axis, Table

MOST_LEVELS = 500
_MOST_CELLS_FOR_HOMOGENEITY = 2_000


def compute(
    table: Table, pooled: TwoWayTable, levels: Axis, sample: Sample, context: Context, *, seed: int, show_draws: bool
) -> ConditionalResult:
    """Test the `sample` (rows, columns, levels) of a table. The odds ratios are those of its leading contrast."""
    if len(levels.labels) > MOST_LEVELS:
        raise Refusal(f"{levels.name} has more than {MOST_LEVELS} levels. Bin or merge them.", "given")
    counts = sample.counts
    fit = loglinear.fit(counts, stratified.INDEPENDENT, progress=context.progress)
    test = _test_of(sample, stratified.INDEPENDENT, fit)
    by_design = _by_design(table.measure, sample, stratified.INDEPENDENT, fit, context.level)
    level = context.level if table.has_sample_size or by_design else None
    contrast = Contrast(0, 1, 0) if counts.shape[:2] == (2, 2) else leading_contrast(pooled.counts)
    compared = stratified.collapsed(sample, contrast)
    cells, of_level = np.indices((4, len(levels.labels)))
    pooled_ratio = _odds_ratio(compared.regrouped(cells, (2, 2)), level)
    ratios = [
        _odds_ratio(compared.regrouped(np.where(of_level == place, cells, -1), (2, 2)), level) if has_cases else None
        for place, has_cases in enumerate(np.asarray(compared.counts.any(axis=(0, 1))))
    ]
    homogeneity = None if level is None else _homogeneity(table.measure, sample, context, seed)

    def result_with(decision: Decision) -> ConditionalResult:
        return ConditionalResult(
            table=pooled,
            levels=levels,
            counts=counts,
            fitted=fit.fitted,
            decision=decision,
            entropies=joint_entropies(counts),
            contrast=contrast,
            contrast_counts=compared.counts,
            pooled_odds_ratio=pooled_ratio,
            level_odds_ratios=ratios,
            common_odds_ratio=stratified.common_odds_ratio(compared, level),
            homogeneity=homogeneity,
            reversal=None if level is None else stratified.reversal(compared, level),
        )

    if by_design is not None:
        return result_with(by_design)
    return run_test(table, test, result_with, context, seed=seed, show_draws=show_draws)


def _test_of(sample: Sample, model: Model, fit: Fit) -> SignificanceTest:
    return loglinear_tests.procedure(sample.counts, model, fit, np.ones(sample.counts.shape, dtype=bool))


def _by_design(measure: Measure, sample: Sample, model: Model, fit: Fit, level: float) -> Decision | None:
    if sample.design is None:
        return None
    statistic = fit.measure(sample.counts)
    if not fit.df:
        return Decision(measure, statistic, by_chi_square(statistic), level)
    return decide_by_design(measure, statistic, stratified.survey_test(sample, model, fit), level)


def _odds_ratio(sample: Sample, level: float | None) -> Effect | None:
    has_margins = sample.counts.any(axis=0).all() and sample.counts.any(axis=1).all()
    return effects.odds_ratio(sample, level) if has_margins else None


def _homogeneity(measure: Measure, sample: Sample, context: Context, seed: int) -> Decision | None:
    if sample.counts.size > _MOST_CELLS_FOR_HOMOGENEITY:
        return None
    fit = loglinear.fit(sample.counts, stratified.HOMOGENEOUS, progress=context.progress)
    if not fit.converged or not fit.df:
        return None
    if by_design := _by_design(measure, sample, stratified.HOMOGENEOUS, fit, context.level):
        return by_design
    sampling = Sampling(np.random.default_rng(seed), context.progress, context.level)
    return decide(_test_of(sample, stratified.HOMOGENEOUS, fit), measure, sampling)
