import math

import numpy as np
import pytest

from relentgui.cli import printing
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.maths.texts import attribution
from relentgui.model.data.alphabets import as_words
from tests.support.authors import write_papers
from tests.support.texts import columns, run, text


def test_words_are_found_across_chunks_and_never_across_records():
    words = as_words(text("abc de " * 10_000 + "ab", "c de"))
    assert (words.symbols, words.length, words.starts.tolist()) == (("abc", "de", "ab", "c"), 20_003, [0, 20_001])


def test_the_smaller_author_gets_their_papers_by_the_word_that_marks_them(tmp_path, values, command, monkeypatch):
    monkeypatch.setattr(attribution, "_MOST_THINNINGS", attribution.THINNINGS)
    write_papers(tmp_path)
    arguments = [*sorted(tmp_path.glob("disputed*")), *(f"--candidate={tmp_path / n}.txt" for n in ("long", "short"))]
    result = values("attribute", *arguments)
    assert (result["best"], result["evidence"]) == (["short", "short", "long"], "words")
    assert result["accuracy"] > 0.9
    assert values("attribute", *arguments, "--evidence", "symbols")["best"] == result["best"]
    assert values("attribute", tmp_path)["best"] == result["best"]
    printed = command("run", "attribute", *arguments)[1]
    words = {tuple(line.split()[:3]) for line in printed.partition("Deciding words")[2].splitlines()[2:4]}
    assert words == {("upon", "short", "rare"), ("whilst", "short", "frequent")}
    assert "[whilst]" in printed


def test_the_seed_of_the_thinning_hardly_moves_a_lead(tmp_path, values):
    write_papers(tmp_path)
    leads = np.array([values("attribute", tmp_path, "--seed", seed)["lead"] for seed in (1, 2, 3)])
    assert np.ptp(leads, axis=0).max() < 8


def test_a_larger_sample_of_the_same_source_does_not_win_by_its_size():
    rng = np.random.default_rng(1)
    matrix = rng.dirichlet([0.2] * 20, (20, 20))

    def sample(length, name="text"):
        codes = [0, 0]
        for u in rng.random(length):
            codes.append(min(19, int(np.searchsorted(np.cumsum(matrix[codes[-2], codes[-1]]), u))))
        return text([chr(97 + code) for code in codes], name=name)

    sides = {"candidate": [sample(20_000, "large"), sample(3000, "small")], "order": 2}
    document = sample(2000)
    raw, equal = (run("attribute", document, equalise=switch, **sides).values for switch in ("no", "yes"))
    assert raw["best"] == ["large"]
    assert raw["lead"][0] > 500
    assert equal["lead"][0] < raw["lead"][0] / 5


def test_a_language_is_found_from_counts_alone_and_another_script_is_refused():
    languages = [examples()[f"declaration-{name}"].read() for name in ("english", "french", "italian")]
    assert run("attribute", text("où êtes vous allés cet été"), candidate=languages).values["best"] == [
        languages[1].name
    ]
    with pytest.raises(Refusal, match="none of the candidates"):
        run("attribute", text("все люди рождаются свободными"), candidate=languages)


def test_cross_entropies_and_the_lead_by_hand():
    """At order 0, Witten-Bell gives (n + 1)/(N + 2) when both of two symbols are seen."""
    candidates = [text("aaab", name="first"), text("abbb", name="second")]
    report = run("attribute", text("aab", name="note"), candidate=candidates, order=0, evidence="symbols")
    shown = columns(report, "Cross-entropy a symbol")
    assert shown["first"] == pytest.approx([-math.log(2 / 3 * 2 / 3 * 1 / 3) / 3])
    assert shown["second"] == pytest.approx([-math.log(1 / 3 * 1 / 3 * 2 / 3) / 3])
    assert shown["Lead"] == pytest.approx([math.log(2)])
    assert report.verdict.brief == "first or second"


def test_the_verdict_on_several_documents_counts_each_candidates_and_the_close_calls():
    candidates = [text("aaab", name="first"), text("abbb", name="second")]
    others = [text("aab", name="two"), text("b" * 9, name="three")]
    report = run("attribute", text("a" * 9), candidate=candidates, unknown=others, order=0, evidence="symbols")
    assert report.verdict.sentence == "2 of the 3 documents go to first, 1 to second. For 1 of them it is a close call."


def test_a_text_that_looks_known_but_is_listed_as_in_question_gets_a_warning():
    candidates = [text("aaab", name="first"), text("abbb", name="second")]
    report = run("attribute", text("aa", name="essay"), candidate=candidates, unknown=[text("bb", name="disputed")])
    assert "essay is taken to be in question" in printing.as_text(report, "nats")
