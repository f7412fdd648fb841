"""The context tree beside one sort, and change points beside the tree.

Set RELENTGUI_GENOME to a FASTA file of phage lambda. Otherwise as many simulated bases stand in for it.
"""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from relentgui.files.reading import read_file
from relentgui.maths.arrays import Ints
from relentgui.maths.sequences.change_points import default_order, segment
from relentgui.maths.sequences.context_tree import fit_tree
from relentgui.model.data.texts import Text
from tests.benchmarks.ratios import Ratio, peak_bytes, seconds

_ONE_RECORD = np.zeros(1, dtype=np.int64)


def _bases(length: int) -> Ints:
    """A chain of order 1 in three parts, each with steps of its own."""
    rng = np.random.default_rng(1)
    laws = ([0.3, 0.25, 0.25, 0.2], [0.25, 0.3, 0.2, 0.25], [0.27, 0.23, 0.27, 0.23])
    steps = np.concatenate([rng.choice(4, length // 3 + 1, p=law) for law in laws])
    return (np.cumsum(steps[:length]) % 4).astype(np.uint8)


def _tree(codes: Ints) -> None:
    fit_tree(codes, _ONE_RECORD, 4, 10)


def _against_a_sort(name: str, codes: Ints, most: float) -> Ratio:
    keys = np.random.default_rng(0).integers(2**63, size=len(codes), dtype=np.uint64)
    repeats = max(3, 1_000_000 // len(codes))
    tree = seconds(lambda: _tree(codes), repeats)
    ratio = tree / seconds(lambda: np.sort(keys), repeats)
    return Ratio(f"Context tree of {name}, in sorts", ratio, most=most, detail=f"{tree:.3f} s")


def measure() -> Iterator[Ratio]:
    if genome := os.environ.get("RELENTGUI_GENOME"):
        yield _against_a_sort(Path(genome).name, read_file(Path(genome), Text).codes, 120)
    else:
        yield _against_a_sort("48,502 simulated bases", _bases(48_502), 120)
    codes = _bases(5_000_000)
    yield _against_a_sort("five million simulated bases", codes, 16)
    whole = peak_bytes(lambda: _tree(codes))
    fifth = peak_bytes(lambda: _tree(codes[:1_000_000]))
    yield Ratio("Its memory, over that of one million", whole / fifth, most=5.5, detail=f"{whole / 1e6:.0f} MB")
    order = default_order(np.array([len(codes)]), 4)
    cutting = seconds(lambda: segment(codes, _ONE_RECORD, 4, order), 2)
    ratio = cutting / seconds(lambda: _tree(codes), 2)
    yield Ratio("Change points of those bases, in trees", ratio, most=10, detail=f"{cutting:.2f} s")
