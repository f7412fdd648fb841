"""The contexts of every length up to a depth, with their counts, from one sort.

A context is packed into an integer with its newest symbol first, so dropping the last bits gives its parent.
"""

from dataclasses import dataclass

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, Progress, no_progress, subprogress
from relentgui.maths.sequences import windows
from relentgui.maths.sequences.dirichlet_code import log_rising

MOST_CELLS = 40_000_000
"""The most pairs of a context and a next symbol, over all lengths."""

_KEY_BITS = 62


@dataclass(frozen=True, eq=False)
class Level:
    """The sorted `contexts` of one length that occur, and the log probability of what follows each in its own code.

    `parents` gives the place of each in the level above. A cell is a next symbol packed before a context of
    `context_bits` bits, and `cells` are those that occur, sorted, `cell_counts` times.
    """

    contexts: Ints
    parents: Ints
    log_probabilities: Floats
    cells: Ints
    cell_counts: Ints
    context_bits: int


def bits_for(count: int) -> int:
    """The bits that tell this many things apart."""
    return (count - 1).bit_length()


def deepest(symbols: int, individuals: int = 1) -> int:
    """The longest context that can be packed, with a next symbol and an individual."""
    return (_KEY_BITS - bits_for(individuals)) // max(1, bits_for(symbols)) - 1


def count_levels(
    codes: Ints, starts: Ints, symbols: int, depth: int, owners: Ints | None = None, progress: Progress = no_progress
) -> list[Level]:
    """The levels from length 0 to `depth`. The first `depth` symbols of each record are context only.

    Given the `owners` of the records, each context is packed after its owner, and so is counted apart for each.
    """
    bits = bits_for(symbols)
    context_bits = depth * bits + (0 if owners is None else bits_for(int(owners.max()) + 1))
    keys = _packed_cells(codes, starts, depth, bits, context_bits, owners, subprogress(progress, 0, 2))
    keys.sort()
    firsts = _run_starts(keys)
    cells = keys[firsts]
    counts = np.diff(firsts, append=len(keys))
    del keys, firsts
    cell_contexts = (cells & ((1 << context_bits) - 1)).astype(np.int64)
    node = windows.dense_ranks(cell_contexts.copy(), 1 << context_bits)
    contexts = np.empty(int(node.max()) + 1, dtype=np.int64)
    contexts[node] = cell_contexts
    totals = np.bincount(node, counts).astype(np.int64)

    levels: list[Level] = []
    for length in range(depth, -1, -1):
        progress(1 - length / (2 * depth + 2))
        if len(cells) + sum(len(level.cells) for level in levels) > MOST_CELLS:
            raise Refusal(f"There are too many different contexts of up to {depth} symbols. Lower the depth.")
        log_probabilities = np.bincount(node, log_rising(0.5, counts)) - log_rising(symbols / 2, totals)
        shorter = contexts >> bits
        eldest = _run_starts(shorter)
        parents = np.repeat(np.arange(len(eldest)), np.diff(eldest, append=len(contexts)))
        levels.append(Level(contexts, parents, log_probabilities, cells, counts, context_bits))
        contexts = shorter[eldest]
        totals = np.add.reduceat(totals, eldest)
        cells = cells >> bits
        firsts = _run_starts(cells)
        cells = cells[firsts]
        counts = np.add.reduceat(counts, firsts)
        node = parents[node[firsts]]
        context_bits -= bits
    return levels[::-1]


def _run_starts(ordered: Ints) -> Ints:
    is_fresh = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_fresh[1:])
    return np.flatnonzero(is_fresh)


def _packed_cells(
    codes: Ints, starts: Ints, depth: int, bits: int, context_bits: int, owners: Ints | None, progress: Progress
) -> Ints:
    """The cell of each symbol that has `depth` symbols before it in its record."""
    key_type = np.int32 if context_bits + bits < 32 else np.int64
    keys: Ints = np.empty(len(codes) - depth, dtype=key_type)
    for span in windows.spans(len(keys), progress):
        piece: Ints = codes[span.start : span.stop + depth].astype(key_type)
        size = span.stop - span.start
        packed = piece[depth:] << (context_bits - depth * bits)
        if owners is not None:
            places = np.arange(span.start, span.stop)
            packed |= owners[np.searchsorted(starts, places, side="right") - 1].astype(key_type)
        for offset in range(depth - 1, -1, -1):
            packed <<= bits
            packed |= piece[offset : offset + size]
        keys[span] = packed
    if len(starts) == 1:
        return keys
    overhanging, _ = windows.overhanging(starts, len(codes), depth + 1)
    return np.delete(keys, overhanging[overhanging < len(keys)])
