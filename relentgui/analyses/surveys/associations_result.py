"""What the map of a survey holds."""

from dataclasses import dataclass

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.surveys.forward_selection import ForwardSelection
from relentgui.maths.surveys.pairs import Pairs
from relentgui.maths.surveys.ranking import Explanation
from relentgui.maths.surveys.synergy import Synergy
from relentgui.model.selection.whole_survey import Survey


@dataclass(frozen=True, eq=False)
class Picture:
    """As many variables as a picture can name, in clustered order, with their own tree and places."""

    shown: Ints
    tree: Ints
    places: Floats


@dataclass(frozen=True, eq=False)
class OutcomeResult:
    """What goes with the variable at `place`. `held_out` has a share for each step of the selection."""

    place: int
    ranking: tuple[Explanation, ...]
    selection: ForwardSelection
    held_out: tuple[float, ...]
    synergies: tuple[Synergy, ...]


@dataclass(frozen=True, eq=False)
class AssociationsResult:
    """All pairs of a survey's variables, each known by its place in `survey.subjects`.

    `ranked_pairs` (k, 2) has the tested pairs: the related ones and then the rest, each by falling information.
    `order` keeps related variables together.
    """

    survey: Survey
    pairs: Pairs
    ranked_pairs: Ints
    order: Ints
    tree: Ints
    picture: Picture
    outcome: OutcomeResult | None
