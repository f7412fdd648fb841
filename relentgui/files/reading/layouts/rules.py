"""The rules that say how a sheet is laid out. The first that holds decides, and a sheet that meets none is cases."""

from collections.abc import Callable
from dataclasses import dataclass

from relentgui.files.reading.layouts import grams, sequence_rules, series_rules, table_rules
from relentgui.files.reading.layouts.sheet_region import SheetRegion
from relentgui.model.data.datasets import Series, Table
from relentgui.model.data.texts import Symbolic


@dataclass(frozen=True)
class Rule:
    """A test of a sheet, and the layout that it proves. A test that cannot tell may raise a `Question`."""

    holds: Callable[[SheetRegion], bool]
    layout: str


RULES = (
    Rule(table_rules.has_label_columns_chosen, "crosstab"),
    Rule(grams.lists_grams, "grams"),
    Rule(sequence_rules.is_one_column_of_states, "states"),
    Rule(sequence_rules.has_a_sequence_in_each_row, "states"),
    Rule(series_rules.has_times_down_the_side, "series"),
    Rule(series_rules.has_times_across_the_top, "series"),
    Rule(series_rules.is_one_list_of_measurements, "series"),
    Rule(series_rules.is_covariance_matrix, "series"),
    Rule(table_rules.has_no_numbers, "cases"),
    Rule(table_rules.has_count_heading, "long"),
    Rule(table_rules.has_a_row_for_each_person, "cases"),
    Rule(table_rules.lists_each_cell_once, "long"),
    Rule(table_rules.is_cross_table, "crosstab"),
)


def deciding_rule(region: SheetRegion) -> Rule | None:
    """The first rule that holds."""
    return next((rule for rule in RULES if _is_wanted(rule.layout, region) and rule.holds(region)), None)


def _is_wanted(layout: str, region: SheetRegion) -> bool:
    """An analysis asks for one kind of dataset, and a chosen column of counts for a table. Cases serve them all."""
    kind = region.findings.kind
    if issubclass(kind, Symbolic):
        return layout in ("states", "grams")
    if issubclass(kind, Series):
        return layout == "series"
    if issubclass(kind, Table):
        return layout not in ("states", "grams", "series")
    return not region.reading.count_column or layout not in ("states", "series")


def layout_of(region: SheetRegion) -> str:
    """The key of a sheet's layout. Cases lose nothing, so they are the answer when no rule holds."""
    rule = deciding_rule(region)
    return rule.layout if rule else "cases"
