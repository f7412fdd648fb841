"""Made-up authors, and a plain cosine Delta to compare with."""

import itertools
import re
import string
from collections import Counter
from dataclasses import replace

import numpy as np

from relentgui.model.data.corpus import Document
from relentgui.model.data.variables import Kind, variable_from_keys

_WORD = re.compile(r"[^\W\d_]+")
_WORDS = ["".join(letters) for letters in itertools.product("bdklmrst", "aeiou", "nprstx")]


def write_papers(folder):
    """The first two disputed papers are by short, and the third by long."""
    rng = np.random.default_rng(1)
    shares = np.append(0.12, 1 / np.arange(1, len(_WORDS) + 1))
    for name, mark, size in (
        ("disputed-1", "whilst", 1000),
        ("disputed-2", "whilst", 1000),
        ("disputed-3", "upon", 1000),
        ("long", "upon", 15_000),
        ("short", "whilst", 5000),
    ):
        (folder / f"{name}.txt").write_text(" ".join(rng.choice([mark, *_WORDS], size, p=shares / shares.sum())))


def habits(rng, strength=0.3):
    """An author: Zipf's rates of the made-up words, each moved by a habit of their own."""
    return np.exp(strength * rng.normal(size=len(_WORDS))) / np.arange(1, len(_WORDS) + 1)


def work(rng, name, author, length=1000, subject=0.15):
    """A document by an author, whose rates its own subject moves again."""
    rates = author * np.exp(subject * rng.normal(size=len(_WORDS)))
    return Document(name, " ".join(rng.choice(_WORDS, length, p=rates / rates.sum())))


def library(rng, authors, works=3, length=1000):
    """Some works of each of these authors, who are called A, B, C and so on."""
    names = string.ascii_uppercase
    return [
        work(rng, f"{names[place]}_Book{names[number]}", author, length)
        for place, author in enumerate(authors)
        for number in range(works)
    ]


def with_column(corpus, heading, numbers):
    """The corpus with a column of metadata that holds these whole numbers."""
    column = variable_from_keys(heading, Kind.CATEGORY, [str(int(number)) for number in numbers])
    return replace(corpus, metadata=corpus.metadata.with_variable(column))


def plain_delta(known, questions, size=3000):
    """The nearest author's mean for each question, by cosine Delta, written with no help from the package.

    `known` holds (author, text). The words are the commonest that a tenth of the known texts use.
    """
    counts = [Counter(_WORD.findall(text.lower())) for text in (*(text for _, text in known), *questions)]
    totals = Counter()
    users = Counter()
    for own in counts[: len(known)]:
        totals.update(own)
        users.update(own.keys())
    words = [word for word, _ in totals.most_common() if users[word] >= len(known) / 10][:size]
    rates = np.array([[own.get(word, 0) for word in words] for own in counts]) / [[own.total()] for own in counts]
    scores = (rates - rates[: len(known)].mean(axis=0)) / (rates[: len(known)].std(axis=0) + 1e-15)
    authors = np.array([author for author, _ in known])
    names = sorted(set(authors.tolist()))
    means = np.array([scores[: len(known)][authors == name].mean(axis=0) for name in names])
    cosines = scores[len(known) :] @ means.T / np.linalg.norm(means, axis=1)
    return [names[place] for place in cosines.argmax(axis=1)]
