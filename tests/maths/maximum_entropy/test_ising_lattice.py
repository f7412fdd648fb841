import numpy as np
import pytest

from relentgui.maths.maximum_entropy import ising_lattice


@pytest.mark.parametrize(("temperature", "moment", "magnetisation"), [(2.0, 0.87278, 0.91132), (3.0, 0.40865, 0.0)])
def test_the_lattice_agrees_with_onsager(temperature, moment, magnetisation):
    rng = np.random.default_rng(1)
    states = [np.ones((64, 64), dtype=np.int8)]
    for _ in range(600):
        states.append(ising_lattice.sweep(states[-1], temperature, rng))
    assert np.mean([ising_lattice.neighbour_moment(state) for state in states[100:]]) == pytest.approx(
        moment, abs=0.005
    )
    assert np.mean(states[100:]) == pytest.approx(magnetisation, abs=0.02)
    assert ising_lattice.exact_magnetisation(np.array(temperature)) == pytest.approx(magnetisation, abs=1e-5)


def test_the_entropy_of_the_lattice():
    # At the critical point ln Z = ln √2 + 2G/π, with G Catalan's constant, and the energy is −√2.
    critical = np.log(2) / 2 + 2 * 0.915965594 / np.pi - 2**0.5 / ising_lattice.CRITICAL_TEMPERATURE
    result = [ising_lattice.exact_entropy(t) for t in (0.1, ising_lattice.CRITICAL_TEMPERATURE, 100)]
    assert result == pytest.approx([0, critical, np.log(2)], abs=2e-4)
