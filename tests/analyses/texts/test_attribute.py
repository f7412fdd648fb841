import math
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from relentgui.cli import printing
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.model.data.corpus import Document
from relentgui.model.data.document_names import corpus_of
from tests.support.authors import habits, library, work, write_papers
from tests.support.shown import figures, notes
from tests.support.texts import columns, run, text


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
    story = examples()["english-sample"].read()
    assert run("attribute", story, candidate=languages).values["named"] == [languages[0].name]
    assert run("attribute", story, candidate=languages[1:]).values["named"] == [None]
    with pytest.raises(Refusal, match="none of the candidates"):
        run("attribute", text("все люди рождаются свободными"), candidate=languages)


def test_cross_entropies_and_the_lead_by_hand():
    """At order 0, Witten-Bell gives (n + 1)/(N + 2) when both of two symbols are seen."""
    candidates = [text("aaab", name="first"), text("abbb", name="second")]
    report = run("attribute", text("aab", name="note"), candidate=candidates, order=0, evidence="symbols")
    shown = columns(report, "Cross-entropy")
    assert shown["first"] == pytest.approx([-math.log(2 / 3 * 2 / 3 * 1 / 3) / 3])
    assert shown["second"] == pytest.approx([-math.log(1 / 3 * 1 / 3 * 2 / 3) / 3])
    assert columns(report, "Verdicts")["Lead"] == pytest.approx([math.log(2)])
    assert report.verdict.brief == "Too close to call"


def test_a_text_that_looks_known_but_is_listed_as_in_question_gets_a_warning():
    candidates = [text("aaab", name="first"), text("abbb", name="second")]
    report = run("attribute", text("aa", name="essay"), candidate=candidates, unknown=[text("bb", name="disputed")])
    assert "essay is taken to be in question" in printing.as_text(report, "nats")


def test_files_and_a_folder_give_the_smaller_author_their_papers(tmp_path, values):
    write_papers(tmp_path)
    arguments = [*sorted(tmp_path.glob("disputed*")), *(f"--candidate={tmp_path / n}.txt" for n in ("long", "short"))]
    result = values("attribute", *arguments)
    assert (result["best"], result["evidence"]) == (["short", "short", "long"], "words")
    assert set(result["deciding"][:2]) == {"upon", "whilst"}
    for flags in (["--evidence", "symbols"], ["--method", "cross-entropy", "--order", "1"]):
        assert values("attribute", *arguments, *flags)["best"] == result["best"]
    for flags in ([], ["--known", "long,short"], ["--alphabet", "letters"]):
        assert values("attribute", tmp_path, *flags)["best"] == result["best"]
    assert values("attribute", tmp_path, "--document", "disputed-2=")["documents"] == ["disputed-1", "disputed-3"]


@pytest.fixture(scope="module")
def shelf():
    """Eight authors, with works in question by the first, by a stranger, and in another language."""
    rng = np.random.default_rng(1)
    authors = [habits(rng, 0.6) for _ in range(9)]
    foreign = rng.permutation(authors[0])
    questions = [work(rng, f"disputed-{n}", each) for n, each in enumerate((authors[0], authors[8], foreign))]
    return corpus_of([*library(rng, authors[:8]), *questions])


def test_an_author_is_named_and_strangers_get_none_of_these(shelf):
    report = run("attribute", shelf)
    assert report.values["named"] == ["A", None, None]
    assert columns(report, "Verdicts")["Verdict"] == ["A", "none of these", "none of these"]
    assert report.verdict.sentence == (
        "disputed-0 is attributed to A. disputed-1 and disputed-2 are like none of these candidates."
    )
    assert figures(report)["Right on held-out documents"].value == report.values["accuracy"] == 1


def test_delta_is_scipys_cosine_on_the_listed_words(shelf):
    report = run("attribute", shelf, explain="disputed-0", most_words=40)
    counts = [Counter(document.text.split()) for document in shelf.documents]
    rates = np.array([[own[word] / 1000 for word in columns(report, "Word list")["Word"]] for own in counts]) ** 0.75
    scores = (rates - rates[:24].mean(axis=0)) / rates[:24].std(axis=0)
    expected = cdist(scores[24:], scores[:24].reshape(8, 3, -1).mean(axis=1), "cosine")
    assert columns(report, "Cosine Delta")["B"] == pytest.approx(expected[:, 1])
    words = columns(report, "Deciding words")
    signs = np.where(np.array(words["Favours"]) == "A", 1, -1)
    assert signs @ words["Evidence"] == pytest.approx(np.diff(np.sort(expected[0]))[0])


def test_the_check_is_not_flattered_by_works_that_differ_while_their_authors_do_not():
    rng = np.random.default_rng(1)
    shared = habits(rng)
    works = [work(rng, f"{author}_{title}", shared, 2000, subject=0.6) for author in "ABCD" for title in "pqrs"]
    question = work(rng, "disputed", shared, 400)
    assert run("attribute", corpus_of([*works, question])).values["accuracy"] < 0.5
    alone = run("attribute", corpus_of([*works[::4], question]))
    assert alone.values["accuracy"] is None
    assert any("cannot tell how well it does on a new work" in note for note in notes(alone))


def test_a_shared_character_does_not_decide(shelf):
    with_hero = ("B_BookA", "B_BookB", "B_BookC", "disputed-0")
    documents = [Document(each.name, each.text + " Heidi" * 50 * (each.name in with_hero)) for each in shelf.documents]
    report = run("attribute", corpus_of(documents), explain="disputed-0")
    assert (report.values["best"][0], columns(report, "Left out as names")["Word"]) == ("A", ["heidi"])


def test_a_text_is_attributed_against_a_corpus_that_is_open_beside_it(shelf):
    report = run("attribute", text(shelf.documents[24].text), candidate=[shelf.subset(range(24))])
    assert report.values["named"] == ["A"]


def test_two_texts_of_one_name_are_two_candidates_and_a_mistyped_name_is_reported():
    report = run("attribute", text("aab", name="note"), candidate=[text("aaab"), text("abbb")], document="nose=?")
    assert len(report.values["candidates"]) == 2
    assert "No document in use has such a name: nose." in notes(report)
