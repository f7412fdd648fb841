"""Problems from textbooks of information theory, against closed forms."""

import math

import numpy as np
import pytest

BIT = math.log(2)
FRACTIONS = "1/8 1/16 1/32 1/32\n1/16 1/8 1/32 1/32\n1/16 1/16 1/16 1/16\n1/4 0 0 0\n"


def rows(*texts):
    return [word for text in texts for word in ("--counts", text)]


@pytest.mark.parametrize("analysis", ["independence", "entropy"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (FRACTIONS, [0.25993019270997975, 1.1263641684099108, 0.9530773732699245]),
        ("0,45 0,05\n0,25 0,25\n", [0.1017492250791967, 0.5913979554807486, 0.5091150769756968]),
    ],
)
def test_a_joint_law_in_a_file(values, tmp_path, analysis, text, expected):
    path = tmp_path / "law.txt"
    path.write_text(text)
    found = values(analysis, str(path))
    names = ("mutual_information", "rows_given_columns", "columns_given_rows")
    assert [found[name] for name in names] == pytest.approx(expected)


def test_the_entropy_of_a_distribution(values):
    found = values("entropy", "--counts", "1/2,1/4,1/8,1/8")
    assert [found["entropy"], found["k"]] == pytest.approx([1.75 * BIT, 0.25 * BIT])


def test_a_chain_of_two_states_and_a_sequence_from_it(values):
    found = values("chain", *rows("0.9,0.1", "0.5,0.5"), "--length", "20000")
    assert found["stationary"] == pytest.approx([5 / 6, 1 / 6])
    assert found["entropy_rate"] == pytest.approx(0.3864270079195311)
    assert found["text"].count("12") / found["text"].count("1") == pytest.approx(0.1, abs=0.01)


def test_a_stationary_law_is_the_limit_of_the_powers(values):
    matrix = np.random.default_rng(1).dirichlet(np.ones(6), 6)
    found = values("chain", *rows(*(",".join(map(str, row)) for row in matrix.tolist())))
    assert found["stationary"] == pytest.approx(np.linalg.matrix_power(matrix, 200)[0])


def test_rare_transitions_keep_their_digits(values):
    assert values("chain", *rows("1,1e-20", "3e-20,1"))["stationary"] == pytest.approx([0.75, 0.25])


def test_a_gamblers_ruin_and_a_cycle(values):
    ruin = values("chain", *rows("1,0,0,0", "1/2,0,1/2,0", "0,1/2,0,1/2", "0,0,0,1"), "--start", "2")
    assert ruin["stationary"] == pytest.approx([2 / 3, 0, 0, 1 / 3])
    assert values("chain", *rows("0,1,0", "0,0,1", "1,0,0"))["period"] == 3


def test_columns_are_matched_to_rows_by_label(values):
    found = values("chain", *rows("0.1,0.9", "0.5,0.5"), "--count-labels", "a,b", "--count-labels", "b,a")
    assert found["stationary"] == pytest.approx([5 / 6, 1 / 6])


@pytest.mark.parametrize(
    ("channel", "expected", "best"),
    [
        (("0.9,0.1", "0.1,0.9"), 0.3680642071684971, [0.5, 0.5]),
        (("1,0", "0.5,0.5"), 0.22314355131420976, [0.6, 0.4]),
        (("0.7,0.3,0", "0,0.3,0.7"), 0.7 * BIT, [0.5, 0.5]),
        (("1,0", "1/2,1/2", "0,1"), BIT, [0.5, 0, 0.5]),
    ],
)
def test_capacity(values, channel, expected, best):
    found = values("channel", *rows(*channel))
    assert found["capacity"] == pytest.approx(expected, abs=1e-7)
    assert found["input"] == pytest.approx(best, abs=1e-5)


def test_huffmans_code(values):
    found = values("code", "--counts", "25,25,20,15,15")
    assert found["lengths"] == [2, 2, 2, 3, 3]
    assert [found["mean_length"], found["kraft_sum"]] == pytest.approx([1.594238515287874, 1])


def test_a_dyadic_wrong_model_wastes_just_k(values):
    found = values("code", "--counts", "4,2,1,1", "--count-labels", "a,b,c,d", "--model", "1,1,2,4", "--message", "Bad")
    assert [found["k"], found["model_mean_length"] - found["mean_length"]] == pytest.approx([0.875 * BIT] * 2)
    words = dict(zip("abcd", found["codewords"], strict=True))
    assert found["encoded"] == words["b"] + words["a"] + words["d"]


def test_a_message_with_a_stray_symbol_is_refused(refusal):
    assert "“7” is not a symbol" in refusal("code", "--counts", "4,2,1", "--message", "127")


@pytest.mark.parametrize("analysis", ["chain", "channel"])
def test_rows_that_do_not_add_up_to_one_are_questioned(values, refusal, analysis):
    matrix = rows("0.9,0.1", "0.5,0.4")
    assert "row “2” add up to 0.9" in refusal(analysis, *matrix)
    assert values(analysis, *matrix, "--rescale", "yes")


@pytest.mark.parametrize("analysis", ["entropy", "code"])
def test_a_distribution_that_does_not_add_up_to_one_is_questioned(refusal, analysis):
    assert "add up to 1.1" in refusal(analysis, "--counts", "0.5,0.3,0.3")
