"""Chains of a known order: fitted to English, and one that copies the symbol three steps back."""

from dataclasses import replace
from functools import cache

from relentgui.analyses.texts.text_models import voice
from relentgui.files.reading import read_file
from relentgui.maths.sequences import simulation
from relentgui.maths.texts.walks import Walk
from relentgui.model.data.texts import Text
from tests.studies.harness import Effect, Null, run
from tests.support.paths import ROOT

_FEW_SHUFFLES = {"relentgui.maths.significance.shuffling._FREE_COST": 0}


@cache
def english():
    return read_file(ROOT / "resources" / "examples" / "english-sample.txt", Text, {"alphabet": "latin27"})


@cache
def english_law(order):
    return voice([english()], order).law(1, 1)


def order_found_in_english(rng, order):
    return run("markov-order", replace(english(), codes=Walk(english_law(order), rng).draw(8_000)))["order"]


def finds_lag_3(rng):
    text = Text(name="Lag 3", symbols=("a", "b"), codes=simulation.simulate_lagged(3, 0.665, 1_024, rng))
    return run("markov-order", text)["order"] == 3


def true_order(name, trial):
    return Effect(f"{name}: the true order", trial, trials=20, least_power=0.8, constants=_FEW_SHUFFLES)


ENTRIES = [
    Null(
        "8,000 independent letters of English",
        lambda rng: order_found_in_english(rng, 0) > 0,
        trials=100,
        constants=_FEW_SHUFFLES,
    ),
    true_order("8,000 letters of an English chain of order 1", lambda rng: order_found_in_english(rng, 1) == 1),
    true_order("8,000 letters of an English chain of order 2", lambda rng: order_found_in_english(rng, 2) == 2),
    true_order("1,024 symbols of the lag-3 chain", finds_lag_3),
]
