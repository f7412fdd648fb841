"""Fixed components, latent classes, and texts. `mixed_texts.py` tries long real texts, which do not ship."""

from dataclasses import replace
from functools import cache, reduce

import numpy as np

from relentgui.files.reading import read_file
from relentgui.model.data.texts import Text
from tests.studies.harness import Coverage, Effect, Null, run
from tests.studies.samples import draw_clustered, draw_table, uneven
from tests.support.paths import ROOT

DICE = np.array([[1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 5]]) / [[6], [10]]


def rejects_dice(truth):
    components = [",".join(map(str, die)) for die in DICE]
    return lambda rng: run("mixture", draw_table(rng, truth, 100), component=components)["rejected"]


def items(count, chance):
    return reduce(np.multiply.outer, [np.array([1 - chance, chance])] * count)


TWO_CLASSES = 0.6 * items(5, 0.8) + 0.4 * items(5, 0.25)


def classes_of(draw, *arguments, are):
    return lambda rng: run("mixture", draw(rng, *arguments)).get("classes") in are


def is_dependent(draw, *arguments):
    return lambda rng: run("mixture", draw(rng, *arguments)).get("dependent", True)


def author(rng, style, name, length):
    """Letters in chapters of 1,000, each with a subject that tilts the author's frequencies."""
    laws = style * rng.lognormal(0, 0.15, (length // 1_000, len(style)))
    codes = np.concatenate([rng.choice(len(style), 1_000, p=law / law.sum()) for law in laws])
    return Text(name=name, symbols=tuple("abcdefghijkl"), codes=codes)


def mixed(rng, difference, second_length):
    """The values for 10,000 letters, of which the last so many are by the second of two authors."""
    styles = uneven(12) * rng.lognormal(0, difference, (2, 12))
    sources = {name: author(rng, style, name, 30_000) for name, style in zip("AB", styles, strict=True)}
    first = author(rng, styles[0], "text", 10_000)
    second = author(rng, styles[1], "text", 10_000)
    codes = np.concatenate([first.codes[second_length:], second.codes[:second_length]])
    return run("mixture", replace(first, codes=codes), sources)


def finds_second(difference, second_length):
    return lambda rng: "B" in mixed(rng, difference, second_length)["found"]


def covers_share(rng):
    values = mixed(rng, 0.4, 3_000)
    return values["weights_lower"][1] <= 0.3 <= values["weights_upper"][1]


@cache
def _example(name):
    return read_file(ROOT / "resources" / "examples" / name)


def finds_more_than_english(rng):
    english = _example("english-sample.txt")
    begin = rng.integers(english.length - 1_500)
    sources = {name: _example(f"declaration-{name}.csv") for name in ("english", "french", "german")}
    values = run("mixture", replace(english, codes=english.codes[begin : begin + 1_500]), sources)
    return values["found"] != ["declaration-english"] or values["none_of_these"] >= 0.05


def is_none_of_these(rng):
    sources = {name: _example(f"declaration-{name}.csv") for name in ("french", "german", "spanish")}
    return run("mixture", _example("english-sample.txt"), sources)["none_of_these"] >= 0.9


ENTRIES = [
    Null("Fit rejected: two dice, n = 100", rejects_dice([0.8, 0.2] @ DICE), trials=200),
    Effect("Fit rejected: a third die, n = 100", rejects_dice(np.array([3.0, 1, 1, 1, 1, 1])), trials=40),
    Null("Dependence: 5 × 5, n = 100", is_dependent(draw_table, uneven(5, 1) * uneven(1, 5), 100), trials=300),
    Null("Dependence: 6 items, n = 150", is_dependent(draw_table, items(6, 0.7), 150), trials=200),
    Null("Dependence: 1,200 weighted cases in 30 clusters", is_dependent(draw_clustered, 4, 1_200, 30), trials=200),
    Null("A third class: 5 items, n = 400", classes_of(draw_table, TWO_CLASSES, 400, are=range(3, 21)), trials=100),
    Effect("Two classes: 5 items, n = 400", classes_of(draw_table, TWO_CLASSES, 400, are=[2]), trials=30),
    Null("A second author, much like the first", finds_second(0.1, 0), trials=100),
    Null("Real English is more than English", finds_more_than_english, trials=100),
    Effect("A second author, of 30% of the text", finds_second(0.6, 3_000), trials=40),
    Effect("Real English is not French, German or Spanish", is_none_of_these, trials=1),
    Coverage("The share of a second author", covers_share, trials=100),
]
