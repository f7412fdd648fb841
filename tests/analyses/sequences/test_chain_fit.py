import math

import pytest
import scipy

from relentgui.errors import Refusal
from tests.studies.harness import run
from tests.support.texts import text

SEQUENCE = text("bbbaaaaa" * 100 + "b")


def test_the_statistic_is_the_sum_of_each_row_s_own():
    values = run("chain-fit", SEQUENCE, row=["3/4, 1/4", "0.3, 0.7"])
    rows = (([400, 100], [375, 125]), ([100, 200], [90, 210]))
    g2 = sum(scipy.stats.power_divergence(*row, lambda_=0).statistic for row in rows)
    assert (values["g2"], values["df"], values["k"]) == (pytest.approx(g2), 2, pytest.approx(g2 / 1600))
    assert values["p"] == pytest.approx(math.exp(-g2 / 2))
    reordered = run("chain-fit", SEQUENCE, row=["0.7, 0.3, 0", "1, 3, 0", "1, 1, 1"], row_names="B, a, c")
    assert (reordered["g2"], reordered["df"]) == (pytest.approx(g2), 2)


def test_a_transition_that_the_matrix_forbids_rejects_it():
    values = run("chain-fit", SEQUENCE, row=["1, 0", "0.3, 0.7"])
    assert (values["k"], values["p"]) == (math.inf, 0)


def test_a_short_sequence_gets_the_p_of_walking_the_chain():
    """Of the 8 walks from a, aaaa, abab and abbb always leave each state in the same way."""
    values = run("chain-fit", text("abab"))
    assert values["p_method"] == "monte-carlo"
    assert values["p"] == pytest.approx(3 / 8, abs=0.02)


@pytest.mark.parametrize(
    ("stored", "message"), [({"row": ["1, 1"]}, "2 rows of 2 numbers"), ({"row_names": "a, c"}, "the state “b” too")]
)
def test_a_matrix_that_does_not_match_the_states_is_refused(stored, message):
    with pytest.raises(Refusal, match=message):
        run("chain-fit", SEQUENCE, **stored)
