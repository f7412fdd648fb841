"""The pictures of all pairs: a heat map with names, a network, and an overview of a survey too large for names."""

import numpy as np

from relentgui.analyses.surveys.associations_result import AssociationsResult
from relentgui.analyses.surveys.signposts import Signposts
from relentgui.maths.arrays import Floats, Ints
from relentgui.model.report.links import Link, Targets
from relentgui.model.report.outlines import segments
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Heat, Line, Mark, Plot, Points, Scale, Shading, Tiles
from relentgui.model.units import UnitText, per_nat

MOST_SHOWN = 20
"""How many variables a picture names."""

_MOST_NAMED_ACROSS = 9
_MOST_OTHER_EDGES = 15
_LONGEST_NODE_NAME = 20
_SHADING_LABEL = "Information beyond chance"


def map_plots(result: AssociationsResult, signposts: Signposts) -> list[Plot]:
    """The heat map, the network and, if they leave variables out, the overview."""
    plots = [_heat_map(result, signposts), _network(result, signposts)]
    if len(result.order) > MOST_SHOWN:
        plots.append(_overview(result, signposts))
    return plots


def _shading(strengths: Floats) -> Shading:
    return Shading(0.0, float(strengths.max(initial=0.0)) or 1.0, _SHADING_LABEL, information=True)


def _figure(information: float) -> str:
    return UnitText(*(_three_places(information * per_nat(unit)) for unit in ("nats", "bits")))


def _three_places(amount: float) -> str:
    return f"{amount:.3f}" if amount >= 0.0005 else "<.001"


def _heat_map(result: AssociationsResult, signposts: Signposts) -> Plot:
    shown = result.picture.shown
    count = len(shown)
    rows, columns = np.nonzero(result.pairs.is_related[np.ix_(shown, shown)])
    strengths = result.pairs.corrected[shown[rows], shown[columns]]
    diagonal = np.arange(count)
    marks: list[Mark] = [
        Tiles(
            *_squares(diagonal, diagonal),
            names=("▸",) * count,
            ink=Ink.MUTED,
            opacity=0.18,
            label="What goes with this variable",
        )
    ]
    if len(strengths):
        figures = tuple(map(_figure, strengths))
        marks.append(Tiles(*_squares(columns, rows), values=strengths, shading=_shading(strengths), names=figures))

    def link_at(cell: int) -> Link:
        row, column = (int(shown[place]) for place in divmod(cell, count))
        return signposts.outcome(row) if row == column else signposts.crosstab(row, column)

    every_row, every_column = np.divmod(np.arange(count**2), count)
    x, x_end, y, y_end = _squares(every_column, every_row)
    across = down = tuple(signposts.named(shown))
    if count > _MOST_NAMED_ACROSS:
        across = tuple(str(number) for number in range(1, count + 1))
        down = tuple(f"{name}  {number}" for name, number in zip(down, across, strict=True))
    title = "Related pairs"
    if count < len(result.order):
        title = f"Related pairs among the {count} most related of {len(result.order):,} variables"
    return Plot(
        title,
        Scale(categories=across),
        Scale(categories=down, downward=True),
        tuple(marks),
        wide=True,
        tall=True,
        targets=(Targets("cell", link_at, x, y, x_end, y_end),),
    )


def _squares(columns: Ints, rows: Ints) -> tuple[Floats, Floats, Floats, Floats]:
    """The left, right, top and bottom of some cells."""
    return columns - 0.5, columns + 0.5, rows - 0.5, rows + 0.5


