"""The pairwise maximum-entropy model of binary variables, and how much of their dependence it explains."""

import numpy as np

from relentgui.analyses.common.significance import require_counts
from relentgui.analyses.maximum_entropy.ising_report import DRAWS, IsingResult, Spins, present
from relentgui.errors import Refusal
from relentgui.maths.arrays import subprogress
from relentgui.maths.information.divergence import entropy
from relentgui.maths.maximum_entropy import ising, ising_evidence
from relentgui.maths.significance.calibration import Sampling
from relentgui.maths.significance.decision import TESTABLE
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.options import AvailableData, MultiChoice, seed_option
from relentgui.model.options.sample_size import SampleSizeOptions
from relentgui.model.selection import BinaryVariables

_MOST_VARIABLES = 16
_POSITIVE_LABELS = {"1", "+1", "+", "yes", "y", "true", "on", "up", "high", "right", "present"}


def _binary_variables(table: Table) -> dict[str, str]:
    return {axis.name: axis.name for axis in table.axes if len(axis.labels) == 2}


def _choices(available: AvailableData) -> dict[str, str]:
    return _binary_variables(available.dataset) if isinstance(available.dataset, Table) else {}


class Options(SampleSizeOptions, prefix="ising"):
    """The variables of the model."""

    variables = MultiChoice("Variables", _choices, help="The binary variables to use. The default is all of them.")
    seed = seed_option()


def _requirement(table: Table) -> str | None:
    return None if len(_binary_variables(table)) > 1 else "two or more variables with two categories each"


def compute(table: Table, options: Options, context: Context) -> IsingResult:
    """The pairwise fit, the test of independence, and the share that pairs would explain in samples from the fit."""
    require_counts(table)
    spins = _spins(table, options.variables)
    fit = ising.fit(spins.observed, spins.allowed, subprogress(context.progress, 0, 3))
    rng = np.random.default_rng(options.seed)
    is_whole = table.measure == "counts"
    evidence = None
    if fit.converged and table.measure in TESTABLE:
        sampling = Sampling(rng, subprogress(context.progress, 1, 3), context.level)
        evidence = ising_evidence.weigh(spins.observed, spins.allowed, fit, table.total, sampling, is_whole=is_whole)
    share_if_pairwise = None
    if evidence and evidence.has_pairs and is_whole and len(spins.axes) > 2:
        progress = subprogress(context.progress, 2, 3)
        size = round(table.total)
        share_if_pairwise = ising.mean_sampled_share(fit.fitted, spins.allowed, size, DRAWS, rng, progress)
    return IsingResult(
        spins=spins,
        n=table.total if table.has_sample_size else None,
        fit=fit,
        measure=table.measure,
        evidence=evidence,
        entropy=entropy(fit.fitted),
        observed_moments=ising.pair_moments(spins.observed),
        fitted_moments=ising.pair_moments(fit.fitted),
        share_if_pairwise=share_if_pairwise,
    )


def _varies(table: Table, index: int) -> bool:
    return bool(np.moveaxis(table.counts, index, 0).reshape(2, -1).any(axis=1).all())


def _spins(table: Table, names: tuple[str, ...]) -> Spins:
    chosen = [index for index, axis in enumerate(table.axes) if axis.name in names]
    varying = [index for index in chosen if _varies(table, index)]
    if not 2 <= len(varying) <= _MOST_VARIABLES:
        raise Refusal(
            f"The exact fit takes from 2 to {_MOST_VARIABLES} binary variables that vary, not {len(varying)}.",
            "variables",
        )
    unused = tuple(index for index in range(len(table.axes)) if index not in varying)
    counts = table.counts.sum(axis=unused)
    allowed = np.any(table.included, axis=unused)
    axes = [table.axes[index] for index in varying]
    for position, axis in enumerate(axes):
        if axis.labels[0].casefold() in _POSITIVE_LABELS:
            axes[position] = Axis(axis.name, axis.labels[::-1])
            counts = np.flip(counts, position)
            allowed = np.flip(allowed, position)
    return Spins(
        axes=tuple(axes),
        observed=counts / table.total,
        allowed=allowed,
        constant=tuple(table.axes[index].name for index in unused if index in chosen),
        summed_over=tuple(table.axes[index].name for index in unused if index not in chosen),
    )


ANALYSIS = Analysis(
    title="Ising model",
    summary="How much of the dependence among binary variables do pairs explain?",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=BinaryVariables,
    requirement=_requirement,
    quick=False,
    examples=("lsat",),
)
