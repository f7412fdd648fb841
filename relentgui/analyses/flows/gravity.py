"""Gravity models of flows, by maximum entropy (Bavaud 2009, the end of section 4.3)."""

import math
from dataclasses import replace

import numpy as np

from relentgui.analyses.common.significance import require_counts, run_test
from relentgui.analyses.flows.flow_table import lay_out
from relentgui.analyses.flows.gravity_decay import DecayStudy
from relentgui.analyses.flows.gravity_model import GravityModel, Options, Term, specify
from relentgui.analyses.flows.gravity_report import present
from relentgui.analyses.flows.gravity_result import GravityResult, Nesting
from relentgui.analyses.flows.gravity_selection import FlowsAndCosts
from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress
from relentgui.maths.flows import square_tables
from relentgui.maths.flows.gravity import Gravity, fit_gravity
from relentgui.maths.flows.gravity_inference import conditional_test
from relentgui.maths.information.divergence import pearson_residuals
from relentgui.maths.significance.calibration import SignificanceTest, nested
from relentgui.maths.significance.decision import Decision
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.datasets import Table

MOST_PLACES = 1_000
_MOST_PLACES_UNASKED = 200


def _requirement(table: Table) -> str | None:
    if len(table.axes) != 2 or min(table.values.shape) < 2:
        return "a table of flows from origins to destinations"
    if max(table.values.shape) > MOST_PLACES:
        return f"at most {MOST_PLACES:,} places"
    return None


def _relevance(table: Table) -> Relevance:
    if max(table.values.shape) > _MOST_PLACES_UNASKED:
        return Relevance.LOW
    # Flows are never exactly the same both ways, and distances are.
    flows = lay_out(table)
    return Relevance.ORDINARY if flows.is_square and not flows.is_symmetric else Relevance.LOW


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
    decay = None
    comparison = None
    if model.costs is not None and Term.COST in model.terms:
        study = DecayStudy(model, model.costs.values, table.has_sample_size, context)
        decay = study.measure(design, fit, is_power=model.is_power)
        comparison = study.compare()
    untested = GravityResult(
        table=table,
        model=model,
        fit=fit,
        residuals=pearson_residuals(counts, fit.fitted),
        decay=decay,
        comparison=comparison,
        stayer_factor=_stayer_factor(model, fit),
        nesting=None,
        decision=Decision(table.measure, statistic, None, context.level),
    )
    # Balance is imposed and not estimated, and a prior taken from the data is not a fixed hypothesis.
    prior_matters = options.prior != "uniform" and not (design.holds_outflows and design.holds_inflows)
    if design.balanced or prior_matters:
        return untested
    test = conditional_test(counts, design, fit)
    nesting = _nesting(model, fit, test, context.progress)
    return run_test(
        table,
        test,
        lambda decision: replace(untested, nesting=nesting, decision=decision),
        context,
        seed=options.seed,
        show_draws=options.simulate,
    )


def _stayer_factor(model: GravityModel, fit: Gravity) -> float | None:
    if Term.STAYERS not in model.terms:
        return None
    theta = float(fit.theta[model.terms.index(Term.STAYERS)])
    if math.isnan(theta):
        return None
    return math.exp(theta) if theta < 700 else math.inf


def _nesting(model: GravityModel, fit: Gravity, test: SignificanceTest, progress: Progress) -> Nesting | None:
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
    g2 = test.statistic.g2
    share = min(1.0, within.g2 / g2) if g2 else 0.0
    return Nesting(larger.measure(flows.counts), within, share, is_sparse=test.is_sparse)


ANALYSIS = Analysis(
    title="Gravity model",
    summary="How do flows fall with cost, and which places push and pull?",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=FlowsAndCosts,
    requirement=_requirement,
    relevance=_relevance,
    examples=("us-migration", "us-region-distances"),
)
