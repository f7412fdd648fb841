"""A two-way table as a mixture with adjustable components: the latent-class model (Bavaud 2009, 5.2 and 5.4.2)."""

from dataclasses import dataclass

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information.divergence import pearson_residuals
from relentgui.maths.mixtures import latent_classes
from relentgui.maths.mixtures.latent_classes import LatentClasses
from relentgui.maths.significance.calibration import Discrepancy, discrepancy
from relentgui.maths.tables import independence
from relentgui.model.analysis import Context
from relentgui.model.data.datasets import Table

_MOST_WORK = 5e8
"""The most cells that all the steps of all the starts pass over."""


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassesResult:
    """The fit from each start, best first, and the rank of the minimum that each reached, with 0 for the best."""

    table: Table
    fits: list[LatentClasses]
    ranks: Ints
    most_steps: int
    fitted: Floats
    residuals: Floats
    statistic: Discrepancy
    mutual_information: float
    explained: float

    @property
    def best(self) -> LatentClasses:
        """The fit of least K."""
        return self.fits[0]

    @property
    def classes(self) -> int:
        """The number of latent classes."""
        return len(self.best.weights)

    @property
    def starts_at_best(self) -> int:
        """The number of starts that reached the best fit."""
        return int(np.count_nonzero(self.ranks == 0))

    @property
    def local_minima(self) -> int:
        """The number of higher minima at which some start converged."""
        return len({rank for rank, fit in zip(self.ranks, self.fits, strict=True) if rank > 0 and fit.converged})


def compute(table: Table, context: Context, *, classes: int, starts: int, seed: int) -> ClassesResult:
    """Fit the classes from each random start, and measure the best fit."""
    counts = table.counts
    used_rows = int(counts.any(axis=1).sum())
    used_columns = int(counts.any(axis=0).sum())
    most_classes = min(used_rows, used_columns)
    if classes > most_classes:
        raise Refusal(f"Choose at most {most_classes}: that many fit this table exactly.", "classes")

    steps = int(np.clip(_MOST_WORK / counts.size / starts, 200, 5_000))
    rng = np.random.default_rng(seed)
    fits = latent_classes.fit_latent_classes(counts / table.total, classes, starts, steps, rng, context.progress)
    fitted = table.total * fits[0].fitted
    df = latent_classes.degrees_of_freedom(used_rows, used_columns, classes)
    df_nominal = latent_classes.degrees_of_freedom(counts.shape[0], counts.shape[1], classes)
    statistic = discrepancy(counts, fitted, df, df_nominal)
    mutual_information = independence.measure(counts).k
    return ClassesResult(
        table=table,
        fits=fits,
        ranks=latent_classes.rank_minima(fits, mutual_information),
        most_steps=steps,
        fitted=fitted,
        residuals=pearson_residuals(counts, fitted),
        statistic=statistic,
        mutual_information=mutual_information,
        explained=latent_classes.explained_share(statistic.k, mutual_information),
    )
