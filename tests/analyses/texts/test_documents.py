"""The map of documents, keywords and the concordance."""

import itertools
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon, pdist, squareform
from scipy.stats import zscore

from relentgui.analyses.texts import concordance
from relentgui.errors import Refusal
from relentgui.model.data.corpus import Document
from relentgui.model.data.document_names import corpus_of
from relentgui.model.report.blocks import Grid, Offer, walk
from tests.support.authors import habits, library, with_column
from tests.support.shown import plot
from tests.support.soundness import assert_sound
from tests.support.texts import columns, run, text


def corpus(**texts):
    return corpus_of([Document(name, content) for name, content in texts.items()])


def authors(count, works, length=1000):
    rng = np.random.default_rng(1)
    return corpus_of(library(rng, [habits(rng, 0.6) for _ in range(count)], works, length))


def rates(documents, words):
    counts = [Counter(document.text.split()) for document in documents.documents]
    return np.array([[own[word] / own.total() for word in words] for own in counts])


def test_the_map_has_scipys_cosine_delta_and_offers_the_counts():
    documents = authors(3, 3)
    report = run("document-map", documents)
    expected = rates(documents, report.values["words"])
    deltas = squareform(pdist(zscore(expected), "cosine")) + 9 * np.eye(9)
    shown = columns(report, "Documents")
    assert shown["Delta"] == pytest.approx(deltas.min(axis=1))
    assert shown["Most like"] == [documents.names[row] for row in deltas.argmin(axis=1)]
    assert report.verdict.sentence.startswith("For 9 of 9 documents")
    assert report.values["pulls"][0, 0] == pytest.approx(np.corrcoef(expected[:, 0], shown["Across"])[0, 1])
    (offer,) = (block for block in report.blocks if isinstance(block, Offer))
    assert offer.dataset.values == pytest.approx(1000 * expected)
    leaves = [name for _, name in plot(report, "The documents, joined by likeness").y.ticks]
    assert len(list(itertools.groupby(name[0] for name in leaves))) == 3


def test_many_years_colour_the_map_in_ranges():
    documents = corpus_of([Document(f"A_B_{1900 + n}", each.text) for n, each in enumerate(authors(4, 3).documents)])
    groups = run("document-map", documents, colour="Year").values["groups"]
    assert groups[::3] == ("1900 to 1902", "1903 to 1905", "1906 to 1908", "1909 to 1911")


def test_the_word_list_leaves_out_names_and_can_be_edited():
    documents = corpus(a="Heidi and I ran", b="Heidi and I sat", c="and so I ran", d="so I sat and sat")
    assert set(run("document-map", documents).values["words"]) == {"and", "i", "ran", "sat", "so"}
    assert "heidi" in run("document-map", documents, keep_names="yes").values["words"]
    assert set(run("document-map", documents, leave_out="And, I").values["words"]) == {"ran", "sat", "so"}
    assert run("document-map", documents, only_words="heidi sat absent").values["words"] == ("sat", "heidi")


def test_keywords_have_scipys_divergence_and_the_p_of_every_deal():
    documents = authors(2, 4, length=300)
    report = run("keywords", documents, group="Author=B")
    shown = columns(report, "Words")
    table = rates(documents, shown["Word"])
    second, first = table.reshape(2, 4, -1).mean(axis=1)
    assert report.values["divergence"] == pytest.approx(jensenshannon(first, second) ** 2)
    assert sum(shown["Share"]) == pytest.approx(1)
    assert shown["Log ratio"][0] == pytest.approx(
        np.log2((first[0] or 0.5 / 1200) / (second[0] or 0.5 / 1200)), abs=0.01
    )
    assert report.values["p"] == pytest.approx(2 / 70)
    roots = np.sqrt(table[:, 20])
    gaps = [abs(roots[list(deal)].mean() - roots.mean()) for deal in itertools.combinations(range(8), 4)]
    assert 10 ** shown["p, alone"][20] == pytest.approx(np.mean(np.array(gaps) >= gaps[0] - 1e-9))
    assert (report.values["p_adjusted"] >= report.values["p_word"]).all()


def test_a_word_that_one_document_repeats_is_no_keyword():
    texts = {f"{side}_{name}": "the cat sat on the mat " * 20 for side in "AB" for name in "pqrstu"}
    texts["A_p"] += "whale " * 100
    values = run("keywords", corpus(**texts)).values
    assert (values["words"][0], values["keywords"], values["rejected"]) == ("whale", [], False)


def test_groups_of_whole_authors_are_dealt_by_author_and_too_few_documents_get_no_test():
    sides = with_column(authors(8, 2, length=200), "Side", np.arange(16) < 8)
    assert round(run("keywords", sides, group="Side=1").values["p"] * 70, 6) % 1 == 0
    assert run("keywords", authors(2, 2, length=200)).values["rejected"] is None


STORY = corpus(one="She walked.\nDon’t walk,\n  she said; we WALK on.", two="A walker in 1815 went on and on.")


@pytest.mark.parametrize(
    ("search", "matches"),
    [
        ("walk", ["walk", "WALK"]),
        ("walk*", ["walked", "walk", "WALK", "walker"]),
        ("don't", ["Don’t"]),
        ("walk she", ["walk, she"]),
        ("went on | said", ["said", "went on"]),
        ("1815", ["1815"]),
        (";", [";"]),
        ("whale", []),
    ],
)
def test_the_concordance_finds_the_original_spelling(search, matches):
    assert [line[3] for line in run("concordance", STORY, search=search).values["lines"]] == matches


def test_its_lines_have_their_source_and_sort_leftward_from_the_match(monkeypatch):
    shown = columns(run("concordance", STORY, search="on", sort="before", width=8), "In context")
    assert (shown["Before"], shown["Line"]) == (["t on and", " we WALK", "815 went"], [1, 3, 1])
    assert shown["Document"] == ["two", "one", "two"]
    monkeypatch.setattr(concordance, "MOST_LINES", 2)
    values = run("concordance", STORY, search="*").values
    assert (values["total"], [line[0] for line in values["lines"]]) == (16, ["one", "one"])


def test_it_searches_a_plain_text_and_a_script_without_blanks():
    assert run("concordance", text("the cat and the dog"), search="the").values["total"] == 2
    assert run("concordance", corpus(a="人人生而自由，人人有权"), search="人人").values["total"] == 2


@pytest.mark.parametrize("analysis", ["document-map", "keywords"])
def test_each_table_of_words_leads_to_the_concordance(analysis):
    grids = [each for each in walk(run(analysis, authors(2, 3)).blocks) if isinstance(each, Grid)]
    links = [(grid.columns[0].cells[1], grid.link_at(1)) for grid in grids if grid.columns[0].heading == "Word"]
    assert links
    assert all((link.analysis, link.values) == ("concordance", {"search": word}) for word, link in links)


@pytest.mark.parametrize("analysis", ["document-map", "keywords", "concordance", "attribute"])
@pytest.mark.parametrize("texts", [("a b", "a b", "a b"), ("", "12", "x"), ("a a", "b", "c d"), ("a b c", "", "b a")])
def test_degenerate_corpora_get_an_answer_or_a_refusal(analysis, texts):
    try:
        assert_sound(run(analysis, corpus(**dict(zip(("a", "b", "disputed"), texts, strict=True)))))
    except Refusal as refusal:
        assert len(str(refusal).split()) > 3
