"""The rules that say how a sheet is laid out. The first that holds decides, and a sheet that meets none is cases."""

from relentgui.files.reading.layouts import grams, order_rules, table_rules
from relentgui.files.reading.layouts.sheet_region import SheetRegion
from relentgui.model.data.datasets import Series, Table
from relentgui.model.data.texts import Symbolic

RULES = (
    (grams.lists_grams, "grams", Symbolic),
    (order_rules.is_one_column_of_states, "states", Symbolic),
    (order_rules.has_a_sequence_in_each_row, "states", Symbolic),
    (order_rules.has_times_down_the_side, "series", Series),
    (order_rules.has_times_across_the_top, "series", Series),
    (order_rules.is_one_list_of_measurements, "series", Series),
    (order_rules.is_covariance_matrix, "series", Series),
    (table_rules.has_a_row_for_each_person, "cases", Table),
    (table_rules.has_count_heading, "long", Table),
    (table_rules.lists_each_cell_once, "long", Table),
    (table_rules.has_subtotals, "crosstab", Table),
    (table_rules.is_cross_table, "crosstab", Table),
)
"""Each test, the layout that it proves, and the kind of analysis that it serves. A test may raise a `Question`."""


def layout_of(region: SheetRegion) -> str:
    """The key of a sheet's layout. Cases lose nothing and serve every analysis, so they are the answer in doubt."""
    if region.reading.label_columns is not None:
        return "crosstab"
    for holds, layout, kind in RULES:
        if issubclass(kind, region.wanted) and holds(region):
            return layout
    return "cases"
