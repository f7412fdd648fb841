"""The pictures and tables of residuals, for tables too large for their usual form."""

import numpy as np

from relentgui.analyses.common import cross_tables
from tests.support.tables import table_of


def test_a_large_table_gets_a_heat_map_of_its_residuals():
    table = table_of(np.ones((21, 20)))
    residuals = np.linspace(-3, 5, 420).reshape(21, 20)
    (heat,) = cross_tables.mosaic(*table.axes, table.counts, residuals).marks
    assert heat.values.tolist() == residuals.tolist()
    assert (heat.x_end, heat.y_end) == (19.5, 20.5)


def test_a_very_wide_table_is_listed_on_its_side():
    table = table_of(np.arange(1, 2_003).reshape(2, 1_001))
    observed, *_ = cross_tables.cell_grids(*table.axes, cross_tables.residuals_of(table.counts, table.counts))
    assert [column.heading for column in observed.columns] == ["B", "0", "1"]
    assert observed.columns[2].cells.tolist() == table.counts[1].tolist()
