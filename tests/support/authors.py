"""Two made-up authors, alike but for one word each."""

import itertools

import numpy as np

_WORDS = ["".join(letters) for letters in itertools.product("bdklmrst", "aeiou", "nprstx")]


def write_papers(folder):
    """The first two disputed papers are by short, and the third by long."""
    rng = np.random.default_rng(1)
    shares = np.append(0.12, 1 / np.arange(1, len(_WORDS) + 1))
    for name, mark, size in (
        ("disputed-1", "whilst", 1000),
        ("disputed-2", "whilst", 1000),
        ("disputed-3", "upon", 1000),
        ("long", "upon", 15_000),
        ("short", "whilst", 5000),
    ):
        (folder / f"{name}.txt").write_text(" ".join(rng.choice([mark, *_WORDS], size, p=shares / shares.sum())))
