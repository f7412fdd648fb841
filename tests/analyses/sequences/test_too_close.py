"""A verdict that rests on shuffles says when other shuffles could well turn it."""

from dataclasses import replace

import numpy as np
import pytest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.maths.significance.calibration import from_draws
from relentgui.model.numbers import render
from relentgui.model.options import AvailableData
from relentgui.model.request import Request
from tests.studies.sequences import animals, chain, sticky, text_of


def with_hits(hits):
    return from_draws(0.5, np.repeat([1.0, 0.0], [hits, 999 - hits]), "permutation")


def computed(analysis, text):
    """The analysis's result, before it is presented."""
    results = []
    real = CATALOGUE[analysis]

    def keep(result):
        results.append(result)
        return real.present(result)

    report = Request(replace(real, present=keep), AvailableData(text)).run()
    assert not report.values["too_close"]
    assert "too close" not in render(report.verdict.sentence)
    return results[-1]


def two_groups():
    rng = np.random.default_rng(1)
    records = [record for staying in (0.5, 0.9) for record in animals(rng, sticky(staying, 3), 60, 8)]
    return text_of(records, 3, record_groups=("a",) * 8 + ("b",) * 8)


def doubtful_sentence(analysis, result):
    report = CATALOGUE[analysis].present(result)
    assert report.values["too_close"]
    assert report.verdict.outcome == "neutral"
    return render(report.verdict.sentence)


@pytest.mark.parametrize("hits", [45, 55])
def test_lagged_information(hits):
    result = computed("lagged-information", chain(np.random.default_rng(1), sticky(0.9), 40))
    curve = replace(result.curve, p_values=(with_hits(hits),) * len(result.curve.lags))
    assert "too close to call: after 999 draws" in doubtful_sentence("lagged-information", replace(result, curve=curve))


def test_compare_texts():
    result = replace(computed("compare-texts", two_groups()), p_value=with_hits(48))
    assert "too close to call: after 999 draws, p = 0.049" in doubtful_sentence("compare-texts", result)


def test_transitions_and_their_groups():
    result = computed("transitions", two_groups())
    arrows = replace(result.arrows, p_values=(with_hits(48),) * 9)
    pairs = (replace(result.pairs[0], p_value=with_hits(48)),)
    sentence = doubtful_sentence("transitions", replace(result, arrows=arrows, pairs=pairs))
    assert "every transition in sequence is too close to call" in sentence
    assert "“a” and “b” differ is too close to call" in sentence


@pytest.mark.parametrize("off_the_level", [-2, 2])
def test_markov_order_names_both_orders(off_the_level):
    result = computed("markov-order", chain(np.random.default_rng(1), sticky(0.9), 500))
    scan = result.scan
    near = with_hits(round(1_000 * scan.corrected_level) + off_the_level)
    scan = replace(scan, p_values={**scan.p_values, scan.steps[1]: near})
    assert "has order 1 or 2 is too close to call" in doubtful_sentence("markov-order", replace(result, scan=scan))
