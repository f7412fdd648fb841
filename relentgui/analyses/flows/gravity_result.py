"""What fitting a gravity model gives."""

from dataclasses import dataclass

from relentgui.analyses.flows.gravity_decay import Decay, DecayComparison
from relentgui.analyses.flows.gravity_model import GravityModel
from relentgui.maths.arrays import Floats
from relentgui.maths.flows.gravity import Gravity
from relentgui.maths.significance.calibration import Discrepancy
from relentgui.maths.significance.decision import Decision
from relentgui.model.data.datasets import Table


@dataclass(frozen=True)
class Nesting:
    """The distance of the data from quasi-symmetry, and that of the gravity model within it.

    `share` is the part of the gravity model's K that quasi-symmetry removes. Chi-square gives no p if the flows
    are sparse.
    """

    quasi_symmetry: Discrepancy
    within: Discrepancy
    share: float
    is_sparse: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class GravityResult:
    """A gravity model that converged. `residuals` are Pearson's, and a part that the model lacks is None."""

    table: Table
    model: GravityModel
    fit: Gravity
    residuals: Floats
    decay: Decay | None
    comparison: DecayComparison | None
    stayer_factor: float | None
    nesting: Nesting | None
    decision: Decision
