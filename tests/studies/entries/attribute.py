"""Attribution among made-up authors, whose works differ by subject. Real novels are in tests/studies/attribution.py."""

from functools import partial

from relentgui.model.data.document_names import corpus_of
from tests.studies.harness import Effect, Null, run
from tests.support.authors import habits, library, work


def named(rng, authors, writer):
    corpus = corpus_of([*library(rng, authors, length=600), work(rng, "disputed", writer, 600)])
    return run("attribute", corpus)["named"][0]


def names_one_of_two_alike(rng):
    author = habits(rng)
    return named(rng, [author, author], author) is not None


def names_wrongly(rng, candidates):
    authors = [habits(rng) for _ in range(candidates)]
    return named(rng, authors, authors[0]) not in (None, "A")


def names_rightly(rng, candidates):
    authors = [habits(rng, 0.5) for _ in range(candidates)]
    return named(rng, authors, authors[0]) == "A"


ENTRIES = [
    Null("Two candidates who write alike", names_one_of_two_alike, trials=200),
    Null("The wrong one of three candidates is named", partial(names_wrongly, candidates=3), trials=100),
    Null("The wrong one of eight candidates is named", partial(names_wrongly, candidates=8), trials=100),
    Effect("The author is one of eight candidates", partial(names_rightly, candidates=8), trials=40),
]
