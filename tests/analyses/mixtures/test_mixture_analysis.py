from importlib.resources import files

import numpy as np
import pytest

from tests.support.tables import report_of, table_of

EXAMPLES = files("relentgui.resources") / "examples"
LANGUAGES = [EXAMPLES / f"declaration-{name}.csv" for name in ("english", "french", "german")]


def components(*rows):
    return [f"--component={row}" for row in rows]


def test_three_fixed_components(values):
    given = components("0.5,0.3,0.1,0.05,0.05", "0.1,0.2,0.4,0.2,0.1", "0.05,0.05,0.1,0.3,0.5")
    named = values("mixture", "--counts", "30,25,20,15,10", *given)
    # R 4.2: glm(counts ~ n * t(components) - 1, poisson("identity"))
    assert named["weights"] == pytest.approx([0.5254872313469294, 0.3869976945017568, 0.0875150741513137], rel=1e-5)
    assert named["k"] == pytest.approx(0.0027377581448331744)
    assert named["df"] == 2
    assert named["unique"]


def test_it_says_when_the_weights_are_not_unique(command):
    assert "not unique" in command("run", "mixture", "--counts", "7,3", *components("1,0", "0,1", "1,1"))[1]


def test_a_category_that_every_component_forbids_refutes_the_mixture(values):
    assert values("mixture", "--counts", "7,3,1", *components("1,0,0", "0,1,0"))["k"] == "inf"


def test_one_class_is_independence_and_as_many_as_the_rank_fit_exactly(values, tmp_path):
    counts = np.outer([6, 1, 1], [5, 1, 2, 1]) + np.outer([1, 2, 7], [1, 4, 1, 3])
    lines = [f"r{row},c{column},{count}" for (row, column), count in np.ndenumerate(counts)]
    path = tmp_path / "table.csv"
    path.write_text("\n".join(["a,b,count", *lines]))
    assert values("mixture", path, "--classes", "1")["k"] == pytest.approx(values("independence", path)["k"])
    assert np.array(values("mixture", path, "--classes", "2")["fitted"]) == pytest.approx(counts, rel=1e-4)


def test_restarts_show_local_minima(values, tmp_path):
    """Two classes must merge two of three blocks, and each choice is a minimum."""
    path = tmp_path / "blocks.csv"
    path.write_text(",a,b,c\nx,50,0,0\ny,0,30,0\nz,0,0,20\n")
    named = values("mixture", path, "--starts", "40", "--classes", "2")
    assert named["k"] == pytest.approx(-0.3 * np.log(0.6) - 0.2 * np.log(0.4))
    assert named["local_minima"] == 2
    assert named["weights"] == pytest.approx([0.5, 0.5])


def test_the_share_of_french_in_a_letter_is_that_of_its_french_paragraphs(values):
    letter = EXAMPLES / "bilingual-letter.txt"
    sizes = np.array([len(paragraph) for paragraph in letter.read_text("utf-8").split("\n\n")])
    french = sizes[1::2].sum() / sizes.sum()
    assert values("mixture", letter, *LANGUAGES)["weights"] == pytest.approx([1 - french, french, 0], abs=0.04)


def test_counts_of_grams_serve_as_the_text(values):
    assert values("mixture", EXAMPLES / "declaration-french.csv", *LANGUAGES)["weights"][1] > 0.99
    assert values("mixture", LANGUAGES[1], LANGUAGES[0], LANGUAGES[2])["none_of_these"] == 1


def test_a_source_given_twice_leaves_the_shares_open(values):
    assert not values("mixture", EXAMPLES / "bilingual-letter.txt", LANGUAGES[0], LANGUAGES[0])["unique"]


def test_another_script_is_none_of_these_and_one_source_is_too_few(values, refusal, tmp_path):
    path = tmp_path / "greek.txt"
    path.write_text("καλημέρα κόσμε " * 20, "utf-8")
    assert values("mixture", path, *LANGUAGES)["none_of_these"] == 1
    assert "two or more known texts" in refusal("mixture", path)


