"""Hierarchical log-linear models, their nested tests, and the decomposition of section 5.3.2 of Bavaud (2009)."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common.cross_tables import residuals_of
from relentgui.analyses.common.significance import p_value_if_chosen, require_counts, run_test, simulate_option
from relentgui.analyses.tables.loglinear_report import present
from relentgui.analyses.tables.loglinear_result import (
    InformationSplit,
    LargerModel,
    LoglinearResult,
    OddsRatios,
    Unconverged,
)
from relentgui.analyses.tables.two_way import has_many_variables
from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats, Progress, subprogress
from relentgui.maths.significance import rao_scott
from relentgui.maths.significance.calibration import Discrepancy, Fit, PValue
from relentgui.maths.significance.decision import Decision
from relentgui.maths.tables import hierarchy, loglinear, loglinear_tests, model_search, parameters
from relentgui.maths.tables.hierarchy import Model
from relentgui.maths.tables.sample import Sample
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.datasets import Table
from relentgui.model.options import Choice, axis_names, axis_names_or_none, seed_option
from relentgui.model.options.sample_size import SampleSizeOptions
from relentgui.model.options.terms import Terms, render_term
from relentgui.model.selection import SeveralVariables

MOST_VARIABLES = 12
MOST_CELLS = 5_000_000

_SIMULATED_CELLS = 200
_SIMULATED_MODELS = 5
"""In a table of up to so many cells, so many of the best models have their p simulated where it needs to be."""

_SEARCHES = {"none": "No search", "bic": "Rank models by BIC", "aic": "Rank models by AIC"}


class Options(SampleSizeOptions, prefix="loglinear"):
    """The model, a larger one to test it within, a search among models, and the variable to decompose."""

    model = Terms(
        "Model", lambda axes: hierarchy.of_order(axes, 1), help="The terms of the model to test.", term="model"
    )
    within = Terms(
        "Test within",
        lambda axes: hierarchy.of_order(axes, axes),
        help="A larger model that is taken to hold, for the nested test. The default allows any table.",
        folded=True,
    )
    outcome = Choice(
        "Outcome",
        axis_names_or_none,
        help="A variable to explain. Its odds ratios with each other variable are given, adjusted for the rest.",
        term="adjusted_odds_ratio",
    )
    search = Choice("Search", _SEARCHES, help="Fit many models and rank them: all of them, up to four variables.")
    split = Choice(
        "Decompose",
        axis_names,
        MOST_VARIABLES,
        help="The variable Z whose relation to the others is split into parts that add up.",
        applies=has_many_variables,
    )
    simulate = simulate_option()
    seed = seed_option()


def requirement(table: Table) -> str | None:
    """What the table lacks for a log-linear model, or None."""
    return None if len(table.axes) >= 2 else "a table of two or more variables"


def relevance(table: Table) -> Relevance:
    """High for a table that the test of independence cannot serve in full."""
    if len(table.axes) > 2 or not table.included.all():
        return Relevance.HIGH
    return Relevance.ORDINARY


def compute(table: Table, options: Options, context: Context) -> LoglinearResult | Unconverged:
    """Fit the model, test it alone or within the larger one, and compare it with others."""
    _require_size(table)
    counts = table.counts
    names = [axis.name for axis in table.axes]
    model = options.model
    within = None if options.within == hierarchy.of_order(len(names), len(names)) else options.within
    tested = [model] if within is None else [model, within]
    if within is not None:
        _require_nested(model, within, names)

    independence = hierarchy.of_order(len(names), 1)
    fits = _fit_each(table, [independence, *tested], context.progress)
    for terms in tested:
        if not fits[terms].converged:
            return Unconverged(terms, names)
    measured = {terms: fit.measure(counts) for terms, fit in fits.items() if fit.converged}
    compared = _compared(table, options.search, measured, context.progress)
    tester = _Tester(table, options.seed, context)
    simulated = {*itertools.islice(compared, _SIMULATED_MODELS), *tested}
    other_p_values = {
        terms: tester.p_value(counts, terms, table.included, may_simulate=terms in simulated)
        for terms in compared
        if within is not None or terms != model
    }
    larger = None if within is None else LargerModel(within, measured[within], other_p_values[within])
    split = _split_information(table, options.split, tester)
    sample = _sample_of(table)
    winner = next(iter(compared)) if options.search != "none" and table.has_sample_size else None
    estimates = _estimates(table, sample, winner or model, fits, context)
    odds_ratios = _odds_ratios(table, sample, options.outcome, context) if options.outcome in names else None
    residuals = residuals_of(counts, fits[model].fitted, table.included)

    def result_with(decision: Decision) -> LoglinearResult:
        return LoglinearResult(
            table=table,
            model=model,
            fitted=fits[model].fitted,
            residuals=residuals,
            discrepancy=measured[model],
            decision=decision,
            larger=larger,
            compared=compared,
            other_p_values=other_p_values,
            ranked_by=None if options.search == "none" else options.search,
            independence_k=measured[independence].k if independence in measured else math.inf,
            split=split,
            winner=winner,
            estimates=estimates,
            odds_ratios=odds_ratios,
            has_errors=table.has_sample_size or sample.design is not None,
        )

    larger_fit = None if within is None else (within, fits[within])
    test = loglinear_tests.procedure(counts, model, fits[model], table.included, larger_fit)
    return run_test(table, test, result_with, context, seed=options.seed, show_draws=options.simulate)


def _require_size(table: Table) -> None:
    require_counts(table)
    if len(table.axes) > MOST_VARIABLES or table.values.size > MOST_CELLS:
        raise Refusal(f"A log-linear model takes at most {MOST_VARIABLES} variables and {MOST_CELLS:,} cells.")


def _compared(
    table: Table, search: str, measured: dict[Model, Discrepancy], progress: Progress
) -> dict[Model, Discrepancy]:
    """The models of any search, the best first, and then those already `measured` that it did not meet."""
    if search == "none":
        return measured
    ranked = model_search.search(table.counts, table.included, by_aic=search == "aic", progress=progress)
    return ranked | {model: discrepancy for model, discrepancy in measured.items() if model not in ranked}


def _sample_of(table: Table) -> Sample:
    """A survey keeps its design unless its table is too large for that, and then it has Kish's n."""
    if table.design is None or table.values.size > rao_scott.MOST_CELLS or table.design.degrees_of_freedom < 1:
        return Sample(table.counts)
    return Sample(table.scaled_to_cases().counts, table.design)


