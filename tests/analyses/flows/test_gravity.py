"""Reference values are from R 4.2, by glm(count ~ origin + destination + cost + …, poisson).

Canada's migration is from Statistics Canada, Census 1971, via Fox (2008), as carried by the R package carData.
"""

from importlib.resources import files

import numpy as np
import pytest

from tests.support.paths import ROOT

CANADA = [ROOT / "tests" / "data" / f"canada_migration_{name}.csv" for name in ("counts", "distances")]
US = [files("relentgui.resources") / "examples" / name for name in ("us-migration.csv", "us-region-distances.csv")]


@pytest.mark.parametrize("diagonal", [("--diagonal", "exclude"), ()])
def test_canada(values, diagonal):
    result = values("gravity", *CANADA, *diagonal)
    expected = 52006.66415674955, 70, -11181.462243063985, 0.0007672644001459615
    assert [result[name] for name in ("g2", "df", "log10_p_chi2", "beta")] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (("--diagonal", "include"), (7151.93887352, 8, 0.00236777629449, 0.00100562741392)),
        (("--constraints", "cost,origins,destinations,stayers"), (353.208758986, 7, 6.08263143281e-05, 1.4381149e-4)),
        (("--constraints", "cost,origins,net,stayers"), (353.208758986, 7, 6.08263143281e-05, 1.4381149e-4)),
        (("--constraints", "cost,origins,stayers"), (824.816243572, 10, 7.85199637731e-05, 0.000195760173114)),
        (("--constraints", "cost", "--diagonal", "include"), (9730.08780027, 14, 0.00228848455032, 0.000493734578995)),
        (("--decay", "power"), (68.9285199159, 4, 0.304436256064, 1.67725640618)),
    ],
)
def test_each_choice_of_constraints_is_a_poisson_regression(values, options, expected):
    result = values("gravity", *US, *options)  # The error is that of quasipoisson.
    assert [result[name] for name in ("g2", "df", "beta", "beta_error")] == pytest.approx(expected, rel=1e-5)


def test_where_most_stay_the_decay_is_that_of_the_movers(values, written):
    """Among movers the flows halve exactly with each unit of cost. The stayers would make that far steeper."""
    km = written("km", ",a,b,c,d", "a,0,1,2,3", "b,1,0,1,2", "c,2,1,0,1", "d,3,2,1,0")
    flows = written("flows", ",a,b,c,d", "a,9000,80,40,20", "b,80,9000,80,40", "c,40,80,9000,80", "d,20,40,80,9000")
    assert values("gravity", flows, km)["beta"] == pytest.approx(np.log(2))
    assert values("gravity", flows, km, "--diagonal", "include")["beta"] > np.log(20)
    few = written("few", ",a,b,c,d", "a,160,80,40,20", "b,80,160,80,40", "c,40,80,160,80", "d,20,40,80,160")
    assert values("gravity", few, km)["df"] == 8


def test_with_no_costs_a_move_costs_one_and_the_model_is_nested_in_quasi_symmetry(values):
    result = values("gravity", US[0])
    assert (result["g2"], result["beta"]) == pytest.approx((361.295115572, 4.12243179448))
    assert (result["g2_nested"], result["df_nested"]) == pytest.approx((361.295115572 - 2.98596233028, 5))


def test_balanced_flows_are_balanced_and_not_tested(values, refusal):
    result = values("gravity", *US, "--constraints", "cost,origins,balanced", "--diagonal", "include")
    fitted = np.array(result["fitted"])
    assert fitted.sum(axis=0) == pytest.approx([12197, 14581, 18486, 10717]) == fitted.sum(axis=1).tolist()
    assert "p" not in result
    assert "cannot be balanced" in refusal("gravity", *US, "--constraints", "origins,destinations,balanced")


def test_costs_are_matched_by_label_in_any_order_case_or_triangle(values, written):
    pairs = "w,S,2940", "w,mw,2600", "w,ne,3740", "S,mw,1230", "S,ne,1470", "mw,ne,1200"
    triangle = values("gravity", US[0], written("km", "a,b,km", *pairs), "--diagonal", "exclude")
    assert triangle["g2"] == pytest.approx(values("gravity", *US, "--diagonal", "exclude")["g2"])


def test_a_place_with_no_costs_is_named(refusal, written):
    assert "lacks “W”" in refusal("gravity", US[0], written("km", ",NE,MW,S", "NE,0,1,2", "MW,1,0,4", "S,2,4,0"))


def test_rows_that_are_destinations_swap_push_and_pull(values):
    assert values("gravity", *US, "--rows", "destinations")["push"] == pytest.approx(values("gravity", *US)["pull"])


def test_origins_and_destinations_may_differ(values, written):
    flows = written("trips", ",x,y,z", "a,800,400,100", "b,200,400,400")
    result = values("gravity", flows, written("km", ",b,a", "z,1,3", "y,1,1", "x,2,0"))
    assert (result["beta"], result["g2"], result["df"]) == pytest.approx((np.log(2), 0, 1), abs=1e-9)


def test_when_everyone_stays_the_decay_is_infinite(values, written):
    result = values("gravity", written("flows", ",a,b,c", "a,5,0,0", "b,0,7,0", "c,0,0,2"))
    assert (result["beta"], result["df"]) == ("inf", 0)


def test_a_sparse_table_gets_a_simulated_p(values, written):
    result = values("gravity", written("flows", ",a,b,c", "a,5,1,0", "b,0,7,2", "c,1,0,2"))
    assert result["p_method"] == "monte-carlo"
    assert 0 < result["p"] < 1


def test_flows_that_rise_with_cost_double_and_their_error_is_never_below_poissons(values, command, written):
    flows = written("trips", ",x,y,z", "a,100,200,400", "b,400,200,100")
    costs = written("km", ",x,y,z", "a,1,2,3", "b,3,2,1")
    result = values("gravity", flows, costs)
    # The fit is exact. The information is Σ n (cost − mean)² within the columns x and z, 80 × 2² for each.
    assert (result["beta"], result["beta_error"]) == pytest.approx((-np.log(2), 640**-0.5))
    assert "Flows double with every 1 units of cost." in " ".join(command("run", "gravity", flows, costs)[1].split())


def test_costs_written_from_destinations_to_origins_are_turned_round(values, written):
    costs = {"ab": 1, "ac": 3, "ba": 2, "bc": 1, "ca": 1, "cb": 4}
    flows = written("trips", "from,to,count", *(f"{a},{b},{3200 / 2**cost}" for (a, b), cost in costs.items()))
    turned = written("km", "to,from,km", *(f"{b},{a},{cost}" for (a, b), cost in costs.items()))
    assert values("gravity", flows, turned)["beta"] == pytest.approx(np.log(2))