def _network(result: AssociationsResult, signposts: Signposts) -> Plot:
    picture = result.picture
    pairs = result.pairs
    x, y = np.full((2, len(result.order)), np.nan)
    x[picture.shown], y[picture.shown] = picture.places.T
    tree = picture.tree
    is_related = pairs.is_related[tree[:, 0], tree[:, 1]]
    others = _strongest_other_pairs(result)

    def lines(edges: Ints) -> tuple[Floats, Floats]:
        return segments(*x[edges.T]), segments(*y[edges.T])

    marks: list[Mark] = []
    if len(others):
        marks.append(Line(*lines(others), width=1, ink=Ink.MUTED, opacity=0.3, label="Other strong pairs"))
    if not is_related.all():
        marks.append(Line(*lines(tree[~is_related]), "dotted", 1, ink=Ink.MUTED, label="In the tree, but not related"))
    for edge in tree[is_related]:
        width = 1.5 + 5 * float(np.sqrt(pairs.corrected[edge[0], edge[1]] / (pairs.corrected.max() or 1.0)))
        marks.append(Line(*lines(edge[None]), width=width, opacity=0.55, label="The tree: thicker is stronger"))
    names = tuple(map(_node_name, signposts.named(picture.shown)))
    marks.append(Points(x[picture.shown], y[picture.shown], size=10, names=names, ink=Ink.TEXT))
    edges = np.concatenate([others, tree])
    firsts, seconds = edges.T
    targets = (
        Targets("edge", lambda edge: signposts.crosstab(*edges[edge]), x[firsts], y[firsts], x[seconds], y[seconds]),
        Targets("point", lambda node: signposts.outcome(picture.shown[node]), *picture.places.T),
    )
    title = "The network and its Chow-Liu tree"
    if len(picture.shown) < len(result.order):
        title = f"The network and Chow-Liu tree of the {len(picture.shown)} most related variables"
    across = Scale(hidden=True, limits=_with_margin(picture.places[:, 0], 0.16))
    up = Scale(hidden=True, limits=_with_margin(picture.places[:, 1], 0.1))
    return Plot(title, across, up, tuple(marks), wide=True, tall=True, targets=targets)


def _strongest_other_pairs(result: AssociationsResult) -> Ints:
    """Related pairs of the variables on show that are not in their tree."""
    ranked = result.ranked_pairs
    is_on_show = np.isin(ranked, result.picture.shown).all(axis=1)
    candidates = ranked[is_on_show & result.pairs.is_related[ranked[:, 0], ranked[:, 1]]]
    is_in_tree = (candidates[:, None] == result.picture.tree).all(axis=2).any(axis=1)
    return np.asarray(candidates[~is_in_tree][:_MOST_OTHER_EDGES])


def _node_name(name: str) -> str:
    """A long name loses its middle, since the items of one question differ at their ends."""
    half = _LONGEST_NODE_NAME // 2
    return name if len(name) <= _LONGEST_NODE_NAME + 1 else f"{name[:half]}…{name[-half:]}"


def _with_margin(coordinates: Floats, share: float) -> tuple[float, float]:
    margin = share * max(float(np.ptp(coordinates)), 2.0)
    return float(coordinates.min()) - margin, float(coordinates.max()) + margin


def _overview(result: AssociationsResult, signposts: Signposts) -> Plot:
    """Every variable, in blocks that each lead to a map with names."""
    order = result.order
    count = len(order)
    block = np.ix_(order, order)
    strengths = np.where(result.pairs.is_related[block], result.pairs.corrected[block], np.nan)
    np.fill_diagonal(strengths, 0.0)
    side = MOST_SHOWN // 2
    starts = np.arange(0, count, side)
    tops, lefts = (each.ravel() for each in np.meshgrid(starts, starts, indexing="ij"))

    def link_at(place: int) -> Link:
        top = int(tops[place])
        left = int(lefts[place])
        if top == left:
            return signposts.map_of(order[min(top, count - MOST_SHOWN) :][:MOST_SHOWN])
        return signposts.map_of([*order[top : top + side], *order[left : left + side]])

    heat = Heat(strengths, _shading(strengths[np.isfinite(strengths)]), 0, count, 0, count)
    targets = Targets("cell", link_at, lefts, tops, np.minimum(lefts + side, count), np.minimum(tops + side, count))
    return Plot(
        f"All {count:,} variables, with related ones together",
        Scale("Place in the table of variables", limits=(0, count), whole=True),
        Scale(limits=(0, count), whole=True, downward=True),
        (heat,),
        wide=True,
        tall=True,
        targets=(targets,),
    )
