"""What the comparison of two texts, or of two groups of records, computes."""

from dataclasses import dataclass
from enum import StrEnum

from relentgui.maths.sequences.chernoff_rate import ChernoffRate
from relentgui.maths.significance.calibration import PValue
from relentgui.maths.texts.comparison import ChainComparison
from relentgui.maths.texts.discrimination import Discrimination
from relentgui.maths.texts.units import Yardstick
from relentgui.model.data.texts import Symbolic


class UnitKind(StrEnum):
    """What the test deals between the two sources."""

    INDIVIDUALS = "individuals"
    BLOCKS = "blocks"
    RANDOM_PARTS = "random-parts"


@dataclass(frozen=True, eq=False, kw_only=True)
class TextComparison:
    """Two sources compared at one order.

    alphabet_note: what was done, if anything, to give them one alphabet.
    unused_groups: how many groups the dataset has besides the two that are compared.
    unit_counts: how many units each source has.
    least_p: the least p that so many units can give.
    texts_differ: None if there are too few units for any p to reach the level.
    symbols_needed: the length of a passage that tells them apart, or infinity if none was found to.
    """

    first: Symbolic
    second: Symbolic
    alphabet_note: str
    unused_groups: int
    order: int
    level: float
    chains: ChainComparison
    df_nominal: int
    log10_p_chi_square: float
    unit_kind: UnitKind
    unit_counts: tuple[int, int]
    least_p: float
    p_value: PValue
    texts_differ: bool | None
    yardstick: Yardstick | None
    discrimination: Discrimination | None
    chernoff: ChernoffRate
    symbols_needed: float

    @property
    def is_too_close(self) -> bool:
        """Whether other deals could well turn the verdict."""
        return self.texts_differ is not None and self.p_value.is_too_close(self.level)
