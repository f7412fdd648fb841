"""What an I-projection gives, for each kind of knowledge (Bavaud 2009, sections 4.2 and 4.3)."""

from dataclasses import dataclass
from typing import TypeAlias

from relentgui.maths.arrays import Floats
from relentgui.maths.maximum_entropy.projection import Relation
from relentgui.model.data.datasets import Table


@dataclass(frozen=True, eq=False)
class Setting:
    """The categories, the prior over them, and the data's shares if there is a table."""

    axis: str
    labels: tuple[str, ...]
    prior: Floats
    data: Floats | None = None


@dataclass(frozen=True, eq=False)
class MeanCurve:
    """The mean of one feature as its θ moves and the others stay: figure 2 of the paper."""

    thetas: Floats
    means: Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class MeanConstraint:
    """A constraint on the mean of a feature, as the projection meets it. A target not typed is the data's."""

    quantity: str
    feature: Floats
    relation: Relation
    target: float
    is_typed: bool
    prior_mean: float
    mean: float
    theta: float
    curve: MeanCurve | None


@dataclass(frozen=True, eq=False, kw_only=True)
class _Projected:
    """A projection. `holds_data` says that the data meet what is known."""

    distribution: Floats
    holds_data: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class OnMeans(_Projected):
    """A projection on linear constraints."""

    constraints: tuple[MeanConstraint, ...]
    is_on_boundary: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class OnUnseen(_Projected):
    """A projection that empties some categories. `reverse_k` is K(prior‖projection)."""

    unseen: tuple[str, ...]
    reverse_k: float


@dataclass(frozen=True, eq=False, kw_only=True)
class OnGroups(_Projected):
    """A projection on the shares of groups. `membership` names the group of each category."""

    membership: tuple[str, ...]
    names: tuple[str, ...]
    prior_shares: Floats
    shares: Floats
    groups_k: float


@dataclass(frozen=True, eq=False, kw_only=True)
class OnSymmetry(_Projected):
    """A projection on symmetric tables, beside the maximum-likelihood `fit`, whose K(prior‖fit) is `fit_k`.

    The matrices have `labels` both ways. `distribution` is flat, in the order of the table's own cells.
    """

    labels: tuple[str, ...]
    prior: Floats
    projection: Floats
    fit: Floats
    fit_k: float


Answer: TypeAlias = OnMeans | OnUnseen | OnGroups | OnSymmetry


@dataclass(frozen=True)
class BinomialLaw:
    """The binomial law that a projection is. It `is_truncated` if the prior lacks some of its values."""

    trials: int
    p: float
    is_truncated: bool


@dataclass(frozen=True)
class PoissonLaw:
    """The Poisson law that a projection is. It `is_truncated` if the prior lacks some of its likely values."""

    rate: float
    is_truncated: bool


@dataclass(frozen=True)
class Pythagoras:
    """K from the data to the prior, and from the data to the projection."""

    to_prior: float
    to_projection: float


@dataclass(frozen=True, eq=False, kw_only=True)
class MaxentResult:
    """A projection, with `k` = K(projection‖prior). `dataset` holds it as a table."""

    setting: Setting
    answer: Answer
    k: float
    entropy: float
    prior_entropy: float
    law: BinomialLaw | PoissonLaw | None
    pythagoras: Pythagoras | None
    dataset: Table
