"""Tables for tests, and their reports."""

import numpy as np

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.options import AvailableData
from relentgui.model.request import Request


def table_of(values, excluded=None):
    """Its variables are A, B, C…, and the categories of each 0, 1, 2…"""
    values = np.array(values, dtype=float)
    axes = tuple(Axis("ABCDEF"[axis], tuple(map(str, range(size)))) for axis, size in enumerate(values.shape))
    excluded = np.array(excluded, dtype=bool) if np.any(excluded) else None
    return Table(name="t", axes=axes, values=values, excluded=excluded)


def report_of(analysis, table, **stored):
    return Request(CATALOGUE[analysis], AvailableData(table), stored).run()