def _estimates(
    table: Table, sample: Sample, model: Model, fits: dict[Model, Fit], context: Context
) -> parameters.Estimates | None:
    if not parameters.is_affordable(model, table.values.shape):
        return None
    fit = fits.get(model) or loglinear.fit(table.counts, model, table.included, context.progress)
    return parameters.estimates(sample, model, fit.fitted * (sample.n / table.total), context.level, context.progress)


def _odds_ratios(table: Table, sample: Sample, name: str, context: Context) -> OddsRatios:
    outcome = [axis.name for axis in table.axes].index(name)
    if not parameters.is_affordable(parameters.outcome_terms(len(table.axes), outcome), table.values.shape):
        raise Refusal("These variables have too many categories for adjusted odds ratios. Merge some.", "outcome")
    estimates = parameters.log_odds_ratios(sample, table.included, outcome, context.level, context.progress)
    if estimates is None:
        raise Refusal("The regression on this outcome did not converge. Merge some categories.", "outcome")
    if np.isnan(estimates.values).all():
        raise Refusal("Empty cells leave no odds ratio of this outcome finite. Merge some categories.", "outcome")
    return OddsRatios(outcome, parameters.logit_model(len(table.axes), outcome), estimates)


def _require_nested(model: Model, within: Model, names: Sequence[str]) -> None:
    if model == within:
        raise Refusal("The two models are the same. Tick a further term for the larger one.", "within")
    missing = [term for term in model if not hierarchy.holds(within, term)]
    if not missing:
        return
    are_exchanged = all(hierarchy.holds(model, term) for term in within)
    advice = "Exchange the two." if are_exchanged else "Add that term, or compare their AIC or BIC."
    term = render_term(missing[0], names)
    raise Refusal(f"These are not nested: the model has {term}, which the larger one lacks. {advice}", "within")


def _fit_each(table: Table, models: Sequence[Model], progress: Progress) -> dict[Model, Fit]:
    distinct = list(dict.fromkeys(models))
    return {
        model: loglinear.fit(table.counts, model, table.included, subprogress(progress, index, len(distinct)))
        for index, model in enumerate(distinct)
    }


@dataclass(frozen=True)
class _Tester:
    """Finds the p of the models that are listed beside the chosen one."""

    table: Table
    seed: int
    context: Context

    def p_value(self, counts: Floats, model: Model, included: Bools, *, may_simulate: bool) -> PValue | None:
        if not self.table.has_sample_size:
            return None
        fit = loglinear.fit(counts, model, included, lambda _: self.context.progress(1.0))
        test = loglinear_tests.procedure(counts, model, fit, included)
        may_simulate = may_simulate and counts.size <= _SIMULATED_CELLS
        return p_value_if_chosen(self.table, test, self.context, seed=self.seed, may_simulate=may_simulate)


def _split_information(table: Table, target: str, tester: _Tester) -> InformationSplit | None:
    names = [axis.name for axis in table.axes]
    if len(names) < 3 or not table.included.all():
        return None
    target_axis = names.index(target)
    by_given = {
        name: loglinear.decomposition(table.counts, axis, target_axis)
        for axis, name in enumerate(names)
        if axis != target_axis
    }
    parts: list[tuple[Floats, Model]] = []
    for name in by_given:
        whole, *marginal_and_conditional = loglinear.decomposition_parts(table.counts, names.index(name), target_axis)
        parts += marginal_and_conditional if parts else [whole, *marginal_and_conditional]
    p_values = [
        tester.p_value(counts, model, np.ones(counts.shape, dtype=bool), may_simulate=True) for counts, model in parts
    ]
    return InformationSplit(target, by_given, p_values)


ANALYSIS = Analysis(
    title="Log-linear model",
    summary="Which variables are related, and which only through others? Tick the terms of a model.",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=SeveralVariables,
    requirement=requirement,
    relevance=relevance,
    examples=("ucb-admissions",),
)
