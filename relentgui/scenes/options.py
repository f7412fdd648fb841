"""The options that scenes share."""

from typing import Any

from relentgui.model.data.datasets import Table
from relentgui.model.options import AvailableData, Choice, IntegerOption, RealOption
from relentgui.model.options.sample_size import SampleSizeOptions
from relentgui.scenes.cells import CellVector, FromCounts, FromLabels, Groups, cells_of

USUAL_N = 20
"""The sample size of a scene that needs one, when the table holds only proportions."""


def two_way(available: AvailableData) -> tuple[int, int] | None:
    """The shape of a two-way table whose cells can all be shown, or None for any other dataset."""
    cells = cells_of(available)
    table = available.dataset
    if not (isinstance(table, Table) and cells.whole and cells.included.all() and table.values.ndim == 2):
        return None
    rows, columns = table.values.shape
    return (rows, columns) if min(rows, columns) > 1 else None


def views(available: AvailableData) -> dict[str, str]:
    """The views that suit the number of cells, the most usual first."""
    size = int(cells_of(available).included.sum())
    offered = {}
    if size == 2:
        offered["segment"] = "Segment"
    if size == 3:
        offered["triangle"] = "Triangle"
    if size == 4:
        offered["tetrahedron"] = "Tetrahedron"
    if size > 3:
        offered["groups"] = "Triangle of groups"
    offered["bars"] = "Bars"
    return offered


def view_option(*, bars_first: bool = False) -> Choice:
    """The choice of view.

    With `bars_first`, categories that no simplex can show start as bars and not as groups.
    """

    def offered(available: AvailableData) -> dict[str, str]:
        choices = views(available)
        return dict(reversed(choices.items())) if bars_first and next(iter(choices)) == "groups" else choices

    return Choice("View", offered, help="How the distributions are drawn.", shared="scene.view")


def groups_option() -> Groups:
    """The groups into which the cells are merged to make a triangle."""
    text = "Give the same name to the categories of one group. Three groups make a triangle."
    return Groups("Groups", help=text, shared="scene.groups", when={"view": ("groups",)})


def angle_options(**when: tuple[str, ...]) -> tuple[RealOption[float], RealOption[float]]:
    """The turn and the tilt of a tetrahedron."""
    text = "In degrees. Dragging the background does the same."
    settings: dict[str, Any] = {"help": text, "when": when or {"view": ("tetrahedron",)}, "minor": True}
    return (
        RealOption("Turn", 25.0, -180, 180, slider=(-180, 180), shared="scene.turn", **settings),
        RealOption("Tilt", 15.0, -90, 90, slider=(-90, 90), shared="scene.tilt", **settings),
    )


def data_option(**settings: Any) -> FromCounts:
    """The data point, which starts on the table's counts."""
    text = "What if the data were these? The table keeps its counts, and Reset goes back to them."
    return FromCounts("Data f", help=text, shared="scene.data", distribution=True, **settings)


def feature_option(**settings: Any) -> CellVector:
    """A number for each category, whose mean is constrained or fitted."""
    text = "A number for each category, such as the face of a die."
    return FromLabels("Feature a", help=text, shared="scene.feature", **settings)


def size_option() -> IntegerOption[int | None]:
    """The size of a sample."""
    text = "The number of observations in a sample. Left blank, it is that of the table."
    return IntegerOption(
        "n",
        None,
        1,
        1e15,
        slider=(1, 1000),
        logarithmic=True,
        blank="the data’s",
        rest=USUAL_N,
        help=text,
        shared="scene.n",
        term="sample_size",
    )


class SceneOptions(SampleSizeOptions, prefix="scene"):
    """The options of every scene that draws the table."""

    view = view_option()
    turn, tilt = angle_options()
    groups = groups_option()


class BarsFirstOptions(SampleSizeOptions, prefix="scene"):
    """For a scene whose figures are about the table itself, which groups would change."""

    view = view_option(bars_first=True)
    turn, tilt = angle_options()
    groups = groups_option()
