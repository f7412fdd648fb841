from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from relentgui.analyses.texts.generate_plots import next_symbol_bars
from relentgui.analyses.texts.generated_text import GeneratedText
from relentgui.analyses.texts.guessing_game import set_puzzle
from relentgui.analyses.texts.text_models import ModelRecipe, text_model
from relentgui.cli import printing
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.files.project_file import load_project, save_project
from relentgui.files.reading import read_file
from relentgui.maths.texts.cuts import Cuts
from relentgui.model.data.alphabets import read_phrase
from relentgui.model.data.texts import Grams, Text
from relentgui.model.project.project import Project
from tests.support.texts import columns, run, text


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
    model = text_model(ModelRecipe((text("aaab", name="first"), text("ab", name="second")), 0))
    plot = next_symbol_bars(GeneratedText(model, model.law(2, 0.5), 1)).plot
    cooled = np.array([0.625, 0.375]) ** 2
    assert [bars.label for bars in plot.marks] == ["first", "second", "Mixed and cooled"]
    expected = np.array([[0.75, 0.25], [0.5, 0.5], cooled / cooled.sum()])
    assert np.array([bars.y for bars in plot.marks]) == pytest.approx(expected)


@pytest.mark.parametrize(("beta", "label"), [(0.5, "Heated"), (1, "At β = 1"), (2, "Cooled")])
def test_the_bars_of_the_law_say_which_way_its_temperature_moved(beta, label):
    model = text_model(ModelRecipe((text("aaab"),), 0))
    assert next_symbol_bars(GeneratedText(model, model.law(beta, 1), 1)).plot.marks[-1].label == label


PROSE = "“Well,” said Emma--and she smiled. Mr. Knightley said nothing; she said, “Well!”\n" * 5


def words(folder):
    (folder / "prose.txt").write_text(PROSE, "utf-8")
    return read_file(folder / "prose.txt", Text, {"alphabet": "words"})


def test_words_keep_their_capitals_and_punctuation_even_after_saving(tmp_path):
    save_project(Project().adding(words(tmp_path)), tmp_path / "saved.relent")
    prose = load_project(tmp_path / "saved.relent").dataset
    report = run("generate", prose, length=400)
    assert set(report.values["text"].split()) == set(PROSE.replace("--", "-- ").split())
    assert "order 1, smoothing 0.1," in report.verdict.sentence
    assert set(run("generate", prose, as_written="no").values["text"].split()) == set(prose.symbols)
    assert replace(prose, codes=prose.codes[:5]).spelling is None


def test_heat_reaches_unseen_continuations_only_with_smoothing():
    def pairs(**options):
        return set(pairwise(run("generate", text("abc" * 9), order=1, beta=0.01, **options).values["text"]))

    assert (len(pairs()), len(pairs(smoothing=0.1))) == (3, 9)


def test_the_context_tree_writes_what_a_low_order_cannot_and_serves_for_counts():
    source = text("aaaab" * 200)
    counts = Grams(name="counts", symbols=source.symbols, table=source.grams(5))
    for each in (source, counts):
        assert run("generate", each, model="tree", prompt="b", length=20).values["text"] == "b" + "aaaab" * 4


def test_the_cuts_stand_after_the_last_bar_that_each_keeps():
    model = text_model(ModelRecipe((text("e" + "dd" + "ccc" + "b" * 6 + "a" * 8),), 0))
    bars = next_symbol_bars(GeneratedText(model, model.law(1, 1, cuts=Cuts(3, 0.8)), 1))
    _, played, top_k, top_p = bars.plot.marks
    assert bars.symbols == tuple("abcde")
    assert played.y == pytest.approx([8 / 14, 6 / 14, 0, 0, 0])
    assert (top_k.x, top_p.x, top_p.label) == (2.5, 1.5, "Top-p 0.8 keeps 2")


def test_a_sentence_is_scored_under_each_text_with_room_for_what_they_lack():
    options = {"task": "surprise", "order": 0, "second": [text("abbb", name="other")]}
    report = run("generate", text("aaab"), sentence="abz", **options)
    # Each count gains 2/3: two symbols were seen, and the uniform law is on those and one more.
    expected = -np.log(np.array([[11, 5, 2], [5, 11, 2]]) / 18)
    assert columns(report, "Surprises")["Under other"] == pytest.approx(expected[1])
    assert report.values["totals"] == pytest.approx(expected.sum(axis=1))
    assert "impossible" in run("generate", text("aaab"), sentence="z", scoring_smoothing=0, **options).verdict.sentence


def test_the_game_counts_each_different_guess_once():
    report = run("generate", text("aaaabbc"), task="guess", order=0, secret="acba", guesses="a" + "aa?c" + "acb")
    assert (report.values["class_guesses"], report.values["model_guesses"]) == ([1, 2, 3], [1, 3, 2])
    assert (report.values["class_lower"], report.values["class_upper"]) == pytest.approx((np.log(3), np.log(3)))


def test_the_model_has_not_read_the_passage_that_is_guessed():
    story = examples()["english-sample"].read()
    puzzle = set_puzzle(ModelRecipe((story,), 3, backs_off=True), "", 1)
    (read,) = puzzle.model.texts
    secret = "".join(puzzle.secret)
    assert f" {secret}" in story.render(story.codes)
    assert secret[:40] not in read.render(read.codes)
    assert read.length == story.length - len(secret)
