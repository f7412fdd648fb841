"""Whether any of several hypotheses fits the data, which a choice among them takes for granted."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from relentgui.analyses.common.significance import p_value_if_chosen
from relentgui.maths.arrays import Floats
from relentgui.maths.distributions import goodness_of_fit
from relentgui.maths.significance.calibration import PValue
from relentgui.model.analysis import Context
from relentgui.model.data.datasets import Table

_SHARE_OF_LEVEL = 0.2
"""The choice may itself be wrong as often as the level, so this check is allowed to add only a little."""


@dataclass(frozen=True)
class Misfit:
    """That goodness of fit rejects every hypothesis at `level`. `best` is the largest of their p."""

    best: PValue
    level: float


def misfit_of_all(table: Table, models: Iterable[Floats], context: Context, seed: int) -> Misfit | None:
    """The misfit, or None once one of the models fits. The table must have a sample size."""
    strict = replace(context, level=context.level * _SHARE_OF_LEVEL)
    p_values = []
    for model in models:
        test = goodness_of_fit.procedure(table.counts, model)
        p_value = p_value_if_chosen(table, test, strict, seed=seed, may_simulate=True)
        assert p_value is not None
        if not p_value.rejects(strict.level):
            return None
        p_values.append(p_value)
    return Misfit(max(p_values, key=lambda each: each.log10_p), strict.level)
