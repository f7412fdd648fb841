"""Bayesian selection among simple hypotheses, equation (15)."""

import math

import numpy as np

from relentgui.analyses.common.one_way import distribution_requirement, on_included
from relentgui.analyses.common.significance import require_counts
from relentgui.analyses.distributions.bayes_report import Posterior, Selection, present
from relentgui.analyses.distributions.misfit import misfit_of_all
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.distributions import bayes
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.datasets import Table
from relentgui.model.options import Vector, hypotheses_option, seed_option
from relentgui.model.options.sample_size import SampleSizeOptions
from relentgui.model.selection import OneVariable


class Options(SampleSizeOptions, prefix="bayes"):
    """The hypotheses, and the prior probability of each."""

    model = hypotheses_option()
    prior = Vector(
        "Prior",
        help="One probability a hypothesis, divided by their sum. Left blank, they are equal.",
        free=True,
        blank="Equal. Or weigh H1, H2… as in 3, 1",
        distribution=True,
        term="prior",
    )
    seed = seed_option()


def compute(table: Table, options: Options, context: Context) -> Selection:
    """Weigh each hypothesis by its prior and by its relative entropy from the data."""
    require_counts(table)
    if len(options.model) < 2:
        raise Refusal("Give at least two hypotheses.", "model")
    models = np.stack([on_included(model, table, "model") for model in options.model])
    prior = np.full(len(models), 1 / len(models)) if options.prior is None else options.prior
    if len(prior) != len(models):
        raise Refusal(f"There are {len(models)} hypotheses, and the prior gives {len(prior)} values.", "prior")
    k = bayes.divergences(table.counts, models)
    if not np.isfinite(k[prior > 0]).any():
        message = "The data refute every hypothesis with a positive prior: each forbids a category that was seen."
        raise Refusal(message, "model")

    are_examples = not options.is_given("model")
    posterior = None
    misfit = None
    if table.has_sample_size and not are_examples:
        posterior = _posterior(k, prior, table.total)
        closest_first = [models[index] for index in np.argsort(k, kind="stable") if prior[index] > 0]
        misfit = misfit_of_all(table, closest_first, context, options.seed)
    sizes = _sizes_to_plot(k, prior, posterior)
    return Selection(
        table=table,
        data=table.counts / table.total,
        models=models,
        prior=prior,
        k=k,
        closest=int(np.where(prior > 0, k, np.inf).argmin()),
        are_examples=are_examples,
        posterior=posterior,
        misfit=misfit,
        sizes=sizes,
        posterior_by_size=np.exp(bayes.log_posterior(k, prior, sizes)),
    )


def _posterior(k: Floats, prior: Floats, n: float) -> Posterior:
    logs = bayes.log_posterior(k, prior, n)
    best, runner_up = np.argsort(-logs, kind="stable")[:2].tolist()
    return Posterior(
        n=n,
        logs=logs,
        best=best,
        runner_up=runner_up,
        is_tied=bool(logs[best] - logs[runner_up] < 1e-9),
        log10_bayes_factor=float(n * (k[runner_up] - k[best])) / math.log(10),
    )


def _sizes_to_plot(k: Floats, prior: Floats, posterior: Posterior | None) -> Floats:
    """Sample sizes that span the data's own, and run on until one hypothesis has won."""
    smallest = 1.0
    largest = max(bayes.deciding_size(k, prior), 30)
    if posterior is not None:
        smallest = min(smallest, posterior.n)
        largest = max(largest, 3 * posterior.n)
    return np.geomspace(smallest, largest, 200)


ANALYSIS = Analysis(
    title="Bayesian selection",
    summary="How probable is each of several models, after the data?",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=OneVariable,
    requirement=distribution_requirement,
    examples=("mendel",),
)
