"""What fitting the four models of a square table gives. Models are named by their keys in `square_tests`."""

from collections.abc import Mapping
from dataclasses import dataclass

from relentgui.analyses.common.cross_tables import Residuals
from relentgui.analyses.flows.square_alignment import Square
from relentgui.maths.arrays import Floats
from relentgui.maths.flows.asymmetry import AsymmetricPairs
from relentgui.maths.flows.square_tables import PushAndPull
from relentgui.maths.flows.square_tests import SYMMETRY
from relentgui.maths.significance.calibration import Discrepancy, PValue
from relentgui.maths.significance.decision import Decision
from relentgui.model.data.datasets import Table


@dataclass(frozen=True)
class Unconverged:
    """A model that the test needs, and whose fit did not converge."""

    model: str


@dataclass(frozen=True, eq=False, kw_only=True)
class SquareTableResult:
    """The test of `model`, alone or `within` a larger one, with its `fitted` counts and Pearson's `residuals`.

    `statistics` has each model that converged. `other_p_values` has the p of each against any table, apart from the
    test that `decision` holds. It is None where there is no test, or the simulation would be long.
    `residuals` leaves out the diagonal, and `cells` does not.
    """

    table: Table
    square: Square
    is_transposed: bool
    model: str
    within: str | None
    fitted: Floats
    residuals: Floats
    cells: Residuals
    statistics: Mapping[str, Discrepancy]
    other_p_values: Mapping[str, PValue | None]
    effects: PushAndPull | None
    pairs: AsymmetricPairs
    decision: Decision

    @property
    def unequal_pairs(self) -> list[int]:
        """The places of the pairs whose two flows differ clearly. There are none while symmetry is kept."""
        symmetry = self.other_p_values.get(SYMMETRY, self.decision.p_value)
        level = self.decision.level
        if not self.table.has_sample_size or (symmetry is not None and not symmetry.rejects(level)):
            return []
        return [place for place, p in enumerate(self.pairs.p_values) if p <= level]
