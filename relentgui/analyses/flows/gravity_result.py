"""What fitting a gravity model gives."""

from dataclasses import dataclass

from relentgui.analyses.flows.gravity_model import GravityModel
from relentgui.maths.arrays import Floats
from relentgui.maths.flows.gravity import Gravity
from relentgui.maths.significance.calibration import Discrepancy
from relentgui.maths.significance.decision import Decision
from relentgui.model.data.datasets import Table


@dataclass(frozen=True)
class Decay:
    """The effect of cost. `beta` is NaN where the other constraints already fix the mean cost."""

    beta: float
    error: float | None
    mean_cost: float | None


@dataclass(frozen=True)
class Nesting:
    """The distance of the data from quasi-symmetry, and that of the gravity model within it.

    `share` is the part of the gravity model's K that quasi-symmetry removes.
    """

    quasi_symmetry: Discrepancy
    within: Discrepancy
    share: float


@dataclass(frozen=True, eq=False, kw_only=True)
class GravityResult:
    """A gravity model that converged. `residuals` are Pearson's, and a part that the model lacks is None."""

    table: Table
    model: GravityModel
    fit: Gravity
    residuals: Floats
    decay: Decay | None
    stayer_factor: float | None
    nesting: Nesting | None
    decision: Decision
