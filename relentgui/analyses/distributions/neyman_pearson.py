"""The test between two simple hypotheses, section 3.3: both errors, their rates, and the n that they need."""

import numpy as np

from relentgui.analyses.common.one_way import distribution_requirement, on_included
from relentgui.analyses.distributions.misfit import misfit_of_all
from relentgui.analyses.distributions.neyman_pearson_report import present
from relentgui.analyses.distributions.neyman_pearson_result import (
    Boundary,
    Choice,
    Design,
    ErrorsBySize,
    Observation,
    TwoHypotheses,
)
from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress, subprogress
from relentgui.maths.distributions import neyman_pearson
from relentgui.maths.distributions.neyman_pearson import FULL, MOST_N, QUICK, Effort
from relentgui.maths.distributions.ratio_law import Law, tie_threshold
from relentgui.maths.information import chernoff
from relentgui.maths.information.divergence import relative_entropy
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.datasets import Table
from relentgui.model.options import IntegerOption, RealOption, model_option, rival_option, seed_option
from relentgui.model.options.sample_size import SampleSizeOptions
from relentgui.model.selection import OneVariable

MOST_RATIOS = 2_000
"""The most categories with different likelihood ratios."""

_DEFAULT_N = 100


class Options(SampleSizeOptions, prefix="neyman-pearson"):
    """The two hypotheses, the threshold, the sample size and the errors that are wanted."""

    null = model_option("Model (the null)")
    alternative = rival_option("Rival (the alternative)")
    tau = RealOption[float | None](
        "Threshold τ, typed in nats",
        None,
        -1e4,
        1e4,
        help="The model is rejected when K(f‖model) − K(f‖rival) reaches it. 0 treats both alike.",
        term="neyman_pearson_test",
        blank="set by the level",
    )
    n = IntegerOption[int | None](
        "Sample size",
        None,
        1,
        MOST_N,
        help="The n at which the errors are found.",
        blank="the data’s, or 100",
        term="sample_size",
    )
    alpha = RealOption[float | None](
        "Wanted α", None, 1e-12, 0.5, help="The first error, for the n that is needed.", blank="the level"
    )
    beta = RealOption[float]("Wanted β", 0.2, 1e-12, 0.5, help="The second error, for the n that is needed.")
    seed = seed_option()


def compute(table: Table | None, options: Options, context: Context) -> TwoHypotheses:
    """Find the errors of the test, and apply it to the table if there is one."""
    design = _design(table, options, context.level)
    null = design.null
    alternative = design.alternative
    observed_n = _sample_size_of(table)
    law = _law(design, options.n or observed_n or _DEFAULT_N)
    errors = neyman_pearson.errors(law, design.tau, design.level)
    alpha_rate, beta_rate = chernoff.error_rates(null, alternative, errors.tau)
    chernoff_point = chernoff.chernoff(null, alternative)
    wanted_alpha = options.alpha or context.level
    needed = neyman_pearson.sample_size(
        null, alternative, wanted_alpha, options.beta, options.seed, subprogress(context.progress, 0, 2)
    )

    variable = "Category"
    labels = tuple(str(index + 1) for index in range(len(null)))
    data = None
    observation = None
    lacks_rival = observed_n > 0 and not options.is_given("alternative")
    if table is not None:
        variable = table.axes[0].name
        labels = table.cell_labels
        if table.total > 0:
            data = table.counts / table.total
        if observed_n > 0 and not lacks_rival:
            observation = _observation(table, design, law, context)
    return TwoHypotheses(
        design=design,
        variable=variable,
        labels=labels,
        data=data,
        observation=observation,
        lacks_rival=lacks_rival,
        law=law,
        errors=errors,
        alpha_rate=alpha_rate,
        beta_rate=beta_rate,
        chernoff_information=chernoff_point.information,
        boundary=None if chernoff_point.point is None else _boundary(design, errors.tau),
        wanted_alpha=wanted_alpha,
        wanted_beta=options.beta,
        needed=needed,
        by_size=_errors_by_size(design, law.n, alpha_rate, beta_rate, subprogress(context.progress, 1, 2)),
    )


