import itertools
from collections import Counter

import numpy as np
import pytest
import scipy

from relentgui.maths.sequences.heterogeneity import heterogeneity_p
from relentgui.maths.sequences.rearrangement import SameTransitions, WithoutRepeats
from relentgui.maths.sequences.records import Records


def records_of(*records):
    starts = np.cumsum([0, *map(len, records[:-1])])
    return Records.end_to_end(np.concatenate(records), starts, np.arange(len(records)))


def test_rearrangements_are_the_sequences_with_the_same_transitions_each_as_often():
    """The record ends in 0, and leaves 1 for 0 last, as every other such sequence must."""
    record = (0, 0, 1, 1, 0, 1, 0, 0)
    pairs = Counter(itertools.pairwise(record))
    alike = [each for each in itertools.product((0, 1), repeat=8) if Counter(itertools.pairwise(each)) == pairs]
    expected = {tuple(SameTransitions(records_of(each), 1, 2).observed) for each in alike if each[0] == 0}
    drawn = Counter(map(tuple, SameTransitions(records_of(record), 1, 2).draw(3000, np.random.default_rng(1))))
    assert set(drawn) == expected
    assert scipy.stats.chisquare(list(drawn.values())).pvalue > 0.01


def test_exchanges_make_no_repeat_and_keep_each_individuals_symbols():
    rng = np.random.default_rng(1)
    table = records_of([0, 1, 2] * 5, [1, 2, 3, 0] * 4).grams_by_individual(2)
    bouts = WithoutRepeats(table, 1000, rng)
    previous, last = np.divmod(bouts.draw(50, rng), 4)
    assert (previous != last).all()
    assert (np.sort(last[:, :14]) == np.sort(bouts.observed[:14] % 4)).all()
    assert len(np.unique(last, axis=0)) == 50


def test_heterogeneity_at_order_zero_is_pearsons_test():
    counts = [[10, 20, 15], [22, 9, 12], [14, 14, 20]]
    records = records_of(*(np.repeat(np.arange(3), row) for row in counts))
    assert heterogeneity_p(records, 0).p == pytest.approx(scipy.stats.chi2_contingency(counts).pvalue)
