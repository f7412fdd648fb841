"""Correspondence analysis, classical and entropic: section 5.2 of Bavaud (2009)."""

from relentgui.analyses.common.significance import require_counts
from relentgui.analyses.tables import off_diagonal, two_way
from relentgui.analyses.tables.correspondence_report import CorrespondenceResult, present
from relentgui.analyses.tables.dependence import decide_dependence
from relentgui.errors import Refusal
from relentgui.maths.tables import correspondence
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.datasets import Table
from relentgui.model.options import Choice, IntegerOption, seed_option
from relentgui.model.selection import TwoVariables

MOST_WORK = 4 * 10**9
"""The most rows × columns × the lesser of the two, which is what a decomposition costs."""


class Options(two_way.TwoVariables, prefix="correspondence"):
    """The two variables, the measure to decompose, and the factors to map."""

    method = Choice(
        "Decompose",
        {"classical": "Chi-square (classical)", "entropic": "Mutual information (entropic)"},
        help="The measure of dependence that the factors share out.",
    )
    across = IntegerOption[int]("Factor across", 1, 1, 10_000, help="The factor on the level axis of the map.")
    up = IntegerOption[int | None](
        "Factor up", None, 1, 10_000, help="The factor on the upright axis.", blank="the next"
    )
    diagonal = Choice(
        "Diagonal",
        {"include": "Include", "exclude": "Leave out"},
        help="In a table of moves, those who stay can fill the map. Leave them out to map the moves alone.",
        applies=off_diagonal.has_diagonal,
    )
    seed = seed_option()


def _requirement(table: Table) -> str | None:
    return None if off_diagonal.excludes_only_diagonal(table) else two_way.two_variable_requirement(table)


def compute(table: Table, options: Options, context: Context) -> CorrespondenceResult:
    """Test the dependence, decompose it both ways, and place its categories on the chosen factors."""
    require_counts(table)
    leaves_out_diagonal = options.diagonal == "exclude" or not table.included.all()
    selected = two_way.select(off_diagonal.emptied(table) if leaves_out_diagonal else table, options)
    if selected.counts.size * min(selected.counts.shape) > MOST_WORK:
        raise Refusal("This table is too large to decompose: the limit is about 1,500 × 1,500. Merge some categories.")
    if leaves_out_diagonal:
        selected, decision = off_diagonal.neutralise(selected, table.measure, context, seed=options.seed)
    else:
        decision = decide_dependence(selected, table.measure, context, seed=options.seed)
    counts = selected.counts
    classical = correspondence.factors(counts)
    context.progress(0.5)
    entropic = correspondence.factors(counts, entropic=True)
    is_entropic = options.method == "entropic"
    factors = entropic if is_entropic else classical
    shown = _factors_to_show(options, len(factors.inertias))
    shares = counts / counts.sum()
    return CorrespondenceResult(
        table=selected,
        decision=decision,
        leaves_out_diagonal=leaves_out_diagonal,
        classical=classical,
        entropic=entropic,
        is_entropic=is_entropic,
        shown=shown,
        rows=correspondence.map_points(shares.sum(axis=1), factors.rows, factors.inertias, shown),
        columns=correspondence.map_points(shares.sum(axis=0), factors.columns, factors.inertias, shown),
    )


def _factors_to_show(options: Options, available: int) -> list[int]:
    """The indices of the factor across and, if it is another, of the factor up."""
    for field, number in (("across", options.across), ("up", options.up or 1)):
        if number > available:
            message = "This table has 1 factor." if available == 1 else f"This table has {available} factors."
            raise Refusal(message, field)
    across = options.across - 1
    up = (across + 1) % available if options.up is None else options.up - 1
    return [across] if up == across else [across, up]


ANALYSIS = Analysis(
    title="Correspondence analysis",
    summary="Which categories go together? A map of the dependence between two variables.",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=TwoVariables,
    requirement=_requirement,
    explains_n=True,
    examples=("hair-eye",),
)
