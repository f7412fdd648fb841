"""Reference values are from R 4.2, by glm(count ~ origin + destination + cost + …, poisson).

Canada's migration is from Statistics Canada, Census 1971, via Fox (2008), as carried by the R package carData.
"""

from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest

from relentgui.maths.significance.calibration import Sampling
from tests.studies.harness import run
from tests.support.paths import ROOT
from tests.support.tables import table_of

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


def test_with_no_costs_none_is_invented_and_none_is_picked_by_name():
    flows = table_of([[0, 30, 9, 4], [25, 0, 20, 8], [7, 22, 0, 31], [3, 9, 28, 0]])
    costa_rica = replace(table_of(np.arange(16).reshape(4, 4)), name="Costa Rica distances")
    result = run("gravity", flows, {"other": costa_rica})
    assert "beta" not in result
    assert result["g2"] == pytest.approx(run("square-table", flows, model="quasi-independence")["g2"])


def test_a_factor_for_stayers_is_nested_in_quasi_symmetry(values):
    result = values("gravity", US[0], "--constraints", "origins,destinations,stayers")
    assert (result["g2"], np.log(result["stayer_factor"])) == pytest.approx((361.295115572, 4.12243179448))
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
    km = written("km", ",a,b,c", "a,0,1,2", "b,1,0,4", "c,2,4,0")
    result = values("gravity", written("flows", ",a,b,c", "a,5,0,0", "b,0,7,0", "c,0,0,2"), km)
    assert (result["beta"], result["df"]) == ("inf", 0)


@pytest.mark.parametrize("held", ["cost,origins,destinations", "cost,origins", "cost,destinations", "cost,net", "cost"])
def test_sparse_flows_that_only_go_round_in_a_circle_are_rejected_by_simulation(held, monkeypatch):
    monkeypatch.setattr(Sampling, "draws", lambda *_, **__: 99)
    km = table_of(abs(np.arange(6)[:, None] - np.arange(6)))
    circle = table_of(5 * np.roll(np.eye(6), 2, axis=1))
    result = run("gravity", circle, {"km": km}, costs=["km"], constraints=held)
    assert (result["p_method"], result["rejected"]) == ("monte-carlo", True)


def test_four_regions_show_no_decay(values):
    result = values("gravity", *US)
    assert result["beta_lower"] < 0 < result["beta_upper"]
    assert (result["halving"], result["better_decay"]) == (None, None)


def test_canadas_halving_distance_has_an_interval_and_a_power_is_better(values):
    result = values("gravity", *CANADA)
    assert result["halving"] == pytest.approx(np.log(2) / 0.0007672644001459615)
    assert result["halving_lower"] == pytest.approx(np.log(2) / result["beta_upper"])
    assert result["halving_lower"] < result["halving"] < result["halving_upper"]
    assert result["better_decay"] == "power"
    assert result["k_power"] == pytest.approx(values("gravity", *CANADA, "--decay", "power")["k"])


def test_a_column_of_a_long_file_gives_the_costs(values, written):
    costs = {"ab": 1, "ac": 3, "ba": 2, "bc": 1, "ca": 1, "cb": 4}
    trips = written("trips", "from,to,people,km", *(f"{a},{b},{3200 // 2**km},{km}" for (a, b), km in costs.items()))
    result = values("gravity", trips, "--layout", "cases", "--count-column", "people", "--cost-column", "km")
    assert result["beta"] == pytest.approx(np.log(2))


def test_flows_that_rise_with_cost_double_and_their_error_is_never_below_poissons(values, command, written):
    flows = written("trips", ",x,y,z", "a,100,200,400", "b,400,200,100")
    costs = written("km", ",x,y,z", "a,1,2,3", "b,3,2,1")
    result = values("gravity", flows, costs)
    # The fit is exact. The information is Σ n (cost − mean)² within the columns x and z, 80 × 2² for each.
    assert (result["beta"], result["beta_error"]) == pytest.approx((-np.log(2), 640**-0.5))
    assert (
        "Flows double each time “km” rises by 1 (95%: 0.8995 to 1.126)." in command("run", "gravity", flows, costs)[1]
    )


def test_costs_written_from_destinations_to_origins_are_turned_round(values, written):
    costs = {"ab": 1, "ac": 3, "ba": 2, "bc": 1, "ca": 1, "cb": 4}
    flows = written("trips", "from,to,count", *(f"{a},{b},{3200 / 2**cost}" for (a, b), cost in costs.items()))
    turned = written("km", "to,from,km", *(f"{b},{a},{cost}" for (a, b), cost in costs.items()))
    assert values("gravity", flows, turned)["beta"] == pytest.approx(np.log(2))
