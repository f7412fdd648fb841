"""Models for a one-way table: matching another table's categories, and leaving out excluded ones."""

import numpy as np
import pytest

from relentgui.analyses.common import one_way
from relentgui.model.data.datasets import Axis, Table
from tests.support.tables import table_of


def labelled(**counts):
    return Table(name="t", axes=(Axis("Colour", tuple(counts)),), values=np.array(list(counts.values()), dtype=float))


def test_categories_are_matched_whatever_their_order_and_letter_case():
    labels, counts, other_counts = one_way.aligned_counts(labelled(Red=1, Blue=2), labelled(blue=5, green=6, RED=7))
    assert labels == ("Red", "Blue", "green")
    assert counts.tolist() == [1, 2, 0]
    assert other_counts.tolist() == [7, 5, 6]


def test_a_model_is_conditioned_on_the_included_categories():
    table = table_of([4, 9, 7], excluded=[0, 1, 0])
    assert one_way.on_included(np.array([0.1, 0.6, 0.3]), table, "model") == pytest.approx([0.25, 0, 0.75])
