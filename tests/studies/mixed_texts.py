"""How often `mixture` finds a second source in real pure text, and how well it measures a real mixture.

    python -m tests.studies.mixed_texts FOLDER

FOLDER holds udhr-*.txt, emma.txt, federalist/ and novels/british/, whose files are named Author_Title.txt.
"""

import itertools
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from relentgui.files.reading import read_file
from relentgui.model.data.texts import Text
from tests.studies.harness import run

LETTERS = tuple(" abcdefghijklmnopqrstuvwxyz")
LANGUAGES = ("english", "french", "german", "spanish", "italian", "latin", "finnish")


def read(path, name):
    """The text in one alphabet for all, so that parts of two can be joined."""
    text = read_file(path, Text, {"alphabet": "latin27"})
    codes = np.array([LETTERS.index(symbol) for symbol in text.symbols])
    return replace(text, name=name, symbols=LETTERS, codes=codes[text.codes])


def part(text, begin, end):
    return replace(text, codes=text.codes[begin:end])


def mixture(text, *sources):
    others = {source.name: source for source in sources}
    return run("mixture", text, others, sources=list(others))


def tally(counts, values, truth):
    """Count a trial whose first source has the share `truth`."""
    counts["trials"] += 1
    counts["sum of shares, %"] += round(100 * values["weights"][0])
    counts["covered"] += bool(values["weights_lower"][0] <= truth <= values["weights_upper"][0])
    counts["first found"] += values["sources"][0] in values["found"]
    counts["second found"] += values["sources"][1] in values["found"]
    counts["5% none"] += values["none_of_these"] >= 0.05


def study_federalist(folder):
    authors = [read(folder / f"{name}.txt", name) for name in ("hamilton", "madison")]
    for own, other in itertools.permutations(authors):
        counts = Counter()
        for begin in np.linspace(0, own.length - 25_000, 10).astype(int):
            rest = replace(own, codes=np.delete(own.codes, slice(begin, begin + 25_000)))
            tally(counts, mixture(part(own, begin, begin + 25_000), rest, other), 1)
        print(f"Pure {own.name}: {dict(counts)}", flush=True)


def study_novels(folder):
    """The passage always comes from another book than the source does."""
    by_author = {}
    for path in sorted(folder.glob("*.txt")):
        by_author.setdefault(path.stem.split("_")[0], []).append(path)
    books = [[part(read(path, name), 5_000, 105_000) for path in paths[:2]] for name, paths in by_author.items()]
    pure = Counter()
    mixed = Counter()
    for own, other in itertools.permutations([each for each in books if len(each) == 2], 2):
        tally(pure, mixture(part(own[1], 0, 20_000), own[0], other[0]), 1)
        halves = replace(own[1], codes=np.concatenate([own[1].codes[:10_000], other[1].codes[:10_000]]))
        tally(mixed, mixture(halves, own[0], other[0]), 0.5)
    print(f"Pure novelists: {dict(pure)}\nHalf and half: {dict(mixed)}", flush=True)


def study_languages(folder):
    texts = [read(folder / f"udhr-{name}.txt", name) for name in LANGUAGES]
    for text in texts:
        values = mixture(text, *(other for other in texts if other is not text))
        print(f"{text.name} among the six others: {values['none_of_these']:.0%} none, found {values['found']}")
    for text in (texts[-1], part(read(folder / "emma.txt", "emma"), 0, 50_000)):
        values = mixture(text, *texts[:2])
        print(f"{text.name} as English and French: {values['weights'].round(3)}, {values['none_of_these']:.1%} none")


def main(arguments):
    if len(arguments) != 1:
        sys.exit(__doc__)
    folder = Path(arguments[0])
    study_languages(folder)
    study_federalist(folder / "federalist")
    study_novels(folder / "novels" / "british")


if __name__ == "__main__":
    main(sys.argv[1:])
