"""How often attribution is right on real novels, beside a plain cosine Delta, and what it makes of the Federalist.

    python -m tests.studies.attribution FOLDER

FOLDER holds emma.txt; federalist/, with hamilton.txt, jay.txt, madison.txt and disputed-*.txt; and novels/, with a
folder for each collection of Author_Title.txt. Each author's k-th book is held out in turn, 5,000 words at a time.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np

from relentgui.model.data.corpus import Document
from relentgui.model.data.document_names import corpus_of
from tests.studies.harness import run
from tests.support.authors import plain_delta, with_column

PASSAGE = 5000


def author(document):
    return document.name.partition("_")[0]


def passages(book):
    spans = book.word_spans()
    starts = range(0, min(2 * PASSAGE, len(spans) - PASSAGE // 2), PASSAGE)
    texts = (book.text[spans[start, 0] : spans[min(start + PASSAGE, len(spans)) - 1, 1]] for start in starts)
    return [Document(f"disputed-{book.name.replace('_', '-')}-{place}", text) for place, text in enumerate(texts)]


def folds(books):
    """The known books, and the passages in question with their authors."""
    by_author = {}
    for book in books:
        by_author.setdefault(author(book), []).append(book)
    for k in range(3):
        held = [own[k] for own in by_author.values() if len(own) > max(k, 1)]
        yield [book for book in books if book not in held], [(each, author(b)) for b in held for each in passages(b)]


def attribute(known, questions, **stored):
    return run("attribute", corpus_of([*known, *(passage for passage, _ in questions)]), **stored)


def tally(counts, known, questions):
    """Add the verdicts with every author present, and then with each passage's own author absent."""
    values = attribute(known, questions)
    truths = [truth for _, truth in questions]
    counts["passages"] += len(truths)
    counts["closest right"] += sum(map(str.__eq__, values["best"], truths))
    counts["claimed right"] += round((values["accuracy"] or 0) * len(truths), 1)
    counts["named"] += sum(name is not None for name in values["named"])
    counts["named rightly"] += sum(name == truth for name, truth in zip(values["named"], truths, strict=True))
    counts["none of these"] += values["verdict"].count("none of these")
    by_cross_entropy = [values["candidates"][place] for place in values["cross_entropy"].argmin(axis=1)]
    counts["cross-entropy right"] += sum(map(str.__eq__, by_cross_entropy, truths))


def tally_absent(counts, known, strangers):
    values = attribute(known, strangers)
    counts["absent"] += len(strangers)
    counts["absent, named"] += sum(name is not None for name in values["named"])
    counts["absent, none of these"] += values["verdict"].count("none of these")


def study_novels(books):
    counts = Counter()
    for known, questions in folds(books):
        tally(counts, known, questions)
        guesses = plain_delta([(author(book), book.text) for book in known], [each.text for each, _ in questions])
        counts["plain Delta right"] += sum(guess == truth for guess, (_, truth) in zip(guesses, questions, strict=True))
        for absent in dict.fromkeys(truth for _, truth in questions):
            others = [book for book in known if author(book) != absent]
            tally_absent(counts, others, [question for question in questions if question[1] == absent])
    return counts


def study_few_candidates(books, size, rng):
    counts = Counter()
    for known, questions in folds(books):
        authors = sorted({truth for _, truth in questions})
        for _ in range(4 if len(authors) > size else 0):
            chosen = rng.permutation(authors).tolist()
            few = [book for book in known if author(book) in chosen[:size]]
            tally(counts, few, [question for question in questions if question[1] in chosen[:size]])
            tally_absent(counts, few, [question for question in questions if question[1] in chosen[size : size + 3]])
    return counts


def study_keywords(books, rng, trials=200):
    """Books of different authors, dealt at random into two groups."""
    found = 0
    one_each = list({author(book): book for book in books}.values())
    corpus = corpus_of(one_each)
    for _ in range(trials):
        groups = rng.permutation(np.arange(len(one_each)) % 2)
        found += bool(run("keywords", with_column(corpus, "Side", groups), group="Side=0")["rejected"])
    return f"{found} of {trials}"


def read(folder):
    return [Document(path.stem, path.read_text("utf-8")) for path in sorted(folder.glob("*.txt"))]


def study_federalist(folder):
    chapter = re.split(r"CHAPTER [IVX]+", (folder / "emma.txt").read_text("utf-8"))[5]
    values = run("attribute", corpus_of([*read(folder / "federalist"), Document("unknown-emma", chapter)]))
    by_cross_entropy = [values["candidates"][place] for place in values["cross_entropy"].argmin(axis=1)]
    print(f"Federalist: closest {Counter(values['best'][:-1])}, by cross-entropy {Counter(by_cross_entropy[:-1])}")
    print(f"  named {Counter(values['named'][:-1])}, verdicts {Counter(values['verdict'][:-1])}")
    print(f"  Emma: {values['verdict'][-1]}. Deciding: {' '.join(values['deciding'][:10])}")


def main(arguments):
    if len(arguments) != 1:
        sys.exit(__doc__)
    folder = Path(arguments[0])
    study_federalist(folder)
    rng = np.random.default_rng(1)
    for collection in sorted((folder / "novels").iterdir()):
        books = read(collection)
        print(f"{collection.name}: {dict(study_novels(books))}", flush=True)
        for size in (2, 3):
            print(f"  {size} candidates: {dict(study_few_candidates(books, size, rng))}", flush=True)
        print(f"  keywords of random groups: {study_keywords(books, rng)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
