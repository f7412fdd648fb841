"""The choice of ticks, in a font whose every character is 6 wide and 12 high."""

import itertools

import numpy as np
import pytest

from relentgui.model.report.names import TextMeasure
from relentgui.model.report.plots import Scale
from relentgui.model.report.ticks import choose_ticks

FONT = TextMeasure(lambda text: 6 * len(text), line_height=12)
LONG_NAMES = Scale(categories=("Chestnut brown", "Strawberry blond", "Jet black"))


def across(scale, extent, length, depth=120):
    return choose_ticks(scale, extent, length, FONT, horizontal=True, depth=depth)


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


def test_names_stay_whole_then_wrap_then_slant():
    assert tuple(across(LONG_NAMES, (-0.5, 2.5), 400).texts.values()) == LONG_NAMES.categories
    wrapped = across(LONG_NAMES, (-0.5, 2.5), 210)
    assert (wrapped.degrees, wrapped.texts[1]) == (0, "Strawberry\nblond")
    slanted = across(LONG_NAMES, (-0.5, 2.5), 150)
    assert (slanted.degrees, tuple(slanted.texts.values())) == (40, LONG_NAMES.categories)


def test_short_words_are_turned_and_not_skipped():
    words = ("the", "of", "and", "to", "a", "in", "that", "it", "was", "he", "she", "for", "her", "not")
    ticks = across(Scale(categories=words), (-0.5, 13.5), 160)
    assert (ticks.degrees, tuple(ticks.texts.values())) == (90, words)


def test_an_axis_says_how_many_names_it_has_room_for():
    scale = Scale("Town", categories=tuple(f"Town {number}" for number in range(100)))
    assert across(scale, (-0.5, 99.5), 200).caption(scale) == "Town (17 of 100 named)"


def test_cut_names_keep_what_tells_them_apart():
    likert = Scale(categories=("Strongly agree", "Strongly disagree", "Somewhat agree", "Somewhat disagree"))
    texts = choose_ticks(likert, (-0.5, 3.5), 50, FONT, horizontal=False, depth=56).texts
    assert list(texts.values()) == ["Str…agree", "Str…disa…", "Som…agree", "Som…disa…"]


def test_different_names_never_read_the_same():
    rng = np.random.default_rng(1)
    for depth in range(5, 120, 5):
        names = tuple({"".join(rng.choice(["very ", "long ", "a", "b"], 6)).strip() for _ in range(12)})
        texts = choose_ticks(Scale(categories=names), (-1, 12), 150, FONT, horizontal=False, depth=depth).texts
        assert len(set(texts.values())) == len(names)


def test_crowded_years_are_skipped_and_never_cut():
    years = tuple(map(str, range(1900, 1910)))
    assert list(across(Scale(categories=years), (-0.5, 9.5), 100).texts.values()) == ["1900", "1903", "1906", "1909"]
