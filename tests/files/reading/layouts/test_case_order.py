import numpy as np
import pytest

from relentgui.model.data.cases import Roles
from relentgui.model.data.datasets import Dataset, Series
from relentgui.model.data.texts import Symbolic
from relentgui.model.selection import OneSeries, Sequences

RECORDS = {"A1": "rest rest feed walk", "A2": "feed walk walk rest", "A3": "walk rest feed feed"}
GROUPS = {"A1": "wild", "A2": "tame", "A3": "wild"}


def log(header, line):
    rows = [
        line.format(animal=animal, group=GROUPS[animal], step=step, state=state) + "\n"
        for animal, states in RECORDS.items()
        for step, state in enumerate(states.split(), 8)
    ]
    return header + "\n" + "".join(np.random.default_rng(1).permutation(rows))


def sequences(cases):
    text = Sequences.select({}, cases).dataset
    return dict(zip(text.record_names, map(text.render, np.split(text.codes, text.starts[1:])), strict=True))


@pytest.mark.parametrize("kind", [Dataset, Symbolic])
@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("animal,time,behaviour", "{animal},{step},{state}"),
        ("animal,group,time,behaviour", "{animal},{group},{step}0,{state}"),
        ("animal,time,behaviour,group", "{animal},{step}:15,{state},{group}"),
        ("Date,Name,Doing", "{step} March 2024,{animal},{state}"),
        ("subject,date,time,activity", "{animal},2024-03-01,{step}:30:00,{state}"),
    ],
)
def test_a_log_out_of_order_is_cases_whose_sequences_follow_time(read, header, line, kind):
    cases = read(log(header, line), kind)
    assert sequences(cases) == RECORDS
    assert Sequences.suits(cases)


def test_the_chosen_states_keep_their_time_and_individual(read):
    content = log("animal,group,time,behaviour", "{animal},{group},{step},{state}")
    assert sequences(read(content, Symbolic, use_columns="behaviour")) == RECORDS


def test_a_coarse_time_in_order_is_no_role(read):
    rows = "".join(f"A{row // 8},{row // 4 % 2 + 1},{'ab'[row % 3 > 0]}\n" for row in range(24))
    assert read(f"animal,day,behaviour\n{rows}").roles == Roles(individual="animal")


def test_sequences_across_beside_other_columns(read):
    rows = "".join(
        f"{n},{'mf'[n % 2]},{states.replace(' ', ',')}\n" for n, states in enumerate([*RECORDS.values()] * 3, 1)
    )
    cases = read(f"id,sex,Jan,Feb,Mar,Apr\n{rows}", Symbolic)
    assert list(sequences(cases).values()) == [*RECORDS.values()] * 3


def test_a_panel_is_no_single_series(read):
    rows = "".join(f"{land},{1990 + year},{year * 7 % 5}.5\n" for land in ("Chad", "Peru") for year in range(20))
    cases = read(f"country,year,value\n{rows}", Series)
    assert cases.roles == Roles(time="year", individual="country")
    series = OneSeries.select({"where": ["country=Peru"]}, cases).dataset
    assert series.columns == ("value",)
    assert series.times.tolist() == list(range(1990, 2010))


@pytest.mark.parametrize("header", ["time,group", "animal,colour"])
def test_a_measured_time_or_a_kind_of_animal_orders_nothing(read, header):
    rng = np.random.default_rng(2)
    firsts = rng.exponential(size=40).round(3) if "time" in header else rng.choice(["cat", "dog"], 40)
    rows = "".join(f"{first},{second}\n" for first, second in zip(firsts, rng.choice(["u", "v"], 40), strict=True))
    assert read(f"{header}\n{rows}").roles == Roles()
