"""What the analysis of a log-linear model finds."""

from dataclasses import dataclass

from relentgui.analyses.common.cross_tables import Residuals
from relentgui.maths.arrays import Floats
from relentgui.maths.significance.calibration import Discrepancy, PValue
from relentgui.maths.significance.decision import Decision
from relentgui.maths.tables.hierarchy import Model
from relentgui.maths.tables.loglinear import Decomposition
from relentgui.maths.tables.parameters import Estimates
from relentgui.model.data.datasets import Table


@dataclass(frozen=True)
class Unconverged:
    """A model whose fit did not converge, with the names of the table's variables."""

    model: Model
    names: list[str]


@dataclass(frozen=True)
class LargerModel:
    """The model that a nested test takes to hold, with its own p unless that takes a long simulation."""

    model: Model
    discrepancy: Discrepancy
    p_value: PValue | None


@dataclass(frozen=True)
class InformationSplit:
    """The information about the `target` variable, decomposed once for each other variable, by its name.

    `p_values` has the p of the whole, then those of the marginal and the conditional part of each decomposition.
    """

    target: str
    by_given: dict[str, Decomposition]
    p_values: list[PValue | None]


@dataclass(frozen=True)
class OddsRatios:
    """The logarithms of the adjusted odds ratios of the axis `outcome`, and the model that gives them."""

    outcome: int
    model: Model
    estimates: Estimates


@dataclass(frozen=True, eq=False)
class LoglinearResult:
    """The fit and test of a model.

    `discrepancy` is the model's own, while `decision` is about its difference from any `larger` model.
    `compared` holds every model fitted, the best first if they are `ranked_by` "aic" or "bic".
    """

    table: Table
    model: Model
    fitted: Floats
    residuals: Residuals
    discrepancy: Discrepancy
    decision: Decision
    larger: LargerModel | None
    compared: dict[Model, Discrepancy]
    other_p_values: dict[Model, PValue | None]
    ranked_by: str | None
    independence_k: float
    split: InformationSplit | None
    winner: Model | None
    """The best model of a search, if the table has the n that a criterion needs."""
    estimates: Estimates | None
    """The parameters of the winner, or else of the model, unless they are too many."""
    odds_ratios: OddsRatios | None
    has_errors: bool
    """The table has an n or a design, so the standard errors of the estimates mean something."""

    @property
    def names(self) -> list[str]:
        """The names of the variables."""
        return [axis.name for axis in self.table.axes]

    @property
    def tested(self) -> list[Model]:
        """The model, then the larger one if there is one."""
        return [self.model] if self.larger is None else [self.model, self.larger.model]

    @property
    def p_values(self) -> list[PValue | None]:
        """The p of each model that is compared, which is the one it gets when it is chosen."""
        known = dict(self.other_p_values)
        if self.larger is None and not self.decision.pending:
            known[self.model] = self.decision.p_value
        return [known.get(model) for model in self.compared]

    @property
    def forced_empty_cells(self) -> int:
        """How many cells the margins force to be empty."""
        return int((self.table.included & (self.fitted == 0)).sum())
