"""maxent, boltzmann and sanov on the command line. Reference values are from R 4.2, by the call beside each."""

import math

import numpy as np
import pytest
from scipy import stats

DIE = ",".join(["0.16666666666666666"] * 6)
MEAN, SQUARES = ("--feature", "1,2,3,4,5,6"), ("--feature", "1,4,9,16,25,36")
MEAN_FOUR = [0.103065245224, 0.122730533516, 0.146148042675, 0.174033712440, 0.207240086911, 0.246782379234]


@pytest.mark.parametrize("arguments", [(), ("--prior", DIE, *MEAN, "--targets", "4"), ("--feature", "x >= 4")])
def test_the_die_with_mean_four(values, arguments):
    found = values("maxent", *arguments)  # glm(y ~ features + offset(log(prior)), quasipoisson)
    assert found["distribution"] == pytest.approx(MEAN_FOUR)
    assert [*found["theta"], found["k"]] == pytest.approx([0.17462893121548856, 0.043253220351088265])


def test_the_die_with_two_moments(values):
    found = values("maxent", "--prior", DIE, *MEAN, *SQUARES, "--targets", "4,18")  # the same glm
    assert [*found["theta"], found["k"]] == pytest.approx([1.241752648264975, -0.14293780013167173, 0.0952237074745])
    assert values("maxent", "--feature", "mean = 4", "--feature", "(x-4)² = 2")["k"] == pytest.approx(found["k"])


def test_a_boundary_target_is_solved_exactly(values):
    found = values("maxent", "--prior", DIE, *MEAN, *SQUARES, "--targets", "3.5,12.5")
    assert found["distribution"] == pytest.approx([0, 0, 0.5, 0.5, 0, 0], abs=0)
    assert (found["k"], found["theta"]) == (pytest.approx(math.log(3)), ["inf", "-inf"])


def test_an_infeasible_target_is_refused_with_its_range(refusal):
    assert "from 12.5 to 18.5" in refusal("maxent", "--prior", DIE, *MEAN, *SQUARES, "--targets", "3.5,12.3")
    assert "from 1 to 5" in refusal("maxent", "--prior", "1,1,1,1,1,0", "--feature", "x = 5.5")


def test_an_inequality_that_the_prior_meets_changes_nothing(values):
    found = values("maxent", "--feature", "x", "--feature", "share of 5..6", "--targets", "<=4,>=1/4")
    assert (found["k"], found["theta"]) == (0, [0, 0])


def test_the_three_closed_forms(values):
    assert values("maxent", "--known", "unobserved", "--prior", "2,1,1")["k"] == pytest.approx(math.log(2))
    groups = values("maxent", "--known", "groups", "--prior", "1,3,4", "--groups", "a,a,b", "--shares", "4,1")
    assert groups["distribution"] == pytest.approx([0.2, 0.6, 0.2])
    symmetric = values("maxent", "--known", "symmetry", "--row", "1,1", "--row", "4,3")
    assert symmetric["distribution"] == pytest.approx(np.array([1, 2, 2, 3]) / 8)


def test_the_binomial_and_the_poisson_are_projections(values):
    binomial = values("maxent", "--base", "binomial", "--largest", "12", "--feature", "x = 3")
    assert binomial["distribution"] == pytest.approx(stats.binom.pmf(range(13), 12, 0.25))
    poisson = values("maxent", "--base", "poisson", "--feature", "x = 2.5")
    assert poisson["distribution"] == pytest.approx(stats.poisson.pmf(range(171), 2.5))
    assert (binomial["binomial_p"], poisson["poisson_rate"]) == pytest.approx((0.25, 2.5))


def test_a_poisson_that_is_cut_short_says_so(command):
    assert "kept to the listed values" in command("run", "maxent", "--base", "poisson", "--largest", "6")[1]
    assert "kept to" not in command("run", "maxent", "--base", "poisson")[1]