def test_an_empty_row_takes_no_degree_of_freedom():
    table = table_of([[9, 2, 4], [1, 8, 3], [3, 3, 7], [0, 0, 0]])
    assert report_of("mixture", table, starts="2", classes="2").values["df"] == (3 - 2) * (3 - 2)


def test_small_components_are_summed_as_others(command):
    rows = [",".join(map(str, row)) for row in np.eye(6, dtype=int)]
    _, output, _ = command("run", "mixture", "--counts", "300,250,200,150,60,40", *components(*rows))
    assert "15.0% component 4 and 10.0% others" in output


def test_a_part_in_another_language_is_none_of_these(values):
    result = values("mixture", EXAMPLES / "bilingual-letter.txt", LANGUAGES[0], LANGUAGES[2])
    assert result["found"] == ["declaration-english"]
    assert result["none_of_these"] == pytest.approx(0.36, abs=0.15)
    assert result["weights_lower"][0] < 0.64 < result["weights_upper"][0]


def test_a_source_too_short_to_hold_out_is_refused(refusal):
    letter = EXAMPLES / "bilingual-letter.txt"
    assert "too short" in refusal("mixture", letter, letter, LANGUAGES[0], "--stretch", "500")


def test_the_lsat_has_two_classes(values):
    result = values("mixture", "example:lsat", "--starts", "3")
    assert (result["classes"], result["df"], result["unique"]) == (2, 20, True)
    assert result["g2"] == pytest.approx(22.734, abs=5e-4)
    assert result["bic"]["2"] == pytest.approx(22.734 + 11 * np.log(1000), abs=1e-3)


def test_cases_give_the_classes_of_their_table(values, tmp_path):
    counts = np.array([[[30, 6], [7, 5]], [[5, 8], [6, 33]]])
    rows = [",".join("ny"[code] for code in cell) for cell, count in np.ndenumerate(counts) for _ in range(count)]
    path = tmp_path / "answers.csv"
    path.write_text("\n".join(["a,b,c", *rows]))
    of_cases = values("mixture", path, "--starts", "2")
    assert of_cases["weights"] == pytest.approx(report_of("mixture", table_of(counts), starts="2").values["weights"])
    assert of_cases["classes"] == 2


@pytest.mark.parametrize("stored", [{}, {"classes": "2"}])
def test_classes_explain_nothing_where_no_dependence_is_found(stored):
    report = report_of("mixture", table_of([[20, 25, 18], [22, 19, 24], [21, 23, 17]]), starts="2", **stored)
    assert report.values["explained"] is None
    assert report.verdict.brief == "No classes found"


def test_the_range_of_a_weight_is_exact_for_two_classes():
    """A class is either a pure row, or has the rows of a column. At the extreme, (½ − ¼)/(1 − ¼) = 1/3 is pure."""
    named = report_of("mixture", table_of([[300, 100], [100, 300]]), starts="2").values
    assert named["ranges"] == pytest.approx(np.array([[1 / 3, 2 / 3]] * 2), abs=1e-4)
    assert not named["unique"]


def test_rounding_does_not_choose_among_tied_fits():
    counts = np.array([[60.0, 20, 9], [20, 50, 30], [5, 25, 70]])
    fits = [
        report_of("mixture", table_of(scale * counts), classes="2", starts="6").values["weights"] for scale in (1, 3, 7)
    ]
    nudged = table_of(counts * (1 + 1e-13 * np.arange(9).reshape(3, 3)))
    fits.append(report_of("mixture", nudged, classes="2", starts="6").values["weights"])
    assert np.ptp(fits, axis=0).max() < 1e-6


def test_a_fit_that_has_not_converged_gives_no_verdict(values, monkeypatch):
    monkeypatch.setattr("relentgui.analyses.mixtures.mixture_of_classes._MOST_STEPS", 30)
    assert values("mixture", "example:lsat", "--classes", "3") == {"converged": False}
