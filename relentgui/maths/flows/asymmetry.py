"""The pairs of categories of a square table whose two flows differ most."""

from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.maths.significance.holm import holm


@dataclass(frozen=True, eq=False)
class AsymmetricPairs:
    """Pairs by their falling `shares` of the K of symmetry. The `larger` flow runs from `origins` to `destinations`.

    `p_values` are of the two-sided sign test, with Holm's correction for all `pair_count` pairs that have a flow.
    """

    origins: Ints
    destinations: Ints
    larger: Floats
    smaller: Floats
    shares: Floats
    p_values: Floats
    pair_count: int


def asymmetric_pairs(counts: Floats, included: Bools, most: int) -> AsymmetricPairs:
    """The `most` asymmetric of the pairs whose two cells are included and unequal."""
    rows, columns = np.nonzero(np.triu(included & included.T & (counts + counts.T > 0), 1))
    forth = counts[rows, columns]
    back = counts[columns, rows]
    larger = np.maximum(forth, back)
    smaller = np.minimum(forth, back)
    mean = (larger + smaller) / 2
    terms = scipy.special.rel_entr(larger, mean) + scipy.special.rel_entr(smaller, mean)
    p_values = holm(np.minimum(2 * scipy.special.betainc(larger, smaller + 1, 0.5), 1.0))
    order = np.argsort(-terms, kind="stable")[:most]
    order = order[terms[order] > 0]
    return AsymmetricPairs(
        origins=np.where(forth > back, rows, columns)[order],
        destinations=np.where(forth > back, columns, rows)[order],
        larger=larger[order],
        smaller=smaller[order],
        shares=terms[order] / terms[terms > 0].sum(),
        p_values=p_values[order],
        pair_count=len(rows),
    )
