import numpy as np
import pytest

from relentgui.analyses.texts.generate import next_symbol_plot
from relentgui.analyses.texts.text_models import GeneratedText, voice
from relentgui.cli import printing
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.model.data.alphabets import read_phrase
from tests.support.texts import run, text


def test_texts_are_mixed_by_their_symbols_and_not_by_their_codes():
    written = run("generate", text("abc" * 5), second=[text("cxa" * 5)], order=1, length=500).values["text"]
    assert {written[i : i + 2] for i in range(499)} == {"ab", "bc", "ca", "cx", "xa", "ac"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"order": 6}, "too short for order 6"),
        ({"second": [text("xyzxyz")]}, "no symbol in common"),
        ({"second": [text("cbacba")], "mixture": "multiplicative"}, "no 4-gram in common"),
        ({"side_by_side": "weight"}, "second text"),
        ({"side_by_side": "beta", "values": "1, 0"}, "too small"),
    ],
)
def test_what_cannot_be_generated_is_explained(options, cause):
    with pytest.raises(Refusal, match=cause):
        run("generate", text("abcabc"), **options)


def test_a_prompt_is_spelt_as_the_text_is_and_an_unseen_one_is_explained():
    story = examples()["english-sample"].read()
    assert (
        run("generate", story, order=9, prompt="The Kéeper, laugh", length=7).values["text"]
        == "the keeper laughed when"
    )
    assert "“zzq” never occurs" in printing.as_text(run("generate", story, prompt="zzq"), "nats")
    assert read_phrase("The cat, sat", {"the", "cat"}, " ") == ["the", "cat", "sat"]


def test_the_bars_of_the_next_symbol_are_each_texts_law_and_their_cooled_mixture():
    model = voice([text("aaab", name="first"), text("ab", name="second")], 0)
    plot = next_symbol_plot(GeneratedText(model, model.law(2, 0.5), 1))
    cooled = np.array([0.625, 0.375]) ** 2
    assert [bars.label for bars in plot.marks] == ["first", "second", "Mixed and cooled"]
    expected = np.array([[0.75, 0.25], [0.5, 0.5], cooled / cooled.sum()])
    assert np.array([bars.y for bars in plot.marks]) == pytest.approx(expected)


@pytest.mark.parametrize(("beta", "label"), [(0.5, "Heated"), (1, "At β = 1"), (2, "Cooled")])
def test_the_bars_of_the_law_say_which_way_its_temperature_moved(beta, label):
    model = voice([text("aaab")], 0)
    assert next_symbol_plot(GeneratedText(model, model.law(beta, 1), 1)).marks[-1].label == label
