"""Gravity models of flows, by maximum entropy (Bavaud 2009, the end of section 4.3)."""

import math
from dataclasses import replace

import numpy as np

from relentgui.analyses.common.significance import require_counts, run_test
from relentgui.analyses.flows.flow_table import lay_out
from relentgui.analyses.flows.gravity_costs import is_named_as_costs
from relentgui.analyses.flows.gravity_model import GravityModel, Options, Term, specify
from relentgui.analyses.flows.gravity_report import present
from relentgui.analyses.flows.gravity_result import Decay, GravityResult, Nesting
from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress
from relentgui.maths.flows import square_tables
from relentgui.maths.flows.gravity import Gravity, bootstrap_test, fit_gravity, quasi_poisson_error
from relentgui.maths.information.divergence import pearson_residuals
from relentgui.maths.significance.calibration import Discrepancy, nested
from relentgui.maths.significance.decision import Decision
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.datasets import Table
from relentgui.model.selection import TwoVariables

MOST_PLACES = 1_000
_MOST_PLACES_UNASKED = 200


def _requirement(table: Table) -> str | None:
    if len(table.axes) != 2 or min(table.values.shape) < 2:
        return "a table of flows from origins to destinations"
    if max(table.values.shape) > MOST_PLACES:
        return f"at most {MOST_PLACES:,} places"
    return None


def _relevance(table: Table) -> Relevance:
    if max(table.values.shape) <= _MOST_PLACES_UNASKED and lay_out(table).is_square and not is_named_as_costs(table):
        return Relevance.ORDINARY
    return Relevance.LOW


def compute(table: Table, options: Options, context: Context) -> GravityResult | None:
    """The fitted model with its test, or None if the fit does not converge."""
    require_counts(table)
    model = specify(table, options)
    design = model.design
    counts = model.flows.counts
    fit = fit_gravity(counts, design, context.progress)
    if not fit.converged:
        if design.balanced:
            raise Refusal("No balanced flows meet these constraints. Untick one of them.", "constraints")
        return None
    statistic = fit.measure(counts)
    untested = GravityResult(
        table=table,
        model=model,
        fit=fit,
        residuals=pearson_residuals(counts, fit.fitted),
        decay=_decay(model, fit, statistic),
        stayer_factor=_stayer_factor(model, fit),
        nesting=None,
        decision=Decision(table.measure, statistic, None, context.level),
    )
    # Balance is imposed and not estimated, and a prior taken from the data is not a fixed hypothesis.
    prior_matters = options.prior != "uniform" and not (design.holds_outflows and design.holds_inflows)
    if design.balanced or prior_matters:
        return untested
    nesting = _nesting(model, fit, statistic, context.progress)
    return run_test(
        table,
        bootstrap_test(design, fit, statistic),
        lambda decision: replace(untested, nesting=nesting, decision=decision),
        context,
        seed=options.seed,
        show_draws=options.simulate,
    )


def _decay(model: GravityModel, fit: Gravity, statistic: Discrepancy) -> Decay | None:
    if Term.COST not in model.terms:
        return None
    index = model.terms.index(Term.COST)
    beta = -float(fit.theta[index]) + 0.0
    error = math.nan
    if math.isfinite(beta) and not model.design.balanced and statistic.df:
        error = quasi_poisson_error(float(fit.errors[index]), statistic)
    mean_cost = None
    if model.costs is not None:
        used = model.flows.included
        mean_cost = float(model.flows.counts[used] @ model.costs.values[used]) / statistic.n
    return Decay(beta, error if math.isfinite(error) else None, mean_cost)


def _stayer_factor(model: GravityModel, fit: Gravity) -> float | None:
    if Term.STAYERS not in model.terms:
        return None
    theta = float(fit.theta[model.terms.index(Term.STAYERS)])
    if math.isnan(theta):
        return None
    return math.exp(theta) if theta < 700 else math.inf


def _nesting(model: GravityModel, fit: Gravity, statistic: Discrepancy, progress: Progress) -> Nesting | None:
    """The model lies within quasi-symmetry only if its costs are the same both ways."""
    flows = model.flows
    if not flows.is_square:
        return None
    features = model.design.features
    pairs = flows.included & flows.included.T
    if not np.allclose(features[:, pairs], features.mT[:, pairs], rtol=1e-9, atol=0):
        return None
    larger = square_tables.quasi_symmetry(flows.counts, flows.included, progress)
    if not larger.converged:
        return None
    within = nested(flows.counts, fit, larger)
    if not within.df:
        return None
    share = min(1.0, within.g2 / statistic.g2) if statistic.g2 else 0.0
    return Nesting(larger.measure(flows.counts), within, share)


ANALYSIS = Analysis(
    title="Gravity model",
    summary="How do flows fall with cost, and which places push and pull?",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=TwoVariables,
    relevance_to_cases=Relevance.LOW,
    requirement=_requirement,
    relevance=_relevance,
    examples=("us-migration", "us-region-distances"),
)
