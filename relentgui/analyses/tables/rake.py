"""Raking: the table nearest to the data that has given margins, and the survey weight that makes it."""

import numpy as np

from relentgui.analyses.common.significance import require_counts
from relentgui.analyses.tables.rake_report import RakeResult, Weighting, present
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import relative_entropy
from relentgui.maths.tables import raking
from relentgui.maths.tables.proportional_fitting import margin
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.case_edits import apply_steps
from relentgui.model.data.datasets import MOST_COUNT, Table, free_name
from relentgui.model.data.derivations import Raking
from relentgui.model.data.steps import Derive, SetRole, Step
from relentgui.model.numbers import format_count
from relentgui.model.options import OptionSet
from relentgui.model.options.margin_totals import MarginTotals
from relentgui.model.selection.margins import Margins, TableOfCases

_ROUNDING = 0.011
"""How far two sums may differ, relatively, and be one sum of rounded figures."""


class Options(OptionSet, prefix="rake"):
    """The known totals of up to four variables. One that is left blank is free."""

    row_totals = MarginTotals("Row totals", axis=0, help="The known total, or share, of each row.")
    column_totals = MarginTotals("Column totals", axis=1, help="The known total, or share, of each column.")
    third_totals = MarginTotals("Third totals", axis=2, help="Likewise for the third variable.")
    fourth_totals = MarginTotals("Fourth totals", axis=3, help="Likewise for the fourth variable.")


_TOTALS = (Options.row_totals, Options.column_totals, Options.third_totals, Options.fourth_totals)


def compute(table: Table, options: Options, context: Context) -> RakeResult:
    """Rake to the totals that are given. With none, the table is shown as it is."""
    require_counts(table)
    counts = table.unscaled_counts
    totals = {option.axis: given for option in _TOTALS if (given := vars(options)[option.name]) is not None}
    total = _common_total(totals)
    targets = {axis: given / given.sum() for axis, given in totals.items()}
    _require_cases(table, targets)
    shares = raking.rake(counts, targets, context.progress)
    if shares is None:
        raise Refusal("The empty cells of this table do not allow all these totals at once. Merge some categories.")
    observed = counts / counts.sum()
    k = relative_entropy(shares, observed)
    factors = shares[observed > 0] / observed[observed > 0]
    is_changed = not np.allclose(factors, 1, rtol=0, atol=1e-8)
    weighting = None
    if isinstance(table, TableOfCases) and is_changed:
        weighting = _weighting(table, targets, None if _are_shares(total) else total)
    return RakeResult(
        table=table,
        raked_axes=tuple(targets),
        fitted=shares * total if targets else counts,
        k=k,
        factor_range=(float(factors.min()), float(factors.max())),
        is_changed=is_changed,
        weighting=weighting,
    )


def _are_shares(total: float) -> bool:
    return abs(total - 1) <= _ROUNDING or abs(total / 100 - 1) <= _ROUNDING


def _common_total(totals: dict[int, Floats]) -> float:
    """The sum of the first margin that is given in counts, or else in shares. Other counts must agree with it."""
    sums = {axis: float(given.sum()) for axis, given in totals.items()}
    of_counts = {axis: each for axis, each in sums.items() if not _are_shares(each)}
    total = next(iter((of_counts or sums).values()), 1.0)
    for axis, each in of_counts.items():
        if each > MOST_COUNT:
            raise Refusal("The totals add up to more than 10¹⁵, the most that a table can hold.", _TOTALS[axis].name)
        if abs(each / total - 1) > _ROUNDING:
            raise Refusal(
                f"These totals add up to {format_count(each)}, and the others to {format_count(total)}. "
                "Make them agree, or give shares that add up to 1 or to 100.",
                _TOTALS[axis].name,
            )
    return total


def _require_cases(table: Table, targets: dict[int, Floats]) -> None:
    for axis, target in targets.items():
        lacking = np.flatnonzero((target > 0) & (margin(table.unscaled_counts, (axis,)).ravel() == 0))
        if len(lacking):
            label = table.axes[axis].labels[lacking[0]]
            raise Refusal(f"“{label}” has no case to carry its total. Give it 0, or merge it.", _TOTALS[axis].name)


def _weighting(table: TableOfCases, targets: dict[int, Floats], total: float | None) -> Weighting | None:
    cases = table.cases()
    if cases is None:
        return None
    shares = {}
    for axis, target in targets.items():
        variable = cases.variable(table.variable_names[axis])
        shares[variable.name] = dict(zip(variable.category_labels(), target.tolist(), strict=True))
    name = free_name("raked weight", cases.by_name)
    recipe = Raking(shares, base=table.survey_weight, frequency=table.frequency, total=total)
    steps: list[Step] = [Derive(name, recipe), SetRole(name, "survey_weight")]
    if table.frequency != cases.roles.frequency:
        steps.append(SetRole(table.frequency, "frequency"))
    weighted = apply_steps(cases, steps)
    frequencies = cases.variable(table.frequency).as_numbers() if table.frequency else np.ones(cases.case_count)
    return Weighting(cases, weighted, name, raking.effective_size(weighted.variable(name).as_numbers(), frequencies))


ANALYSIS = Analysis(
    title="Rake to known totals",
    summary="Which table with known margins is nearest to the data? On cases, it makes a survey weight.",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=Margins,
    quick=False,
    relevance=lambda table: Relevance.LOW,
    relevance_to_cases=Relevance.LOW,
    examples=("hair-eye",),
)
