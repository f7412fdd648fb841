"""The hypotheses that goodness of fit tests, each fitted to a one-way table."""

import itertools
from dataclasses import dataclass, replace

import numpy as np

from relentgui.analyses.common.one_way import aligned_counts, number_groups
from relentgui.analyses.distributions.count_labels import Frequencies, read_frequencies
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.distributions import count_families, goodness_of_fit
from relentgui.maths.distributions.count_families import Family
from relentgui.maths.significance.calibration import SignificanceTest
from relentgui.model.data.datasets import Table


@dataclass(frozen=True, eq=False)
class _Fitted:
    """The counts of the categories, their fitted counts, and the test of the one against the other."""

    labels: tuple[str, ...]
    counts: Floats
    fitted: Floats
    test: SignificanceTest


@dataclass(frozen=True, eq=False)
class GivenModel(_Fitted):
    """One distribution, which the user gave."""

    model: Floats


@dataclass(frozen=True, eq=False)
class OtherProportions(_Fitted):
    """The proportions of another dataset. They are taken as exact."""

    model: Floats
    other_name: str


@dataclass(frozen=True, eq=False, kw_only=True)
class GroupShares(_Fitted):
    """A share for each group of categories. Those `split_evenly` have no observation to split it by."""

    names: tuple[str, ...]
    shares: Floats
    totals: Floats
    fitted_totals: Floats
    split_evenly: tuple[str, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class CountLaw(_Fitted):
    """The most likely binomial or Poisson law. The table itself has `listed` categories."""

    family: Family
    mean: float
    listed: int
    first_numbered: int | None


Hypothesis = GivenModel | OtherProportions | GroupShares | CountLaw


def given_model(table: Table, model: Floats) -> GivenModel:
    """The model, on the categories that are not excluded."""
    labels = tuple(itertools.compress(table.cell_labels, table.included))
    counts = table.counts[table.included]
    model = model[table.included]
    return GivenModel(labels, counts, counts.sum() * model, goodness_of_fit.procedure(counts, model), model)


def other_proportions(table: Table, other: Table | None) -> OtherProportions:
    """The proportions of the other table, taken as exact."""
    labels, counts, other_counts = aligned_counts(table, other)
    assert other is not None
    model = other_counts / other_counts.sum()
    test = goodness_of_fit.procedure(counts, model)
    return OtherProportions(labels, counts, counts.sum() * model, test, model, other.name)


def group_shares(table: Table, groups: tuple[str, ...], model: Floats, shares: Floats | None) -> GroupShares:
    """The hypothesis of equation (8). Without `shares`, each group has the sum of the model over it."""
    names, numbers = number_groups(groups)
    if len(names) < 2:
        raise Refusal("Make at least two groups.", "groups")
    if shares is None:
        shares = goodness_of_fit.sum_by(numbers, model)
    elif len(shares) != len(names):
        raise Refusal(f"Give one share for each of the {len(names)} groups: {', '.join(names[:20])}.", "shares")
    totals = goodness_of_fit.sum_by(numbers, table.counts)
    is_split_evenly = (totals == 0) & (shares > 0) & (np.bincount(numbers) > 1)
    return GroupShares(
        labels=table.cell_labels,
        counts=table.counts,
        fitted=goodness_of_fit.coarse_grained(table.counts, numbers, shares),
        test=goodness_of_fit.procedure(totals, shares),
        names=names,
        shares=shares,
        totals=totals,
        fitted_totals=table.total * shares,
        split_evenly=tuple(itertools.compress(names, is_split_evenly)),
    )


def poisson(table: Table, *, start: int | None) -> CountLaw:
    """The Poisson family. A value that is not listed was not seen."""
    return _count_law(table, read_frequencies(table, start), trials=None)


def binomial(table: Table, *, trials: int | None, start: int | None) -> CountLaw:
    """The binomial family. Without `trials`, there are as many as the largest value that is listed."""
    frequencies = read_frequencies(table, start)
    largest = len(frequencies.counts) - 1
    if trials is None:
        if frequencies.is_open:
            raise Refusal("The last class is open, so give the number of trials.", "trials")
        trials = max(largest, 1)
    if trials < largest:
        raise Refusal(f"The table lists {largest} successes, so there are at least as many trials.", "trials")
    if not frequencies.is_open:
        frequencies = replace(frequencies, counts=np.pad(frequencies.counts, (0, trials - largest)))
    return _count_law(table, frequencies, trials=trials)


def _count_law(table: Table, frequencies: Frequencies, *, trials: int | None) -> CountLaw:
    counts = frequencies.counts
    family = Family(trials, open_ended=frequencies.is_open)
    fit = count_families.fit(counts, family)
    labels = [str(value) for value in range(len(counts))]
    if frequencies.is_open:
        labels[-1] += "+"
    return CountLaw(
        labels=tuple(labels),
        counts=counts,
        fitted=fit.fitted,
        test=count_families.procedure(counts, family),
        family=family,
        mean=fit.mean,
        listed=table.values.size,
        first_numbered=frequencies.first_numbered,
    )
