"""Every analysis and scene, on degenerate data of every kind: a sound report or a refusal, and no numpy warning."""

import os
import random

import numpy as np
import pytest

from relentgui.errors import Refusal
from relentgui.files.pins import every_analysis
from relentgui.files.reading import read_source
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Series, Source
from relentgui.model.data.texts import Symbolic
from relentgui.model.options import AvailableData, Bounded, Choice, Reference, Switch
from relentgui.model.request import Request
from tests.support.soundness import assert_sound
from tests.support.tables import table_of

pytestmark = pytest.mark.usefixtures("few_draws")

DRAWS = int(os.environ.get("RELENTGUI_DRAWS", 1))


def text(*contents, file="a.txt", **choices):
    files = tuple((f"{place}{file}", content.encode()) for place, content in enumerate(contents))
    return read_source(Source(files, choices), Symbolic)


def series(*columns):
    values = np.array(columns, dtype=float).T
    return Series(name="series", columns=tuple("xyz"[: len(columns)]), values=values)


DATA = {
    "one category": table_of([5]),
    "one cell": table_of([[5]]),
    "one observation": table_of([0, 1, 0]),
    "one observation of two ways": table_of([[0, 1], [0, 0]]),
    "one observation of three ways": table_of(np.arange(8).reshape(2, 2, 2) == 3),
    "zeros": table_of([0, 0, 0]),
    "zeros of two ways": table_of(np.zeros((3, 3))),
    "zeros of three ways": table_of(np.zeros((2, 2, 2))),
    "vast": table_of([1e12, 3e12, 1]),
    "vast of two ways": table_of([[1e12, 2e12, 0], [1, 1e12, 5], [3e12, 0, 1e12]]),
    "vast of three ways": table_of(np.reshape([82, 10, 10, 10, 10, 10, 10, 82], (2, 2, 2)) * 1e12),
    "tiny weights": table_of([1e-300, 2e-300, 1e-12]),
    "one symbol": text("a"),
    "one symbol repeated": text("a" * 60),
    "two symbols": text("ab"),
    "periodic": text("abc" * 40),
    "no word twice": text("one two three four five six", alphabet="words"),
    "records of one symbol": text("a", "b", "a"),
    "vast gram counts": text("gram,count\nab,1000000000000\nba,1000000000000\naa,1\n", file=".csv"),
    "one gram": text("gram,count\nabc,1\n", file=".csv"),
    "one value": series([1]),
    "two values": series([1, 2]),
    "constant": series([3] * 30, [0] * 30),
    "alternating": series([1, -1] * 20),
    "only gaps": series([np.nan] * 9, [np.nan] * 9),
    "two of a few values": series(np.arange(40) ** 2 % 7, np.arange(40) % 5),
    "collinear": series(np.arange(40), 2 * np.arange(40), np.arange(40) % 3),
    "vast values": series(np.arange(40) ** 2 % 7 * 1e150, np.arange(40) % 5 * 1e-150),
}


def random_options(analysis, available, rng):
    """Some options, each at one of its choices or near one of its ends."""
    stored = {}
    unused = list(available.others)
    for option in analysis.options.declared:
        if isinstance(option, Reference):
            stored[option.name] = unused[: 2 if option.repeats else rng.randrange(2)]
            unused = unused[len(stored[option.name]) :]
        elif rng.random() < 0.5:
            continue
        elif isinstance(option, Choice) and option.offered(available):
            stored[option.name] = rng.choice(list(option.offered(available)))
        elif isinstance(option, Switch):
            stored[option.name] = rng.choice(["yes", "no"])
        elif isinstance(option, Bounded):
            ends = [max(option.least, -50), min(option.most, 12 if option.whole else 1e6), 1]
            stored[option.name] = str(rng.choice(ends))
    return stored


@pytest.mark.parametrize(
    "analysis", [a for a in every_analysis().values() if a.takes not in (None, Cases, Corpus)], ids=lambda a: a.id
)
def test_a_sound_report_or_a_refusal(analysis):
    rng = random.Random(analysis.id)
    answered = 0
    for name, dataset in DATA.items():
        if analysis.unmet_requirement(dataset):
            continue
        alike = [other for other in DATA.values() if other.kind == dataset.kind]
        for draw in range(1 + DRAWS):
            available = AvailableData(dataset, {"d1": rng.choice(alike), "d2": rng.choice(alike)} if draw else {})
            stored = random_options(analysis, available, rng) if draw else {}
            try:
                assert_sound(Request(analysis, available, stored).run())
                answered += 1
            except Refusal as refusal:
                assert len(str(refusal).split()) > 3
            except BaseException as error:
                others = [key for other in available.others.values() for key in DATA if DATA[key] is other]
                error.add_note(f"On {name}, beside {others}, with {stored}")
                raise
    assert answered
