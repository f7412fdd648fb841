"""Keywords, where there is nothing to find though words come in bursts, and between two authors."""

from functools import cache

import numpy as np

from relentgui.files.examples import examples
from relentgui.model.data.corpus import Document
from relentgui.model.data.document_names import corpus_of
from tests.studies.harness import Effect, Null, run
from tests.support.authors import habits, library, with_column

FEW_DRAWS = {"relentgui.maths.texts.keywords.DRAWS": 499}


@cache
def paragraphs():
    story = examples()["english-sample"].content().decode()
    return corpus_of([Document(f"Story-{place}", text) for place, text in enumerate(story.split("\n\n"))])


def differ(corpus, groups):
    return bool(run("keywords", with_column(corpus, "Side", groups), group="Side=0")["rejected"])


def prose_dealt_at_random(rng):
    return differ(paragraphs(), rng.permutation(np.arange(len(paragraphs().documents)) % 2))


def one_author(rng):
    return differ(corpus_of(library(rng, [habits(rng)], works=16, length=400)), np.arange(16) < 5)


def authors_dealt_at_random(rng):
    corpus = corpus_of(library(rng, [habits(rng) for _ in range(10)], length=200))
    return differ(corpus, np.arange(30) < 15)


def two_authors(rng):
    return bool(run("keywords", corpus_of(library(rng, [habits(rng), habits(rng)], works=8)))["keywords"])


ENTRIES = [
    Null("The paragraphs of a story, dealt at random", prose_dealt_at_random, constants=FEW_DRAWS),
    Null("Five works of one author against eleven more", one_author, trials=300, constants=FEW_DRAWS),
    Null("Ten authors of three works each, dealt at random", authors_dealt_at_random, trials=300),
    Effect("Eight works by each of two authors", two_authors, trials=40, constants=FEW_DRAWS),
]
