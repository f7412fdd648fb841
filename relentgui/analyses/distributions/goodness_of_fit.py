"""Fisher's test of a single hypothesis, equation (6), and the test of a family, equations (7) and (8)."""

from relentgui.analyses.common.one_way import distribution_requirement, groups_option, on_included, other_option
from relentgui.analyses.common.significance import require_counts, run_test, simulate_option
from relentgui.analyses.distributions import fit_hypotheses, goodness_of_fit_report, two_samples
from relentgui.analyses.distributions.count_labels import MOST_VALUE
from relentgui.analyses.distributions.fit_hypotheses import CountLaw, GroupShares, Hypothesis
from relentgui.analyses.distributions.goodness_of_fit_report import GoodnessOfFit
from relentgui.analyses.distributions.two_samples import TwoSamples
from relentgui.maths.information.divergence import deviance_residuals, pearson_residuals
from relentgui.maths.information.estimates import Estimate, relative_entropy_estimate
from relentgui.maths.significance.decision import Decision
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.datasets import Table
from relentgui.model.options import Choice, IntegerOption, Switch, Vector, model_option, seed_option
from relentgui.model.options.sample_size import SampleSizeOptions
from relentgui.model.report.blocks import Report
from relentgui.model.selection import OneVariable

FAMILIES = {
    "model": "The model below",
    "uniform": "Equal shares",
    "dataset": "Another dataset",
    "groups": "Shares of groups",
    "binomial": "A binomial law",
    "poisson": "A Poisson law",
}


class Options(SampleSizeOptions, prefix="goodness-of-fit"):
    """The model or the family that is tested."""

    family = Choice("Test against", FAMILIES, help="One distribution, or a family that is fitted to the data.")
    groups = groups_option(when={"family": ("groups",)})
    shares = Vector(
        "Shares of the groups",
        help="One probability a group, in their order of first appearance. Left blank, the model is summed over each.",
        free=True,
        distribution=True,
        when={"family": ("groups",)},
    )
    model = model_option(when={"family": ("model", "groups")})
    other = other_option(when={"family": ("dataset",)})
    population = Switch(
        "It is a whole population",
        help="The other dataset is a census or a theory, with no sampling error, so its proportions are exact.",
        when={"family": ("dataset",)},
    )
    trials = IntegerOption[int | None](
        "Trials",
        None,
        1,
        MOST_VALUE,
        help="The number of trials behind each count.",
        blank="the largest value",
        when={"family": ("binomial",)},
    )
    start = IntegerOption[int | None](
        "First value",
        None,
        0,
        MOST_VALUE,
        help="Number the categories in order from this value, whatever their labels.",
        blank="from the labels",
        when={"family": ("binomial", "poisson")},
    )
    simulate = simulate_option()
    seed = seed_option()


def compute(table: Table, options: Options, context: Context) -> GoodnessOfFit | TwoSamples:
    """Fit the hypothesis to the table, and test it."""
    require_counts(table)
    other = options.other if options.family == "dataset" else None
    if other is not None and not options.population and two_samples.are_samples(table, other):
        return two_samples.compute(table, other, context, seed=options.seed, show_draws=options.simulate)
    hypothesis = _hypothesis(table, options)

    def result_with(decision: Decision) -> GoodnessOfFit:
        return GoodnessOfFit(
            variable=table.axes[0].name,
            hypothesis=hypothesis,
            pearson_residuals=pearson_residuals(hypothesis.counts, hypothesis.fitted),
            deviance_residuals=deviance_residuals(hypothesis.counts, hypothesis.fitted),
            decision=decision,
            k_estimate=_estimate_k(hypothesis, decision),
        )

    return run_test(table, hypothesis.test, result_with, context, seed=options.seed, show_draws=options.simulate)


def _estimate_k(hypothesis: Hypothesis, decision: Decision) -> Estimate | None:
    """The population's K from the model, if the counts have an n. It may be 0 unless the test says otherwise."""
    if decision.p_value is None or decision.is_saturated:
        return None
    if isinstance(hypothesis, GroupShares):
        estimate = relative_entropy_estimate(hypothesis.totals, hypothesis.shares, decision.level)
    else:
        model = hypothesis.fitted / hypothesis.counts.sum()
        fitted = 1 if isinstance(hypothesis, CountLaw) else 0
        estimate = relative_entropy_estimate(hypothesis.counts, model, decision.level, fitted=fitted)
    if estimate is None or decision.rejected:
        return estimate
    return estimate.reaching_zero()


def _hypothesis(table: Table, options: Options) -> Hypothesis:
    if options.family == "binomial":
        return fit_hypotheses.binomial(table, trials=options.trials, start=options.start)
    if options.family == "poisson":
        return fit_hypotheses.poisson(table, start=options.start)
    if options.family == "dataset":
        return fit_hypotheses.other_proportions(table, options.other)
    model = on_included(options.model, table, "model")
    if options.family == "groups":
        assert options.groups is not None
        return fit_hypotheses.group_shares(table, options.groups, model, options.shares)
    return fit_hypotheses.given_model(table, model)


def present(result: GoodnessOfFit | TwoSamples) -> Report:
    """The report of the counts against a model, or against another sample."""
    if isinstance(result, TwoSamples):
        return two_samples.present(result)
    return goodness_of_fit_report.present(result)


ANALYSIS = Analysis(
    title="Goodness of fit",
    summary="Could these counts come from this model? Fisher’s test of a single hypothesis.",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=OneVariable,
    requirement=distribution_requirement,
    examples=("mendel",),
)
