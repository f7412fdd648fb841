"""Measurements cut into bands of equal size, so that they can be crossed like categories."""

from dataclasses import replace

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.model.data.cases import Cases
from relentgui.model.data.derivations import Bins
from relentgui.model.data.derived_variables import band_labels, edges_of_equal_counts
from relentgui.model.data.variables import Kind, Variable, variable_from_levels
from relentgui.model.options import AvailableData
from relentgui.model.selection.candidates import category_count

MOST_BANDS = 50
_MOST_UNBANDED = 12


def is_measurement(variable: Variable) -> bool:
    """Whether it is a number with too many values for each to be a category."""
    return variable.kind is Kind.NUMBER and category_count(variable) > _MOST_UNBANDED


def has_measurements(available: AvailableData) -> bool:
    """Whether the dataset in hand is a file of cases with a measurement."""
    return isinstance(available.dataset, Cases) and any(map(is_measurement, available.dataset.variables))


def banded(variable: Variable, bands: int, row_counts: Floats | None) -> Variable:
    """A measurement in bands, and any other variable as it is. A word among the numbers stays a category.

    `row_counts` says how many cases each row counts for in placing the edges, where that is not 1.
    """
    if not is_measurement(variable):
        return variable
    number_count = len(variable.numbers)
    counts = np.bincount(variable.codes, row_counts, variable.level_count)[:number_count]
    is_held = (counts > 0) & ~variable.missing_levels[:number_count]
    edges = edges_of_equal_counts(variable.numbers[is_held], counts[is_held], bands)
    labels = band_labels(edges) if edges else ["Any value"]
    keys = [*labels, *map(str, variable.words), ""]
    of_words = len(labels) + np.arange(len(variable.words))
    places = np.concatenate([np.searchsorted(edges, variable.numbers, side="right"), of_words])
    places[variable.missing_levels] = len(keys) - 1
    of_levels = variable_from_levels(variable.name, Kind.ORDERED, keys, places)
    return replace(
        of_levels,
        codes=of_levels.codes[variable.codes],
        label=variable.label,
        missing=variable.missing | {""},
        order=tuple(labels),
        derivation=Bins(variable.name, edges),
    )
