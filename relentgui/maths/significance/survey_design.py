"""How the cases of a table were sampled: their survey weights, strata and clusters."""

from dataclasses import dataclass, replace

import numpy as np

from relentgui.maths.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class SurveyDesign:
    """The rows of a survey that fall in a table, and the sampling units that they belong to.

    A unit is a cluster or, without clusters, a case. The first five arrays have one entry a row.

    cells: the row's place in the flattened table.
    weights: the survey weight of each of its cases.
    frequencies: how many cases it stands for.
    units: its cluster, or a number of its own.
    strata: its stratum.
    stratum_sizes: the number of units in each stratum, those with no case in the table included.
    """

    cells: Ints
    weights: Floats
    frequencies: Floats
    units: Ints
    strata: Ints
    stratum_sizes: Floats
    has_clusters: bool

    @property
    def case_count(self) -> float:
        """The number of cases in the table."""
        return float(self.frequencies.sum())

    @property
    def kish_size(self) -> float:
        """Kish's effective sample size, (Σw)²/Σw². It allows for unequal weights, and not for clusters."""
        if not len(self.weights):
            return 0.0
        weights = self.weights / self.weights.max()
        return float((self.frequencies @ weights) ** 2 / (self.frequencies @ weights**2))

    @property
    def degrees_of_freedom(self) -> int:
        """The units less the strata, counting only those with a case in the table, as R's `survey::degf` does."""
        units = len(np.unique(self.units)) if self.has_clusters else round(self.case_count)
        return units - len(np.unique(self.strata))

    def regrouped(self, new_cells: Ints) -> "SurveyDesign":
        """The design of another table, in which old cell i is `new_cells[i]`, or is left out if that is −1."""
        cells = new_cells[self.cells]
        kept = cells >= 0
        return replace(
            self,
            cells=cells[kept],
            weights=self.weights[kept],
            frequencies=self.frequencies[kept],
            units=self.units[kept],
            strata=self.strata[kept],
        )


def survey_design(
    cells: Ints, weights: Floats, frequencies: Floats, strata: Ints, clusters: Ints | None
) -> SurveyDesign:
    """The design of all the sampled rows, of which those with a cell of −1 or a weight of 0 are outside the table.

    Strata and clusters are codes from 0. One cluster code in two strata stands for two clusters.
    """
    if clusters is None:
        units = np.arange(len(cells))
        stratum_sizes = np.bincount(strata, frequencies)
    else:
        code_count = int(clusters.max(initial=0)) + 1
        pairs, units = np.unique(strata * code_count + clusters, return_inverse=True)
        stratum_sizes = np.bincount(pairs // code_count)
    inside = (cells >= 0) & (weights > 0)
    return SurveyDesign(
        cells=cells[inside],
        weights=weights[inside],
        frequencies=frequencies[inside],
        units=units[inside],
        strata=strata[inside],
        stratum_sizes=stratum_sizes.astype(float),
        has_clusters=clusters is not None,
    )
