import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from relentgui.errors import Refusal
from relentgui.maths.sequences import block_entropy, grams, windows


def counted(records, length, circular=False):
    """The plain way."""
    if circular:
        return Counter(tuple((r * (length + 1))[i : i + length]) for r in records for i in range(len(r)))
    return Counter(tuple(r[i : i + length]) for r in records for i in range(len(r) - length + 1))


def joined(records, dtype):
    return np.array([c for r in records for c in r], dtype=dtype), np.cumsum([0, *map(len, records[:-1])])


def entropy(counter):
    total = sum(counter.values())
    return -sum(count / total * math.log(count / total) for count in counter.values())


@st.composite
def texts(draw):
    """Few different symbols, so that grams repeat, with codes up to the limit of each type."""
    dtype, top = draw(
        st.sampled_from([(np.uint8, 2), (np.uint8, 255), (np.int8, 127), (np.uint16, 65535), (int, 10**6)])
    )
    records = draw(st.lists(st.lists(st.sampled_from([0, 1, top]), min_size=1, max_size=40), min_size=1, max_size=4))
    return records, *joined(records, dtype)


@given(texts(), st.integers(1, 11), st.booleans())
def test_counts_are_those_of_a_counter_in_order(text, length, circular):
    records, codes, starts = text
    table = grams.count_grams(codes, starts, length, circular=circular)
    result = list(zip(map(tuple, table.grams.tolist()), table.counts.tolist(), strict=True))
    assert result == sorted(counted(records, length, circular).items())


@given(texts(), st.integers(1, 11))
def test_block_entropies_are_those_of_a_counter(text, longest):
    records, codes, starts = text
    longest = min(longest, max(map(len, records)))
    result = block_entropy.of_codes(codes, starts, longest)
    plain = [counted(records, r + 1) for r in range(longest)]
    assert result.entropies == pytest.approx([*map(entropy, plain)], abs=1e-10)
    assert result.distinct.tolist() == [*map(len, plain)]


@pytest.mark.parametrize(("symbols", "longest"), [(2, 3), (5, 8), (3000, 7)])
def test_runs_are_counted_across_chunks(symbols, longest):
    codes = (np.random.default_rng(1).geometric(0.6, 2 * windows.CHUNK + 5) % symbols).tolist()
    records = [codes[:70_000], [symbols - 1], codes[70_000:]]
    plain = counted(records, longest)
    assert block_entropy.of_codes(*joined(records, int), longest).entropies[-1] == pytest.approx(entropy(plain))
    assert grams.count_grams(*joined(records, int), longest).counts.tolist() == [n for _, n in sorted(plain.items())]


@given(texts(), st.integers(1, 7), st.sampled_from([8, 64, 200]))
def test_sorting_in_bands_changes_nothing(text, length, room):
    records, codes, starts = text
    length = min(length, max(map(len, records)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(windows, "MOST_SORTED_BYTES", room)
        table = grams.count_grams(codes, starts, length)
        blocks = block_entropy.of_codes(codes, starts, length)
    result = list(zip(map(tuple, table.grams.tolist()), table.counts.tolist(), strict=True))
    assert result == sorted(counted(records, length).items())
    assert blocks.entropies == pytest.approx([entropy(counted(records, r + 1)) for r in range(length)], abs=1e-10)


def test_bands_bound_the_room_that_sorting_takes(monkeypatch):
    monkeypatch.setattr(windows, "MOST_SORTED_BYTES", 4000)
    codes = np.random.default_rng(1).integers(20, size=10_000)
    sizes = [len(keys.base) for keys, _ in windows.sorted_windows(codes, np.array([0]), 4, 5)]
    assert len(sizes) >= 10
    assert max(sizes) <= 1000


def test_circular_counts_give_shorter_ones_exactly():
    codes, starts = joined([[0, 1, 1, 2, 0, 1, 2], [2, 2]], np.uint8)
    shortened = grams.count_grams(codes, starts, 5, circular=True).shortened(2)
    direct = grams.count_grams(codes, starts, 2, circular=True)
    assert (shortened.grams == direct.grams).all()
    assert (shortened.counts == direct.counts).all()


def test_too_many_grams_are_refused(monkeypatch):
    monkeypatch.setattr(grams, "MOST_GRAMS", 10)
    with pytest.raises(Refusal, match="different 3-grams"):
        grams.count_grams(np.arange(50), np.array([0]), 3)
