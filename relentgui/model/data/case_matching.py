"""Finding a corrected case again in a new reading of its file, where rows may have moved."""

from collections.abc import Collection

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints, Numbers
from relentgui.model.data import steps
from relentgui.model.data.cases import Cases
from relentgui.model.data.variables import Variable

_LEAST_SHARE_FOUND = 0.5
"""A file with fewer of the old rows is another sample, in which a row that matches does so by chance."""


class CaseMatcher:
    """Matches the cases of `old`, with its corrections, to those of `fresh`, as it was read.

    A correction does not keep the value that it overwrote, so a case is known by its other values.
    """

    def __init__(self, old: Cases, fresh: Cases) -> None:
        self._counts = old.case_count, fresh.case_count
        self._corrected: dict[int, set[str]] = {}
        for step in old.steps:
            if isinstance(step, steps.EditCell):
                self._corrected.setdefault(step.case, set()).add(step.variable)
        derived = {step.variable for step in old.steps if isinstance(step, steps.Derive)}
        shared = [name for name in old.by_name if name in fresh.by_name and name not in derived]
        self._new_codes = {name: fresh.by_name[name].codes for name in shared}
        self._old_codes = {name: _codes_in(old.by_name[name], fresh.by_name[name]) for name in shared}
        self._is_unmoved = fresh.case_count >= old.case_count and bool(shared) and all(map(self._agrees, shared))
        self._digests: dict[frozenset[str], tuple[Numbers, Numbers] | None] = {}

    def new_place(self, case: int) -> int:
        """The row that a corrected case now has. It is refused unless only one row can be that case."""
        if self._is_unmoved:
            return case
        corrected = frozenset(self._corrected[case])
        if corrected not in self._digests:
            self._digests[corrected] = self._row_digests(corrected)
        digests = self._digests[corrected]
        if digests is None or not 0 <= case < self._counts[0]:
            raise Refusal("Most of the rows are different now.")
        old, new = digests
        places = np.flatnonzero(new == old[case])
        if not len(places):
            raise Refusal("Its row has changed, or is gone.")
        if len(places) > 1 or np.count_nonzero(old == old[case]) > 1:
            raise Refusal("The rows have changed, and several have its other values.")
        return int(places[0])

    def _agrees(self, name: str) -> bool:
        old = self._old_codes[name]
        differing = np.flatnonzero(old != self._new_codes[name][: len(old)])
        return all(name in self._corrected.get(int(case), ()) for case in differing)

    def _row_digests(self, ignored: Collection[str]) -> tuple[Numbers, Numbers] | None:
        """A random sum of each row's codes, which is equal for equal rows and almost surely for no others."""
        old, new = (np.zeros(count, dtype=np.uint64) for count in self._counts)
        rng = np.random.default_rng(0)
        for name in self._old_codes:
            if name not in ignored:
                factor = rng.integers(2**64, dtype=np.uint64) | np.uint64(1)
                old += self._old_codes[name].astype(np.uint64) * factor
                new += self._new_codes[name].astype(np.uint64) * factor
        return (old, new) if np.isin(old, new).mean() >= _LEAST_SHARE_FOUND else None


def _codes_in(old: Variable, new: Variable) -> Ints:
    """The old cases as levels of the new variable. Values that it lacks are numbered after its own."""
    levels = np.arange(old.level_count, dtype=np.int32) + new.level_count
    _, old_places, new_places = np.intersect1d(old.numbers, new.numbers, assume_unique=True, return_indices=True)
    levels[old_places] = new_places
    new_words = {word: level for level, word in enumerate(new.words.tolist(), len(new.numbers))}
    for level, word in enumerate(old.words.tolist(), len(old.numbers)):
        levels[level] = new_words.get(word, levels[level])
    return levels[old.codes]
