"""The choice of ticks, in a font whose every character is 6 wide and 12 high."""

import itertools

import numpy as np
import pytest

from relentgui.model.report.plots import Scale
from relentgui.model.report.ticks import TextMeasure, choose_ticks

FONT = TextMeasure(lambda text: 6 * len(text), line_height=12)
LONG_NAMES = Scale(categories=("Chestnut brown", "Strawberry blond", "Jet black"))


def across(scale, extent, length, **options):
    return choose_ticks(scale, extent, length, FONT, horizontal=True, **options)


@pytest.mark.parametrize(
    ("scale", "extent", "expected"),
    [
        (Scale(), (-0.5, 0.5), ["−0.4", "−0.2", "0.0", "0.2", "0.4"]),
        (Scale(whole=True), (0, 2), ["0", "1", "2"]),
        (Scale(), (0, 40_000), ["0", "10,000", "20,000", "30,000", "40,000"]),
        (Scale(logarithmic=True), (0, 1), ["1", "2", "5", "10"]),
        (Scale(logarithmic=True), (-20, 0), ["10⁻²⁰", "10⁻¹⁵", "10⁻¹⁰", "10⁻⁵", "1"]),
        (Scale(hidden=True), (0, 1), []),
    ],
)
def test_numbers_are_round(scale, extent, expected):
    assert list(across(scale, extent, 300).texts.values()) == expected


@pytest.mark.parametrize("logarithmic", [False, True])
def test_each_number_stands_at_its_own_value_and_clear_of_the_next(logarithmic):
    rng = np.random.default_rng(1)
    for _ in range(300):
        low = rng.normal() * (3 if logarithmic else 10 ** rng.uniform(-6, 9))
        span = 10 ** rng.uniform(-2, 0.3) if logarithmic else abs(low) * 10 ** rng.uniform(-4, 1)
        length = rng.uniform(300, 900)
        texts = across(Scale(logarithmic=logarithmic), (low, low + span), length).texts
        assert texts
        for position, text in texts.items():
            if not logarithmic:
                value = float(text.replace("−", "-").replace(",", ""))
                assert value == pytest.approx(position, abs=1e-6 * span)
        for left, right in itertools.pairwise(texts):
            assert (right - left) * length / span >= (FONT.width(texts[left]) + FONT.width(texts[right])) / 2


def test_crowded_names_are_slanted_where_they_may_be_and_otherwise_shortened():
    slanted = across(LONG_NAMES, (-0.5, 2.5), 150, may_slant=True)
    assert slanted.slanted
    assert slanted.texts[0] == "Chestnut brown"
    assert list(across(LONG_NAMES, (-0.5, 2.5), 150).texts.values()) == ["Chestn…", "Strawb…", "Jet bl…"]


def test_names_with_room_stay_whole_and_level():
    ticks = across(LONG_NAMES, (-0.5, 2.5), 400, may_slant=True)
    assert not ticks.slanted
    assert tuple(ticks.texts.values()) == LONG_NAMES.categories


def test_crowded_years_are_skipped_and_never_cut():
    years = tuple(map(str, range(1900, 1910)))
    assert list(across(Scale(categories=years), (-0.5, 9.5), 100).texts.values()) == ["1900", "1903", "1906", "1909"]
