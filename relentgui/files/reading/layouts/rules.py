"""The rules that say how a sheet is laid out. The first that holds decides, and a sheet that meets none is cases."""

from collections.abc import Callable
from dataclasses import dataclass

from relentgui.files.reading.layouts import series_rules, table_rules
from relentgui.files.reading.layouts.sheet_region import SheetRegion


@dataclass(frozen=True)
class Rule:
    """A test of a sheet, and the layout that it proves. A test that cannot tell may raise a `Question`."""

    holds: Callable[[SheetRegion], bool]
    layout: str


RULES = (
    Rule(table_rules.has_label_columns_chosen, "crosstab"),
    Rule(series_rules.lists_grams, "grams"),
    Rule(series_rules.is_bare_sequence, "states"),
    Rule(series_rules.is_lone_series, "series"),
    Rule(table_rules.has_no_numbers, "cases"),
    Rule(table_rules.has_count_heading, "long"),
    Rule(table_rules.has_a_row_for_each_person, "cases"),
    Rule(table_rules.lists_each_cell_once, "long"),
    Rule(table_rules.is_cross_table, "crosstab"),
)


def deciding_rule(region: SheetRegion) -> Rule | None:
    """The first rule that holds."""
    return next((rule for rule in RULES if rule.holds(region)), None)


def layout_of(region: SheetRegion) -> str:
    """The key of a sheet's layout. Cases lose nothing, so they are the answer when no rule holds."""
    rule = deciding_rule(region)
    return rule.layout if rule else "cases"
