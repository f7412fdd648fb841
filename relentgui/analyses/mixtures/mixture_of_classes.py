"""A table as a mixture with adjustable components: the latent-class model (Bavaud 2009, 5.2 and 5.4.2)."""

import itertools
import math
from dataclasses import dataclass, replace

import numpy as np

from relentgui.analyses.tables import two_way
from relentgui.analyses.tables.dependence import decide_dependence
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, Progress, subprogress
from relentgui.maths.information.divergence import pearson_residuals
from relentgui.maths.mixtures import class_identification, latent_classes
from relentgui.maths.mixtures.class_identification import ClassRanges
from relentgui.maths.mixtures.latent_classes import LatentClasses, Patterns
from relentgui.maths.significance.calibration import Discrepancy, discrepancy, excess_of, is_sparse
from relentgui.maths.significance.decision import Decision
from relentgui.maths.tables import independence
from relentgui.model.analysis import Context
from relentgui.model.data.datasets import Table
from relentgui.model.options import AvailableData

MOST_CLASSES = 20

_MOST_WORK = 5e8
"""The most cells that all the steps of all the starts pass over."""

_MOST_STEPS = 20_000

_NEGLIGIBLE_BIC = 0.005
"""While the number of classes is sought, EM stops once its steps take no more than this off BIC."""


@dataclass(frozen=True)
class Candidate:
    """The best fit that was found with some number of classes. BIC is 2nK + parameters × ln n."""

    classes: int
    k: float
    df: int
    bic: float


@dataclass(frozen=True)
class Dependence:
    """The test of the pair of variables that seems most related, at the level divided by the number of `pairs`."""

    axes: tuple[int, int]
    pairs: int
    decision: Decision

    @property
    def is_found(self) -> bool | None:
        """Whether the variables depend on each other, or None if there is no test."""
        return None if self.decision.p_value is None else self.decision.rejected


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassesResult:
    """The fit from each start, best first, and the rank of the minimum that each reached, with 0 for the best.

    `is_chosen` says that the number of classes was not given. `explained` is None where no dependence was found, or
    the fit did not converge. `has_p` says that chi-square can judge the fit.
    """

    table: Table
    dependence: Dependence
    candidates: list[Candidate]
    is_chosen: bool
    fits: list[LatentClasses]
    ranks: Ints
    ranges: ClassRanges
    fitted: Floats
    residuals: Floats
    statistic: Discrepancy
    has_p: bool
    mutual_information: float
    explained: float | None

    @property
    def best(self) -> LatentClasses:
        """The fit of least K."""
        return self.fits[0]

    @property
    def classes(self) -> int:
        """The number of latent classes."""
        return len(self.best.weights)

    @property
    def is_unique(self) -> bool:
        """Whether every fit that is as good has the same classes."""
        return self.ranges.is_unique

    @property
    def starts_at_best(self) -> int:
        """The number of starts that reached the best fit."""
        return int(np.count_nonzero(self.ranks == 0))

    @property
    def local_minima(self) -> int:
        """The number of higher minima at which some start converged."""
        return len({rank for rank, fit in zip(self.ranks, self.fits, strict=True) if rank > 0 and fit.converged})


