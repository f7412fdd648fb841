"""The result of the test between two simple hypotheses."""

from dataclasses import dataclass
from typing import Literal

from relentgui.analyses.distributions.misfit import Misfit
from relentgui.maths.arrays import Floats
from relentgui.maths.distributions.neyman_pearson import SampleSize
from relentgui.maths.distributions.ratio_law import Errors, Law

Choice = Literal["model", "rival", "neither", "undecided"]


@dataclass(frozen=True, eq=False)
class Design:
    """The two hypotheses and the rule. With no `tau`, the threshold follows the level at each n."""

    null: Floats
    alternative: Floats
    tau: float | None
    level: float
    seed: int


@dataclass(frozen=True, kw_only=True)
class Observation:
    """The decision on data, at their own n and its τ. `statistic` is None if they refute both hypotheses.

    `rejected` says only that the statistic reaches τ. `choice` also weighs whether either hypothesis fits.
    """

    n: int
    tau: float
    statistic: float | None
    k_from_null: float
    k_from_alternative: float
    rejected: bool
    misfit: Misfit | None
    choice: Choice


@dataclass(frozen=True, eq=False)
class Boundary:
    """The distribution f(μ) with T = τ that is closest to both hypotheses."""

    mu: float
    point: Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class ErrorsBySize:
    """ln α and ln β at each sample size, and the rates at which they fall in the limit."""

    sizes: Floats
    log_alphas: Floats
    log_betas: Floats
    alpha_rate: float
    beta_rate: float


@dataclass(frozen=True, eq=False, kw_only=True)
class TwoHypotheses:
    """The errors of a design at the law's n, their rates, and the n that the wanted errors need.

    data: the table's shares, if it has any.
    observation: the decision, if the table has a sample size and the user gave a rival.
    lacks_rival: there are data to judge, but the rival is only the example.
    boundary: None if the hypotheses have no category in common.
    needed: None if no n within the limit is enough.
    """

    design: Design
    variable: str
    labels: tuple[str, ...]
    data: Floats | None
    observation: Observation | None
    lacks_rival: bool
    law: Law
    errors: Errors
    alpha_rate: float
    beta_rate: float
    chernoff_information: float
    boundary: Boundary | None
    wanted_alpha: float
    wanted_beta: float
    needed: SampleSize | None
    by_size: ErrorsBySize