def _design(table: Table | None, options: Options, level: float) -> Design:
    null = on_included(options.null, table, "null")
    alternative = on_included(options.alternative, table, "alternative")
    if len(null) != len(alternative):
        message = f"The model has {len(null)} categories and the rival {len(alternative)}. Give them as many."
        raise Refusal(message, "alternative")
    if np.allclose(null, alternative, rtol=1e-9, atol=0):
        raise Refusal("The rival is the same as the model. Change one of them.", "alternative")
    merged_null, _ = neyman_pearson.merged(null, alternative)
    if len(merged_null) > MOST_RATIOS:
        raise Refusal(f"The two may differ in at most {MOST_RATIOS:,} ratios. Merge some categories.", "alternative")
    return Design(null, alternative, options.tau, level, options.seed)


def _sample_size_of(table: Table | None) -> int:
    """The number of observations, which is 0 for proportions and for no table."""
    if table is None or not table.has_sample_size:
        return 0
    n = round(table.total)
    if n > MOST_N:
        raise Refusal("The errors can be found for at most 10¹² observations.")
    return n


def _law(design: Design, n: int, effort: Effort = FULL) -> Law:
    rng = np.random.default_rng(design.seed)
    return neyman_pearson.law(design.null, design.alternative, n, rng, design.tau, effort)


def _boundary(design: Design, tau: float) -> Boundary:
    mu = chernoff.mu_at(design.null, design.alternative, tau)
    return Boundary(mu, chernoff.multiplicative_mixture(design.null, design.alternative, mu))


def _observation(table: Table, design: Design, law_on_show: Law, context: Context) -> Observation:
    n = _sample_size_of(table)
    tau = design.tau
    if tau is None:
        law = law_on_show if law_on_show.n == n else _law(design, n)
        tau = law.at_level(design.level).tau
    statistic = neyman_pearson.statistic(table.counts, design.null, design.alternative)
    data = table.counts / table.total
    rejected = statistic is None or statistic >= tie_threshold(tau)
    misfit = misfit_of_all(table, (design.null, design.alternative), context, design.seed)
    choice: Choice = "neither"
    if statistic is not None and misfit is None:
        choice = _choice(design, statistic, rejected=rejected)
    return Observation(
        n=n,
        tau=tau,
        statistic=statistic,
        k_from_null=relative_entropy(data, design.null),
        k_from_alternative=relative_entropy(data, design.alternative),
        rejected=rejected,
        misfit=misfit,
        choice=choice,
    )


def _choice(design: Design, statistic: float, *, rejected: bool) -> Choice:
    """At a large n the level's τ lies near the model, and data can pass it while the rival is far less likely."""
    if not rejected:
        return "model"
    if design.tau is None and statistic <= 0:
        return "undecided"
    return "rival"


def _errors_by_size(design: Design, n: int, alpha_rate: float, beta_rate: float, progress: Progress) -> ErrorsBySize:
    """The errors at twelve sizes up to 2n, given their rates at a fixed threshold."""
    sizes = np.unique(np.ceil(np.arange(1, 13) / 6 * max(n, 6)))
    errors = []
    for index, size in enumerate(sizes):
        progress(index / len(sizes))
        errors.append(neyman_pearson.errors(_law(design, int(size), QUICK), design.tau, design.level))
    if design.tau is None:
        # At a fixed level α does not fall, and β falls at Stein's rate K(model‖rival).
        alpha_rate = 0.0
        beta_rate = relative_entropy(design.null, design.alternative)
    return ErrorsBySize(
        sizes=sizes,
        log_alphas=np.array([each.log_alpha for each in errors]),
        log_betas=np.array([each.log_beta for each in errors]),
        alpha_rate=alpha_rate,
        beta_rate=beta_rate,
    )


def _relevance(table: Table) -> Relevance:
    return Relevance.LOW if table.values.size > 200 else Relevance.ORDINARY


ANALYSIS = Analysis(
    title="Model against rival",
    summary="Which of two models, and with what errors? The Neyman-Pearson test.",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=OneVariable,
    requirement=distribution_requirement,
    relevance=_relevance,
    standalone=True,
    examples=("mendel",),
)