class _Fitter:
    """Fits any number of classes to one table. `sizes` count the categories that were seen."""

    def __init__(self, table: Table, starts: int, seed: int) -> None:
        self.n = table.total
        self.patterns = Patterns(table.counts / table.total)
        self.sizes = [len(np.unique(codes)) for codes in self.patterns.codes]
        self.most_classes = min(MOST_CLASSES, math.prod(self.sizes) // max(self.sizes))
        self._starts = starts
        self._seed = seed

    def fit(self, classes: int, progress: Progress, negligible: float = 1e-15) -> list[LatentClasses]:
        steps = int(np.clip(_MOST_WORK / len(self.patterns.shares) / self._starts, 200, _MOST_STEPS))
        rng = np.random.default_rng(self._seed)
        return latent_classes.fit_latent_classes(
            self.patterns, classes, self._starts, steps, rng, progress, negligible=negligible
        )

    def candidate(self, fit: LatentClasses) -> Candidate:
        classes = len(fit.weights)
        parameters = class_identification.identified_parameters(self.sizes, classes)
        bic = 2 * self.n * fit.k + parameters * math.log(self.n)
        return Candidate(classes, fit.k, math.prod(self.sizes) - 1 - parameters, bic)

    def search(self, first: Candidate, progress: Progress) -> list[Candidate]:
        """One more class at a time, until BIC rises or nothing is left to fit."""
        candidates = [first]
        for classes in range(2, self.most_classes + 1):
            share = subprogress(progress, classes - 2, self.most_classes)
            candidates.append(self.candidate(self.fit(classes, share, _NEGLIGIBLE_BIC / (2 * self.n))[0]))
            if candidates[-1].bic >= candidates[-2].bic or candidates[-1].df == 0:
                break
        return candidates


def compute(table: Table, context: Context, *, classes: int | None, starts: int, seed: int) -> ClassesResult:
    """Test for a dependence, choose the number of classes unless it is given, and fit them from each random start."""
    fitter = _Fitter(table, starts, seed)
    dependence = _test_strongest_pair(
        table, fitter, replace(context, progress=subprogress(context.progress, 0, 3)), seed
    )
    if classes is not None and classes > fitter.most_classes:
        raise Refusal(f"Choose at most {fitter.most_classes}: that many fit this table exactly.", "classes")
    searching = subprogress(context.progress, 1, 3)
    candidates = [fitter.candidate(fitter.fit(1, searching)[0])]
    is_chosen = classes is None
    if classes is None and dependence.is_found is False:
        classes = 1
    elif classes is None and table.has_sample_size:
        candidates = fitter.search(candidates[0], searching)
        classes = min(candidates, key=lambda candidate: candidate.bic).classes
    fits = fitter.fit(classes or 2, subprogress(context.progress, 2, 3))
    best = fits[0]
    final = fitter.candidate(best)
    candidates = [each for each in candidates if each.classes != final.classes]
    candidates = sorted([*candidates, final], key=lambda candidate: candidate.classes)

    counts = table.counts
    fitted = table.total * best.fitted
    df_nominal = counts.size - 1 - class_identification.identified_parameters(counts.shape, final.classes)
    statistic = discrepancy(counts, fitted, final.df, df_nominal)
    mutual_information = candidates[0].k
    ranges = class_identification.class_ranges(latent_classes.tied_with_best(fits))
    has_share = best.converged and dependence.is_found is not False
    return ClassesResult(
        table=table,
        dependence=dependence,
        candidates=candidates,
        is_chosen=is_chosen,
        fits=fits,
        ranks=latent_classes.rank_minima(fits, mutual_information),
        ranges=ranges,
        fitted=fitted,
        residuals=pearson_residuals(counts, fitted),
        statistic=statistic,
        has_p=table.has_sample_size and final.df > 0 and not is_sparse(1 + excess_of(fitted) / final.df, final.df),
        mutual_information=mutual_information,
        explained=latent_classes.explained_share(statistic.k, mutual_information) if has_share else None,
    )


def _test_strongest_pair(table: Table, fitter: _Fitter, context: Context, seed: int) -> Dependence:
    """Pairs keep their power where the whole table is nearly empty, and allow for a survey's design."""
    varying = [axis for axis, size in enumerate(fitter.sizes) if size > 1]
    pairs = list(itertools.combinations(varying, 2))
    if not pairs:
        raise Refusal("Latent classes need two variables that each have two or more categories with observations.")

    def log10_p(pair: tuple[int, int]) -> float:
        return round(independence.measure(table.total * fitter.patterns.margin(*pair)).log10_p_chi2, 6)

    first, second = min(pairs, key=log10_p)
    names = {"first": table.axes[first].name, "second": table.axes[second].name}
    selected = two_way.select(table, two_way.TwoVariables(names, AvailableData(table)))
    decision = decide_dependence(selected, table.measure, replace(context, level=context.level / len(pairs)), seed=seed)
    return Dependence((first, second), len(pairs), decision)