def test_a_blank_target_is_the_datas_mean_and_k_adds_up(values):
    found = values("maxent", "--counts", "5,0,10,25")
    assert found["means"] == pytest.approx([135 / 40])
    assert found["k_data_prior"] == pytest.approx(found["k_data_projection"] + found["k"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("maxent", "--feature", "1,2,3 = 2"), "6 categories"),
        (("maxent", "--feature", "sin x = 2"), "not a feature"),
        (("maxent", "--feature", "x"), "target"),
        (("maxent", "--feature", "share of 7 = 0.1"), "“7” is not one of"),
        (("maxent", "--base", "poisson", "--feature", "ln x = 1"), "for “0”"),
        (("maxent", *MEAN, "--targets", "4,18"), "one target a feature"),
        (("maxent", "--known", "unobserved", "--unseen", "1..6"), "no category"),
        (("maxent", "--known", "groups", "--prior", "1,0", "--groups", "a,b"), "forbids"),
        (("boltzmann", "--states", "0,0,0,0,0"), "above 0"),
        (("sanov", "--at-least", "1.5"), "from 0 to 1"),
        (("sanov", "--at-least", "0.6", "--at-most", "0.7"), "leave the other blank"),
    ],
)
def test_a_refusal_names_its_cause(refusal, arguments, cause):
    assert cause in refusal(*arguments)


def test_a_two_level_system_follows_its_closed_form(values):
    found, z = values("boltzmann", "--energies", "0,3", "--states", "1,2", "--temperature", "2"), 1 + 2 * math.exp(-1.5)
    assert found["distribution"] == pytest.approx([1 / z, 1 - 1 / z])
    assert found["free_energy"] == pytest.approx(-2 * math.log(z))
    assert found["free_energy"] == pytest.approx(found["mean_energy"] - 2 * found["entropy"])
    assert found["heat_capacity"] == pytest.approx(1.5**2 * (z - 1) / z**2)


@pytest.mark.parametrize("temperature", ["0", "1e-320"])
def test_the_ground_states_share_everything_when_it_freezes(values, temperature):
    found = values("boltzmann", "--energies", "-1e6,5,-1e6", "--temperature", temperature)
    assert found["distribution"] == [0.5, 0, 0.5] and found["entropy"] == pytest.approx(math.log(2))


def test_counts_have_a_temperature_of_their_own(values):
    assert values("boltzmann", "--counts", "4,2,1")["data_temperature"] == pytest.approx(1 / math.log(2))


@pytest.mark.parametrize(
    "arguments", [(), ("--model", "0.5,0.5", "--feature", "0,1", "--at-least", "0.75", "--n", "100")]
)
def test_seventy_five_heads_in_a_hundred(values, arguments):
    found = values("sanov", *arguments)  # binom.test(alternative = "greater"); uniroot
    assert (found["rate"], found["log10_exact"]) == pytest.approx((0.13081203594113686, -6.5500372789991035))
    assert found["projection"] == pytest.approx([0.25, 0.75])


@pytest.mark.parametrize("event", [("--at-least", "4"), ("--at-most", "3")])
def test_a_hundred_dice(values, event):
    found = values("sanov", "--model", DIE, *MEAN, *event, "--n", "100")  # direct convolution; uniroot
    assert (found["rate"], found["log10_exact"]) == pytest.approx((0.04325322035108779, -2.739207540451738))


def test_a_table_gives_sanov_its_n_and_its_threshold(values):
    assert 10 ** values("sanov", "--counts", "14,6")["log10_exact"] == pytest.approx(stats.binom.sf(13, 20, 0.5))


@pytest.mark.parametrize("analysis", ["maxent", "boltzmann", "sanov", "mixture"])
@pytest.mark.parametrize("counts", ["7", "1,0,0", "0,0", "1e12,3e12,1", "0.2,0.3,0.5", "1.5,0,4.25"])
def test_degenerate_counts_get_an_answer_or_a_refusal(command, analysis, counts):
    status, output, errors = command("run", analysis, "--counts", counts)
    assert "nan" not in output.split()
    assert status == 0 or (counts == "0,0" and "Every count" in errors)


def test_the_category_never_seen_starts_on_the_rarest(values):
    assert values("maxent", "--counts", "5,0,2", "--known", "unobserved")["distribution"] == [0.5, 0, 0.5]
