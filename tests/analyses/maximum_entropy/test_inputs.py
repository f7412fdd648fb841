import pytest

pytestmark = pytest.mark.usefixtures("few_draws")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("maxent", "--feature", "1,2,3 = 2"), "6 categories"),
        (("maxent", "--feature", "sin x = 2"), "not a feature"),
        (("maxent", "--feature", "x"), "target"),
        (("maxent", "--feature", "share of 7 = 0.1"), "“7” is not one of"),
        (("maxent", "--base", "poisson", "--feature", "ln x = 1"), "for “0”"),
        (("maxent", "--feature", "x", "--targets", "4,18"), "one target a feature"),
        (("maxent", "--known", "unobserved", "--unseen", "1..6"), "no category"),
        (("maxent", "--known", "groups", "--prior", "1,0", "--groups", "a,b"), "forbids"),
        (("boltzmann", "--states", "0,0,0,0,0"), "above 0"),
        (("sanov", "--at-least", "1.5"), "from 0 to 1"),
        (("sanov", "--at-least", "0.6", "--at-most", "0.7"), "leave the other blank"),
    ],
)
def test_a_refusal_names_its_cause(refusal, arguments, cause):
    assert cause in refusal(*arguments)


@pytest.mark.parametrize("analysis", ["maxent", "boltzmann", "sanov", "mixture"])
@pytest.mark.parametrize("counts", ["7", "1,0,0", "0,0", "1e12,3e12,1", "0.2,0.3,0.5", "1.5,0,4.25"])
def test_degenerate_counts_get_an_answer_or_a_refusal(command, analysis, counts):
    status, output, errors = command("run", analysis, "--counts", counts)
    assert "nan" not in output.split()
    assert status == 0 or (counts == "0,0" and "Every count" in errors)
