import math

import pytest


def test_a_two_level_system_follows_its_closed_form(values):
    result = values("boltzmann", "--energies", "0,3", "--states", "1,2", "--temperature", "2")
    z = 1 + 2 * math.exp(-1.5)
    assert result["distribution"] == pytest.approx([1 / z, 1 - 1 / z])
    assert result["free_energy"] == pytest.approx(-2 * math.log(z))
    assert result["free_energy"] == pytest.approx(result["mean_energy"] - 2 * result["entropy"])
    assert result["heat_capacity"] == pytest.approx(1.5**2 * (z - 1) / z**2)


@pytest.mark.parametrize("temperature", ["0", "1e-320"])
def test_the_ground_states_share_everything_when_it_freezes(values, temperature):
    result = values("boltzmann", "--energies", "-1e6,5,-1e6", "--temperature", temperature)
    assert result["distribution"] == [0.5, 0, 0.5]
    assert result["entropy"] == pytest.approx(math.log(2))


def test_counts_have_a_temperature_of_their_own(values):
    assert values("boltzmann", "--counts", "4,2,1")["data_temperature"] == pytest.approx(1 / math.log(2))
