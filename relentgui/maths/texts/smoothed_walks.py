"""Sequences drawn from backed-off chains, and the entropy rate of any law as a walk measures it."""

import itertools
from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.texts.backoff import Path, SmoothedLaw
from relentgui.maths.texts.generation import Law, first_share
from relentgui.maths.texts.walks import TRAP, NextSymbol, Passage, Walk, uniforms

_MOST_CACHED = 32_000_000
"""Bytes, roughly, over all the rows that are kept."""

_MOST_STATES = 200_000
_LONGEST_LIST = 256
_BYTES_OF_A_ROW = 500
_BYTES_IN_A_LIST = 40
_BYTES_IN_AN_ARRAY = 16
_STEPS_BETWEEN_REPORTS = 50

_Row = tuple[Sequence[float], Sequence[int]]
"""A context's cumulative probabilities, and their codes. A trap has only the code of no text."""


class SmoothedWalk:
    """A sequence in progress under a `SmoothedLaw`. It does not depend on how much is drawn at a time.

    Its state has the last symbols as the digits of one integer. The digit `law.symbols` is a symbol of no text: it
    stands before the beginning, for a trap, and for what a prompt has and the texts lack.
    """

    def __init__(self, law: SmoothedLaw, rng: np.random.Generator, history: Sequence[int] = ()) -> None:
        self.law = law
        self._uniforms = uniforms(rng.spawn(1)[0])
        self._base = law.symbols + 1
        self._modulus: int = self._base**law.order
        self._units: list[int] = [self._base**power for power in reversed(range(law.order))]
        self._state = self._modulus - 1
        for code in history:
            self._state = self._after(self._state, code)
        self._rows_by_state: dict[int, _Row] = {}
        self._rows_by_paths: dict[tuple[Path, ...], _Row] = {}
        self._cached = 0

    def _after(self, state: int, code: int) -> int:
        return (state * self._base + code % self._base) % self._modulus

    def _history(self, state: int) -> list[int]:
        return [state // unit % self._base for unit in self._units]

    def next_symbol(self) -> NextSymbol | None:
        """The laws of the next symbol, after the longest context that some text knows. There are none at a trap."""
        history = self._history(self._state)
        paths = self.law.paths(history)
        in_texts = self.law.in_texts(paths)
        uncut = self.law.uncut(in_texts)
        if not uncut.any():
            return None
        context = history[len(history) - max(map(len, paths)) + 1 :]
        return NextSymbol(context, np.arange(self.law.symbols), np.array(in_texts), uncut, self.law.cuts)

    def _row(self, state: int) -> _Row:
        if len(self._rows_by_state) > _MOST_STATES or self._cached > _MOST_CACHED:
            self._rows_by_state.clear()
            self._rows_by_paths.clear()
            self._cached = 0
        paths = self.law.paths(self._history(state))
        row = self._rows_by_paths.get(paths)
        if row is None:
            row = self._new_row(paths)
            self._rows_by_paths[paths] = row
            entry_bytes = _BYTES_IN_A_LIST if isinstance(row[0], list) else _BYTES_IN_AN_ARRAY
            self._cached += _BYTES_OF_A_ROW + entry_bytes * len(row[0])
        self._rows_by_state[state] = row
        return row

    def _new_row(self, paths: tuple[Path, ...]) -> _Row:
        law = self.law
        probabilities = law.cuts.applied(law.uncut(law.in_texts(paths)))
        if not probabilities.any():
            return [], [law.symbols]
        codes: Sequence[int] = range(law.symbols)
        if law.cuts.are_set:
            kept = np.flatnonzero(probabilities > 0)
            probabilities = probabilities[kept]
            codes = kept.data
        cumulative = probabilities.cumsum()
        cumulative /= cumulative[-1]
        # A list is the faster to search, and the slower to make.
        return cumulative.tolist() if len(cumulative) <= _LONGEST_LIST else cumulative.data, codes

    def draw(self, count: int) -> Ints:
        """The codes of the next `count` symbols."""
        codes: list[int] = []
        state = self._state
        base = self._base
        modulus = self._modulus
        cached_row = self._rows_by_state.get
        add = codes.append
        for uniform in itertools.islice(self._uniforms, count):
            cumulative, followers = cached_row(state) or self._row(state)
            code = followers[bisect(cumulative, uniform)]
            add(code)
            state = (state * base + code) % modulus
        self._state = state
        drawn = np.array(codes, dtype=np.int32)
        drawn[drawn == self.law.symbols] = TRAP
        return drawn

    def draw_passage(self, count: int) -> Passage:
        """The next `count` symbols, with how likely each was and which text it owes most to."""
        codes = np.full(count, TRAP, dtype=np.int32)
        probabilities = np.full(count, np.nan)
        in_texts = np.full((2, count), np.nan)
        for place, uniform in enumerate(itertools.islice(self._uniforms, count)):
            state = self._state
            cumulative, followers = self._rows_by_state.get(state) or self._row(state)
            chosen = bisect(cumulative, uniform)
            code = followers[chosen]
            self._state = self._after(state, code)
            if code < self.law.symbols:
                codes[place] = code
                probabilities[place] = cumulative[chosen] - cumulative[chosen - 1] if chosen else cumulative[0]
                in_texts[:, place] = self._in_each_text(state, code)
        return Passage(codes, -np.log(probabilities), first_share(in_texts[0], in_texts[1], self.law.weight))

    def _in_each_text(self, state: int, code: int) -> list[float]:
        if len(self.law.models) == 1:
            return [1.0, 0.0]
        return [law[code] for law in self.law.in_texts(self.law.paths(self._history(state)))]


def start_walk(law: Law | SmoothedLaw, rng: np.random.Generator, history: Sequence[int] = ()) -> Walk | SmoothedWalk:
    """A walk of the kind that the law needs, which goes on from the codes in `history`."""
    return Walk(law, rng, history) if isinstance(law, Law) else SmoothedWalk(law, rng, history)


def sampled_entropy_rates(
    law: Law | SmoothedLaw, betas: Floats, length: int, rng: np.random.Generator, progress: Progress = no_progress
) -> Floats:
    """The mean surprise of about `length` symbols drawn at each β. All use the same draws, to make a smooth curve."""
    seed = int(rng.integers(2**32))
    rates = np.empty(len(betas))
    for place, beta in enumerate(betas.tolist()):
        walk = start_walk(replace(law, beta=beta), np.random.default_rng(seed))
        # The first symbols have no context yet.
        walk.draw(_STEPS_BETWEEN_REPORTS)
        pieces = []
        for _ in range(0, length, _STEPS_BETWEEN_REPORTS):
            progress(place / len(betas))
            pieces.append(walk.draw_passage(_STEPS_BETWEEN_REPORTS).surprise)
        surprises = np.concatenate(pieces)
        rates[place] = np.nansum(surprises) / max(1, np.count_nonzero(~np.isnan(surprises)))
    return np.maximum(rates, 0.0)
